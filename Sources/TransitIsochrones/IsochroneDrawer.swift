import TransitGEOS
import TransitModel
import TransitRouting
import TransitSystem

/// Draws polygons around where riders can walk.
package struct IsochroneDrawer {
    /// Metres on either side of a street that count as reached with it.
    private static let streetMargin: Double = 50
    /// Streets are drawn this much too wide and then narrowed, which fills the blocks between them.
    private static let blockFilling: Double = 50
    /// Positions are rounded to this many steps in a degree.
    private static let stepsPerDegree: Double = 1e6
    /// Metres by which a band is larger than the one before at least, so that it covers that after rounding too.
    private static let bandGap: Double = 0.25

    private let plane: Plane
    private let projection: Projection

    /// `areas` come shortest time first. Streets add up from one to the next, and the rest is drawn on all cores.
    package static func isochrones(of areas: [WalkableArea], cancellation: Cancellation) throws -> [Isochrone] {
        let center = areas.lazy.compactMap { $0.lines.first?.first ?? $0.discs.first?.center }.first
        let projection = Projection(center: center ?? Coordinate(latitude: 0, longitude: 0))
        var wideStreets = Relief()
        let streets = try areas.enumerated().map { band, area in
            for points in area.lines.lazy.map({ $0.map(projection.point) }) {
                try cancellation.check()
                for segment in zip(points, points.dropFirst()) {
                    wideStreets.add(segment, widenedBy: streetMargin + blockFilling)
                }
            }
            return wideStreets.narrowed(by: blockFilling - bandGap * Double(band)).polygons
        }
        var isochrones: [Isochrone] = []
        do {
            try Parallel.map(areas.indices) {
                { band in
                    try IsochroneDrawer(plane: Plane(), projection: projection)
                        .draw(areas[band], streets: streets[band], widenedBy: bandGap * Double(band))
                }
            } consume: {
                try cancellation.check()
                isochrones.append($0)
            }
        } catch GEOSError.notInstalled {
            throw TransitError(
                .inputOutput, "isochrones need GEOS 3.10 or later, which is not installed",
                advice: "Install it; on Debian and Ubuntu: apt-get install libgeos-c1v5")
        } catch GEOSError.failed(let reason) {
            throw TransitError(.inputOutput, "GEOS could not draw the isochrones: \(reason)")
        }
        return isochrones
    }

    private func draw(_ area: WalkableArea, streets: [Plane.Polygon], widenedBy gap: Double) throws -> Isochrone {
        let discs = area.discs.map { projection.disc(around: $0.center, radius: $0.meters + gap) }.withoutHidden
        let whole = try plane.collection(discs.map { try plane.polygon([$0.ring]) }).merged().union(
            plane.multiPolygon(streets))
        let polygons = try rounded(wrapped(whole.polygons.map { $0.map { $0.map(projection.degrees) } })).map { rings in
            rings.enumerated().map { place, ring -> [Coordinate] in
                let positions = ring.map { Coordinate(latitude: $0.y, longitude: $0.x) }.withoutRepeats
                return (positions.signedSquareMeters > 0) == (place == 0) ? positions : positions.reversed()
            }
        }
        var isochrone = Isochrone(
            withinSeconds: area.withinSeconds,
            squareMeters: polygons.joined().reduce(0) { $0 + $1.signedSquareMeters }.rounded(),
            followsStreets: !streets.isEmpty, polygons: polygons)
        isochrone.straightWalks = area.discs.filter(\.lacksStreets)
        return isochrone
    }

    /// Cut at 180° and at the poles, as RFC 7946 asks, with what lies beyond 180° moved to the other edge of the map.
    private func wrapped(_ polygons: [Plane.Polygon]) throws -> [Plane.Polygon] {
        guard polygons.joined().joined().contains(where: { abs($0.x) > 180 || abs($0.y) > 90 }) else { return polygons }
        let whole = try plane.multiPolygon(polygons)
        let corners: [Plane.Point] = [[-180, -90], [180, -90], [180, 90], [-180, 90], [-180, -90]]
        let parts = try [-360.0, 0, 360].flatMap { (turn: Double) -> [Figure] in
            let shift = Plane.Point(turn, 0)
            return try whole.intersection(plane.polygon([corners.map { $0 + shift }])).polygons.map { rings in
                try plane.polygon(rings.map { ring in ring.map { $0 - shift } })
            }
        }
        return try plane.collection(parts).merged().polygons
    }

    /// Rounding each point by itself is far quicker than GEOS's way, and seldom makes edges cross.
    private func rounded(_ polygons: [Plane.Polygon]) throws -> [Plane.Polygon] {
        let steps = Self.stepsPerDegree
        let plain = polygons.map { $0.map { $0.map { ($0 * steps).rounded(.toNearestOrEven) / steps } } }
        if try plane.multiPolygon(plain).flaw() == nil { return plain }
        return try plane.multiPolygon(polygons).rounded(toMultiplesOf: 1 / steps).polygons
    }
}
