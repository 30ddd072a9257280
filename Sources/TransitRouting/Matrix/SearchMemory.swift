/// Owns what one thread writes while it searches.
///
/// The buffers are not arrays, whose checks on each write would take a third of a matrix's time. A debug build still
/// checks their bounds. None may outlive this object.
final class SearchMemory {
    private var blocks: [UnsafeMutableRawBufferPointer] = []

    deinit {
        for block in blocks { block.deallocate() }
    }

    func buffer<Element: BitwiseCopyable>(repeating value: Element, count: Int) -> UnsafeMutableBufferPointer<Element> {
        let buffer = UnsafeMutableBufferPointer<Element>.allocate(capacity: count)
        buffer.initialize(repeating: value)
        blocks.append(UnsafeMutableRawBufferPointer(buffer))
        return buffer
    }
}

/// Numbers from 0, as a bit for each. Copies share their bits.
struct BitSet {
    private let words: UnsafeMutableBufferPointer<UInt>
    /// A bit for each word that has any, so that a few numbers among many are quick to find.
    private let usedWords: UnsafeMutableBufferPointer<UInt>

    init(count: Int, in memory: SearchMemory) {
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

/// For each round, the lowest value that each of some things has had in that round or an earlier one.
struct RoundLabels {
    private let memory: SearchMemory
    /// Those past `usedCount` are left from an earlier origin.
    private var rounds: [UnsafeMutableBufferPointer<Int32>]
    private var usedCount: Int = 1
    private var round: Int = 0
    private var current: UnsafeMutableBufferPointer<Int32>

    init(count: Int, in memory: SearchMemory) {
        self.memory = memory
        current = memory.buffer(repeating: .max, count: count)
        rounds = [current]
    }

    /// In the round that began last.
    subscript(index: Int) -> Int { Int(current[index]) }

    mutating func reset() {
        rounds[0].update(repeating: .max)
        usedCount = 1
    }

    /// A search's rounds begin in order. Most searches need far fewer than they are allowed.
    mutating func begin(_ round: Int) {
        if round == rounds.count { rounds.append(memory.buffer(repeating: .max, count: current.count)) }
        if round == usedCount {
            _ = rounds[round].update(fromContentsOf: rounds[round - 1])
            usedCount += 1
        }
        (self.round, current) = (round, rounds[round])
    }

    @inline(__always)
    func lower(_ index: Int, to value: Int) {
        current[index] = Int32(truncatingIfNeeded: value)
        var later = round &+ 1
        while later < usedCount, value < rounds[later][index] {
            rounds[later][index] = Int32(truncatingIfNeeded: value)
            later &+= 1
        }
    }
}
