import TransitModel
import TransitQuery
import TransitStore

/// What the reference calls an effective fare leg: rides that are priced as one.
struct FareLeg {
    /// Never empty.
    var rides: [FareRide]
    /// Nil where its routes are in none, or in several.
    var networkID: String?
    /// Whether the ride before it is of the same feed.
    let followsOwnFeed: Bool
    /// Those that it matches.
    var rules: [FareLegRule] = []

    var first: FareRide { rides[0] }
    var last: FareRide { rides[rides.count - 1] }
}

/// Joins rides into the legs of version 2, and finds their rows of fare_leg_rules.txt.
final class LegMatcher {
    private let rules: RowsByID<FareLegRule>
    private let hasPriorities: Bool
    private let joinRules: RowsByID<FareJoinRule>
    private let networks: RowsByID<String?>
    private let areas: RowsByID<String?>
    private let timeframes: [Timeframe]
    private let calendars: CalendarCatalog

    init(_ tables: FareTables, calendars: CalendarCatalog) throws {
        (rules, hasPriorities) = try tables.legRules()
        joinRules = tables.joinRules()
        networks = tables.networksOfRoutes()
        areas = tables.areasOfStops()
        timeframes = try tables.timeframes()
        self.calendars = calendars
    }

    var hasTimeframes: Bool { !timeframes.isEmpty }

    /// For the rides at some places among a journey's.
    func legs(at places: [Int], among rides: [FareRide]) throws -> [FareLeg] {
        var legs: [FareLeg] = []
        for place in places {
            let (ride, followsOwnFeed) = (rides[place], places.contains(place - 1))
            let network = try network(of: ride)
            if followsOwnFeed, try joins(rides[place - 1], ride) {
                legs[legs.count - 1].rides.append(ride)
                if legs[legs.count - 1].networkID != network { legs[legs.count - 1].networkID = nil }
            } else {
                legs.append(FareLeg(rides: [ride], networkID: network, followsOwnFeed: followsOwnFeed))
            }
        }
        for index in legs.indices { legs[index].rules = try rules(matching: legs[index]) }
        return legs
    }

    /// A platform is in its station's areas, unless it has some of its own.
    func areas(of stop: Stop) throws -> [String] {
        let own = try areas[stop.id]
        return try (own.isEmpty && stop.parentStation != nil ? areas[stop.parentStation] : own).compactMap { $0 }
    }

    /// The groups that hold on the local clocks, some seconds before a time.
    func timeframes(at time: Timestamp, less delay: Int = 0) throws -> [String] {
        let scheduled = Timestamp(unixTime: time.unixTime &- delay, utcOffset: time.utcOffset)
        let (date, seconds) = (scheduled.date, scheduled.secondsOfDay)
        return try timeframes.filter {
            guard $0.startSeconds <= seconds, seconds < $0.endSeconds, let service = $0.serviceKey else { return false }
            return try calendars[service].runs(on: date)
        }.map { $0.groupID }
    }

    private func network(of ride: FareRide) throws -> String? {
        try networks[ride.routeID].first ?? nil
    }

    /// Whoever stays seated within a network does not pay again.
    private func joins(_ before: FareRide, _ after: FareRide) throws -> Bool {
        let (from, to) = try (network(of: before), network(of: after))
        if after.staysSeated, from == to { return true }
        let (end, start) = (before.destination, after.origin)
        var rules = try joinRules[nil, nil]
        if from != nil { rules += try joinRules[from, nil] }
        if to != nil { rules += try joinRules[nil, to] }
        if from != nil, to != nil { rules += try joinRules[from, to] }
        return rules.contains { rule in
            guard rule.fromStopID != nil || rule.toStopID != nil else {
                return end.parentStation ?? end.id == start.parentStation ?? start.id
            }
            return [nil, end.id, end.parentStation].contains(rule.fromStopID)
                && [nil, start.id, start.parentStation].contains(rule.toStopID)
        }
    }

    /// With priorities, a blank matches anything and the highest priority wins. Without, a blank matches what its column
    /// does not list, and the rules that name most of the leg's areas win.
    private func rules(matching leg: FareLeg) throws -> [FareLegRule] {
        let starts = try timeframes(at: leg.first.departsAt, less: leg.first.departureDelay)
        let ends = try timeframes(at: leg.last.arrivesAt, less: leg.last.arrivalDelay)
        let (fromAreas, toAreas) = try (areas(of: leg.first.origin), areas(of: leg.last.destination))
        var (best, highest): ([FareLegRule], Int) = ([], .min)
        for from in fromAreas + [nil] as [String?] {
            for to in toAreas + [nil] as [String?] {
                for rule in try rules[from, to] {
                    guard rule.fromTimeframeID.map(starts.contains) != false,
                        rule.toTimeframeID.map(ends.contains) != false,
                        try matches(rule.networkID, leg.networkID.map { [$0] } ?? [], in: "network_id"),
                        try matches(from, fromAreas, in: "from_area_id"), try matches(to, toAreas, in: "to_area_id")
                    else { continue }
                    let rank = hasPriorities ? rule.priority : [from, to].count { $0 != nil }
                    if rank > highest { (best, highest) = ([], rank) }
                    if rank == highest { best.append(rule) }
                }
            }
        }
        guard !best.contains(where: { $0.hasDraftCondition }) else {
            throw FareDoubt("fare_leg_rules.txt has conditions in columns that GTFS does not define")
        }
        return best
    }

    private func matches(_ cell: String?, _ ids: [String], in column: StaticString) throws -> Bool {
        if let cell { return ids.contains(cell) }
        return try hasPriorities || ids.isEmpty || ids.contains { try !rules.lists($0, in: column) }
    }
}
