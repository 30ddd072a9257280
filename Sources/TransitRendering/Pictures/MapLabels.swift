import TransitModel

/// Finds room for labels: names beside points, and badges on lines. A label that would cover another is left out.
struct MapLabels {
    /// With more names than this, a choice of them would be arbitrary, so only the largest points get one.
    private static let mostNames: Int = 60
    private static let namesOfLargest: Int = 12
    private static let characterWidth: Double = 6.8
    private static let height: Double = 16
    /// Where a badge is tried, as shares of the way along its line.
    private static let badgePlaces: [Double] = [0.5, 0.3, 0.7, 0.15, 0.85, 0.4, 0.6, 0.05, 0.95]

    /// An element for each label, which is drawn around its own origin.
    private(set) var elements: [Markup] = []
    private let frame: MapRectangle
    private var taken: [MapRectangle] = []

    init(for marks: [MapMark], in frame: MapRectangle) {
        self.frame = frame
        let labelled = marks.reversed().filter { $0.label != nil }
        var points = labelled.filter { $0.kind == .point }.ordered { $0.size > $1.size }.uniqued(by: \.label)
        if points.count > Self.mostNames {
            points = points.first?.size == points.last?.size ? [] : Array(points.prefix(Self.namesOfLargest))
        }
        taken = points.map { mark in
            let center = mark.parts[0][0]
            return MapRectangle(
                left: center.x - mark.size, top: center.y - mark.size, width: 2 * mark.size, height: 2 * mark.size)
        }
        for mark in points { placeName(of: mark) }
        placeBadges(on: labelled.filter { $0.kind == .line })
    }

    /// A label is drawn once, on the first of its lines that has room.
    private mutating func placeBadges(on lines: [MapMark]) {
        let byLabel = Dictionary(grouping: lines) { $0.label ?? "" }
        var labels = lines.compactMap { $0.label }.uniqued()
        if labels.count > Self.mostNames {
            guard lines.contains(where: { $0.size != lines[0].size }) else { return }
            // A label that many lines share, such as a route's on its segments, says most about the map.
            labels = labels.ordered { byLabel[$0, default: []].count > byLabel[$1, default: []].count }
        }
        for label in labels.prefix(Self.mostNames) {
            for mark in byLabel[label, default: []] {
                if placeBadge(of: mark) { break }
            }
        }
    }

    private mutating func placeName(of mark: MapMark) {
        let text = (mark.label ?? "").shortened(to: 32)
        let width = Double(text.displayWidth) * Self.characterWidth
        let gap = mark.size + 3
        let anchor = mark.parts[0][0]
        let (beside, above) = (gap + width / 2, gap + Self.height / 2)
        let offsets = [(beside, -above), (beside, 0), (-beside, -above), (-beside, 0), (0, above), (0, -above)]
        for (x, y) in offsets where claim(around: MapPoint(x: anchor.x + x, y: anchor.y + y), width: width) {
            // Fonts differ, so the end of the text that is next to the point is the one to fix.
            let (side, start): (Markup, Double) = x > 0 ? ("start", gap) : x < 0 ? ("end", -gap) : ("middle", 0)
            let position: Markup = #"x="\#(start)" y="\#(y + 4)" text-anchor="\#(side)""#
            // The first copy is a halo, which keeps the second legible over lines.
            let halo: Markup =
                ##"<text \##(position) fill="none" stroke="#fff" stroke-width="3">\##(text: text)</text>"##
            return add("\(halo)<text \(position)>\(text: text)</text>", at: anchor)
        }
    }

    /// False where there is no room.
    private mutating func placeBadge(of mark: MapMark) -> Bool {
        let text = (mark.label ?? "").shortened(to: 16)
        let width = Double(text.displayWidth) * (Self.characterWidth + 0.8) + 8
        guard let line = mark.parts.max(by: { $0.count < $1.count }) else { return false }
        for share in Self.badgePlaces {
            let anchor = Self.point(on: line, share: share)
            guard claim(around: anchor, width: width) else { continue }
            let box: Markup = #"x="\#(-width / 2)" y="\#(-Self.height / 2)" width="\#(width)" height="\#(Self.height)""#
            let style: Markup = #"text-anchor="middle" font-weight="bold" fill="\#(mark.color.ink)""#
            add(
                ##"<rect \##(box) rx="4" fill="\##(mark.color)" stroke="#fff"/><text y="4" \##(style)>\##(text: text)</text>"##,
                at: anchor)
            return true
        }
        return false
    }

    /// `share` counts the line's points, not its length, which is near enough.
    private static func point(on line: [MapPoint], share: Double) -> MapPoint {
        let place = share * Double(line.count - 1)
        let (from, to, rest) = (line[Int(place)], line[Int(place) + 1], place - place.rounded(.down))
        return MapPoint(x: from.x + (to.x - from.x) * rest, y: from.y + (to.y - from.y) * rest)
    }

    /// Takes the room for a label, if it is free.
    private mutating func claim(around center: MapPoint, width: Double) -> Bool {
        let room = MapRectangle(
            left: center.x - width / 2, top: center.y - Self.height / 2, width: width, height: Self.height)
        guard frame.contains(room), !taken.contains(where: room.overlaps) else { return false }
        taken.append(room)
        return true
    }

    private mutating func add(_ content: Markup, at anchor: MapPoint) {
        elements.append(#"<g transform="translate(\#(anchor.x) \#(anchor.y))"><g class="label">\#(content)</g></g>"#)
    }
}
