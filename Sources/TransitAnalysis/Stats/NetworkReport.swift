import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service for the whole feed, or by hour, agency, mode or area.
///
/// All rows share out the same measured patterns, which is why they add up to the network's.
struct NetworkReport {
    /// A row without its figures, and what it counts.
    private typealias Group = (row: NetworkStats, patterns: [MeasuredPattern])

    private let day: DayOfService
    private let service: MeasuredService

    init(day: DayOfService) throws {
        self.day = day
        service = try MeasuredService(day, withHeadways: false)
    }

    /// Empty where no route is left.
    func rows(by grouping: NetworkGrouping?) throws -> [NetworkStats] {
        guard !service.routes.isEmpty else { return [] }
        let whole: Group = (NetworkStats(feed: day.feed.name, serviceDate: day.date), service.patterns)
        // An area with no service has a row, to show just that.
        let areas: [Group] = service.areas.filter { $0.label.number != nil || !$0.patterns.isEmpty }.map { area in
            var row = whole.row
            row.area = area.label
            return (row, area.patterns)
        }
        let groups = try (areas.isEmpty ? [whole] : areas).flatMap { try split($0, by: grouping) }
        return try (groups + (day.query.includesTotal && groups.count > 1 ? [whole] : [])).map(stats(of:))
    }

    private func split(_ whole: Group, by grouping: NetworkGrouping?) throws -> [Group] {
        func part(_ patterns: [MeasuredPattern], _ name: (inout NetworkStats, Route) -> Void) -> Group {
            var row = whole.row
            row.grouping = grouping
            name(&row, service.routes[patterns[0].route].route)
            return (row, patterns)
        }
        switch grouping {
        case nil:
            return [whole]
        case .mode:
            return whole.patterns.grouped { service.routes[$0.route].route.mode }
                .map { part($0) { row, route in row.mode = route.mode } }
                .sorted(byKey: { $0.row.mode?.rawValue ?? "" }, using: <)
        case .agency:
            let agencies = try day.schedule.tables.feeds.agencies(of: day.feed.key)
            // A route that names no agency, or an unknown one, is the first agency's.
            func agency(of route: Route) -> StoredAgency? {
                agencies.first { $0.id == route.agencyID } ?? agencies.first
            }
            return whole.patterns.grouped { agency(of: service.routes[$0.route].route)?.id }.map { patterns in
                part(patterns) { row, route in
                    (row.agencyID, row.agencyName) = (agency(of: route)?.id, agency(of: route)?.name)
                }
            }.sorted(byKey: { (NaturalText($0.row.agencyName ?? ""), ExactText($0.row.agencyID)) }, using: <)
        case .hour:
            let timed = whole.patterns.filter { !$0.pattern.calls.isEmpty }
            let untimed = whole.patterns.filter { $0.pattern.calls.isEmpty && !$0.runs.isEmpty }
            return try hours(of: timed).map { hour in part(timed) { row, _ in row.hour = hour } }
                + (untimed.isEmpty ? [] : [part(untimed) { _, _ in }])
        }
    }

    /// From the first in which anything leaves to the last, with any gaps between.
    private func hours(of patterns: [MeasuredPattern]) throws -> Range<Int> {
        var readings: [Int] = []
        for measured in patterns {
            let first = measured.pattern.calls[0]
            let starts = (stop: first.stopKey, times: measured.runs.map { $0.departure(from: first) })
            for (stop, times) in try [starts] + (day.lastDate == nil ? measured.departures() : []) {
                let clock = try day.clock(at: stop)
                readings += [times.min(), times.max()].compactMap { $0.map(clock.reading(at:)) }
            }
        }
        guard let first = readings.min(), let last = readings.max() else { return 0..<0 }
        return first.dividedDown(by: 3600)..<last.dividedDown(by: 3600) + 1
    }

    private func stats(of group: Group) throws -> NetworkStats {
        var row = group.row
        row.totals = try service.totals(of: group.patterns, isOfArea: row.area != nil, inHour: row.hour)
        row.routeCount =
            Set(try group.patterns.filter { try !service.runs(of: $0, inHour: row.hour).isEmpty }.map(\.route)).count
        // Whether riders can leave a trip's last stop depends on the date.
        guard day.lastDate == nil else { return row }
        var (stops, departures): (Set<StopKey>, Int) = ([], 0)
        for measured in group.patterns {
            for (stop, times) in try measured.departures() {
                let count =
                    try row.hour == nil
                    ? times.count : times.count(where: day.clock(at: stop).narrowed(toHour: row.hour).holds)
                if count > 0 { stops.insert(try day.countedStop(stop)) }
                departures += count
            }
        }
        (row.stopCount, row.departures) = (stops.count, departures)
        return row
    }
}
