import TransitModel
import TransitQuery
import TransitStore

/// Joins vehicle positions to the schedule.
struct VehicleLocator {
    /// What a vehicle's ids name in one feed.
    private struct Fit: FeedFit {
        let feed: StoredFeed
        let match: RunMatch?
        let trip: StoredTrip?
        /// The trip that an update adds under the vehicle's `trip_id`.
        let added: AddedTrip?
        let route: StoredRoute?
        let stop: StoredStop?

        /// A trip's id says more than a route's, which is often just a small number.
        var score: Int { (trip == nil && added == nil ? 0 : 4) + (stop == nil ? 0 : 2) + (route == nil ? 0 : 1) }
    }

    private let lookup: FeedLookup
    private let finder: RunFinder
    /// Trip updates may change a vehicle's headsign, or add its trip.
    private let overlay: RealtimeOverlay
    private let addedTripsByID: [[UInt8]: [AddedTrip]]
    private let askedTime: Int

    private var schedule: Schedule { lookup.schedule }

    init(_ messages: [FeedMessage], at time: Int, scope: FeedScope, in schedule: Schedule) throws {
        lookup = FeedLookup(schedule: schedule, scope: scope)
        finder = RunFinder(lookup: lookup)
        overlay = try RealtimeOverlay(messages, during: time...time, scope: scope, in: schedule)
        addedTripsByID = Dictionary(grouping: overlay.addedTrips) { Array($0.description.id.utf8) }
        askedTime = time
    }

    /// The message's vehicles that pass a filter. Each goes to the feed that knows most of its ids.
    func vehicles(in message: FeedMessage, passing filter: TripFilter) throws -> [Vehicle] {
        let all = try message.vehicles.map { try fits(of: $0, in: message) }
        return try zip(message.vehicles, Fit.best(forEach: all)).compactMap { position, fits in
            let passing = fits.filter { filter.allows($0.route) }
            guard let fit = passing.first else { return nil }
            var row = Self.row(for: position)
            let zone = try schedule.zones.zone(of: fit.feed)
            row.reportedAt = (position.timestamp ?? message.timestamp).map { Timestamp(unixTime: $0, in: zone) }
            if passing.count == 1 { try complete(&row, from: fit) }
            return row
        }
    }

    /// One for each feed.
    private func fits(of position: VehiclePosition, in message: FeedMessage) throws -> [Fit] {
        try schedule.checkCancellation()
        let named = position.trip
        let matches = try finder.matches(
            for: named, in: message, near: position.timestamp ?? message.timestamp ?? askedTime, isUnderWay: true)
        let addedTrips = named.tripID.flatMap { addedTripsByID[Array($0.utf8)] } ?? []
        return try lookup.feeds(of: message).map { feed in
            let own = matches.filter { feed.keys.contains($0.run.tripKey) }
            let byID = try named.tripID.flatMap { try lookup.trip(withID: $0, in: feed) }
            let added = byID == nil ? addedTrips.first { $0.feed.key == feed.key } : nil
            let match = own.count == 1 && added == nil ? own.first : nil
            let trip = try byID ?? match.map { try schedule.trips.trip($0.run.tripKey) }
            let routeID = named.routeID ?? trip?.routeID ?? added?.description.routeID
            return Fit(
                feed: feed, match: match, trip: trip, added: added,
                route: try routeID.flatMap { try lookup.route(withID: $0, in: feed) },
                stop: try position.stopID.flatMap { try lookup.stop(withID: $0, in: feed) })
        }
    }

    /// What the message says by itself.
    private static func row(for position: VehiclePosition) -> Vehicle {
        var row = Vehicle()
        row.id = position.vehicle.id ?? position.entityID
        row.label = position.vehicle.label
        row.licensePlate = position.vehicle.licensePlate
        row.latitude = position.position?.latitude
        row.longitude = position.position?.longitude
        row.bearing = position.bearing
        row.speed = position.speed
        row.routeID = position.trip.routeID
        row.routeName = position.trip.routeID
        row.tripID = position.trip.tripID
        row.directionID = position.trip.direction
        row.serviceDate = position.trip.start.date
        row.stopID = position.stopID
        row.stopSequence = position.stopSequence
        row.stopStatus = EnumNames.stopStatus[position.stopStatus]
        row.occupancy = EnumNames.occupancy[position.occupancy]
        row.occupancyPercentage = position.occupancyPercentage
        row.congestion = EnumNames.congestion[position.congestion]
        row.wheelchairAccess = EnumNames.wheelchair[position.vehicle.wheelchairAccessible]
        return row
    }

    private func complete(_ row: inout Vehicle, from fit: Fit) throws {
        let added = fit.added?.description
        row.feed = fit.feed.name
        row.routeID = row.routeID ?? fit.trip?.routeID ?? added?.routeID
        row.routeName = fit.route?.row.name ?? row.routeID
        row.routeColor = fit.route?.row.color
        row.mode = fit.route?.row.mode
        // The schedule's id and date are the ones that boards show.
        row.tripID = fit.trip?.id ?? row.tripID
        row.serviceDate = fit.match?.date ?? row.serviceDate ?? fit.added?.day.date
        row.directionID = row.directionID ?? fit.trip?.direction ?? added?.direction

        let (visits, tripHeadsign) = try visits(of: fit)
        let visit = Self.visit(among: visits, atStop: fit.stop?.key, sequence: row.stopSequence)
        row.headsign = visit?.headsign ?? tripHeadsign
        row.destination = visit?.destination ?? tripHeadsign
        var stop = fit.stop
        if row.stopID == nil, let key = visit?.stopKey {
            stop = try schedule.stops[key]
            row.stopID = stop?.row.id
        }
        row.stopName = stop?.row.name
    }

    /// The stops of the vehicle's trip, and what it shows where its stop is not known.
    private func visits(of fit: Fit) throws -> (visits: [Visit], headsign: String?) {
        if let added = fit.added {
            return (added.calls.map { $0.visit(on: added.day) }, added.calls[0].visit(on: added.day).destination)
        }
        guard let trip = fit.trip, let timed = try schedule.runs.runs(ofTrip: trip.key).first else { return ([], nil) }
        let rows = RowBuilder(schedule)
        let live = try fit.match.flatMap { try overlay.liveRun($0.id) }
        let visits = try schedule.patterns.calls(of: timed.pattern).map { call in
            let visit = try rows.visit(call, by: timed.run, of: trip, at: timed.seconds(at: call))
            return live?.predictions[call.position].applied(to: visit) ?? visit
        }
        return (visits, try live?.headsign ?? rows.headsign(of: trip, on: timed.pattern))
    }

    /// The stop outranks the sequence, which then only tells the visits of a loop apart.
    private static func visit(among visits: [Visit], atStop stop: StopKey?, sequence: Int?) -> Visit? {
        guard let stop else { return visits.first { $0.sequence == sequence } }
        let here = visits.filter { $0.stopKey == stop }
        return here.first { $0.sequence == sequence } ?? here.first
    }
}
