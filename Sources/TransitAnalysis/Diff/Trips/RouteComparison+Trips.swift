import TransitModel
import TransitSystem

extension RouteComparison {
    /// In order of start.
    func tripChanges(stops: MatchedStops, cancellation: Cancellation) throws -> [TripChange] {
        try ledger.entries.compactMap { entry in
            try cancellation.check()
            return change(of: entry, stops: stops)
        }
    }

    private func change(of entry: TrainLedger.Entry, stops: MatchedStops) -> TripChange? {
        let pair = entry.example.places.map(with: trips) { place, trips in place.map { trips[$0] } }
        let oldTrip = pair.old.map { Self.describe($0) { stops.names(of: $0).old } }
        guard let trip = pair.new.map({ Self.describe($0) { stops.names(of: $0).new } }) ?? oldTrip else { return nil }
        var change = TripChange(Change(isInOld: pair.old != nil, isInNew: pair.new != nil), route: row, trip: trip)
        change.oldTrip = oldTrip
        change.dates = AffectedDates(joining: entry.days.map { days[$0].dates })
        guard let old = pair.old, let new = pair.new else { return change }
        change.isRetimed = entry.difference.contains(.retimed)
        change.isRerouted = entry.difference.contains(.rerouted)
        change.isRedated = entry.difference.contains(.redated)
        change.hasNewHeadsign = entry.difference.contains(.headsign)
        change.hasNewShape = entry.difference.contains(.shape)
        if change.isRetimed {
            change.shiftSeconds = Self.largestShift(from: old, to: new, clockShift: entry.example.clockShift)
        }
        if change.isRerouted {
            change.stopsAdded = Self.stops(of: new, notIn: old).compactMap { stops.names(of: $0).new }
            change.stopsRemoved = Self.stops(of: old, notIn: new).compactMap { stops.names(of: $0).old }
        }
        return change
    }

    private static func describe(_ trip: ComparedTrip, stopName: (Int) -> String?) -> TripChange.Trip {
        var description = TripChange.Trip(id: trip.run.trip.id)
        description.departureTime = trip.run.span.map { ServiceTime.text(seconds: $0.lowerBound) }
        description.arrivalTime = trip.run.span.map { ServiceTime.text(seconds: $0.upperBound) }
        description.fromStopName = trip.path.stops.first.flatMap(stopName)
        description.toStopName = trip.path.stops.last.flatMap(stopName)
        let headsigns = trip.headsigns
        description.headsign = headsigns.isEmpty ? nil : headsigns.joined(separator: " / ")
        return description
    }

    /// The two have the same stops.
    private static func largestShift(from old: ComparedTrip, to new: ComparedTrip, clockShift: Int) -> Int {
        var shifts: [Int] = zip(old.path.windows, new.path.windows).map { $1 - $0 }
        for call in old.path.stops.indices {
            let (before, after) = (old.seconds(atCall: call), new.seconds(atCall: call))
            shifts += [after.arrival - before.arrival, after.departure - before.departure]
        }
        return shifts.map { $0 + clockShift }.max { abs($0) < abs($1) } ?? 0
    }

    private static func stops(of trip: ComparedTrip, notIn other: ComparedTrip) -> [Int] {
        trip.path.stops.filter { other.path.calls[$0] == nil }.uniqued()
    }
}
