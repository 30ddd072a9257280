import TransitModel

/// The walks from one place.
struct Footpaths {
    var listed: [Walk]
    /// The rest, where there are too many to list.
    var surroundings: Surroundings?

    /// All that are listed, and those of the rest that may better a stop's time. See `Surroundings.walks`.
    func walks(startingAt start: Int, until end: Int, settled: inout SettledClusters, bestTime: (StopIndex) -> Int)
        -> [Walk]
    {
        guard let surroundings else { return listed }
        return listed + surroundings.walks(startingAt: start, until: end, settled: &settled, bestTime: bestTime)
    }

    var all: [Walk] { listed + (surroundings?.all ?? []) }

    /// Takes the surroundings out, if they are a crowd.
    mutating func removeCrowd() -> Surroundings? {
        guard let crowd = surroundings, crowd.isCrowd else { return nil }
        surroundings = nil
        return crowd
    }
}

/// For each cluster, a time by which all its stops have been reached.
struct SettledClusters {
    fileprivate var times: IndexMap<StopCluster, Int> = IndexMap(default: .max)
}

/// Straight walks from one stop that are worked out only when they would help.
///
/// Lists of walks grow with the square of the stops in reach of each other. This takes no more room for many than for
/// few, and a cluster whose stops have all been reached costs one test.
final class Surroundings: Sendable {
    /// In metres. It covers rounding.
    private static let margin: Double = 0.01
    /// More than this many stops within so many metres, or in one station, are a crowd. No real city comes near it.
    private static let crowd: (stops: Int, meters: Double) = (600, 400)

    let settings: WalkSettings
    let origin: StopCluster.Member
    /// They hold every stop in reach, and others.
    let nearby: [StopCluster]
    /// Those of its station, which are in reach however far away.
    let platforms: [StopCluster]
    /// The stops, besides the origin, whose walks are listed elsewhere or cannot be made.
    private let excluded: Set<StopIndex>

    init(
        settings: WalkSettings, origin: StopCluster.Member, nearby: [StopCluster], platforms: [StopCluster],
        excluded: Set<StopIndex> = []
    ) {
        self.settings = settings
        self.origin = origin
        self.nearby = nearby
        self.platforms = platforms
        self.excluded = excluded
    }

    /// Whether its walks are too many to list even for a matrix, which lists all others.
    var isCrowd: Bool {
        let near = nearby.lazy.filter { self.origin.point.distance(to: $0.center) - $0.radius <= Self.crowd.meters }
        return max(near.reduce(0) { $0 + $1.members.count }, platforms.reduce(0) { $0 + $1.members.count })
            > Self.crowd.stops
    }

    /// A stop may come twice.
    var all: [Walk] {
        var settled = SettledClusters()
        return walks(startingAt: 0, until: .max, settled: &settled) { _ in .max }
    }

    /// For each stop, the time at which the first of some walkers gets there. No time may be negative.
    static func soonestArrivals(of walkers: [(from: Surroundings, time: Int)], takingAtLeast least: Int = 0) -> [Walk] {
        var times = IndexMap<RoutingStop, Int>(default: .max)
        var reached: [StopIndex] = []
        var settled = SettledClusters()
        for (surroundings, time) in walkers.sorted(by: { $0.time < $1.time }) {
            let walks = surroundings.walks(startingAt: time, takingAtLeast: least, until: .max, settled: &settled) {
                times[$0]
            }
            for walk in walks {
                if times[walk.stop] == .max { reached.append(walk.stop) }
                times[walk.stop] = min(times[walk.stop], time + max(least, walk.seconds))
            }
        }
        return reached.map { Walk(stop: $0, seconds: times[$0]) }
    }

    func excluding(_ stops: some Collection<StopIndex>) -> Surroundings {
        guard !stops.isEmpty else { return self }
        return Surroundings(
            settings: settings, origin: origin, nearby: nearby, platforms: platforms, excluded: excluded.union(stops))
    }

    /// The walks that end no later than `end` and than their stop's `bestTime`, and perhaps some others. The caller
    /// must take them, since `settled` counts on that. Starting with the earliest saves the most work.
    func walks(
        startingAt start: Int, takingAtLeast least: Int = 0, until end: Int, settled: inout SettledClusters,
        bestTime: (StopIndex) -> Int
    ) -> [Walk] {
        var walks: [Walk] = []
        func visit(_ cluster: StopCluster, within maxMeters: Double) {
            let nearest = max(0, origin.point.distance(to: cluster.center) - cluster.radius - Self.margin)
            guard nearest <= maxMeters else { return }
            let soonest = start + max(least, Int(nearest / settings.speed))
            guard soonest <= end, soonest < settled.times[cluster.index] else { return }

            var latest = Int.min
            for member in cluster.members {
                var best = bestTime(member.stop)
                let spare = min(best, end) - start
                let usefulMeters = min(maxMeters, Double(spare) * settings.speed) + Self.margin
                if spare >= least, origin.point.distance(to: member.point) <= usefulMeters,
                    let walk = walk(to: member, within: maxMeters)
                {
                    walks.append(walk)
                    best = min(best, start + max(least, walk.seconds))
                }
                latest = max(latest, best)
            }
            settled.times[cluster.index] = latest
        }
        for cluster in nearby { visit(cluster, within: settings.maxMeters) }
        for cluster in platforms { visit(cluster, within: .infinity) }
        return walks
    }

    private func walk(to member: StopCluster.Member, within maxMeters: Double) -> Walk? {
        let meters = origin.position.distance(to: member.position)
        guard meters <= maxMeters, member.stop != origin.stop, !excluded.contains(member.stop) else { return nil }
        return Walk(stop: member.stop, seconds: settings.seconds(meters: meters))
    }
}
