import TransitModel
import TransitQuery
import TransitStore

/// Answers a `StatsQuery`, one feed at a time.
package struct Statistics {
    let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.source = source
        self.schedule = schedule
    }

    package func routes(_ query: StatsQuery) throws -> Answer<RouteStats> {
        try answer(query) { try RouteReport(day: $0).routes() }
    }

    package func stops(_ query: StatsQuery) throws -> Answer<StopStats> {
        try query.requireOneDate(for: "the figures of stops")
        return try answer(query) { try Self.rows(StopReport(day: $0).stops(), in: query.areas, at: \.stop) }
    }

    package func segments(_ query: StatsQuery) throws -> Answer<SegmentStats> {
        try query.requireOneDate(for: "the figures of segments")
        return try answer(query) { try Self.rows(SegmentReport(day: $0).segments(), in: query.areas, at: \.from) }
    }

    package func networks(_ query: StatsQuery, by grouping: NetworkGrouping? = nil) throws -> Answer<NetworkStats> {
        try answer(query) { try NetworkReport(day: $0).rows(by: grouping) }
    }

    /// `isCovered` tells for each of the query's points whether it is within a walk of one of some stops.
    package func coverage(_ query: CoverageQuery, isCovered: (Set<StopKey>) throws -> [Bool]) throws -> Answer<Coverage>
    {
        try query.service.requireOneDate(for: "the stops that cover a place")
        let report = try CoverageReport(query)
        var service = query.service
        // A stop across the border serves an area too.
        (service.areas, service.limit) = ([], nil)
        let served = try answer(service) { day in try StopReport(day: day).keyedStops().map { ($0.key, day.date) } }
        let platforms = try schedule.stops.withPlatforms(served.rows.map { try schedule.stops[$0.0] })
        let rows = report.rows(
            covered: try isCovered(Set(platforms.map(\.key))), stopCount: served.rows.count, on: served.rows.first?.1)
        var answer = Answer(rows, limit: try QueryLimits.rows(query.service.limit)) { "" }
        answer.hint = served.hint
        return answer
    }

    private func answer<Row>(_ query: StatsQuery, report: (DayOfService) throws -> [Row]) throws -> Answer<Row> {
        let limit = try QueryLimits.rows(query.limit)
        try query.validate()
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(
            agencies: query.agencies, routes: query.routes, modes: query.modes, direction: query.direction, in: scope,
            of: schedule)
        let named = try query.stops.flatMap { try StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter) }
        let stopKeys = query.stops.isEmpty ? nil : Set(try schedule.stops.withPlatforms(named).map(\.key))
        let timetable = try Timetable(
            schedule, changedBy: query.isOfSeveralDates ? nil : source, at: schedule.now, on: query.serviceDate,
            in: scope)
        var rows: [Row] = []
        var hints: [String] = []
        var unplaced: [StopKey] = []
        for feed in scope.feeds {
            let asked = try schedule.dates(from: query.firstDate, through: query.lastDate, for: feed)
            let dates = asked.flatMap { feed.serviceDates?.overlap(with: $0) }
            if let asked {
                note(dates, of: feed, coveredAmong: asked, by: query, isOneOfSeveral: scope.feeds.count > 1)
                guard dates != nil else {
                    hints.append(feed.hint(ifOutOfServiceOn: asked.lowerBound) ?? "")
                    continue
                }
            }
            let date =
                try dates?.lowerBound ?? query.settledDates[feed.name]
                ?? schedule.date(of: query.serviceDate, for: feed, among: scope)
            let day = try DayOfService(
                of: feed, on: date, through: dates?.upperBound, query: query, filter: filter, stopKeys: stopKeys,
                in: timetable, changedBy: source)
            rows += try report(day)
            hints.append(day.hint)
            unplaced += day.stopsWithoutPosition
        }
        try note(stopsWithoutPosition: unplaced)
        return Answer(rows, limit: limit) { hints.joined(separator: "; ") }
    }

    private static func rows<Row>(_ rows: [Row], in areas: [NamedArea], at stop: (Row) -> Stop) -> [Row] {
        let index = AreaIndex(areas)
        return areas.isEmpty ? rows : rows.filter { stop($0).coordinate.map(index.areas)?.isEmpty == false }
    }

    /// Most feeds hold a few months, whose totals must not pass for a year's.
    private func note(
        _ covered: ClosedRange<CivilDate>?, of feed: StoredFeed, coveredAmong asked: ClosedRange<CivilDate>,
        by query: StatsQuery, isOneOfSeveral: Bool
    ) {
        guard let covered else {
            if isOneOfSeveral { schedule.settings.onNote("The feed \"\(feed.name)\" covers none of those dates.") }
            return
        }
        let startsLate = query.firstDate != nil && asked.lowerBound < covered.lowerBound
        guard startsLate || query.lastDate != nil && covered.upperBound < asked.upperBound else { return }
        let count = covered.upperBound.dayNumber - covered.lowerBound.dayNumber + 1
        schedule.settings.onNote(
            "The feed \"\(feed.name)\" covers only \(Wording.number(count)) of those dates, so its totals are from "
                + "\(covered.lowerBound) to \(covered.upperBound).")
    }

    private func note(stopsWithoutPosition keys: [StopKey]) throws {
        guard !keys.isEmpty else { return }
        let ids = try keys.map { try schedule.stops[$0].row }.map { schedule.feeds.qualified($0.id, feed: $0.feed) }
        let stops = keys.count == 1 ? "1 stop has" : "\(keys.count) stops have"
        schedule.settings.onNote("Some lengths are unknown, since \(stops) no position: \(ids.sorted().shortList).")
    }
}
