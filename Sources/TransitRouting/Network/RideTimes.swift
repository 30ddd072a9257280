import TransitQuery
import TransitRealtime

/// The times of rides on one run that has predictions.
///
/// A ride departs when the stop's board says. It arrives when that stop's board says too, unless the run's other times
/// rule that out. It then keeps its scheduled running time, so no journey counts on time that a vehicle cannot make up.
struct RideTimes {
    /// Rides that share their times of arrival.
    struct Group {
        /// By call, whether its rides are in this group.
        let boards: [Bool]
        /// Unix times: an arrival, then a departure, for each call.
        fileprivate let times: [Int]
    }

    private var calls: [(arrival: CallTime, departure: CallTime, isSkipped: Bool)] = []

    /// A scheduled time that is earlier than the one before it counts as that one, as it does with no predictions.
    mutating func append(arrival: Int, departure: Int, prediction: StopPrediction) {
        let arrival = max(arrival, calls.last?.departure.scheduled ?? .min)
        calls.append(
            (
                CallTime(scheduled: arrival, predicted: prediction.arrival),
                CallTime(scheduled: max(arrival, departure), predicted: prediction.departure), prediction.isSkipped
            ))
    }

    /// One group, and a second if some departures come after an arrival further on, as on a run that is early.
    func groups() -> [Group] {
        let arrivals = arrivals()
        let isOutrun = outrunDepartures(arrivals: arrivals)
        func times(_ arrivals: [Int]) -> [Int] { zip(arrivals, calls).flatMap { [$0, $1.departure.expected] } }
        let usual = Group(boards: isOutrun.map(!), times: times(arrivals))
        guard isOutrun.contains(true) else { return [usual] }

        var delay: Int?
        let later = calls.indices.map { index in
            let (arrival, departure, _) = calls[index]
            defer { if isOutrun[index] { delay = max(delay ?? .min, departure.expected - departure.scheduled) } }
            return max(arrivals[index], delay.map { arrival.scheduled + $0 } ?? .min)
        }
        return [usual, Group(boards: isOutrun, times: times(later))]
    }

    /// Where predictions end, a late vehicle stays as late.
    private func arrivals() -> [Int] {
        var delay = 0
        return calls.map { arrival, departure, _ in
            defer { delay = departure.predicted.map { max(0, $0 - departure.scheduled) } ?? delay }
            return arrival.predicted ?? arrival.scheduled + delay
        }
    }

    /// By call, whether the vehicle is said to be at a later stop before it has left this one.
    private func outrunDepartures(arrivals: [Int]) -> [Bool] {
        var soonest = (time: Int.max, scheduled: Int.max)
        return calls.indices.reversed().map { index in
            let (arrival, departure, isSkipped) = calls[index]
            defer { if !isSkipped, arrivals[index] < soonest.time { soonest = (arrivals[index], arrival.scheduled) } }
            // A ride of no time is believed of two predictions, which agencies round, and of the timetable.
            let isInstant = soonest.time == departure.expected && departure.predicted == nil
            return soonest.time < departure.expected || (isInstant && soonest.scheduled > departure.scheduled)
        }.reversed()
    }
}

extension RideTimes.Group {
    /// A lane of this one run. A rider can have stayed seated into it only if it boards at the first call.
    func lane(on day: ServiceDay, runs: [Run], vehicle: Vehicle, continuations: Directed<[Int]>?) -> Lane {
        let (first, last) = (times.min() ?? day.origin, times.max() ?? day.origin)
        return Lane(
            entries: [Lane.Entry(start: first - day.origin, base: 0)], runs: runs,
            offsets: times.map { Int32(clamping: $0 - first) }, stopCount: boards.count, vehicle: vehicle,
            continuations: continuations.map { Directed(forward: $0.forward, backward: boards[0] ? $0.backward : []) },
            span: first - day.origin...last - day.origin)
    }
}
