import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// An origin or a destination.
struct MatrixEnd: Sendable {
    let id: String
    let coordinate: Coordinate?
    var stop: StoredStop?

    /// Nil for a stop.
    var point: Coordinate? { stop == nil ? coordinate : nil }
}

/// Checks a `MatrixQuery`, and reads all that its searches need.
struct MatrixBuilder {
    var router: Router
    /// By origin.
    private let departures: [Timestamp]
    private let query: MatrixQuery
    private let window: DepartureWindow
    private let origins: [MatrixEnd]
    private let destinations: [MatrixEnd]

    /// The Unix time at which the first riders set out. It is 0 where there is no origin.
    var start: Int { departures.lazy.map { $0.unixTime }.min() ?? 0 }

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
        departures = try router.timestamps(of: query.at, at: origins)
    }

    func matrix() throws -> TravelTimeMatrix {
        var summary = MatrixSummary()
        summary.start = departures.uniqued().min { ($0.unixTime, $0.shortText) < ($1.unixTime, $1.shortText) }
        summary.followsStreets = router.footpaths.streets != nil
        let index = try destinationIndex()
        let starts = try walksFromOrigins(to: index)
        summary.originsWithoutStops = ids(of: origins, withNoWalkIn: starts.access)
        summary.pointsOffStreets = try (destinations + origins).filter(isOffStreets).map { $0.id }.uniqued()

        // Origins in several time zones set out at several instants, and each instant has its network.
        var networks: [FlatNetwork] = []
        var networkOfOrigin = [Int](repeating: 0, count: origins.count)
        for (start, members) in Dictionary(grouping: origins.indices, by: { departures[$0].unixTime })
            .ordered(by: { $0.key < $1.key })
        {
            let span = window.span(from: start)
            for origin in members { networkOfOrigin[origin] = networks.count }
            networks.append(
                try NetworkFlattener.network(from: starts.shortestWalks(from: members), during: span, router: router))
            summary.warnings = (summary.warnings + router.warningsOfFeeds(missing: span)).uniqued()
        }
        if router.maxRides > 0, networks.allSatisfy({ $0.lanes.isEmpty }),
            let first = origins.indices.first(where: { !starts.access[$0].isEmpty })
        {
            let span = window.span(from: departures[first].unixTime)
            summary.warnings.append(
                try router.hintForNoRides(from: end(at: origins[first], going: .forward), during: Range(span)))
        }

        let egress: WalkTable
        if query.destinations.points == nil {
            egress = try walksToStops(in: index, from: networks)
        } else {
            let walks = try walksToPoints(knowing: starts)
            summary.destinationsWithoutStops = ids(of: destinations, withNoWalkIn: walks)
            egress = WalkTable(walks.reversingWalks, to: destinations.map { $0.coordinate })
        }
        let searches = MatrixSearches(
            networks: networks, networkOfOrigin: networkOfOrigin, starts: starts, destinations: index, egress: egress,
            destinationCount: destinations.count, window: window, maxRides: router.maxRides,
            percentiles: [DepartureWindow.median] + query.percentiles)
        return TravelTimeMatrix(
            query: query, origins: origins, destinationIDs: destinations.map { $0.id }, searches: searches,
            limit: try QueryLimits.rows(query.limit), summary: summary)
    }

    /// The matrix with what prices its journeys, which must not outlive the query.
    func matrix(pricedBy source: any FareSource) throws -> TravelTimeMatrix {
        guard query.maxFare ?? 0 >= 0 else {
            throw TransitError(.invalidArgument, "the highest fare cannot be negative")
        }
        try source.validate(query.fareOptions, in: router.scope)
        guard try source.hasFares(in: router.scope) else {
            throw TransitError(.notFound, "no stored feed has fares", advice: "Ask for the matrix without them.")
        }
        var matrix = try matrix()
        var lastWalks = Lists<FlatNetwork.Step>()
        for place in destinations {
            let end = try JourneyEnd(router.locations(of: place), going: .backward, footpaths: router.footpaths)
            lastWalks.append(end.walks.map(FlatNetwork.Step.init))
        }
        matrix.fares = MatrixFares(
            router: router, source: source, options: query.fareOptions, window: window, starts: matrix.searches.starts,
            departures: departures.map { $0.unixTime }, lastWalks: lastWalks)
        return matrix
    }

    private func destinationIndex() throws -> DestinationIndex {
        var index = DestinationIndex()
        for (number, place) in destinations.enumerated() {
            try router.schedule.checkCancellation()
            let locations = try router.locations(of: place)
            index.add(
                number, at: try locations.filter { try router.footpaths.ways.canSetOut(from: $0, going: .backward) })
        }
        return index
    }

    private func walksFromOrigins(to index: DestinationIndex) throws -> OriginWalks {
        var walks = OriginWalks()
        for place in origins {
            let end = try end(at: place, going: .forward)
            walks.access.append(end.walks.map(FlatNetwork.Step.init))
            walks.direct.append(try index.walks(from: end, by: router.footpaths.ways))
            walks.crowds.append(end.crowds)
        }
        return walks
    }

    /// By destination. Those are mostly the origins again, whose walks need not be found twice.
    private func walksToPoints(knowing starts: OriginWalks) throws -> Lists<FlatNetwork.Step> {
        var originAtPoint: [Coordinate: Int] = [:]
        for (number, place) in origins.enumerated() where router.footpaths.ways.isSameBothWays {
            if let point = place.point { originAtPoint[point] = number }
        }
        var walks = Lists<FlatNetwork.Step>()
        for place in destinations {
            if let point = place.point, let origin = originAtPoint[point] {
                walks.append(Array(starts.access[origin]))
            } else {
                walks.append(try end(at: place, going: .backward).walks.map(FlatNetwork.Step.init))
            }
        }
        return walks
    }

    /// From each stop at which a ride can end.
    private func walksToStops(in index: DestinationIndex, from networks: [FlatNetwork]) throws -> WalkTable {
        var walks = [[FlatNetwork.Step]](repeating: [], count: networks.map { $0.stopCount }.max() ?? 0)
        var crowds = WalkTable.Crowds(targetsAtStop: index.atStop)
        for stop in networks.flatMap({ $0.calls.filter { $0.canAlight }.map { Int($0.stop) } }).uniqued() {
            var footpaths = try router.footpaths.footpaths(from: .stop(StopIndex(stop)), going: .forward)
            crowds.atStop[stop] = footpaths.removeCrowd()
            walks[stop] = index.destinations(after: footpaths.all)
        }
        return WalkTable(walks, crowds: crowds, to: destinations.map { $0.coordinate })
    }

    private func ids(of places: [MatrixEnd], withNoWalkIn walks: Lists<FlatNetwork.Step>) -> [String] {
        places.indices.filter { places[$0].point != nil && walks[$0].isEmpty }.map { places[$0].id }
    }

    private func end(at place: MatrixEnd, going direction: Direction) throws -> JourneyEnd {
        try JourneyEnd(router.locations(of: place), going: direction, footpaths: router.footpaths, listsCrowds: false)
    }

    private func isOffStreets(_ place: MatrixEnd) throws -> Bool {
        guard let point = place.point, let streets = router.footpaths.streets else { return false }
        try router.schedule.checkCancellation()
        return try streets.join(.point(point)) == nil
    }
}

extension Router {
    fileprivate func places(_ places: MatrixPlaces, foldingPlatforms: Bool) throws -> [MatrixEnd] {
        if let points = places.points {
            for point in points { try point.coordinate.validate() }
            return points.map { MatrixEnd(id: $0.id, coordinate: $0.coordinate) }
        }
        return try schedule.tables.stopBoxes.stops(in: .everywhere, among: scope.keys, feeds: schedule.feeds)
            .filter { try !foldingPlatforms || stops[stops.index(of: $0.key)].stationKey == nil }
            .sorted(byKey: { (ExactText($0.row.feed), ExactText($0.row.id)) }, using: <)
            .map { stop in
                let id =
                    scope.feeds.count > 1 ? schedule.feeds.qualified(stop.row.id, feed: stop.row.feed) : stop.row.id
                return MatrixEnd(id: id, coordinate: stop.row.coordinate, stop: stop)
            }
    }

    /// Points with their latitudes for longitudes would give a table of walks that looks like any other.
    func refuseSwapped(_ places: MatrixPlaces, called name: String) throws {
        func hasStop(_ point: Coordinate) throws -> Bool {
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

    /// A local time is read on the clocks of each place, as `plan` reads it.
    fileprivate func timestamps(of moment: Moment, at places: [MatrixEnd]) throws -> [Timestamp] {
        func local(at place: MatrixEnd) throws -> Timestamp {
            try schedule.checkCancellation()
            return try timestamp(of: moment, at: locations(of: place)[0])
        }
        guard try Set(schedule.zones.all(in: scope).map { $0.name }).count == 1, let first = places.first else {
            return try places.map(local)
        }
        return Array(repeating: try local(at: first), count: places.count)
    }

    fileprivate func locations(of place: MatrixEnd) throws -> [Location] {
        try place.point.map { [.point($0)] } ?? locations(of: place.stop.map { [$0] } ?? [])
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
