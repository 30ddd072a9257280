import TransitModel
import TransitStore

/// Tells which of some areas hold a position, and how much of a line lies in each. Areas go by their place in the list.
///
/// What lies on the border between two areas is in just one of them, so that their shares add up.
package struct AreaIndex {
    /// Its ends are in order of latitude, so that two neighbours work out their common border alike.
    private struct Edge {
        let low: Coordinate
        let high: Coordinate
        let polygon: Int
    }

    private let areaOfPolygon: [Int]
    private let latitudes: ClosedRange<Double>
    /// The edges that reach into each of some equal strips of `latitudes`.
    private var strips: [[Edge]]

    package init(_ areas: [NamedArea]) {
        areaOfPolygon = areas.enumerated().flatMap { repeatElement($0, count: $1.polygons.count) }
        var edges: [Edge] = []
        for (polygon, rings) in areas.flatMap(\.polygons).enumerated() {
            for ring in rings {
                for (start, end) in zip(ring, ring.dropFirst() + ring.prefix(1)) where start != end {
                    let rises = start.latitude < end.latitude
                    edges.append(Edge(low: rises ? start : end, high: rises ? end : start, polygon: polygon))
                }
            }
        }
        latitudes = (edges.map(\.low.latitude).min() ?? 0)...(edges.map(\.high.latitude).max() ?? 0)
        // A strip is as high as the mean edge, so that an edge is in about two, however long and many they are.
        let rise = edges.reduce(0) { $0 + $1.high.latitude - $1.low.latitude }
        let count = rise > 0 ? Int((latitudes.upperBound - latitudes.lowerBound) / rise * Double(edges.count)) : 1
        strips = Array(repeating: [], count: count.clamped(to: 1...max(1, edges.count)))
        for edge in edges {
            for strip in strip(at: edge.low.latitude)...strip(at: edge.high.latitude) { strips[strip].append(edge) }
        }
    }

    /// A polygon holds a position when a line due east from there crosses its rings an odd number of times.
    package func areas(at position: Coordinate) -> [Int] {
        guard latitudes.contains(position.latitude) else { return [] }
        var areas: [Int] = []
        var crossedOddly: Int?
        func settle() {
            if let polygon = crossedOddly, areas.last != areaOfPolygon[polygon] { areas.append(areaOfPolygon[polygon]) }
        }
        // The edges of a strip are in order of polygon.
        for edge in strips[strip(at: position.latitude)]
        where edge.low.latitude <= position.latitude && position.latitude < edge.high.latitude {
            let share = (position.latitude - edge.low.latitude) / (edge.high.latitude - edge.low.latitude)
            guard position.longitude < edge.low.longitude + share * (edge.high.longitude - edge.low.longitude) else {
                continue
            }
            if crossedOddly == edge.polygon {
                crossedOddly = nil
            } else {
                settle()
                crossedOddly = edge.polygon
            }
        }
        settle()
        return areas
    }

    /// Cuts a line where it goes from some areas into others.
    package func pieces(of line: [Coordinate]) -> [(areas: [Int], meters: Double)] {
        var pieces: [(areas: [Int], meters: Double)] = []
        for part in line.partsBesideAntimeridian {
            for (start, end) in zip(part, part.dropFirst()) {
                let meters = start.distance(to: end)
                var from: Double = 0
                for to in crossings(from: start, to: end) + [1] where to > from {
                    let middle = Coordinate(
                        latitude: start.latitude + (from + to) / 2 * (end.latitude - start.latitude),
                        longitude: start.longitude + (from + to) / 2 * (end.longitude - start.longitude))
                    let areas = areas(at: middle)
                    if pieces.last?.areas != areas { pieces.append((areas, 0)) }
                    pieces[pieces.count - 1].meters += (to - from) * meters
                    from = to
                }
            }
        }
        return pieces
    }

    /// Where a step meets an edge, as shares of its length, in order. One too many does no harm.
    private func crossings(from start: Coordinate, to end: Coordinate) -> [Double] {
        let (south, north) = (min(start.latitude, end.latitude), max(start.latitude, end.latitude))
        guard latitudes.overlaps(south...north) else { return [] }
        let step = (x: end.longitude - start.longitude, y: end.latitude - start.latitude)
        var shares: [Double] = []
        for strip in strip(at: south)...strip(at: north) {
            for edge in strips[strip] {
                let side = (x: edge.high.longitude - edge.low.longitude, y: edge.high.latitude - edge.low.latitude)
                let gap = (x: edge.low.longitude - start.longitude, y: edge.low.latitude - start.latitude)
                let skew = step.x * side.y - step.y * side.x
                let alongStep = (gap.x * side.y - gap.y * side.x) / skew
                guard alongStep > 0, alongStep < 1 else { continue }
                // Rounding must not let a line slip through a corner.
                if abs((gap.x * step.y - gap.y * step.x) / skew - 0.5) < 0.500001 { shares.append(alongStep) }
            }
        }
        return shares.sorted()
    }

    private func strip(at latitude: Double) -> Int {
        let height = latitudes.upperBound - latitudes.lowerBound
        let share = height > 0 ? (latitude.clamped(to: latitudes) - latitudes.lowerBound) / height : 0
        return min(strips.count - 1, Int(share * Double(strips.count)))
    }
}
