import TransitModel
import TransitQuery
import TransitStore

/// Makes the rows of boards and trips, by looking up the names that keys stand for.
struct RowBuilder {
    let schedule: Schedule

    func departure(at call: Call, of trip: TripDescription, on day: ServiceDay) throws -> Departure {
        guard let stopKey = call.stopKey, call.isTimed else {
            throw TransitError.damaged("a departure has no stop or no time")
        }
        let signs = try schedule.display(at: call, of: trip)
        let stop = try schedule.stops[stopKey]
        let zone = try schedule.zones[stop.zoneKey]
        let route = trip.route?.row
        var row = Departure(
            feed: stop.row.feed, stopID: stop.row.id, tripID: trip.id, stopSequence: call.sequence,
            serviceDate: day.date, departureTime: ServiceTime.text(seconds: call.departure.scheduled - day.origin),
            arrivesAt: Timestamp(unixTime: call.arrival.scheduled, in: zone),
            departsAt: Timestamp(unixTime: call.departure.scheduled, in: zone))
        (row.stopName, row.stopDetails) = (stop.row.name, stop.row.details)
        (row.parentStation, row.platformCode) = (stop.row.parentStation, stop.row.platformCode)
        (row.latitude, row.longitude) = (stop.row.latitude, stop.row.longitude)
        (row.routeID, row.routeName) = (trip.routeID, route?.name ?? trip.routeID)
        (row.routeShortName, row.routeLongName) = (route?.shortName, route?.longName)
        (row.routeColor, row.routeType, row.mode) = (route?.color, route?.type, route?.mode ?? .other)
        (row.tripShortName, row.headsign, row.directionID) = (trip.shortName, signs.headsign, trip.direction)
        (row.pickupType, row.timing) = (call.pickupType, call.timing)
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

    /// One row for each call, or for those at some positions. Those of a trip that never runs are not dated: they have
    /// times of day but no instants.
    func tripStops(of run: Run, at positions: Range<Int>? = nil, isDated: Bool = true) throws -> [TripStop] {
        let (trip, route) = (run.trip, run.trip.route?.row)
        let startTime = run.startSeconds.map { ServiceTime.text(seconds: $0) }
        return try run.calls[positions ?? run.calls.indices].map { call in
            let (stop, signs) = try (call.stopKey.map { try schedule.stops[$0] }, schedule.display(at: call, of: trip))
            func text(_ time: CallTime) -> String? {
                call.isTimed ? ServiceTime.text(seconds: time.scheduled - run.day.origin) : nil
            }
            func timestamp(_ time: CallTime) throws -> Timestamp? {
                guard call.isTimed, isDated, let stop else { return nil }
                return Timestamp(unixTime: time.scheduled, in: try schedule.zones[stop.zoneKey])
            }
            var row = TripStop(feed: run.feed.name, tripID: trip.id, stopSequence: call.sequence)
            (row.routeID, row.routeName) = (trip.routeID, route?.name ?? trip.routeID)
            (row.routeColor, row.mode) = (route?.color, route?.mode ?? .other)
            (row.tripShortName, row.headsign, row.directionID) = (trip.shortName, signs.headsign, trip.direction)
            (row.serviceDate, row.startTime) = (isDated ? run.day.date : nil, startTime)
            (row.stopID, row.stopName) = (stop?.row.id, stop?.row.name)
            (row.parentStation, row.platformCode) = (stop?.row.parentStation, stop?.row.platformCode)
            (row.latitude, row.longitude) = (stop?.row.latitude, stop?.row.longitude)
            (row.pickupType, row.dropOffType) = (call.pickupType, call.dropOffType)
            (row.arrivalTime, row.departureTime) = (text(call.arrival), text(call.departure))
            (row.arrivesAt, row.departsAt) = try (timestamp(call.arrival), timestamp(call.departure))
            row.timing = call.isTimed ? call.timing : nil
            (row.destination, row.track) = (signs.destination, signs.track)
            return row
        }
    }
}

/// What a row says of one call beyond its scheduled times.
package struct Forecast {
    private var status: LiveStatus = .scheduled
    private var expectedAt: Timestamp?
    private var delay: Int?
    private var expectedArrivalAt: Timestamp?

    /// Nothing is predicted.
    init() {}

    /// `isArrival` says which of the call's times the row is about.
    init(at call: Call, of run: Run, isArrival: Bool, zone: () throws -> TimeZoneRules) rethrows {
        guard run.state == .running, !call.isSkipped else {
            status = run.state == .running ? .skipped : .cancelled
            return
        }
        let time = call.time(isArrival: isArrival)
        status = run.isExtra ? .added : time.predicted == nil ? .scheduled : call.isEstimated ? .estimated : .live
        if let predicted = time.predicted { expectedAt = Timestamp(unixTime: predicted, in: try zone()) }
        if let predicted = call.arrival.predicted { expectedArrivalAt = Timestamp(unixTime: predicted, in: try zone()) }
        delay = call.isTimed && call.hasTimetable && !call.isEstimated ? time.delay : nil
    }

    package func applied<Row>(to row: Row) -> Live<Row> {
        var live = Live(row)
        (live.status, live.delaySeconds) = (status, delay)
        (live.expectedAt, live.expectedArrivalAt) = (expectedAt, expectedArrivalAt)
        return live
    }
}
