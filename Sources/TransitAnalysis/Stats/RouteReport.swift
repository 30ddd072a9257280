import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service by route.
struct RouteReport {
    let day: DayOfService

    func routes() throws -> [RouteStats] {
        let service = try MeasuredService(day, withHeadways: day.lastDate == nil && day.query.areas.isEmpty)
        func rows(of patterns: [MeasuredPattern], in area: AreaLabel?) throws -> [RouteStats] {
            try patterns.grouped { $0.route }.filter { $0.contains { !$0.runs.isEmpty } }.map { patterns in
                var stats = service.routes[patterns[0].route]
                stats.area = area
                stats.totals = try service.totals(of: patterns, isOfArea: area != nil)
                return stats
            }
        }
        guard service.areas.isEmpty else {
            return try service.areas.flatMap { try rows(of: $0.patterns, in: $0.label) }
        }
        return try addingPeriods(to: rows(of: service.patterns, in: nil))
    }

    private func addingPeriods(to wholeDay: [RouteStats]) throws -> [RouteStats] {
        let windows = day.query.periods.uniqued()
        guard !windows.isEmpty else { return wholeDay }
        let byPeriod = try windows.map { try RouteReport(day: day.during($0)).routes() }
        // After midnight, a route may run only as part of the day before.
        let others = byPeriod.joined().map { row in
            var blank = RouteStats(route: row.route, serviceDate: day.date)
            blank.totals = Workload().totals
            return blank
        }
        var rows = (wholeDay + (day.hasWindow ? [] : others)).uniqued { ExactText($0.route.id) }
        for (window, inPeriod) in zip(windows, byPeriod) {
            let byID = Dictionary(inPeriod.map { (ExactText($0.route.id), $0) }) { first, _ in first }
            for index in rows.indices {
                let found = byID[ExactText(rows[index].route.id)]
                var period = PeriodStats(window: window)
                period.totals = found?.totals ?? Workload().totals
                (period.direction0, period.direction1) = (found?.direction0, found?.direction1)
                rows[index].periods.append(period)
            }
        }
        return rows
    }
}
