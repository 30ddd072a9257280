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

        package mutating func appendInterpolation(_ pieces: [Markup]) {
            for piece in pieces { text += piece.text }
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

        package mutating func appendInterpolation(_ color: MapColor) {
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

extension Markup {
    /// Opens an SVG picture with its title. It is styled by attributes alone, which every viewer and editor understands.
    package static func svgOpening(width: Double, height: Double, title: String, subtitle: String?) -> Markup {
        let shown = title.shortened(to: 100)
        // Bold letters are a little wider.
        let size = min(22, (width - 40) / max(1, shown.width(inFontOfSize: 1.05)))
        let lines: [Markup] = lines(of: subtitle).enumerated().map { index, line in
            ##"\##n<text x="20" y="\##(60 + 18 * index)" font-size="14" fill="#59626d">\##(text: line)</text>"##
        }
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="\(width)" height="\(height)" \
            viewBox="0 0 \(width) \(height)" role="img" aria-label="\(text: title)" \
            font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1d232b" stroke-linejoin="round">
            <rect width="\(width)" height="\(height)" fill="#fff"/>
            <text x="20" y="36" font-size="\(size)" font-weight="bold">\(text: shown)</text>\(lines)
            """
    }

    /// The room that `svgOpening` takes.
    static func headingHeight(subtitle: String?) -> Double {
        [56, 76, 94][lines(of: subtitle).count]
    }

    /// At most two. A line ends with its sentence, where the rest fits on the next.
    private static func lines(of subtitle: String?) -> [String] {
        let width = 140
        guard let subtitle, subtitle.displayWidth > width else { return subtitle.map { [$0] } ?? [] }
        let words = subtitle.split(separator: " ")
        let fitting = max(1, words.indices.count { words[...$0].joined(separator: " ").displayWidth <= width })
        let sentence = words.prefix(fitting).lastIndex { $0.hasSuffix(".") }.map { $0 + 1 }
        let cut = sentence.flatMap { words[$0...].joined(separator: " ").displayWidth <= width ? $0 : nil } ?? fitting
        return [words.prefix(cut), words.dropFirst(cut)].map { $0.joined(separator: " ").shortened(to: width) }
    }
}

extension Output {
    /// Writes a page for paper: one HTML file, with no script.
    package func append(pageToPrint body: Markup, title: String) throws {
        try append(
            line: """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>\(text: title)</title>
                <style>
                """)
        append(Asset.picturePart("print.css"))
        try append(line: "</style>\n</head>\n<body>\n\(body)</body>\n</html>")
    }

    package func append(line markup: Markup) throws {
        append(markup.text)
        append(ascii: "\n")
        try flushIfFull()
    }
}
