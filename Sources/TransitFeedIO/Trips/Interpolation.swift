import TransitModel

/// Which calls of a pattern have a time, and how the blank ones get theirs. It is worked out once for all timings.
package struct Interpolation {
    /// A blank call that lies `part` of `whole` along the way between two timed ones.
    private struct Blank {
        let position: Int
        let from: Int
        let to: Int
        let part: Double
        let whole: Double
    }

    /// In binary, 0.3 lies just short of halfway from 0.1 to 0.5, which must not cost a whole second.
    private static let roundingSlack: Double = 1e-7

    package private(set) var isTimed: [Bool]
    private var blanks: [Blank] = []

    /// `coordinate` gives that of a stop by its number. `isFlex` tells the calls that never get a time.
    package init(calls: [PatternCall], coordinate: (Int) -> Coordinate?, isFlex: (PatternCall) -> Bool) {
        isTimed = calls.map { $0.stopNumber != nil && ($0.hasArrival || $0.hasDeparture) }
        let anchors = calls.indices.filter { isTimed[$0] }
        for (from, to) in zip(anchors, anchors.dropFirst()) where to - from > 1 {
            let marks = Self.marks(along: calls[from...to], coordinate: coordinate)
            for position in from + 1..<to where !isFlex(calls[position]) {
                isTimed[position] = true
                blanks.append(
                    Blank(position: position, from: from, to: to, part: marks[position - from], whole: marks[to - from])
                )
            }
        }
    }

    /// An offset for every call, from those that the feed gave.
    package func resolve(_ offsets: [CallTimes]) -> (arrivals: [Int32], departures: [Int32]) {
        var arrivals = offsets.map { max(0, $0.arrival < 0 ? $0.departure : $0.arrival) }
        var departures = offsets.map { max(0, $0.departure < 0 ? $0.arrival : $0.departure) }
        for blank in blanks {
            let start = departures[blank.from]
            let span = Double(arrivals[blank.to] - start)
            let time = start + Int32((span * blank.part / blank.whole + Self.roundingSlack).rounded(.down))
            arrivals[blank.position] = time
            departures[blank.position] = time
        }
        return (arrivals, departures)
    }

    /// How far each call is from the first: along the shape, else from stop to stop, else in calls.
    private static func marks(along calls: ArraySlice<PatternCall>, coordinate: (Int) -> Coordinate?) -> [Double] {
        let alongShape = calls.map { $0.distance - calls[calls.startIndex].distance }
        if isUsable(alongShape) { return alongShape }
        let points = calls.compactMap { $0.stopNumber.flatMap(coordinate) }
        var betweenStops = [0.0]
        for (from, to) in zip(points, points.dropFirst()) {
            betweenStops.append(betweenStops[betweenStops.count - 1] + from.distance(to: to))
        }
        return points.count == calls.count && isUsable(betweenStops) ? betweenStops : (0..<calls.count).map(Double.init)
    }

    /// A blank is NaN, which fails every comparison. The upper bound keeps the product with a time finite.
    private static func isUsable(_ marks: [Double]) -> Bool {
        zip(marks, marks.dropFirst()).allSatisfy { $0 <= $1 } && marks.last.map { $0 > 0 && $0 < 1e290 } == true
    }
}
