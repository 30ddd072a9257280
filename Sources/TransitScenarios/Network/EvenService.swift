import TransitExport
import TransitModel
import TransitQuery

/// Plans runs at one headway in the place of those that a route makes in one direction on one date.
///
/// The headway holds at the busiest station, where statistics measure it. Branches and short turns keep their shares,
/// and take turns. Each new run has the running times of the old one on its way that is nearest in time.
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

    /// How many of the old runs around a time show which ways are served then. Up to four ways divide it evenly.
    private static let sampleSize: Int = 12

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
        let span =
            window.map { $0.lowerBound + lead..<$0.upperBound + lead } ?? passages[0].time..<passages[
                passages.count - 1
            ].time + 1
        // Each time credits the ways by their shares around it, and the run goes to the way that is owed most, or
        // of several to the one that has waited longest.
        var (credits, lastTimes): ([Int: Int], [Int: Int]) = ([:], [:])
        return stride(from: span.lowerBound, to: span.upperBound, by: headway).map { time in
            let sample = Self.nearest(Self.sampleSize, to: time, among: passages)
            for passage in sample { credits[passage.way, default: 0] += 1 }
            let way = (sample.map(\.way) + byWay.map { $0[0].way }).min {
                (-credits[$0, default: 0], lastTimes[$0, default: .min]) < (
                    -credits[$1, default: 0], lastTimes[$1, default: .min]
                )
            }
            let model = Self.nearest(1, to: time, among: byWay.first { $0[0].way == way } ?? passages)[0]
            credits[model.way, default: 0] -= sample.count
            lastTimes[model.way] = time
            return Start(trip: model.start.trip, seconds: max(0, time - model.lead))
        }
    }

    /// The nearest first.
    private static func nearest(_ count: Int, to time: Int, among passages: [Passage]) -> [Passage] {
        let next = passages.partitionPoint { $0.time >= time }
        let around = passages[max(0, next - count)..<min(passages.count, next + count)]
        return Array(around.ordered { abs($0.time - time) < abs($1.time - time) }.prefix(count))
    }
}
