import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// Grows a network by the parts that searches ask for, so that a journey in one town does not read the next.
///
/// It lives for one query. It starts from what the cache has, and `Router.using` hands back all that it has loaded.
final class NetworkLoader {
    let stops: StopLoader
    let rules: TransferRuleLoader
    let lines: LineLoader
    let links: SeatedLinkFinder
    private let map: StreetMap?
    private let schedule: Schedule
    private let scope: FeedScope
    private var knownOutline: NetworkOutline?
    /// The newest comes last.
    private var knownBounds: [CellBounds]
    /// The last used comes last.
    private var footpathLoaders: [FootpathLoader]
    private let identity: NetworkCache.Identity
    private var cache: NetworkCache?

    init(_ options: JourneyOptions, scope: FeedScope, schedule: Schedule) throws {
        let filter = try TripFilter(modes: options.modes, in: scope, of: schedule)
        identity = NetworkCache.Identity(keys: scope.keys, modes: options.modes, usesWheelchair: options.usesWheelchair)
        let cache = schedule.catalog(NetworkCache.init)
        let kept = cache.take(identity)
        let stations = try StationLoader(kept?.stations, schedule: schedule, keys: scope.keys)
        let stops = StopLoader(
            kept?.stops ?? StopLoader.Loaded(), stations: stations, schedule: schedule, keys: scope.keys)
        let rules = try TransferRuleLoader(kept?.rules, table: schedule.tables.transfers)
        lines = LineLoader(
            kept?.lines ?? LineLoader.Loaded(), filter: filter, usesWheelchair: options.usesWheelchair, stops: stops,
            rules: rules, schedule: schedule)
        links = SeatedLinkFinder(lines: lines)
        let map = try schedule.streets.map()
        footpathLoaders = (kept?.footpaths ?? []).map {
            FootpathLoader($0, stops: stops, rules: rules, map: map, schedule: schedule)
        }
        knownOutline = kept?.outline
        knownBounds = kept?.bounds ?? []
        self.scope = scope
        self.map = map
        self.stops = stops
        self.rules = rules
        self.schedule = schedule
        self.cache = cache
    }

    /// Changes hold for one query only, so the cache gets what was loaded before them, and nothing after.
    func apply(_ timetable: Timetable) throws {
        keepInCache()
        cache = nil
        try lines.restart(with: timetable)
    }

    func keepInCache() {
        cache?.keep(
            NetworkCache.Entry(
                identity: identity, stops: stops.loaded, rules: rules.loaded,
                stations: stops.stations.loaded, lines: lines.loaded,
                footpaths: footpathLoaders.suffix(NetworkCache.capacity).map(\.kept), outline: knownOutline,
                bounds: Array(knownBounds.suffix(NetworkCache.boundsCapacity))))
    }

    /// Each way of walking has its own footpaths, and all share the timetable.
    func footpaths(for settings: WalkSettings) -> FootpathLoader {
        let loader =
            footpathLoaders.first { $0.settings == settings }
            ?? FootpathLoader(
                FootpathLoader.Loaded(settings: settings), stops: stops, rules: rules, map: map, schedule: schedule)
        footpathLoaders = footpathLoaders.filter { $0 !== loader } + [loader]
        return loader
    }

    /// All that has been loaded so far.
    func network(with footpaths: FootpathLoader) -> Network {
        Network(
            lineTable: lines.loaded.lineTable, changes: footpaths.loaded.changes, tripCases: footpaths.loaded.tripCases)
    }

    /// Reads it if need be.
    func outline() throws -> NetworkOutline {
        let outline = try knownOutline ?? NetworkOutline(OutlineReader(scope: scope, schedule: schedule))
        knownOutline = outline
        return outline
    }

    /// They do not depend on the time, so all questions about one place share them.
    func cellBounds(endingWith lastWalks: [NetworkOutline.Hop], settings: WalkSettings) throws -> CellBounds {
        if let known = knownBounds.first(where: { $0.settings == settings && $0.lastWalks == lastWalks }) {
            return known
        }
        let bounds = CellBounds(endingWith: lastWalks, settings: settings, in: try outline())
        knownBounds.append(bounds)
        return bounds
    }

    /// Runs a search to its end, and fills each gap that it meets.
    func complete(_ search: inout Search, with footpaths: FootpathLoader, bounds: LowerBounds? = nil) throws {
        while true {
            if let bounds { search.leastLeft = bounds.ofLoadedStops() }
            do {
                return try search.run(in: network(with: footpaths), checkCancellation: schedule.checkCancellation)
            } catch let gap as Network.Gap {
                // Bounds that a search still held would be copied as they grow.
                search.leastLeft = IndexMap(default: LeastLeft())
                try fill(gap, with: footpaths)
            }
        }
    }

    func fill(_ gap: Network.Gap, with footpaths: FootpathLoader) throws {
        switch gap {
        case .linesAtStops(let stops):
            for stop in stops {
                try schedule.checkCancellation()
                try lines.loadLines(at: stop)
            }
        case .links(let run, let direction):
            lines.keep(try links.links(of: run, going: direction), of: run, going: direction)
        case .lanes(let line, let date):
            try lines.loadLanes(of: line, on: date)
        case .tripCases(let key, let direction):
            try footpaths.tripCases(of: key, going: direction)
        case .changes(let stops, let direction):
            for (stop, seconds) in stops {
                try schedule.checkCancellation()
                try footpaths.loadChanges(from: stop, going: direction, within: seconds)
            }
        }
    }
}
