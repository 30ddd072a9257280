import TransitModel
import TransitQuery
import TransitStore

/// A trip that the schedule does not have.
package struct AddedTrip: Sendable {
    package let feed: StoredFeed
    package let description: TripDescription
    package let day: ServiceDay
    /// In order, without those that have no time or an unknown stop. Never empty.
    package let calls: [AddedCall]
    /// How many of its stop updates found no stop.
    let unplacedCount: Int
    /// Its vehicle's, else that of the trip which it copies or replaces. Numbered as in trips.txt.
    package let wheelchairAccessible: Int?

    /// The first departure, in seconds from the day's origin.
    var startSeconds: Int { calls[0].departsAt - day.origin }

    /// The calls that a board with this filter lists.
    func calls(passing filter: TripFilter, listsArrivals: Bool) -> [AddedCall] {
        calls.filter {
            $0.isListed(asArrival: listsArrivals)
                && filter.allows(description.route, direction: description.direction, at: $0.stopKey)
        }
    }
}

/// One visit of an added trip to a stop.
package struct AddedCall: Boardable, Sendable {
    package let stopKey: StopKey
    package let sequence: Int
    package let headsign: String?
    package let pickupType: Int
    package let dropOffType: Int
    package let canBoard: Bool
    package let canAlight: Bool
    /// Unix times from the trip's own timetable, or the expected ones where it has none.
    package let arrivesAt: Int
    package let departsAt: Int
    /// Whether those come from a timetable, so that a delay means something.
    package let isScheduled: Bool
    package let prediction: StopPrediction
    var timing: TimingKind = .scheduled
    /// Nil where it is the headsign.
    package var destination: String?

    func visit(on day: ServiceDay) -> Visit {
        var visit = Visit(
            stopKey: stopKey, sequence: sequence, headsign: headsign, pickupType: pickupType, dropOffType: dropOffType,
            seconds: CallSeconds(arrival: arrivesAt - day.origin, departure: departsAt - day.origin), timing: timing)
        visit.destination = destination ?? headsign
        return visit
    }
}
