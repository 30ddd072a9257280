/// Styled text that is safe to show: the only way from a feed's text to a terminal.
package struct TextLine {
    package enum Alignment {
        case left
        case right
    }

    private struct Span {
        var text: String = ""
        var style: Style = .plain
    }

    /// Kept apart from the others, so that a line of one span, such as a table's cell, allocates nothing.
    private var first: Span = Span()
    private var others: [Span] = []
    /// In terminal cells.
    package private(set) var width: Int = 0

    /// Nil gives an empty line. Control characters are made visible.
    package init(_ text: String? = nil, _ style: Style = .plain) {
        guard let text, !text.isEmpty else { return }
        let isASCII = text.isPrintableASCII
        first = Span(text: isASCII ? text : text.withVisibleControls, style: style)
        width = isASCII ? text.utf8.count : first.text.displayWidth
    }

    /// A route's name on its colour.
    package static func route(_ name: String?, color: String?, on terminal: Terminal) -> TextLine {
        guard let name, terminal.colors != .none else { return TextLine(name) }
        return TextLine(" \(name) ", .route(color: color))
    }

    package var isEmpty: Bool { first.text.isEmpty }

    private var spans: [Span] { isEmpty ? [] : [first] + others }

    package static func + (left: TextLine, right: TextLine) -> TextLine {
        var line = left
        line += right
        return line
    }

    package static func += (left: inout TextLine, right: TextLine) {
        guard !right.isEmpty else { return }
        if left.isEmpty { left.first = right.first } else { left.others.append(right.first) }
        left.others += right.others
        left.width += right.width
    }

    package func padded(to target: Int, _ alignment: Alignment = .left) -> TextLine {
        guard width < target else { return self }
        let padding = TextLine(String(repeating: " ", count: target - width))
        return alignment == .left ? self + padding : padding + self
    }

    /// The line, cut between characters and ended with an ellipsis if it is wider than `limit`.
    package func truncated(to limit: Int?) -> TextLine {
        guard let limit, width > limit else { return self }
        var line = TextLine()
        for span in spans where limit > 0 {
            var room = limit - 1 - line.width
            let kept = span.text.prefix { character in
                room -= character.displayWidth
                return room >= 0
            }
            line += TextLine(String(kept), span.style)
            if room < 0 { return line + TextLine("…", span.style) }
        }
        return line
    }

    /// The line with an ellipsis for its middle, if it is wider than `limit`.
    package func truncatedInMiddle(to limit: Int) -> TextLine {
        guard width > limit, let last = spans.last else { return self }
        var room = limit / 3
        let kept = last.text.reversed().prefix { character in
            room -= character.displayWidth
            return room >= 0
        }
        let ending = TextLine(String(kept.reversed()), last.style)
        return truncated(to: limit - ending.width) + ending
    }

    /// The text with its escape sequences, and without padding at its end.
    package func rendered(with colors: Terminal.Colors) -> String {
        if others.isEmpty, first.style == .plain || colors == .none, first.text.utf8.last != UInt8(ascii: " ") {
            return first.text
        }
        let spans = spans
        let end = spans.lastIndex { $0.style != .plain || $0.text.utf8.contains { $0 != UInt8(ascii: " ") } } ?? -1
        var text = ""
        for span in spans.prefix(end + 1) {
            text += span.style.code(for: colors).map { "\u{1B}[\($0)m\(span.text)\u{1B}[0m" } ?? span.text
        }
        return text
    }
}

extension [TextLine] {
    package func joined(separator: TextLine) -> TextLine {
        dropFirst().reduce(into: first ?? TextLine()) { $0 += separator + $1 }
    }
}
