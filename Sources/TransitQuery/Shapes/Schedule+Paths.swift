import TransitModel
import TransitStore

extension Schedule {
    /// The line on the map that a trip follows: its shape, or else from stop to stop.
    package func path(of pattern: Pattern, shapeID: String?) throws -> [Coordinate] {
        if let shapeID {
            let shape = try tables.shapes.points(ofShapeWithID: shapeID, in: pattern.key.feed)
            if shape.count > 1 { return shape }
        }
        let stopKeys = try patterns.calls(of: pattern).compactMap(\.stopKey)
        return try stopKeys.compactMap { try stops[$0].row.coordinate }
    }
}
