import TransitHistory
import TransitQuery
import TransitRealtime
import TransitSystem

/// A file of imported GTFS feeds, and the questions that it answers.
///
/// ```swift
/// let database = TransitDatabase(path: "transit.db")
/// for row in try await database.departures(DepartureQuery(stop: "times sq")).rows {
///     print(row.departsAt, row.routeName ?? "", row.headsign ?? "")
/// }
/// ```
///
/// A method blocks, unless it is awaited: cancelling the task then interrupts it. `perform` does that for any of them.
/// Each query sees the feeds as they were at one instant, even while another process imports. Queries run side by side,
/// from any thread. Failures are `TransitError` or `CancellationError`.
public final class TransitDatabase: Sendable {
    package let cancellation: Cancellation
    /// Set where the file is one, which then lasts as long as any database that reads it.
    package let copy: ThrowawayCopy?
    /// Nil unless it answers from the recorded days. See `with(replay:)`.
    public let replay: Replay?
    private let reader: ScheduleReader
    /// Where the `async` forms run, since opening a file or waiting for a lock must not hold up a task's thread.
    private let queue: WorkQueue

    /// The file's path, as it was given.
    public var path: String { reader.path }
    /// What holds for all its queries.
    public var settings: QuerySettings { reader.settings }

    /// Names the file, which need not exist yet and may be replaced later. Queries open it read-only.
    ///
    /// `cancellation` stops the blocking forms.
    public convenience init(
        path: String, settings: QuerySettings = QuerySettings(), cancellation: Cancellation = Cancellation()
    ) {
        self.init(path: path, copy: nil, settings: settings, cancellation: cancellation)
    }

    package init(path: String, copy: ThrowawayCopy?, settings: QuerySettings, cancellation: Cancellation) {
        self.copy = copy
        self.cancellation = cancellation
        reader = ScheduleReader(path: path, settings: settings)
        queue = WorkQueue()
        replay = nil
    }

    private init(sharing other: TransitDatabase, settings: QuerySettings, replay: Replay?, cancellation: Cancellation) {
        self.replay = replay
        var reader = other.reader
        reader.settings = settings
        self.reader = reader
        self.cancellation = cancellation
        copy = other.copy
        queue = other.queue
    }

    /// The same database with other settings, or another cancellation.
    ///
    /// The two share their connections and caches, so it is cheap to make one for each request.
    public func with(settings: QuerySettings? = nil, cancellation: Cancellation? = nil) -> TransitDatabase {
        TransitDatabase(
            sharing: self, settings: settings ?? self.settings, replay: replay,
            cancellation: cancellation ?? self.cancellation)
    }

    /// The same database, with the recorded days laid over its timetable. For nil it has none.
    ///
    /// That holds for journeys, statistics and every answer whose rows are `Live`. Plain departures and stops of trips
    /// have no room for it, and are refused. A date with no recording is an error, and a typical day is the
    /// last of its kind that was recorded. `QuerySettings.onNote` hears how much was seen.
    public func with(replay: Replay?) -> TransitDatabase {
        TransitDatabase(sharing: self, settings: settings, replay: replay, cancellation: cancellation)
    }

    /// Runs blocking calls off the task's thread, on a database that cancelling the task interrupts.
    ///
    /// Every `async` form is this. A few run at once, and the others wait their turn.
    public func perform<Value: Sendable>(_ work: @escaping @Sendable (TransitDatabase) throws -> Value) async throws
        -> Value
    {
        try await Threads.offloading(to: queue.add) { try work(self.with(cancellation: $0)) }
    }

    /// Runs a query inside one read transaction.
    package func read<Value>(_ body: (Schedule) throws -> Value) throws -> Value {
        try reader.read(cancellation: cancellation, body)
    }

    /// Runs a query whose rows have no room for changes, and would pass the timetable off as a recorded day.
    func readUnchanged<Value>(_ body: (Schedule) throws -> Value) throws -> Value {
        guard replay == nil else {
            throw TransitError(
                .invalidArgument, "these rows cannot show a recorded day",
                advice: "Call the form of this method that takes `realtime:`, with no messages.")
        }
        return try read(body)
    }

    /// Runs a query with the changes of any replay. `length` is how far it reaches from its time, where it says so.
    package func readReplaying<Value>(
        lasting length: Duration? = nil, _ body: (Schedule, RecordedService?) throws -> Value
    ) throws -> Value {
        try read { schedule in
            guard let replay else { return try body(schedule, nil) }
            let recorded = try RecordedService(replay, from: history(), over: schedule, lasting: length)
            schedule.recordedDate = recorded.date(of:)
            defer { schedule.recordedDate = nil }
            return try body(schedule, recorded)
        }
    }

    /// Runs a query with the changes of some messages too.
    package func read<Value>(
        changedBy messages: [RealtimeMessage], lasting length: Duration? = nil, _ body: (LiveData) throws -> Value
    ) throws -> Value {
        try readReplaying(lasting: length) { try body(LiveData(messages.map { $0.content }, over: $1, in: $0)) }
    }
}
