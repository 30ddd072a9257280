/// What a word does in the name of a stop.
enum WordRole {
    /// A proper name: any word that the table lacks.
    case name
    /// Joins other words, as "and" and "de" do. It may be typed or left out freely.
    case link
    /// Says which side of a corner a stop is on.
    case side
    /// Comes before the number of a platform or bay.
    case berth
    /// Says that this is a stop, as "station" and "tram" do. People add it to names that lack it.
    case station
    /// A kind of street. Many feeds leave these out.
    case street
    /// A kind of square, after which its stop is often named without it.
    case square
    /// Marks a town's main station, as "junction" and "central" do.
    case hub
    /// A kind of place that every town has, or a person's title.
    case landmark
    /// Makes the name of another place, as "north", "new" and "airport" do.
    case qualifier

    /// Whether a name with such a word may be another place than the name without it.
    var tellsPlacesApart: Bool {
        switch self {
        case .link, .side, .berth, .station, .street: false
        case .name, .square, .hub, .landmark, .qualifier: true
        }
    }
}

/// The words that are short for each other, and those that say little, in the languages of large feeds.
enum WordTable {
    struct Entry {
        /// That of its first meaning.
        let role: WordRole
        /// Indexes into the table's meanings.
        var meanings: [Int]
    }

    /// Each meaning is a range of `words`.
    private static let table: (entries: [String: Entry], words: [String], meanings: [Range<Int>]) = {
        var entries: [String: Entry] = Dictionary(minimumCapacity: 768)
        var words: [String] = []
        var ranges: [Range<Int>] = []
        for (role, text) in meanings {
            // Every search waits for this, and `split` is slow. So is an array of its own for each word.
            let bytes = Array(text.utf8) + [UInt8(ascii: ",")]
            var start = 0
            for (end, byte) in bytes.enumerated() where byte == UInt8(ascii: " ") || byte == UInt8(ascii: ",") {
                if start < end { words.append(String(decoding: bytes[start..<end], as: UTF8.self)) }
                start = end + 1
                guard byte == UInt8(ascii: ",") else { continue }
                let range = (ranges.last?.upperBound ?? 0)..<words.count
                let entry = Entry(role: role, meanings: [ranges.count])
                for word in words[range] {
                    guard let earlier = entries.updateValue(entry, forKey: word) else { continue }
                    entries[word] = Entry(role: earlier.role, meanings: earlier.meanings + entry.meanings)
                }
                ranges.append(range)
            }
        }
        return (entries, words, ranges)
    }()

    static let endingsByLastByte: [[(long: String, short: String)]] = endings.reduce(
        into: Array(repeating: [], count: 256)
    ) { $0[Int($1.long.utf8.last ?? 0)].append($1) }

    static var allWords: [String] { table.words }

    static func entry(for word: String) -> Entry? {
        table.entries[word]
    }

    /// The words that have a meaning.
    static func spellings(of meaning: Int) -> ArraySlice<String> {
        table.words[table.meanings[meaning]]
    }
}
