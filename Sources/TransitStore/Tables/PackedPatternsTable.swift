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

    let database: Database
    let format: StoredFormat

    /// In order.
    package func timedStops(of pattern: PatternKey) throws -> [TimedStop] {
        try storedStops(of: pattern) ?? PatternStopsTable(database: database).timedStops(of: pattern)
    }

    /// No packed row knows of wheelchairs.
    package func runs(of pattern: PatternKey, takingWheelchairs: Bool = false) throws -> PackedRuns {
        if !takingWheelchairs, let stored = try storedRuns(of: pattern) { return stored }
        let runs = try RunsTable(database: database).runs(of: pattern, takingWheelchairs: takingWheelchairs)
        return try PackedRuns(runs, of: pattern)
    }

    package func storedStops(of pattern: PatternKey) throws -> [TimedStop]? {
        guard format >= .three else { return nil }
        return try database.fetchFirst("SELECT stops FROM _packed_patterns WHERE pattern_key = ?", [pattern]) {
            try [TimedStop](unpacking: $0.bytes(at: 0), of: pattern)
        }
    }

    package func storedRuns(of pattern: PatternKey) throws -> PackedRuns? {
        guard format >= .three else { return nil }
        return try database.fetchFirst("SELECT runs FROM _packed_patterns WHERE pattern_key = ?", [pattern]) {
            try PackedRuns(bytes: Array($0.bytes(at: 0)), of: pattern)
        }
    }

    /// For each position, `offsets` has a range that holds the arrival and the departure of each of the timings.
    package func storedRunsAndOffsets(of pattern: PatternKey) throws -> (runs: PackedRuns, offsets: [Range<Int>])? {
        guard format >= .three else { return nil }
        return try database.fetchFirst("SELECT runs, offsets FROM _packed_patterns WHERE pattern_key = ?", [pattern]) {
            try (PackedRuns(bytes: Array($0.bytes(at: 0)), of: pattern), [Range<Int>](unpacking: $0.bytes(at: 1)))
        }
    }
}

extension StoredTable {
    static let packedPatterns: StoredTable = StoredTable(
        "_packed_patterns", ["pattern_key", "stops", "offsets", "runs"])
}

extension TableWriter<PackedPatternsTable> {
    package init(writer: BatchWriter) {
        self.init(.packedPatterns, writer: writer)
    }

    package mutating func append(_ pattern: PatternKey, stops: [TimedStop], offsets: [Range<Int>], runs: PackedRuns)
        throws
    {
        try append(row: pattern, stops.packed, offsets.packed, runs.bytes)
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
