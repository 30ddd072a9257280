import TransitStore

/// Finds the words of the index that a typed word may be a misspelling or the end of, or that may be short for it.
///
/// The index cannot be asked for that, so all its names are read. Nearly all their words fail a test that takes no
/// more than a look at their bytes.
struct TypoSearch {
    /// A word's length and the set of its bytes. A typo changes each only a little.
    private struct WordOutline {
        var length: Int = 0
        var first: UInt8 = 0
        var bytes: UInt64 = 0
        /// Its last eight bytes, which are all of most words.
        var tail: UInt64 = 0

        mutating func add(_ byte: UInt8) {
            if length == 0 { first = byte }
            length += 1
            tail = tail << 8 | UInt64(byte)
            bytes |= 1 << UInt64(byte & 63)
        }

        func resembles(_ other: WordOutline, within slack: Int) -> Bool {
            abs(length - other.length) <= slack + 1 && (bytes & ~other.bytes).nonzeroBitCount <= slack
                && (other.bytes & ~bytes).nonzeroBitCount <= slack
        }

        func mayEnd(_ other: WordOutline) -> Bool {
            other.length > length && (tail ^ other.tail) << max(0, 64 - 8 * length) == 0
        }

        func mayBeContracted(to other: WordOutline) -> Bool {
            first == other.first && other.length <= Word.longestShorthand && other.bytes & ~bytes == 0
        }
    }

    let schedule: Schedule

    /// For each typed word, the indexed words that it may stand for.
    func corrections(of typed: TypedName, in scope: FeedScope) throws -> [[String]] {
        try corrections(of: typed.words) { try schedule.tables.stopNames.withAllTerms(among: scope.keys, $0) }
    }

    /// Places have too many words to read. Those that begin like a typed one will do, if need be with a swap or a slip.
    func correctionsAmongPlaces(of typed: TypedName) throws -> [[String]] {
        try typed.words.map { word in
            try corrections(of: [word]) { sift in
                let letters = word.text.unicodeScalars.map(String.init)
                let shortest = min(letters.count, word.key.unicodeScalars.count) - word.mostTypos
                for start in [letters[0], letters[1] + letters[0], letters[1] + letters[2]].uniqued() {
                    try schedule.tables.placeNames.withWords(
                        beginning: start, lengths: shortest...letters.count + word.mostTypos, sift)
                }
            }[0]
        }
    }

    /// `read` hands over indexed words, with spaces between them. It is not called for words too short to correct.
    private func corrections(of typedWords: [Word], read: ((UnsafeRawBufferPointer) -> Void) throws -> Void) throws
        -> [[String]]
    {
        let wanted = typedWords.filter { $0.mostTypos > 0 }.flatMap { word in
            // A letter outside ASCII takes two bytes.
            let slack = word.mostTypos * (word.text.utf8.count > word.text.unicodeScalars.count ? 2 : 1)
            return [word.text, word.key].uniqued().map { spelling in
                (outline: spelling.utf8.reduce(into: WordOutline()) { $0.add($1) }, slack: slack)
            }
        }
        guard !wanted.isEmpty else { return typedWords.map { _ in [] } }

        var similar: Set<String> = []
        try read { terms in
            var outline = WordOutline()
            // Short words that have been tested, each in the slot that its hash picks. The common ones come ever again.
            var tested = [UInt64](repeating: 0, count: 1024)
            for end in 0...terms.count {
                guard end == terms.count || terms[end] == UInt8(ascii: " ") else {
                    outline.add(terms[end])
                    continue
                }
                defer { outline = WordOutline() }
                if outline.length <= 8 {
                    let slot = Int((outline.tail &* 0x9E37_79B9_7F4A_7C15) >> 54)
                    guard tested[slot] != outline.tail else { continue }
                    tested[slot] = outline.tail
                }
                if wanted.contains(where: {
                    $0.outline.resembles(outline, within: $0.slack) || $0.outline.mayBeContracted(to: outline)
                        || $0.outline.mayEnd(outline)
                }) {
                    similar.insert(String(decoding: terms[end - outline.length..<end], as: UTF8.self))
                }
            }
        }
        let words = similar.sorted().map { (term: $0, word: Word($0)) }
        return typedWords.map { typedWord in
            words.filter {
                typedWord.typos(from: $0.word) != nil || $0.word.isContraction(of: typedWord) || typedWord.ends($0.word)
            }.map(\.term)
        }
    }
}
