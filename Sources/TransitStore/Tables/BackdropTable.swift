import TransitModel
import TransitSQLite
import TransitSystem

/// A main road, a river, a park or a name, as it is stored for the backs of maps.
package struct BackdropShape: Hashable, Sendable {
    package let layer: BackdropFeature.Layer
    package let name: String?
    /// Lines, one point, or rings that are filled by the even-odd rule.
    package var parts: [[StreetPoint]]

    package init(_ layer: BackdropFeature.Layer, name: String? = nil, parts: [[StreetPoint]]) {
        self.layer = layer
        self.name = name
        self.parts = parts
    }

    package var isArea: Bool { layer == .green || layer == .water }
}

/// `_backdrop`: what maps draw besides the streets that can be walked. Like those, it belongs to no feed.
package struct BackdropTable {
    let database: Database

    package func all(in format: StoredFormat) throws -> [BackdropShape] {
        try shapes(in: BoundingBox(south: -90, west: -180, north: 90, east: 180), largerThan: 0, in: format)
    }

    /// Those that may reach into a box which does not cross 180°. Areas of no more than some degrees are left out.
    package func shapes(in box: BoundingBox, largerThan degrees: Double, in format: StoredFormat) throws
        -> [BackdropShape]
    {
        guard format >= .four else { return [] }
        let sql = """
            SELECT layer, name, parts FROM _backdrop WHERE north >= ? AND south <= ? AND east >= ? AND west <= ?
                AND (max(north - south, east - west) > ? OR layer NOT IN ('green', 'water'))
            """
        let units = [box.south, box.north, box.west, box.east, degrees].map { $0 * StreetPoint.unitsPerDegree }
        return try database.fetchAll(sql, [units[0], units[1], units[2], units[3], units[4]]) { row in
            guard let layer = BackdropFeature.Layer(rawValue: row.string(at: 0)) else {
                throw TransitError.damaged("a shape of the backdrop has no layer")
            }
            return BackdropShape(
                layer, name: row.optionalString(at: 1), parts: try PlacesTable.lines(in: row.bytes(at: 2)))
        }
    }

    package func replace(with shapes: [BackdropShape], cancellation: Cancellation) throws {
        try delete()
        for shape in shapes {
            try cancellation.check()
            let (norths, easts) = (
                shape.parts.joined().map { Int($0.north) }, shape.parts.joined().map { Int($0.east) }
            )
            try database.executeUpdate(
                "INSERT INTO _backdrop VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    norths.min(), easts.min(), norths.max(), easts.max(), shape.layer.rawValue, shape.name,
                    PlacesTable.packed(shape.parts),
                ])
        }
    }

    package func delete() throws {
        try database.executeStatements("DELETE FROM _backdrop")
    }
}
