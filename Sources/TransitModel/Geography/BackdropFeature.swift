/// What lies behind a map: all the lines or areas of one layer, or one name.
public struct BackdropFeature: Sendable, ResultRow {
    /// In the order in which they are drawn. Later releases may add layers.
    public enum Layer: String, Sendable, CaseIterable {
        case green, water
        /// Where an extract cuts water off. It is no shore, so a map should fade the water out there.
        case border
        case river, street, road, highway, railway
        /// The lines of the stored feeds, where there are no streets.
        case network
        case city, town, district, neighbourhood
        /// A busy stop, where the map names no place.
        case station
    }

    /// What it is.
    public var layer: Layer
    /// Nil for lines and areas.
    public var name: String?
    /// Polygons for `green` and `water`, a point for a name, and otherwise lines.
    package let geometry: Geometry

    package init(_ layer: Layer, name: String? = nil, geometry: Geometry) {
        self.layer = layer
        self.name = name
        self.geometry = geometry
    }

    /// Its lines, its one point, or the rings of its areas: anticlockwise, but for those of holes.
    public var parts: [[Coordinate]] { geometry.parts }

    /// Whether it needs `Streets.attribution`.
    public var isFromOpenStreetMap: Bool { layer != .network && layer != .station }

    package static let fields: FieldList<BackdropFeature> = [
        .field("layer") { $0.layer.rawValue },
        .field("name") { $0.name },
    ]
}
