import TransitModel

/// A run at one call on one service date: a departure before its names are looked up.
package struct StopEvent: Sendable {
    package let call: Call
    package let run: Run
    package let day: ServiceDay
    /// Seconds from the day's origin.
    package let arrivalSeconds: Int
    package let departureSeconds: Int

    /// Unix time.
    package var arrivesAt: Int { day.origin + arrivalSeconds }
    package var departsAt: Int { day.origin + departureSeconds }
}

extension Schedule {
    /// The row for an event. A caller with many events of one trip can pass `trip` to have it read once.
    ///
    /// `movedTo` is the key of a stop that stands in for the scheduled one.
    package func departure(for event: StopEvent, trip known: StoredTrip? = nil, movedTo: Int? = nil) throws -> Departure
    {
        guard let stopKey = movedTo ?? event.call.stopKey else { throw TransitError.damaged("a departure has no stop") }
        let stop = try stop(stopKey)
        let zone = try zone(stop.zoneKey)
        let trip = try known ?? trip(event.run.tripKey)
        let route = event.call.pattern.route
        return Departure(
            feed: stop.row.feed, stopID: stop.row.id, stopName: stop.row.name, stopDetails: stop.row.details,
            parentStation: stop.row.parentStation, platformCode: stop.row.platformCode, latitude: stop.row.latitude,
            longitude: stop.row.longitude, routeID: trip.routeID,
            routeName: route?.row.name ?? trip.routeID, routeShortName: route?.row.shortName,
            routeLongName: route?.row.longName, routeColor: route?.row.color, routeType: route?.row.type,
            mode: route?.row.mode ?? .other, tripID: trip.id, tripShortName: trip.shortName,
            headsign: try headsign(of: trip, at: event.call), directionID: trip.direction,
            stopSequence: event.call.sequence, pickupType: event.call.pickupType, serviceDate: event.day.date,
            departureTime: ServiceTime.text(seconds: event.departureSeconds),
            arrivesAt: Timestamp(unixTime: event.arrivesAt, in: zone),
            departsAt: Timestamp(unixTime: event.departsAt, in: zone), timing: event.run.timing(at: event.call))
    }

    package func headsign(of trip: StoredTrip, at call: Call) throws -> String? {
        try call.headsign ?? trip.headsign ?? call.pattern.lastStopKey.flatMap { try stop($0).row.name }
    }
}

extension Departure {
    /// The order of departures at the same time. It goes by ids, so that the order of a feed's rows plays no part.
    package static func breaksTie(_ left: Departure, _ right: Departure) -> Bool {
        left.tieOrder < right.tieOrder
    }

    private var tieOrder: (ByteOrder, ByteOrder, ByteOrder, ByteOrder, Int, CivilDate) {
        (ByteOrder(feed), ByteOrder(stopID), ByteOrder(routeID), ByteOrder(tripID), stopSequence, serviceDate)
    }
}
