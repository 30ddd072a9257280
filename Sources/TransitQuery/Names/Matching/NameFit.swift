import TransitModel

/// How well a stop's name fits what was typed.
struct NameFit {
    /// What each liberty adds to `looseness`. Other spellings of a word add nothing.
    enum Cost {
        static let passedOverWord: Int = 1
        static let partOfAWord: Int = 1
        static let description: Int = 2
        static let contraction: Int = 2
        static let initials: Int = 3
        static let typo: Int = 3
        static let doubtfulWord: Int = 4
        /// A few letters are in so many long words that a typo is clearly the better reading.
        static let contractionOfALongWord: Int = 5
    }

    var looseness: Int = 0
    /// The words of the name that were not typed in full, without those that say nothing of the place.
    var untyped: Set<String> = []
    /// Those of them that are part of the name proper: no lone letters, and nothing in brackets.
    var missingWords: [Word] = []
    /// Whether the typed words begin the name or a part of it: "Lawn" does in "Elm/Lawn Rd", but not in "Oak Lawn".
    var leadsName: Bool = false
    /// Whether it `isWhole` after its first comma, as "Elmton, Town Hall" is for "town hall".
    var isWholeButForTown: Bool = false
    var hasUnfinishedWords: Bool = false
    /// What a typed word such as "tram" means, where the name lacks it.
    var passedOverModes: [Mode] = []
    /// Settles a tie: 1 for words in another order than the name's, and 1 for each "and" or 駅 that the name lacks.
    var rewordings: Int = 0
    /// Whether each typed word, just as it is, begins a word of the name.
    var isLiteral: Bool = false
    /// Whether it fits only in ways that keep the sense: other spellings, and words left unfinished.
    var isRespelling: Bool = true
    /// If not, the stop is good enough to offer, but not to take.
    var isConvincing: Bool = true

    /// Whether all of the name was typed, but for words such as "station".
    var isWhole: Bool { missingWords.allSatisfy { $0.role == .station } }

    /// Whether the name is that of a station called after the typed words, such as "X Junction" or "X Hbf".
    var namesTheirStation: Bool { missingWords.allSatisfy { $0.role == .station || $0.role == .hub } }

    /// For sorting, best first.
    var rank: (Int, Int, Int) { (looseness, untypedCount, rewordings) }

    /// Lone letters, such as the S and U of German stations, do not make a name much longer.
    var untypedCount: Int { untyped.count { $0.unicodeScalars.count > 1 } }

    /// Whether nobody who typed those words would mean the other name and not this one.
    func clearlyBeats(_ other: NameFit) -> Bool {
        switch other.looseness - looseness {
        case ..<0: false
        case 0 where untyped == other.untyped: rewordings < other.rewordings
        // "San Francisco" beats "South San Francisco", but "Bedford Av" does not beat "Bedford Park".
        case 0: untyped.isSubset(of: other.untyped)
        case 1: untyped.isEmpty || untypedCount <= other.untypedCount
        default: true
        }
    }
}
