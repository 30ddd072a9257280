import TransitModel
import TransitQuery
import TransitStore

/// Answers a `TimetableQuery`: every run of a route on one service date.
package struct RouteTimetable {
    private let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.source = source
        self.schedule = schedule
    }

    package func answer(_ query: TimetableQuery) throws -> Answer<TripStop> {
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(direction: query.direction, in: scope, of: schedule)
        let routes = try RouteFinder(schedule).routes(named: query.route, in: scope).inListOrder.map { route in
            let feed = try schedule.feeds.feed(of: route.key)
            return (route: route, date: try schedule.date(of: query.serviceDate, for: feed, among: scope))
        }
        let timetable = try Timetable(schedule, changedBy: source, at: schedule.now, on: query.serviceDate, in: scope)
        let runs = try routes.flatMap { try self.runs(of: $0.route, on: $0.date, filter: filter, in: timetable) }
        return try Answer(runs.flatMap { try RowBuilder(schedule: schedule).tripStops(of: $0) }, limit: nil) {
            try routes.map { try hint(forNoRunsOf: $0.route, on: $0.date, direction: query.direction) }
                .uniqued().joined(separator: "; ")
        }
    }

    /// By direction, then by start.
    private func runs(of route: StoredRoute, on date: CivilDate, filter: TripFilter, in timetable: Timetable) throws
        -> [Run]
    {
        var runs = timetable.addedRuns.filter {
            $0.trip.route?.key == route.key && $0.day.date == date && filter.allows(direction: $0.trip.direction)
        }
        var rowCount = 0
        for pattern in try schedule.patterns.patterns(of: route) {
            try timetable.forEachRun(of: pattern, on: date) { run in
                guard run.state == .running, filter.allows(direction: run.trip.direction) else { return }
                runs.append(run)
                rowCount += run.calls.count
                guard rowCount <= QueryLimits.mostSortedDepartures else { throw QueryLimits.tooManyDepartures }
            }
        }
        return runs.sorted(
            byKey: { ($0.trip.direction ?? .max, $0.startSeconds ?? .max, ExactText($0.trip.id)) }, using: <)
    }

    private func hint(forNoRunsOf route: StoredRoute, on date: CivilDate, direction: Int?) throws -> String {
        if let hint = try schedule.feeds.feed(of: route.key).hint(ifOutOfServiceOn: date) { return hint }
        let calendars = try schedule.tables.runs.serviceKeys(ofRoute: route.key, direction: direction)
            .map { try schedule.calendars[$0] }
        let subject = "route \(route.row.name)" + (direction.map { " in direction \($0)" } ?? "")
        return "\(subject) does not run on \(date); \(calendars.hint(forDateNearest: date))"
    }
}
