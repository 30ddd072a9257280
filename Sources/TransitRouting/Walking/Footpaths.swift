import TransitModel
import TransitSystem

/// The walks from one place.
struct Footpaths {
    var listed: [Walk]
    /// The rest, which are not worth listing.
    var surroundings: Surroundings?

    /// A stop may come twice.
    var all: [Walk] { listed + (surroundings?.all ?? []) }

    /// Hands over all that are listed, and those of the rest that may better a stop's time. See `Surroundings`.
    func forEachWalk(startingAt start: Int, until end: Int, bettering times: inout some TimesAtStops) {
        for walk in listed { times.take(walk, startingAt: start) }
        surroundings?.forEachWalk(startingAt: start, until: end, bettering: &times)
    }

    /// Takes the surroundings out, if they are a crowd.
    mutating func removeCrowd() -> Surroundings? {
        guard let crowd = surroundings, crowd.isCrowd else { return nil }
        surroundings = nil
        return crowd
    }
}

/// The best times at some stops so far, which walks may better.
protocol TimesAtStops {
    /// For each cluster, a time by which all its stops have been reached.
    var settledClusters: SettledClusters { get set }

    /// A walk that ends at this time or later is of no use. It never rises.
    func timeToBeat(at stop: StopIndex) -> Int
    /// No walk of more seconds could be made within some.
    func longestWalk(within seconds: Int) -> Int
    mutating func take(_ walk: Walk, startingAt start: Int)
}

struct SettledClusters {
    private var times: [Int32] = []

    fileprivate subscript(cluster: TypedIndex<StopCluster>) -> Int {
        @inline(__always) get { cluster.offset < times.count ? Int(times[cluster.offset]) : Int(Int32.max) }
        set {
            if cluster.offset >= times.count {
                times += [Int32](repeating: .max, count: cluster.offset + 8 - times.count)
            }
            times[cluster.offset] = Int32(clamping: newValue)
        }
    }
}

/// The first of some walkers at each stop. No time may be negative.
struct SoonestWalks: TimesAtStops {
    var settledClusters: SettledClusters = SettledClusters()
    private let leastSeconds: Int
    private var times: IndexMap<RoutingStop, Int> = IndexMap(default: .max)
    private(set) var stops: [StopIndex] = []

    init(takingAtLeast leastSeconds: Int = 0) {
        self.leastSeconds = leastSeconds
    }

    /// Each has its time of arrival for its seconds.
    var walks: [Walk] { stops.map { Walk(stop: $0, seconds: times[$0]) } }

    func timeToBeat(at stop: StopIndex) -> Int { times[stop] }
    func longestWalk(within seconds: Int) -> Int { seconds < leastSeconds ? -1 : seconds }

    mutating func take(_ walk: Walk, startingAt start: Int) {
        let (known, time) = (times[walk.stop], start + max(leastSeconds, walk.seconds))
        if known == .max { stops.append(walk.stop) }
        if time < known { times[walk.stop] = time }
    }
}

/// Straight walks from one place that are worked out only when they would help.
///
/// Lists of walks grow with the square of the stops in reach of each other. This takes no more room for many than for
/// few, and a cluster whose stops have all been reached costs one test.
struct Surroundings: Sendable {
    /// Keeps every walk, as if no stop had been reached.
    private struct Everything: TimesAtStops {
        var settledClusters: SettledClusters {
            get { SettledClusters() }
            set {}
        }
        var walks: [Walk] = []

        func timeToBeat(at stop: StopIndex) -> Int { .max }
        func longestWalk(within seconds: Int) -> Int { seconds }
        mutating func take(_ walk: Walk, startingAt start: Int) { walks.append(walk) }
    }

    /// In metres. It covers rounding.
    private static var margin: Double { 0.01 }
    /// More than this many stops within so many metres, or in one station, are a crowd. No real city comes near it.
    private static let crowd: (stops: Int, meters: Double) = (600, 400)

    private let origin: SpacePoint
    private let ownStop: StopIndex?
    private let settings: WalkSettings
    /// They hold every stop in reach, and others.
    private let nearby: [ArenaArray<StopCluster>]
    /// Those of its station, which are in reach however far away.
    private let platforms: ArenaArray<StopCluster>
    /// It keeps the clusters alive.
    private let arena: Arena
    private let waters: [FerryWater]
    /// The stops, besides its own, whose walks are listed elsewhere or cannot be made.
    private var excluded: Set<StopIndex> = []

    init(
        of origin: SpacePoint, stop: StopIndex?, settings: WalkSettings, nearby: [ArenaArray<StopCluster>],
        platforms: ArenaArray<StopCluster>, in arena: Arena, waters: [FerryWater]
    ) {
        self.origin = origin
        ownStop = stop
        self.settings = settings
        self.nearby = nearby
        self.platforms = platforms
        self.arena = arena
        self.waters = waters
    }

    /// Whether its walks are too many to list even for a matrix, which lists all others.
    var isCrowd: Bool {
        let near = nearby.joined().lazy.filter { origin.meters(to: $0.center) - $0.radius <= Self.crowd.meters }
        return max(near.reduce(0) { $0 + $1.members.count }, platforms.reduce(0) { $0 + $1.members.count })
            > Self.crowd.stops
    }

    /// A stop may come twice.
    var all: [Walk] {
        var everything = Everything()
        forEachWalk(startingAt: 0, until: .max, bettering: &everything)
        return everything.walks
    }

    /// For each stop, the time at which the first of some walkers gets there. No time may be negative.
    static func soonestArrivals(of walkers: [(from: Surroundings, time: Int)], takingAtLeast least: Int = 0) -> [Walk] {
        var soonest = SoonestWalks(takingAtLeast: least)
        for walker in sortedIndexes(count: walkers.count, by: { walkers[$0].time < walkers[$1].time }) {
            walkers[walker].from.forEachWalk(startingAt: walkers[walker].time, until: .max, bettering: &soonest)
        }
        return soonest.walks
    }

    func excluding(_ stops: some Collection<StopIndex>) -> Surroundings {
        var rest = self
        if !stops.isEmpty { rest.excluded.formUnion(stops) }
        return rest
    }

    /// Hands over the walks that end no later than `end` and than their stop's time, and perhaps some others. Starting
    /// with the earliest walker saves the most work.
    @inline(__always)
    func forEachWalk(startingAt start: Int, until end: Int, bettering times: inout some TimesAtStops) {
        for clusters in nearby { walk(to: clusters, arePlatforms: false, start: start, end: end, times: &times) }
        if !platforms.isEmpty { walk(to: platforms, arePlatforms: true, start: start, end: end, times: &times) }
    }

    private func walk(
        to clusters: ArenaArray<StopCluster>, arePlatforms: Bool, start: Int, end: Int, times: inout some TimesAtStops
    ) {
        let maxMeters = arePlatforms ? .infinity : settings.maxMeters
        for cluster in clusters {
            let longest = times.longestWalk(within: min(times.settledClusters[cluster.index] &- 1, end) &- start)
            let reach = min(maxMeters, Double(longest) * settings.speed) + cluster.radius + Self.margin
            guard longest >= 0, origin.squaredMeters(to: cluster.center) <= reach * reach else { continue }
            var latest = Int.min
            for member in cluster.members {
                var best = times.timeToBeat(at: member.stop)
                let longest = times.longestWalk(within: min(best, end) &- start)
                let reach = min(maxMeters, Double(longest) * settings.speed) + Self.margin
                if longest >= 0, origin.squaredMeters(to: member.point) <= reach * reach {
                    let meters = origin.meters(to: member.point)
                    if meters <= maxMeters, isOpen(to: member, isPlatform: arePlatforms) {
                        times.take(
                            Walk(stop: member.stop, seconds: settings.seconds(meters: meters)), startingAt: start)
                        best = times.timeToBeat(at: member.stop)
                    }
                }
                latest = max(latest, best)
            }
            times.settledClusters[cluster.index] = latest
        }
    }

    @inline(__always)
    private func isOpen(to member: StopCluster.Member, isPlatform: Bool) -> Bool {
        member.stop != ownStop && (excluded.isEmpty || !excluded.contains(member.stop))
            && (waters.isEmpty || isPlatform || !waters.contains { $0.bars(from: origin, to: member.point) })
    }
}
