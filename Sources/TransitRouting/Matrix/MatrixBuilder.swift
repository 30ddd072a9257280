import TransitModel
import TransitQuery
import TransitStore

/// Checks a `MatrixQuery`, and reads all that its searches need.
struct MatrixBuilder {
    /// An origin or a destination.
    struct Place: Sendable {
        enum Form {
            case point(Coordinate)
            case stop(StoredStop)
        }

        let id: String
        let form: Form

        var coordinate: Coordinate? {
            switch form {
            case .point(let point): point
            case .stop(let stop): stop.row.coordinate
            }
        }
    }

    var router: Router
    private let departure: Timestamp?
    private let query: MatrixQuery
    private let window: DepartureWindow
    private let origins: [Place]
    private let destinations: [Place]

    /// Unix time. It is 0 where there is no origin.
    var start: Int { departure?.unixTime ?? 0 }

    init(_ query: MatrixQuery, router: Router) throws {
        self.query = query
        self.router = router
        window = try DepartureWindow(query.window, within: query.within, setting: .within, router: router)
        guard query.percentiles.allSatisfy((1...100).contains) else {
            throw TransitError(.invalidArgument, "\(setting: .percentiles) must be from 1 to 100")
        }
        guard query.percentiles.isEmpty || query.window != nil else {
            throw TransitError(.invalidArgument, "\(setting: .percentiles) needs a \(setting: .window)")
        }
        let all = try router.places(query.origins, foldingPlatforms: query.foldsPlatforms)
        origins = try query.shard.map { Array(all[try $0.indices(among: all.count)]) } ?? all
        destinations = try router.places(query.destinations, foldingPlatforms: query.foldsPlatforms)
        try router.refuseSwapped(query.origins, called: "origins")
        try router.refuseSwapped(query.destinations, called: "destinations")
        // Every shard reads the time on the same clocks.
        departure = try all.first.map { place in
            let end = try router.end(at: place, going: .forward)
            return try router.timestamp(router.unixTime(of: query.at, at: end), at: end.locations[0])
        }
    }

    func matrix() throws -> TravelTimeMatrix {
        var summary = MatrixSummary()
        summary.start = departure
        summary.followsStreets = router.footpaths.streets != nil
        var (egress, index) = ([[FlatNetwork.Step]](), DestinationIndex())
        for (number, place) in destinations.enumerated() {
            let end = try end(at: place, going: .backward, noting: &summary)
            index.add(number, at: end.locations)
            for walk in end.walks {
                egress.append(contentsOf: repeatElement([], count: max(0, walk.stop.offset + 1 - egress.count)))
                egress[walk.stop.offset].append(FlatNetwork.Step(to: number, seconds: walk.seconds))
            }
        }

        var (access, directWalks) = (Lists<FlatNetwork.Step>(), Lists<FlatNetwork.Step>())
        var shortestWalks: [StopIndex: Int] = [:]
        var firstWithStops: JourneyEnd?
        for place in origins {
            let end = try end(at: place, going: .forward, noting: &summary)
            access.append(end.walks.map(FlatNetwork.Step.init))
            directWalks.append(try index.walks(from: end, by: router))
            for walk in end.walks { shortestWalks[walk.stop] = min(walk.seconds, shortestWalks[walk.stop] ?? .max) }
            if firstWithStops == nil, !end.walks.isEmpty { firstWithStops = end }
        }

        let span = window.span(from: start)
        let walks = shortestWalks.sorted { $0.key < $1.key }.map { Walk(stop: $0.key, seconds: $0.value) }
        let network = try NetworkFlattener.network(from: walks, during: span, router: router)
        if departure != nil { summary.warnings = router.warningsOfFeeds(missing: span) }
        if network.lanes.isEmpty, let end = firstWithStops {
            summary.warnings.append(try router.hintForNoRides(from: end, during: Range(span)))
        }
        summary.pointsOffStreets = summary.pointsOffStreets.uniqued()
        let searches = MatrixSearches(
            network: network, access: access, directWalks: directWalks,
            egress: WalkTable(egress, to: destinations.map { $0.coordinate }),
            destinationCount: destinations.count, window: window, maxRides: router.maxRides,
            percentiles: [DepartureWindow.median] + query.percentiles)
        return TravelTimeMatrix(
            query: query, origins: origins, destinationIDs: destinations.map { $0.id }, searches: searches,
            limit: try QueryLimits.rows(query.limit), summary: summary)
    }

    private func end(at place: Place, going direction: Direction, noting summary: inout MatrixSummary) throws
        -> JourneyEnd
    {
        try router.schedule.checkCancellation()
        let end = try router.end(at: place, going: direction)
        guard case .point(let point) = place.form else { return end }
        if end.walks.isEmpty, direction == .forward { summary.originsWithoutStops.append(place.id) }
        if end.walks.isEmpty, direction == .backward { summary.destinationsWithoutStops.append(place.id) }
        if let streets = router.footpaths.streets, try streets.join(.point(point)) == nil {
            summary.pointsOffStreets.append(place.id)
        }
        return end
    }
}

/// Finds the destinations that are a walk from an origin.
private struct DestinationIndex {
    private var atStop: [StopIndex: [Int]] = [:]
    private var inTile: [Tile: [(number: Int, point: Coordinate)]] = [:]

    mutating func add(_ number: Int, at locations: [Location]) {
        for location in locations {
            switch location {
            case .stop(let stop): atStop[stop, default: []].append(number)
            case .point(let point): inTile[Tile(containing: point), default: []].append((number, point))
            }
        }
    }

    /// A destination may come more than once.
    func walks(from origin: JourneyEnd, by router: Router) throws -> [FlatNetwork.Step] {
        var steps = origin.walks.flatMap { walk in
            (atStop[walk.stop] ?? []).map { FlatNetwork.Step(to: $0, seconds: walk.seconds) }
        }
        for start in origin.locations {
            guard let center = router.loader.stops.position(of: start) else { continue }
            for box in BoundingBox(around: center, radius: router.footpaths.settings.maxMeters).parts {
                for (number, point) in Tile.tiles(touching: box).flatMap({ inTile[$0] ?? [] }) where box.contains(point)
                {
                    guard let walk = try DirectWalk(from: start, to: .point(point), by: router.footpaths) else {
                        continue
                    }
                    steps.append(FlatNetwork.Step(to: number, seconds: walk.seconds))
                }
            }
        }
        return steps
    }
}

extension Router {
    fileprivate func places(_ places: MatrixPlaces, foldingPlatforms: Bool) throws -> [MatrixBuilder.Place] {
        if let points = places.points {
            for point in points { try point.coordinate.validate() }
            return points.map { MatrixBuilder.Place(id: $0.id, form: .point($0.coordinate)) }
        }
        return try schedule.tables.stopBoxes.stops(in: .everywhere, among: scope.keys, feeds: schedule.feeds)
            .filter { try !foldingPlatforms || loader.stops[loader.stops.index(of: $0.key)].stationKey == nil }
            .sorted(byKey: { (ExactText($0.row.feed), ExactText($0.row.id)) }, using: <)
            .map { stop in
                let id =
                    scope.feeds.count > 1 ? schedule.feeds.qualified(stop.row.id, feed: stop.row.feed) : stop.row.id
                return MatrixBuilder.Place(id: id, form: .stop(stop))
            }
    }

    /// Points with their latitudes for longitudes would give a table of walks that looks like any other.
    fileprivate func refuseSwapped(_ places: MatrixPlaces, called name: String) throws {
        func hasStop(_ point: Coordinate) throws -> Bool {
            try schedule.checkCancellation()
            guard point.isValid else { return false }
            return try !JourneyEnd([.point(point)], going: .forward, footpaths: footpaths).walks.isEmpty
        }
        guard let points = places.points, try !points.contains(where: { try hasStop($0.coordinate) }),
            try points.contains(where: { try hasStop($0.coordinate.swapped) })
        else { return }
        throw TransitError(
            .invalidInput, "the \(name) seem to have latitude and longitude swapped",
            advice: "None is near a stop, but some are the other way round. Swap the names of the two columns.")
    }

    fileprivate func end(at place: MatrixBuilder.Place, going direction: Direction) throws -> JourneyEnd {
        switch place.form {
        case .point(let point): try JourneyEnd([.point(point)], going: direction, footpaths: footpaths)
        case .stop(let stop): try JourneyEnd(locations(of: [stop]), going: direction, footpaths: footpaths)
        }
    }
}

extension MatrixQuery.Shard {
    fileprivate func indices(among total: Int) throws -> Range<Int> {
        guard 1 <= number, number <= count else {
            throw TransitError(
                .invalidArgument, "there is no shard \(number) of \(count)", advice: "Shards count from 1.")
        }
        let (size, remainder) = total.quotientAndRemainder(dividingBy: count)
        func end(ofShard number: Int) -> Int { number * size + min(number, remainder) }
        return end(ofShard: number - 1)..<end(ofShard: number)
    }
}
