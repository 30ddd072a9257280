import TransitModel
import TransitSystem

/// The walks from each stop to some targets, laid out so that sixteen are taken at once.
///
/// With long walks, each stop has a hundred. Targets that lie near each other share a *block*, so those lie in a few.
struct WalkTable: Sendable {
    typealias Block = SIMD16<Int32>

    /// The walks that are too many to list, and are worked out as a search needs them.
    struct Crowds: Sendable {
        var atStop: [Int: Surroundings] = [:]
        var targetsAtStop: IndexMap<RoutingStop, [Int]> = IndexMap(default: [])
        /// What each of them takes at least.
        var leastSeconds: Int = 0
    }

    /// The seconds of walks that there are not. With any time of a search, they still fit in 32 bits.
    static var never: Block { Block(repeating: 1 << 30) }

    /// Block after block. The last is filled up with slots that no walk leads to.
    private(set) var targets: [Int] = []
    private var placeOfTarget: [Int] = []
    /// By stop: the blocks that it has walks to. `seconds` has the walks at the same places.
    fileprivate var blockNumbers: Lists<Int32> = Lists()
    fileprivate var seconds: [Block] = []
    fileprivate var crowds: Crowds = Crowds()

    init() {}

    /// `walks` are by stop, and `positions` by target.
    init(_ walks: [[FlatNetwork.Step]], crowds: Crowds = Crowds(), to positions: [Coordinate?]) {
        self.crowds = crowds
        targets = positions.map { $0 ?? Coordinate(latitude: 0, longitude: 0) }.inBlocks(of: Block.scalarCount)
        placeOfTarget = targets
        for (place, target) in targets.enumerated() { placeOfTarget[target] = place }
        targets += repeatElement(0, count: Block.scalarCount - positions.count % Block.scalarCount)

        // By block: where it last went into `seconds`.
        var lastPlaces = [Int](repeating: -1, count: blockCount)
        for steps in walks {
            let first = seconds.count
            var numbers: [Int32] = []
            for step in steps {
                let (block, slot) = place(of: Int(step.target))
                if lastPlaces[block] < first {
                    lastPlaces[block] = seconds.count
                    numbers.append(Int32(block))
                    seconds.append(Self.never)
                }
                seconds[lastPlaces[block]][slot] = min(step.seconds, seconds[lastPlaces[block]][slot])
            }
            blockNumbers.append(numbers)
        }
    }

    var blockCount: Int { targets.count / Block.scalarCount }

    fileprivate func place(of target: Int) -> (block: Int, slot: Int) {
        (placeOfTarget[target] / Block.scalarCount, placeOfTarget[target] % Block.scalarCount)
    }
}

/// Finds when the first of some walkers gets to each target of a `WalkTable`.
struct Walkers {
    private let table: WalkTable
    /// By block.
    private let earliest: UnsafeMutableBufferPointer<WalkTable.Block>
    private let reachedBlocks: BitSet

    init(along table: WalkTable, in memory: Arena) {
        self.table = table
        earliest = memory.buffer(repeating: WalkTable.never, count: table.blockCount)
        reachedBlocks = BitSet(count: table.blockCount, in: memory)
    }

    /// Hands over each block that they get to, with its earliest times. `starts` are by stop.
    @inline(__always)
    func walk(
        from stops: BitSet, at starts: UnsafeMutableBufferPointer<Int32>,
        _ arrive: (_ block: Int, _ times: WalkTable.Block) -> Void
    ) {
        setOut(from: stops, at: starts)
        if !table.crowds.atStop.isEmpty { crossCrowds(from: stops, at: starts) }
        reachedBlocks.forEachNumber { block in
            arrive(block, earliest[block])
            earliest[block] = WalkTable.never
        }
        reachedBlocks.removeAll()
    }

    private func setOut(from stops: BitSet, at starts: UnsafeMutableBufferPointer<Int32>) {
        let (earliest, reachedBlocks, numbers) = (earliest, reachedBlocks, table.blockNumbers)
        table.seconds.withUnsafeBufferPointer { seconds in
            stops.forEachNumber { stop in
                let start = max(0, starts[stop])
                for place in numbers.indices(of: stop) {
                    let block = Int(numbers.elements[place])
                    earliest[block] = earliest[block].lowered(to: seconds[place] &+ start)
                    reachedBlocks.insert(block)
                }
            }
        }
    }

    private func crossCrowds(from stops: BitSet, at starts: UnsafeMutableBufferPointer<Int32>) {
        var walkers: [(from: Surroundings, time: Int)] = []
        stops.forEachNumber { stop in
            if let crowd = table.crowds.atStop[stop] { walkers.append((crowd, max(0, Int(starts[stop])))) }
        }
        for arrival in Surroundings.soonestArrivals(of: walkers, takingAtLeast: table.crowds.leastSeconds) {
            for (block, slot) in table.crowds.targetsAtStop[arrival.stop].map(table.place(of:)) {
                earliest[block][slot] = min(earliest[block][slot], Int32(clamping: arrival.seconds))
                reachedBlocks.insert(block)
            }
        }
    }
}

extension WalkTable.Block {
    /// As `pointwiseMin`, which is not inlined.
    @inline(__always)
    func lowered(to other: Self) -> Self { replacing(with: other, where: other .< self) }

    /// Quicker than subscripts, each of which copies the whole block.
    @inline(__always)
    func forEachSlot(_ body: (_ slot: Int, _ seconds: Int32) -> Void) {
        withUnsafeBytes(of: self) { bytes in
            for (slot, seconds) in bytes.assumingMemoryBound(to: Int32.self).enumerated() { body(slot, seconds) }
        }
    }
}

extension [Coordinate] {
    /// Their numbers, in an order that makes each run of `size` a compact patch: they are halved across their longer
    /// side again and again.
    fileprivate func inBlocks(of size: Int) -> [Int] {
        func ordered(_ numbers: [Int]) -> [Int] {
            guard numbers.count > size else { return numbers }
            func extent(_ values: [Double]) -> Double { (values.max() ?? 0) - (values.min() ?? 0) }
            let (north, east) = (numbers.map { self[$0].latitude }, numbers.map { self[$0].longitude })
            let keys = extent(north) > extent(east) ? north : east
            let sorted = numbers.indices.sorted { keys[$0] < keys[$1] }.map { numbers[$0] }
            let half = (numbers.count + size - 1) / size / 2 * size
            return ordered([Int](sorted[..<half])) + ordered([Int](sorted[half...]))
        }
        return ordered([Int](indices))
    }
}
