import TransitModel
import TransitQuery
import TransitStore

/// A part of the map in which a trip has to call, to be kept by a cut.
protocol CutRegion {
    /// What an error calls it.
    var noun: String { get }
    /// The likeliest mistake, where no trip calls in it.
    var advice: String { get }

    func contains(_ position: Coordinate) -> Bool
    /// Whether an on-demand zone reaches into it.
    func overlaps(_ zone: Geometry) -> Bool
}

extension BoundingBox: CutRegion {
    var noun: String { "box" }
    var advice: String { "Give the edges in the order south, west, north, east." }

    func overlaps(_ zone: Geometry) -> Bool {
        guard let extent = zone.extent else { return false }
        return parts.contains { part in
            part.south <= extent.north && extent.south <= part.north && part.west <= extent.east
                && extent.west <= part.east
        }
    }
}

/// Some areas together.
struct AreaRegion: CutRegion {
    private let areas: [NamedArea]
    private let index: AreaIndex

    init(_ areas: [NamedArea]) {
        self.areas = areas
        index = AreaIndex(areas)
    }

    var noun: String { areas.count == 1 ? "area" : "areas" }
    var advice: String { "Check that the file has the longitude first, as GeoJSON does." }

    func contains(_ position: Coordinate) -> Bool {
        !index.areas(at: position).isEmpty
    }

    /// Either the zone's outline comes into an area, or a whole polygon of an area lies in the zone.
    func overlaps(_ zone: Geometry) -> Bool {
        guard case .polygons(let polygons) = zone else { return false }
        if polygons.joined().contains(where: { index.pieces(of: $0).contains { !$0.areas.isEmpty } }) { return true }
        let inZone = AreaRegion([NamedArea(name: "", polygons: polygons)])
        return areas.flatMap(\.polygons).compactMap { $0.first?.first }.contains(where: inZone.contains)
    }
}
