import TransitModel
import TransitQuery

/// What the message of a Unix time said. A later one is greater.
struct Reported<Value: Comparable>: Comparable {
    let reportedAt: Int
    let value: Value

    static func < (left: Reported, right: Reported) -> Bool {
        (left.reportedAt, left.value) < (right.reportedAt, right.value)
    }
}

/// What one message predicted for an arrival or a departure.
struct Prediction: Comparable {
    /// The Unix time of the message.
    let reportedAt: Int
    /// Nil where it was made so long before that it counts for nothing.
    let time: Int?

    static func < (left: Prediction, right: Prediction) -> Bool {
        (left.reportedAt, left.time ?? .min) < (right.reportedAt, right.time ?? .min)
    }
}

/// The two predictions that can decide when a vehicle arrived, or when it left.
struct PassageEvidence: Equatable {
    /// A prediction that was made more than this many seconds ahead counts for nothing.
    private static let longestLead: Int = 300
    /// A time that is this many seconds past is told in hindsight.
    private static let shortestHindsight: Int = 30
    /// A time this far from the timetable is that of another date's run.
    private static let longestDelay: Int = 20 * 3600

    var lastTimely: Prediction?
    /// Only the first will do, since a producer may go on to give a stop the delay that the vehicle has further on.
    var firstInHindsight: Prediction?

    /// Nil where none counts.
    var best: Prediction? {
        guard let timely = lastTimely else { return firstInHindsight }
        let hadPassed = timely.time ?? .max <= timely.reportedAt
        if !hadPassed, let later = firstInHindsight, later > timely { return later }
        return timely.time == nil ? nil : timely
    }

    mutating func take(_ given: CallTime, of forecast: RunForecast, reportedAt time: Int) {
        guard let predicted = given.predicted, abs(predicted - given.scheduled) < Self.longestDelay else { return }
        let isNear = predicted - forecast.madeAt <= Self.longestLead
        let new = Prediction(reportedAt: time, time: isNear ? predicted : nil)
        if time - predicted < Self.shortestHindsight {
            lastTimely.raise(to: new)
        } else if isNear, time - predicted <= (forecast.givesTimes ? Self.longestDelay : Self.longestLead) {
            firstInHindsight.lower(to: new)
        }
    }
}

/// What trip updates have said of one call. Its numbers are the Unix times of messages.
struct CallEvidence: Equatable {
    var arrival: PassageEvidence = PassageEvidence()
    var departure: PassageEvidence = PassageEvidence()
    var lastSkippedAt: Int?
    /// The vehicle was still to call then.
    var lastExpectedAt: Int?
    /// The key of a stop that took the place of the scheduled one, such as another platform.
    var lastMove: Reported<Int>?
    /// Of an added run, whose timetable has each call as it was first listed.
    var firstListedAt: Int?

    var observation: Observation {
        var known = Observation(isSkipped: lastSkippedAt ?? .min > lastExpectedAt ?? .min)
        func passage(by prediction: Prediction?) -> Observation.Passage? {
            guard let prediction, let time = prediction.time else { return nil }
            known.reportedAt.raise(to: prediction.reportedAt)
            return Observation.Passage(time: time, basis: .prediction)
        }
        (known.arrival, known.departure) = (passage(by: arrival.best), passage(by: departure.best))
        if let lastMove, lastMove.reportedAt >= known.reportedAt ?? .max { known.otherStopKey = lastMove.value }
        return known
    }

    mutating func take(_ call: Call, of forecast: RunForecast, reportedAt time: Int) {
        guard !call.isSkipped else { return lastSkippedAt.raise(to: time) }
        // A delay may be carried across a skipped stop that lies behind, whose own update has been dropped.
        if call.departure.predicted ?? .min >= time { lastExpectedAt.raise(to: time) }
        arrival.take(call.arrival, of: forecast, reportedAt: time)
        departure.take(call.departure, of: forecast, reportedAt: time)
    }
}

extension Optional where Wrapped: Comparable {
    mutating func raise(to value: Wrapped) {
        self = Swift.max(self ?? value, value)
    }

    mutating func lower(to value: Wrapped) {
        self = Swift.min(self ?? value, value)
    }
}
