/// The arrivals at each block of destinations from one origin, over the minutes of a window.
///
/// Many minutes share their arrivals, since their riders wait for the same vehicle. So only the steps are kept.
/// Times are seconds from the start of the window.
struct ArrivalSteps {
    typealias Block = WalkTable.Block

    /// Whoever sets out at this minute, or at an earlier one that has no step of its own, arrives at these times.
    private struct Step {
        let arrivals: Block
        let minute: Int
        /// The block's step at a later minute.
        let later: Int
    }

    /// The travel times of one step: `count` of them, a minute apart, from the shortest up.
    private struct Series {
        let wholeMinutes: Block
        let seconds: Block
        let count: Block
    }

    private let window: DepartureWindow
    /// Step 0 comes after the last of each block, and arrives nowhere.
    private var steps: [Step] = [Step(arrivals: WalkTable.never, minute: .max, later: 0)]
    /// By block.
    private var earliestSteps: [Int]
    // Room to work in, which is kept to spare allocations.
    private var series: [Series] = []
    private var secondsInMinute: [Block] = []

    init(blockCount: Int, window: DepartureWindow) {
        self.window = window
        earliestSteps = Array(repeating: 0, count: blockCount)
    }

    /// Minutes have to come latest first, and each at most once for a block.
    @inline(__always)
    mutating func arrive(at block: Int, times: Block, minute: Int) {
        let known = steps[earliestSteps[block]].arrivals
        guard any(times .< known) else { return }
        steps.append(Step(arrivals: known.lowered(to: times), minute: minute, later: earliestSteps[block]))
        earliestSteps[block] = steps.count - 1
    }

    mutating func removeAll() {
        earliestSteps = Array(repeating: 0, count: earliestSteps.count)
        steps.removeLast(steps.count - 1)
    }

    /// Hands over each destination that is in reach at a percentile, by its place among the blocks' slots.
    @inline(__always)
    mutating func forEachTravelTime(atPercentile percentile: Int, _ body: (_ place: Int, _ seconds: Int32) -> Void) {
        let (rank, length) = (Int32(window.rank(ofPercentile: percentile)), window.length)
        for block in earliestSteps.indices where earliestSteps[block] != 0 {
            listSeries(from: earliestSteps[block])
            travelTimes(ofRank: rank).forEachSlot { if $1 <= length { body(block * Block.scalarCount + $0, $1) } }
        }
    }

    private mutating func listSeries(from earliest: Int) {
        series.removeAll(keepingCapacity: true)
        var (next, minuteBefore) = (earliest, -1)
        while next != 0 {
            let step = steps[next]
            let shortest = step.arrivals &- Int32(60 * step.minute)
            let (minutes, count) = (shortest / 60, Block(repeating: Int32(step.minute - minuteBefore)))
            series.append(Series(wholeMinutes: minutes, seconds: shortest &- minutes &* 60, count: count))
            (next, minuteBefore) = (step.later, step.minute)
        }
    }

    /// The longest time that fewer than `rank` are shorter than: first its whole minutes, and then its seconds.
    /// Where too few minutes arrive, it is longer than the window allows.
    private mutating func travelTimes(ofRank rank: Int32) -> Block {
        let minutes = Self.greatest(upTo: window.length / 60 + 1, below: Block(repeating: rank), countShorter)
        secondsInMinute.removeAll(keepingCapacity: true)
        for one in series {
            let isElsewhere = (minutes .< one.wholeMinutes) .| (minutes .>= one.wholeMinutes &+ one.count)
            secondsInMinute.append(one.seconds.replacing(with: WalkTable.never, where: isElsewhere))
        }
        let seconds = Self.greatest(upTo: 59, below: rank &- countShorter(thanMinutes: minutes)) { guess in
            secondsInMinute.reduce(.zero) { $0 &+ Block.zero.replacing(with: Block.one, where: $1 .< guess) }
        }
        return minutes &* 60 &+ seconds
    }

    @inline(__always)
    private func countShorter(thanMinutes minutes: Block) -> Block {
        series.reduce(.zero) { $0 &+ (minutes &- $1.wholeMinutes.lowered(to: minutes)).lowered(to: $1.count) }
    }

    /// In each slot, the greatest whole number whose `count` is below a limit. It has no more bits than `most`, and is
    /// found a bit at a time, which takes the same steps for all slots.
    @inline(__always)
    private static func greatest(upTo most: Int, below limit: Block, _ count: (Block) -> Block) -> Block {
        var found = Block.zero
        for bit in (0..<most.bitWidth - most.leadingZeroBitCount).reversed() {
            let guess = found &+ Int32(1 << bit)
            found.replace(with: guess, where: count(guess) .< limit)
        }
        return found
    }
}
