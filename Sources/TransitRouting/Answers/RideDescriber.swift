import TransitModel
import TransitQuery
import TransitStore

extension Router {
    /// The run that a leg is made on.
    func run(of leg: Itinerary.Leg) throws -> Run {
        switch leg.lane.line.source {
        case .scheduled(let pattern):
            try timetable.run(RunID(leg.lane.runs[leg.run], along: pattern.key, on: leg.day.date))
        case .changed(let run): run
        }
    }

    /// Says which trip a leg is made on, and how its times stand to the timetable.
    func ride(on leg: Itinerary.Leg) throws -> (Journey.Ride, Route?) {
        let run = try run(of: leg)
        let (trip, first, last) = (run.trip, run.calls[leg.boarding.position], run.calls[leg.alighting.position])
        let signs = try RowBuilder(schedule).signs(at: first, of: trip)
        var ride = Journey.Ride(feed: run.feed.name, tripID: trip.id, serviceDate: run.day.date)
        (ride.routeID, ride.routeName) = (trip.routeID, trip.route?.row.name ?? trip.routeID)
        (ride.routeColor, ride.tripShortName, ride.headsign) = (trip.route?.row.color, trip.shortName, signs.headsign)
        ride.timing = last.timing == .interpolated ? last.timing : first.timing
        (ride.destination, ride.fromTrack) = (signs.destination, signs.track)
        (ride.pickupType, ride.dropOffType) = (first.pickupType, last.dropOffType)
        guard case .changed = leg.lane.line.source else { return (ride, trip.route?.row) }

        ride.departureDelaySeconds = first.hasTimetable ? first.departure.delay : nil
        ride.isArrivalEstimated = leg.arrivesAt != last.arrival.expected
        if last.hasTimetable, last.arrival.predicted != nil || ride.isArrivalEstimated {
            ride.arrivalDelaySeconds = leg.arrivesAt - last.arrival.scheduled
        }
        let isPredicted = ride.departureDelaySeconds != nil || ride.arrivalDelaySeconds != nil
        ride.status = run.isAdded ? .added : isPredicted ? .live : .scheduled
        return (ride, trip.route?.row)
    }
}
