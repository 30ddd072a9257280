import TransitModel
import TransitQuery
import TransitRealtime
import TransitStore

/// Says which trip a leg is made on, and how its times stand to the timetable.
struct RideDescriber {
    let leg: Itinerary.Leg
    let schedule: Schedule

    func ride() throws -> (Journey.Ride, Route?) {
        switch leg.lane.line.source {
        case .scheduled(let pattern):
            return (try ride(on: pattern), pattern.route?.row)
        case .live(let live):
            let timed = live.timed
            let start = leg.day.origin + timed.run.startSeconds
            var ride = try ride(on: timed.pattern, live: live)
            if live.predictions[leg.boarding.position].departure != nil {
                ride.departureDelaySeconds = leg.departsAt - start - Int(timed.timing.departures[leg.boarding.position])
            }
            let arrival = CallTime(
                scheduled: start + Int(timed.timing.arrivals[leg.alighting.position]),
                predicted: live.predictions[leg.alighting.position].arrival)
            describe(arrival, isScheduled: true, in: &ride)
            if ride.departureDelaySeconds != nil || ride.arrivalDelaySeconds != nil { ride.status = .live }
            return (ride, timed.pattern.route?.row)
        case .added(let trip):
            return (ride(on: trip), trip.description.route?.row)
        }
    }

    private func ride(on pattern: Pattern, live: LiveRun? = nil) throws -> Journey.Ride {
        let run = leg.lane.runs[leg.run]
        let trip = try schedule.trips.trip(run.tripKey)
        let calls = try schedule.patterns.calls(of: pattern)
        let (first, last) = (calls[leg.boarding.position], calls[leg.alighting.position])
        let scheduled = try RowBuilder(schedule).visit(
            first, by: run, of: trip, at: CallSeconds(arrival: 0, departure: 0))
        let visit = live?.predictions[first.position].applied(to: scheduled) ?? scheduled
        var ride = Journey.Ride(
            feed: try schedule.feeds.feed(of: pattern.key).name, routeID: trip.routeID, route: pattern.route?.row,
            tripID: trip.id, tripShortName: live?.shortName ?? trip.shortName,
            headsign: visit.headsign,
            serviceDate: leg.day.date, timing: run.timing(at: last.isInterpolated ? last : first))
        (ride.destination, ride.fromTrack, ride.pickupType) = (visit.destination, visit.track, visit.pickupType)
        ride.dropOffType = live?.predictions[last.position].dropOffType ?? last.dropOffType
        return ride
    }

    private func ride(on trip: AddedTrip) -> Journey.Ride {
        let (first, last) = (trip.calls[leg.boarding.position], trip.calls[leg.alighting.position])
        var ride = Journey.Ride(
            feed: trip.feed.name, routeID: trip.description.routeID, route: trip.description.route?.row,
            tripID: trip.description.id,
            tripShortName: trip.description.shortName, headsign: first.headsign, serviceDate: leg.day.date,
            timing: .scheduled)
        ride.status = .added
        ride.destination = first.destination ?? first.headsign
        (ride.pickupType, ride.dropOffType) = (first.pickupType, last.dropOffType)
        if first.isScheduled, first.prediction.departure != nil {
            ride.departureDelaySeconds = leg.departsAt - first.departsAt
        }
        describe(
            CallTime(scheduled: last.arrivesAt, predicted: last.prediction.arrival), isScheduled: last.isScheduled,
            in: &ride)
        return ride
    }

    /// Says how the leg's arrival stands to the one on the stop's board.
    private func describe(_ arrival: CallTime, isScheduled: Bool, in ride: inout Journey.Ride) {
        ride.isArrivalEstimated = leg.arrivesAt != arrival.expected
        guard isScheduled, arrival.predicted != nil || ride.isArrivalEstimated else { return }
        ride.arrivalDelaySeconds = leg.arrivesAt - arrival.scheduled
    }
}
