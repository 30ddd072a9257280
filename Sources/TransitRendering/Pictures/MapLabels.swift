import TransitLinework
import TransitModel

/// Finds room for labels: names beside points and in areas, badges on lines, and the backdrop's names.
///
/// A label that would cover a point, another's line or another label is left out.
struct MapLabels {
    /// With more names than this, a choice of them would be arbitrary, so only the largest points get one.
    private static let mostNames: Int = 60
    private static let namesOfLargest: Int = 12
    private static let mostPlaceNames: Int = 26
    private static let mostBadges: Int = 36
    private static let height: Double = 14
    /// Where a badge is tried, as shares of the way along its line.
    private static let badgePlaces: [Double] = [50, 30, 70, 15, 85, 40, 60, 22, 78, 8, 92, 2, 98].map { $0 / 100 }
    private static let directions: [(x: Double, y: Double)] = [
        (1, -1), (1, 0), (-1, -1), (-1, 0), (1, 1), (-1, 1), (0, -1), (0, 1),
    ]

    /// An element for each label, which is drawn around its own origin.
    private(set) var elements: [Markup] = []
    /// Those of the backdrop. They lie beneath points and lines, and so may touch a few.
    private(set) var placeNames: [Markup] = []
    private var room: MapRoom

    init(for drawing: MapDrawing) {
        room = MapRoom(in: drawing.projection.frame)
        let labelled = drawing.marks.reversed().filter { $0.label != nil }
        let lines = labelled.filter { $0.kind == .line }.grouped { $0.label }
        let owners = Dictionary(uniqueKeysWithValues: zip(lines.map { $0[0].label }, 1...))
        for mark in drawing.marks where !mark.isBackground { room.add(mark, owner: owners[mark.label]) }

        var points = labelled.filter { $0.kind == .point && !$0.isPin }.ordered { $0.size > $1.size }
        let pins = labelled.filter { $0.kind == .point && $0.isPin }
        points = Array((pins + points).uniqued(by: \.label).drop { $0.isPin })
        if points.count > Self.mostNames {
            points = points.first?.size == points.last?.size ? [] : Array(points.prefix(Self.namesOfLargest))
        }
        for mark in pins + points { placeName(of: mark) }
        for mark in labelled.filter({ $0.kind == .area }).prefix(2 * Self.mostNames) { placeName(inside: mark) }
        // A label that many lines share, such as a route's on its segments, says most about the map.
        let nameCount = elements.count
        for marks in lines.ordered(by: { $0.count > $1.count }).prefix(2 * Self.mostNames)
        where elements.count < nameCount + Self.mostBadges {
            placeBadge(on: marks, owner: owners[marks[0].label])
        }
        var shown = Set((pins + points + labelled.filter { $0.kind == .area }).map(\.label))
        let areas = labelled.filter { $0.kind == .area }.flatMap(\.parts)
        for feature in drawing.backdrop.features where feature.name != nil && placeNames.count < Self.mostPlaceNames {
            // Within a named area, another name would pass for that of the area.
            guard let anchor = feature.parts.joined().first.map(drawing.projection.point(at:)),
                !areas.contains(where: { $0.encloses(anchor) }), shown.insert(feature.name).inserted
            else { continue }
            place(feature, at: anchor)
        }
    }

    /// Beside the point, or further off at the end of a thin line. A pin is named wherever that covers least.
    private mutating func placeName(of mark: MapMark) {
        let text = (mark.label ?? "").shortened(to: 32)
        let (anchor, width) = (mark.parts[0][0], text.width(inFontOfSize: mark.isPin ? 13 : 12))
        var best: (share: Double, gap: Double, end: PlanePoint, side: Double, box: PlaneBox)?
        for gap in [4, 16, 36, 64].map({ mark.size + $0 }) {
            for (x, y) in Self.directions
            where best?.share != 0 && (gap < mark.size + 8 || !mark.isPin || best?.share ?? 1 > 0.15) {
                let end = PlanePoint(x: x, y: y) * (x != 0 && y != 0 ? gap * 0.8 : gap)
                let center = anchor + end + PlanePoint(x: x * width / 2, y: y * Self.height / 2)
                let box = PlaneBox(center: center, width: width, height: Self.height)
                guard let share = room.takenShare(of: box), share < best?.share ?? 2,
                    Self.leader(from: anchor, by: end).allSatisfy({ room.takenShare(of: $0) != nil })
                else { continue }
                best = (share, gap, end, x, box)
            }
        }
        guard let best, best.share == 0 || mark.isPin else { return }
        for box in [best.box] + Self.leader(from: anchor, by: best.end) { room.claim(box) }
        // Fonts differ, so the end of the text that is next to the point is the one to fix.
        let side: Markup = best.side > 0 ? "start" : best.side < 0 ? "end" : "middle"
        let weight: Markup = mark.isPin ? #" font-weight="bold""# : ""
        let start = best.end * (mark.size / best.end.length)
        let leader: Markup =
            best.gap < mark.size + 8
            ? ""
            : ##"<path d="M\##(start.x) \##(start.y)L\##(best.end.x) \##(best.end.y)" stroke="#1d232b" stroke-width=".7"/>"##
        let style: Markup =
            #"x="\#(best.end.x)" y="\#(best.box.center.y - anchor.y + 4)" text-anchor="\#(side)"\#(weight)"#
        elements.append(Self.label("\(leader)\(Self.haloed(text, style: style))", at: anchor))
    }

    /// Dots along the line from a point to its name, which no other name may cross.
    private static func leader(from anchor: PlanePoint, by step: PlanePoint) -> [PlaneBox] {
        stride(from: 12, to: step.length - 4, by: 6).map {
            PlaneBox(center: anchor + step * ($0 / step.length), width: 1, height: 1)
        }
    }

    /// In the widest stretch of the area, on one of a few levels around its middle.
    private mutating func placeName(inside mark: MapMark) {
        let text = (mark.label ?? "").shortened(to: 28)
        let extent = PlaneBox(around: mark.parts.max { $0.signedArea.magnitude < $1.signedArea.magnitude } ?? [])
        let stretches = [0.5, 0.4, 0.6, 0.3, 0.7].flatMap { (share: Double) -> [(worth: Double, box: PlaneBox)] in
            let y = extent.top + extent.height * share
            let edges = mark.parts.flatMap { $0.crossings(at: y) }.sorted()
            return stride(from: 1, to: edges.count, by: 2).compactMap { index in
                let (span, width) = (edges[index] - edges[index - 1], text.width(inFontOfSize: 11))
                let box = PlaneBox(
                    center: PlanePoint(x: edges[index] - span / 2, y: y), width: width, height: Self.height)
                // A name that is much wider than its area would pass for its neighbours'.
                return span > width * 0.6 && extent.height > Self.height ? (span * (1 - abs(share - 0.5)), box) : nil
            }
        }
        guard
            let box = stretches.ordered(by: { $0.worth > $1.worth }).first(where: { room.takenShare(of: $0.box) == 0 })?
                .box
        else { return }
        room.claim(box)
        elements.append(
            Self.label(Self.haloed(text, style: #"y="4" text-anchor="middle" font-size="11""#), at: box.center))
    }

    /// Once: on one of its lines where that runs alone, or else beside one.
    private mutating func placeBadge(on marks: [MapMark], owner: Int?) {
        let text = (marks[0].label ?? "").shortened(to: 16)
        let width = text.width(inFontOfSize: 10.5) + 9
        let lines = marks.flatMap { mark in mark.parts.map { (color: mark.badgeColor ?? mark.color, line: $0) } }
            .sorted(byKey: { -$0.line.span }, using: <).prefix(12)
        // The wider gap clears a thick line.
        let beside = [2.0, 6].map { gap in
            Self.directions.map { x, y in
                (x * (width / 2 + (y == 0 ? gap + 2 : gap)), y * (Self.height / 2 + (x == 0 ? gap + 2 : gap)))
            }
        }
        for offsets in [[(0, 0)]] + beside {
            for (color, line) in lines {
                // On a short line, a badge would hide what it names.
                guard offsets.count > 1 || line.span > 3 * width else { continue }
                for anchor in Self.points(on: line) {
                    for (x, y) in offsets {
                        let box = PlaneBox(center: anchor + PlanePoint(x: x, y: y), width: width, height: Self.height)
                        guard room.takenShare(of: box, besides: owner) == 0 else { continue }
                        room.claim(box.widened(by: 5))
                        let badge: Markup = """
                            <rect x="\(x - width / 2)" y="\(y - Self.height / 2)" width="\(width)" height="\(Self.height)" \
                            rx="3.5" fill="\(color)" stroke="#fff"/><text x="\(x)" y="\(y + 3.8)" text-anchor="middle" \
                            font-size="10.5" font-weight="bold" fill="\(color.ink)">\(text: text)</text>
                            """
                        return elements.append(Self.label(badge, at: anchor))
                    }
                }
            }
        }
    }

    /// At each of `badgePlaces`.
    private static func points(on line: [PlanePoint]) -> [PlanePoint] {
        let reached = zip(line, line.dropFirst()).reduce(into: [0.0]) {
            $0.append($0[$0.count - 1] + ($1.1 - $1.0).length)
        }
        guard let length = reached.last, length > 0 else { return [] }
        return badgePlaces.map { share in
            let end = reached.partitionPoint { $0 >= share * length }
            let rest = (share * length - reached[end - 1]) / (reached[end] - reached[end - 1])
            return line[end - 1] + (line[end] - line[end - 1]) * rest
        }
    }

    /// A place has no edges, so its name may move a little. A station's stands beside its dot.
    private mutating func place(_ feature: BackdropFeature, at anchor: PlanePoint) {
        guard let name = feature.name, name.displayWidth <= 26 else { return }
        let isTown = feature.layer == .city || feature.layer == .town
        let size: Double = feature.layer == .city ? 15 : isTown ? 13 : 10.5
        let width = name.width(inFontOfSize: size)
        let shifts = Self.directions.map { PlanePoint(x: $0.x * (width / 2 + 4), y: $0.y * size) }
        let choices = (feature.layer == .station ? shifts : [PlanePoint(x: 0, y: 0)] + shifts).compactMap { shift in
            let box = PlaneBox(center: anchor + shift, width: width, height: size)
            return room.takenShare(of: box.widened(by: 1)).map { (share: $0, box: box) }
        }
        guard let (share, box) = choices.min(by: { $0.share < $1.share }), share < 0.06 else { return }
        room.claim(box.widened(by: 16))
        let (shift, weight): (PlanePoint, Markup) = (box.center - anchor, isTown ? #" font-weight="bold""# : "")
        let style: Markup =
            #"x="\#(shift.x)" y="\#(shift.y + size / 3)" text-anchor="middle" font-size="\#(size)"\#(weight)"#
        let dot: Markup = feature.layer == .station ? #"<rect x="-1.5" y="-1.5" width="3" height="3"/>"# : ""
        placeNames.append(Self.label("\(dot)\(Self.haloed(name, style: style))", at: anchor))
    }

    /// The first copy is a halo, which keeps the second legible on any ground.
    private static func haloed(_ text: String, style: Markup) -> Markup {
        """
        <text \(style) fill="none" stroke="#fff" stroke-width="3">\(text: text)</text>\
        <text \(style)>\(text: text)</text>
        """
    }

    private static func label(_ content: Markup, at anchor: PlanePoint) -> Markup {
        #"<g transform="translate(\#(anchor.x) \#(anchor.y))"><g class="label">\#(content)</g></g>\#n"#
    }
}
