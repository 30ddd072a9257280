import TransitStore

extension TypedName {
    /// How long a part of a word may be, where a name has the word split or cut short.
    private static let longestPart: Int = 12

    /// What to ask the index, so as to get every name that could fit: a choice of terms for each required word.
    ///
    /// It may get more. `NameComparison` is the judge.
    var indexTerms: [[IndexTerm]] {
        let required = requiredPositions
        guard isLoose else { return required.map(indexTerms(at:)) }
        // Two or three letters may be short for some words, which the index cannot be asked for.
        let longer = required.filter { words[$0].hasDigits || words[$0].text.utf8.count > 3 }
        return (longer.isEmpty ? required : longer).map(indexTerms(at:))
    }

    private func indexTerms(at position: Int) -> [IndexTerm] {
        let word = words[position]
        var beginnings = [word.text, word.plain] + word.umlautSpellings + word.tildeSpellings
        beginnings.append(String(String.UnicodeScalarView(word.plain.unicodeScalars.map(\.asKatakana))))
        if let (stem, ending) = Word.splitEnding(of: word.plain) { beginnings.append(stem + ending.short.prefix(1)) }
        if word.text.hasSuffix("bf") { beginnings.append(String(word.text.dropLast())) }
        // The word may be the second or third of some that the name writes as one.
        for start in max(0, position - 2)..<position {
            beginnings.append(words[start..<position].map(\.text).joined() + word.text.prefix(1))
        }

        var wholeWords = corrections[position] + [word.stem].compactMap { $0 }
        for meaning in word.meanings + (intended[position]?.meanings ?? []) {
            for spelling in WordTable.spellings(of: meaning) {
                // A number may go on, as in 5th.
                if spelling.utf8.allSatisfy(\.isDigit) {
                    beginnings.append(spelling)
                } else {
                    wholeWords.append(spelling)
                }
            }
        }
        if !word.text.utf8.allSatisfy(\.isDigit) {
            for spelling in Set([word.text, word.plain]) {
                wholeWords += (1..<min(spelling.count, Self.longestPart)).map { String(spelling.prefix($0)) }
            }
        }
        for length in NameComparison.runLengths where isLoose {
            for start in max(0, position - length + 1)...position where start + length <= words.count {
                wholeWords.append(words[start..<start + length].map { $0.text.prefix(1) }.joined())
            }
        }
        return beginnings.uniqued().map { .beginning($0) } + wholeWords.uniqued().map { .whole($0) }
    }
}

extension Word {
    /// The word with an `e` added to, or taken from, one of its vowels that can have an umlaut.
    fileprivate var umlautSpellings: [String] {
        let scalars = Array(text.unicodeScalars)
        return scalars.indices.filter { scalars[$0].takesUmlaut }.prefix(4).map { index in
            var spelling = scalars
            if scalars.dropFirst(index + 1).first == "e" {
                spelling.remove(at: index + 1)
            } else {
                spelling.insert("e", at: index + 1)
            }
            return String(String.UnicodeScalarView(spelling))
        }
    }

    /// The word with `ny` for an `n` that may have had a tilde. `plain` is the spelling without.
    fileprivate var tildeSpellings: [String] {
        let scalars = Array(text.unicodeScalars)
        return scalars.indices.dropFirst(2).filter { scalars[$0 - 1] == "n" && scalars[$0].mayFollowTilde }.prefix(2)
            .map { String(String.UnicodeScalarView(scalars[..<$0] + ["y"] + scalars[$0...])) }
    }
}
