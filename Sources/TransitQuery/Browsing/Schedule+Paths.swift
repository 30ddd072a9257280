import TransitModel
import TransitSQLite
import TransitStore

extension Schedule {
    private static let shapeSQL: String = {
        let shapes = FileQuery(.shapes)
        let position = shapes.fields.filter { ["shape_pt_lat", "shape_pt_lon"].contains($0.field.name) }.map(\.sql)
        return """
            SELECT \(position.joined(separator: ", ")) FROM \(shapes.source)
            WHERE shape_id = ? AND \(shapes.key) >> 32 = ? ORDER BY \(shapes.order)
            """
    }()

    package func path(ofTrip id: String, feed: String?) throws -> [Coordinate] {
        let trip = try trip(withID: id, in: scope(feed: feed))
        guard let pattern = try runs(ofTrip: trip.key).first?.pattern else { return [] }
        return try path(of: pattern, shapeID: trip.shapeID)
    }

    /// The distinct lines that a route's trips follow.
    func paths(of route: StoredRoute) throws -> [[Coordinate]] {
        let sql = """
            SELECT DISTINCT t.shape_id FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
            CROSS JOIN _trips t ON t.trip_key = r.trip_key WHERE g.pattern_key = ?
            """
        return try patterns(of: route).flatMap { pattern in
            try database.fetchAll(sql, [pattern.key]) { try path(of: pattern, shapeID: $0.optionalString(at: 0)) }
        }.filter { $0.count > 1 }.uniqued { $0 }
    }

    /// The shape, or else the line from stop to stop.
    private func path(of pattern: Pattern, shapeID: String?) throws -> [Coordinate] {
        let shape = try database.fetchAll(Self.shapeSQL, [shapeID, FeedKey.of(pattern.key)]) { row -> Coordinate? in
            guard let latitude = row.optionalDouble(at: 0), let longitude = row.optionalDouble(at: 1) else {
                return nil
            }
            return Coordinate(latitude: latitude, longitude: longitude)
        }.compactMap { $0 }.filter { $0.isValid && $0 != Coordinate(latitude: 0, longitude: 0) }
        guard shape.count < 2 else { return shape }
        return try calls(of: pattern).compactMap { try $0.stopKey.flatMap { try stop($0).row.coordinate } }
    }
}
