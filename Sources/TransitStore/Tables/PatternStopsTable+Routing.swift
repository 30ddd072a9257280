import TransitSQLite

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
