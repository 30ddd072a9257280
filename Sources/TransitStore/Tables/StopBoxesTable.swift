import TransitModel
import TransitSQLite

/// `_stop_boxes`: an R*Tree of the listed stops that have a position.
///
/// Its boxes are rounded outward to 32 bits, so each search tests the exact position afterwards.
package struct StopBoxesTable {
    typealias Parameters = [(name: String, value: SQLiteValue)]

    let database: Database

    /// The stops and stations of an area, in no order.
    package func stops(in area: StopArea, among keys: KeyRange, feeds: FeedCatalog) throws -> [StoredStop] {
        let sql = "SELECT \(StopsTable.columnsSQL) FROM \(Self.source(for: area))"
        return try Self.parameterSets(for: area, among: keys).flatMap { parameters in
            try database.fetchAll(sql, .named(parameters)) { try StopsTable.stop(from: $0, feeds: feeds) }
        }
    }

    /// Nil where no stop is within `radius` metres.
    package func nearest(to point: Coordinate, within radius: Double, among keys: KeyRange) throws
        -> (key: StopKey, meters: Double)?
    {
        let area = StopArea.circle(center: point, radius: radius)
        let sql = """
            SELECT s.stop_key, distance_m(:lat, :lon, s.stop_lat, s.stop_lon) FROM \(Self.source(for: area))
            ORDER BY 2, s.stop_id LIMIT 1
            """
        return try Self.parameterSets(for: area, among: keys).compactMap { parameters in
            try database.fetchFirst(sql, .named(parameters)) { (key: $0.key(at: 0), meters: $0.double(at: 1)) }
        }.min { $0.meters < $1.meters }
    }

    /// What follows `FROM`, with `_stops` under the alias `s`.
    static func source(for area: StopArea) -> String {
        let inBox = """
            _stop_boxes b CROSS JOIN _stops s ON s.stop_key = b.stop_key
            WHERE b.north >= :south AND b.south <= :north AND b.east >= :west AND b.west <= :east
                AND +b.stop_key BETWEEN :first AND :last
            """
        return switch area {
        case .circle: "\(inBox) AND distance_m(:lat, :lon, s.stop_lat, s.stop_lon) <= :radius"
        case .box: "\(inBox) AND s.stop_lat BETWEEN :south AND :north AND s.stop_lon BETWEEN :west AND :east"
        case .everywhere: "_stops s WHERE s.stop_key BETWEEN :first AND :last AND \(StopsTable.isListedSQL)"
        }
    }

    /// The values for each run of a statement on `source`. An area that crosses 180° takes two.
    static func parameterSets(for area: StopArea, among keys: KeyRange) -> [Parameters] {
        var shared: Parameters = [("first", .integer(keys.first)), ("last", .integer(keys.last))]
        let box: BoundingBox
        switch area {
        case .everywhere:
            return [shared]
        case .box(let given):
            box = given
        case .circle(let center, let radius):
            box = BoundingBox(around: center, radius: radius)
            shared += [("lat", .real(center.latitude)), ("lon", .real(center.longitude)), ("radius", .real(radius))]
        }
        return box.parts.map { part in
            let edges: Parameters = [
                ("south", .real(part.south)), ("north", .real(part.north)), ("west", .real(part.west)),
                ("east", .real(part.east)),
            ]
            return edges + shared
        }
    }

    /// The listed stops in a box that does not cross 180°, and perhaps some just outside it.
    package func keys(around box: BoundingBox, among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys(
            """
            SELECT stop_key FROM _stop_boxes
            WHERE north >= ? AND south <= ? AND east >= ? AND west <= ? AND +stop_key BETWEEN ? AND ?
            """, [box.south, box.north, box.west, box.east, keys.first, keys.last])
    }
}

/// Where to look for stops.
package enum StopArea: Sendable, Equatable {
    case circle(center: Coordinate, radius: Double)
    case box(BoundingBox)
    case everywhere
}
