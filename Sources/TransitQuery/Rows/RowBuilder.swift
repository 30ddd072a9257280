import TransitModel
import TransitStore

/// Makes the rows of boards and trips, by looking up the names that keys stand for.
package struct RowBuilder {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    func departure(at call: Call, of trip: TripDescription, on day: ServiceDay) throws -> Departure {
        guard let stopKey = call.stopKey, call.isTimed else {
            throw TransitError.damaged("a departure has no stop or no time")
        }
        let signs = try signs(at: call, of: trip)
        let stop = try schedule.stops[stopKey]
        let zone = try schedule.zones[stop.zoneKey]
        let route = trip.route
        var row = Departure(
            feed: stop.row.feed, stopID: stop.row.id, stopName: stop.row.name, stopDetails: stop.row.details,
            parentStation: stop.row.parentStation, platformCode: stop.row.platformCode, latitude: stop.row.latitude,
            longitude: stop.row.longitude, routeID: trip.routeID, routeName: route?.row.name ?? trip.routeID,
            routeShortName: route?.row.shortName, routeLongName: route?.row.longName, routeColor: route?.row.color,
            routeType: route?.row.type, mode: route?.row.mode ?? .other, tripID: trip.id, tripShortName: trip.shortName,
            headsign: signs.headsign, directionID: trip.direction, stopSequence: call.sequence,
            pickupType: call.pickupType, serviceDate: day.date,
            departureTime: ServiceTime.text(seconds: call.departure.scheduled - day.origin),
            arrivesAt: Timestamp(unixTime: call.arrival.scheduled, in: zone),
            departsAt: Timestamp(unixTime: call.departure.scheduled, in: zone), timing: call.timing)
        row.tripHeadsign = trip.headsign
        row.dropOffType = call.dropOffType
        (row.destination, row.track) = (signs.destination, signs.track)
        return row
    }

    func forecast(at call: Call, of run: Run, isArrival: Bool) throws -> Forecast {
        try Forecast(at: call, of: run, isArrival: isArrival) {
            try call.stopKey.map { try schedule.zones[schedule.stops[$0].zoneKey] } ?? schedule.zones.zone(of: run.feed)
        }
    }

    /// One row for each call. Those of a trip that never runs are not dated: they have times of day but no instants.
    func tripStops(of run: Run, isDated: Bool = true) throws -> [TripStop] {
        let (trip, route) = (run.trip, run.trip.route?.row)
        let startTime = run.startSeconds.map { ServiceTime.text(seconds: $0) }
        return try run.calls.map { call in
            let (stop, signs) = try (call.stopKey.map { try schedule.stops[$0] }, signs(at: call, of: trip))
            func text(_ time: CallTime) -> String? {
                call.isTimed ? ServiceTime.text(seconds: time.scheduled - run.day.origin) : nil
            }
            func timestamp(_ time: CallTime) throws -> Timestamp? {
                guard call.isTimed, isDated, let stop else { return nil }
                return Timestamp(unixTime: time.scheduled, in: try schedule.zones[stop.zoneKey])
            }
            var row = TripStop(
                feed: run.feed.name, routeID: trip.routeID, routeName: route?.name ?? trip.routeID,
                routeColor: route?.color, mode: route?.mode ?? .other, tripID: trip.id, tripShortName: trip.shortName,
                headsign: signs.headsign, directionID: trip.direction, serviceDate: isDated ? run.day.date : nil,
                startTime: startTime, stopSequence: call.sequence, stopID: stop?.row.id, stopName: stop?.row.name,
                parentStation: stop?.row.parentStation, platformCode: stop?.row.platformCode,
                latitude: stop?.row.latitude, longitude: stop?.row.longitude, pickupType: call.pickupType,
                dropOffType: call.dropOffType, arrivalTime: text(call.arrival), departureTime: text(call.departure),
                arrivesAt: try timestamp(call.arrival), departsAt: try timestamp(call.departure),
                timing: call.isTimed ? call.timing : nil)
            (row.destination, row.track) = (signs.destination, signs.track)
            return row
        }
    }

    /// What a vehicle shows at a call, where that says it goes, and its track there.
    package func signs(at call: Call, of trip: TripDescription) throws -> (
        headsign: String?, destination: String?, track: String?
    ) {
        guard let listed = call.listed, let stored = trip.stored else { return (call.headsign, call.headsign, nil) }
        let isAsListed = call.stopKey == listed.stopKey && trip.id == stored.id
        let track = isAsListed ? try schedule.signs.track(at: listed, ofTrip: stored.key) : nil
        if let changed = call.headsign { return (changed, changed, track) }
        let own = try schedule.translations?.headsign(at: listed, of: stored) ?? listed.headsign
        if own != nil, try own == trip.headsign || !schedule.signs.merelyNamesNextStop(listed) {
            return (own, own, track)
        }
        let destination = try headsign(of: trip, endingAt: listed.pattern.lastStopKey)
        return (own ?? destination, destination, track)
    }

    /// What a vehicle shows where a call has no headsign of its own: the trip's, else the name of its last stop.
    package func headsign(of trip: TripDescription, endingAt lastStop: StopKey?) throws -> String? {
        try trip.headsign ?? lastStop.flatMap { try schedule.stops[$0].row.name }
    }
}
