import TransitExport
import TransitModel
import TransitQuery

/// Plans runs at one headway in the place of those that a route makes in one direction on one date.
///
/// The headway holds at the busiest station, where statistics measure it. `EvenTimes` finds the times there, and a `Rota`
/// the ways. Each new run has the running times of the old one on its way that is nearest in time.
struct EvenService {
    /// One start of a trip, which is given by its index.
    struct Start: Hashable {
        let trip: Int
        let seconds: Int
    }

    /// An old run, with its time at the busiest station.
    private struct Passage {
        let start: Start
        let way: Int
        let time: Int

        var lead: Int { time - start.seconds }
    }

    /// A run is a one-off, such as a school trip, if none of this many before or after it goes its way.
    private static let neighbourCount: Int = 4

    private let trips: [DraftTrip]
    private let headway: Int
    /// In which the new runs start. Nil keeps the first and the last time of the old ones.
    private let window: Range<Int>?
    /// By trip: a number for its sequence of stops.
    private let ways: [Int]
    /// By way: the position at which it first leaves each station.
    private let positions: [[ExactText: Int]]

    init(for trips: [DraftTrip], every headway: Int, within window: Range<Int>?) {
        self.trips = trips
        self.headway = headway
        self.window = window
        let groups = trips.indices.grouped { trips[$0].calls.map { $0.stop?.id } }
        var ways = trips.map { _ in 0 }
        for (way, members) in groups.enumerated() {
            for member in members { ways[member] = way }
        }
        self.ways = ways
        positions = groups.map { members in
            Dictionary(
                zip(trips[members[0]].calls.dropLast().compactMap { $0.stop?.stationID }, 0...), uniquingKeysWith: min)
        }
    }

    /// Runs that miss the busiest station are a line of their own, or where they are few, stay as they are.
    func starts(replacing old: [Start]) -> [Start] {
        var (rest, planned, mainCount): ([Start], [Start], Int?) = (old, [], nil)
        while let station = busiestStation(of: rest) {
            let passages = rest.compactMap { start in
                positions[ways[start.trip]][station].map { position in
                    let offsets = trips[start.trip].timing.departures
                    return Passage(
                        start: start, way: ways[start.trip], time: start.seconds + Int(offsets[position] - offsets[0]))
                }
            }.ordered { $0.time < $1.time }
            let isLine = mainCount.map { passages.count > 1 && passages.count * 3 >= $0 } ?? true
            planned += isLine ? spaced(passages) : passages.map(\.start)
            mainCount = mainCount ?? passages.count
            rest.removeAll { positions[ways[$0.trip]][station] != nil }
        }
        return planned.ordered { $0.seconds < $1.seconds }
    }

    /// Of equals, the earliest on the runs' ways.
    private func busiestStation(of starts: [Start]) -> ExactText? {
        var ranks: [ExactText: (missed: Int, position: Int)] = [:]
        for runs in starts.grouped(by: { ways[$0.trip] }) {
            for (station, position) in positions[ways[runs[0].trip]] {
                let rank = ranks[station] ?? (starts.count, 0)
                ranks[station] = (rank.missed - runs.count, max(rank.position, position))
            }
        }
        return ranks.min {
            ($0.value.missed, $0.value.position, $0.key) < ($1.value.missed, $1.value.position, $1.key)
        }?.key
    }

    /// `passages` are in order, and not empty.
    private func spaced(_ passages: [Passage]) -> [Start] {
        let byWay = passages.grouped(by: \.way)
        let lead = byWay.max { ($0.count, $0[0].lead) < ($1.count, $1[0].lead) }?[0].lead ?? 0
        let even = EvenTimes(replacing: passages.map(\.time), every: headway)
        let times = window.map { even.within($0.lowerBound + lead..<$0.upperBound + lead) } ?? even.fromFirstToLast()

        let (oneOffs, steady) = (Self.oneOffs(among: passages), Set(even.steady))
        let fixed: [Int?] = times.indices.map { slot in
            let index = passages.indexNearest(to: times[slot], by: \.time)
            let time = passages[index].time
            if oneOffs.contains(index) { return times.indexNearest(to: time) { $0 } == slot ? index : nil }
            let isEnd = window == nil && (slot == 0 || slot == times.count - 1)
            return isEnd || time == times[slot] && steady.contains(time) && !yields(index, among: passages)
                ? index : nil
        }

        let regular = passages.indices.filter { !oneOffs.contains($0) }.map { passages[$0] }
        var models: [Int: Passage] = [:]
        // The turns count from a run that stays, both ways, so that they fall in with those that stay after it.
        let pivot = fixed.firstIndex { $0.map { !oneOffs.contains($0) } ?? false } ?? 0
        for slots in [Array(pivot..<times.count), (0...pivot).reversed()] {
            var rota = Rota(following: regular.map { ($0.way, $0.time) })
            for slot in slots {
                models[slot] = fixed[slot].map { passages[$0] }
                if fixed[slot].map(oneOffs.contains) == true { continue }
                let way = rota.way(at: times[slot], fixed: models[slot]?.way)
                let alike = byWay.first { $0[0].way == way } ?? passages
                models[slot] = models[slot] ?? alike[alike.indexNearest(to: times[slot], by: \.time)]
            }
        }
        return times.indices.compactMap { slot in
            models[slot].map { Start(trip: $0.start.trip, seconds: max(0, times[slot] - $0.lead)) }
        }
    }

    /// The indexes of the runs that are not repeated. There are none where most runs differ, or too few to tell.
    private static func oneOffs(among passages: [Passage]) -> Set<Int> {
        let lone = passages.indices.filter { index in
            let around = passages[max(0, index - neighbourCount)...min(passages.count - 1, index + neighbourCount)]
            return around.count { $0.way == passages[index].way } == 1
        }
        return passages.count > neighbourCount && lone.count * 2 <= passages.count ? Set(lone) : []
    }

    /// Two ways that alternate cannot both keep their times and still alternate at half the headway. The shorter yields.
    private func yields(_ index: Int, among passages: [Passage]) -> Bool {
        stride(from: max(0, index - 3), through: min(index, passages.count - 4), by: 1).contains { start in
            let four = passages[start..<start + 4].map(\.way)
            guard four[0] == four[2], four[1] == four[3], four[0] != four[1] else { return false }
            return four.min { (positions[$0].count, -$0) < (positions[$1].count, -$1) } == passages[index].way
        }
    }
}

extension Array {
    /// For a list that is in order of time, and not empty. Of two that are as near, the earlier.
    fileprivate func indexNearest(to time: Int, by timeOf: (Element) -> Int) -> Int {
        let next = Swift.min(count - 1, partitionPoint { timeOf($0) >= time })
        return next > 0 && time - timeOf(self[next - 1]) <= abs(timeOf(self[next]) - time) ? next - 1 : next
    }
}
