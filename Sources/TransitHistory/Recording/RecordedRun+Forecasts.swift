import TransitModel
import TransitQuery

// A message never undoes a later one, so the same messages can be taken twice, and by two recorders.
extension RecordedRun {
    /// A prediction that was made more than this many seconds ahead counts for nothing.
    private static let longestLead: Int = 300
    /// A time this far from the timetable is that of another date's run.
    private static let longestDelay: Int = 20 * 3600

    /// Notes whether a message of a Unix time has the run cancelled. It comes after that message's calls.
    mutating func take(state: Run.State, at time: Int) {
        guard time > news.updatedAt ?? .min else { return }
        news.updatedAt = time
        news.cancelledAt = state == .running ? nil : news.cancelledAt ?? time
    }

    /// Notes what a message of a Unix time predicts for one call. Returns whether that was news.
    mutating func take(_ call: Call, at position: Int, of forecast: RunForecast, reportedAt time: Int) -> Bool {
        let old = news.observations[position]
        guard time > old.reportedAt ?? .min else { return false }
        let lastHeard = news.updatedAt ?? .min
        var (new, isNews) = (old, call.isSkipped)
        func revise(_ passage: inout Observation.Passage?, to given: CallTime) {
            // What the vehicle was seen to do outranks any prediction.
            guard let predicted = given.predicted, abs(predicted - given.scheduled) < Self.longestDelay,
                passage?.basis ?? .prediction == .prediction
            else { return }
            // Once it has passed, a producer may go on to give the stop the delay that it has further on.
            if let passage, passage.time <= old.reportedAt ?? .min, predicted <= lastHeard { return }
            guard time - predicted <= (forecast.givesTimes ? Self.longestDelay : Self.longestLead) else { return }
            let isNear = predicted - forecast.madeAt <= Self.longestLead
            isNews = isNews || isNear || passage != nil
            passage = isNear ? Observation.Passage(time: predicted, basis: .prediction) : nil
        }
        if call.isSkipped {
            new.isSkipped = true
        } else {
            if old.isSkipped {
                // A delay may be carried across a skipped stop whose own update has been dropped.
                guard call.departure.predicted ?? .min >= time else { return false }
                (new.isSkipped, isNews) = (false, true)
            }
            revise(&new.arrival, to: call.arrival)
            revise(&new.departure, to: call.departure)
        }
        guard isNews else { return false }
        new.reportedAt = time
        news.observations[position] = new
        return true
    }
}
