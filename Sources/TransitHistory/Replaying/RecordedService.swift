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
/// It gives the date that is asked about, and those runs of other dates that the question can reach.
package final class RecordedService: ChangeSource {
    /// How far outside a question's times a run may have been due: it may be late or early, or in another zone.
    private static let margin: Int = 6 * 3600

    /// How far a question about a time reaches from it. Negative is back.
    package var reach: Duration
    /// The Unix times that the last changes hold for.
    package private(set) var coveredTimes: Range<Int> = 0..<0
    private let notesEveryDate: Bool
    /// What to say of the dates that have been laid, by the key of their day.
    private var tallies: [Int: ReplayTally] = [:]
    private var notedDates: [String: Set<CivilDate>] = [:]
    private let replay: Replay
    private let reader: HistoryReader
    private let schedule: Schedule
    private let matcher: RecordedRunMatcher
    private let days: [RecordedDay]

    /// With a `length`, every date within it gets a note. Without, it reaches a day, and notes only the date asked about.
    package init(_ replay: Replay, from file: HistoryFile, over schedule: Schedule, lasting length: Duration?) throws {
        (reach, notesEveryDate) = (length ?? .seconds(Gregorian.secondsPerDay), length != nil)
        self.replay = replay
        self.schedule = schedule
        reader = HistoryReader(file)
        matcher = try RecordedRunMatcher(in: schedule)
        days = try reader.days()
    }

    /// A typical day is the last of its kind that was recorded.
    package func date(of typical: TypicalDay) throws -> CivilDate {
        guard let date = days.lastDate(of: typical, in: schedule) else {
            throw nothingRecorded("on a \(typical.name)", of: schedule.feeds.all)
        }
        return date
    }

    package func changes(at time: Int, on day: Day?, in scope: FeedScope) throws -> Changes {
        var changes = Changes()
        var unrecorded: [(feed: StoredFeed, date: CivilDate)] = []
        let longest = Double(2 * QueryLimits.longestWindowDays * Gregorian.secondsPerDay)
        let seconds = Int((reach / .seconds(1)).clamped(to: -longest...longest))
        coveredTimes = time + min(0, seconds)..<time + max(0, seconds) + 1
        for feed in scope.feeds {
            let zone = try schedule.zones.zone(of: feed)
            let date = try day.map { try schedule.date(of: $0, for: feed, among: scope) } ?? zone.date(at: time)
            let (origin, length) = (zone.origin(of: date), max(Gregorian.secondsPerDay, feed.latestSeconds))
            let times = day == nil ? coveredTimes : origin..<origin + length
            let span = times.lowerBound - Self.margin..<times.upperBound + Self.margin
            let dates = zone.date(at: span.lowerBound - length)...zone.date(at: span.upperBound)
            let near = days.filter { $0.feed == feed.name && dates.contains($0.date) }
            // The small hours belong to the service date before.
            let dayBefore = date.adding(days: -1)
            let isNight = day == nil && time < zone.origin(of: dayBefore) + feed.latestSeconds
            let asked = near.last { $0.date == date || isNight && $0.date == dayBefore }
            for recorded in near {
                tallies[recorded.key] = try lay(
                    recorded, of: feed, within: recorded.key == asked?.key ? nil : span, into: &changes)
            }
            guard let asked else {
                unrecorded.append((feed, date))
                continue
            }
            let others = notesEveryDate && day == nil ? feed.serviceDays(touching: times, in: zone).map(\.date) : []
            note([asked.date] + others, ofFeed: feed.name)
        }
        if let first = unrecorded.first, unrecorded.count == scope.feeds.count {
            throw nothingRecorded("on \(first.date)", of: scope.feeds)
        }
        for (feed, date) in unrecorded { note([date], ofFeed: feed.name) }
        return changes
    }

    /// Says how much was seen of some service dates that an answer rests on, and which of them were not recorded.
    package func note(_ dates: [CivilDate], ofFeed feed: String) {
        let place = schedule.feeds.all.count > 1 ? " in \"\(feed)\"" : ""
        var unrecorded: [CivilDate] = []
        for date in dates where notedDates[feed, default: []].insert(date).inserted {
            guard let day = days.first(where: { $0.feed == feed && $0.date == date }) else {
                unrecorded.append(date)
                continue
            }
            if replay == .observed {
                tallies[day.key]?.notes(about: "\(date)\(place)").forEach(schedule.settings.onNote)
            }
        }
        guard !unrecorded.isEmpty else { return }
        schedule.settings.onNote(
            "Nothing was recorded on \(Self.spans(of: unrecorded).shortList)\(place), so the timetable stands in.")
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
            let mayHaveNews = !packed.observations.isEmpty || recorded.news.cancelledAt != nil
            let news = try replay == .observed && mayHaveNews ? observe(packed) : nil
            let isExtra = recorded.kind == .added
            // Of an extra trip that was ending when the recording began, only the last stop may be known.
            guard !isExtra || news?.wasSeen == true && recorded.pattern.calls.count > 1 else { continue }
            tally.count(news)
            let end = recorded.scheduledDeparture(at: recorded.pattern.calls.count - 1)
            guard span?.overlaps(recorded.startsAt...max(recorded.startsAt, end)) ?? true else { continue }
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

    private func nothingRecorded(_ when: String, of feeds: [StoredFeed]) -> TransitError {
        let dates = days.filter { feeds.map(\.name).contains($0.feed) }.map(\.date)
        let names = days.map { "\"\($0.feed)\"" }.uniqued()
        let advice: String =
            if !dates.isEmpty {
                "Ask about a recorded date: \(Array(Self.spans(of: dates).reversed()).shortList)"
            } else if !names.isEmpty {
                "The history knows a feed by the name that it was imported under, and has only \(names.shortList)."
            } else {
                "Record some realtime data first: \(action: .record)"
            }
        return TransitError(.notFound, "nothing was recorded \(when)", advice: advice)
    }

    /// In order, with dates that follow each other joined.
    private static func spans(of dates: [CivilDate]) -> [String] {
        var spans: [(first: CivilDate, last: CivilDate)] = []
        for date in Set(dates).ordered(by: <) {
            let first = spans.last?.last.adding(days: 1) == date ? spans.removeLast().first : date
            spans.append((first, date))
        }
        return spans.map { $0.first == $0.last ? "\($0.first)" : "\($0.first) to \($0.last)" }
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
            let counts = [(lost, "whole trip"), (lostCalls, "single call")].filter { $0.0 > 0 }
            notes.append(
                "Left out, since the stored feed lacks their routes or stops: "
                    + counts.map { Wording.count($0.0, $0.1) }.joined(separator: " and ") + ".")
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
