import TransitModel

/// A part of the map, such as a ward or a county.
public struct NamedArea: Sendable, Equatable {
    /// What rows call it.
    public var name: String
    /// Each polygon is its outer ring, then its holes. Edges are straight in degrees, and none crosses 180°.
    public var polygons: [[[Coordinate]]]

    /// Makes an area. Queries refuse one that is out of range.
    public init(name: String, polygons: [[[Coordinate]]]) {
        self.name = name
        self.polygons = polygons
    }

    /// Reads each feature that has a polygon, in order. Points and lines are passed over.
    ///
    /// `nameProperty` is the property that names them. With nil, it is the one that looks most like a name.
    public static func all(inGeoJSON text: String, nameProperty: String? = nil) throws -> [NamedArea] {
        try AreaDocument(text, name: "the text").areas(namedBy: nameProperty)
    }

    package func validate() throws {
        for position in polygons.joined().joined() { try position.validate() }
        guard polygons.isEmpty || polygons.contains(where: { ($0.first?.count ?? 0) < 3 }) else { return }
        throw TransitError(
            .invalidArgument, "the area \"\(name)\" encloses nothing",
            advice: "Give each polygon three corners or more.")
    }
}
