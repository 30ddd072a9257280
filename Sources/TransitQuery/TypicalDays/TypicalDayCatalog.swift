import TransitModel
import TransitStore

/// Works out typical weeks, and keeps them: a board asks again for each of its stops.
final class TypicalDayCatalog {
    /// A schedule may outlive the date.
    private struct Question: Hashable {
        let feeds: [FeedKey]
        let date: CivilDate
    }

    private var coverages: [FeedKey: FeedCoverage?] = [:]
    private var weeks: [Question: TypicalWeek?] = [:]
    private var groups: [Question: [[StoredFeed]]] = [:]
    private var omissions: [Question: [String]] = [:]

    /// Nil for a feed that never runs.
    func coverage(of feed: StoredFeed, in schedule: Schedule) throws -> FeedCoverage? {
        if let known = coverages[feed.key] { return known }
        let coverage = try FeedCoverage(of: feed, in: schedule)
        coverages[feed.key] = .some(coverage)
        return coverage
    }

    /// One week for all the feeds. Nil if none of them ever runs.
    func week(of feeds: [StoredFeed], in schedule: Schedule) throws -> TypicalWeek? {
        let question = try question(about: feeds, in: schedule)
        if let known = weeks[question] { return known }
        let running = try feeds.compactMap { try coverage(of: $0, in: schedule) }
        guard !running.isEmpty else { return nil }
        guard let dates = Self.common(running.map(\.dates)) ?? Self.common(feeds.compactMap(\.serviceDates)) else {
            throw TransitError(
                .invalidArgument, "the feeds have no date in common, so no day is typical of them all",
                advice: "Give a date, or name one feed with \(setting: .feed).")
        }
        let week = TypicalWeek(of: running, within: dates, today: question.date)
        weeks[question] = .some(week)
        return week
    }

    /// The feeds that share a feed's typical days, itself included: some date shows each of them whole.
    func group(of feed: StoredFeed, among feeds: [StoredFeed], in schedule: Schedule) throws -> [StoredFeed] {
        guard feeds.count > 1 else { return [feed] }
        let question = try question(about: feeds, in: schedule)
        let found = try groups[question] ?? groups(among: feeds, today: question.date, in: schedule)
        groups[question] = found
        return found.first { $0.contains { $0.key == feed.key } } ?? [feed]
    }

    /// Sentences on what a typical day leaves out of a feed.
    func omissions(of feed: StoredFeed, on date: CivilDate, as day: TypicalDay, in schedule: Schedule) throws
        -> [String]
    {
        let question = Question(feeds: [feed.key], date: date)
        if let known = omissions[question] { return known }
        guard let (routes, agencies) = try coverage(of: feed, in: schedule)?.leftOut(on: date) else { return [] }
        let owner = schedule.feeds.all.count > 1 ? " of feed \"\(feed.name)\"" : ""
        var sentences: [String] = []
        if !routes.isEmpty {
            let which = routes.count == 1 ? "1 route\(owner) that runs" : "\(routes.count) routes\(owner) that run"
            sentences.append("It leaves out \(which) on other \(day.name)s (\(routes.nameList)).")
        }
        if !agencies.isEmpty { sentences.append("It has no trip of \(agencies.sorted().shortList).") }
        omissions[question] = sentences
        return sentences
    }

    /// The largest group first, and then the largest of the rest.
    private func groups(among feeds: [StoredFeed], today: CivilDate, in schedule: Schedule) throws -> [[StoredFeed]] {
        let anyDate = CivilDate(dayNumber: .min)...CivilDate(dayNumber: .max)
        var rest = try feeds.compactMap { try coverage(of: $0, in: schedule) }
        var groups: [[StoredFeed]] = []
        while let date = TypicalWeek(of: rest, within: anyDate, today: today)?.mainDate {
            try schedule.checkCancellation()
            let group = rest.filter { $0.isWhole(on: date) }.map(\.feed)
            guard group.count > 1 else { break }
            groups.append(group)
            rest.removeAll { $0.isWhole(on: date) }
        }
        return groups
    }

    private func question(about feeds: [StoredFeed], in schedule: Schedule) throws -> Question {
        let zone = try feeds.first.map(schedule.zones.zone(of:)) ?? .utc
        return Question(feeds: feeds.map(\.key), date: zone.date(at: schedule.now))
    }

    private static func common(_ ranges: [ClosedRange<CivilDate>]) -> ClosedRange<CivilDate>? {
        ranges.dropFirst().reduce(ranges.first) { $0?.overlap(with: $1) }
    }
}
