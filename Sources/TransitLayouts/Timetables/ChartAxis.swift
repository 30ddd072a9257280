import TransitBoards
import TransitModel

/// The distance axis of a chart: the stops of one trip, on which those of other trips are placed.
struct ChartAxis {
    /// A stop across the street, or in the next one where streets are one-way, counts as on the axis.
    private static let widestOffset: Double = 250

    let stops: [TripStop]
    /// For each stop, from the first, in straight lines. They rise strictly.
    let meters: [Int]

    var length: Int { meters[meters.count - 1] }

    /// For two stops or more.
    init(along stops: [TripStop]) {
        self.stops = stops
        let steps = zip(stops, stops.dropFirst()).map { from, to in
            from.position.flatMap { to.position?.distance(to: $0) }
        }
        let known = steps.compactMap { $0 }.sorted()
        let usual = known.isEmpty ? 1000 : known[known.count / 2]
        meters = steps.reduce(into: [0]) { $0.append($0[$0.count - 1] + max(1, Int($1 ?? usual))) }
    }

    /// The metres along the axis of each stop of a trip, which may go either way. Nil for a stop that is off it.
    func places(of rows: [TripStop]) -> [Int?] {
        let candidates = Dictionary(uniqueKeysWithValues: rows.indices.map { ($0, possiblePlaces(of: rows[$0])) })
        let order = Array(rows.indices)
        let along = [Int].longestSharedRun(of: order, positions: candidates)
        let against = [Int].longestSharedRun(of: order.reversed(), positions: candidates)
        var places = [Int?](repeating: nil, count: rows.count)
        if along.count >= against.count {
            for match in along { places[match.theirs] = match.mine }
        } else {
            for match in against { places[rows.count - 1 - match.theirs] = match.mine }
        }
        return places
    }

    /// In order. A loop passes a place twice.
    private func possiblePlaces(of row: TripStop) -> [Int] {
        let same = stops.indices.filter { index in
            let stop = stops[index]
            guard (stop.parentStation ?? stop.stopID) != (row.parentStation ?? row.stopID) else { return true }
            let distance = stop.position.flatMap { row.position?.distance(to: $0) } ?? 0
            return stop.stopName != nil && stop.stopName == row.stopName && distance < 2 * Self.widestOffset
        }
        guard same.isEmpty, let point = row.position else { return same.map { meters[$0] } }
        let near: [(step: Int, meters: Int, offset: Double)] = stops.indices.dropLast().compactMap { step in
            guard let from = stops[step].position, let to = stops[step + 1].position else { return nil }
            // The sides of the triangle give the foot of its height.
            let (base, before, after) = (
                max(1, from.distance(to: to)), from.distance(to: point), to.distance(to: point)
            )
            let foot = ((base * base + before * before - after * after) / (2 * base)).clamped(to: 0...base)
            let offset = foot == base ? after : max(0, before * before - foot * foot).squareRoot()
            // Track between distant stations strays far from the straight line.
            let isBetween = foot > 0 && foot < base && offset < base / 5
            return offset < Self.widestOffset || isBetween ? (step, meters[step] + Int(foot), offset) : nil
        }
        return near.consecutiveGroups { $1.step == $0.step + 1 }.compactMap { $0.min { $0.offset < $1.offset }?.meters }
    }
}

extension TripStop {
    fileprivate var position: Coordinate? {
        Coordinate(ifKnown: latitude, longitude).flatMap { $0.isMappable ? $0 : nil }
    }
}
