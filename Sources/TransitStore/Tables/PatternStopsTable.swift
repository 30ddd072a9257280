import TransitModel
import TransitSQLite

/// `_pattern_stops`: a row for each stop of each pattern.
package struct PatternStopsTable {
    private static let atStopSQL: String = "SELECT \(PatternStop.columnsSQL) FROM _pattern_stops p WHERE stop_key = ?"
    private static let ofPatternSQL: String =
        "SELECT \(PatternStop.columnsSQL) FROM _pattern_stops p WHERE pattern_key = ? ORDER BY position"

    package static var damage: TransitError { .damaged("a trip's stops are out of place") }

    let database: Database

    /// The calls at exactly this stop, not at its platforms.
    package func calls(atStop key: StopKey, pattern: (PatternKey) throws -> Pattern) throws -> [PatternStop] {
        try database.fetchAll(Self.atStopSQL, [key]) { try PatternStop(row: $0, of: pattern($0.key(at: 0))) }
    }

    /// Whether any trip calls at a stop, or at one of its platforms.
    package func hasCalls(atOrInside key: StopKey) throws -> Bool {
        let sql = """
            SELECT 1 FROM _pattern_stops WHERE stop_key = ?1
            UNION ALL SELECT 1 FROM _stops s CROSS JOIN _pattern_stops p ON p.stop_key = s.stop_key WHERE s.parent_key = ?1
            """
        return try database.fetchInt(sql, [key]) != nil
    }

    /// How many runs call at a stop or at its platforms, whatever their dates.
    package func countOfRuns(atOrInside key: StopKey) throws -> Int {
        let sql = """
            SELECT count(*) FROM _stops s CROSS JOIN _pattern_stops p ON p.stop_key = s.stop_key
            CROSS JOIN _timings t ON t.pattern_key = p.pattern_key CROSS JOIN _runs r ON r.timing_key = t.timing_key
            WHERE s.stop_key = ?1 OR s.parent_key = ?1
            """
        return try database.fetchInt(sql, [key]) ?? 0
    }

    /// One call for each position, in order.
    package func calls(of pattern: Pattern) throws -> [PatternStop] {
        let calls = try database.fetchAll(Self.ofPatternSQL, [pattern.key]) { try PatternStop(row: $0, of: pattern) }
        guard calls.count == pattern.stopCount, calls.indices.allSatisfy({ calls[$0].position == $0 }) else {
            throw Self.damage
        }
        return calls
    }

    /// For each position, the `stop_headsign` and the names of the stop and its station, as the feed has them.
    package func signs(of pattern: Pattern) throws -> [(headsign: String?, stopName: String?, stationName: String?)] {
        try database.fetchAll(
            """
            SELECT p.stop_headsign, s.stop_name, (SELECT stop_name FROM _stops WHERE stop_key = s.parent_key)
            FROM _pattern_stops p LEFT JOIN _stops s ON s.stop_key = p.stop_key
            WHERE p.pattern_key = ? ORDER BY p.position
            """, [pattern.key]
        ) { ($0.optionalString(at: 0), $0.optionalString(at: 1), $0.optionalString(at: 2)) }
    }

    /// For each position, the `timepoint` as the feed has it.
    package func timepoints(of pattern: Pattern) throws -> [Int?] {
        let sql = "SELECT timepoint FROM _pattern_stops WHERE pattern_key = ? ORDER BY position"
        let marks = try database.fetchAll(sql, [pattern.key]) { $0.optionalInt(at: 0) }
        guard marks.count == pattern.stopCount else { throw Self.damage }
        return marks
    }

    package func outline(of pattern: Pattern) throws -> PatternOutline {
        let rows = try database.executeQuery(
            """
            SELECT p.stop_sequence, p.is_timed, p.stop_key, coalesce(s.parent_key, s.stop_key), s.stop_id
            FROM _pattern_stops p LEFT JOIN _stops s ON s.stop_key = p.stop_key
            WHERE p.pattern_key = ? ORDER BY p.position
            """, .positional([pattern.key.sqliteValue]))
        defer { rows.close() }
        var outline = PatternOutline()
        while try rows.next() {
            let start = outline.idBytes.count
            outline.idBytes.append(contentsOf: rows.bytes(at: 4))
            outline.stops.append(
                PatternOutline.OutlinedCall(
                    sequence: rows.int(at: 0), isTimed: rows.bool(at: 1), stopKey: rows.optionalKey(at: 2),
                    stationKey: rows.optionalKey(at: 3), id: start..<outline.idBytes.count))
        }
        guard outline.stops.count == pattern.stopCount else { throw Self.damage }
        var later: Set<StopKey?> = []
        for position in outline.stops.indices.reversed() {
            outline.stops[position].isRevisited = !later.insert(outline.stops[position].stopKey).inserted
        }
        return outline
    }

    /// In order.
    package func timedStops(of pattern: PatternKey) throws -> [TimedStop] {
        let sql = """
            SELECT stop_key, position, can_board, can_alight FROM _pattern_stops
            WHERE pattern_key = ? AND is_timed AND +stop_key IS NOT NULL ORDER BY position
            """
        return try database.fetchAll(sql, [pattern]) {
            TimedStop(
                stopKey: $0.key(at: 0), position: $0.int(at: 1), canBoard: $0.bool(at: 2), canAlight: $0.bool(at: 3))
        }
    }
}

/// A visit to a stop at a known time, with no more than routing needs.
package struct TimedStop: Sendable, Equatable {
    package var stopKey: StopKey
    /// Its place in the trip, where the rows without a time count too.
    package let position: Int
    package var canBoard: Bool
    package var canAlight: Bool

    package init(stopKey: StopKey, position: Int, canBoard: Bool, canAlight: Bool) {
        self.stopKey = stopKey
        self.position = position
        self.canBoard = canBoard
        self.canAlight = canAlight
    }
}

extension PatternStopsTable {
    /// `position` counts from 0, and `stop_key` is null in flex rows.
    ///
    /// `has_arrival` and `has_departure` say what the feed gave. `is_timed` says that a vehicle is at a stop at a given
    /// or interpolated time. `can_board` and `can_alight` are set where it is, and `BoardingRule` allows it.
    static let derivedColumns: [String] = [
        "pattern_key", "position", "stop_key", "has_arrival", "has_departure", "is_timed", "can_board", "can_alight",
    ]

    /// The fields of stop_times.txt that the table holds under their own names.
    package static let storedFields: [GTFSField] = GTFSFile.stopTimes.fields.filter {
        !["trip_id", "stop_id", "arrival_time", "departure_time"].contains($0.name)
    }
}
