import TransitModel
import TransitQuery
import TransitStore

extension Router {
    func run(_ run: LaneRun) throws -> Run {
        guard let found = try lines.changedRun(of: run.dated.line.index) ?? run.id.map(timetable.run) else {
            preconditionFailure("only a run that is added has no id")
        }
        return found
    }

    /// Says which trip a leg is made on, and how its times stand to the timetable.
    func ride(on leg: Itinerary.Leg) throws -> (Journey.Ride, Route?) {
        let run = try run(leg.run)
        let (trip, first, last) = (run.trip, run.calls[leg.boarding.position], run.calls[leg.alighting.position])
        let signs = try schedule.display(at: first, of: trip)
        var ride = Journey.Ride(feed: run.feed.name, tripID: trip.id, serviceDate: run.day.date)
        (ride.routeID, ride.routeName) = (trip.routeID, trip.route?.row.name ?? trip.routeID)
        (ride.routeColor, ride.tripShortName, ride.headsign) = (trip.route?.row.color, trip.shortName, signs.headsign)
        ride.timing = last.timing == .interpolated ? last.timing : first.timing
        (ride.destination, ride.fromTrack) = (signs.destination, signs.track)
        (ride.pickupType, ride.dropOffType) = (first.pickupType, last.dropOffType)
        guard lines.changedRun(of: leg.line.index) != nil else { return (ride, trip.route?.row) }

        ride.departureDelaySeconds = first.hasTimetable && !first.isEstimated ? first.departure.delay : nil
        ride.isArrivalEstimated = last.isEstimated || leg.arrivesAt != last.arrival.expected
        if last.hasTimetable, !last.isEstimated, last.arrival.predicted != nil || ride.isArrivalEstimated {
            ride.arrivalDelaySeconds = leg.arrivesAt - last.arrival.scheduled
        }
        let isPredicted = ride.departureDelaySeconds != nil || ride.arrivalDelaySeconds != nil
        ride.status = run.isExtra ? .added : isPredicted ? .live : last.isEstimated ? .estimated : .scheduled
        return (ride, trip.route?.row)
    }

    /// The positions along a leg's shape, from its first stop to its last. Nil where its trip has no shape that fits.
    func track(of leg: Itinerary.Leg) throws -> [Coordinate]? {
        guard let trip = leg.run.vehicle.tripKey, let shapeID = try schedule.trips.trip(trip).shapeID
        else { return nil }
        let shape = MeasuredLine(try schedule.tables.shapes.points(ofShapeWithID: shapeID, in: trip.feed))
        let positions = leg.line.stops.map { stops[$0.stop].position }
        let course = try Course(stops: positions, shape: shape, in: schedule)
        let calls = leg.from.offset..<leg.to.offset + 1
        guard course.followsShape(calls), let start = positions[leg.from.offset], let end = positions[leg.to.offset]
        else { return nil }
        return ([start] + course.points(calls) + [end]).withoutRepeats
    }
}
