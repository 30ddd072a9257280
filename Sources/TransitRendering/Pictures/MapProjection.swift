import TransitModel
import TransitSystem

/// A place in a picture, from its top left corner.
struct MapPoint {
    var x: Double
    var y: Double
}

/// An upright rectangle in a picture.
struct MapRectangle {
    var left: Double
    var top: Double
    var width: Double
    var height: Double

    var right: Double { left + width }
    var bottom: Double { top + height }

    func overlaps(_ other: MapRectangle) -> Bool {
        left < other.right && other.left < right && top < other.bottom && other.top < bottom
    }

    func contains(_ other: MapRectangle) -> Bool {
        left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom
    }
}

extension MapRectangle {
    init(around points: some Sequence<MapPoint>) {
        var (low, high) = (MapPoint(x: .infinity, y: .infinity), MapPoint(x: -.infinity, y: -.infinity))
        for point in points {
            low = MapPoint(x: min(low.x, point.x), y: min(low.y, point.y))
            high = MapPoint(x: max(high.x, point.x), y: max(high.y, point.y))
        }
        if low.x > high.x { (low, high) = (MapPoint(x: 0, y: 0), MapPoint(x: 0, y: 0)) }
        self.init(left: low.x, top: low.y, width: high.x - low.x, height: high.y - low.y)
    }
}

/// Mercator's projection, as web maps have it, fitted to some positions.
struct MapProjection {
    private static let margin: Double = 48
    /// In radians, some 400 m: what is shown around a single point.
    private static let leastSpan: Double = 6e-5

    /// The part of the picture that the map fills.
    let frame: MapRectangle
    private let crossesDateLine: Bool
    private let center: MapPoint
    private let pixelsPerRadian: Double

    /// The frame is as high as the positions need, within `heights`.
    init(fitting positions: [Coordinate], top: Double, width: Double, heights: ClosedRange<Double>) {
        let plain = MapRectangle(around: positions.lazy.map { Self.flatten($0, acrossDateLine: false) })
        let shifted = MapRectangle(around: positions.lazy.map { Self.flatten($0, acrossDateLine: true) })
        crossesDateLine = plain.width > .pi && shifted.width < plain.width
        let extent = crossesDateLine ? shifted : plain
        center = MapPoint(x: extent.left + extent.width / 2, y: extent.top + extent.height / 2)
        pixelsPerRadian = min(
            (width - 2 * Self.margin) / max(extent.width, Self.leastSpan),
            (heights.upperBound - 2 * Self.margin) / max(extent.height, Self.leastSpan))
        let height = (extent.height * pixelsPerRadian + 2 * Self.margin).rounded().clamped(to: heights)
        frame = MapRectangle(left: 0, top: top, width: width, height: height)
    }

    /// At the middle of the map.
    var metersPerPixel: Double { Coordinate.earthRadius / cosh(center.y) / pixelsPerRadian }

    func point(at position: Coordinate) -> MapPoint {
        let flat = Self.flatten(position, acrossDateLine: crossesDateLine)
        return MapPoint(
            x: frame.left + frame.width / 2 + (flat.x - center.x) * pixelsPerRadian,
            y: frame.top + frame.height / 2 + (flat.y - center.y) * pixelsPerRadian)
    }

    private static func flatten(_ position: Coordinate, acrossDateLine: Bool) -> MapPoint {
        let longitude = position.longitude + (acrossDateLine && position.longitude < 0 ? 360 : 0)
        // The poles lie at infinity.
        let latitude = position.latitude.clamped(to: -85...85)
        return MapPoint(x: longitude * .pi / 180, y: -asinh(tan(latitude * .pi / 180)))
    }
}
