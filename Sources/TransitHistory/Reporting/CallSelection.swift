import TransitModel
import TransitQuery
import TransitStore

/// The recorded days and departures that a query asks about.
///
/// Stops and routes are named as they are now, and bring their past along. One that the schedule no longer has goes
/// by the id or the name that it had.
final class CallSelection {
    /// Stands for a typical day of which none was recorded.
    private static let neverRecorded: CivilDate = CivilDate(dayNumber: .min)

    let query: PunctualityQuery
    let successors: Successors
    private(set) var days: [RecordedDay] = []
    private let recordedDays: [RecordedDay]
    private let modes: [Mode]
    private var filter: TripFilter = TripFilter()
    /// Nil means any.
    private var stopKeys: Set<StopKey>?
    private var formerRoutes: Set<Int> = []
    private var formerStops: Set<Int> = []
    private var namesOnlyFormerRoutes: Bool = false
    private var positionsByPattern: [Int: [Int]] = [:]

    init(_ query: PunctualityQuery, from reader: HistoryReader, in schedule: Schedule) throws {
        try QueryLimits.validate(direction: query.direction)
        self.query = query
        successors = Successors(in: schedule)
        modes = try query.modes.map { try Mode(parsing: $0.rawValue) }
        recordedDays = try reader.days().filter { query.feed == nil || $0.feed == query.feed }
        if recordedDays.isEmpty { _ = try schedule.feeds.scope(named: query.feed) }
        for ofFeed in recordedDays.grouped(by: \.feedKey) {
            let (first, last) = (
                date(of: query.firstDate, among: ofFeed, in: schedule),
                date(of: query.lastDate, among: ofFeed, in: schedule)
            )
            guard first != Self.neverRecorded, last != Self.neverRecorded else { continue }
            if let first, let last, first > last {
                throw TransitError(.invalidArgument, "the first date, \(first), is after the last, \(last)")
            }
            days += ofFeed.filter { $0.date >= first ?? $0.date && $0.date <= last ?? $0.date }
        }
        if !(query.stops + query.routes + query.agencies).isEmpty { try findNames(in: schedule, orIn: reader) }
    }

    /// Why there are no rows.
    var hint: String {
        let dates = recordedDays.map(\.date)
        guard let first = dates.min(), let last = dates.max() else { return "nothing has been recorded" }
        let recorded = first == last ? "only \(first) is recorded" : "the recorded dates go from \(first) to \(last)"
        return days.isEmpty ? "nothing was recorded then: \(recorded)" : "no such departure was due while recording"
    }

    /// The positions of a pattern's departures that pass the filters.
    func positions(in pattern: RecordedPattern) throws -> [Int] {
        if let known = positionsByPattern[pattern.key] { return known }
        let (isFormer, route) = (formerRoutes.contains(pattern.route.key), try successors.route(after: pattern.route))
        let isWanted =
            (modes.isEmpty || modes.contains(pattern.route.row.mode)) && (isFormer || !namesOnlyFormerRoutes)
            && (query.direction == nil || query.direction == pattern.direction)
        let positions = try pattern.calls.indices.filter { position in
            guard isWanted, pattern.calls[position].traits.contains(.departure), let stop = pattern.calls[position].stop
            else { return false }
            let key = stopKeys == nil ? nil : try successors.stop(after: stop)?.key
            if let stopKeys, !formerStops.contains(stop.key), key.map(stopKeys.contains) != true { return false }
            return isFormer || filter.allows(route, direction: pattern.direction, at: key)
        }
        positionsByPattern[pattern.key] = positions
        return positions
    }

    func isInWindow(_ time: Int, at stop: RecordedStop?, on day: RecordedDay) -> Bool {
        guard let window = query.window?.seconds else { return true }
        let clock = Timestamp(unixTime: time, in: stop?.zone ?? day.zone).secondsOfDay
        return (clock - window.lowerBound % Gregorian.secondsPerDay + Gregorian.secondsPerDay) % Gregorian.secondsPerDay
            < window.count
    }

    private func date(of day: Day?, among days: [RecordedDay], in schedule: Schedule) -> CivilDate? {
        day?.date(in: days[0].zone, now: schedule.now) {
            days.lastDate(of: $0, in: schedule) ?? Self.neverRecorded
        }
    }

    private func findNames(in schedule: Schedule, orIn reader: HistoryReader) throws {
        let scope = try schedule.feeds.scope(named: query.feed)
        let routes = try query.routes.filter { text in
            try isCurrent(orAmong: &formerRoutes, reader.keys(ofRoutesNamed: text)) {
                _ = try RouteFinder(schedule).routes(named: text, in: scope)
            }
        }
        namesOnlyFormerRoutes = routes.isEmpty && !query.routes.isEmpty
        let plain = try TripFilter(
            agencies: query.agencies, routes: routes, direction: query.direction, in: scope, of: schedule)
        var named: [StoredStop] = []
        let stops = try query.stops.filter { text in
            try isCurrent(orAmong: &formerStops, reader.keys(ofStopsNamed: text)) {
                named += try StopFinder(schedule).stops(named: text, in: scope, servedBy: plain)
            }
        }
        filter = try plain.narrowed(bySavedAmong: stops, in: scope, of: schedule)
        if !query.stops.isEmpty { stopKeys = Set(try schedule.stops.withPlatforms(named).map(\.key)) }
    }

    /// Whether `find` finds a name in the schedule. If not, the history has to have it.
    private func isCurrent(
        orAmong former: inout Set<Int>, _ keys: @autoclosure () throws -> [Int], find: () throws -> Void
    )
        throws -> Bool
    {
        do {
            try find()
            return true
        } catch let error as TransitError where error.code == .notFound {
            let found = try keys()
            guard !found.isEmpty else { throw error }
            former.formUnion(found)
            return false
        }
    }
}

extension HistoryReader {
    fileprivate func keys(ofRoutesNamed text: String) throws -> [Int] {
        try keys(
            "SELECT route_key FROM recorded_routes WHERE ?1 = route_id OR ?1 COLLATE NOCASE IN (route_short_name, route_long_name)",
            text)
    }

    fileprivate func keys(ofStopsNamed text: String) throws -> [Int] {
        try keys(
            "SELECT stop_key FROM recorded_stops WHERE ?1 IN (stop_id, parent_station) OR ?1 = stop_name COLLATE NOCASE",
            text)
    }

    private func keys(_ sql: String, _ text: String) throws -> [Int] {
        try file.read { try file.database.fetchAll(sql, [text]) { $0.int(at: 0) } }
    }
}
