import TransitModel
import TransitQuery

/// Turns one trip update into a prediction for each stop of its run.
struct Predictor {
    let source: SourcedUpdate
    let timed: TimedRun
    let pattern: PatternStops
    /// The Unix time that the offsets of the run's timing count from.
    let start: Int
    let lookup: FeedLookup

    func predictions() throws -> [StopPrediction] {
        let updates = try source.stops()
        var predictions: [StopPrediction] = []
        predictions.reserveCapacity(pattern.stops.count)
        var delay = source.update.delay
        for (position, index) in try place(updates).enumerated() {
            let (arrival, departure) = scheduled(at: position)
            var prediction = StopPrediction(arrival: sum(arrival, delay), departure: sum(departure, delay))
            if let index {
                let update = updates[index]
                switch update.relationship {
                case .skipped:
                    prediction = StopPrediction(isSkipped: true)
                case .noData:
                    (prediction, delay) = (StopPrediction(), nil)
                case .served:
                    prediction = Self.prediction(from: update, arrival: arrival, departure: departure, carried: delay)
                    delay = difference(prediction.departure, departure)
                }
                prediction.assignedStopKey = try stop(at: update.assignedStopID)?.key
            }
            predictions.append(prediction)
        }
        return predictions
    }

    /// What an update says of its own stop, given the scheduled times there and the delay of the stops before.
    static func prediction(from update: StopUpdate, arrival: Int?, departure: Int?, carried: Int?) -> StopPrediction {
        switch (update.arrival.expected(scheduled: arrival), update.departure.expected(scheduled: departure)) {
        case (let arrives?, nil):
            return StopPrediction(arrival: arrives, departure: sum(departure, difference(arrives, arrival)) ?? arrives)
        case (nil, let departs?):
            let arrives = sum(arrival, carried ?? difference(departs, departure)) ?? departs
            return StopPrediction(arrival: min(arrives, departs), departure: departs)
        case (let arrives, let departs):
            return StopPrediction(arrival: arrives, departure: departs)
        }
    }

    private func scheduled(at position: Int) -> (arrival: Int?, departure: Int?) {
        guard pattern.stops[position].isTimed else { return (nil, nil) }
        return (start + Int(timed.timing.arrivals[position]), start + Int(timed.timing.departures[position]))
    }

    /// For each position, the index of its update. Updates for stops that the trip does not make are left out.
    private func place(_ updates: [StopUpdate]) throws -> [Int?] {
        var placed = [Int?](repeating: nil, count: pattern.stops.count)
        var next = 0
        for index in updates.indices {
            guard let position = try position(of: updates[index], from: next) else { continue }
            placed[position] = index
            next = position + 1
        }
        return placed
    }

    private func position(of update: StopUpdate, from next: Int) throws -> Int? {
        let numbered = update.sequence.flatMap(pattern.position)
        func isNamed(_ position: Int) -> Bool { pattern.hasID(at: position, update.stopID, of: source.message.bytes) }
        guard !update.stopID.isEmpty else { return numbered }
        // With an assigned stop, `stop_id` names that one and not the scheduled one.
        if let numbered, isNamed(numbered) || !update.assignedStopID.isEmpty { return numbered }

        let ahead = next..<pattern.stops.count
        if let first = ahead.first(where: isNamed) {
            return (first + 1..<ahead.upperBound).reduce(first) { best, later in
                isNamed(later) && fits(update, later, betterThan: best) ? later : best
            }
        }
        // Another platform of the scheduled station is still that call.
        guard ahead.contains(where: { pattern.stops[$0].parentKey != nil }),
            let station = try stop(at: update.stopID)?.parentKey
        else { return nil }
        if let numbered, pattern.stops[numbered].parentKey == station { return numbered }
        return ahead.first { pattern.stops[$0].parentKey == station }
    }

    /// Messages drop the stops already passed, so on a loop the first visit ahead may be one of those. A later visit
    /// is taken only where the update's sequence and its time are both nearer to it.
    private func fits(_ update: StopUpdate, _ later: Int, betterThan earlier: Int) -> Bool {
        guard let sequence = update.sequence, let time = update.time, let laterTime = scheduled(at: later).departure,
            let earlierTime = scheduled(at: earlier).departure
        else { return false }
        func gap(_ position: Int) -> UInt { (pattern.stops[position].sequence &- sequence).magnitude }
        return gap(later) < gap(earlier) && abs(laterTime - time) < abs(earlierTime - time)
    }

    private func stop(at id: Range<Int>) throws -> StoredStop? {
        try source.text(at: id).flatMap { try lookup.stop(withID: $0, in: lookup.schedule.feed(of: timed.run.tripKey)) }
    }
}

private func sum(_ time: Int?, _ delay: Int?) -> Int? {
    guard let time, let delay else { return nil }
    return time + delay
}

private func difference(_ expected: Int?, _ scheduled: Int?) -> Int? {
    sum(expected, scheduled.map { -$0 })
}
