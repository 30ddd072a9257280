import TransitModel
import TransitStore

/// The groups that fit what was typed, and whether one of them is clearly the one meant.
struct StopGroupChoice {
    enum Decision {
        /// It is no guess where the words, just as they were typed, fit one group and nothing else does.
        case taken(StopGroup, isGuess: Bool)
        /// It is close, and a wrong stop is worse than a question. Empty where the routes asked for serve none.
        case open([StopGroup])

        var groups: [StopGroup] {
            switch self {
            case .taken(let group, _): [group]
            case .open(let groups): groups
            }
        }
    }

    /// Along a street each stop may be near to the next, so a corner ends this many metres from its best match.
    private static let cornerReach: Double = 300
    /// Riders and feeds disagree on which of these a vehicle is.
    private static let modesOnRails: [Mode] = [.rail, .subway, .monorail, .tram, .cableTram]
    /// Words that fit more groups than this are no town's name.
    private static let mostStationsOfATown: Int = 40

    /// Best first.
    private let candidates: [FittingGroup]
    private let isComplete: Bool
    private let schedule: Schedule

    /// `isServed` says whether the routes asked for call at a group.
    init(_ matches: NameMatcher.Matches, in schedule: Schedule, isServed: (StopGroup) throws -> Bool) throws {
        let served = try FittingGroup.grouping(matches.all, in: schedule).filter { try isServed($0.group) }
        let likely = try Self.preferringThoseWithTrips(Self.keepingTypedModes(served, in: schedule), in: schedule)
        candidates = Self.mergingCorners(likely)
        isComplete = matches.isComplete
        self.schedule = schedule
    }

    func decision() throws -> Decision {
        guard let best = candidates.first, isComplete || best.fit.untyped.isEmpty else {
            return .open(candidates.map(\.group))
        }
        guard candidates.count > 1 else {
            // Whole words that leave out much of a name are a guess too: "new york" may not mean New York State Fair.
            return .taken(
                best.group, isGuess: !best.isLiteral || (best.fit.looseness == 0 && best.fit.untypedCount >= 2))
        }
        guard let winner = try Self.clearWinner(among: candidates) ?? mainStation() else {
            // The close ones may all be parts of one station.
            let (whole, others) = try namesakes(ofCandidate: 0).joiningOwnParts()
            let isClear = others.allSatisfy { whole.fit.clearlyBeats($0.fit) }
            let looser = candidates.filter { $0.fit.looseness > best.fit.looseness }
            guard isClear, looser.allSatisfy({ whole.fit.clearlyBeats($0.fit) }) else {
                return .open(candidates.map(\.group))
            }
            return .taken(whole.group, isGuess: true)
        }
        let namesakes = namesakes(ofCandidate: winner)
        if let main = try namesakes.mainStationElsewhere() { return .open([main, candidates[winner].group]) }
        return .taken(try namesakes.joined(), isGuess: true)
    }

    private func namesakes(ofCandidate index: Int) -> Namesakes {
        let others = candidates.indices.filter {
            $0 != index && candidates[$0].fit.looseness <= candidates[index].fit.looseness
        }
        return Namesakes(of: candidates[index], among: others.map { candidates[$0] }, in: schedule)
    }

    private static func clearWinner(among candidates: [FittingGroup]) -> Int? {
        // The ranking is only a rough order, so a name just behind the first may be the one that beats all others.
        let clear = candidates.indices.prefix(3).first { index in
            candidates.indices.allSatisfy { $0 == index || candidates[index].fit.clearlyBeats(candidates[$0].fit) }
        }
        if let clear { return clear }
        // Among close ones, the only one that is spelt as it was typed has the last word.
        let literal = candidates.indices.filter { candidates[$0].isLiteral }
        guard literal.count == 1, !candidates.contains(where: { $0.fit.clearlyBeats(candidates[literal[0]].fit) })
        else { return nil }
        return literal[0]
    }

    /// A town's name means its main station: the only one that is named as such, if it is also by far the busiest.
    private func mainStation() throws -> Int? {
        let close = candidates.indices.filter { candidates[$0].fit.looseness == candidates[0].fit.looseness }
        guard close.count <= Self.mostStationsOfATown else { return nil }
        let named = close.filter { candidates[$0].fit.namesTheirStation }
        let leading = named.isEmpty ? close.filter { candidates[$0].fit.leadsName } : named
        guard leading.count == 1, case let group = candidates[leading[0]].group,
            try group.isServed(by: named.isEmpty ? [.rail] : Self.modesOnRails, in: schedule)
        else { return nil }
        let traffic = try group.traffic(in: schedule)
        let isBusiest = try close.allSatisfy {
            try $0 == leading[0] || candidates[$0].group.traffic(in: schedule) * 2 <= traffic
        }
        return isBusiest ? leading[0] : nil
    }

    /// Where a name lacks a typed word such as "tram", trams have to call there.
    private static func keepingTypedModes(_ candidates: [FittingGroup], in schedule: Schedule) throws -> [FittingGroup]
    {
        let lacking = candidates.indices.filter { !candidates[$0].fit.passedOverModes.isEmpty }
        var kept = try lacking.filter {
            try candidates[$0].group.isServed(by: candidates[$0].fit.passedOverModes, in: schedule)
        }
        let onRails = lacking.filter { candidates[$0].fit.passedOverModes.contains(where: modesOnRails.contains) }
        kept += try onRails.filter { index in
            try kept.allSatisfy { candidates[index].fit.clearlyBeats(candidates[$0].fit) }
                && candidates[index].group.isServed(by: modesOnRails, in: schedule)
        }
        // The trains may be in another feed than the bus stop at their station.
        if kept.isEmpty { kept = onRails.filter { candidates[$0].fit.isWhole || candidates[$0].fit.leadsName } }
        let dropped = Set(lacking).subtracting(kept)
        return candidates.indices.filter { !dropped.contains($0) }.map { candidates[$0] }
    }

    /// Drops each group that no trip stops at, if one with trips fits the words as closely.
    private static func preferringThoseWithTrips(_ candidates: [FittingGroup], in schedule: Schedule) throws
        -> [FittingGroup]
    {
        guard candidates.count > 1 else { return candidates }
        let haveTrips = try candidates.map { try $0.group.hasTrips(in: schedule) }
        guard let best = haveTrips.firstIndex(of: true).map({ candidates[$0].fit.looseness }) else { return candidates }
        return zip(candidates, haveTrips).filter { $1 || $0.fit.looseness < best }.map(\.0)
    }

    private static func mergingCorners(_ candidates: [FittingGroup]) -> [FittingGroup] {
        guard candidates.count > 1 else { return candidates }
        let points = candidates.indices.flatMap { index in
            candidates[index].group.stops.compactMap(\.row.coordinate).map { (owner: index, position: $0) }
        }
        let pointsByOwner = Dictionary(grouping: points, by: \.owner).mapValues { $0.map(\.position) }
        var grid = NeighbourGrid(points.indices, radius: StopGroup.cornerGap) { points[$0].position }
        var isMerged = candidates.map { _ in false }
        var merged: [FittingGroup] = []
        for first in candidates.indices where !isMerged[first] {
            isMerged[first] = true
            var corner = candidates[first]
            var frontier = pointsByOwner[first] ?? []
            let center = frontier.first
            while let point = frontier.popLast(), let center {
                let near = grid.take(near: point) { index in
                    let (owner, position) = points[index]
                    return isMerged[owner]
                        || (candidates[owner].fit.looseness <= corner.fit.looseness + 1
                            && center.distance(to: position) <= cornerReach)
                }
                for owner in near.map({ points[$0].owner }).sorted() where !isMerged[owner] {
                    isMerged[owner] = true
                    corner.group.stops += candidates[owner].group.stops
                    corner.isLiteral = corner.isLiteral || candidates[owner].isLiteral
                    frontier += pointsByOwner[owner] ?? []
                }
            }
            merged.append(corner)
        }
        return merged
    }
}
