import TransitModel

/// The other groups that fit the typed words, seen from the one that fits best.
///
/// The best name is not always the best stop. "Elm" may be a kerb outside "Elm Central", or one bay of several.
struct Namesakes {
    private let own: FittingGroup
    /// Those that differ only in their bays are one.
    private var beside: [FittingGroup] = []
    private var elsewhere: [FittingGroup] = []
    private let schedule: Schedule

    init(of own: FittingGroup, among others: [FittingGroup], in schedule: Schedule) {
        self.own = own
        self.schedule = schedule
        let near = Self.indexes(of: others, within: StopGroup.widestGap, of: own.group)
        var positions: [Set<String>: Int] = [:]
        for (index, other) in others.enumerated() {
            if !near.contains(index) {
                elsewhere.append(other)
            } else if let position = positions[other.fit.missingIdentities] {
                beside[position].group.stops += other.group.stops
            } else {
                positions[other.fit.missingIdentities] = beside.count
                beside.append(other)
            }
        }
    }

    /// The group with its other bays, and a railway station with the one next door. Then the namesakes that are left.
    func joiningOwnParts() throws -> (whole: FittingGroup, others: [FittingGroup]) {
        var (whole, others) = (own, elsewhere)
        for other in beside {
            if try isOwnPart(other) { whole.group.stops += other.group.stops } else { others.append(other) }
        }
        return (whole, others)
    }

    /// The group with its own parts, and with each busier namesake that it is a mere doorstep of.
    func joined() throws -> StopGroup {
        let atCorner = Self.indexes(of: beside, within: StopGroup.cornerGap, of: own.group)
        let joining = try beside.indices.filter { index in
            let other = beside[index]
            if try isOwnPart(other) { return true }
            return try (atCorner.contains(index) || other.fit.namesTheirStation || other.group.isStation(in: schedule))
                && other.group.traffic(in: schedule) > own.group.traffic(in: schedule)
        }
        return StopGroup(stops: own.group.stops + joining.flatMap { beside[$0].group.stops })
    }

    /// A far busier station that is called after the same words, and too far away to be taken as well.
    func mainStationElsewhere() throws -> StopGroup? {
        try elsewhere.first { other in
            try other.fit.namesTheirStation && !other.fit.missingWords.isEmpty
                && other.group.isMainStation(comparedTo: own.group, in: schedule)
        }?.group
    }

    private func isOwnPart(_ other: FittingGroup) throws -> Bool {
        try other.fit.missingIdentities == own.fit.missingIdentities
            || [own, other].allSatisfy { try $0.group.isServed(by: [.rail], in: schedule) }
    }

    private static func indexes(of others: [FittingGroup], within metres: Double, of group: StopGroup) -> Set<Int> {
        guard !others.isEmpty else { return [] }
        let points = others.indices.flatMap { index in
            others[index].group.stops.map { (owner: index, position: $0.row.coordinate) }
        }
        var grid = NeighbourGrid(points.indices, radius: metres) { points[$0].position }
        return Set(group.stops.compactMap(\.row.coordinate).flatMap { grid.take(near: $0) }.map { points[$0].owner })
    }
}

extension NameFit {
    fileprivate var missingIdentities: Set<String> { Set(missingWords.map(\.identity)) }
}
