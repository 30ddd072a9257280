import TransitModel

/// The other places that fit the typed words, seen from the one that fits best.
///
/// The best name is not always the best stop. "Elm" may be a kerb outside "Elm Central", or one bay of several.
struct Namesakes {
    private let own: FittingPlace
    /// Those that differ only in their bays are one.
    private var beside: [FittingPlace] = []
    private var elsewhere: [FittingPlace] = []
    private let schedule: Schedule

    init(of own: FittingPlace, among others: [FittingPlace], in schedule: Schedule) {
        self.own = own
        self.schedule = schedule
        let near = Self.indexes(of: others, within: Place.widestGap, of: own.place)
        var positions: [Set<String>: Int] = [:]
        for (index, other) in others.enumerated() {
            if !near.contains(index) {
                elsewhere.append(other)
            } else if let position = positions[other.fit.missingIdentities] {
                beside[position].place.stops += other.place.stops
            } else {
                positions[other.fit.missingIdentities] = beside.count
                beside.append(other)
            }
        }
    }

    /// The place with its other bays, and a railway station with the one next door. Then the namesakes that are left.
    func joiningOwnParts() throws -> (whole: FittingPlace, others: [FittingPlace]) {
        var (whole, others) = (own, elsewhere)
        for other in beside {
            if try isOwnPart(other) { whole.place.stops += other.place.stops } else { others.append(other) }
        }
        return (whole, others)
    }

    /// The place with its own parts, and with each busier namesake that it is a mere doorstep of.
    func joined() throws -> Place {
        let atCorner = Self.indexes(of: beside, within: Place.cornerGap, of: own.place)
        let joining = try beside.indices.filter { index in
            let other = beside[index]
            if try isOwnPart(other) { return true }
            return try (atCorner.contains(index) || other.fit.namesTheirStation || other.place.isStation(in: schedule))
                && other.place.traffic(in: schedule) > own.place.traffic(in: schedule)
        }
        return Place(stops: own.place.stops + joining.flatMap { beside[$0].place.stops })
    }

    /// A far busier station that is called after the same words, and too far away to be taken as well.
    func mainStationElsewhere() throws -> Place? {
        try elsewhere.first { other in
            try other.fit.namesTheirStation && !other.fit.missingWords.isEmpty
                && other.place.isMainStation(comparedTo: own.place, in: schedule)
        }?.place
    }

    private func isOwnPart(_ other: FittingPlace) throws -> Bool {
        try other.fit.missingIdentities == own.fit.missingIdentities
            || [own, other].allSatisfy { try $0.place.isServed(by: [.rail], in: schedule) }
    }

    private static func indexes(of others: [FittingPlace], within metres: Double, of place: Place) -> Set<Int> {
        guard !others.isEmpty else { return [] }
        let points = others.indices.flatMap { index in
            others[index].place.stops.map { (owner: index, position: $0.row.coordinate) }
        }
        var grid = NeighbourGrid(points.indices, radius: metres) { points[$0].position }
        return Set(place.stops.compactMap(\.row.coordinate).flatMap { grid.take(near: $0) }.map { points[$0].owner })
    }
}

extension NameFit {
    fileprivate var missingIdentities: Set<String> { Set(missingWords.map(\.identity)) }
}
