import TransitAnalysis
import TransitBoards
import TransitFares
import TransitLists
import TransitQuery
import TransitRealtime
import TransitRouting

// What takes a query and gives its answer.
extension TransitDatabase {
    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) throws -> Answer<Departure> {
        try readUnchanged { try DepartureList($0, pricedBy: Fares($0)).answer(query) }
    }

    /// Lists departures, or arrivals, with predictions. The window, the order and the limit go by expected times.
    public func departures(_ query: DepartureQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<
        Live<Departure>
    > {
        try board(query, realtime: messages).answer
    }

    /// The departures with any predictions, and what a board needs for its title and its clock. All stops have no subject.
    public func board(_ query: DepartureQuery, realtime messages: [RealtimeMessage] = []) throws -> (
        answer: RealtimeAnswer<Live<Departure>>, subject: BoardSubject?
    ) {
        try read(changedBy: messages, lasting: query.within) { try $0.departures(query) }
    }

    /// Lists the stops of one trip, in order.
    public func trip(_ query: TripQuery) throws -> Answer<TripStop> {
        try readUnchanged { try TripFinder($0).answer(query) }
    }

    /// Lists the stops of a scheduled or added trip, with predictions. A run that the messages speak of is preferred.
    public func trip(_ query: TripQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<Live<TripStop>>
    {
        try read(changedBy: messages) { try $0.trip(query) }
    }

    /// Finds the journeys that no other beats on both time and number of rides.
    public func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        try readReplaying(for: query, journeys: { $0.rows }) {
            try JourneyQueries($0, changedBy: $1, pricedBy: Fares($0)).plan(query)
        }
    }

    /// Finds journeys by expected times, without cancelled trips and skipped stops, and the alerts that bear on them.
    public func plan(_ query: PlanQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<Journey> {
        try readReplaying(for: query, journeys: { $0.rows }) {
            try LiveData(messages.map { $0.content }, over: $1, in: $0).plan(query)
        }
    }

    /// Finds the earliest arrival at every stop within a time.
    public func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        try readReplaying(lasting: query.within) { try JourneyQueries($0, changedBy: $1).reach(query) }
    }

    /// Finds the stops in reach by expected times, without cancelled trips and skipped stops.
    public func reach(_ query: ReachQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<ReachedStop> {
        try read(changedBy: messages, lasting: query.within) {
            RealtimeAnswer(try $0.journeys.reach(query), report: $0.report)
        }
    }

    /// Lists the stops of every trip that a route makes on one service date.
    public func timetable(_ query: TimetableQuery) throws -> Answer<TripStop> {
        try readUnchanged { try RouteTimetable($0).answer(query) }
    }

    /// The same with predictions, or with what a replay has. Cancelled trips and skipped stops are listed too.
    public func timetable(_ query: TimetableQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<
        Live<TripStop>
    > {
        try read(changedBy: messages) {
            RealtimeAnswer(try RouteTimetable($0.schedule, changedBy: $0).liveAnswer(query), report: $0.report)
        }
    }

    /// Lists stops and stations near a point, in a box or everywhere.
    public func stops(_ query: StopQuery = StopQuery()) throws -> Answer<Stop> {
        try read { try StopList($0).answer(query) }
    }

    /// The rows of `stops(_:)`, each with the routes that call there.
    public func stopsWithRoutes(_ query: StopQuery) throws -> Answer<ServedStop> {
        try read { try StopList($0).answerWithRoutes(query) }
    }

    /// Finds stops and stations by words of their names.
    public func search(_ query: SearchQuery) throws -> Answer<Stop> {
        try read { try StopSearch($0).answer(query) }
    }

    /// The rows of `search(_:)`, each with the routes that call there.
    public func searchWithRoutes(_ query: SearchQuery) throws -> Answer<ServedStop> {
        try read { try StopSearch($0).answerWithRoutes(query) }
    }

    /// Lists routes.
    public func routes(_ query: RouteQuery = RouteQuery()) throws -> Answer<Route> {
        try read { try RouteList($0).answer(query) }
    }

    /// Sums up the service of each date.
    public func calendar(_ query: CalendarQuery = CalendarQuery()) throws -> Answer<CalendarDay> {
        try read { try ServiceCalendarList($0).answer(query) }
    }

    /// Sums up one date by route, in the order of `routes(_:)`.
    public func routeStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<RouteStats> {
        try readReplaying { try Statistics($0, changedBy: $1).routes(query) }
    }

    /// Sums up one date by stop. Within a feed, the busiest comes first.
    public func stopStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<StopStats> {
        try readReplaying { try Statistics($0, changedBy: $1).stops(query) }
    }

    /// Sums up one date by pairs of stops that follow each other. Within a feed, the busiest comes first.
    public func segmentStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<SegmentStats> {
        try readReplaying { try Statistics($0, changedBy: $1).segments(query) }
    }

    /// Sums up one date, with a row for each feed.
    public func networkStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<NetworkStats> {
        try readReplaying { try Statistics($0, changedBy: $1).networks(query) }
    }

    /// Runs one SQL statement that only reads.
    public func sql(_ query: SQLQuery) throws -> Answer<SQLRow> {
        try read { try userSQL(in: $0).answer(query) }
    }
}
