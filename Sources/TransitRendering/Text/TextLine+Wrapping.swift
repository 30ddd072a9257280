extension TextLine {
    /// Breaks text into lines at spaces. A word that is longer than `width` stays whole.
    package static func wrapping(_ text: String, to width: Int, _ style: Style = .plain) -> [TextLine] {
        filling(with: text.split(separator: " ").map { TextLine(String($0), style) }, to: width, style: style)
    }

    /// Breaks a message into lines at spaces, with those after the first indented. What is there to be pasted stays on
    /// one line: an option with its value, and a command after a colon.
    package static func wrapping(message: String, after label: TextLine, to width: Int?) -> [TextLine] {
        guard let width, label.width + TextLine(message).width > width else { return [label + TextLine(message)] }
        let ownIndent = message.prefix { $0 == " " }
        var words = unbreakableWords(in: message.dropFirst(ownIndent.count)).map { TextLine($0) }
        words[0] = label + TextLine(String(ownIndent)) + words[0]
        return filling(with: words, to: width, indent: TextLine("\(ownIndent)    "))
    }

    private static func filling(
        with words: [TextLine], to width: Int, indent: TextLine = TextLine(), style: Style = .plain
    )
        -> [TextLine]
    {
        var lines = [words.first ?? TextLine()]
        for word in words.dropFirst() {
            if lines[lines.count - 1].width + 1 + word.width > width {
                lines.append(indent + word)
            } else {
                lines[lines.count - 1] += TextLine(" ", style) + word
            }
        }
        return lines
    }

    /// Never empty. A word keeps the extra spaces that follow it.
    private static func unbreakableWords(in text: Substring) -> [String] {
        var words: [String] = []
        var previous: Substring?
        var isInCommand = false
        for word in text.split(separator: " ", omittingEmptySubsequences: false) {
            if let previous, isInCommand || word.isEmpty || previous.hasPrefix("--") {
                words[words.count - 1] += " \(word)"
            } else {
                words.append(String(word))
            }
            if word == "transit", previous?.hasSuffix(":") == true { isInCommand = true }
            if word.hasSuffix(",") { isInCommand = false }
            previous = word
        }
        return words
    }
}
