import TransitModel
import TransitSQLite

/// `_stop_boxes`: an R*Tree of the listed stops that have a position.
///
/// Its boxes are rounded outward to 32 bits, so each search tests the exact position afterwards.
package struct StopBoxesTable {
    private static let inBoxSQL: String = """
        SELECT \(StopsTable.columnsSQL) FROM _stop_boxes b CROSS JOIN _stops s ON s.stop_key = b.stop_key
        WHERE b.north >= ?1 AND b.south <= ?2 AND b.east >= ?3 AND b.west <= ?4 AND +b.stop_key BETWEEN ?5 AND ?6
            AND s.stop_lat BETWEEN ?1 AND ?2 AND s.stop_lon BETWEEN ?3 AND ?4
        """

    let database: Database

    /// The stops and stations of an area, in no order.
    package func stops(in area: StopArea, among keys: KeyRange, feeds: FeedCatalog) throws -> [StoredStop] {
        switch area {
        case .everywhere:
            let sql = """
                SELECT \(StopsTable.columnsSQL) FROM _stops s WHERE stop_key BETWEEN ? AND ? AND \(StopsTable.isListedSQL)
                """
            return try database.fetchAll(sql, keys.bounds) { try StopsTable.stop(from: $0, feeds: feeds) }
        case .box(let box):
            return try box.parts.flatMap { part in
                try database.fetchAll(
                    Self.inBoxSQL, [part.south, part.north, part.west, part.east, keys.first, keys.last]
                ) { try StopsTable.stop(from: $0, feeds: feeds) }
            }
        case .circle(let center, let radius):
            return try stops(in: .box(BoundingBox(around: center, radius: radius)), among: keys, feeds: feeds)
                .filter { stop in stop.row.coordinate.map { center.distance(to: $0) <= radius } ?? false }
        }
    }

    /// Nil where no stop is within `radius` metres. Of equally near ones, it is that with the lowest id.
    package func nearest(to point: Coordinate, within radius: Double, among keys: KeyRange) throws
        -> (key: StopKey, meters: Double)?
    {
        var best: (key: StopKey, meters: Double, id: [UInt8])?
        for part in BoundingBox(around: point, radius: radius).parts {
            let rows = try database.executeQuery(
                Self.inBoxSQL, [part.south, part.north, part.west, part.east, keys.first, keys.last])
            while try rows.next() {
                let meters = point.distance(to: Coordinate(latitude: rows.double(at: 4), longitude: rows.double(at: 5)))
                guard meters <= best?.meters ?? radius else { continue }
                if let best, best.meters == meters, !rows.bytes(at: 6).lexicographicallyPrecedes(best.id) { continue }
                best = (rows.key(at: 0), meters, Array(rows.bytes(at: 6)))
            }
        }
        return best.map { ($0.key, $0.meters) }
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
