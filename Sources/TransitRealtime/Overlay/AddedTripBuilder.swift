import TransitModel
import TransitQuery
import TransitStore

/// Makes the trips that an update adds to the schedule.
struct AddedTripBuilder {
    private struct Fit: FeedFit {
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
        let model = try schedule.trips.trip(timed.run.tripKey)
        let day = ServiceDay(date, in: try schedule.zones[timed.pattern.zoneKey])
        let (predictions, unplacedCount) = try Predictor(
            source: source, timed: timed, pattern: lookup.outline(of: timed.pattern),
            start: day.origin + timed.run.startSeconds + shift, lookup: lookup
        ).predictions()
        let calls: [AddedCall] = try schedule.patterns.calls(of: timed.pattern).compactMap { call in
            let prediction = predictions[call.position]
            let event = timed.event(at: call, on: day)
            let visit = prediction.applied(
                to: try RowBuilder(schedule).visit(call, by: timed.run, of: model, at: event.seconds))
            guard call.isTimed, let stopKey = visit.stopKey else { return nil }
            return AddedCall(
                stopKey: stopKey, sequence: visit.sequence, headsign: visit.headsign, pickupType: visit.pickupType,
                dropOffType: visit.dropOffType, canBoard: prediction.canBoard ?? call.canBoard,
                canAlight: prediction.canAlight ?? call.canAlight, arrivesAt: event.arrivesAt + shift,
                departsAt: event.departsAt + shift, isScheduled: true, prediction: prediction,
                timing: call.isInterpolated ? .interpolated : .scheduled, destination: visit.destination)
        }
        guard !calls.isEmpty else { return nil }
        var description = TripDescription(model, on: timed.pattern)
        description.id = id ?? model.id
        description.shortName = source.update.properties.shortName ?? model.shortName
        description.headsign = source.update.properties.headsign ?? model.headsign
        return AddedTrip(
            feed: try schedule.feeds.feed(of: model.key), description: description, day: day, calls: calls,
            unplacedCount: unplacedCount, wheelchairAccessible: try wheelchairAccessible(model: model))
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
        var description = TripDescription(
            id: id, routeID: routeID, route: try routeID.flatMap { try lookup.route(withID: $0, in: feed) },
            shortName: update.properties.shortName ?? model?.shortName,
            direction: update.trip.direction ?? model?.direction)
        description.headsign = update.properties.headsign ?? model?.headsign
        return AddedTrip(
            feed: feed, description: description, day: ServiceDay(date ?? zone.date(at: first.departsAt), in: zone),
            calls: calls, unplacedCount: stops.count { $0 == nil },
            wheelchairAccessible: try wheelchairAccessible(model: model))
    }

    private func wheelchairAccessible(model: StoredTrip?) throws -> Int? {
        try source.update.vehicle.wheelchairAccessible
            ?? model.flatMap { try schedule.trips.wheelchairAccessible($0.key) }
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
            return Fit(feed: feed, score: stopCount > 0 && route != nil ? stopCount + 1 : stopCount)
        }
        return Fit.best(forEach: [fits]).joined().map(\.feed)
    }

    private func call(at index: Int, of updates: [StopUpdate], stop: StoredStop, headsign: String?) -> AddedCall? {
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
        return AddedCall(
            stopKey: stop.key, sequence: update.sequence ?? index + 1,
            headsign: source.text(at: update.headsign) ?? headsign, pickupType: update.pickupType ?? 0,
            dropOffType: update.dropOffType ?? 0,
            canBoard: BoardingRule.canBoard(at: index, of: updates.count, pickupType: update.pickupType),
            canAlight: BoardingRule.canAlight(at: isFirstStop ? 0 : index + 1, dropOffType: update.dropOffType),
            arrivesAt: arrivesAt, departsAt: departsAt, isScheduled: departure != nil,
            prediction: update.relationship == .served
                ? given : StopPrediction(isSkipped: update.relationship == .skipped))
    }

    private func stop(of update: StopUpdate, in feed: StoredFeed) throws -> StoredStop? {
        guard let id = source.text(at: update.assignedStopID) ?? source.text(at: update.stopID) else { return nil }
        return try lookup.stop(withID: id, in: feed)
    }
}
