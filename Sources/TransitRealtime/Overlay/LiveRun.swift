import TransitModel
import TransitQuery

/// One run on one service date.
package struct RunID: Sendable, Hashable {
    package let tripKey: Int
    /// The `startSeconds` of its `Run`.
    package let startSeconds: Int
    package let date: CivilDate

    package init(tripKey: Int, startSeconds: Int, date: CivilDate) {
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
    package var assignedStopKey: Int?
}

/// An arrival or a departure, in Unix time. Boards and journeys both take their times from here.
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
}

/// A trip that the schedule does not have.
package struct AddedTrip: Sendable {
    package struct Call: Sendable {
        package let stopKey: Int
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
    }

    package let feed: StoredFeed
    package let id: String
    package let routeID: String?
    package let route: StoredRoute?
    package let shortName: String?
    package let direction: Int?
    package let day: ServiceDay
    /// In order, without those that have no time or an unknown stop. Never empty.
    package let calls: [Call]
    /// How many of its stop updates found no stop.
    let strayCount: Int
}
