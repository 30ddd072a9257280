import TransitModel
import TransitQuery

extension Schedule {
    package func alerts(_ query: AlertQuery, realtime messages: [FeedMessage]) throws -> RealtimeAnswer<Alert> {
        let length = max(1, try query.within.map { try QueryLimits.seconds(in: $0, option: "within") } ?? 0)
        let limit = try QueryLimits.rows(query.limit)
        let scope = try scope(feed: query.feed)
        let filter = try TripFilter(routes: query.routes, in: scope, of: self)
        let stops = try withPlatforms(query.stops.flatMap { try self.stops(named: $0, in: scope, servedBy: filter) })
        let start = try query.at.unixTime(now: now) {
            try stops.first.map { try zone($0.zoneKey) } ?? zone(near: nil, in: scope)
        }
        let subject = AlertSubject(stops: stops.isEmpty ? nil : stops, filter: filter, in: self)
        let finder = AlertFinder(messages, language: query.language, scope: scope, in: self)

        let answer = try Answer(finder.alerts(during: start..<start + length, about: subject), limit: limit) {
            guard messages.contains(where: { !$0.alerts.isEmpty }) else { return messages.hint(forNo: "alerts") }
            if let next = try finder.alerts(during: start..<Int.max, about: subject).compactMap(\.startsAt)
                .min(by: { $0.unixTime < $1.unixTime })
            {
                return "no alert is active then; the next begins at \(next.shortText)"
            }
            return subject.isEverything
                ? "every alert has ended by then" : "no active alert bears on that stop or route"
        }
        return RealtimeAnswer(answer, report: RealtimeReport(messages: messages, at: start))
    }

    /// The alerts that bear on the rides of some journeys, gravest first.
    package func alerts(on journeys: [Journey], realtime messages: [FeedMessage], language: String?, scope: FeedScope)
        throws -> [Alert]
    {
        try AlertFinder(messages, language: language, scope: scope, in: self)
            .alerts(on: journeys.flatMap(\.legs).compactMap(Passage.init))
    }
}
