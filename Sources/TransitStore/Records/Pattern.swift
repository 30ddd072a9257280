import TransitModel
import TransitSQLite

/// A sequence of stops that trips of one route share.
package final class Pattern: Sendable {
    package let key: PatternKey
    /// Nil where the trips name an unknown route.
    package let route: StoredRoute?
    /// The zone that its service dates are in.
    package let zoneKey: ZoneKey
    package let stopCount: Int
    /// Nil where the last row is a flex row.
    package let lastStopKey: StopKey?

    init(key: PatternKey, route: StoredRoute?, zoneKey: ZoneKey, stopCount: Int, lastStopKey: StopKey?) {
        self.key = key
        self.route = route
        self.zoneKey = zoneKey
        self.stopCount = stopCount
        self.lastStopKey = lastStopKey
    }
}

/// A call: one visit of a pattern to a stop. A loop makes two calls at the same stop.
package final class PatternStop: Sendable {
    /// What `init(row:of:)` reads, for `_pattern_stops` under the alias `p`.
    static let columnsSQL: String = """
        pattern_key, position, stop_key, stop_sequence, stop_headsign, pickup_type, drop_off_type, is_timed,
        has_arrival OR has_departure, can_board, can_alight,
        EXISTS (SELECT 1 FROM _pattern_stops x WHERE x.pattern_key = p.pattern_key AND x.position > p.position
            AND x.drop_off_type IS NOT 1 AND x.stop_key IS NOT p.stop_key)
        """

    package let pattern: Pattern
    /// Its place in the pattern, from 0.
    package let position: Int
    /// Nil in a flex row.
    package let stopKey: StopKey?
    package let sequence: Int
    package let headsign: String?
    package let pickupType: Int
    package let dropOffType: Int
    /// Whether a vehicle is here at a given or interpolated time.
    package let isTimed: Bool
    package let isInterpolated: Bool
    /// Whether riders may get on. `DepartureRule` says whether that makes it a departure.
    package let canBoard: Bool
    /// Whether those who get on may get off at a later, different stop or zone of the same trip.
    package let hasLaterExit: Bool
    /// Whether it is an arrival.
    package let canAlight: Bool

    init(row: ResultSet, of pattern: Pattern) throws {
        self.pattern = pattern
        position = row.int(at: 1)
        stopKey = row.optionalKey(at: 2)
        sequence = row.int(at: 3)
        headsign = row.optionalString(at: 4)
        pickupType = row.int(at: 5)
        dropOffType = row.int(at: 6)
        isTimed = row.bool(at: 7)
        isInterpolated = isTimed && !row.bool(at: 8)
        canBoard = row.bool(at: 9)
        canAlight = row.bool(at: 10)
        hasLaterExit = row.bool(at: 11)
        guard position >= 0, position < pattern.stopCount else { throw PatternStopsTable.damage }
    }
}
