import TransitModel
import TransitQuery
import TransitStore

/// Which side of the recorded days a database answers from.
public enum Replay: Sendable {
    /// What really ran. A trip that was not seen runs as it was planned.
    case observed
    /// The timetable that applied then, whatever has been imported since.
    case planned
}

/// The recorded days as a source of changes, for one question.
///
/// It gives the date that is asked about, and those runs of the dates before and after that come near.
package final class RecordedService: ChangeSource {
    /// How long before the time asked about a run may have been due to end: it may be late, or lead to a deadline.
    private static let lookBack: Int = 6 * 3600

    private let replay: Replay
    private let reader: HistoryReader
    private let schedule: Schedule
    private let matcher: RecordedRunMatcher
    private let days: [RecordedDay]

    package init(_ replay: Replay, from file: HistoryFile, over schedule: Schedule) throws {
        self.replay = replay
        self.schedule = schedule
        reader = HistoryReader(file)
        matcher = try RecordedRunMatcher(in: schedule)
        days = try reader.days()
    }

    /// A typical day is the last of its kind that was recorded.
    package func date(of typical: TypicalDay) throws -> CivilDate {
        guard let date = days.lastDate(of: typical, in: schedule) else {
            throw Self.nothingRecorded("on a \(typical.name)", among: days)
        }
        return date
    }

    package func changes(at time: Int, on day: Day?, in scope: FeedScope) throws -> Changes {
        var changes = Changes()
        var unrecorded: [(feed: String, date: CivilDate)] = []
        for feed in scope.feeds {
            let zone = try schedule.zones.zone(of: feed)
            let date = try day.map { try schedule.date(of: $0, for: feed, among: scope) } ?? zone.date(at: time)
            let start = day == nil ? time : zone.origin(of: date)
            let span = start - Self.lookBack..<start + max(Gregorian.secondsPerDay, day == nil ? 0 : feed.latestSeconds)
            let near = days.filter { $0.feed == feed.name && abs($0.date.dayNumber - date.dayNumber) <= 1 }
            // The small hours belong to the service date before.
            let isNight = day == nil && time < zone.origin(of: date.adding(days: -1)) + feed.latestSeconds
            guard let asked = near.last(where: { $0.date == date || isNight && $0.date < date }) else {
                unrecorded.append((feed.name, date))
                continue
            }
            for recorded in near {
                let isAsked = recorded.key == asked.key
                let tally = try lay(recorded, of: feed, within: isAsked ? nil : span, into: &changes)
                guard isAsked, replay == .observed else { continue }
                let subject = schedule.feeds.all.count > 1 ? "\(asked.date) in \"\(feed.name)\"" : "\(asked.date)"
                tally.notes(about: subject).forEach(schedule.settings.onNote)
            }
        }
        if let first = unrecorded.first, unrecorded.count == scope.feeds.count {
            let names = scope.feeds.map(\.name)
            throw Self.nothingRecorded("on \(first.date)", among: days.filter { names.contains($0.feed) })
        }
        for (feed, date) in unrecorded {
            schedule.settings.onNote("Nothing of \"\(feed)\" was recorded on \(date), so it runs as scheduled.")
        }
        return changes
    }

    /// The recorded timetable is the one that holds. Where the stored feed has come to differ, its runs give way.
    private func lay(_ day: RecordedDay, of feed: StoredFeed, within span: Range<Int>?, into changes: inout Changes)
        throws -> ReplayTally
    {
        let (runs, periods) = try reader.contents(of: day)
        var stored = try matcher.runs(of: feed, on: day.date, within: span)
        var tally = ReplayTally()
        func observe(_ packed: PackedRun) throws -> ObservedRun {
            ObservedRun(try reader.unpacked(packed), recordedIn: periods)
        }
        for packed in runs {
            try schedule.checkCancellation()
            let recorded = packed.run
            let end = recorded.scheduledDeparture(at: recorded.pattern.calls.count - 1)
            guard span?.overlaps(recorded.startsAt...max(recorded.startsAt, end)) ?? true else { continue }
            let mayHaveNews = !packed.observations.isEmpty || recorded.news.cancelledAt != nil
            let news = try replay == .observed && mayHaveNews ? observe(packed) : nil
            let isExtra = recorded.kind == .added
            guard !isExtra || news?.wasSeen == true else { continue }
            tally.count(news)
            if !isExtra, let id = try matcher.take(recorded, from: &stored) {
                guard let news else { continue }
                let movesStops = news.run.observations.contains { $0.otherStopKey != nil }
                // No edit settles its times, so that no delay passes on to a trip that was not seen.
                changes.edit(id, movesStops: movesStops, settlesTimes: false) { [self] run, _ in
                    try apply(observe(packed), at: Array(run.calls.indices), to: &run)
                }
            } else if case (var run, let positions)? = try matcher.rebuild(recorded, of: feed, on: day.date) {
                if let news { try apply(news, at: positions, to: &run) }
                tally.lostCalls += recorded.pattern.calls.count { $0.stop != nil } - positions.count
                tally.rebuilt += isExtra ? 0 : 1
                changes.add(run)
            } else {
                tally.lost += 1
            }
        }
        for left in stored.values.joined() {
            changes.edit(left.id, settlesTimes: false) { run, _ in run.state = .withdrawn }
        }
        return tally
    }

    /// `positions` has the recorded position of each of the run's calls.
    private func apply(_ news: ObservedRun, at positions: [Int], to run: inout Run) throws {
        let times = news.replayedTimes()
        for (index, position) in positions.enumerated() where run.calls[index].isTimed {
            var call = run.calls[index]
            call.isSkipped = !news.serves(position)
            if let time = times[position] {
                (call.arrival.predicted, call.departure.predicted) = (time.arrival, time.departure)
                call.isEstimated = time.isEstimated
            }
            if news.run.observations[position].otherStopKey != nil {
                call.stopKey = try reader.stop(at: position, of: news.run).flatMap(matcher.key) ?? call.stopKey
            }
            run.calls[index] = call
        }
        let isCutShort = run.calls.contains(where: \.isSkipped) && run.calls.count { !$0.isSkipped } < 2
        if news.cancelledFrom == 0 || isCutShort { run.state = .cancelled }
    }

    private static func nothingRecorded(_ when: String, among days: [RecordedDay]) -> TransitError {
        let dates = Set(days.map(\.date)).ordered(by: <)
        var spans: [(first: CivilDate, last: CivilDate)] = []
        for date in dates {
            let first = spans.last?.last.adding(days: 1) == date ? spans.removeLast().first : date
            spans.append((first, date))
        }
        let listed = spans.reversed().map { $0.first == $0.last ? "\($0.first)" : "\($0.first) to \($0.last)" }
        return TransitError(
            .notFound, "nothing was recorded \(when)",
            advice: dates.isEmpty
                ? "Record some realtime data first: \(action: .record)"
                : "Ask about a recorded date: \(listed.shortList)")
    }
}

/// How much of a replayed day rests on what was seen.
private struct ReplayTally {
    var (rebuilt, lost, lostCalls): (Int, Int, Int) = (0, 0, 0)
    private var (all, seen, cancelled): (Int, Int, Int) = (0, 0, 0)

    mutating func count(_ news: ObservedRun?) {
        all += 1
        guard let news else { return }
        if news.cancelledFrom != .max { cancelled += 1 } else if news.wasSeen { seen += 1 }
    }

    func notes(about day: String) -> [String] {
        let unseen = all - seen - cancelled
        var notes = [
            "Of \(Wording.count(all, "trip")) on \(day): \(Wording.number(seen)) seen, \(Wording.number(cancelled)) "
                + "cancelled" + (unseen > 0 ? ", and \(Wording.number(unseen)) not seen, taken as scheduled." : ".")
        ]
        if rebuilt > 0 {
            notes.append(
                "The stored feed has changed, so the history supplies \(Wording.count(rebuilt, "trip")), without "
                    + "shapes, blocks or rules that name trips.")
        }
        if lost + lostCalls > 0 {
            notes.append(
                "Left out, since the stored feed lacks their routes or stops: \(Wording.count(lost, "trip")), and "
                    + "\(Wording.count(lostCalls, "call")) of others.")
        }
        return notes
    }
}

extension [RecordedDay] {
    /// The last date of that kind that has begun. A note says which it is.
    func lastDate(of typical: TypicalDay, in schedule: Schedule) -> CivilDate? {
        let weekdays = typical == .weekday ? 0...4 : typical == .saturday ? 5...5 : 6...6
        let begun = filter { weekdays.contains($0.date.weekday) && $0.date <= $0.zone.date(at: schedule.now) }
        guard let date = begun.map(\.date).max() else { return nil }
        schedule.settings.onNote("Taking \(date.textWithWeekday), the last \(typical.name) that was recorded.")
        return date
    }
}
