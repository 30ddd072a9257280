import TransitModel
import TransitQuery
import TransitStore

/// Realtime messages for one question: a source of changes, and of alerts and vehicles.
///
/// Matching is done at once, to count what matched. A run's stops are worked out only when it is asked for.
package final class LiveData: ChangeSource {
    let messages: [FeedMessage]
    package let schedule: Schedule
    /// The Unix times asked about. Their middle stands in for the time of a message that gives none.
    private(set) var askedTimes: ClosedRange<Int>
    private let base: (any ChangeSource)?
    private var tally: UpdateTally = UpdateTally()
    /// For the runs worked out so far that have any, how many stop updates found no call.
    private var unplaced: [UnplacedUpdates] = []

    /// The messages outrank any changes of `base`.
    package init(_ messages: [FeedMessage], over base: (any ChangeSource)? = nil, in schedule: Schedule) {
        self.base = base
        self.messages = messages
        self.schedule = schedule
        askedTimes = schedule.now...schedule.now
    }

    /// How many updates matched, and what to warn of. It is complete once the question has been answered.
    package var report: RealtimeReport {
        RealtimeReport(tally: tally, unplaced: unplaced, messages: messages, during: askedTimes, now: schedule.now)
    }

    package func changes(at time: Int, on day: Day?, in scope: FeedScope) throws -> Changes {
        let span = try day.flatMap { try self.span(of: $0, in: scope) }
        askedTimes = span.flatMap { $0.contains(time) ? nil : $0 } ?? time...time
        let lookup = FeedLookup(schedule: schedule, scope: scope)
        let matcher = try UpdateMatcher(
            messages, at: (askedTimes.lowerBound + askedTimes.upperBound) / 2, lookup: lookup)
        tally = matcher.tally

        var changes = try base?.changes(at: time, on: day, in: scope) ?? Changes()
        var accessOfRuns: [RunID: Int] = [:]
        for (id, access) in try wheelchairAccessOfVehicles(finder: matcher.finder) where accessOfRuns[id] == nil {
            accessOfRuns[id] = access
            changes.edit(id, settlesTimes: false) { run, _ in run.wheelchairAccessible = access }
        }
        for matched in matcher.updates {
            let id = matched.match.id
            guard matched.state == .running else {
                changes.cancel(id, withdrawn: matched.state == .withdrawn)
                continue
            }
            changes.edit(id, movesStops: matched.assignsStops) { [access = accessOfRuns[id]] run, timed in
                run.wheelchairAccessible = access
                let predictor = try Predictor(
                    matched.source, on: timed, shift: matched.match.shift, lookup: lookup)
                let count = try predictor.apply(to: &run)
                self.note(unplacedCount: count, in: run)
            }
        }
        for added in matcher.addedTrips {
            changes.add(added.run)
            note(unplacedCount: added.unplacedCount, in: added.run)
        }
        return changes
    }

    private func note(unplacedCount: Int, in run: Run) {
        if unplacedCount > 0 { unplaced.append(UnplacedUpdates(tripID: run.trip.id, count: unplacedCount)) }
    }

    /// The Unix times of a service date in any of some feeds.
    private func span(of day: Day, in scope: FeedScope) throws -> ClosedRange<Int>? {
        let ends = try scope.feeds.flatMap { feed in
            let origin = try schedule.zones.zone(of: feed).origin(of: schedule.date(of: day, for: feed, among: scope))
            return [origin, origin + max(feed.latestSeconds, Gregorian.secondsPerDay)]
        }
        guard let first = ends.min(), let last = ends.max() else { return nil }
        return first...last
    }

    private func wheelchairAccessOfVehicles(finder: RunFinder) throws -> [(id: RunID, access: Int)] {
        var found: [(id: RunID, access: Int)] = []
        for message in messages {
            for position in message.vehicles where position.trip.isInSchedule {
                guard let access = position.vehicle.wheelchairAccessible else { continue }
                let time = position.timestamp ?? message.timestamp ?? askedTimes.lowerBound
                let matches = try finder.matches(for: position.trip, in: message, near: time, isUnderWay: true)
                if matches.count == 1 { found.append((matches[0].id, access)) }
            }
        }
        return found
    }
}

/// The stop updates of one trip that found no stop.
struct UnplacedUpdates {
    let tripID: String
    let count: Int
}
