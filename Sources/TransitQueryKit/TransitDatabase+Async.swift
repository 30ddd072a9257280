// Shorthands for `perform`. They cannot be one generic value with `callAsFunction`: in a closure of one expression,
// Swift 6.3 picks that overload by the function around the closure, so `Task { try await ... }` would block.
extension TransitDatabase {
    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) async throws -> Answer<Departure> {
        try await perform { try $0.departures(query) }
    }

    /// Lists departures, or arrivals, with predictions. The window, the order and the limit go by expected times.
    public func departures(_ query: DepartureQuery, realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Live<Departure>>
    {
        try await perform { try $0.departures(query, realtime: messages) }
    }

    /// Lists the stops of one trip, in order.
    public func trip(_ query: TripQuery) async throws -> Answer<TripStop> {
        try await perform { try $0.trip(query) }
    }

    /// Lists the stops of a scheduled or added trip, with predictions. A run that the messages speak of is preferred.
    public func trip(_ query: TripQuery, realtime messages: [RealtimeMessage]) async throws -> RealtimeAnswer<
        Live<TripStop>
    > {
        try await perform { try $0.trip(query, realtime: messages) }
    }

    /// Finds the journeys that no other beats on both time and number of rides.
    public func plan(_ query: PlanQuery) async throws -> Answer<Journey> {
        try await perform { try $0.plan(query) }
    }

    /// Finds journeys by expected times, without cancelled trips and skipped stops, and the alerts that bear on them.
    public func plan(_ query: PlanQuery, realtime messages: [RealtimeMessage]) async throws -> RealtimeAnswer<Journey> {
        try await perform { try $0.plan(query, realtime: messages) }
    }

    /// Finds the earliest arrival at every stop within a time.
    public func reach(_ query: ReachQuery) async throws -> Answer<ReachedStop> {
        try await perform { try $0.reach(query) }
    }

    /// Finds the stops in reach by expected times, without cancelled trips and skipped stops.
    public func reach(_ query: ReachQuery, realtime messages: [RealtimeMessage]) async throws -> RealtimeAnswer<
        ReachedStop
    > {
        try await perform { try $0.reach(query, realtime: messages) }
    }

    /// Lists the stops of every trip that a route makes on one service date.
    public func timetable(_ query: TimetableQuery) async throws -> Answer<TripStop> {
        try await perform { try $0.timetable(query) }
    }

    /// The same with predictions, or with what a replay has. Cancelled trips and skipped stops are listed too.
    public func timetable(_ query: TimetableQuery, realtime messages: [RealtimeMessage]) async throws -> RealtimeAnswer<
        Live<TripStop>
    > {
        try await perform { try $0.timetable(query, realtime: messages) }
    }

    /// Lists stops and stations near a point, in a box or everywhere.
    public func stops(_ query: StopQuery = StopQuery()) async throws -> Answer<Stop> {
        try await perform { try $0.stops(query) }
    }

    /// Finds stops and stations by words of their names.
    public func search(_ query: SearchQuery) async throws -> Answer<Stop> {
        try await perform { try $0.search(query) }
    }

    /// Lists routes.
    public func routes(_ query: RouteQuery = RouteQuery()) async throws -> Answer<Route> {
        try await perform { try $0.routes(query) }
    }

    /// Sums up the service of each date.
    public func calendar(_ query: CalendarQuery = CalendarQuery()) async throws -> Answer<CalendarDay> {
        try await perform { try $0.calendar(query) }
    }

    /// Sums up one date by route, in the order of `routes(_:)`.
    public func routeStats(_ query: StatsQuery = StatsQuery()) async throws -> Answer<RouteStats> {
        try await perform { try $0.routeStats(query) }
    }

    /// Sums up one date by stop. Within a feed, the busiest comes first.
    public func stopStats(_ query: StatsQuery = StatsQuery()) async throws -> Answer<StopStats> {
        try await perform { try $0.stopStats(query) }
    }

    /// Sums up one date by pairs of stops that follow each other. Within a feed, the busiest comes first.
    public func segmentStats(_ query: StatsQuery = StatsQuery()) async throws -> Answer<SegmentStats> {
        try await perform { try $0.segmentStats(query) }
    }

    /// Sums up one date, with a row for each feed.
    public func networkStats(_ query: StatsQuery = StatsQuery()) async throws -> Answer<NetworkStats> {
        try await perform { try $0.networkStats(query) }
    }

    /// Runs one SQL statement that only reads.
    public func sql(_ query: SQLQuery) async throws -> Answer<SQLRow> {
        try await perform { try $0.sql(query) }
    }

    /// Describes the stored feeds in order of name, or only the one named.
    public func feeds(named name: String? = nil) async throws -> Answer<Feed> {
        try await perform { try $0.feeds(named: name) }
    }

    /// What the import of one feed, or of each, skipped, repaired or found doubtful.
    public func notices(feed: String? = nil) async throws -> Answer<Notice> {
        try await perform { try $0.notices(feed: feed) }
    }

    /// Lists the columns of the tables that SQL can rely on, or of the one named.
    public func schema(table: String? = nil) async throws -> Answer<SchemaColumn> {
        try await perform { try $0.schema(table: table) }
    }

    /// Describes the stored streets. There is one row, or none.
    public func streets() async throws -> Answer<Streets> {
        try await perform { try $0.streets() }
    }

    /// The line that a trip follows: its shape, or else from stop to stop.
    public func path(ofTrip id: String, feed: String? = nil) async throws -> [Coordinate] {
        try await perform { try $0.path(ofTrip: id, feed: feed) }
    }

    /// Lists the alerts in some messages.
    public func alerts(_ query: AlertQuery = AlertQuery(), realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Alert>
    {
        try await perform { try $0.alerts(query, realtime: messages) }
    }

    /// Lists the vehicles in some messages.
    public func vehicles(_ query: VehicleQuery = VehicleQuery(), realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Vehicle>
    {
        try await perform { try $0.vehicles(query, realtime: messages) }
    }

    /// Lists the saved stops, in order of name.
    public func savedStops() async throws -> Answer<SavedStop> {
        try await perform { try $0.savedStops() }
    }

    /// Saves a stop, so that queries can call it `@name`.
    @discardableResult
    public func save(stop: String, as name: String, feed: String? = nil) async throws -> [SavedStop] {
        try await perform { try $0.save(stop: stop, as: name, feed: feed) }
    }

    /// Saves a stop or a position as `@name`, with the routes and the direction that its board is to keep.
    @discardableResult
    public func save(
        _ place: JourneyPlace, as name: String, routes: [String] = [], direction: Int? = nil, feed: String? = nil
    ) async throws -> [SavedStop] {
        try await perform { try $0.save(place, as: name, routes: routes, direction: direction, feed: feed) }
    }

    /// Removes a saved stop, and returns what it was.
    @discardableResult
    public func forgetStop(named name: String) async throws -> [SavedStop] {
        try await perform { try $0.forgetStop(named: name) }
    }

    /// Hands over departures one at a time, on a background thread.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: @escaping @Sendable (Departure) throws -> Void)
        async throws -> AnswerSummary
    {
        try await perform { try $0.forEachDeparture(query, body) }
    }

    /// Hands over the rows of a SQL statement one at a time, on a background thread.
    @discardableResult
    public func forEachRow(of query: SQLQuery, _ body: @escaping @Sendable (SQLRow) throws -> Void) async throws
        -> AnswerSummary
    {
        try await perform { try $0.forEachRow(of: query, body) }
    }

    /// Hands over the travel time of each pair that is in reach, on a background thread.
    @discardableResult
    public func matrix(
        _ query: MatrixQuery, realtime messages: [RealtimeMessage] = [],
        progress: @escaping @Sendable (MatrixProgress) -> Void = { _ in },
        each body: @escaping @Sendable (TravelTime) throws -> Void
    ) async throws -> MatrixSummary {
        try await perform { try $0.matrix(query, realtime: messages, progress: progress, each: body) }
    }

    /// Hands over the sums of the opportunities in reach of each origin, on a background thread.
    @discardableResult
    public func accessibility(
        _ query: MatrixQuery, to opportunities: [String], cutoffs: [Duration],
        realtime messages: [RealtimeMessage] = [], progress: @escaping @Sendable (MatrixProgress) -> Void = { _ in },
        each body: @escaping @Sendable (Accessibility) throws -> Void
    ) async throws -> MatrixSummary {
        try await perform {
            try $0.accessibility(
                query, to: opportunities, cutoffs: cutoffs, realtime: messages, progress: progress, each: body)
        }
    }
}
