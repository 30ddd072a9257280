/// Numbers from 0, as a bit for each. Copies share their bits.
struct BitSet {
    private let words: UnsafeMutableBufferPointer<UInt>
    /// A bit for each word that has any, so that a few numbers among many are quick to find.
    private let usedWords: UnsafeMutableBufferPointer<UInt>

    init(count: Int, in memory: Arena) {
        words = memory.buffer(repeating: 0, count: count / 64 + 1)
        usedWords = memory.buffer(repeating: 0, count: count / 4096 + 1)
    }

    var isEmpty: Bool { usedWords.allSatisfy { $0 == 0 } }

    @inline(__always)
    func insert(_ number: Int) {
        words[number >> 6] |= 1 &<< number
        usedWords[number >> 12] |= 1 &<< (number >> 6)
    }

    @inline(__always)
    func contains(_ number: Int) -> Bool {
        words[number >> 6] & 1 &<< number != 0
    }

    /// In rising order.
    @inline(__always)
    func forEachNumber(_ body: (Int) throws -> Void) rethrows {
        try forEachUsedWord { word in try Self.forEachBit(of: words[word], from: word << 6, body) }
    }

    func removeAll() {
        forEachUsedWord { words[$0] = 0 }
        usedWords.update(repeating: 0)
    }

    @inline(__always)
    private func forEachUsedWord(_ body: (Int) throws -> Void) rethrows {
        for place in usedWords.indices { try Self.forEachBit(of: usedWords[place], from: place << 6, body) }
    }

    @inline(__always)
    private static func forEachBit(of word: UInt, from first: Int, _ body: (Int) throws -> Void) rethrows {
        var rest = word
        while rest != 0 {
            try body(first | rest.trailingZeroBitCount)
            rest &= rest &- 1
        }
    }
}
