/// Puts stop times together into trips, whatever order they come in.
///
/// A trip that comes in one clean stretch goes straight to the pattern pool. All other rows are spooled, and are
/// joined at the end with any stretch of their trip that was stored.
package struct TripAssembler {
    /// A longer stretch is spooled as it comes, to bound this buffer.
    private static var longestStretch: Int { 1 << 16 }

    private var pool: PatternPool
    private let routes: [Int32?]
    private let mendsTimes: Bool
    private var spool: GroupSpool
    private var trip: Int = -1
    private var stretch: [StopTimeRecord] = []

    /// Trips share no pattern if they differ in `routes`, which is by trip. With `mendsTimes`, a stretch whose times
    /// fall is not clean.
    package init(spool: GroupSpool, routes: [Int32?] = [], mendsTimes: Bool = false) {
        pool = PatternPool(tripCount: routes.count)
        self.routes = routes
        self.mendsTimes = mendsTimes
        self.spool = spool
    }

    package mutating func add(_ rows: UnsafeBufferPointer<StopTimeRecord>, trip: Int) throws {
        try move(to: trip)
        stretch.append(contentsOf: rows)
    }

    package mutating func add(_ row: StopTimeRecord, trip: Int) throws {
        try move(to: trip)
        stretch.append(row)
    }

    /// `arrange` gets the rows of each trip that was not one clean stretch, and has to put them in order.
    package mutating func finish(file: String, arrange: (_ trip: Int, inout [StopTimeRecord]) throws -> Void) throws
        -> PatternPool
    {
        try endStretch()
        var spool = spool
        try spool.forEachGroup(of: StopTimeRecord.self, in: file) { trip, rows in
            rows += pool.rows(of: trip)
            try arrange(trip, &rows)
            store(rows, as: trip)
        }
        return pool
    }

    private mutating func move(to trip: Int) throws {
        guard trip != self.trip || stretch.count >= Self.longestStretch else { return }
        try endStretch()
        self.trip = trip
    }

    private mutating func endStretch() throws {
        // Only rows on consecutive lines can be got back from the pool with their line numbers.
        if stretch.count > 1, !pool.has(trip: trip), stretch.isOnConsecutiveLines, !mendsTimes || timesNeverFall {
            store(stretch, as: trip)
        } else {
            for row in stretch { try spool.add(row, to: trip) }
        }
        stretch.removeAll(keepingCapacity: true)
    }

    private mutating func store(_ rows: [StopTimeRecord], as trip: Int) {
        pool.set(trip: trip, route: routes.isEmpty ? nil : routes[trip], rows: rows)
    }

    private var timesNeverFall: Bool {
        var latest: Int32 = 0
        func keepsOrder(_ time: Int32) -> Bool {
            latest = max(latest, time)
            return time < 0 || time == latest
        }
        return stretch.allSatisfy { keepsOrder($0.times.arrival) && keepsOrder($0.times.departure) }
    }
}

extension [StopTimeRecord] {
    /// Whether the rows follow one another in the file, with rising sequence numbers.
    package var isOnConsecutiveLines: Bool {
        indices.dropFirst().allSatisfy {
            self[$0].line == self[$0 - 1].line + 1 && self[$0].sequence > self[$0 - 1].sequence
        }
    }
}
