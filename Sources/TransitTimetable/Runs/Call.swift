import TransitModel
import TransitStore

/// An arrival or a departure, in Unix time.
package struct CallTime: Sendable {
    package var scheduled: Int
    /// As its source gave it, so it need not rise along the run.
    package var predicted: Int?

    package init(scheduled: Int, predicted: Int? = nil) {
        self.scheduled = scheduled
        self.predicted = predicted
    }

    /// With no prediction of its own it is the scheduled time, whatever is predicted for other stops.
    package var expected: Int { predicted ?? scheduled }
    package var delay: Int? { predicted.map { $0 - scheduled } }
}

/// One run at one of its stops.
package struct Call: Sendable {
    /// The call of a pattern that it began as, if any.
    package let listed: PatternStop?
    /// Nil in a flex row.
    package var stopKey: StopKey?
    package let sequence: Int
    /// Nil where the schedule's stands.
    package var headsign: String?
    package var pickupType: Int = 0
    package var dropOffType: Int = 0
    package var canBoard: Bool = true
    package var canAlight: Bool = true
    package var isSkipped: Bool = false
    package var arrival: CallTime
    package var departure: CallTime
    /// False where an added run has only predictions, which then stand in for its scheduled times.
    package var hasTimetable: Bool = true
    package var keepsHeadway: Bool = false
    /// Its predicted times are worked out from those of other calls, so they tell no delay.
    package var isEstimated: Bool = false

    package init(at stopKey: StopKey, sequence: Int, arrival: CallTime, departure: CallTime) {
        listed = nil
        self.stopKey = stopKey
        self.sequence = sequence
        self.arrival = arrival
        self.departure = departure
    }

    /// As scheduled.
    package init(_ listed: PatternStop, by timed: TimedRun, on day: ServiceDay) {
        let seconds = timed.seconds(at: listed)
        self.listed = listed
        stopKey = listed.stopKey
        sequence = listed.sequence
        (pickupType, dropOffType) = (listed.pickupType, listed.dropOffType)
        (canBoard, canAlight) = (listed.canBoard, listed.canAlight)
        arrival = CallTime(scheduled: day.origin + seconds.arrival)
        departure = CallTime(scheduled: day.origin + seconds.departure)
        keepsHeadway = timed.run.kind == .headway
    }

    /// Whether its scheduled times mean anything.
    package var isTimed: Bool { listed?.isTimed ?? true }

    package var timing: TimingKind {
        keepsHeadway ? .headway : listed?.isInterpolated == true ? .interpolated : .scheduled
    }

    /// Whether riders may get off here, even if the call has no time.
    package var setsDown: Bool { BoardingRule.canAlight(at: 1, dropOffType: dropOffType) }

    package func time(isArrival: Bool) -> CallTime {
        isArrival ? arrival : departure
    }
}
