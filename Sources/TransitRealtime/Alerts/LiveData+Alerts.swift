import TransitModel
import TransitQuery
import TransitStore

extension LiveData {
    package func alerts(_ query: AlertQuery) throws -> RealtimeAnswer<Alert> {
        let length = max(1, try query.within.map { try QueryLimits.seconds(in: $0, setting: .within) } ?? 0)
        let limit = try QueryLimits.rows(query.limit)
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(routes: query.routes, in: scope, of: schedule)
            .narrowed(bySavedAmong: query.stops, in: scope, of: schedule)
        let named = try query.stops.flatMap { try StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter) }
        let stops = try schedule.stops.withPlatforms(named)
        let start = try schedule.unixTime(of: query.at, in: scope) {
            try stops.first.map { try schedule.zones[$0.zoneKey] } ?? schedule.zones.zone(of: scope.feeds[0])
        }
        let subject = AlertSubject(stops: stops.isEmpty ? nil : stops, filter: filter, in: schedule)
        let finder = AlertFinder(messages, language: query.language, scope: scope, in: schedule)

        let answer = try Answer(finder.alerts(during: start..<start + length, about: subject), limit: limit) {
            guard hasAlerts else { return messages.hint(forNo: "alerts") }
            let laterStarts = try finder.alerts(during: start..<Int.max, about: subject).compactMap(\.startsAt)
            if let next = laterStarts.min(by: { $0.unixTime < $1.unixTime }) {
                return "no alert is active then; the next begins at \(next.shortText)"
            }
            return subject.isEverything
                ? "every alert has ended by then" : "no active alert bears on that stop or route"
        }
        return RealtimeAnswer(answer, report: RealtimeReport(messages: messages, at: start, now: schedule.now))
    }

    package var hasAlerts: Bool { messages.contains(where: \.hasAlerts) }

    /// For a board of some stops, which shows departures at the Unix times `times`.
    ///
    /// Alerts count for as long as the board reaches. One of a service date has no opening, and reaches over its rows.
    package func alerts(
        at stops: [StoredStop], filter: TripFilter, showing departures: [ShownDeparture], times: [Int], opening: Int?,
        feed: String?
    ) throws -> [Alert] {
        let first = opening ?? times.min() ?? askedTimes.lowerBound
        let subject = AlertSubject(stops: stops, filter: filter, departures: departures, in: schedule)
        return try alertFinder(feed: feed).alerts(during: first..<max(first, times.max() ?? first) + 1, about: subject)
    }

    /// For a trip, or for the legs of some journeys.
    package func alerts(on rides: [TripRide], feed: String?) throws -> [Alert] {
        try alertFinder(feed: feed).alerts(on: rides)
    }

    private func alertFinder(feed: String?) throws -> AlertFinder {
        AlertFinder(messages, language: nil, scope: try schedule.feeds.scope(named: feed), in: schedule)
    }
}
