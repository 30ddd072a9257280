import TransitModel
import TransitSQLite

/// `_place_names`, which numbers all names of places from the shortest, and `_place_words`, which lists the names that
/// have each word.
///
/// It is no FTS5 index, since one text is read in many ways: as a name, an address or a corner, with or without a town.
/// Each word's list is read once into a `PlaceNameSet`, and each reading only combines those. The words by themselves
/// are also all that a search for typos has to read.
package struct PlaceNamesTable {
    /// What a listed word says about a name.
    package enum WordUse: Int, Sendable {
        case inName
        /// It is the first letter of a word of the name. That spares a look at every word with that letter.
        case initial
        /// It is in the place's kind, address or locality.
        case inContext
        /// The empty word lists all names of streets.
        case ofStreet
        /// The empty word lists all names of notable places.
        case ofNotable
    }

    private static let listsSQL: String = "SELECT names FROM _place_words WHERE use = ? AND word BETWEEN ? AND ?"
    /// It sorts after all that a word can go on with.
    private static let lastLetter: String = "\u{10FFFF}"

    let database: Database

    /// The names that have any of some terms.
    package func names(withOneOf terms: [IndexTerm], _ use: WordUse) throws -> PlaceNameSet {
        let last = try database.fetchFirst("SELECT max(name_key) FROM _place_names") { try $0.smallInt(at: 0) } ?? 0
        var names = PlaceNameSet(count: max(0, last) + 1)
        for term in terms {
            let arguments: Arguments =
                switch term {
                case .whole(let word): [use.rawValue, word, word]
                case .beginning(let letter) where use == .inName && letter.unicodeScalars.count == 1:
                    [WordUse.initial.rawValue, letter, letter]
                case .beginning(let start):
                    [
                        use.rawValue, NameFolding.indexedPrefix(of: start),
                        NameFolding.indexedPrefix(of: start) + Self.lastLetter,
                    ]
                }
            try database.forEachRow(Self.listsSQL, arguments) { row in
                var (unpacker, number) = (NumberUnpacker(row.bytes(at: 0)), 0)
                while !unpacker.isAtEnd {
                    number = try unpacker.nextIndex(after: number)
                    guard number <= last else { throw TransitError.damaged("a place's name is missing") }
                    names.insert(number)
                }
            }
        }
        return names
    }

    package func name(numbered number: Int) throws -> (text: String, place: PlaceKey) {
        try database.fetchRow(
            "place's name", "SELECT name, place_key FROM _place_names WHERE name_key = ?", key: number
        ) { ($0.string(at: 0), $0.key(at: 1)) }
    }

    /// Hands over the words of names that have some beginning and length, with spaces between them. The bytes last only
    /// for the call.
    package func withWords(
        beginning start: String, lengths: ClosedRange<Int>, _ body: (UnsafeRawBufferPointer) -> Void
    ) throws {
        try database.forEachRow(
            """
            SELECT group_concat(word, ' ') FROM _place_words
            WHERE use = ? AND word BETWEEN ? AND ? AND length(word) BETWEEN ? AND ?
            """, [WordUse.inName.rawValue, start, start + Self.lastLetter, lengths.lowerBound, lengths.upperBound]
        ) { body($0.bytes(at: 0)) }
    }

    func otherNames() throws -> [PlaceKey: [String]] {
        var names: [PlaceKey: [String]] = [:]
        let sql = "SELECT place_key, n.name FROM _place_names n JOIN _places p USING (place_key) WHERE n.name != p.name"
        try database.forEachRow(sql, []) { names[$0.key(at: 0), default: []].append($0.string(at: 1)) }
        return names
    }

    func insert(_ index: PlaceIndex) throws {
        for (number, name) in index.names.enumerated() {
            try database.executeUpdate("INSERT INTO _place_names VALUES (?, ?, ?)", [number, name.place, name.text])
        }
        for list in index.lists {
            try database.executeUpdate(
                "INSERT INTO _place_words VALUES (?, ?, ?)", [list.use.rawValue, list.word, list.packer.bytes])
        }
    }
}

/// Some of the names of places, as a bit for each.
package struct PlaceNameSet {
    private var bits: [UInt64]

    fileprivate init(count: Int) {
        bits = Array(repeating: 0, count: count / 64 + 1)
    }

    package var isEmpty: Bool { bits.allSatisfy { $0 == 0 } }

    package mutating func formIntersection(_ other: PlaceNameSet) {
        for index in bits.indices { bits[index] &= other.bits[index] }
    }

    /// Hands over their numbers, and so the shortest names first, until `body` returns false.
    package func forEachNumber(_ body: (Int) throws -> Bool) rethrows {
        for (index, var rest) in bits.enumerated() {
            while rest != 0 {
                guard try body(index * 64 + rest.trailingZeroBitCount) else { return }
                rest &= rest - 1
            }
        }
    }

    fileprivate mutating func insert(_ number: Int) {
        bits[number >> 6] |= 1 &<< UInt64(number & 63)
    }
}
