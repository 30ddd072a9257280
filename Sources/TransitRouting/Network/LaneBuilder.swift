import TransitQuery
import TransitStore

/// Sorts the runs of one line into lanes.
struct LaneBuilder {
    private typealias Member = (run: Run, entry: Lane.Entry)

    /// The pattern's timed calls. Never empty.
    private let positions: [Int]
    private var offsets: [Int32] = []
    private var members: [Member] = []

    init(positions: [Int]) {
        self.positions = positions
    }

    /// Adds the runs that share a timing. A time that is earlier than the one before it counts as that one.
    mutating func add(_ runs: [Run], timing: Timing) {
        let base = offsets.count
        var latest: Int32 = 0
        for position in positions {
            latest = max(latest, timing.arrivals[position])
            offsets.append(latest)
            latest = max(latest, timing.departures[position])
            offsets.append(latest)
        }
        for run in runs { members.append((run, Lane.Entry(start: run.startSeconds, base: base))) }
    }

    /// Each run joins the first lane whose last run it never overtakes. One that a rule names gets its own.
    func lanes(routeKey: Int?, namedTrips: TransferRules.NamedTrips) -> [Lane] {
        var groups: [[Member]] = []
        var named: [Lane] = []
        for member in members.sorted(by: { order(of: $0) < order(of: $1) }) {
            if let continuations = namedTrips[member.run.tripKey] {
                let vehicle = Vehicle(routeKey: routeKey, tripKey: member.run.tripKey)
                named.append(lane(of: [member], vehicle: vehicle, continuations: continuations))
            } else if let index = groups.firstIndex(where: { follows(member.entry, $0[$0.count - 1].entry) }) {
                groups[index].append(member)
            } else {
                groups.append([member])
            }
        }
        return groups.map { lane(of: $0, vehicle: Vehicle(routeKey: routeKey), continuations: nil) } + named
    }

    private func lane(of group: [Member], vehicle: Vehicle, continuations: Directed<[Int]>?) -> Lane {
        Lane(
            entries: group.map(\.entry), runs: group.map(\.run), offsets: offsets, stopCount: positions.count,
            vehicle: vehicle, continuations: continuations)
    }

    private func time(of entry: Lane.Entry, at index: Int) -> Int {
        entry.start + Int(offsets[entry.base + index])
    }

    private func order(of member: Member) -> (Int, Int) {
        (time(of: member.entry, at: 0), time(of: member.entry, at: 2 * positions.count - 1))
    }

    /// For an entry that starts no earlier than `other`.
    private func follows(_ entry: Lane.Entry, _ other: Lane.Entry) -> Bool {
        entry.base == other.base
            || (0..<2 * positions.count).allSatisfy { time(of: entry, at: $0) >= time(of: other, at: $0) }
    }
}
