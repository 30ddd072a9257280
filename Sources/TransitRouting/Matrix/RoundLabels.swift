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
