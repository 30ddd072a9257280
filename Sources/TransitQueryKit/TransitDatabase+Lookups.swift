import TransitBoards
import TransitLists
import TransitQuery
import TransitRealtime

// What takes a name or two in place of a query.
extension TransitDatabase {
    /// Describes the stored feeds in order of name, or only the one named.
    public func feeds(named name: String? = nil) throws -> Answer<Feed> {
        try read { try FeedList($0).feeds(named: name) }
    }

    /// What the import of one feed, or of each, skipped, repaired or found doubtful.
    public func notices(feed: String? = nil) throws -> Answer<Notice> {
        try read { try FeedList($0).notices(ofFeed: feed) }
    }

    /// Lists the columns of the tables that SQL can rely on, or of the one named.
    public func schema(table: String? = nil) throws -> Answer<SchemaColumn> {
        try read { try userSQL(in: $0).schema(table: table) }
    }

    /// Describes the stored streets. There is one row, or none.
    public func streets() throws -> Answer<Streets> {
        try read { try $0.streets.summary(checkCancellation: $0.checkCancellation) }
    }

    /// The line that a trip follows: its shape, or else from stop to stop.
    public func path(ofTrip id: String, feed: String? = nil) throws -> [Coordinate] {
        try read { try TripFinder($0).path(ofTrip: id, feed: feed) }
    }

    /// Where a stop, a place or a saved name is. It is given as for `DepartureQuery`.
    public func position(ofStop stop: String, feed: String? = nil) throws -> Coordinate {
        try read { try StopList($0).position(ofStop: stop, feed: feed) }
    }
}

// What lists the content of realtime messages, and so has no answer without them.
extension TransitDatabase {
    /// Lists the alerts in some messages.
    public func alerts(_ query: AlertQuery = AlertQuery(), realtime messages: [RealtimeMessage]) throws
        -> RealtimeAnswer<Alert>
    {
        try read(changedBy: messages) { try $0.alerts(query) }
    }

    /// Lists the vehicles in some messages.
    public func vehicles(_ query: VehicleQuery = VehicleQuery(), realtime messages: [RealtimeMessage]) throws
        -> RealtimeAnswer<Vehicle>
    {
        try read(changedBy: messages) { try $0.vehicles(query) }
    }
}

// Saved stops.
extension TransitDatabase {
    /// Lists the saved stops, in order of name.
    public func savedStops() throws -> Answer<SavedStop> {
        try read { try SavedStops($0).all() }
    }

    /// Saves a stop, given as for `DepartureQuery`, so that queries can call it `@name`. It outlives every import.
    ///
    /// This writes to the file, and replaces what had that name before.
    @discardableResult
    public func save(stop: String, as name: String, feed: String? = nil) throws -> [SavedStop] {
        try save(.stop(stop), as: name, feed: feed)
    }

    /// Saves a stop, a place or a position as `@name`, with the routes and the direction that its board is to keep.
    ///
    /// A journey begins or ends at a position. For every other query it stands for the stops within 500 m.
    @discardableResult
    public func save(
        _ place: JourneyPlace, as name: String, routes: [String] = [], direction: Int? = nil, feed: String? = nil
    ) throws -> [SavedStop] {
        try savedStopWriter.save(place, as: name, routes: routes, direction: direction, feed: feed)
    }

    /// Removes a saved stop, and returns what it was.
    @discardableResult
    public func forgetStop(named name: String) throws -> [SavedStop] {
        try savedStopWriter.forget(name)
    }

    private var savedStopWriter: SavedStopWriter {
        SavedStopWriter(path: path, settings: settings, cancellation: cancellation)
    }
}
