import TransitModel
import TransitQuery
import TransitStore

/// Answers a `StatsQuery`, one feed at a time.
package struct Statistics {
    private let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.source = source
        self.schedule = schedule
    }

    package func routes(_ query: StatsQuery) throws -> Answer<RouteStats> {
        try answer(query) { try RouteReport(day: $0).routes() }
    }

    package func stops(_ query: StatsQuery) throws -> Answer<StopStats> {
        try answer(query) { try StopReport(day: $0).stops() }
    }

    package func segments(_ query: StatsQuery) throws -> Answer<SegmentStats> {
        try answer(query) { try SegmentReport(day: $0).segments() }
    }

    package func networks(_ query: StatsQuery) throws -> Answer<NetworkStats> {
        try answer(query) { try RouteReport(day: $0).network().map { [$0] } ?? [] }
    }

    private func answer<Row>(_ query: StatsQuery, report: (DayOfService) throws -> [Row]) throws -> Answer<Row> {
        let limit = try QueryLimits.rows(query.limit)
        if let maxHeadway = query.maxHeadway, maxHeadway <= .zero {
            throw TransitError(.invalidArgument, "\(setting: .maxHeadway) must be more than 0")
        }
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(
            agencies: query.agencies, routes: query.routes, modes: query.modes, direction: query.direction, in: scope,
            of: schedule)
        let named = try query.stops.flatMap { try StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter) }
        let stopKeys = query.stops.isEmpty ? nil : Set(try schedule.stops.withPlatforms(named).map(\.key))
        let timetable = try Timetable(schedule, changedBy: source, at: schedule.now, on: query.serviceDate, in: scope)
        var rows: [Row] = []
        var hints: [String] = []
        var unplaced: [StopKey] = []
        for feed in scope.feeds {
            let date = try schedule.date(of: query.serviceDate, for: feed, among: scope)
            let day = try DayOfService(
                of: feed, on: date, query: query, filter: filter, stopKeys: stopKeys, in: timetable)
            rows += try report(day)
            hints.append(day.hint)
            unplaced += day.stopsWithoutPosition
        }
        try note(stopsWithoutPosition: unplaced)
        return Answer(rows, limit: limit) { hints.joined(separator: "; ") }
    }

    private func note(stopsWithoutPosition keys: [StopKey]) throws {
        guard !keys.isEmpty else { return }
        let ids = try keys.map { try schedule.stops[$0].row }.map { schedule.feeds.qualified($0.id, feed: $0.feed) }
        let stops = keys.count == 1 ? "1 stop has" : "\(keys.count) stops have"
        schedule.settings.onNote("Some lengths are unknown, since \(stops) no position: \(ids.sorted().shortList).")
    }
}
