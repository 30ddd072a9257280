import TransitModel
import TransitStore

/// The one rule for when a vehicle goes on as another trip: by transfers.txt or by `block_id`, on the scheduled times.
///
/// A run is the `from` or the `to` side of a link. Both sides give the same links.
package final class SeatedLinks {
    package typealias Side = TransfersTable.Side

    /// Where and when a run ends or starts a ride.
    package struct Halt {
        package let id: RunID
        package let day: ServiceDay
        package let position: Int
        /// In Unix time: the arrival on the `from` side, and the departure on the `to` side.
        package let time: Int
    }

    package struct Link {
        /// The position in the run that was asked about.
        package let position: Int
        package let other: Halt
        package let isByBlock: Bool
    }

    /// The group of trips that rules may join. No block has this id.
    static let anyTrip: String = ""
    /// The longest wait between two trips that a rule links. It tells the run that follows from the next day's.
    private static let longestWaitByRule: Int = 12 * 3600
    /// A vehicle drives this many metres from the end of one trip to the start of the next, as around a terminus.
    private static let longestShunt: Double = 500

    private unowned let schedule: Schedule
    private let blocks: BlockFinder
    private var knownHasRules: Bool?
    private var rulesOnPattern: [Side: [PatternKey: [TripKey: [SeatedRule]]]] = [:]

    init(_ schedule: Schedule) {
        self.schedule = schedule
        blocks = BlockFinder(schedule)
    }

    package func links(of id: RunID, as side: Side) throws -> [Link] {
        let rules = try rules(on: id.patternKey, as: side)[id.tripKey] ?? []
        var links = try rules.filter { $0.isAllowed }.flatMap { try self.links(of: id, as: side, by: $0) }
        guard let end = try blocks.end(of: id, as: side) else { return links }
        for next in try blocks.neighbours(of: end, as: side) {
            // Where another trip of the block lies between the two, it is the nearer neighbour of one of them.
            guard !rules.contains(where: { !$0.isAllowed && $0.otherTrip == next.id.tripKey }),
                try blocks.neighbours(of: next, as: side.other).contains(where: { $0.id == id })
            else { continue }
            links.append(Link(position: end.position, other: next, isByBlock: true))
        }
        return links
    }

    /// Whether those who get on at a position can stay seated into another trip.
    package func continues(_ id: RunID, after position: Int) throws -> Bool {
        try links(of: id, as: .from).contains { $0.position > position }
    }

    /// The rules that have a trip of a pattern on one side, by that trip.
    package func rules(on pattern: PatternKey, as side: Side) throws -> [TripKey: [SeatedRule]] {
        guard try hasRules() else { return [:] }
        if let known = rulesOnPattern[side]?[pattern] { return known }
        let rules = try schedule.tables.transfers.seatedRules(side, pattern: pattern)
        rulesOnPattern[side, default: [:]][pattern] = rules
        return rules
    }

    package func mayHaveBlocks(in feed: FeedKey) throws -> Bool {
        try blocks.mayHaveBlocks(in: feed)
    }

    func mayLink(in feed: FeedKey) throws -> Bool {
        try mayHaveBlocks(in: feed) || hasRules()
    }

    /// The same for all trips that a chain of links may join, and nil for a trip with no links.
    func group(of trip: TripKey) throws -> String? {
        try hasRules() ? Self.anyTrip : blocks.block(of: trip)
    }

    private func hasRules() throws -> Bool {
        let transfers = schedule.tables.transfers
        let answer = try knownHasRules ?? (transfers.namesTrips() && transfers.hasSeatedRules())
        knownHasRules = answer
        return answer
    }

    private func links(of id: RunID, as side: Side, by rule: SeatedRule) throws -> [Link] {
        let others = try schedule.runs.runs(ofTrip: rule.otherTrip)
        guard let pattern = others.first?.pattern else { return [] }
        let (first, second) = side == .from ? (id.patternKey, pattern.key) : (pattern.key, id.patternKey)
        guard let (end, start) = try meeting(of: first, and: second, by: rule) else { return [] }
        let (here, there) = side == .from ? (end, start) : (start, end)
        let time = try schedule.day(of: id).origin + schedule.runs[id].seconds(at: here, as: side)
        let window = side.window(from: time, length: Self.longestWaitByRule)
        return try schedule.days(of: pattern, touching: window).flatMap { day in
            try others.compactMap { other -> Link? in
                let time = day.origin + other.seconds(at: there, as: side.other)
                guard window.contains(time), try schedule.calendars.operates(other.run, on: day.date) else {
                    return nil
                }
                let next = RunID(other.run, along: pattern.key, on: day.date)
                return Link(
                    position: here, other: Halt(id: next, day: day, position: there, time: time), isByBlock: false)
            }
        }
    }

    /// The positions where a rule has the ride on its first trip end, and that on its second start.
    private func meeting(of firstPattern: PatternKey, and secondPattern: PatternKey, by rule: SeatedRule) throws -> (
        end: Int, start: Int
    )? {
        let (first, second) = try (schedule.timedStops(of: firstPattern), schedule.timedStops(of: secondPattern))
        guard first.count > 1, second.count > 1, let end = first.last, let start = second.first else { return nil }
        let outlines = schedule.stopOutlines
        func visit(among stops: some Sequence<TimedStop>, to stop: StopKey) throws -> Int? {
            try stops.first { try outlines.station(of: $0.stopKey) == outlines.station(of: stop) }?.position
        }
        func arrival(at stop: StopKey) throws -> Int {
            try visit(among: first.dropFirst().reversed(), to: stop) ?? end.position
        }

        if let from = rule.fromStop ?? rule.toStop, let to = rule.toStop ?? rule.fromStop {
            return try (arrival(at: from), visit(among: second.dropLast(), to: to) ?? start.position)
        }
        if let here = try outlines[end.stopKey].position, let there = try outlines[start.stopKey].position,
            here.distance(to: there) <= Self.longestShunt
        {
            return (end.position, start.position)
        }
        if let joining = try visit(among: second.dropLast(), to: end.stopKey) { return (end.position, joining) }
        return (try arrival(at: start.stopKey), start.position)
    }
}

extension Schedule {
    /// In order.
    package func timedStops(of key: PatternKey) throws -> [TimedStop] {
        let (stops, count) = try (packedPatterns.timedStops(of: key), patterns[key].stopCount)
        guard stops.allSatisfy({ $0.position >= 0 && $0.position < count }) else { throw PatternStopsTable.damage }
        return stops
    }

    /// The service dates on which a pattern's runs may be under way within some Unix times.
    func days(of pattern: Pattern, touching window: Range<Int>) throws -> [ServiceDay] {
        try feeds.feed(of: pattern.key).serviceDays(touching: window, in: zones[pattern.zoneKey])
    }
}

extension TimedRun {
    func seconds(at position: Int, as side: SeatedLinks.Side) -> Int {
        run.startSeconds + Int(side == .from ? timing.arrivals[position] : timing.departures[position])
    }
}

extension SeatedLinks.Side {
    /// The Unix times at which the other side may be.
    func window(from time: Int, length: Int) -> Range<Int> {
        self == .from ? time..<time + length + 1 : time - length..<time + 1
    }
}
