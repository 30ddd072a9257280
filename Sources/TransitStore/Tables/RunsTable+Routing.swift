import TransitSQLite

extension RunsTable {
    private static let patternRunsSQL: String = """
        SELECT \(StoredRun.columnsSQL), g.timing_key FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
        WHERE g.pattern_key = ?1 AND r.service_key IS NOT NULL AND (NOT ?2 OR \(takesWheelchairsSQL(trip: "r.trip_key")))
        ORDER BY g.timing_key
        """

    /// The runs of a pattern that have a service, in order of timing, and then of start.
    package func runs(of pattern: PatternKey, takingWheelchairs: Bool) throws -> [RunOnTiming] {
        try database.fetchAll(Self.patternRunsSQL, [pattern, takingWheelchairs ? 1 : 0]) {
            RunOnTiming(try StoredRun(row: $0), timing: $0.key(at: 4))
        }
    }

    /// Every trip does that is not marked otherwise.
    private static func takesWheelchairsSQL(trip: String) -> String {
        "(SELECT wheelchair_accessible FROM _trips WHERE trip_key = \(trip)) IS NOT 2"
    }
}
