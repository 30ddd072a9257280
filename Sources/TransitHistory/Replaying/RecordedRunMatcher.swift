import TransitModel
import TransitQuery
import TransitStore

/// Finds a recorded run in the schedule that is stored now, by its route, stops and times. Ids only break ties.
final class RecordedRunMatcher {
    /// What two runs must share to be worth comparing.
    struct Start: Hashable {
        let time: Int
        let route: RouteKey?
    }

    struct Candidate {
        let id: RunID
        let timed: TimedRun
        let calls: [PatternStop]
        let origin: Int
    }

    private let schedule: Schedule
    private let successors: Successors
    private var stopKeys: [Int: [StopKey?]] = [:]

    init(in schedule: Schedule) throws {
        self.schedule = schedule
        // A history has the feed's own names.
        successors = try Successors(
            in: schedule.translations == nil
                ? schedule : Schedule(database: schedule.database, format: schedule.format, settings: QuerySettings()))
    }

    func key(of stop: RecordedStop) throws -> StopKey? {
        try successors.stop(after: stop)?.key
    }

    /// The stored runs of a date that have times: all, or those that are under way within some Unix times.
    func runs(of feed: StoredFeed, on date: CivilDate, within span: Range<Int>?) throws -> [Start: [Candidate]] {
        var found: [Start: [Candidate]] = [:]
        for key in try schedule.tables.patterns.keys(among: feed.keys) {
            let pattern = try schedule.patterns[key]
            let calls = try schedule.patterns.calls(of: pattern)
            guard let first = calls.first(where: \.isTimed), let last = calls.last(where: \.isTimed) else { continue }
            let origin = try schedule.zones[pattern.zoneKey].origin(of: date)
            try schedule.runs.forEachRun(of: pattern, on: date) { timed in
                let start = origin + timed.seconds(at: first).departure
                guard span?.overlaps(start...max(start, origin + timed.seconds(at: last).departure)) ?? true else {
                    return
                }
                found[Start(time: start, route: pattern.route?.key), default: []].append(
                    Candidate(id: RunID(timed.run, along: key, on: date), timed: timed, calls: calls, origin: origin))
            }
        }
        return found
    }

    /// Removes the stored run that is the same as a recorded one, if there is one.
    func take(_ recorded: RecordedRun, from stored: inout [Start: [Candidate]]) throws -> RunID? {
        let start = Start(time: recorded.startsAt, route: try successors.route(after: recorded.pattern.route)?.key)
        let (candidates, stops) = (stored[start] ?? [], try stops(along: recorded.pattern))
        let alike = candidates.indices.filter { index in
            let candidate = candidates[index]
            return candidate.calls.count == stops.count
                && zip(candidate.calls, stops).allSatisfy { call, stop in
                    guard call.isTimed else { return stop == nil }
                    let seconds = candidate.timed.seconds(at: call)
                    return call.stopKey == stop
                        && candidate.origin + seconds.arrival == recorded.scheduledArrival(at: call.position)
                        && candidate.origin + seconds.departure == recorded.scheduledDeparture(at: call.position)
                }
        }
        let namesake = try alike.first {
            try alike.count == 1 || schedule.trips.trip(candidates[$0].id.tripKey).id == recorded.tripID
        }
        return (namesake ?? alike.first).flatMap { stored[start]?.remove(at: $0).id }
    }

    /// A recorded run as it was planned, at today's stops, with the recorded position of each call. Nil where its
    /// route is gone, or all its stops but one.
    func rebuild(_ recorded: RecordedRun, of feed: StoredFeed, on date: CivilDate) throws -> (Run, [Int])? {
        let (pattern, stops) = (recorded.pattern, try stops(along: recorded.pattern))
        let kept = stops.indices.compactMap { position in stops[position].map { (position: position, stop: $0) } }
        guard kept.count > 1, let route = try successors.route(after: pattern.route) else { return nil }
        let calls = kept.map { position, stop in
            let (listed, isFirst, isLast) = (
                pattern.calls[position], position == kept[0].position, position == kept[kept.count - 1].position
            )
            var call = Call(
                at: stop, sequence: listed.sequence,
                arrival: CallTime(scheduled: recorded.scheduledArrival(at: position)),
                departure: CallTime(scheduled: recorded.scheduledDeparture(at: position)))
            call.canBoard = !isLast && listed.traits.contains(.departure)
            call.canAlight = !isFirst && listed.traits.contains(.arrival)
            (call.pickupType, call.dropOffType) = (call.canBoard || isLast ? 0 : 1, call.canAlight || isFirst ? 0 : 1)
            (call.headsign, call.keepsHeadway) = (pattern.headsign, recorded.kind == .headway)
            call.hasTimetable = !listed.traits.contains(.noTimetable)
            return call
        }
        var trip = TripDescription(id: recorded.tripID, like: nil, route: try schedule.routes[route.key])
        (trip.routeID, trip.shortName) = (route.row.id, recorded.tripShortName)
        (trip.direction, trip.headsign) = (pattern.direction, pattern.headsign)
        var run = Run(
            trip: trip, feed: feed, day: ServiceDay(date, in: try schedule.zones.zone(of: feed)), calls: calls)
        run.wasPlanned = recorded.kind != .added
        return (run, kept.map(\.position))
    }

    private func stops(along pattern: RecordedPattern) throws -> [StopKey?] {
        let keys = try stopKeys[pattern.key] ?? pattern.calls.map { try $0.stop.flatMap(key) }
        stopKeys[pattern.key] = keys
        return keys
    }
}
