/// Styled text that is safe to show: the only way from a feed's text to a terminal.
struct Line {
    enum Alignment {
        case left
        case right
    }

    private var spans: [(text: String, style: Style)] = []
    /// In terminal cells.
    private(set) var width: Int = 0

    /// Nil gives an empty line. Control characters are made visible.
    init(_ text: String? = nil, _ style: Style = .plain) {
        guard let text = text?.withVisibleControls, !text.isEmpty else { return }
        spans = [(text, style)]
        width = text.displayWidth
    }

    /// A route's name on its colour.
    static func route(_ name: String?, color: String?, on terminal: Terminal) -> Line {
        let style = Style.route(color: color)
        guard let name, terminal.colors != .none else { return Line(name) }
        return Line(" \(name) ", style)
    }

    var isEmpty: Bool { spans.isEmpty }

    static func + (left: Line, right: Line) -> Line {
        var line = left
        line += right
        return line
    }

    static func += (left: inout Line, right: Line) {
        left.spans += right.spans
        left.width += right.width
    }

    func padded(to target: Int, _ alignment: Alignment = .left) -> Line {
        guard width < target else { return self }
        let padding = Line(String(repeating: " ", count: target - width))
        return alignment == .left ? self + padding : padding + self
    }

    /// The line, cut between characters and ended with an ellipsis if it is wider than `limit`.
    func truncated(to limit: Int?) -> Line {
        guard let limit, width > limit else { return self }
        var line = Line()
        for span in spans where limit > 0 {
            var room = limit - 1 - line.width
            let kept = span.text.prefix { character in
                room -= character.displayWidth
                return room >= 0
            }
            line += Line(String(kept), span.style)
            if room < 0 { return line + Line("…", span.style) }
        }
        return line
    }

    /// The text with its escape sequences, and without padding at its end.
    func rendered(with colors: Terminal.Colors) -> String {
        let end = spans.lastIndex { $0.style != .plain || $0.text.utf8.contains { $0 != UInt8(ascii: " ") } } ?? -1
        var text = ""
        for span in spans.prefix(end + 1) {
            text += span.style.code(for: colors).map { "\u{1B}[\($0)m\(span.text)\u{1B}[0m" } ?? span.text
        }
        return text
    }

    /// Breaks text into lines at spaces. A word that is longer than `width` stays whole.
    static func wrapping(_ text: String, to width: Int, _ style: Style = .plain) -> [Line] {
        var lines: [Line] = []
        var line = Line()
        for word in text.split(separator: " ").map({ Line(String($0), style) }) {
            if !line.isEmpty && line.width + 1 + word.width > width {
                lines.append(line)
                line = Line()
            }
            line += line.isEmpty ? word : Line(" ", style) + word
        }
        return lines + [line]
    }
}
