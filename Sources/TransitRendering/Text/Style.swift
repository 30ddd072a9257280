/// How a piece of text looks, where the terminal has colours.
package enum Style: Equatable {
    case plain
    case bold
    case dim
    case struck
    case red
    case green
    case yellow
    /// Black or white, whichever reads better, on a colour given as 0xRRGGBB.
    case badge(Int)

    /// A badge in a feed's `route_color`, or bold where that is absent or is no colour.
    package static func route(color: String?) -> Style {
        guard let color, color.utf8.count == 6, let value = Int(color, radix: 16), value >= 0 else { return .bold }
        return .badge(value)
    }

    /// The parameters of the escape sequence that turns the style on.
    package func code(for colors: Terminal.Colors) -> String? {
        guard colors != .none else { return nil }
        switch self {
        case .plain: return nil
        case .bold: return "1"
        case .dim: return "2"
        case .struck: return "2;9"
        case .red: return "1;31"
        case .green: return "32"
        case .yellow: return "33"
        case .badge(let color):
            return Self.badgeCode(red: color >> 16, green: color >> 8 & 255, blue: color & 255, colors)
        }
    }

    private static func badgeCode(red: Int, green: Int, blue: Int, _ colors: Terminal.Colors) -> String {
        let isLight = 299 * red + 587 * green + 114 * blue > 150_000
        let text = "1;38;5;\(isLight ? 16 : 231)"
        if colors == .full { return "\(text);48;2;\(red);\(green);\(blue)" }
        // The palette's colour cube has the levels 0, 95, 135, 175, 215 and 255.
        let level: (Int) -> Int = { $0 < 48 ? 0 : max(1, ($0 - 35) / 40) }
        return "\(text);48;5;\(16 + 36 * level(red) + 6 * level(green) + level(blue))"
    }
}

/// What the far end of a stream can show.
package struct Terminal {
    package enum Colors {
        case none
        case palette
        case full
    }

    /// No screen at all.
    package static var plain: Terminal { Terminal(isInteractive: false, colors: .none, width: nil, height: nil) }

    package let isInteractive: Bool
    package let colors: Colors
    /// In cells. Nil means that lines may be of any length.
    package let width: Int?
    package let height: Int?

    package init(isInteractive: Bool, colors: Colors, width: Int?, height: Int?) {
        self.isInteractive = isInteractive
        self.colors = colors
        self.width = width
        self.height = height
    }
}
