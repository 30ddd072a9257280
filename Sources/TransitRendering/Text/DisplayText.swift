import CTransitUnicode

extension String {
    /// The text with an escape such as `\n` or `\u{1B}` for each character that would steer a terminal.
    package var withVisibleControls: String {
        guard !isPrintableASCII, unicodeScalars.contains(where: \.steersTerminal) else { return self }
        var text = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\n": text += "\\n"
            case "\r": text += "\\r"
            case "\t": text += "\\t"
            case _ where scalar.steersTerminal: text += "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
            default: text.unicodeScalars.append(scalar)
            }
        }
        return text
    }

    /// The text as one word of a command that a message suggests, so that pasting it runs nothing from a feed.
    package var shellWord: String {
        let isPlain = unicodeScalars.allSatisfy {
            $0.properties.isAlphabetic || ("0"..."9").contains($0) || "_-+./:@,".unicodeScalars.contains($0)
        }
        guard isEmpty || !isPlain else { return self }
        return "'\(unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined())'"
    }

    /// How many terminal cells the text takes.
    package var displayWidth: Int {
        var width = 0
        for scalar in unicodeScalars {
            // Finding where each character ends is slow, and only emoji need it.
            guard !scalar.isEmoji else { return reduce(0) { $0 + $1.displayWidth } }
            width += scalar.displayWidth
        }
        return width
    }

    package var isPrintableASCII: Bool {
        var text = self
        return text.withUTF8 { $0.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
    }
}

extension Character {
    var displayWidth: Int {
        let width = unicodeScalars.reduce(0) { $0 + $1.displayWidth }
        // Emoji that are joined, or given a skin tone, make one picture.
        return unicodeScalars.first?.isEmoji == true ? min(width, 2) : width
    }
}

extension Unicode.Scalar {
    /// C0 and C1 controls, line separators, and the overrides and isolates that reorder the rest of a line.
    var steersTerminal: Bool {
        switch value {
        case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }

    fileprivate var isEmoji: Bool { value >= 0x1F000 && value < 0x20000 }

    fileprivate var displayWidth: Int {
        if value >= 0x20, value < 0x7F { return 1 }
        // Hangul vowels and final consonants join the first consonant's cell.
        if (0x1160...0x11FF).contains(value) { return 0 }
        let codePoint = Int32(value)
        return utf8proc_category(codePoint) == UTF8PROC_CATEGORY_MC ? 1 : Int(utf8proc_charwidth(codePoint))
    }
}
