import TransitModel
import TransitQuery

/// Trip updates, matched to the runs of a schedule. It is for use only inside the read that the schedule is from.
///
/// Matching is done at once, to count what matched. A run's stops are worked out only when it is asked for.
package struct RealtimeOverlay {
    private let matcher: UpdateMatcher
    private let lookup: FeedLookup

    /// - Parameter time: The Unix time asked about. It stands in for the time of a message that gives none.
    package init(_ messages: [FeedMessage], at time: Int, scope: FeedScope, in schedule: Schedule) throws {
        lookup = FeedLookup(schedule: schedule, scope: scope)
        matcher = try UpdateMatcher(messages, at: time, lookup: lookup)
        report = RealtimeReport(tally: matcher.tally, messages: messages, at: time)
    }

    /// How many updates matched, and what to warn of.
    package let report: RealtimeReport

    package var addedTrips: [AddedTrip] { matcher.addedTrips }

    /// Whether `liveRun` has something to say of a run.
    package func hasUpdate(for id: RunID) -> Bool {
        matcher.indexes[id] != nil
    }

    /// Nil for a run that no update names.
    package func liveRun(_ id: RunID) throws -> LiveRun? {
        try matcher.indexes[id].map { try liveRun(matcher.updates[$0]) }
    }

    /// The runs that updates name, in the order of the messages.
    ///
    /// - Parameter patterns: Lets it leave out runs that follow none of these patterns and keep their scheduled stops.
    package func liveRuns(onPatterns patterns: Set<Int>? = nil) throws -> [LiveRun] {
        try matcher.updates.filter { patterns?.contains($0.match.patternKey) ?? true || $0.assignsStops }.map(liveRun)
    }

    func liveRuns(ofTrip key: Int) throws -> [LiveRun] {
        try matcher.updates.filter { $0.match.run.tripKey == key }.map(liveRun)
    }

    private func liveRun(_ matched: MatchedUpdate) throws -> LiveRun {
        try lookup.schedule.checkCancellation()
        let timed = try matcher.finder.timedRun(for: matched.match)
        let day = ServiceDay(matched.match.date, in: try lookup.schedule.zone(timed.pattern.zoneKey))
        guard matched.state == .running else {
            let stops = [StopPrediction](repeating: StopPrediction(), count: timed.pattern.stopCount)
            return LiveRun(timed: timed, day: day, state: matched.state, stops: stops)
        }
        let predictor = Predictor(
            source: matched.source, timed: timed, pattern: try lookup.stops(of: timed.pattern),
            start: day.origin + timed.run.startSeconds + matched.match.shift, lookup: lookup)
        return LiveRun(timed: timed, day: day, state: .running, stops: try predictor.predictions())
    }
}
