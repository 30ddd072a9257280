import TransitSQLite

/// What statistics and comparisons need of a trip.
package struct TripOutline: Sendable {
    /// What `init(key:row:from:)` reads, for `_trips` under the alias `t`.
    static let columnsSQL: String = "t.trip_id, t.route_id, t.direction_id, t.shape_id, t.block_id, t.trip_headsign"
    static let columnCount: Int = 6

    package let key: TripKey
    package let id: String
    package let routeID: String?
    package let direction: Int?
    package let shapeID: String?
    package let blockID: String?
    /// Never translated.
    package let headsign: String?

    init(key: TripKey, row: ResultSet, from first: Int) {
        self.key = key
        id = row.string(at: first)
        routeID = row.optionalString(at: first + 1)
        direction = row.optionalInt(at: first + 2)
        shapeID = row.optionalString(at: first + 3)
        blockID = row.optionalString(at: first + 4)
        headsign = row.optionalString(at: first + 5)
    }
}
