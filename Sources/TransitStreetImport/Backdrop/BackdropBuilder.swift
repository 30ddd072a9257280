import TransitLinework
import TransitModel
import TransitStore
import TransitSystem

/// Turns an extract's ways into the shapes behind maps, and lays those over the stored ones.
///
/// An extract cuts the sea, and often a lake or a river, off at its border. Such a shore is closed along the extract's
/// box, and the water is on the side that has fewer streets. What closes it is kept as a `border`.
struct BackdropBuilder {
    /// In the units of a `StreetPoint`: about a metre.
    private static let tolerance: Double = 10
    private static let streetMargin: Double = 100 * tolerance
    private static let streetSampleCount: Int = 400

    /// A map is often wider than the stops that it shows, but never takes in a whole country's coast.
    private let reach: PlaneBox
    /// The part of that which the extracts have.
    private let box: PlaneBox
    private let streetSamples: [PlanePoint]
    private let cancellation: Cancellation

    init(within extent: ExtractExtent, streets: WayNetwork, cancellation: Cancellation) {
        let near = PlaneBox(around: extent.area.map { PlanePoint($0.corner) })
        reach = near.widened(by: max(near.width, near.height))
        let whole = PlaneBox(around: extent.boxes.flatMap { [PlanePoint($0.low), PlanePoint($0.high)] })
        box = PlaneBox(around: whole.corners.ring(in: reach))
        let ways = streets.ways
        streetSamples = stride(from: 0, to: ways.count, by: ways.count / Self.streetSampleCount + 1)
            .compactMap { ways[$0].nodes.first }.map { PlanePoint(streets[$0]) }
        self.cancellation = cancellation
    }

    func shapes(of ways: BackdropWays, position: (Int64) -> StreetPoint?) throws -> [BackdropShape] {
        let lines = ways.lines.map { Self.shape($0.layer, $0.parts.map { $0.map(PlanePoint.init) }) }
        return try lines
            + ways.areas.flatMap { layer, outlines in
                try cancellation.check()
                var weave = Weave(cellSize: 1, repeats: .cancel)
                for outline in outlines {
                    for stretch in outline.nodes.map(position).split(separator: nil) {
                        weave.add(stretch.compactMap { $0.map(PlanePoint.init) })
                    }
                }
                return area(layer, outlinedBy: weave.lines)
            }
    }

    /// The sea has no layer.
    private func area(_ layer: BackdropFeature.Layer?, outlinedBy lines: [[PlanePoint]]) -> [BackdropShape] {
        let open = lines.filter { $0.first != $0.last }
        guard !lines.isEmpty else { return [] }
        if let layer, open.isEmpty { return [Self.shape(layer, lines)] }
        guard layer != .green else {
            // A wood with one gap is closed straight across it. Several gaps could be joined wrongly.
            return open.count == 1 ? [Self.shape(.green, lines)] : []
        }
        // A way that crosses the border is often there whole, and shows where the shore goes on. Beyond a shore's end
        // nothing is known, though the box goes on: few extracts fill theirs.
        let ends = open.flatMap { [$0[0], $0[$0.count - 1]] }
        let box = PlaneBox(around: box.corners + open.joined().filter(reach.contains))
            .narrowed(to: ends, keeping: PlaneBox(around: streetSamples).widened(by: Self.streetMargin))
        var rings = box.rings(closing: lines)
        guard !rings.isEmpty, !streetSamples.isEmpty else { return [] }
        var wet = streetSamples.count { point in !rings.count { $0.encloses(point) }.isMultiple(of: 2) }
        if wet * 2 > streetSamples.count { (rings, wet) = (box.rings(besides: rings), streetSamples.count - wet) }
        // A few streets are bridges and piers. More show that the shore has a gap, and then only its line is true.
        guard wet * 25 <= streetSamples.count else {
            return [Self.shape(.river, lines.flatMap { $0.stretches(in: box) })].filter { !$0.parts.isEmpty }
        }
        let borders = rings.flatMap { ring in
            (ring + ring.prefix(1)).runs { from, to in
                box.isOnEdge(from) && (box.isOnEdge(to) || ends.contains(to)) || box.isOnEdge(to) && ends.contains(from)
            }
        }
        return [Self.shape(.water, rings), Self.shape(.border, borders)].filter { !$0.parts.isEmpty }
    }

    /// What stays of the stored shapes beside new ones. Names are made anew by every import.
    func kept(of stored: [BackdropShape], beside new: [BackdropShape], outside cover: ExtractCover) throws
        -> [BackdropShape]
    {
        func extent(of shape: BackdropShape) -> PlaneBox { PlaneBox(around: shape.parts.joined().map(PlanePoint.init)) }
        let crossingBorder = new.filter { $0.isArea && !box.contains(extent(of: $0)) }.map {
            ($0.layer, extent(of: $0))
        }
        return try stored.compactMap { shape in
            try cancellation.check()
            guard shape.name == nil else { return nil }
            guard shape.layer != .border else {
                let own = extent(of: shape)
                return box.contains(own) || crossingBorder.contains { $0 == .water && $1.contains(own) } ? nil : shape
            }
            guard shape.isArea else {
                let parts = shape.parts.flatMap { $0.runs { !cover.contains($0) || !cover.contains($1) } }
                return parts.isEmpty ? nil : BackdropShape(shape.layer, parts: parts)
            }
            // Of an area that crosses the border, a neighbouring extract may have given more.
            let own = extent(of: shape)
            let isSuperseded = box.contains(own) || crossingBorder.contains { $0 == shape.layer && $1.contains(own) }
            return isSuperseded && shape.parts.joined().contains(where: cover.contains) ? nil : shape
        }
    }

    static func names(of places: [WholePlace]) -> [BackdropShape] {
        let layers: [String: BackdropFeature.Layer] = [
            "city": .city, "town": .town, "village": .district, "borough": .district, "suburb": .district,
            "quarter": .neighbourhood, "neighbourhood": .neighbourhood, "hamlet": .neighbourhood,
        ]
        return places.lazy.map(\.place).compactMap { place in
            layers[place.kind.rawValue].map { BackdropShape($0, name: place.name, parts: [[place.point]]) }
        }
    }

    private static func shape(_ layer: BackdropFeature.Layer, _ parts: [[PlanePoint]]) -> BackdropShape {
        BackdropShape(
            layer,
            parts: parts.map { part in
                part.simplified(by: tolerance).map {
                    StreetPoint(north: Int32($0.y.rounded()), east: Int32($0.x.rounded()))
                }
            })
    }
}

extension PlanePoint {
    fileprivate init(_ point: StreetPoint) {
        self.init(x: Double(point.east), y: Double(point.north))
    }
}
