import TransitModel
import TransitQuery
import TransitStore

/// One run on one service date.
package struct RunID: Sendable, Hashable {
    package let tripKey: TripKey
    /// The `startSeconds` of its `Run`.
    package let startSeconds: Int
    package let date: CivilDate

    package init(tripKey: TripKey, startSeconds: Int, date: CivilDate) {
        self.tripKey = tripKey
        self.startSeconds = startSeconds
        self.date = date
    }

    package init(_ run: Run, on date: CivilDate) {
        self.init(tripKey: run.tripKey, startSeconds: run.startSeconds, date: date)
    }
}

/// What is expected at one call. Times are Unix times, nil where nothing is predicted.
///
/// They are as the agency sent them, so they need not rise along the trip.
package struct StopPrediction: Sendable {
    package var arrival: Int?
    package var departure: Int?
    package var isSkipped: Bool = false
    /// The stop that the vehicle uses in place of the scheduled one, usually another platform.
    package var assignedStopKey: StopKey?

    // These are nil where the schedule's value stands.
    package var headsign: String?
    package var pickupType: Int?
    package var dropOffType: Int?
    /// What follows from a new `pickupType`.
    package var canBoard: Bool?
    /// What follows from a new `dropOffType`.
    package var canAlight: Bool?

    /// Whether a board of departures, or of arrivals, has a row for the call that this is about.
    func isListed(_ call: PatternStop, asArrival isArrival: Bool) -> Bool {
        isArrival ? canAlight ?? call.canAlight : canBoard ?? call.canBoard
    }

    /// A scheduled visit with all that has changed, other than its times.
    package func applied(to scheduled: Visit) -> Visit {
        var visit = scheduled
        visit.stopKey = assignedStopKey ?? visit.stopKey
        if visit.stopKey != scheduled.stopKey { visit.track = nil }
        visit.headsign = headsign ?? visit.headsign
        visit.destination = headsign ?? visit.destination
        visit.pickupType = pickupType ?? visit.pickupType
        visit.dropOffType = dropOffType ?? visit.dropOffType
        return visit
    }
}

/// An arrival or a departure, in Unix time.
package struct CallTime: Sendable {
    package let scheduled: Int
    package let predicted: Int?

    package init(scheduled: Int, predicted: Int?) {
        self.scheduled = scheduled
        self.predicted = predicted
    }

    /// With no prediction of its own it is the scheduled time, whatever is predicted for other stops.
    package var expected: Int { predicted ?? scheduled }
}

/// A scheduled run with its predictions.
package struct LiveRun: Sendable {
    package enum State: Sendable {
        case running
        case cancelled
        /// Not to be shown: deleted, or replaced by an added trip.
        case deleted
    }

    package let timed: TimedRun
    package let day: ServiceDay
    package let state: State
    /// One for each position of the pattern.
    package let predictions: [StopPrediction]
    /// That of the whole trip, which each prediction has too. Nil where the schedule's stands.
    var headsign: String?
    /// Nil where the schedule's stands.
    package var shortName: String?
    /// The vehicle's, numbered as in trips.txt. Nil where the schedule's stands.
    package var wheelchairAccessible: Int?
}

extension LiveRun {
    package init(withoutPredictions timed: TimedRun, on day: ServiceDay, state: State) {
        self.init(
            timed: timed, day: day, state: state,
            predictions: Array(repeating: StopPrediction(), count: timed.pattern.stopCount))
    }
}
