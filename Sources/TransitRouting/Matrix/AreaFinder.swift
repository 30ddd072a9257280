import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// Where a rider can be within a time, before it is drawn.
package struct WalkableArea: Sendable {
    package struct Disc: Sendable, Equatable {
        package let center: Coordinate
        package let meters: Double
        /// Whether it is a walk in the open, where there are no streets to follow.
        package let lacksStreets: Bool
    }

    package let withinSeconds: Int
    /// Where walks are straight.
    package var discs: [Disc] = []
    /// Pieces of street, besides those of the shorter times.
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
        var caveats = router.warningsOfFeeds(missing: span)
        if !hasRidden, router.maxRides > 0 {
            caveats.append(
                try router.hintForNoStops(at: origin) ?? router.hintForNoRides(from: origin, during: Range(span)))
        }
        return (try areas(secondsLeft: secondsLeft), caveats.isEmpty ? nil : caveats.joined(separator: "; "))
    }

    /// By stop and band: for each minute that reaches the stop, how many seconds the rider can still walk from there.
    private func secondsLeft(in network: FlatNetwork) throws -> (byStop: [[[Int32]]], hasRidden: Bool) {
        let access = origin.walks.map(FlatNetwork.Step.init)
        let search = RangeSearch(in: network, maxRides: router.maxRides)
        let fromOrigin = try onward(from: origin.usableLocations, by: origin.walks)
        var walksFromStop: [Int: [Onward]] = [:]
        var stopCount = fromOrigin.reduce(network.stopCount) { max($0, Int($1.stop) + 1) }
        var byStop: [[[Int32]]] = []
        for minute in (0..<window.minuteCount).reversed() {
            try router.schedule.checkCancellation()
            search.setOut(at: 60 * minute, by: access, length: window.length)
            try search.improvedStops.forEachNumber { stop in
                guard walksFromStop[stop] == nil else { return }
                var footpaths = try router.footpaths.footpaths(from: .stop(StopIndex(stop)), going: .forward)
                // The walk from this stop covers the stops of a crowd around it.
                _ = footpaths.removeCrowd()
                let walks = try onward(from: [.stop(StopIndex(stop))], by: footpaths.all)
                walksFromStop[stop] = walks
                stopCount = walks.reduce(stopCount) { max($0, Int($1.stop) + 1) }
            }
            var left = [Int](repeating: -1, count: stopCount * bands.count)
            take(fromOrigin, after: 0, raising: &left)
            for (stop, walks) in walksFromStop {
                take(walks, after: Int(search.arrivals[stop]) - 60 * minute, raising: &left)
            }
            byStop += repeatElement(bands.map { _ in [] }, count: stopCount - byStop.count)
            for stop in 0..<stopCount {
                var most = -1
                for band in bands.indices {
                    most = max(most, left[stop * bands.count + band])
                    if most >= 0 { byStop[stop][band].append(Int32(most)) }
                }
            }
        }
        return (byStop, !walksFromStop.isEmpty)
    }

    /// `left` is by stop and band. A walk is noted only up to the first band that has time for the longest one.
    private func take(_ walks: [Onward], after elapsed: Int, raising left: inout [Int]) {
        let settings = router.footpaths.settings
        let longestWalk = settings.seconds(meters: settings.maxMeters)
        let firstBand = bands.partitionPoint { $0.length >= elapsed }
        for walk in walks {
            let longest = longestWalk + Int(walk.secondsIndoors)
            for band in firstBand..<bands.count where walk.seconds <= bands[band].length - elapsed {
                let (place, seconds) = (Int(walk.stop) * bands.count + band, bands[band].length - elapsed)
                left[place] = max(left[place], max(0, min(seconds, longest) - Int(walk.seconds)))
                if seconds >= longest { break }
            }
        }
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

    private func areas(secondsLeft: [[[Int32]]]) throws -> [WalkableArea] {
        let (settings, streets) = (router.footpaths.settings, router.footpaths.streets)
        let rank = window.rank(ofPercentile: DepartureWindow.median)
        var knownStreets = StreetMap.KnownLines()
        // With more time these walkers get to a street, and the longer bands still have to cover their discs.
        var shortOfStreets: [WalkableArea.Disc] = []
        return try bands.indices.map { band in
            var walkers = origin.usableLocations.map { (location: $0, seconds: bands[band].length) }
            for (stop, byBand) in secondsLeft.enumerated() where byBand[band].count >= rank {
                walkers.append((.stop(StopIndex(stop)), Int(byBand[band].sorted(by: >)[rank - 1])))
            }
            var area = WalkableArea(withinSeconds: bands[band].seconds, discs: shortOfStreets)
            var onStreets: [StreetWalker] = []
            for (location, seconds) in walkers {
                guard let position = router.stops.position(of: location) else { continue }
                try router.schedule.checkCancellation()
                // From a platform that is indoors, the area spreads only at its doors.
                let isIndoors = router.footpaths.ways.isIndoors(location)
                let meters = isIndoors ? 0 : min(settings.maxMeters, Double(seconds) * settings.speed)
                let join = isIndoors ? nil : try streets?.join(location)
                if let join, Double(join.gap) <= meters * 100 {
                    onStreets.append(StreetWalker(at: join, meters: meters))
                } else {
                    let disc = WalkableArea.Disc(
                        center: position, meters: max(meters, Self.smallestDisc),
                        lacksStreets: join == nil && !isIndoors)
                    area.discs.append(disc)
                    if join != nil { shortOfStreets.append(disc) }
                }
            }
            area.lines = try streets?.map.lines(reachedBy: onStreets, besides: &knownStreets) ?? []
            return area
        }
    }
}
