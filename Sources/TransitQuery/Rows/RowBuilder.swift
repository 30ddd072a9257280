import TransitModel
import TransitStore

/// Makes the rows of boards and trips, by looking up the names that keys stand for.
package struct RowBuilder {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// - Parameter knownTrip: Lets a caller with many events of one trip have it read once.
    package func departure(for event: StopEvent, trip knownTrip: StoredTrip? = nil) throws -> Departure {
        let trip = try knownTrip ?? schedule.trips.trip(event.run.tripKey)
        let visit = try visit(event.call, by: event.run, of: trip, at: event.seconds)
        return try departure(at: visit, of: TripDescription(trip, on: event.call.pattern), on: event.day)
    }

    package func departure(at visit: Visit, of trip: TripDescription, on day: ServiceDay) throws -> Departure {
        guard let stopKey = visit.stopKey, let seconds = visit.seconds else {
            throw TransitError.damaged("a departure has no stop or no time")
        }
        let stop = try schedule.stops[stopKey]
        let zone = try schedule.zones[stop.zoneKey]
        let route = trip.route
        var row = Departure(
            feed: stop.row.feed, stopID: stop.row.id, stopName: stop.row.name, stopDetails: stop.row.details,
            parentStation: stop.row.parentStation, platformCode: stop.row.platformCode, latitude: stop.row.latitude,
            longitude: stop.row.longitude, routeID: trip.routeID, routeName: route?.row.name ?? trip.routeID,
            routeShortName: route?.row.shortName, routeLongName: route?.row.longName, routeColor: route?.row.color,
            routeType: route?.row.type, mode: route?.row.mode ?? .other, tripID: trip.id, tripShortName: trip.shortName,
            headsign: visit.headsign, directionID: trip.direction, stopSequence: visit.sequence,
            pickupType: visit.pickupType, serviceDate: day.date,
            departureTime: ServiceTime.text(seconds: seconds.departure),
            arrivesAt: Timestamp(unixTime: day.origin + seconds.arrival, in: zone),
            departsAt: Timestamp(unixTime: day.origin + seconds.departure, in: zone), timing: visit.timing)
        row.tripHeadsign = trip.headsign
        row.dropOffType = visit.dropOffType
        (row.destination, row.track) = (visit.destination, visit.track)
        return row
    }

    /// One row for each call.
    package func tripStops(of run: DatedRun) throws -> [TripStop] {
        let visits = try run.calls.map { call in
            try visit(call, by: run.timed.run, of: run.trip, at: run.timed.seconds(at: call))
        }
        return try tripStops(
            at: visits, of: TripDescription(run.trip, on: run.timed.pattern), on: run.day,
            in: schedule.feeds.feed(of: run.trip.key))
    }

    /// `day` is nil for a trip that never runs, whose rows then have times of day but no instants.
    package func tripStops(at visits: [Visit], of trip: TripDescription, on day: ServiceDay?, in feed: StoredFeed)
        throws
        -> [TripStop]
    {
        let route = trip.route?.row
        let startTime = visits.lazy.compactMap(\.seconds).first.map { ServiceTime.text(seconds: $0.departure) }
        return try visits.map { visit in
            let stop = try visit.stopKey.map { try schedule.stops[$0] }
            func timestamp(_ seconds: Int?) throws -> Timestamp? {
                guard let seconds, let day, let stop else { return nil }
                return Timestamp(unixTime: day.origin + seconds, in: try schedule.zones[stop.zoneKey])
            }
            var row = TripStop(
                feed: feed.name, routeID: trip.routeID, routeName: route?.name ?? trip.routeID,
                routeColor: route?.color, mode: route?.mode ?? .other, tripID: trip.id, tripShortName: trip.shortName,
                headsign: visit.headsign, directionID: trip.direction, serviceDate: day?.date, startTime: startTime,
                stopSequence: visit.sequence, stopID: stop?.row.id, stopName: stop?.row.name,
                parentStation: stop?.row.parentStation, platformCode: stop?.row.platformCode,
                latitude: stop?.row.latitude, longitude: stop?.row.longitude, pickupType: visit.pickupType,
                dropOffType: visit.dropOffType,
                arrivalTime: visit.seconds.map { ServiceTime.text(seconds: $0.arrival) },
                departureTime: visit.seconds.map { ServiceTime.text(seconds: $0.departure) },
                arrivesAt: try timestamp(visit.seconds?.arrival), departsAt: try timestamp(visit.seconds?.departure),
                timing: visit.seconds == nil ? nil : visit.timing)
            (row.destination, row.track) = (visit.destination, visit.track)
            return row
        }
    }

    package func visit(_ call: PatternStop, by run: Run, of trip: StoredTrip, at seconds: CallSeconds) throws -> Visit {
        var visit = Visit(
            stopKey: call.stopKey, sequence: call.sequence,
            headsign: try headsign(at: call, of: trip), pickupType: call.pickupType,
            dropOffType: call.dropOffType, seconds: call.isTimed ? seconds : nil, timing: run.timing(at: call))
        if call.headsign != trip.headsign, try schedule.signs.merelyNamesNextStop(call) {
            visit.destination = try headsign(of: trip, on: call.pattern)
        }
        visit.track = try schedule.signs.track(at: call, ofTrip: trip.key)
        return visit
    }

    /// What a vehicle shows at a call: the call's own headsign, else that of the trip.
    private func headsign(at call: PatternStop, of trip: StoredTrip) throws -> String? {
        try schedule.translations?.headsign(at: call, of: trip) ?? call.headsign ?? headsign(of: trip, on: call.pattern)
    }

    /// What a vehicle shows where a call has no headsign of its own: the trip's, else the name of its last stop.
    package func headsign(of trip: StoredTrip, on pattern: Pattern) throws -> String? {
        try trip.headsign ?? pattern.lastStopKey.flatMap { try schedule.stops[$0].row.name }
    }
}
