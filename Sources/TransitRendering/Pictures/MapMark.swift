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
        let given: [[Coordinate]]
        switch geometry {
        case nil: return nil
        case .point(let position): (kind, given) = (.point, [[position]])
        case .points(let positions): (kind, given) = (.point, [positions])
        case .line(let line): (kind, given) = (.line, [line])
        case .lines(let lines): (kind, given) = (.line, lines)
        case .polygons(let polygons): (kind, given) = (.area, polygons.flatMap { $0 })
        }
        let fewest = kind == .point ? 1 : 2
        parts = given.map { $0.filter { $0.isMappable } }.filter { $0.count >= fewest }
        if parts.isEmpty { return nil }
    }
}

/// One thing that is drawn on a map.
struct MapMark {
    /// What it stands for, by its place among the rows or among all their companions.
    enum Subject {
        case row(Int)
        case companion(Int)
    }

    let subject: Subject
    let kind: MapShape.Kind
    let parts: [[MapPoint]]
    let color: MapColor
    /// A point's radius, or a line's width.
    let size: Double
    /// Among marks of a kind, one of greater strength is drawn above.
    let strength: Double
    let label: String?

    var isCompanion: Bool {
        if case .companion = subject { true } else { false }
    }

    /// The `d` of an SVG path. It passes over points within `tolerance` of the last one drawn.
    func pathData(tolerance: Double) -> Markup {
        var data: Markup = ""
        for part in parts {
            // Steps are taken between rounded places, so that no error adds up along a line.
            let places = part.map { (x: Int(($0.x * 100).rounded()), y: Int(($0.y * 100).rounded())) }
            var last = places[0]
            data += "M\(Markup(hundredths: last.x)) \(Markup(hundredths: last.y))l"
            for (index, place) in places.enumerated().dropFirst() {
                let step = (x: place.x - last.x, y: place.y - last.y)
                guard Double(abs(step.x) + abs(step.y)) > tolerance * 100 || index == places.count - 1 else { continue }
                data += " \(Markup(hundredths: step.x)) \(Markup(hundredths: step.y))"
                last = place
            }
            if kind == .area { data += "z" }
        }
        return data
    }
}
