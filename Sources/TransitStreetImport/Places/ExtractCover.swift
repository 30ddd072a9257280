import TransitStore
import TransitSystem

/// Where new extracts speak for the places, so that a stored one which they lack has gone from the map.
///
/// That is among their junctions, and away from any stored way that a `StreetUpdate` found to lie outside them.
struct ExtractCover {
    private let extent: ExtractExtent
    private let withNewJunctions: Set<GridCell>
    private var withKeptWays: Set<GridCell> = []

    /// `merged` has the new ways, and after them the stored ones that stay.
    init(_ extent: ExtractExtent, new: WayNetwork, merged: WayNetwork, cancellation: Cancellation) throws {
        self.extent = extent
        withNewJunctions = try new.cellsWithJunctions(size: StreetUpdate.nearSize, cancellation: cancellation)
        for way in merged.ways.dropFirst(new.ways.count) {
            try cancellation.check()
            for node in way.nodes { withKeptWays.insert(GridCell(holding: merged[node], size: StreetUpdate.nearSize)) }
        }
    }

    func contains(_ point: StreetPoint) -> Bool {
        guard extent.contains(point) else { return false }
        guard !withKeptWays.isEmpty else { return true }
        let near = GridCell(holding: point, size: StreetUpdate.nearSize).neighbourhood
        return near.contains(where: withNewJunctions.contains) && !near.contains(where: withKeptWays.contains)
    }
}
