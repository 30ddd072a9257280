import TransitLinework
import TransitModel
import TransitSystem

/// Mercator's projection, as web maps have it, fitted to some positions.
struct MapProjection {
    private static let margin: Double = 48
    /// In radians, some 400 m: what is shown around a single point.
    private static let leastSpan: Double = 6e-5
    /// Likewise, some 1.2 km.
    private static let leastSurroundings: Double = 2e-4

    /// The part of the picture that the map fills.
    let frame: PlaneBox
    private let crossesDateLine: Bool
    private let center: PlanePoint
    private let pixelsPerRadian: Double

    /// The frame is as high as the positions need, within `heights`.
    init(
        fitting positions: [Coordinate], withSurroundings: Bool = false, top: Double, width: Double,
        heights: ClosedRange<Double>
    ) {
        let plain = PlaneBox(around: positions.map { Self.flatten($0, acrossDateLine: false) })
        let shifted = PlaneBox(around: positions.map { Self.flatten($0, acrossDateLine: true) })
        crossesDateLine = plain.width > .pi && shifted.width < plain.width
        let tight = crossesDateLine ? shifted : plain
        let extent = tight.widened(
            by: withSurroundings ? max(Self.leastSurroundings, (tight.width + tight.height) / 16) : 0)
        center = PlanePoint(x: extent.left + extent.width / 2, y: extent.top + extent.height / 2)
        pixelsPerRadian = min(
            (width - 2 * Self.margin) / max(extent.width, Self.leastSpan),
            (heights.upperBound - 2 * Self.margin) / max(extent.height, Self.leastSpan))
        let height = (extent.height * pixelsPerRadian + 2 * Self.margin).rounded().clamped(to: heights)
        frame = PlaneBox(left: 0, top: top, width: width, height: height)
    }

    /// At the middle of the map.
    var metersPerPixel: Double { Coordinate.earthRadius / cosh(center.y) / pixelsPerRadian }

    func point(at position: Coordinate) -> PlanePoint {
        let flat = Self.flatten(position, acrossDateLine: crossesDateLine)
        return PlanePoint(
            x: frame.left + frame.width / 2 + (flat.x - center.x) * pixelsPerRadian,
            y: frame.top + frame.height / 2 + (flat.y - center.y) * pixelsPerRadian)
    }

    func position(at point: PlanePoint) -> Coordinate {
        let flat = center + (point - frame.center) * (1 / pixelsPerRadian)
        let longitude = flat.x * 180 / .pi
        return Coordinate(
            latitude: atan(sinh(-flat.y)) * 180 / .pi,
            longitude: longitude - (crossesDateLine && longitude > 180 ? 360 : 0))
    }

    /// What the frame shows.
    var box: BoundingBox {
        let (low, high) = (position(at: frame.corners[3]), position(at: frame.corners[1]))
        let isWholeEarth = frame.width / pixelsPerRadian >= 2 * .pi
        return BoundingBox(
            south: low.latitude, west: isWholeEarth ? -180 : max(-180, low.longitude), north: high.latitude,
            east: isWholeEarth ? 180 : min(180, high.longitude))
    }

    private static func flatten(_ position: Coordinate, acrossDateLine: Bool) -> PlanePoint {
        let longitude = position.longitude + (acrossDateLine && position.longitude < 0 ? 360 : 0)
        // The poles lie at infinity.
        let latitude = position.latitude.clamped(to: -85...85)
        return PlanePoint(x: longitude * .pi / 180, y: -asinh(tan(latitude * .pi / 180)))
    }
}
