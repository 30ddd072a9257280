import TransitModel
import TransitSQLite

/// What the cursors of `stop_times` have read of a pattern. Each part is read when it is first needed.
final class UnpackedPattern {
    /// A trip as stop_times.txt lists it.
    struct ListedRun {
        let timingKey: TimingKey
        let startSeconds: Int
        let extrasKey: Int?
    }

    let key: PatternKey
    let stopCount: Int
    /// By field, and then by position.
    @exclusivity(unchecked) fileprivate(set) var columns: [[SQLiteValue]]
    @exclusivity(unchecked) fileprivate var runs: [ListedRun]?
    /// One for each of `runs`.
    @exclusivity(unchecked) fileprivate(set) var tripIDs: [SQLiteValue] = []

    fileprivate init(key: PatternKey, stopCount: Int, fieldCount: Int) {
        self.key = key
        self.stopCount = stopCount
        columns = Array(repeating: [], count: fieldCount)
    }
}

final class UnpackedTiming {
    let key: TimingKey
    let pattern: UnpackedPattern
    let times: Timing

    fileprivate init(key: TimingKey, pattern: UnpackedPattern, times: Timing) {
        self.key = key
        self.pattern = pattern
        self.times = times
    }
}

/// Keeps patterns and timings, since most trips share theirs with others, and most patterns serve many stops.
final class PatternCache {
    /// With more calls and runs than this, which is about 25 MB of them, all is forgotten.
    private static let mostWeight: Int = 2_000_000
    private static let timingSQL: String =
        "SELECT pattern_key, \(Timing.columnsSQL(timing: "g")) FROM _timings g WHERE timing_key = ?"
    private static let runsSQL: String = listedRunsSQL(columns: "g.timing_key, r.start_seconds, r.extras_key")
    private static let tripIDsSQL: String =
        listedRunsSQL(columns: "(SELECT trip_id FROM _trips WHERE trip_key = r.trip_key)")

    private let database: Database
    /// For each field, the SQL for its values along a pattern.
    private let columnsSQL: [String]
    private var timings: [Int: UnpackedTiming] = [:]
    private var patterns: [Int: UnpackedPattern] = [:]
    private var weight: Int = 0

    /// Each field is SQL on `_pattern_stops`.
    init(fields: [String], database: Database) {
        columnsSQL = fields.map { "SELECT \($0) FROM _pattern_stops p WHERE pattern_key = ? ORDER BY position" }
        self.database = database
    }

    func pattern(_ key: PatternKey) throws -> UnpackedPattern {
        if let known = patterns[key.rawValue] { return known }
        if weight > Self.mostWeight { (timings, patterns, weight) = ([:], [:], 0) }
        let sql = "SELECT stop_count FROM _patterns WHERE pattern_key = ?"
        let pattern = try database.fetchRow("stop pattern", sql, key: key) {
            UnpackedPattern(key: key, stopCount: try $0.smallInt(at: 0), fieldCount: columnsSQL.count)
        }
        patterns[key.rawValue] = pattern
        return pattern
    }

    func timing(_ key: TimingKey) throws -> UnpackedTiming {
        if let known = timings[key.rawValue] { return known }
        if weight > Self.mostWeight { (timings, patterns, weight) = ([:], [:], 0) }
        let timing = try database.fetchRow("set of running times", Self.timingSQL, key: key) { row in
            let pattern = try pattern(row.key(at: 0))
            return UnpackedTiming(
                key: key, pattern: pattern, times: try Timing(row, from: 1, stopCount: pattern.stopCount))
        }
        timings[key.rawValue] = timing
        weight += timing.pattern.stopCount
        return timing
    }

    func runs(of pattern: UnpackedPattern) throws -> [UnpackedPattern.ListedRun] {
        if let known = pattern.runs { return known }
        var runs: [UnpackedPattern.ListedRun] = []
        try database.forEachRow(Self.runsSQL, [pattern.key]) {
            runs.append(.init(timingKey: $0.key(at: 0), startSeconds: $0.int(at: 1), extrasKey: $0.optionalInt(at: 2)))
        }
        pattern.runs = runs
        weight += 4 * runs.count
        return runs
    }

    func readTripIDs(of pattern: UnpackedPattern) throws {
        pattern.tripIDs = try values(Self.tripIDsSQL, of: pattern)
        guard pattern.tripIDs.count == pattern.runs?.count else { throw PatternStopsTable.damage }
    }

    func readColumn(_ field: Int, of pattern: UnpackedPattern) throws {
        let values = try values(columnsSQL[field], of: pattern)
        guard values.count == pattern.stopCount else { throw PatternStopsTable.damage }
        pattern.columns[field] = values
    }

    /// `fetchAll` would look up the type of its array for each row, which is a tenth of a join's time.
    private func values(_ sql: String, of pattern: UnpackedPattern) throws -> [SQLiteValue] {
        let rows = try database.executeQuery(sql, [pattern.key])
        var values: [SQLiteValue] = []
        while try rows.next() { values.append(rows.value(at: 0)) }
        return values
    }

    private static func listedRunsSQL(columns: String) -> String {
        """
        SELECT \(columns) FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
        WHERE g.pattern_key = ? AND +r.kind = \(RunKind.listed.rawValue)
        ORDER BY g.timing_key, r.start_seconds, r.trip_key
        """
    }
}
