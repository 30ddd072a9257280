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

        /// Nil for a stop.
        var point: Coordinate? {
            if case .point(let point) = form { point } else { nil }
        }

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
            let end = try JourneyEnd(router.locations(of: place), going: .forward, footpaths: router.footpaths)
            return try router.timestamp(router.unixTime(of: query.at, at: end), at: end.locations[0])
        }
    }

    func matrix() throws -> TravelTimeMatrix {
        var summary = MatrixSummary()
        summary.start = departure
        summary.followsStreets = router.footpaths.streets != nil
        let starts = try walksFromOrigins()
        let egress = try walksToDestinations(knowing: starts)
        summary.originsWithoutStops = ids(of: origins, withNoWalkIn: starts.access)
        summary.destinationsWithoutStops = ids(of: destinations, withNoWalkIn: egress)
        summary.pointsOffStreets = try (destinations + origins).filter(isOffStreets).map { $0.id }.uniqued()

        let span = window.span(from: start)
        let network = try NetworkFlattener.network(from: starts.shortestWalks, during: span, router: router)
        if departure != nil { summary.warnings = router.warningsOfFeeds(missing: span) }
        if network.lanes.isEmpty, let first = origins.indices.first(where: { !starts.access[$0].isEmpty }) {
            let end = try end(at: origins[first], going: .forward)
            summary.warnings.append(try router.hintForNoRides(from: end, during: Range(span)))
        }
        let searches = MatrixSearches(
            network: network, access: starts.access, directWalks: starts.direct,
            egress: WalkTable(egress.reversingWalks, to: destinations.map { $0.coordinate }),
            destinationCount: destinations.count, window: window, maxRides: router.maxRides,
            percentiles: [DepartureWindow.median] + query.percentiles)
        return TravelTimeMatrix(
            query: query, origins: origins, destinationIDs: destinations.map { $0.id }, searches: searches,
            limit: try QueryLimits.rows(query.limit), summary: summary)
    }

    private func walksFromOrigins() throws -> OriginWalks {
        var index = DestinationIndex()
        for (number, place) in destinations.enumerated() { index.add(number, at: try router.locations(of: place)) }
        var walks = OriginWalks()
        for place in origins {
            let end = try end(at: place, going: .forward)
            walks.access.append(end.walks.map(FlatNetwork.Step.init))
            walks.direct.append(try index.walks(from: end, by: router))
        }
        return walks
    }

    /// By destination. Those are mostly the origins again, whose walks need not be found twice.
    private func walksToDestinations(knowing starts: OriginWalks) throws -> Lists<FlatNetwork.Step> {
        var originAtPoint: [Coordinate: Int] = [:]
        for (number, place) in origins.enumerated() where router.footpaths.walking.isSameBothWays {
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

    /// A stop always has a walk to itself.
    private func ids(of places: [Place], withNoWalkIn walks: Lists<FlatNetwork.Step>) -> [String] {
        places.indices.filter { walks[$0].isEmpty }.map { places[$0].id }
    }

    private func end(at place: Place, going direction: Direction) throws -> JourneyEnd {
        try router.schedule.checkCancellation()
        return try JourneyEnd(router.locations(of: place), going: direction, footpaths: router.footpaths)
    }

    private func isOffStreets(_ place: Place) throws -> Bool {
        guard let point = place.point, let streets = router.footpaths.streets else { return false }
        return try streets.join(.point(point)) == nil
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

    fileprivate func locations(of place: MatrixBuilder.Place) throws -> [Location] {
        switch place.form {
        case .point(let point): [.point(point)]
        case .stop(let stop): try locations(of: [stop])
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
