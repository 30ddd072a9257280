import TransitModel
import TransitQuery
import TransitStore

/// A run in a timetable.
struct TimetableEntry {
    let run: Run
    /// Where it leaves the timetable's stop. In a route's timetable it is 0.
    let position: Int

    /// Its first call that has a time.
    var start: Call? { run.calls[position...].first { $0.isTimed } }
}

/// A `TimetableQuery` with its routes and stops worked out.
struct TimetableSubject {
    let schedule: Schedule
    let scope: FeedScope
    /// Those that the query names, in the order of a list.
    let routes: [StoredRoute]
    /// Stations and their platforms. Empty in a route's timetable.
    let stops: [StoredStop]
    /// Whether it has the cancelled runs and skipped stops too, for rows that can say so.
    var listsAbsences: Bool = false
    private let filter: TripFilter
    private let window: Range<Int>?

    init(_ query: TimetableQuery, in schedule: Schedule) throws {
        self.schedule = schedule
        scope = try schedule.feeds.scope(named: query.feed)
        window = query.window?.seconds
        let names = query.stop != nil && query.route.isEmpty ? [] : [query.route]
        let filter = try TripFilter(routes: names, direction: query.direction, in: scope, of: schedule)
        routes = try names.flatMap { [scope] in try RouteFinder(schedule).routes(named: $0, in: scope) }.inListOrder
        guard let stop = query.stop else {
            (stops, self.filter) = ([], filter)
            return
        }
        self.filter = try filter.narrowed(bySavedAmong: [stop], in: scope, of: schedule)
        stops = try schedule.stops.withPlatforms(
            StopFinder(schedule).stops(named: stop, in: scope, servedBy: self.filter))
    }

    /// Those that have the stops, or else the routes.
    var feeds: [StoredFeed] {
        (stops.isEmpty ? routes.map(\.key.feed) : stops.map(\.key.feed)).uniqued().compactMap { key in
            scope.feeds.first { $0.key == key }
        }
    }

    func patterns(in feed: StoredFeed) throws -> [Pattern] {
        guard !stops.isEmpty else {
            return try routes.filter { $0.key.feed == feed.key }.flatMap(schedule.patterns.patterns(of:))
        }
        return try stops.filter { $0.key.feed == feed.key }.flatMap { try schedule.patterns.calls(atStop: $0.key) }
            .map(\.pattern).uniqued(by: \.key).filter { filter.allows($0.route) }
    }

    /// By route, then by direction, then by time.
    func entries(in feed: StoredFeed, on date: CivilDate, of timetable: Timetable) throws -> [TimetableEntry] {
        var entries: [TimetableEntry] = []
        var rowCount = 0
        func add(_ run: Run) throws {
            guard run.state == .running || listsAbsences, filter.allows(run.trip.route),
                filter.allows(direction: run.trip.direction)
            else { return }
            entries += try positions(in: run).map { TimetableEntry(run: run, position: $0) }
            rowCount += run.calls.count
            guard rowCount <= QueryLimits.mostSortedDepartures else { throw QueryLimits.tooManyDepartures }
        }
        try timetable.addedRuns.filter { $0.feed.key == feed.key && $0.day.date == date }.forEach(add)
        for pattern in try patterns(in: feed) { try timetable.forEachRun(of: pattern, on: date, add) }

        let routes = entries.compactMap(\.run.trip.route).uniqued(by: \.key).inListOrder
        let places = Dictionary(uniqueKeysWithValues: zip(routes.map(\.key), 0...))
        return entries.sorted(
            byKey: { entry in
                let trip = entry.run.trip
                return (
                    trip.route.flatMap { places[$0.key] } ?? .max, trip.direction ?? .max,
                    entry.start?.departure.scheduled ?? .max, ExactText(trip.id)
                )
            }, using: <)
    }

    private func positions(in run: Run) throws -> [Int] {
        func isInWindow(from first: Call?, to last: Call?) -> Bool {
            guard let window else { return true }
            guard let first, let last else { return false }
            return first.departure.scheduled - run.day.origin < window.upperBound
                && last.departure.scheduled - run.day.origin >= window.lowerBound
        }
        guard !stops.isEmpty else {
            return isInWindow(from: run.calls.first { $0.isTimed }, to: run.calls.last { $0.isTimed }) ? [0] : []
        }
        return try run.calls.indices.filter { position in
            let call = run.calls[position]
            return try stops.contains { $0.key == call.stopKey } && (listsAbsences || !call.isSkipped)
                && isInWindow(from: call, to: call)
                && filter.allows(run.trip.route, direction: run.trip.direction, at: call.stopKey)
                && DepartureRule(schedule).lists(run, at: position, asArrival: false)
        }
    }
}
