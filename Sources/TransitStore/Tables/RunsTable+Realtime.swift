import TransitSQLite

/// A run without its running times, which most realtime messages can be matched without.
package struct UntimedRun: Sendable {
    package let run: StoredRun
    package let patternKey: PatternKey
}

// The two ways in which a realtime message names a run. Both leave out runs that are never made.
extension RunsTable {
    private static let untimedColumnsSQL: String = "\(StoredRun.columnsSQL), g.pattern_key"
    private static let withTripIDSQL: String = """
        SELECT \(untimedColumnsSQL) FROM _trips t CROSS JOIN _runs r ON r.trip_key = t.trip_key
        CROSS JOIN _timings g ON g.timing_key = r.timing_key
        WHERE t.trip_id = ? AND +t.trip_key BETWEEN ? AND ? AND r.service_key IS NOT NULL
        """
    private static let onRouteSQL: String = {
        let start = "(:leaves - \(Timing.departureSQL(timing: "g", stop: "p")))"
        return """
            SELECT \(untimedColumnsSQL) FROM _routes o CROSS JOIN _patterns n ON n.route_key = o.route_key
            CROSS JOIN _pattern_stops p ON p.pattern_key = n.pattern_key AND p.position = 0
            CROSS JOIN _timings g ON g.pattern_key = n.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key
                AND r.start_seconds BETWEEN \(start) - :margin AND \(start) + :margin
                AND (+r.kind = \(RunKind.headway.rawValue) OR +r.start_seconds = \(start))
            WHERE o.route_id = :route AND +o.route_key BETWEEN :first AND :last AND r.service_key IS NOT NULL
                AND (:direction IS NULL
                    OR :direction = (SELECT coalesce(direction_id, :direction) FROM _trips WHERE trip_key = r.trip_key))
            """
    }()

    package func runs(ofTripWithID id: String, among keys: KeyRange) throws -> [UntimedRun] {
        try untimedRuns(Self.withTripIDSQL, .positional([.text(id), .integer(keys.first), .integer(keys.last)]))
    }

    /// The runs that leave their first stop at a time, and those that keep a headway within `headwayMargin` of it.
    package func runs(
        onRouteWithID routeID: String, leavingAt seconds: Int, headwayMargin: Int, direction: Int?, among keys: KeyRange
    ) throws -> [UntimedRun] {
        try untimedRuns(
            Self.onRouteSQL,
            [
                "route": routeID, "leaves": seconds, "margin": headwayMargin, "direction": direction,
                "first": keys.first, "last": keys.last,
            ])
    }

    private func untimedRuns(_ sql: String, _ arguments: Arguments) throws -> [UntimedRun] {
        try database.fetchAll(sql, arguments) { UntimedRun(run: try StoredRun(row: $0), patternKey: $0.key(at: 4)) }
    }
}
