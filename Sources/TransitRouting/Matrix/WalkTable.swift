import TransitModel

/// The walks from each stop to some targets, laid out so that eight are taken at once.
///
/// With long walks, each stop has a hundred. Targets that lie near each other share a *block*, so those lie in a few.
struct WalkTable: Sendable {
    typealias Block = SIMD8<Int32>

    /// The walks that are too many to list, and are worked out as a search needs them.
    struct Crowds: Sendable {
        var atStop: [Int: Surroundings] = [:]
        var targetsAtStop: IndexMap<RoutingStop, [Int]> = IndexMap(default: [])
        /// What each of them takes at least.
        var leastSeconds: Int = 0
    }

    /// The seconds of a walk that there is not. With any time of a search, it still fits in 32 bits.
    fileprivate static var noWalk: Int32 { 1 << 30 }

    /// By stop: the blocks that it has walks to. `seconds` has the walks at the same places.
    fileprivate var blockNumbers: Lists<Int32> = Lists()
    fileprivate var seconds: [Block] = []
    /// Block after block.
    fileprivate var targets: [Int] = []
    fileprivate var placeOfTarget: [Int] = []
    fileprivate var crowds: Crowds = Crowds()

    init() {}

    /// `walks` are by stop, and `positions` by target.
    init(_ walks: [[FlatNetwork.Step]], crowds: Crowds = Crowds(), to positions: [Coordinate?]) {
        self.crowds = crowds
        let order = positions.map { $0?.placeOnCurve ?? 0 }
        targets = positions.indices.sorted { order[$0] < order[$1] }
        placeOfTarget = targets
        for (place, target) in targets.enumerated() { placeOfTarget[target] = place }

        // By block: where it last went into `seconds`.
        var lastPlaces = [Int](repeating: -1, count: blockCount)
        for steps in walks {
            let first = seconds.count
            var numbers: [Int32] = []
            for step in steps {
                let (block, slot) = placeOfTarget[Int(step.target)].quotientAndRemainder(dividingBy: Block.scalarCount)
                if lastPlaces[block] < first {
                    lastPlaces[block] = seconds.count
                    numbers.append(Int32(block))
                    seconds.append(Block(repeating: Self.noWalk))
                }
                seconds[lastPlaces[block]][slot] = min(step.seconds, seconds[lastPlaces[block]][slot])
            }
            blockNumbers.append(numbers)
        }
    }

    fileprivate var blockCount: Int { targets.count / Block.scalarCount + 1 }
}

/// Finds when the first of some walkers gets to each target of a `WalkTable`.
struct Walkers {
    /// Those who have set out into a crowd.
    private final class InCrowds {
        var walkers: [(from: Surroundings, time: Int)] = []
    }

    private let table: WalkTable
    /// By block.
    private let earliest: UnsafeMutableBufferPointer<WalkTable.Block>
    private let reachedBlocks: BitSet
    /// Nil where the table has no crowds.
    private let inCrowds: InCrowds?

    init(along table: WalkTable, in memory: SearchMemory) {
        self.table = table
        earliest = memory.buffer(repeating: WalkTable.Block(repeating: WalkTable.noWalk), count: table.blockCount)
        reachedBlocks = BitSet(count: table.blockCount, in: memory)
        inCrowds = table.crowds.atStop.isEmpty ? nil : InCrowds()
    }

    @inline(__always)
    func setOut(from stop: Int, at time: Int) {
        let (earliest, reachedBlocks, start) = (earliest, reachedBlocks, Int32(max(0, time)))
        if let inCrowds, let crowd = table.crowds.atStop[stop] { inCrowds.walkers.append((crowd, Int(start))) }
        table.blockNumbers.elements.withUnsafeBufferPointer { numbers in
            table.seconds.withUnsafeBufferPointer { seconds in
                for place in table.blockNumbers.indices(of: stop) {
                    let block = Int(numbers[place])
                    earliest[block] = pointwiseMin(earliest[block], seconds[place] &+ start)
                    reachedBlocks.insert(block)
                }
            }
        }
    }

    /// Hands over each target that they get to, with the earliest time, and forgets them.
    @inline(__always)
    func arrive(_ body: (_ target: Int, _ time: Int) -> Void) {
        if let inCrowds { crossCrowds(inCrowds) }
        reachedBlocks.forEachNumber { block in
            let times = earliest[block]
            earliest[block] = WalkTable.Block(repeating: WalkTable.noWalk)
            for slot in 0..<WalkTable.Block.scalarCount where times[slot] < WalkTable.noWalk {
                body(table.targets[block * WalkTable.Block.scalarCount + slot], Int(times[slot]))
            }
        }
        reachedBlocks.removeAll()
    }

    private func crossCrowds(_ inCrowds: InCrowds) {
        for arrival in Surroundings.soonestArrivals(of: inCrowds.walkers, takingAtLeast: table.crowds.leastSeconds) {
            for target in table.crowds.targetsAtStop[arrival.stop] {
                let (block, slot) = table.placeOfTarget[target].quotientAndRemainder(
                    dividingBy: WalkTable.Block.scalarCount)
                earliest[block][slot] = min(earliest[block][slot], Int32(clamping: arrival.seconds))
                reachedBlocks.insert(block)
            }
        }
        inCrowds.walkers.removeAll(keepingCapacity: true)
    }
}

extension Coordinate {
    /// Its place along a Z-shaped curve through squares of about 10 m. Positions near on the curve are near on the map.
    fileprivate var placeOnCurve: Int {
        let (row, column) = (Int((latitude + 90) * 10_000), Int((longitude + 180) * 10_000))
        return (0..<22).reduce(0) { $0 | (row >> $1 & 1) << (2 * $1 + 1) | (column >> $1 & 1) << (2 * $1) }
    }
}
