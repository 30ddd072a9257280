import TransitModel
import TransitQuery

/// Picks the alerts that bear on a subject at a time, and words them in one language.
struct AlertFinder {
    /// An alert as one feed would understand it.
    private struct Reading {
        let feed: StoredFeed
        let targets: [AlertTarget]

        var knownIDCount: Int { targets.reduce(0) { $0 + $1.knownIDCount } }
    }

    private let messages: [FeedMessage]
    private let language: String?
    private let lookup: FeedLookup

    init(_ messages: [FeedMessage], language: String?, scope: FeedScope, in schedule: Schedule) {
        self.messages = messages
        self.language = language
        lookup = FeedLookup(schedule: schedule, scope: scope)
    }

    /// Gravest first. One that several messages repeat is listed once.
    func alerts(during window: Range<Int>, about subject: AlertSubject) throws -> [Alert] {
        var found: [(rank: Int, row: Alert)] = []
        for message in messages {
            for (alert, readings) in zip(message.alerts, try likeliestReadings(of: message)) {
                guard let period = alert.firstPeriod(touching: window) else { continue }
                let fitting = try readings.filter {
                    try subject.isEverything || $0.targets.contains(where: subject.isInformed)
                }
                guard let reading = fitting.first else { continue }
                var row = try row(for: alert, in: period, reading)
                if fitting.count > 1 { row.feed = nil }
                found.append((alert.rank, row))
            }
        }
        return found.sorted { $0.rank > $1.rank }.map(\.row).uniqued { $0 }
    }

    /// For each alert, the feeds that know most of its ids. Those of the whole message settle a tie.
    private func likeliestReadings(of message: FeedMessage) throws -> [[Reading]] {
        let all = try message.alerts.map { alert in
            try lookup.schedule.checkCancellation()
            return try lookup.scope.feeds.map { feed in
                Reading(feed: feed, targets: try alert.selectors.map { try AlertTarget($0, in: feed, lookup: lookup) })
            }
        }
        let totals = lookup.scope.feeds.indices.map { feed in all.reduce(0) { $0 + $1[feed].knownIDCount } }
        return all.map { readings in
            readings.indices.best { (readings[$0].knownIDCount, totals[$0]) }.map { readings[$0] }
        }
    }

    private func row(for alert: AlertMessage, in period: AlertMessage.Period, _ reading: Reading) throws -> Alert {
        let zone = try lookup.schedule.zone(of: reading.feed)
        let agencyLanguage = try lookup.language(of: reading.feed)
        let header = alert.header.best(asked: language, agency: agencyLanguage)
        let details = alert.details.best(asked: language, agency: agencyLanguage)
        var row = Alert()
        row.feed = reading.feed.name
        row.id = alert.entityID
        row.header = header?.text
        row.details = details?.text
        row.url = alert.url.best(asked: language, agency: agencyLanguage)?.text
        row.language = (header ?? details)?.language
        row.cause = EnumNames.cause[alert.cause]
        row.effect = EnumNames.effect[alert.effect]
        row.severity = EnumNames.severity[alert.severity]
        row.startsAt = period.start.map { Timestamp(unixTime: $0, in: zone) }
        row.endsAt = period.end.map { Timestamp(unixTime: $0, in: zone) }
        row.entities = reading.targets.map(\.row)
        return row
    }
}

extension AlertMessage {
    /// The reference numbers the levels from unknown up to severe.
    fileprivate var rank: Int { EnumNames.severity[severity] == nil ? 1 : severity ?? 1 }

    fileprivate func firstPeriod(touching window: Range<Int>) -> Period? {
        periods.filter { $0.overlaps(window) }.min { $0.start ?? .min < $1.start ?? .min }
    }
}

extension Sequence {
    /// All the elements that share the highest score.
    func best(by score: (Element) -> (Int, Int)) -> [Element] {
        let scored = map { (element: $0, score: score($0)) }
        guard let top = scored.map(\.score).max(by: <) else { return [] }
        return scored.filter { $0.score == top }.map(\.element)
    }
}
