import TransitModel
import TransitSQLite

/// `_packed_patterns`: a pattern's timed stops, the range of its times at each, and its runs, in one row. It only repeats
/// other tables, in a form that is quicker to search.
///
/// A pattern with very many runs has no row here, and nor has one that an earlier release imported. Those are read from
/// the other tables.
package struct PackedPatternsTable {
    /// Unpacking more would take a board longer than to look them up.
    package static var mostRuns: Int { 10_000 }

    /// The columns of a packed row `k` that say whether it is there, and whether it is whole.
    private static let soundnessSQL: String =
        "k.byte_count IS NOT NULL, k.byte_count = length(k.stops) + length(k.offsets) + length(k.runs)"
    private static let wholeSQL: String = """
        SELECT \(soundnessSQL), k.stops, k.runs, p.route_key, p.zone_key, p.stop_count
        FROM _patterns p LEFT JOIN _packed_patterns k USING (pattern_key) WHERE p.pattern_key = ?
        """

    let database: Database
    let format: StoredFormat

    /// In order.
    package func timedStops(of pattern: PatternKey) throws -> [TimedStop] {
        try storedStops(of: pattern) ?? PatternStopsTable(database: database).timedStops(of: pattern)
    }

    /// Hands over the timed stops of every pattern, in order of key.
    package func forEachPattern(among keys: KeyRange, _ body: (PatternKey, [TimedStop]) throws -> Void) throws {
        guard format >= .four else {
            for key in try PatternsTable(database: database).keys(among: keys) { try body(key, timedStops(of: key)) }
            return
        }
        let sql = """
            SELECT \(Self.soundnessSQL), k.stops, p.pattern_key
            FROM _patterns p LEFT JOIN _packed_patterns k USING (pattern_key) WHERE p.pattern_key BETWEEN ? AND ?
            """
        try database.forEachRow(sql, keys.bounds) { row in
            let key: PatternKey = row.key(at: 3)
            try body(key, Self.isPacked(row) ? [TimedStop](unpacking: row.bytes(at: 2), of: key) : timedStops(of: key))
        }
    }

    /// All that a search needs of a pattern. Where it is packed, that takes one look-up.
    package func whole(_ key: PatternKey, takingWheelchairs: Bool) throws -> WholePattern {
        if format >= .four, !takingWheelchairs {
            let packed: WholePattern? = try database.fetchFirst(Self.wholeSQL, [key]) { row in
                guard try Self.isPacked(row) else { return nil }
                return try WholePattern(
                    row, from: 4, stops: [TimedStop](unpacking: row.bytes(at: 2), of: key),
                    runs: PackedRuns(bytes: Array(row.bytes(at: 3)), of: key))
            }
            if let packed { return packed }
        }
        let (stops, runs) = try (timedStops(of: key), runs(of: key, takingWheelchairs: takingWheelchairs))
        let sql = "SELECT route_key, zone_key, stop_count FROM _patterns WHERE pattern_key = ?"
        return try database.fetchRow("stop pattern", sql, key: key) {
            try WholePattern($0, from: 0, stops: stops, runs: runs)
        }
    }

    /// No packed row knows of wheelchairs.
    package func runs(of pattern: PatternKey, takingWheelchairs: Bool = false) throws -> PackedRuns {
        if !takingWheelchairs, let stored = try storedRuns(of: pattern) { return stored }
        let runs = try RunsTable(database: database).runs(of: pattern, takingWheelchairs: takingWheelchairs)
        return try PackedRuns(runs, of: pattern)
    }

    package func storedStops(of pattern: PatternKey) throws -> [TimedStop]? {
        try fetch("stops", of: pattern) { try [TimedStop](unpacking: $0.bytes(at: 2), of: pattern) }
    }

    package func storedRuns(of pattern: PatternKey) throws -> PackedRuns? {
        try fetch("runs", of: pattern) { try PackedRuns(bytes: Array($0.bytes(at: 2)), of: pattern) }
    }

    /// For each position, `offsets` has a range that holds the arrival and the departure of each of the timings.
    package func storedRunsAndOffsets(of pattern: PatternKey) throws -> (runs: PackedRuns, offsets: [Range<Int>])? {
        try fetch("runs, offsets", of: pattern) {
            try (PackedRuns(bytes: Array($0.bytes(at: 2)), of: pattern), [Range<Int>](unpacking: $0.bytes(at: 3)))
        }
    }

    /// `read` finds the columns from index 2 on.
    private func fetch<Value>(_ columns: String, of pattern: PatternKey, read: (ResultSet) throws -> Value) throws
        -> Value?
    {
        guard format >= .four else { return nil }
        let sql = "SELECT \(Self.soundnessSQL), \(columns) FROM _packed_patterns k WHERE pattern_key = ?"
        return try database.fetchFirst(sql, [pattern]) { try Self.isPacked($0) ? read($0) : nil }
    }

    /// For a row that begins with `soundnessSQL`. One with no length is format 3's, in a copy that was made to ship.
    private static func isPacked(_ row: ResultSet) throws -> Bool {
        guard row.bool(at: 0) else { return false }
        guard row.bool(at: 1) else { throw TransitError.damaged("a packed row of trips has the wrong length") }
        return true
    }
}

/// A pattern with its timed stops and its runs, and without the texts of its route.
package struct WholePattern {
    package let routeKey: RouteKey?
    package let zoneKey: ZoneKey
    package let stopCount: Int
    package let stops: [TimedStop]
    package let runs: PackedRuns

    fileprivate init(_ row: ResultSet, from column: Int, stops: [TimedStop], runs: PackedRuns) throws {
        let stopCount = try row.smallInt(at: column + 2)
        guard stops.allSatisfy({ $0.position >= 0 && $0.position < stopCount }) else { throw PatternStopsTable.damage }
        routeKey = row.optionalKey(at: column)
        zoneKey = row.key(at: column + 1)
        self.stopCount = stopCount
        self.stops = stops
        self.runs = runs
    }
}

extension TableWriter<PackedPatternsTable> {
    package mutating func append(_ pattern: PatternKey, stops: [TimedStop], offsets: [Range<Int>], runs: PackedRuns)
        throws
    {
        let (stops, offsets) = (stops.packed, offsets.packed)
        try append(row: pattern, stops.count + offsets.count + runs.bytes.count, stops, offsets, runs.bytes)
    }
}

// Each range is its distance from the start of the one before, and its length.
extension [Range<Int>] {
    fileprivate init(unpacking bytes: UnsafeRawBufferPointer) throws {
        self = []
        reserveCapacity(bytes.count / 2)
        var numbers = NumberUnpacker(bytes)
        var start = 0
        while !numbers.isAtEnd {
            start = try numbers.next(after: start)
            append(try start..<start + numbers.nextIndex())
        }
    }

    fileprivate var packed: [UInt8] {
        var numbers = NumberPacker()
        var start = 0
        for range in self {
            numbers.append(range.lowerBound - start)
            numbers.append(range.count)
            start = range.lowerBound
        }
        return numbers.bytes
    }
}

// Each stop is its differences from the one before. Its key is packed without its feed.
extension [TimedStop] {
    fileprivate init(unpacking bytes: UnsafeRawBufferPointer, of pattern: PatternKey) throws {
        self = []
        reserveCapacity(bytes.count / 3)
        var numbers = NumberUnpacker(bytes)
        var (stop, position) = (0, 0)
        while !numbers.isAtEnd {
            stop = try numbers.nextIndex(after: stop)
            position = try numbers.nextIndex(after: position)
            let doors = try numbers.next()
            append(
                TimedStop(
                    stopKey: pattern.inSameFeed(index: stop), position: position, canBoard: doors & 1 != 0,
                    canAlight: doors & 2 != 0))
        }
    }

    fileprivate var packed: [UInt8] {
        var numbers = NumberPacker()
        var last = (stop: 0, position: 0)
        for stop in self {
            numbers.append(stop.stopKey.index - last.stop)
            numbers.append(stop.position - last.position)
            numbers.append((stop.canBoard ? 1 : 0) | (stop.canAlight ? 2 : 0))
            last = (stop.stopKey.index, stop.position)
        }
        return numbers.bytes
    }
}
