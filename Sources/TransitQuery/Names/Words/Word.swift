import TransitModel

/// A folded word of a name or of what was typed, in the forms that it is compared by.
struct Word {
    /// As folded, but `14` for `14th`.
    let text: String
    /// The same for `ue` as for `ü`, for `ny` as for `ñ`, and for katakana as for hiragana.
    let plain: String
    /// `plain`, with a compound's ending cut short: the same for `yorckstrasse` as for `yorckstr`.
    let key: String
    /// What follows an elided article: `opera` for `l'Opéra`.
    let stem: String?
    var role: WordRole
    /// Its meanings in the `WordTable`.
    var meanings: [Int]
    let hasDigits: Bool
    /// The keys of a typed compound with its first part written out: `universitatspl` for `uniplatz`.
    private(set) var longForms: [String] = []

    /// `innerTerms` are the parts of words that the index holds. Only they show where folding dropped an apostrophe.
    init(_ folded: String, innerTerms: ArraySlice<Substring.UTF8View> = []) {
        let digits = folded.utf8.prefix(while: \.isDigit)
        let isOrdinal =
            !digits.isEmpty
            && WordTable.ordinalEndings.contains { folded.utf8[digits.endIndex...].elementsEqual($0.utf8) }
        text = isOrdinal ? String(decoding: digits, as: UTF8.self) : folded
        plain = Self.plain(text)
        key = Self.shorteningEnding(of: plain)
        hasDigits = text.utf8.contains(where: \.isDigit)
        stem = innerTerms.isEmpty ? nil : Self.stem(of: folded, among: innerTerms)
        (role, meanings) = WordTable.entry(for: stem ?? text)
    }

    /// A word that somebody typed, which also has its `longForms`.
    init(typed folded: String, innerTerms: ArraySlice<Substring.UTF8View>) {
        self.init(folded, innerTerms: innerTerms)
        guard isProper else { return }
        for length in WordTable.lengthsOfClippedWords where plain.count >= length + Self.shortestEnd {
            let (start, rest) = (String(plain.prefix(length)), plain.dropFirst(length))
            let (role, meanings) = WordTable.entry(for: start)
            guard role == .landmark else { continue }
            for long in meanings.flatMap(WordTable.spellings) where long.hasPrefix(start) && !plain.hasPrefix(long) {
                longForms += [long + rest, long + "s" + rest].map(Self.shorteningEnding)
            }
        }
    }

    /// The same for all spellings of the word.
    var identity: String { meanings.first.map(WordTable.firstSpelling) ?? key }

    /// Whether it is a name of its own, and neither a number nor a word that any town's stops have.
    var isProper: Bool { role == .name && !hasDigits && !isLoneLetter }

    var isLoneLetter: Bool {
        guard text.utf8.count <= 2, !hasDigits else { return false }
        return text.unicodeScalars.count == 1
    }

    /// Whether a word for a station is run into it, which its `key` is without.
    var namesAStation: Bool { Self.splitEnding(of: plain)?.ending.short.isEmpty == true }

    func isSame(as other: Word) -> Bool {
        key == other.key || meanings.contains(where: other.meanings.contains) || stem == other.text
            || text == other.stem || longForms.contains(other.key)
    }

    /// Whether it is a typed word with one for a side run into it, as 駅前 is "in front of the station".
    func namesSide(of typed: Word) -> Bool {
        guard plain.unicodeScalars.last?.isWrittenWithoutSpaces == true,
            let side = WordTable.sideEndings.first(where: plain.hasSuffix)
        else { return false }
        let rest = String(plain.dropLast(side.count))
        return rest.count >= Self.shortestUnspacedWord && Self.shorteningEnding(of: rest) == typed.key
    }

    /// Whether it is the last part of a compound, which says what kind of thing that is.
    func ends(_ other: Word) -> Bool {
        other.text.utf8.count >= text.utf8.count + 3 && other.text.hasSuffix(text) && !hasDigits
            && text.count >= Self.shortestEnd
    }

    /// Whether it is some words written as one, as `seatac` is. Numbers stay apart, since `1 4` is not `14`.
    func isCompound(of parts: ArraySlice<Word>) -> Bool {
        guard let first = parts.first, plain.utf8.starts(with: first.plain.utf8), parts.count(where: \.hasDigits) < 2
        else { return false }
        return key == Self.shorteningEnding(of: parts.map(\.plain).joined())
    }

    /// Whether it is the first letters of some words, as `ny` is.
    func isInitials(of words: ArraySlice<Word>) -> Bool {
        guard !hasDigits, text.utf8.first == words.first?.text.utf8.first, !words.contains(where: \.hasDigits) else {
            return false
        }
        return text.unicodeScalars.elementsEqual(words.compactMap { $0.text.unicodeScalars.first })
    }

    /// Whether it is how another word begins. A number never begins a longer number.
    func begins(_ other: Word) -> Bool {
        guard other.text.utf8.starts(with: text.utf8) else {
            return !hasDigits && other.plain.utf8.starts(with: plain.utf8)
        }
        return text.utf8.last?.isDigit != true || other.text.utf8.dropFirst(text.utf8.count).first?.isDigit != true
    }

    private static func stem(of word: String, among innerTerms: ArraySlice<Substring.UTF8View>) -> String? {
        for article in WordTable.elidedArticles where word.utf8.starts(with: article.utf8) {
            let rest = word.utf8.dropFirst(article.utf8.count)
            if innerTerms.contains(where: { $0.elementsEqual(rest) }) { return String(decoding: rest, as: UTF8.self) }
        }
        return nil
    }

    private static func plain(_ text: String) -> String {
        String(unsafeUninitializedCapacity: text.utf8.count) { bytes in
            var count = 0
            var previous: Unicode.Scalar = " "
            for scalar in text.unicodeScalars {
                defer { previous = scalar }
                // Folding has already made `u` of `ü`, so its other spelling loses its `e`. Likewise `aa` for `å`.
                if (scalar == "e" && previous.takesUmlaut) || (scalar == "a" && previous == "a") { continue }
                // Catalan writes `ny` for `ñ`, which folding has made `n`.
                if previous == "y", scalar.mayFollowTilde, count > 2, bytes[count - 2] == UInt8(ascii: "n") {
                    count -= 1
                }
                UTF8.encode(scalar.asHiragana) { byte in
                    bytes[count] = byte
                    count += 1
                }
            }
            return count
        }
    }

    private static func shorteningEnding(of word: String) -> String {
        guard let (stem, ending) = splitEnding(of: word) else { return word }
        return stem + ending.short
    }

    /// Nil for a word that is no compound with one of the table's endings.
    static func splitEnding(of word: String) -> (stem: String, ending: (long: String, short: String))? {
        let bytes = word.utf8
        guard bytes.count > 3, let last = bytes.last else { return nil }
        let ending = WordTable.endingsByLastByte[Int(last)].first { long, _ in
            bytes.count >= long.utf8.count + 3 && bytes.suffix(long.utf8.count).elementsEqual(long.utf8)
        }
        return ending.map { (String(decoding: bytes.dropLast($0.long.utf8.count), as: UTF8.self), $0) }
    }

    static let longestShorthand: Int = 4
    /// The fewest letters of a word in a script that is written without spaces.
    static let shortestUnspacedWord: Int = 2
    /// The fewest letters of a compound's last part.
    private static let shortestEnd: Int = 4

    /// How many typos a typed word may have. Short words are too like each other, and a number is never corrected.
    var mostTypos: Int { hasDigits ? 0 : Self.mostTypos(in: text) }

    private static func mostTypos(in spelling: String) -> Int {
        switch spelling.unicodeScalars.count {
        case ..<4, 40...: 0
        case ..<8: 1
        default: 2
        }
    }

    /// The typos that turn another word into this typed one. Nil where that takes too many.
    func typos(from other: Word) -> Int? {
        guard !other.hasDigits, case let mostTypos = mostTypos, mostTypos > 0 else { return nil }
        // One letter of these scripts says as much as a syllable or a word, so only a swap or a gap is a slip.
        if text.unicodeScalars.contains(where: \.isWrittenWithoutSpaces) {
            let hasSameLetters = plain.unicodeScalars.sorted() == other.plain.unicodeScalars.sorted()
            return (hasSameLetters && EditDistance.between(plain, other.plain) == 1) || lacksMiddle(of: other) ? 1 : nil
        }
        let spellings =
            text == key && other.text == other.key ? [(text, other.text)] : [(text, other.text), (key, other.key)]
        let counts = spellings.compactMap { typed, meant -> Int? in
            // An ending that was cut short earns no typos: "unipl" is not two slips from "union".
            let mostTypos = Self.mostTypos(in: typed)
            guard abs(typed.unicodeScalars.count - meant.unicodeScalars.count) <= mostTypos else { return nil }
            // The first letter is seldom the wrong one, and changing it often makes another place's name.
            let firstLetterCost = typed.unicodeScalars.prefix(2).contains { $0 == meant.unicodeScalars.first } ? 0 : 1
            let count = firstLetterCost + EditDistance.between(typed, meant)
            return count <= mostTypos ? count : nil
        }
        return counts.min()
    }

    /// Whether it is several words in a script without spaces, and so long enough to tell a name that has one more.
    var mayLackItsMiddle: Bool {
        !hasDigits && text.count > 2 * Self.shortestUnspacedWord
            && text.unicodeScalars.allSatisfy(\.isWrittenWithoutSpaces)
    }

    /// Whether another is this with a short word put in. One letter, such as that for "north", makes another place.
    private func lacksMiddle(of other: Word) -> Bool {
        let (short, long, shortest) = (Array(plain), Array(other.plain), Self.shortestUnspacedWord)
        guard mayLackItsMiddle, (shortest...short.count / 2).contains(long.count - short.count) else { return false }
        return (shortest...short.count - shortest).contains { split in
            long.starts(with: short[..<split]) && long.suffix(short.count - split) == short[split...]
        }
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

extension Unicode.Scalar {
    /// Each katakana letter lies this far after its hiragana.
    private static let kanaDistance: UInt32 = 0x60

    var takesUmlaut: Bool { self == "a" || self == "o" || self == "u" }

    var mayFollowTilde: Bool { self == "a" || self == "o" }

    var asHiragana: Unicode.Scalar {
        ("ァ"..."ヶ").contains(self) ? Unicode.Scalar(value - Self.kanaDistance) ?? self : self
    }

    var asKatakana: Unicode.Scalar {
        ("ぁ"..."ゖ").contains(self) ? Unicode.Scalar(value + Self.kanaDistance) ?? self : self
    }
}
