/// A piece of SVG or HTML. Text that is interpolated is escaped, so a feed's text cannot become markup.
package struct Markup: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var text: String = ""

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: String) {
            text += literal
        }

        package mutating func appendInterpolation(_ markup: Markup) {
            text += markup.text
        }

        package mutating func appendInterpolation(_ number: Int) {
            text += String(number)
        }

        /// To a hundredth, which is finer than any screen shows.
        package mutating func appendInterpolation(_ number: Double) {
            text += Markup(hundredths: Int((number * 100).rounded())).text
        }

        package mutating func appendInterpolation(text plain: String) {
            for scalar in plain.withVisibleControls.unicodeScalars {
                switch scalar {
                case "&", "<", ">", "\"", "'": text += "&#\(scalar.value);"
                // XML has no way to write these two.
                case "\u{FFFE}", "\u{FFFF}": text += "\u{FFFD}"
                default: text.unicodeScalars.append(scalar)
                }
            }
        }

        mutating func appendInterpolation(_ color: MapColor) {
            text += color.css
        }
    }

    package private(set) var text: String

    package init(stringLiteral literal: String) {
        text = literal
    }

    package init(stringInterpolation: StringInterpolation) {
        text = stringInterpolation.text
    }

    package init(hundredths: Int) {
        let (whole, rest) = hundredths.magnitude.quotientAndRemainder(dividingBy: 100)
        text = (hundredths < 0 ? "-" : "") + String(whole)
        if rest > 0 { text += rest.isMultiple(of: 10) ? ".\(rest / 10)" : rest < 10 ? ".0\(rest)" : ".\(rest)" }
    }

    package static func += (left: inout Markup, right: Markup) {
        left.text += right.text
    }
}

extension Output {
    package func append(line markup: Markup) throws {
        append(markup.text)
        append(ascii: "\n")
        try flushIfFull()
    }
}
