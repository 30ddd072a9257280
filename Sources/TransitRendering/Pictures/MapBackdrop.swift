import TransitLinework
import TransitModel

/// What lies behind a map's rows.
package struct MapBackdrop {
    /// Gives that of a box, for a picture of some width in pixels.
    package typealias Source = (BoundingBox, _ width: Int) throws -> MapBackdrop

    let features: [BackdropFeature]
    package let credit: String?

    package init(_ features: [BackdropFeature] = [], credit: String? = nil) {
        self.features = features
        self.credit = credit
    }

    /// Water and parks, which lie beneath all else. A park would change the colour of a cell that lies over it.
    func ground(by projection: MapProjection, beneathCells: Bool) -> Markup {
        var markup = paths(of: .green, by: projection, as: beneathCells ? [] : [##"fill="#e3ecd9""##])
        // Strokes that are each wider and fainter add up to an even fade.
        let fade: [Markup] = (1...12).map { #"stroke-width="\#(5 * $0)" stroke-opacity="\#(1 / Double($0))""# }
        let border = paths(of: .border, by: projection, as: fade)
        let isCutOff = !border.text.isEmpty
        if isCutOff {
            markup += """
                <mask id="fade"><rect width="100%" height="100%" fill="#fff"/>\
                <g fill="none" stroke="#000" stroke-linecap="round">\(border)</g></mask>

                """
        }
        let mask: Markup = isCutOff ? #" mask="url(#fade)""# : ""
        markup += paths(of: .water, by: projection, as: [##"fill="#cfe0ea"\##(mask)"##])
        markup += paths(of: .river, by: projection, as: [##"fill="none" stroke="#cfe0ea" stroke-width="1.6""##])
        return markup
    }

    /// Streets and tracks. They are a faint black, so that they show through a map's areas as well as on the ground.
    func ways(by projection: MapProjection) -> Markup {
        // From 1 for a city to 2.5 for a few streets.
        let scale = (12 / projection.metersPerPixel).squareRoot().clamped(to: 0.8...2.5)
        let styles: [(layer: BackdropFeature.Layer, style: Markup)] = [
            (.street, #"stroke-opacity=".09" stroke-width="\#(0.6 * scale)""#),
            (.road, #"stroke-opacity=".13" stroke-width="\#(1.1 * scale)""#),
            (.highway, #"stroke-opacity=".16" stroke-width="\#(1.7 * scale)""#),
            (.railway, #"stroke-opacity=".25" stroke-width=".8" stroke-dasharray="4 2""#),
            (.network, #"stroke-opacity=".17" stroke-width="\#(1.1 * scale)""#),
        ]
        return "\(styles.map { paths(of: $0.layer, by: projection, as: [$0.style]) })"
    }

    /// Once in each style.
    private func paths(of layer: BackdropFeature.Layer, by projection: MapProjection, as styles: [Markup]) -> Markup {
        var markup: Markup = ""
        for feature in features where feature.layer == layer {
            let data = Markup(path: feature.parts.map { $0.map(projection.point(at:)) })
            for style in styles { markup += #"<path class="\#(text: layer.rawValue)" \#(style) d="\#(data)"/>\#n"# }
        }
        return markup
    }
}
