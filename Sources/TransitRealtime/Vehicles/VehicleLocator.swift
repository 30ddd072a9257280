import TransitModel
import TransitQuery
import TransitStore

/// Joins vehicle positions to the schedule.
struct VehicleLocator {
    /// What a vehicle's ids name in one feed.
    private struct VehicleFit: FeedFit {
        let feed: StoredFeed
        let match: RunMatch?
        let trip: StoredTrip?
        /// The trip that an update adds under the vehicle's `trip_id`.
        let added: Run?
        let route: StoredRoute?
        let stop: StoredStop?

        /// A trip's id says more than a route's, which is often just a small number.
        var score: Int { (trip == nil && added == nil ? 0 : 4) + (stop == nil ? 0 : 2) + (route == nil ? 0 : 1) }
    }

    private let lookup: FeedLookup
    private let finder: RunFinder
    /// Trip updates may change a vehicle's headsign, or add its trip.
    private let timetable: Timetable
    private let addedTripsByID: [[UInt8]: [Run]]
    private let askedTime: Int

    private var schedule: Schedule { lookup.schedule }

    init(_ messages: [FeedMessage], at time: Int, scope: FeedScope, in schedule: Schedule) throws {
        lookup = FeedLookup(schedule: schedule, scope: scope)
        finder = RunFinder(lookup: lookup)
        timetable = try Timetable(schedule, changedBy: LiveData(messages, in: schedule), at: time, in: scope)
        addedTripsByID = Dictionary(grouping: timetable.addedRuns) { Array($0.trip.id.utf8) }
        askedTime = time
    }

    /// The message's vehicles that pass a filter. Each goes to the feed that knows most of its ids.
    func vehicles(in message: FeedMessage, passing filter: TripFilter) throws -> [Vehicle] {
        let all = try message.vehicles.map { try fits(of: $0, in: message) }
        return try zip(message.vehicles, VehicleFit.best(forEach: all)).compactMap { position, fits in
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
    private func fits(of position: VehiclePosition, in message: FeedMessage) throws -> [VehicleFit] {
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
            let routeID = named.routeID ?? trip?.routeID ?? added?.trip.routeID
            return VehicleFit(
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

    private func complete(_ row: inout Vehicle, from fit: VehicleFit) throws {
        let added = fit.added?.trip
        row.feed = fit.feed.name
        row.routeID = row.routeID ?? fit.trip?.routeID ?? added?.routeID
        row.routeName = fit.route?.row.name ?? row.routeID
        row.routeColor = fit.route?.row.color
        row.mode = fit.route?.row.mode
        // The schedule's id and date are the ones that boards show.
        row.tripID = fit.trip?.id ?? row.tripID
        row.serviceDate = fit.match?.date ?? row.serviceDate ?? fit.added?.day.date
        row.directionID = row.directionID ?? fit.trip?.direction ?? added?.direction

        let run = try run(of: fit)
        let call = Self.call(among: run?.calls ?? [], atStop: fit.stop?.key, sequence: row.stopSequence)
        if let run {
            let signs = try call.map { try schedule.display(at: $0, of: run.trip) }
            let tripHeadsign = try schedule.headsign(of: run.trip, endingAt: run.calls.last?.stopKey)
            (row.headsign, row.destination) = (signs?.headsign ?? tripHeadsign, signs?.destination ?? tripHeadsign)
        }
        var stop = fit.stop
        if row.stopID == nil, let key = call?.stopKey {
            stop = try schedule.stops[key]
            row.stopID = stop?.row.id
        }
        row.stopName = stop?.row.name
    }

    /// Where its run is not known, any of its trip has the same stops and signs.
    private func run(of fit: VehicleFit) throws -> Run? {
        if let known = try fit.added ?? fit.match.map({ try timetable.run($0.id) }) { return known }
        guard let trip = fit.trip, let timed = try schedule.runs.runs(ofTrip: trip.key).first else { return nil }
        return try timetable.scheduledRun(timed, on: schedule.zones.zone(of: fit.feed).date(at: askedTime))
    }

    /// The stop outranks the sequence, which then only tells the visits of a loop apart.
    private static func call(among calls: [Call], atStop stop: StopKey?, sequence: Int?) -> Call? {
        guard let stop else { return calls.first { $0.sequence == sequence } }
        let here = calls.filter { $0.stopKey == stop }
        return here.first { $0.sequence == sequence } ?? here.first
    }
}
