import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// Where a rider can be within a time, before it is drawn.
package struct WalkableArea: Sendable {
    package struct Disc: Sendable {
        package let center: Coordinate
        package let meters: Double
    }

    package let withinSeconds: Int
    /// Where walks are straight.
    package var discs: [Disc] = []
    /// Pieces of street.
    package var lines: [[Coordinate]] = []
}

/// The areas, shortest time first, and any caveats: feeds whose dates miss the window, and why there is no ride.
package typealias FoundAreas = (areas: [WalkableArea], hint: String?)

/// Finds the areas of one `IsochroneQuery`.
///
/// At each minute, a rider who reaches a stop has so far left to walk. An area is what lies within the median of that
/// from some stop, so each of its points is reached from half of the minutes at least.
struct AreaFinder {
    /// A walk to a stop or a door.
    private struct Onward {
        let stop: Int32
        let seconds: Int32
        /// Those of its seconds that do not count toward the longest walk.
        var secondsIndoors: Int32 = 0
    }

    private static let mostBands: Int = 24
    /// In metres. A stop that is reached at the last second is still drawn.
    private static let smallestDisc: Double = 5

    var router: Router
    /// Unix time.
    let start: Int
    private let origin: JourneyEnd
    private let window: DepartureWindow
    /// Shortest first. `length` is the most seconds that a journey may take.
    private let bands: [(seconds: Int, length: Int)]

    init(_ query: IsochroneQuery, router: Router) throws {
        let durations = query.bands.uniqued().sorted()
        guard let longest = durations.last, durations.count <= Self.mostBands, durations[0] > .zero else {
            throw TransitError(
                .invalidArgument, "\(setting: .bands) takes from 1 to \(Self.mostBands) times, each more than 0")
        }
        try query.options.validateHorizon(covers: longest, setting: .bands)
        self.router = router
        window = try DepartureWindow(query.window, within: longest, setting: .bands, router: router)
        bands = try durations.map {
            try (QueryLimits.seconds(in: $0, setting: .bands), router.longestJourney(within: $0, setting: .bands))
        }
        origin = try router.journeyEnd(at: query.origin, going: .forward)
        start = try router.unixTime(of: query.at, at: origin)
    }

    func areas() throws -> FoundAreas {
        let span = window.span(from: start)
        let network = try NetworkFlattener.network(from: origin.walks, during: span, router: router)
        let (secondsLeft, hasRidden) = try secondsLeft(in: network)
        let rank = window.rank(ofPercentile: DepartureWindow.median)
        let areas = try zip(bands, secondsLeft).map { band, byStop in
            var walkers = origin.usableLocations.map { (location: $0, seconds: band.length) }
            for (stop, values) in byStop.enumerated() where values.count >= rank {
                walkers.append((.stop(StopIndex(stop)), Int(values.sorted(by: >)[rank - 1])))
            }
            return try area(around: walkers, withinSeconds: band.seconds)
        }
        var caveats = router.warningsOfFeeds(missing: span)
        if !hasRidden {
            caveats.append(
                try router.hintForNoStops(at: origin) ?? router.hintForNoRides(from: origin, during: Range(span)))
        }
        return (areas, caveats.isEmpty ? nil : caveats.joined(separator: "; "))
    }

    /// By band and stop: for each minute that reaches the stop, how many seconds the rider can still walk from there.
    private func secondsLeft(in network: FlatNetwork) throws -> (byBand: [[[Int32]]], hasRidden: Bool) {
        let settings = router.footpaths.settings
        let longestWalk = settings.seconds(meters: settings.maxMeters)
        let access = origin.walks.map(FlatNetwork.Step.init)
        let search = RangeSearch(in: network, maxRides: router.maxRides)
        let fromOrigin = try onward(from: origin.usableLocations, by: origin.walks)
        var walksFromStop: [Int: [Onward]] = [:]
        var stopCount = fromOrigin.reduce(network.stopCount) { max($0, Int($1.stop) + 1) }
        var byBand = [[[Int32]]](repeating: [], count: bands.count)
        for minute in (0..<window.minuteCount).reversed() {
            try router.schedule.checkCancellation()
            search.setOut(at: 60 * minute, by: access[...], length: window.length)
            try search.forEachImprovedStop { stop in
                guard walksFromStop[stop] == nil else { return }
                var footpaths = try router.footpaths.footpaths(from: .stop(StopIndex(stop)), going: .forward)
                // The walk from this stop covers the stops of a crowd around it.
                _ = footpaths.removeCrowd()
                let walks = try onward(from: [.stop(StopIndex(stop))], by: footpaths.all)
                walksFromStop[stop] = walks
                stopCount = walks.reduce(stopCount) { max($0, Int($1.stop) + 1) }
            }
            for (number, band) in bands.enumerated() {
                try router.schedule.checkCancellation()
                var left = [Int](repeating: -1, count: stopCount)
                func take(_ walks: [Onward], with seconds: Int) {
                    for walk in walks where walk.seconds <= seconds {
                        let (stop, allowed) = (Int(walk.stop), min(seconds, longestWalk + Int(walk.secondsIndoors)))
                        left[stop] = max(left[stop], max(0, allowed - Int(walk.seconds)))
                    }
                }
                take(fromOrigin, with: band.length)
                for (stop, walks) in walksFromStop {
                    let seconds = band.length - (search.arrival(at: stop) - 60 * minute)
                    if seconds >= 0 { take(walks, with: seconds) }
                }
                byBand[number].append(contentsOf: repeatElement([], count: stopCount - byBand[number].count))
                for stop in left.indices where left[stop] >= 0 { byBand[number][stop].append(Int32(left[stop])) }
            }
        }
        return (byBand, !walksFromStop.isEmpty)
    }

    /// Those of some walks that a journey can end with, and the ways from some places to their doors.
    private func onward(from locations: [Location], by walks: [Walk]) throws -> [Onward] {
        let ways = router.footpaths.ways
        var all = try walks.filter { try ways.canSetOut(from: .stop($0.stop), going: .backward) }
            .map { Onward(stop: Int32($0.stop.offset), seconds: Int32(clamping: $0.seconds)) }
        for case (.stop(let door), let seconds) in try locations.flatMap({ try ways.doors(of: $0, going: .forward) }) {
            let seconds = Int32(clamping: seconds)
            all.append(Onward(stop: Int32(door.offset), seconds: seconds, secondsIndoors: seconds))
        }
        return all
    }

    private func area(around walkers: [(location: Location, seconds: Int)], withinSeconds: Int) throws -> WalkableArea {
        let (settings, streets) = (router.footpaths.settings, router.footpaths.streets)
        var area = WalkableArea(withinSeconds: withinSeconds)
        var onStreets: [StreetWalker] = []
        for (location, seconds) in walkers {
            guard let position = router.loader.stops.position(of: location) else { continue }
            try router.schedule.checkCancellation()
            // From a platform that is indoors, the area spreads only at its doors.
            let isIndoors = router.footpaths.ways.isIndoors(location)
            let meters = isIndoors ? 0 : min(settings.maxMeters, Double(seconds) * settings.speed)
            if !isIndoors, let join = try streets?.join(location), Double(join.gap) <= meters * 100 {
                onStreets.append(StreetWalker(at: join, meters: meters))
            } else {
                area.discs.append(WalkableArea.Disc(center: position, meters: max(meters, Self.smallestDisc)))
            }
        }
        area.lines = try streets?.map.lines(reachedBy: onStreets) ?? []
        return area
    }
}
