import TransitModel
import TransitQuery
import TransitStore

/// Picks the alerts that bear on a subject at a time, and words them in one language.
struct AlertFinder {
    /// What an alert's ids name in one feed.
    private struct AlertFit: FeedFit {
        let feed: StoredFeed
        let targets: [AlertTarget]

        var score: Int { targets.reduce(0) { $0 + $1.knownIDCount } }
    }

    private let messages: [FeedMessage]
    private let language: String?
    private let lookup: FeedLookup
    private let runFinder: RunFinder

    init(_ messages: [FeedMessage], language: String?, scope: FeedScope, in schedule: Schedule) {
        self.messages = messages
        self.language = language ?? schedule.settings.language
        lookup = FeedLookup(schedule: schedule, scope: scope)
        runFinder = RunFinder(lookup: lookup)
    }

    func alerts(during window: Range<Int>, about subject: AlertSubject) throws -> [Alert] {
        try alerts(about: [(subject, window)])
    }

    func alerts(on rides: [TripRide]) throws -> [Alert] {
        guard messages.contains(where: \.hasAlerts) else { return [] }
        return try alerts(about: rides.map { (try AlertSubject($0, lookup: lookup), $0.times) })
    }

    /// Gravest first. One that several messages repeat, or that bears on several subjects, is listed once.
    private func alerts(about interests: [(subject: AlertSubject, window: Range<Int>)]) throws -> [Alert] {
        var found: [(gravity: Int, row: Alert)] = []
        for message in messages {
            for (alert, fits) in zip(message.alerts, try bestFits(of: message)) {
                for (subject, window) in interests {
                    guard let period = alert.periods.earliest(touching: window) else { continue }
                    let affecting = try fits.filter { fit in
                        try subject.isEverything
                            || fit.targets.contains { try subject.isAffected(by: $0, lookup: lookup) }
                    }
                    guard let fit = affecting.first else { continue }
                    let impact = alert.impactPeriods.earliest(touching: window.lowerBound..<Int.max)
                    var row = try row(for: alert, in: period, impact: impact, fit)
                    if affecting.count > 1 { row.feed = nil }
                    found.append((alert.gravity, row))
                    break
                }
            }
        }
        return found.ordered { $0.gravity > $1.gravity }.map(\.row).uniqued()
    }

    /// For each alert, the feeds that know most of its ids.
    private func bestFits(of message: FeedMessage) throws -> [[AlertFit]] {
        let time = message.timestamp ?? lookup.schedule.now
        let feeds = lookup.feeds(of: message)
        let all = try message.alerts.map { alert -> [AlertFit] in
            try lookup.schedule.checkCancellation()
            let matches = try alert.selectors.map { try runFinder.matches(for: $0.trip, in: message, near: time) }
            return try feeds.map { feed in
                let targets = try zip(alert.selectors, matches).map {
                    try AlertTarget($0, matches: $1, in: feed, lookup: lookup)
                }
                return AlertFit(feed: feed, targets: targets)
            }
        }
        return AlertFit.best(forEach: all)
    }

    private func row(
        for alert: AlertMessage, in period: AlertMessage.TimeRange, impact: AlertMessage.TimeRange?, _ fit: AlertFit
    )
        throws -> Alert
    {
        let zone = try lookup.schedule.zones.zone(of: fit.feed)
        let agencyLanguage = try lookup.agencies(of: fit.feed).first?.language
        let header = alert.header.best(asked: language, agency: agencyLanguage)
        let details = alert.details.best(asked: language, agency: agencyLanguage)
        var row = Alert()
        row.feed = fit.feed.name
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
        row.impactStartsAt = impact?.start.map { Timestamp(unixTime: $0, in: zone) }
        row.impactEndsAt = impact?.end.map { Timestamp(unixTime: $0, in: zone) }
        row.entities = fit.targets.map(\.row)
        return row
    }
}

extension AlertMessage {
    /// The reference numbers the levels from 1, which is unknown, up to severe.
    fileprivate var gravity: Int {
        guard let severity, EnumNames.severity[severity] != nil else { return 1 }
        return severity
    }
}

extension [AlertMessage.TimeRange] {
    fileprivate func earliest(touching window: Range<Int>) -> AlertMessage.TimeRange? {
        filter { $0.overlaps(window) }.min { ($0.start ?? Int.min) < ($1.start ?? Int.min) }
    }
}
