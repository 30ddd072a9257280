import TransitModel

/// Pairs typed words with the words of one name, from the surest way to the loosest. Each word is used once.
struct NameComparison {
    private static let mostTypos: Int = 2
    /// A contraction that leaves out more letters than this is a doubtful one.
    private static let mostLettersContracted: Int = 6
    /// How many words may be written as one, or by their initials.
    static let runLengths: [Int] = [2, 3]

    private let typed: TypedName
    private let name: WrittenName
    private let terms: [Substring.UTF8View]
    /// For each typed word, the position in the name that it is paired with.
    private var partners: [Int?]
    private var isUsed: [Bool]
    /// The positions in the name whose words were typed in full, in one spelling or another.
    private var isTypedInFull: [Bool]
    private var fit: NameFit = NameFit()
    private var typoCount: Int = 0
    private var correctedPositions: [Int] = []
    /// Initials and words cut short fit far too many names to count by themselves.
    private var hasSolidPair: Bool = false

    private var words: [Word] { name.words }

    /// Nil where the name does not fit. `terms` is what the index holds for it.
    static func fit(of name: String, terms: String, to typed: TypedName) -> NameFit? {
        var comparison = NameComparison(name: name, terms: terms, typed: typed)
        return comparison.run()
    }

    private init(name: String, terms: String, typed: TypedName) {
        self.typed = typed
        self.terms = terms.utf8.split(separator: UInt8(ascii: " "))
        self.name = WrittenName(name, terms: self.terms)
        partners = typed.words.map { _ in nil }
        isUsed = self.name.words.map { _ in false }
        isTypedInFull = isUsed
    }

    private mutating func run() -> NameFit? {
        pairWords { $0.text == $1.text }
        pairRuns { word, run, _ in word.isCompound(of: run) }
        pairWords { !$1.isLoneLetter && $0.isSame(as: $1) }
        pairWords { $1.namesSide(of: $0) }
        let terms = terms
        let partCount = pairWords(inFull: false) { typed, word in
            typed.begins(word) || Self.begins(typed, inside: word, terms: terms)
        }
        hasSolidPair =
            typed.words.indices.contains { partners[$0] != nil && ![.link, .side].contains(typed.words[$0].role) }
            || !partners.contains(nil)
        pairWords { $0.isSame(as: $1) }
        let initialsCount = pairRuns { word, run, isTyped in isTyped && word.isInitials(of: run) }
        var cutCount = pairWordsCutShort()
        var shorthandCost = 0
        if typed.isLoose {
            pairTypos()
            shorthandCost = pairShorthand()
        }
        cutCount += pairInitialsOfPeople()
        if typed.isLoose { pairEndsOfCompounds() }
        guard hasSolidPair, passOverTheRest(hasPartsOfWords: partCount + cutCount > 0), typoCount <= Self.mostTypos
        else { return nil }

        fit.looseness += (partCount + initialsCount + cutCount) * NameFit.Cost.partOfAWord
        fit.looseness += shorthandCost + typoCount * NameFit.Cost.typo
        if initialsCount + cutCount + shorthandCost + typoCount > 0 { fit.isRespelling = false }
        fit.hasUnfinishedWords = partCount > 0
        describeWhatIsLeft()
        return fit
    }

    private mutating func describeWhatIsLeft() {
        let untyped = untypedPositions
        // A slip may be for either of two words, so neither name is typed more fully than the other.
        fit.untyped = Set((untyped + correctedPositions).map { words[$0].identity })
        let missing = untyped.filter { !name.marks[$0].isInBrackets && !words[$0].isLoneLetter }
        fit.missingWords = missing.map { words[$0] }
        fit.isWholeButForTown = missing.allSatisfy { $0 < name.wordsBeforeComma ?? 0 || words[$0].role == .station }
        if let first = words.indices.first(where: { isUsed[$0] && words[$0].role != .link }) {
            let start = words[...first].indices.last { name.marks[$0].beginsPart } ?? 0
            fit.leadsName = !untyped.contains {
                (start..<first).contains($0) && words[$0].role.tellsPlacesApart && !words[$0].isLoneLetter
            }
        }
        let order = partners.compactMap { $0 }
        if order != order.sorted() { fit.rewordings += 1 }
        fit.rewordings += zip(typed.words, partners).count { word, partner in
            word.namesAStation && partner.map { words[$0].plain == word.key } == true
        }
        fit.isLiteral = typed.folded.allSatisfy { word in terms.contains { $0.starts(with: word.utf8) } }
    }

    /// Pairs single words that pass a test, and returns how many pairs that made.
    @discardableResult
    private mutating func pairWords(inFull: Bool = true, where passes: (_ typed: Word, Word) -> Bool) -> Int {
        var count = 0
        for index in typed.words.indices where partners[index] == nil {
            // "at" does not begin "Atlantic", unless it is the last word and so may be unfinished.
            if !inFull, typed.role(ifPassedOverAt: index) == .link, index < typed.words.count - 1, index > 0 {
                continue
            }
            guard let position = words.indices.first(where: { !isUsed[$0] && passes(typed.words[index], words[$0]) })
            else { continue }
            pair(index..<index + 1, with: position..<position + 1, inFull: inFull)
            count += 1
        }
        return count
    }

    /// Pairs one word on either side with a run of words on the other, and returns how many pairs that made.
    @discardableResult
    private mutating func pairRuns(where passes: (_ word: Word, _ run: ArraySlice<Word>, _ wordIsTyped: Bool) -> Bool)
        -> Int
    {
        var count = 0
        for index in typed.words.indices where partners[index] == nil {
            for position in words.indices where !isUsed[position] && partners[index] == nil {
                for length in Self.runLengths where partners[index] == nil {
                    let (typedRun, nameRun) = (index..<index + length, position..<position + length)
                    if nameRun.upperBound <= words.count, !isUsed[nameRun].contains(true),
                        passes(typed.words[index], words[nameRun], true)
                    {
                        pair(index..<index + 1, with: nameRun, inFull: true)
                    } else if typedRun.upperBound <= partners.count, partners[typedRun].allSatisfy({ $0 == nil }),
                        passes(words[position], typed.words[typedRun], false)
                    {
                        pair(typedRun, with: position..<position + 1, inFull: true)
                    }
                }
            }
            if partners[index] != nil { count += 1 }
        }
        return count
    }

    /// A word before a full stop may be the start of a typed one. A lone letter is the start of too many.
    private mutating func pairWordsCutShort() -> Int {
        var count = 0
        for position in words.indices where name.marks[position].isCutShort && !isUsed[position] {
            let word = words[position]
            guard !word.hasDigits, !word.isLoneLetter,
                let index = typed.words.indices.first(where: { partners[$0] == nil && word.begins(typed.words[$0]) })
            else { continue }
            pair(index..<index + 1, with: position..<position + 1, inFull: true)
            count += 1
        }
        return count
    }

    /// An initial stands for a first name only in front of the same surname: "Ada Byron" for "A. Byron".
    private mutating func pairInitialsOfPeople() -> Int {
        var count = 0
        for index in typed.words.indices.dropLast().reversed() where partners[index] == nil {
            guard typed.words[index].role != .qualifier, typed.words[index + 1].isProper, let next = partners[index + 1]
            else { continue }
            let initials = (0..<next).reversed().prefix { words[$0].isLoneLetter && name.marks[$0].isCutShort }
            guard let position = initials.first(where: { !isUsed[$0] && words[$0].begins(typed.words[index]) })
            else { continue }
            pair(index..<index + 1, with: position..<position + 1, inFull: true)
            count += 1
        }
        return count
    }

    /// Pairs a name's "NY" with "new york", and "Tmn" with "taman" either way round. Returns what that costs.
    private mutating func pairShorthand() -> Int {
        let wasUsed = isUsed
        let initialsCount = pairRuns { word, run, isTyped in
            !isTyped && word.meanings.isEmpty && word.isInitials(of: run)
        }
        // Three initials that spell no word are no coincidence.
        if words.indices.contains(where: {
            isUsed[$0] != wasUsed[$0] && words[$0].isShorthand && words[$0].text.utf8.count > 2
        }) {
            hasSolidPair = true
        }
        let hasProperPair = typed.words.indices.contains { partners[$0] != nil && typed.words[$0].isProper }
        func pairContractions(leavingOut most: Int) -> Int {
            pairWords { typed, word in
                hasProperPair && abs(typed.text.utf8.count - word.text.utf8.count) <= most
                    && (typed.isContraction(of: word) || word.isContraction(of: typed))
            }
        }
        return initialsCount * NameFit.Cost.initials
            + pairContractions(leavingOut: Self.mostLettersContracted) * NameFit.Cost.contraction
            + pairContractions(leavingOut: .max) * NameFit.Cost.contractionOfALongWord
    }

    /// A name with "Kopfklinik" is worth offering for "klinik". It is never taken, since Northampton is not Hampton.
    private mutating func pairEndsOfCompounds() {
        for index in typed.requiredPositions where partners[index] == nil {
            guard let position = words.indices.first(where: { !isUsed[$0] && typed.words[index].ends(words[$0]) })
            else { continue }
            pair(index..<index + 1, with: position..<position + 1, inFull: false)
            fit.looseness += NameFit.Cost.partOfAWord
            (fit.isConvincing, fit.isRespelling, hasSolidPair) = (false, false, true)
        }
    }

    private mutating func pairTypos() {
        for index in typed.words.indices where partners[index] == nil {
            let word = typed.words[index]
            let choices = words.indices.filter { !isUsed[$0] }.compactMap { position -> (position: Int, typos: Int)? in
                let typos =
                    typed.intended[index]?.isSame(as: words[position]) == true ? 1 : word.typos(from: words[position])
                return typos.map { (position, $0) }
            }
            guard let best = choices.min(by: { $0.typos < $1.typos }) else { continue }
            pair(index..<index + 1, with: best.position..<best.position + 1, inFull: true)
            typoCount += best.typos
            correctedPositions.append(best.position)
            // A short word that fits nothing else is as likely to be a place that the feed does not have.
            let length = word.text.unicodeScalars.count
            let isAlone = typed.requiredPositions.count == 1
            if isAlone, length < 5 || (length < 7 && hasUnusedWords(where: \.tellsPlacesApart)) {
                fit.isConvincing = false
            }
            hasSolidPair = true
        }
    }

    /// Passes over the typed words that found no partner. False where the name cannot do without one of them.
    private mutating func passOverTheRest(hasPartsOfWords: Bool) -> Bool {
        let required = typed.requiredPositions
        for index in typed.words.indices where partners[index] == nil {
            guard !required.contains(index), let role = typed.role(ifPassedOverAt: index) else { return false }
            if typed.intended[index] != nil { typoCount += 1 }
            guard role != .link else {
                guard typed.words[index].role == .link || joinsNeighbours(at: index) else { return false }
                fit.rewordings += 1
                continue
            }
            fit.looseness += NameFit.Cost.passedOverWord
            fit.isRespelling = false
            fit.passedOverModes += WordTable.modes(meantBy: typed.words[index])
            // "Kings Road" is not "Kings Library", and "Penn Station" is neither "Penn Av" nor "Pennsylvania".
            let namesOtherPlace =
                role == .street ? hasUnusedWords { $0.tellsPlacesApart || $0 == .street } : isNameOfAStreet
            if hasPartsOfWords || namesOtherPlace { fit.isConvincing = false }
        }
        return true
    }

    /// Whether the name lacks nothing but "&" where a lone letter was typed: "Elm e Oak" is not "Elm & W Oak".
    private func joinsNeighbours(at index: Int) -> Bool {
        guard index > 0, index + 1 < partners.count, let before = partners[index - 1], let after = partners[index + 1]
        else { return false }
        return (min(before, after)..<max(before, after)).allSatisfy { isUsed[$0] || words[$0].role != .qualifier }
    }

    private mutating func pair(_ indexes: Range<Int>, with positions: Range<Int>, inFull: Bool) {
        for index in indexes { partners[index] = positions.lowerBound }
        for position in positions { (isUsed[position], isTypedInFull[position]) = (true, inFull) }
    }

    /// Whether the name goes on with a kind of street after the one word that was paired.
    private var isNameOfAStreet: Bool {
        guard isUsed.count(where: { $0 }) == 1, let next = isUsed.firstIndex(of: true).map({ $0 + 1 }) else {
            return false
        }
        return next < words.count && words[next].role == .street
    }

    private func hasUnusedWords(where counts: (WordRole) -> Bool) -> Bool {
        untypedPositions.contains { !isUsed[$0] && counts(words[$0].role) }
    }

    /// Leaves out what only tells the stops of one place apart, such as "before" and "Bay 4".
    private var untypedPositions: [Int] {
        words.indices.filter { position in
            let word = words[position]
            let saysLittle = word.role == .side || (word.role == .link && word.text.utf8.count > 1)
            return !isTypedInFull[position] && !saysLittle && !name.marks[position].isLabel
        }
    }

    /// The index also has the parts of a word at which a match may begin: after `l'`, or anywhere in Japanese.
    private static func begins(_ typed: Word, inside word: Word, terms: [Substring.UTF8View]) -> Bool {
        guard !typed.hasDigits else { return false }
        let text = word.text.utf8
        let isIndexedPart = terms.contains { term in
            term.count < text.count && term.starts(with: typed.text.utf8) && text.suffix(term.count).elementsEqual(term)
        }
        return isIndexedPart
            || (typed.text.unicodeScalars.contains(where: \.isWrittenWithoutSpaces)
                && word.plain.utf8.contains(run: typed.plain.utf8))
    }
}

extension Collection<UInt8> {
    func contains(run part: some Collection<UInt8>) -> Bool {
        indices.contains { self[$0...].starts(with: part) }
    }
}
