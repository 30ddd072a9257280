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
    /// One place at which the table has a word.
    private struct Listing {
        /// Where the word lies in `Index.bytes`.
        let bytes: Range<Int>
        let role: WordRole
        let meaning: Int
        /// The listing before it in the same slot.
        let previous: Int?
    }

    /// A hash table on the table's bytes. Every search waits for it, and a dictionary of its 900 words as strings would
    /// take three times as long to make.
    private struct Index {
        private(set) var bytes: [UInt8] = []
        private(set) var listings: [Listing] = []
        /// The first listing of each meaning, and then their end.
        private(set) var meaningStarts: [Int] = [0]
        /// The last listing in each.
        private(set) var slots: [Int?] = Array(repeating: nil, count: 256)

        init() {
            for (role, text) in meanings {
                var start = bytes.count
                bytes += text.utf8
                bytes.append(UInt8(ascii: ","))
                for end in start..<bytes.count where bytes[end] == UInt8(ascii: " ") || bytes[end] == UInt8(ascii: ",")
                {
                    if start < end { add(start..<end, role: role) }
                    if bytes[end] == UInt8(ascii: ",") { meaningStarts.append(listings.count) }
                    start = end + 1
                }
            }
        }

        static func slot(first: UInt8, last: UInt8, count: Int) -> Int {
            (Int(first) * 31 + Int(last) * 7 + count) % 256
        }

        func word(of listing: Listing) -> String {
            bytes.withUnsafeBytes {
                String(decoding: UnsafeRawBufferPointer(rebasing: $0[listing.bytes]), as: UTF8.self)
            }
        }

        private mutating func add(_ word: Range<Int>, role: WordRole) {
            let slot = Self.slot(first: bytes[word.lowerBound], last: bytes[word.upperBound - 1], count: word.count)
            listings.append(Listing(bytes: word, role: role, meaning: meaningStarts.count - 1, previous: slots[slot]))
            slots[slot] = listings.count - 1
        }
    }

    private static let index: Index = Index()

    static let endingsByLastByte: [[(long: String, short: String)]] = endings.reduce(
        into: Array(repeating: [], count: 256)
    ) { $0[Int($1.long.utf8.last ?? 0)].append($1) }

    static let allWords: [String] = index.listings.map(index.word(of:))

    /// A word's meanings in the order of the table, and its role in the first of them.
    static func entry(for word: String) -> (role: WordRole, meanings: [Int]) {
        var entry: (role: WordRole, meanings: [Int]) = (.name, [])
        guard let first = word.utf8.first, let last = word.utf8.last else { return entry }
        var next = index.slots[Index.slot(first: first, last: last, count: word.utf8.count)]
        while let listing = next.map({ index.listings[$0] }) {
            if listing.bytes.count == word.utf8.count, index.bytes[listing.bytes].elementsEqual(word.utf8) {
                entry = (listing.role, [listing.meaning] + entry.meanings)
            }
            next = listing.previous
        }
        return entry
    }

    /// The words that have a meaning.
    static func spellings(of meaning: Int) -> [String] {
        index.listings[index.meaningStarts[meaning]..<index.meaningStarts[meaning + 1]].map(index.word(of:))
    }

    static func firstSpelling(of meaning: Int) -> String {
        index.word(of: index.listings[index.meaningStarts[meaning]])
    }
}
