import TransitModel

extension Word {
    static let longestShorthand: Int = 4

    /// How many typos a typed word may have. Short words are too like each other, and a number is never corrected.
    var mostTypos: Int {
        guard !hasDigits else { return 0 }
        return switch text.unicodeScalars.count {
        case ..<4, 40...: 0
        case ..<8: 1
        default: 2
        }
    }

    /// The typos that turn another word into this typed one. Nil where that takes too many.
    func typos(from other: Word) -> Int? {
        guard !other.hasDigits, case let mostTypos = mostTypos, mostTypos > 0 else { return nil }
        // One letter of these scripts says as much as a syllable or a word, so only a swap is a slip.
        if text.unicodeScalars.contains(where: \.isWrittenWithoutSpaces) {
            let hasSameLetters = plain.unicodeScalars.sorted() == other.plain.unicodeScalars.sorted()
            return hasSameLetters && EditDistance.between(plain, other.plain) == 1 ? 1 : nil
        }
        let spellings =
            text == key && other.text == other.key ? [(text, other.text)] : [(text, other.text), (key, other.key)]
        let counts = spellings.compactMap { typed, meant -> Int? in
            guard abs(typed.unicodeScalars.count - meant.unicodeScalars.count) <= mostTypos else { return nil }
            // The first letter is seldom the wrong one, and changing it often makes another place's name.
            let firstLetterCost = typed.unicodeScalars.prefix(2).contains { $0 == meant.unicodeScalars.first } ? 0 : 1
            return firstLetterCost + EditDistance.between(typed, meant)
        }
        return counts.filter { $0 <= mostTypos }.min()
    }

    /// Whether it is a few letters that cannot be spoken as a word, and that the table does not explain.
    var isShorthand: Bool {
        guard meanings.isEmpty, (2...Self.longestShorthand).contains(text.utf8.count) else { return false }
        return text.utf8.dropFirst().allSatisfy("bcdfghjklmnpqrstvwxz".utf8.contains)
    }

    /// Whether it is the first letter of another word and some of its consonants, as `tmn` is of `taman`.
    func isContraction(of other: Word) -> Bool {
        guard text.utf8.first == other.text.utf8.first, other.text.utf8.count >= text.utf8.count + 2, isShorthand
        else { return false }
        var letters = other.text.utf8.makeIterator()
        return text.utf8.allSatisfy { wanted in
            while let letter = letters.next() {
                if letter == wanted { return true }
            }
            return false
        }
    }

    /// The word of the table that this one is a slip away from, as `sqare` is from `square`.
    var intendedTableWord: Word? {
        guard meanings.isEmpty, text.utf8.count >= 5 else { return nil }
        let sameStart = WordTable.allWords.filter { $0.utf8.count >= 5 && $0.utf8.first == text.utf8.first }
        return sameStart.lazy.map { Word($0) }.first { typos(from: $0) == 1 }
    }
}
