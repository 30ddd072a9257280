import TransitModel
import TransitQuery

extension AddedTrip {
    /// The calls that a board with this filter lists.
    func calls(passing filter: TripFilter, listsArrivals: Bool) -> [Call] {
        guard filter.allows(route), filter.allows(direction: direction) else { return [] }
        return calls.filter { listsArrivals ? $0.canAlight : $0.canBoard }
    }

    /// The first departure, in seconds from the day's origin.
    var startSeconds: Int { calls[0].departsAt - day.origin }

    func departure(at call: Call, isArrival: Bool, in schedule: Schedule) throws -> Live<Departure> {
        let stop = try schedule.stop(call.stopKey)
        let zone = try schedule.zone(stop.zoneKey)
        let route = route?.row
        let row = Departure(
            feed: feed.name, stopID: stop.row.id, stopName: stop.row.name, stopDetails: stop.row.details,
            parentStation: stop.row.parentStation, platformCode: stop.row.platformCode,
            latitude: stop.row.latitude, longitude: stop.row.longitude, routeID: routeID,
            routeName: route?.name ?? routeID, routeShortName: route?.shortName, routeLongName: route?.longName,
            routeColor: route?.color, routeType: route?.type, mode: route?.mode ?? .other, tripID: id,
            tripShortName: shortName, headsign: call.headsign, directionID: direction, stopSequence: call.sequence,
            pickupType: call.pickupType, serviceDate: day.date, departureTime: serviceTime(call.departsAt),
            arrivesAt: Timestamp(unixTime: call.arrivesAt, in: zone),
            departsAt: Timestamp(unixTime: call.departsAt, in: zone), timing: .scheduled)
        return Forecast(at: call, isArrival: isArrival).applied(to: row, in: zone)
    }

    /// One row for each call.
    func stops(in schedule: Schedule) throws -> [Live<TripStop>] {
        try calls.enumerated().map { index, call in
            let stop = try schedule.stop(call.stopKey)
            let zone = try schedule.zone(stop.zoneKey)
            let route = route?.row
            let row = TripStop(
                feed: feed.name, routeID: routeID, routeName: route?.name ?? routeID, routeColor: route?.color,
                mode: route?.mode ?? .other, tripID: id, tripShortName: shortName, headsign: call.headsign,
                directionID: direction, serviceDate: day.date, startTime: ServiceTime.text(seconds: startSeconds),
                stopSequence: call.sequence, stopID: stop.row.id, stopName: stop.row.name,
                parentStation: stop.row.parentStation, platformCode: stop.row.platformCode,
                latitude: stop.row.latitude, longitude: stop.row.longitude, pickupType: call.pickupType,
                dropOffType: call.dropOffType, arrivalTime: serviceTime(call.arrivesAt),
                departureTime: serviceTime(call.departsAt), arrivesAt: Timestamp(unixTime: call.arrivesAt, in: zone),
                departsAt: Timestamp(unixTime: call.departsAt, in: zone), timing: .scheduled)
            return Forecast(at: call, isArrival: index == calls.count - 1).applied(to: row, in: zone)
        }
    }

    private func serviceTime(_ unixTime: Int) -> String {
        ServiceTime.text(seconds: unixTime - day.origin)
    }
}
