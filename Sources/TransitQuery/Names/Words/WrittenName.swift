import TransitModel
import TransitStore

/// The words of a stop's name, and what its punctuation and their order say about each.
struct WrittenName {
    struct Marks {
        /// It is the first word, or follows a dash, a slash or the like.
        var beginsPart: Bool = false
        var isInBrackets: Bool = false
        /// A full stop follows it, so it may be the start of a longer word.
        var isCutShort: Bool = false
        /// It tells only the stops of one place apart, as "Bay 4", "(C)" and a code such as "AB123" do.
        var isLabel: Bool = false
    }

    private(set) var words: [Word] = []
    /// One for each word.
    private(set) var marks: [Marks] = []
    /// How many words come before its first comma, which in many feeds are its town's. Nil where it has no comma.
    private(set) var wordsBeforeComma: Int?

    /// `terms` are what the index holds for the name.
    init(_ name: String, terms: [Substring.UTF8View]) {
        var folded: [String] = []
        var next = Marks(beginsPart: true)
        var rest = name.utf8[...]
        while !rest.isEmpty {
            let end = rest.firstIndex(where: Self.isPunctuation) ?? rest.endIndex
            let piece = NameFolding.words(in: String(Substring(rest[..<end])))
            for word in piece {
                folded.append(word)
                marks.append(next)
                next.beginsPart = false
            }
            guard end < rest.endIndex else { break }
            if rest[end] == UInt8(ascii: ","), wordsBeforeComma == nil { wordsBeforeComma = folded.count }
            switch Unicode.Scalar(rest[end]) {
            case ".": if !piece.isEmpty { marks[marks.count - 1].isCutShort = true }
            case "(", "[": next = Marks(beginsPart: true, isInBrackets: true)
            case ")", "]": next = Marks(beginsPart: true)
            default: next.beginsPart = true
            }
            rest = rest[end...].dropFirst()
        }
        let innerTerms = terms.dropFirst(folded.count)
        words = folded.map { Word($0, innerTerms: innerTerms) }
        markLabels()
    }

    private static func isPunctuation(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case ".", "(", ")", "[", "]", "-", "/", ",", "|", "&", "@", ":": true
        default: false
        }
    }

    private mutating func markLabels() {
        var isInBerth = false
        for position in words.indices {
            let word = words[position]
            guard word.hasDigits || word.isLoneLetter else {
                isInBerth = false
                continue
            }
            let previous = position > 0 ? words[position - 1] : nil
            if let previous, previous.role == .berth || (previous.text == "stop" && position > 1) {
                marks[position - 1].isLabel = true
                isInBerth = true
            }
            let isLast = position == words.count - 1
            let isLetterOfStop = word.isLoneLetter && isLast && previous?.role == .station
            let isLeadingCode = word.isCode && marks[position].beginsPart && !isLast && !marks[position + 1].beginsPart
            marks[position].isLabel =
                isInBerth || isLetterOfStop || isLeadingCode || marks[position].isInBrackets

            // The C of "Bay C" is not short for "calle", though the N of "Elm (N)" may be for "north".
            guard word.isLoneLetter else { continue }
            if isInBerth || (marks[position].isLabel && word.role != .qualifier) { words[position].meanings = [] }
            if word.role == .street, !marks[position].isCutShort { words[position].role = .name }
        }
    }
}

extension Word {
    /// Two or three letters and then a number. With one letter it is as often a road, such as the A12.
    fileprivate var isCode: Bool {
        let letters = text.utf8.prefix { !$0.isDigit }
        return hasDigits && (2...3).contains(letters.count) && letters.allSatisfy { $0 < 0x80 }
            && text.utf8.dropFirst(letters.count).allSatisfy(\.isDigit)
    }
}
