import TransitModel
import TransitQuery
import TransitRealtime

extension Itinerary.Stretch {
    /// The trip that it is made on, and that trip's route.
    func ride(in schedule: Schedule) throws -> (Journey.Ride, Route?) {
        switch line.source {
        case .scheduled(let runs):
            return (try ride(on: runs.pattern, in: schedule), runs.pattern.route?.row)
        case .live(let live, _):
            let timed = live.timed
            let start = day.origin + timed.run.startSeconds
            var ride = try ride(on: timed.pattern, in: schedule)
            if live.predictions[positions.from].departure != nil {
                ride.departureDelaySeconds = departsAt - start - Int(timed.timing.departures[positions.from])
            }
            let arrival = CallTime(
                scheduled: start + Int(timed.timing.arrivals[positions.to]),
                predicted: live.predictions[positions.to].arrival)
            describe(arrival, isScheduled: true, in: &ride)
            if ride.departureDelaySeconds != nil || ride.arrivalDelaySeconds != nil { ride.status = .live }
            return (ride, timed.pattern.route?.row)
        case .added(let trip, _):
            return (ride(on: trip), trip.route?.row)
        }
    }

    private var positions: (from: Int, to: Int) { (line.calls[from].position, line.calls[to].position) }

    private func ride(on pattern: Pattern, in schedule: Schedule) throws -> Journey.Ride {
        let run = lane.runs[run]
        let trip = try schedule.trip(run.tripKey)
        let calls = try schedule.calls(of: pattern)
        let (first, last) = (calls[positions.from], calls[positions.to])
        return Journey.Ride(
            feed: try schedule.feed(of: pattern.key).name, routeID: trip.routeID, route: pattern.route?.row,
            tripID: trip.id, tripShortName: trip.shortName, headsign: try schedule.headsign(of: trip, at: first),
            serviceDate: day.date, timing: run.timing(at: last.isInterpolated ? last : first))
    }

    private func ride(on trip: AddedTrip) -> Journey.Ride {
        let (first, last) = (trip.calls[positions.from], trip.calls[positions.to])
        var ride = Journey.Ride(
            feed: trip.feed.name, routeID: trip.routeID, route: trip.route?.row, tripID: trip.id,
            tripShortName: trip.shortName, headsign: first.headsign, serviceDate: day.date, timing: .scheduled)
        ride.status = .added
        if first.isScheduled, first.prediction.departure != nil {
            ride.departureDelaySeconds = departsAt - first.departsAt
        }
        describe(
            CallTime(scheduled: last.arrivesAt, predicted: last.prediction.arrival), isScheduled: last.isScheduled,
            in: &ride)
        return ride
    }

    /// Says how the stretch's arrival stands to the one on the stop's board.
    private func describe(_ arrival: CallTime, isScheduled: Bool, in ride: inout Journey.Ride) {
        ride.isArrivalEstimated = arrivesAt != arrival.expected
        guard isScheduled, arrival.predicted != nil || ride.isArrivalEstimated else { return }
        ride.arrivalDelaySeconds = arrivesAt - arrival.scheduled
    }
}
