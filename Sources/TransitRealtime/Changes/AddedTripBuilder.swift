import TransitModel
import TransitQuery
import TransitStore

/// A run that the schedule does not have.
struct AddedTrip {
    /// Without the calls that have no time or an unknown stop.
    let run: Run
    /// How many of its stop updates found no stop.
    let unplacedCount: Int
    let source: SourcedUpdate
    /// Whether its vehicle makes a trip of the schedule: as a replacement, or between the runs of a headway.
    var makesScheduledTrip: Bool = false
}

/// Makes the trips that an update adds to the schedule.
struct AddedTripBuilder {
    private struct TripFit: FeedFit {
        let feed: StoredFeed
        let score: Int
    }

    let source: SourcedUpdate
    let lookup: FeedLookup
    let snapshotTime: Int

    private var schedule: Schedule { lookup.schedule }

    /// A trip from the update's own stops and times, for each feed that fits it best.
    func listedTrips() throws -> [AddedTrip] {
        let stops = try source.stops()
        let trip = source.update.trip
        return try likeliestFeeds(for: stops).compactMap { feed in
            let model = try trip.tripID.flatMap { try lookup.trip(withID: $0, in: feed) }
            return try listedTrip(through: stops, in: feed, model: model, id: trip.tripID, on: trip.start.date)
        }
    }

    /// A trip from the update's own stops and times, in place of a scheduled run.
    func replacement(for timed: TimedRun, _ match: RunMatch) throws -> AddedTrip? {
        let model = try schedule.trips.trip(timed.run.tripKey)
        return try listedTrip(
            through: stopUpdates(timedBy: timed, match), in: schedule.feeds.feed(of: model.key), model: model,
            id: source.update.trip.tripID ?? model.id, on: match.date)
    }

    /// A copy of the scheduled trip that the update names, at another start, for each feed that has that trip.
    func copies(id: String?, start: TripStart) throws -> [AddedTrip] {
        guard let modelID = source.update.trip.tripID, let seconds = start.seconds else { return [] }
        return try lookup.feeds(of: source.message).compactMap { feed in
            guard let model = try lookup.trip(withID: modelID, in: feed),
                let timed = try schedule.runs.runs(ofTrip: model.key).first
            else { return nil }
            let zone = try schedule.zones[timed.pattern.zoneKey]
            let dateNearestSnapshot = zone.date(at: snapshotTime - seconds + Gregorian.secondsPerDay / 2)
            return try copy(
                of: timed, id: id, on: start.date ?? dateNearestSnapshot,
                shift: seconds - lookup.span(of: timed).departure)
        }
    }

    /// A copy of a scheduled run, `shift` seconds later. It keeps all that the update does not change.
    func copy(of timed: TimedRun, id: String?, on date: CivilDate, shift: Int) throws -> AddedTrip? {
        var run = try Timetable(schedule).scheduledRun(timed, on: date)
        let unplacedCount = try Predictor(source, on: timed, shift: shift, lookup: lookup).apply(to: &run)
        run.trip.id = id ?? run.trip.id
        run.calls.removeAll { !$0.isTimed || $0.stopKey == nil }
        for position in run.calls.indices {
            run.calls[position].arrival.scheduled += shift
            run.calls[position].departure.scheduled += shift
            run.calls[position].keepsHeadway = false
        }
        return run.calls.isEmpty ? nil : AddedTrip(run: run, unplacedCount: unplacedCount, source: source)
    }

    /// What the update leaves out is taken from `model`. Nil where no stop is both known and timed.
    private func listedTrip(
        through updates: [StopUpdate], in feed: StoredFeed, model: StoredTrip?, id: String?, on date: CivilDate?
    ) throws -> AddedTrip? {
        let update = source.update
        let stops = try updates.map { try stop(of: $0, in: feed) }
        let lastStop = stops.last ?? nil
        let headsign = update.properties.headsign ?? model?.headsign ?? lastStop?.row.name
        let calls = updates.indices.compactMap { index in
            stops[index].flatMap { call(at: index, of: updates, stop: $0, headsign: headsign) }
        }
        guard let first = calls.first, let id = id ?? update.entityID else { return nil }
        let routeID = update.trip.routeID ?? model?.routeID
        let zone = try schedule.zones.zone(of: feed)
        var trip = TripDescription(
            id: id, like: model, route: try routeID.flatMap { try lookup.route(withID: $0, in: feed) })
        trip.routeID = routeID
        trip.shortName = update.properties.shortName ?? trip.shortName
        trip.direction = update.trip.direction ?? trip.direction
        trip.headsign = update.properties.headsign ?? trip.headsign
        let day = ServiceDay(date ?? zone.date(at: first.departure.scheduled), in: zone)
        var run = Run(trip: trip, feed: feed, day: day, calls: calls)
        run.wheelchairAccessible = update.vehicle.wheelchairAccessible
        return AddedTrip(run: run, unplacedCount: stops.count { $0 == nil }, source: source)
    }

    /// The stop updates. Those that give only a delay get the scheduled times of their call in a run, to count it from.
    private func stopUpdates(timedBy timed: TimedRun, _ match: RunMatch) throws -> [StopUpdate] {
        var updates = try source.stops()
        let day = ServiceDay(match.date, in: try schedule.zones[timed.pattern.zoneKey])
        let start = day.origin + timed.run.startSeconds + match.shift
        let calls = try lookup.outline(of: timed.pattern).stops
        let placement = try CallFinder(updates, of: source, on: timed, start: start, lookup: lookup).place()
        for (position, index) in placement.pairs {
            guard calls[position].isTimed, updates[index].time == nil, updates[index].delay != nil else { continue }
            updates[index].setScheduled(
                arrival: start + Int(timed.timing.arrivals[position]),
                departure: start + Int(timed.timing.departures[position]))
        }
        return updates
    }

    /// Those that have the most of the stops. Having the route as well settles a tie.
    private func likeliestFeeds(for updates: [StopUpdate]) throws -> [StoredFeed] {
        let feeds = lookup.feeds(of: source.message)
        guard feeds.count > 1 else { return feeds }
        let fits = try feeds.map { feed in
            let stopCount = try updates.count { try stop(of: $0, in: feed) != nil }
            let route = try source.update.trip.routeID.flatMap { try lookup.route(withID: $0, in: feed) }
            return TripFit(feed: feed, score: stopCount > 0 && route != nil ? stopCount + 1 : stopCount)
        }
        return TripFit.best(forEach: [fits]).joined().map(\.feed)
    }

    private func call(at index: Int, of updates: [StopUpdate], stop: StoredStop, headsign: String?) -> Call? {
        let update = updates[index]
        // Stops already passed drop out of a message, so the first one listed need not be the trip's first.
        let looksFirst = update.sequence.map { $0 <= 1 } ?? (update.arrival.time == nil)
        let isFirstStop = index == 0 && looksFirst
        let arrival = update.arrival.scheduledTime ?? update.departure.scheduledTime
        let departure = update.departure.scheduledTime ?? arrival
        let given = Predictor.times(
            from: update, arrival: arrival, departure: departure, carriedDelay: nil, isFirstStop: isFirstStop)
        guard let arrivesAt = arrival ?? given.arrival, let departsAt = departure ?? given.departure
        else { return nil }
        let isServed = update.relationship == .served
        var call = Call(
            at: stop.key, sequence: update.sequence ?? index + 1,
            arrival: CallTime(scheduled: arrivesAt, predicted: isServed ? given.arrival : nil),
            departure: CallTime(scheduled: departsAt, predicted: isServed ? given.departure : nil))
        call.headsign = source.text(at: update.headsign) ?? headsign
        (call.pickupType, call.dropOffType) = (update.pickupType ?? 0, update.dropOffType ?? 0)
        call.canBoard = BoardingRule.canBoard(at: index, of: updates.count, pickupType: update.pickupType)
        call.canAlight = BoardingRule.canAlight(at: isFirstStop ? 0 : index + 1, dropOffType: update.dropOffType)
        (call.hasTimetable, call.isSkipped) = (departure != nil, update.relationship == .skipped)
        return call
    }

    private func stop(of update: StopUpdate, in feed: StoredFeed) throws -> StoredStop? {
        guard let id = source.text(at: update.assignedStopID) ?? source.text(at: update.stopID) else { return nil }
        return try lookup.stop(withID: id, in: feed)
    }
}
