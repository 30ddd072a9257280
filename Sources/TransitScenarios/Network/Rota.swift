import TransitModel

/// Has the branches and short turns of a line take turns, by their shares of the old runs around each time.
struct Rota {
    /// How many old runs around a time show which ways are served then. Up to four ways divide it evenly.
    private static let sampleSize: Int = 12
    /// What one run is worth. Any number of runs in a sample divides it.
    private static let oneRun: Int = 27_720

    /// In order of time, and not empty.
    private let old: [(way: Int, time: Int)]
    private var credits: [Int: Int] = [:]
    /// By way: the number of its last turn.
    private var lastTurns: [Int: Int] = [:]
    private var turn: Int = 0

    init(following old: [(way: Int, time: Int)]) {
        self.old = old
    }

    /// The way of a run: the one that is owed most, or of several the one that has waited longest. A way that is `fixed`
    /// takes the turn whatever it is owed.
    mutating func way(at time: Int, fixed: Int?) -> Int {
        let due = ways(servedAt: time)
        for way in due { credits[way, default: 0] += Self.oneRun / due.count }
        func rank(_ way: Int) -> (Int, Int) { (-credits[way, default: 0], lastTurns[way, default: -1]) }
        let way = fixed ?? due.min { rank($0) < rank($1) } ?? old[0].way
        credits[way, default: 0] -= Self.oneRun
        lastTurns[way] = turn
        turn += 1
        return way
    }

    /// That of each run in the sample, the nearest first. A way keeps to its own hours: it counts if it has the run just
    /// before or after the time, or a run on each side.
    private func ways(servedAt time: Int) -> [Int] {
        let next = max(1, min(old.count - 1, old.partitionPoint { $0.time >= time }))
        let start = max(0, min(next - Self.sampleSize / 2, old.count - Self.sampleSize))
        let sample = old[start..<min(old.count, start + Self.sampleSize)]
        let (before, after) = (sample[..<next].map(\.way), sample[next...].map(\.way))
        return sample.ordered { abs($0.time - time) < abs($1.time - time) }.map(\.way).filter { way in
            way == before.last || way == after.first || before.contains(way) && after.contains(way)
        }
    }
}
