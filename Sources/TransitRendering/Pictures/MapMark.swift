import TransitLinework
import TransitModel

/// A geometry as a picture draws it: runs of positions, all of one kind.
struct MapShape {
    /// In the order in which they are drawn.
    enum Kind: Comparable {
        case area
        case line
        case point
    }

    let kind: Kind
    let parts: [[Coordinate]]

    /// Nil if there is nothing to draw.
    init?(_ geometry: Geometry?) {
        switch geometry {
        case nil: return nil
        case .point, .points: kind = .point
        case .line, .lines: kind = .line
        case .polygons: kind = .area
        }
        let fewest = kind == .point ? 1 : 2
        parts = (geometry?.parts ?? []).map { $0.filter { $0.isMappable } }.filter { $0.count >= fewest }
        if parts.isEmpty { return nil }
    }
}

/// One thing that is drawn on a map.
struct MapMark {
    /// What it stands for, by its place among the rows or among all their companions.
    enum Subject {
        case row(Int)
        case companion(Int)
        case overlay
    }

    let subject: Subject
    var kind: MapShape.Kind
    var parts: [[PlanePoint]]
    let color: MapColor
    /// A point's radius, or a line's width.
    let size: Double
    /// Among marks of a kind, one of greater strength is drawn above.
    let strength: Double
    var label: String?
    /// Nil where a line's badge has the line's colour.
    var badgeColor: MapColor?
    var isPin: Bool = false
    var isDashed: Bool = false
    /// Whether it only sets the scene, as what stays the same does on a map of change. Labels may lie on it.
    var isBackground: Bool = false

    /// Whether, as a point, it is drawn hollow, since it is no row.
    var isRing: Bool {
        if case .row = subject { false } else { true }
    }
}

extension Markup {
    /// The `d` of an SVG path, to a tenth of a pixel or, if it is fine, to a hundredth.
    init(path parts: [[PlanePoint]], isFine: Bool = false, isClosed: Bool = false) {
        let unit = isFine ? 1 : 10
        func number(_ value: Int) -> String { (value < 0 ? "" : " ") + Markup(hundredths: value * unit).text }
        var data = ""
        for part in parts {
            // Steps are taken between rounded places, so that no error adds up along a line.
            var last: (x: Int, y: Int)?
            for point in part {
                let (x, y) = (
                    Int((point.x * 100 / Double(unit)).rounded()), Int((point.y * 100 / Double(unit)).rounded())
                )
                data += last.map { number(x - $0.x) + number(y - $0.y) } ?? "M\(number(x))\(number(y))l"
                last = (x, y)
            }
            if isClosed { data += "z" }
        }
        self.init(stringLiteral: data)
    }
}
