import TransitModel
import TransitSQLite

/// A sequence of stops that trips of one route share.
package final class Pattern: Sendable {
    package let key: Int
    /// Nil where the trips name an unknown route.
    package let route: StoredRoute?
    /// The zone that its service dates are in.
    package let zoneKey: Int
    package let stopCount: Int
    /// Nil where the last row is a flex row.
    package let lastStopKey: Int?

    fileprivate init(key: Int, route: StoredRoute?, row: ResultSet) throws {
        self.key = key
        self.route = route
        zoneKey = row.int(at: 1)
        stopCount = try row.smallInt(at: 2)
        lastStopKey = row.optionalInt(at: 3)
    }
}

/// One visit of a pattern to a stop. A loop makes two calls at the same stop.
package final class Call: Sendable {
    fileprivate static let columnsSQL: String = """
        pattern_key, position, stop_key, stop_sequence, stop_headsign, pickup_type, drop_off_type, is_timed,
        has_arrival OR has_departure, can_board, can_alight
        """

    package let pattern: Pattern
    /// Its place in the pattern, from 0.
    package let position: Int
    /// Nil in a flex row.
    package let stopKey: Int?
    package let sequence: Int
    package let headsign: String?
    package let pickupType: Int
    package let dropOffType: Int
    /// Whether a vehicle is here at a given or interpolated time.
    package let isTimed: Bool
    package let isInterpolated: Bool
    /// Whether it is a departure.
    package let canBoard: Bool
    /// Whether it is an arrival.
    package let canAlight: Bool

    fileprivate init(pattern: Pattern, row: ResultSet) throws {
        self.pattern = pattern
        position = row.int(at: 1)
        stopKey = row.optionalInt(at: 2)
        sequence = row.int(at: 3)
        headsign = row.optionalString(at: 4)
        pickupType = row.int(at: 5)
        dropOffType = row.int(at: 6)
        isTimed = row.bool(at: 7)
        isInterpolated = isTimed && !row.bool(at: 8)
        canBoard = row.bool(at: 9)
        canAlight = row.bool(at: 10)
        guard position >= 0, position < pattern.stopCount else { throw Self.damage }
    }

    package static var damage: TransitError { .damaged("a trip's stops are out of place") }
}

extension Schedule {
    private static let callsAtStopSQL: String = "SELECT \(Call.columnsSQL) FROM _pattern_stops WHERE stop_key = ?"
    private static let callsOfPatternSQL: String =
        "SELECT \(Call.columnsSQL) FROM _pattern_stops WHERE pattern_key = ? ORDER BY position"

    package func pattern(_ key: Int) throws -> Pattern {
        try patternCache.value(for: key) {
            let sql = "SELECT route_key, zone_key, stop_count, last_stop_key FROM _patterns WHERE pattern_key = ?"
            return try fetch("stop pattern", key: key, sql: sql) { row in
                try Pattern(key: key, route: row.optionalInt(at: 0).map(route), row: row)
            }
        }
    }

    package func patterns(of route: StoredRoute) throws -> [Pattern] {
        try database.fetchAll("SELECT pattern_key FROM _patterns WHERE route_key = ?", [route.key]) {
            try pattern($0.int(at: 0))
        }
    }

    /// The calls at exactly this stop, not at its platforms.
    package func calls(atStop key: Int) throws -> [Call] {
        try database.fetchAll(Self.callsAtStopSQL, [key]) { try Call(pattern: pattern($0.int(at: 0)), row: $0) }
    }

    /// One call for each position, in order.
    package func calls(of pattern: Pattern) throws -> [Call] {
        let calls = try database.fetchAll(Self.callsOfPatternSQL, [pattern.key]) { try Call(pattern: pattern, row: $0) }
        guard calls.count == pattern.stopCount, calls.indices.allSatisfy({ calls[$0].position == $0 }) else {
            throw Call.damage
        }
        return calls
    }

    /// The routes that call at any of the stops or their platforms, each once.
    package func routes(at stops: [StoredStop]) throws -> [StoredRoute] {
        try withPlatforms(stops).flatMap { try calls(atStop: $0.key) }.compactMap(\.pattern.route).uniqued(by: \.key)
    }
}
