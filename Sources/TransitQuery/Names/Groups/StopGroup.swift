import TransitModel
import TransitStore

/// Stations and lone stops that a rider takes for one: the two sides of a street, say.
struct StopGroup {
    /// The widest gap in metres between neighbours of the same name within one group.
    static let widestGap: Double = 500
    /// Matches this near to each other, in metres, are one group: the stops at a street corner, say.
    static let cornerGap: Double = 160

    /// A station with this many times a namesake's traffic is the one that people know.
    private static let trafficOfAMainStation: Int = 5

    var stops: [StoredStop]

    /// The groups of some stops, in the order of the first stop of each.
    ///
    /// A platform counts as its station. Those whose names have the same words, in any order, are chained by short gaps.
    static func grouping(_ stops: [StoredStop], in schedule: Schedule) throws -> [StopGroup] {
        let members = try stops.uniqued(by: \.stationKey).map { stop in
            let station = try schedule.stops.station(of: stop)
            return (station: station, position: station.row.coordinate ?? stop.row.coordinate)
        }
        let byName = Dictionary(grouping: members.indices) { index in
            NameFolding.words(in: members[index].station.ownName ?? "").sorted()
        }
        var chains: [[Int]] = []
        for namesakes in byName.values {
            try schedule.checkCancellation()
            chains += namesakes.count == 1 ? [namesakes] : Self.chains(among: namesakes) { members[$0].position }
        }
        return chains.ordered { $0[0] < $1[0] }.map { chain in StopGroup(stops: chain.map { members[$0].station }) }
    }

    private static func chains(among indexes: [Int], position: (Int) -> Coordinate?) -> [[Int]] {
        var unplaced = NeighbourGrid(indexes, radius: widestGap, position: position)
        var placed: Set<Int> = []
        var chains: [[Int]] = []
        for first in indexes where !placed.contains(first) {
            var chain = position(first).map { unplaced.take(near: $0) } ?? [first]
            var next = 0
            while next < chain.count, placed.count + chain.count < indexes.count, let point = position(chain[next]) {
                chain += unplaced.take(near: point)
                next += 1
            }
            placed.formUnion(chain)
            chains.append(chain.sorted())
        }
        return chains
    }

    func isWithin(_ metres: Double, of stop: StoredStop) -> Bool {
        guard let point = stop.row.coordinate else { return false }
        return stops.contains { $0.row.coordinate.map { $0.distance(to: point) <= metres } ?? false }
    }

    func hasTrips(in schedule: Schedule) throws -> Bool {
        try stops.contains { try schedule.tables.patternStops.hasCalls(atOrInside: $0.key) }
    }

    /// How often vehicles call, on all dates alike. It is good only for comparing groups.
    func traffic(in schedule: Schedule) throws -> Int {
        try stops.reduce(0) { try $0 + schedule.tables.patternStops.countOfRuns(atOrInside: $1.key) }
    }

    func isServed(by modes: [Mode], in schedule: Schedule) throws -> Bool {
        try RouteFinder(schedule).routes(at: stops).contains { modes.contains($0.row.mode) }
    }

    func isStation(in schedule: Schedule) throws -> Bool {
        try isServed(by: [.rail, .subway, .monorail], in: schedule)
    }

    func isMainStation(comparedTo other: StopGroup, in schedule: Schedule) throws -> Bool {
        try isStation(in: schedule) && traffic(in: schedule) >= other.traffic(in: schedule) * Self.trafficOfAMainStation
    }

    /// Its stops' ids, as they can be given back.
    func ids(in schedule: Schedule) -> [String] {
        stops.map { schedule.feeds.qualified($0.row.id, feed: $0.row.feed) }
    }

    /// One line of a list of candidates.
    func description(in schedule: Schedule) throws -> String {
        "\(ids(in: schedule).shortList)  \(try traits(in: schedule))"
    }

    /// Its name, description and routes.
    func traits(in schedule: Schedule) throws -> String {
        let details = stops.compactMap(\.row.details).uniqued()
        let routes = try RouteFinder(schedule).routes(at: stops)
        return [
            stops.first?.row.name, details.isEmpty ? nil : "(\(details.listWithinALine))",
            routes.isEmpty ? "no routes" : "\(routes.count == 1 ? "route" : "routes") \(routes.nameList)",
        ].compactMap { $0 }.joined(separator: "  ")
    }
}

/// A group, and how well the best of its names fits what was typed.
struct FittingGroup {
    var group: StopGroup
    let fit: NameFit
    /// Whether any of its names fits as typed.
    var isLiteral: Bool = true

    /// The groups of some matches, in their order.
    static func grouping(_ matches: [NameMatch], in schedule: Schedule) throws -> [FittingGroup] {
        let stops = try matches.map { try schedule.stops[$0.stopKey] }
        let fits = Dictionary(zip(stops.map(\.stationKey), matches.map { [$0.fit] }), uniquingKeysWith: +)
        return try StopGroup.grouping(stops, in: schedule).compactMap { group in
            let own = group.stops.flatMap { fits[$0.key] ?? [] }
            return own.first.map { FittingGroup(group: group, fit: $0, isLiteral: own.contains(where: \.isLiteral)) }
        }
    }
}
