/// A place in a plane, such as a picture.
package struct PlanePoint: Hashable, Sendable {
    package var x: Double
    package var y: Double

    @inlinable package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    @inlinable package var length: Double { (x * x + y * y).squareRoot() }

    @inlinable package func dot(_ other: PlanePoint) -> Double { x * other.x + y * other.y }

    @inlinable package static func + (left: PlanePoint, right: PlanePoint) -> PlanePoint {
        PlanePoint(x: left.x + right.x, y: left.y + right.y)
    }

    @inlinable package static func - (left: PlanePoint, right: PlanePoint) -> PlanePoint {
        PlanePoint(x: left.x - right.x, y: left.y - right.y)
    }

    @inlinable package static func * (point: PlanePoint, factor: Double) -> PlanePoint {
        PlanePoint(x: point.x * factor, y: point.y * factor)
    }
}

/// An upright rectangle. Its top is its least `y`, as in a picture.
package struct PlaneBox: Sendable {
    package var left: Double
    package var top: Double
    package var width: Double
    package var height: Double

    package init(left: Double, top: Double, width: Double, height: Double) {
        self.left = left
        self.top = top
        self.width = width
        self.height = height
    }

    package init(center: PlanePoint, width: Double, height: Double) {
        self.init(left: center.x - width / 2, top: center.y - height / 2, width: width, height: height)
    }

    /// With no points it is an empty box at the origin.
    package init(around points: [PlanePoint]) {
        var (low, high) = (points.first ?? PlanePoint(x: 0, y: 0), points.first ?? PlanePoint(x: 0, y: 0))
        for point in points {
            low = PlanePoint(x: min(low.x, point.x), y: min(low.y, point.y))
            high = PlanePoint(x: max(high.x, point.x), y: max(high.y, point.y))
        }
        self.init(left: low.x, top: low.y, width: high.x - low.x, height: high.y - low.y)
    }

    package var right: Double { left + width }
    package var bottom: Double { top + height }
    package var center: PlanePoint { PlanePoint(x: left + width / 2, y: top + height / 2) }

    /// From the top left one, by way of the top right one.
    package var corners: [PlanePoint] {
        [(left, top), (right, top), (right, bottom), (left, bottom)].map { PlanePoint(x: $0, y: $1) }
    }

    package func widened(by margin: Double) -> PlaneBox {
        PlaneBox(center: center, width: width + 2 * margin, height: height + 2 * margin)
    }

    package func overlaps(_ other: PlaneBox) -> Bool {
        left < other.right && other.left < right && top < other.bottom && other.top < bottom
    }

    package func contains(_ other: PlaneBox) -> Bool {
        left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom
    }

    package func contains(_ point: PlanePoint) -> Bool {
        left <= point.x && point.x <= right && top <= point.y && point.y <= bottom
    }
}
