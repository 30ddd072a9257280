import TransitModel
import TransitSQLite

/// `_timings`: a row for each set of running times along a pattern.
package struct TimingsTable {
    private static let rangeSQL: String = """
        SELECT g.timing_key, \(Timing.columnsSQL(timing: "g")) FROM _timings g WHERE g.timing_key BETWEEN ? AND ?
        ORDER BY g.timing_key
        """

    let database: Database

    /// Hands over every timing, in no promised order.
    package func forEachTiming(among keys: KeyRange, _ body: (PatternKey, Timing) throws -> Void) throws {
        let sql = """
            SELECT g.pattern_key, p.stop_count, \(Timing.columnsSQL(timing: "g"))
            FROM _timings g CROSS JOIN _patterns p ON p.pattern_key = g.pattern_key WHERE g.timing_key BETWEEN ? AND ?
            """
        try database.forEachRow(sql, keys.bounds) {
            try body($0.key(at: 0), Timing($0, from: 2, stopCount: $0.int(at: 1)))
        }
    }

    /// Hands over some of a pattern's timings, each with its place in `keys`, which must rise.
    ///
    /// A pattern's timings follow each other, so one scan reads them all.
    package func forEach(_ keys: [TimingKey], stopCount: Int, _ body: (Int, Timing) -> Void) throws {
        guard let first = keys.first, let last = keys.last else { return }
        let rows = try database.executeQuery(Self.rangeSQL, [first, last])
        defer { rows.close() }
        var place = 0
        while place < keys.count, try rows.next() {
            guard rows.key(at: 0) == keys[place] else { continue }
            body(place, try Timing(rows, from: 1, stopCount: stopCount))
            place += 1
        }
        guard place == keys.count else { throw TransitError.damaged("a trip's running times are missing") }
    }
}
