import TransitModel

/// The way that a trip takes from stop to stop: along its shape where that fits the stops, and otherwise straight.
package struct Course {
    package struct Length: Sendable {
        package var meters: Double = 0
        /// How many of those are straight lines between stops.
        package var straightMeters: Double = 0

        package init() {}
    }

    /// The shape from one call to the next that is on it, in metres. They fall where it is drawn backwards.
    private struct ShapeSpan {
        let calls: ClosedRange<Int>
        let start: Double
        let end: Double

        /// Where only a part of a trip is placed, its first or last stop may land on another pass of the shape.
        func isRoundabout(between stops: [Coordinate?]) -> Bool {
            guard let from = stops[calls.lowerBound], let to = stops[calls.upperBound] else { return false }
            return abs(end - start) > 4 * from.distance(to: to) + 500
        }
    }

    private enum Piece {
        case alongShape(from: Double, to: Double)
        case straight(from: Coordinate?, to: Coordinate?)
    }

    /// Nil is a stop with no position.
    package let stops: [Coordinate?]
    private let shape: MeasuredLine
    /// By the call at which each begins.
    private var hops: [ShapeSpan?]

    package init(stops given: [Coordinate?], shape: MeasuredLine, in schedule: Schedule) throws {
        let stops = given.map { $0?.isMappable == true ? $0 : nil }
        self.stops = stops
        self.shape = shape
        var found = try Self.hops(through: stops[...], on: shape, in: schedule)
        // A shape may be drawn once for a trip that goes round it several times, or out and back.
        if found.count < stops.count(where: { $0 != nil }) - 1, case let legs = Self.legs(of: stops), legs.count > 1 {
            let byLeg = try legs.flatMap { try Self.hops(through: stops[$0], on: shape, in: schedule) }
                .filter { !$0.isRoundabout(between: stops) }
            if byLeg.count > found.count + 1 { found = byLeg }
        }
        hops = stops.map { _ in nil }
        for hop in found { hops[hop.calls.lowerBound] = hop }
    }

    /// Through some of the trip's stops in a row. Nil where that depends on a stop with no position.
    package func length(_ calls: Range<Int>) -> Length? {
        var length = Length()
        for piece in pieces(calls) {
            switch piece {
            case .alongShape(let start, let end):
                length.meters += abs(end - start)
            case .straight(let start, let end):
                guard let start, let end else { return nil }
                length.straightMeters += start.distance(to: end)
            }
        }
        length.meters += length.straightMeters
        return length
    }

    /// The calls in rows whose lengths add up to the whole: from each to the next, but past any that the shape misses.
    package var parts: [Range<Int>] {
        let ends = sequence(first: 0) { $0 + 1 < stops.count ? hops[$0]?.calls.upperBound ?? $0 + 1 : nil }.map { $0 }
        return zip(ends, ends.dropFirst()).map { $0..<$1 + 1 }
    }

    /// Whether any of the way through some stops in a row is along the shape.
    package func followsShape(_ calls: Range<Int>) -> Bool {
        hops[calls].contains { hop in hop.map { calls.contains($0.calls.upperBound) } ?? false }
    }

    package func points(_ calls: Range<Int>) -> [Coordinate] {
        pieces(calls).flatMap { piece -> [Coordinate] in
            switch piece {
            case .alongShape(let start, let end):
                start < end ? shape.points(from: start, to: end) : shape.points(from: end, to: start).reversed()
            case .straight(let start, let end):
                [start, end].compactMap { $0 }
            }
        }.withoutRepeats
    }

    private func pieces(_ calls: Range<Int>) -> [Piece] {
        var pieces: [Piece] = []
        var call = calls.lowerBound
        while call + 1 < calls.upperBound {
            guard let hop = hops[call], calls.contains(hop.calls.upperBound) else {
                pieces.append(.straight(from: stops[call], to: stops[call + 1]))
                call += 1
                continue
            }
            if case .alongShape(let start, hop.start) = pieces.last, (start < hop.start) == (hop.start < hop.end) {
                pieces[pieces.count - 1] = .alongShape(from: start, to: hop.end)
            } else {
                pieces.append(.alongShape(from: hop.start, to: hop.end))
            }
            call = hop.calls.upperBound
        }
        return pieces
    }

    /// None where the shape misses half the stops, since it then belongs to another trip.
    private static func hops(through stops: ArraySlice<Coordinate?>, on shape: MeasuredLine, in schedule: Schedule)
        throws -> [ShapeSpan]
    {
        let places = try shape.place(Array(stops), in: schedule).places
        let placed = zip(stops.indices, places).compactMap { call, along in along.map { (call: call, along: $0) } }
        guard Set(placed.map(\.along)).count * 2 > Set(stops.compactMap { $0 }).count else { return [] }
        return zip(placed, placed.dropFirst()).filter { $0.along != $1.along }
            .map { ShapeSpan(calls: $0.call...$1.call, start: $0.along, end: $1.along) }
    }

    /// Cuts a trip where it completes a lap or turns back. Each leg begins with the call that ends the one before.
    private static func legs(of stops: [Coordinate?]) -> [ClosedRange<Int>] {
        var ends = [0]
        var passed: Set<Coordinate> = []
        for (call, stop) in stops.enumerated() {
            guard let stop, call == 0 || stop != stops[call - 1], !passed.insert(stop).inserted else { continue }
            let start = ends[ends.count - 1]
            let end = stop == stops[start] && call > start + 2 ? call : call - 1
            ends.append(end)
            passed = Set(stops[end...call].compactMap { $0 })
        }
        return zip(ends, ends.dropFirst() + [stops.count - 1]).filter { $0 < $1 }.map { $0...$1 }
    }
}
