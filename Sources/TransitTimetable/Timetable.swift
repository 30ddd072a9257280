import TransitModel
import TransitStore

/// The schedule with changes laid over it: the runs that a question is asked of. It lives for one question.
///
/// A run is worked out only when it is asked for, so a board pays little for the changes elsewhere.
package final class Timetable {
    package let schedule: Schedule
    private let changes: Changes
    private let listedCalls: KeyCache<PatternsTable, [PatternStop]> = KeyCache()
    private var editedRuns: [RunID: Run] = [:]
    /// The runs whose vehicle comes too late, as far as delays have been followed, in the order found.
    private var heldIDs: [RunID] = []
    private var heldRuns: [RunID: Run] = [:]
    /// The runs whose edits settle their times, by `SeatedLinks.group(of:)`.
    private var settledRuns: [String?: [RunID]]?
    private var followed: Set<RunID> = []

    package init(_ schedule: Schedule, changes: Changes = Changes()) {
        self.schedule = schedule
        self.changes = changes
    }

    package convenience init(
        _ schedule: Schedule, changedBy source: (any ChangeSource)?, at time: @autoclosure () throws -> Int,
        on day: Day? = nil, in scope: FeedScope
    ) throws {
        self.init(schedule, changes: try source?.changes(at: time(), on: day, in: scope) ?? Changes())
    }

    package var hasChanges: Bool { !changes.isEmpty }
    package var addedRuns: [Run] { changes.addedRuns }

    package func run(_ id: RunID) throws -> Run {
        try isChanged(id) ? heldRuns[id] ?? editedRun(id) : scheduledRun(schedule.runs[id], on: id.date)
    }

    /// Quicker than `isChanged`, which may have to work out the runs that come before.
    package func isEdited(_ id: RunID) -> Bool {
        changes[id] != nil
    }

    /// Whether a run has been edited, or has to wait for its vehicle.
    package func isChanged(_ id: RunID) throws -> Bool {
        guard !changes.edits.isEmpty else { return false }
        if changes[id]?.settlesTimes != true { try followDelays(into: id.tripKey, before: id) }
        return changes[id] != nil || heldRuns[id] != nil
    }

    /// A run without its changes.
    package func scheduledRun(_ timed: TimedRun, on date: CivilDate) throws -> Run {
        let listed = try listedCalls.value(for: timed.pattern.key) { try schedule.patterns.calls(of: timed.pattern) }
        return try scheduledRun(timed, through: listed, on: date)
    }

    /// Hands over a pattern's runs on a date that are not withdrawn, in no promised order.
    package func forEachRun(of pattern: Pattern, on date: CivilDate, _ body: (Run) throws -> Void) throws {
        let listed = try schedule.patterns.calls(of: pattern)
        try schedule.runs.forEachRun(of: pattern, on: date) { timed in
            try schedule.checkCancellation()
            let id = RunID(timed.run, along: pattern.key, on: date)
            let run = try isChanged(id) ? self.run(id) : scheduledRun(timed, through: listed, on: date)
            if run.state != .withdrawn { try body(run) }
        }
    }

    /// The runs of one trip, or of all for nil, that are not as scheduled.
    package func changedRuns(ofTrip trip: TripKey? = nil) throws -> [Run] {
        for key in trip.map({ [$0] }) ?? changes.edits.map(\.id.tripKey) { try followDelays(into: key) }
        let ids = changes.edits.map(\.id) + heldIDs.filter { changes[$0] == nil }
        return try ids.filter { trip == nil || $0.tripKey == trip }.map(run)
    }

    /// The edited runs that follow one of some patterns, or that may have been moved to other stations.
    package func editedIDs(along patterns: Set<PatternKey>) -> [RunID] {
        changes.edits.filter { $0.movesStops || patterns.contains($0.id.patternKey) }.map { $0.id }
    }

    /// No run that has to wait for its vehicle was to leave before this Unix time. Nil where none has to.
    package func earliestHeldDeparture() throws -> Int? {
        return try Dictionary(grouping: changes.edits.lazy.map { $0.id }) { $0.tripKey.feed }.compactMap {
            feed, ids -> Int? in
            guard try schedule.links.mayLink(in: feed), let first = ids.min(by: { $0.localStart < $1.localStart })
            else {
                return nil
            }
            return try schedule.day(of: first).origin + first.stored.startSeconds
        }.min()
    }

    /// Numbered as in trips.txt.
    package func wheelchairAccessible(_ run: Run) throws -> Int? {
        try run.wheelchairAccessible ?? run.trip.stored.flatMap { try schedule.trips.wheelchairAccessible($0.key) }
    }

    private func scheduledRun(_ timed: TimedRun, through listed: [PatternStop], on date: CivilDate) throws -> Run {
        let id = RunID(timed.run, along: timed.pattern.key, on: date)
        let (trip, day) = try (schedule.trips.trip(id.tripKey), schedule.day(of: id))
        return Run(
            id: id, trip: TripDescription(id: trip.id, like: trip, route: timed.pattern.route),
            feed: try schedule.feeds.feed(of: id.tripKey), day: day,
            calls: listed.map { Call($0, by: timed, on: day) })
    }

    /// With its own edit, if it has one.
    private func editedRun(_ id: RunID) throws -> Run {
        if let known = editedRuns[id] { return known }
        try schedule.checkCancellation()
        let timed = try schedule.runs[id]
        var run = try scheduledRun(timed, on: id.date)
        try changes[id]?.apply(&run, timed)
        editedRuns[id] = run
        return run
    }

    /// A vehicle that goes on as another trip brings its delay along. This follows all that could reach a trip, or
    /// one of its runs.
    private func followDelays(into trip: TripKey, before run: RunID? = nil) throws {
        let links = schedule.links
        guard let group = try links.group(of: trip) else { return }
        if settledRuns == nil {
            let settled = changes.edits.lazy.filter { $0.settlesTimes }.map { $0.id }
            settledRuns = try Dictionary(grouping: settled) { try links.group(of: $0.tripKey) }
        }
        var origins = settledRuns?[group] ?? []
        if let run, group != SeatedLinks.anyTrip {
            origins.removeAll { $0.localStart > run.localStart }
        } else {
            settledRuns?[group] = []
        }
        var pending = try origins.filter { followed.insert($0).inserted }.map(editedRun)
        while let run = pending.popLast() {
            try schedule.checkCancellation()
            guard let id = run.id, run.state == .running, run.isEverLate else { continue }
            for link in try links.links(of: id, as: .from) {
                let (next, arrival) = (link.other.id, run.expectedArrival(at: link.position))
                guard arrival > link.other.time, next.stored.kind == .listed, changes[next]?.settlesTimes != true,
                    let later = try (heldRuns[next] ?? editedRun(next)).held(until: arrival, at: link.other.position)
                else { continue }
                if heldRuns.updateValue(later, forKey: next) == nil { heldIDs.append(next) }
                pending.append(later)
            }
        }
    }
}

extension Schedule {
    /// A run's service date, in the zone of its pattern.
    package func day(of id: RunID) throws -> ServiceDay {
        ServiceDay(id.date, in: try zones[patterns[id.patternKey].zoneKey])
    }
}

extension RunID {
    /// Puts the runs of one zone in order.
    fileprivate var localStart: Int { date.dayNumber * Gregorian.secondsPerDay + stored.startSeconds }
}

extension Run {
    fileprivate var isEverLate: Bool {
        calls.contains { $0.isTimed && max($0.arrival.delay ?? 0, $0.departure.delay ?? 0) > 0 }
    }

    /// Where predictions end, it stays as late as it was.
    fileprivate func expectedArrival(at position: Int) -> Int {
        let lastDelay = calls[..<position].last { $0.isTimed && $0.departure.predicted != nil }?.departure.delay
        return calls[position].arrival.predicted ?? calls[position].arrival.scheduled + (lastDelay ?? 0)
    }

    /// The run if its vehicle comes to a position at a Unix time. It makes up time only where it was to wait. Nil where
    /// that makes it no later than it is.
    fileprivate func held(until time: Int, at first: Int) -> Run? {
        guard time > calls[first].departure.expected else { return nil }
        var run = self
        var delay = time - calls[first].arrival.scheduled
        for (position, call) in zip(first..., calls[first...]) where call.isTimed {
            let arrival = max(call.arrival.scheduled + delay, call.arrival.predicted ?? .min)
            let departure = max(call.departure.scheduled, call.departure.expected, arrival)
            run.calls[position].arrival.predicted = arrival
            run.calls[position].departure.predicted = departure
            delay = min(delay, departure - call.departure.scheduled)
        }
        return run
    }
}
