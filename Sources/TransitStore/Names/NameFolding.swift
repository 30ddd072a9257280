import CTransitUnicode

/// Reduces names to words that compare without regard to case, accents, apostrophes, width or composition.
package enum NameFolding {
    /// The longest part of a name that is indexed from inside a word, in Unicode scalars.
    static let longestInnerTerm: Int = 32
    /// How many such parts one name may add to the index.
    private static let mostInnerTerms: Int = 256

    /// The folded words of a name or a query. They hold no ASCII but lower-case letters and digits.
    package static func words(in text: String) -> [String] {
        wordsWithApostrophes(in: text).map { string(joining: CollectionOfOne($0)) }
    }

    /// What the search index holds for a name: its words, then the parts of them at which a match may also begin.
    ///
    /// Those are every position in a script written without spaces, and what follows an elision (`l'Opéra`).
    package static func indexTerms(for name: String) -> String {
        let words = wordsWithApostrophes(in: name)
        var terms = words
        for word in words {
            for start in word.indices.dropFirst() where beginsInnerTerm(word, at: start) {
                guard terms.count < words.count + mostInnerTerms else { break }
                terms.append(word[start...].prefix(longestInnerTerm))
            }
        }
        return string(joining: terms)
    }

    /// The beginning of a folded query word that is sure to be found in the index, however long the word is.
    package static func indexedPrefix(of word: String) -> String {
        guard word.utf8.count > longestInnerTerm, word.unicodeScalars.contains(where: \.isWrittenWithoutSpaces) else {
            return word
        }
        return String(String.UnicodeScalarView(word.unicodeScalars.prefix(longestInnerTerm)))
    }

    private static func beginsInnerTerm(_ word: ArraySlice<Unicode.Scalar>, at index: Int) -> Bool {
        let (previous, scalar) = (word[index - 1], word[index])
        // Two letters or fewer after an apostrophe are an ending, as in "Mary's".
        if previous == "'" { return word.endIndex - index > 2 }
        return scalar != "'" && (scalar.isWrittenWithoutSpaces || previous.isWrittenWithoutSpaces)
    }

    /// The words without their apostrophes, and with spaces between them.
    private static func string(joining words: some Collection<ArraySlice<Unicode.Scalar>>) -> String {
        let capacity = words.reduce(0) { $0 + 1 + $1.reduce(0) { $0 + UTF8.width($1) } }
        return String(unsafeUninitializedCapacity: capacity) { bytes in
            var count = 0
            func append(_ byte: UInt8) {
                bytes[count] = byte
                count += 1
            }
            for word in words {
                for scalar in word where scalar != "'" { UTF8.encode(scalar, into: append) }
                append(UInt8(ascii: " "))
            }
            return max(0, count - 1)
        }
    }

    /// Folded words, with their apostrophes still in place.
    private static func wordsWithApostrophes(in text: String) -> [ArraySlice<Unicode.Scalar>] {
        let scalars = text.utf8.allSatisfy { $0 < 0x80 } ? text.utf8.map(foldedASCII) : folded(text)
        return scalars.split(separator: " ").filter { word in word.contains { $0 != "'" } }
    }

    private static func foldedASCII(_ byte: UInt8) -> Unicode.Scalar {
        switch Unicode.Scalar(byte) {
        case "a"..."z", "0"..."9": Unicode.Scalar(byte)
        case "A"..."Z": Unicode.Scalar(byte | 0x20)
        case "'", "`": "'"
        default: " "
        }
    }

    private static func folded(_ text: String) -> [Unicode.Scalar] {
        var codes: [Int32] = []
        for scalar in decomposed(text) where !scalar.isAccent {
            if scalar.isASCII {
                codes.append(Int32(foldedASCII(UInt8(ascii: scalar)).value))
            } else if let spelling = scalar.plainSpelling {
                codes += spelling.unicodeScalars.map { Int32($0.value) }
            } else {
                codes.append(scalar.isWordPart ? Int32(scalar.value) : Int32(UInt8(ascii: " ")))
            }
        }
        // Composing again makes が and 한 single letters, so that か and 하 are not their prefixes.
        let count = utf8proc_normalize_utf32(&codes, codes.count, UTF8PROC_COMPOSE)
        return codes.prefix(max(0, count)).compactMap { Unicode.Scalar(UInt32(bitPattern: $0)) }
    }

    /// The text case-folded, in compatibility decomposition, and without invisible characters.
    private static func decomposed(_ text: String) -> [Unicode.Scalar] {
        let steps = [UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_IGNORE]
        let options = utf8proc_option_t(steps.reduce(0) { $0 | $1.rawValue })
        // Apostrophes go first, since the acute accent that often stands for one decomposes to a space.
        let bytes = Array(String(String.UnicodeScalarView(text.unicodeScalars.map { $0.isApostrophe ? "'" : $0 })).utf8)
        let count = max(0, utf8proc_decompose(bytes, bytes.count, nil, 0, options))
        var codes = [Int32](repeating: 0, count: count)
        utf8proc_decompose(bytes, bytes.count, &codes, count, options)
        return codes.compactMap { Unicode.Scalar(UInt32(bitPattern: $0)) }
    }
}
