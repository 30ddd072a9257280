import TransitModel

/// Says where a text that was refused stops being JSON, which its parser does not.
enum JSONFault {
    /// What may come next.
    private enum Expected: String {
        case value = "a value"
        case key = "a key in straight double quotes"
        case colon = "a colon"
        case comma = "a comma or a closing bracket"
    }

    /// Nil for a fault that it does not know, such as a wrong escape.
    static func first(in text: String) -> String? {
        var rest = text[...].drop(while: \.isWhitespace)
        var (expected, previous) = (Expected.value, Substring())
        var closers: [Substring] = []
        while !rest.isEmpty {
            let token = token(startingOff: rest)
            let isText = token.count > 1 && token.first == "\"" && token.last == "\""
            switch (expected, token) {
            case (.value, "["), (.value, "{"):
                closers.append(token == "[" ? "]" : "}")
                expected = token == "[" ? .value : .key
            case (_, closers.last ?? "") where expected == .comma || previous == "[" || previous == "{":
                closers.removeLast()
                expected = .comma
            case (.comma, ",") where !closers.isEmpty: expected = closers.last == "]" ? .value : .key
            case (.key, _) where isText: expected = .colon
            case (.colon, ":"): expected = .value
            case (.value, _)
            where isText || Notation.number(token) != nil || ["true", "false", "null"].contains(token):
                expected = .comma
            default:
                let line = text[..<token.startIndex].count(where: \.isNewline) + 1
                if previous == ",", token == closers.last { return "line \(line) has a comma before \(token)" }
                let wanted = expected == .comma && closers.isEmpty ? "the end" : expected.rawValue
                return "line \(line) has \(token.prefix(40)) in place of \(wanted)"
            }
            (previous, rest) = (token, rest[token.endIndex...].drop(while: \.isWhitespace))
        }
        return previous.isEmpty ? "it is empty" : closers.last.map { "it ends without its \($0)" }
    }

    /// A mark, a text up to its closing quote or the end of its line, or a word.
    private static func token(startingOff text: Substring) -> Substring {
        let marks = "[]{}:,"
        guard text.first == "\"" else {
            let word = text.prefix { !marks.contains($0) && !$0.isWhitespace }
            return word.isEmpty ? text.prefix(1) : word
        }
        var isEscaped = false
        let inside = text.dropFirst().prefix { character in
            defer { isEscaped = !isEscaped && character == "\\" }
            return !character.isNewline && (isEscaped || character != "\"")
        }
        return text.prefix(inside.count + (text[inside.endIndex...].first == "\"" ? 2 : 1))
    }
}
