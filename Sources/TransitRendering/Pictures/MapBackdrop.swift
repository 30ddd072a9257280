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
        paths(by: projection) { layer in
            switch layer {
            case .green where !beneathCells: ##"fill="#e3ecd9""##
            case .water: ##"fill="#cfe0ea""##
            case .river: ##"fill="none" stroke="#cfe0ea" stroke-width="1.6""##
            default: nil
            }
        }
    }

    /// Streets and tracks. They are a faint black, so that they show through a map's areas as well as on the ground.
    func ways(by projection: MapProjection) -> Markup {
        // From 1 for a city to 2.5 for a few streets.
        let scale = (12 / projection.metersPerPixel).squareRoot().clamped(to: 0.8...2.5)
        return paths(by: projection) { layer in
            switch layer {
            case .street: #"stroke-opacity=".09" stroke-width="\#(0.6 * scale)""#
            case .road: #"stroke-opacity=".13" stroke-width="\#(1.1 * scale)""#
            case .highway: #"stroke-opacity=".16" stroke-width="\#(1.7 * scale)""#
            case .railway: #"stroke-opacity=".25" stroke-width=".8" stroke-dasharray="4 2""#
            case .network: #"stroke-opacity=".17" stroke-width="\#(1.1 * scale)""#
            default: nil
            }
        }
    }

    private func paths(by projection: MapProjection, style: (BackdropFeature.Layer) -> Markup?) -> Markup {
        var markup: Markup = ""
        for feature in features {
            guard let style = style(feature.layer) else { continue }
            let data = Markup(path: feature.parts.map { $0.map(projection.point(at:)) })
            markup += #"<path class="\#(text: feature.layer.rawValue)" \#(style) d="\#(data)"/>\#n"#
        }
        return markup
    }
}
