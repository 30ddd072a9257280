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
    /// A line adds nothing if all of it is in squares of this many metres that other lines pass through.
    private static let squareSize: Double = 25
    /// The size of the steps to which positions are rounded, in degrees.
    private static let precision: Double = 1e-6
    /// Metres by which a band is larger than the one before at least, so that it covers that after rounding too.
    private static let bandGap: Double = 0.5

    private let plane: Plane
    private let projection: Projection
    private let cancellation: Cancellation
    private var drawnSquares: Set<SIMD2<Int>> = []
    private var wideStreets: Figure
    private var lastBand: Figure

    /// `areas` come shortest time first.
    package static func isochrones(of areas: [WalkableArea], cancellation: Cancellation) throws -> [Isochrone] {
        let center = areas.lazy.compactMap { $0.lines.first?.first ?? $0.discs.first?.center }.first
        do {
            var drawer = try IsochroneDrawer(around: center, cancellation: cancellation)
            return try areas.map { try drawer.draw($0) }
        } catch GEOSError.notInstalled {
            throw TransitError(
                .inputOutput, "isochrones need GEOS 3.10 or later, which is not installed",
                advice: "Install it; on Debian and Ubuntu: apt-get install libgeos-c1v5")
        } catch GEOSError.failed(let reason) {
            throw TransitError(.inputOutput, "GEOS could not draw the isochrones: \(reason)")
        }
    }

    private init(around center: Coordinate?, cancellation: Cancellation) throws {
        plane = try Plane()
        projection = Projection(center: center ?? Coordinate(latitude: 0, longitude: 0))
        self.cancellation = cancellation
        wideStreets = try plane.multiPolygon([])
        lastBand = wideStreets
    }

    private mutating func draw(_ area: WalkableArea) throws -> Isochrone {
        let lines = area.lines.map { $0.map(projection.point) }.filter { markSquares(along: $0) }
        let newStreets = try merged(lines) { line, plane in
            try plane.line(line).buffered(by: Self.streetMargin + Self.blockFilling, segmentsInQuarterCircle: 3)
        }
        wideStreets = try wideStreets.union(newStreets)
        try cancellation.check()
        let discs = try merged(area.discs) { [projection] disc, plane in
            try plane.polygon([projection.circle(around: disc.center, radius: disc.meters)])
        }
        lastBand = try wideStreets.buffered(by: -Self.blockFilling, segmentsInQuarterCircle: 3).union(discs)
            .union(lastBand.buffered(by: Self.bandGap, segmentsInQuarterCircle: 1))

        try cancellation.check()
        let inDegrees = lastBand.polygons.map { $0.map { $0.map(projection.degrees) } }
        let polygons = try wrapped(inDegrees).rounded(toMultiplesOf: Self.precision).polygons.map { rings in
            rings.enumerated().map { place, ring -> [Coordinate] in
                let positions = ring.map { Coordinate(latitude: $0.y, longitude: $0.x) }
                return (positions.signedSquareMeters > 0) == (place == 0) ? positions : positions.reversed()
            }
        }
        return Isochrone(
            withinSeconds: area.withinSeconds,
            squareMeters: polygons.joined().reduce(0) { $0 + $1.signedSquareMeters }.rounded(),
            followsStreets: !area.lines.isEmpty, polygons: polygons)
    }

    /// Cut at 180° and at the poles, as RFC 7946 asks, with what lies beyond 180° moved to the other edge of the map.
    private func wrapped(_ polygons: [Plane.Polygon]) throws -> Figure {
        let whole = try plane.multiPolygon(polygons)
        let points = polygons.joined().joined()
        guard points.contains(where: { abs($0.x) > 180 || abs($0.y) > 90 }) else { return whole }
        let corners: [Plane.Point] = [[-180, -90], [180, -90], [180, 90], [-180, 90], [-180, -90]]
        let parts = try [-360.0, 0, 360].flatMap { (turn: Double) -> [Figure] in
            let shift = Plane.Point(turn, 0)
            return try whole.intersection(plane.polygon([corners.map { $0 + shift }])).polygons.map { rings in
                try plane.polygon(rings.map { ring in ring.map { $0 - shift } })
            }
        }
        return try plane.collection(parts).merged()
    }

    /// Whether the line passes through a square that no earlier one did.
    private mutating func markSquares(along line: [Plane.Point]) -> Bool {
        let countBefore = drawnSquares.count
        for (start, end) in zip(line, line.dropFirst()) {
            let steps = Int(max(abs(end.x - start.x), abs(end.y - start.y)) / Self.squareSize) + 1
            for step in 0...steps {
                let point = start + (end - start) * (Double(step) / Double(steps))
                drawnSquares.insert(SIMD2<Int>(point / Self.squareSize, rounding: .down))
            }
        }
        return drawnSquares.count > countBefore
    }

    /// The union of a figure for each item. Batches of them are merged on all cores.
    private func merged<Item: Sendable>(
        _ items: [Item], figure: @escaping @Sendable (Item, Plane) throws -> Figure
    ) throws -> Figure {
        let batchSize = 500
        var parts: [Figure] = []
        try Parallel.map(0..<(items.count + batchSize - 1) / batchSize) {
            { (batch: Int) -> [Plane.Polygon] in
                let plane = try Plane()
                let figures = try items.dropFirst(batch * batchSize).prefix(batchSize).map { try figure($0, plane) }
                return try plane.collection(figures).merged().polygons
            }
        } consume: { polygons in
            try cancellation.check()
            parts += try polygons.map(plane.polygon)
        }
        return try parts.isEmpty ? plane.multiPolygon([]) : plane.collection(parts).merged()
    }
}
