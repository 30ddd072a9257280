import TransitModel
import TransitQuery
import TransitStore

/// Trip updates, matched to the runs of a schedule. It is for use only inside the read that the schedule is from.
///
/// Matching is done at once, to count what matched. A run's stops are worked out only when it is asked for.
package final class RealtimeOverlay {
    private let messages: [FeedMessage]
    private let askedTimes: ClosedRange<Int>
    private let matcher: UpdateMatcher
    private let lookup: FeedLookup
    /// For the runs worked out so far that have any, how many stop updates found no call.
    private var unplaced: [RunID: UnplacedUpdates] = [:]

    /// - Parameter times: The Unix times asked about. Their middle stands in for the time of a message that gives none.
    package init(_ messages: [FeedMessage], during times: ClosedRange<Int>, scope: FeedScope, in schedule: Schedule)
        throws
    {
        self.messages = messages
        askedTimes = times
        lookup = FeedLookup(schedule: schedule, scope: scope)
        matcher = try UpdateMatcher(messages, at: (times.lowerBound + times.upperBound) / 2, lookup: lookup)
    }

    /// How many updates matched, and what to warn of. It is complete once the runs of the answer have been asked for.
    package var report: RealtimeReport {
        let added = addedTrips.filter { $0.unplacedCount > 0 }.map {
            UnplacedUpdates(tripID: $0.description.id, count: $0.unplacedCount)
        }
        return RealtimeReport(
            tally: matcher.tally, unplaced: unplaced.values + added, messages: messages, during: askedTimes,
            now: lookup.schedule.now)
    }

    package var addedTrips: [AddedTrip] { matcher.addedTrips }

    /// Whether `liveRun` has something to say of a run.
    package func hasUpdate(for id: RunID) -> Bool {
        matcher.indexes[id] != nil
    }

    /// Nil for a run that no update names.
    package func liveRun(_ id: RunID) throws -> LiveRun? {
        try matcher.indexes[id].map { try liveRun(matcher.updates[$0]) }
    }

    /// All runs that the messages have news of: by a trip update, or by a position that tells of wheelchair access.
    package func liveRuns() throws -> [LiveRun] {
        var runs = try matcher.updates.map(liveRun)
        var indexes = matcher.indexes
        for (match, access) in try wheelchairAccessOfVehicles() {
            if indexes[match.id] == nil {
                indexes[match.id] = runs.count
                let timed = try lookup.timedRun(for: match)
                runs.append(LiveRun(withoutPredictions: timed, on: try day(of: match, timed), state: .running))
            }
            guard let index = indexes[match.id], runs[index].wheelchairAccessible == nil else { continue }
            runs[index].wheelchairAccessible = access
        }
        return runs
    }

    /// The updated runs that follow one of these patterns, or that have been moved to other stops.
    func liveRuns(onPatterns patterns: Set<PatternKey>) throws -> [LiveRun] {
        try matcher.updates.filter { patterns.contains($0.match.patternKey) || $0.assignsStops }.map(liveRun)
    }

    func liveRuns(ofTrip key: TripKey) throws -> [LiveRun] {
        try matcher.updates.filter { $0.match.run.tripKey == key }.map(liveRun)
    }

    private func liveRun(_ matched: MatchedUpdate) throws -> LiveRun {
        try lookup.schedule.checkCancellation()
        let timed = try lookup.timedRun(for: matched.match)
        let day = try day(of: matched.match, timed)
        guard matched.state == .running else {
            return LiveRun(withoutPredictions: timed, on: day, state: matched.state)
        }
        let predictor = Predictor(
            source: matched.source, timed: timed, pattern: try lookup.outline(of: timed.pattern),
            start: day.origin + timed.run.startSeconds + matched.match.shift, lookup: lookup)
        let (predictions, unplacedCount) = try predictor.predictions()
        if unplacedCount > 0 {
            unplaced[matched.match.id] = UnplacedUpdates(
                tripID: try lookup.schedule.trips.trip(timed.run.tripKey).id, count: unplacedCount)
        }
        let update = matched.source.update
        return LiveRun(
            timed: timed, day: day, state: .running, predictions: predictions, headsign: update.properties.headsign,
            shortName: update.properties.shortName,
            wheelchairAccessible: update.vehicle.wheelchairAccessible)
    }

    private func wheelchairAccessOfVehicles() throws -> [(match: RunMatch, access: Int)] {
        var found: [(match: RunMatch, access: Int)] = []
        for message in messages {
            for position in message.vehicles where position.trip.isInSchedule {
                guard let access = position.vehicle.wheelchairAccessible else { continue }
                let time = position.timestamp ?? message.timestamp ?? askedTimes.lowerBound
                let matches = try matcher.finder.matches(for: position.trip, in: message, near: time, isUnderWay: true)
                if matches.count == 1 { found.append((matches[0], access)) }
            }
        }
        return found
    }

    private func day(of match: RunMatch, _ timed: TimedRun) throws -> ServiceDay {
        ServiceDay(match.date, in: try lookup.schedule.zones[timed.pattern.zoneKey])
    }
}

/// The stop updates of one trip that found no stop.
struct UnplacedUpdates {
    let tripID: String
    let count: Int
}

extension RealtimeOverlay {
    /// For a query about `time`, or about a whole service date that `time` may or may not be in.
    convenience init(_ messages: [FeedMessage], at time: Int, on day: Day?, scope: FeedScope, in schedule: Schedule)
        throws
    {
        var times = time...time
        if let day {
            let spans = try scope.feeds.map { feed in
                let zone = try schedule.zones.zone(of: feed)
                let origin = zone.origin(of: try schedule.date(of: day, for: feed, among: scope))
                return origin...origin + max(feed.latestSeconds, Gregorian.secondsPerDay)
            }
            let span = (spans.map(\.lowerBound).min() ?? time)...(spans.map(\.upperBound).max() ?? time)
            if !span.contains(time) { times = span }
        }
        try self.init(messages, during: times, scope: scope, in: schedule)
    }
}
