import TransitQuery
import TransitStore

/// The times of rides on one run that has changed.
///
/// A ride departs when the stop's board says. It arrives when that stop's board says too, unless the run's other times
/// rule that out. It then keeps its scheduled running time, so no journey counts on time that a vehicle cannot make up.
struct RideTimes {
    /// Rides that share their times of arrival.
    struct Group {
        /// Riders can board only where the rides of this group begin.
        let stops: [TimedStop]
        fileprivate let stretch: Stretch
        /// The stops where the rides of another group begin.
        let foreignDepartures: [Int]
        /// Unix times: an arrival, then a departure, for each stop.
        fileprivate let times: [Int]
    }

    private var visits: [(stop: TimedStop, arrival: CallTime, departure: CallTime, isSkipped: Bool)] = []

    init(_ run: Run) {
        for (position, call) in run.calls.enumerated() {
            guard call.isTimed, let stopKey = call.stopKey else { continue }
            let stop = TimedStop(
                stopKey: stopKey, position: position, canBoard: call.canBoard && !call.isSkipped,
                canAlight: call.canAlight && !call.isSkipped)
            visits.append((stop, call.arrival, call.departure, call.isSkipped))
        }
    }

    /// Scheduled times that fall are dealt with as they are with no predictions.
    func groups() -> [Group] {
        guard visits.count > 1 else { return [] }
        var scheduled = visits.flatMap { [$0.arrival.scheduled, $0.departure.scheduled] }
        let stretches = Stretch.mending(&scheduled)
        var mended = self
        for index in visits.indices {
            mended.visits[index].arrival.scheduled = scheduled[2 * index]
            mended.visits[index].departure.scheduled = scheduled[2 * index + 1]
        }
        return stretches.flatMap(mended.groups(along:))
    }

    /// One group, and a second if some departures come after an arrival further on, as on a run that is early.
    private func groups(along stretch: Stretch) -> [Group] {
        let arrivals = arrivals()
        let isOutrun = outrunDepartures(along: stretch, arrivals: arrivals)
        let usual = group(along: stretch, departing: isOutrun.map { !$0 }, arrivals: arrivals)
        guard isOutrun.contains(true) else { return [usual] }

        var laterArrivals: [Int] = []
        var delay: Int?
        for (index, visit) in visits.enumerated() {
            laterArrivals.append(max(arrivals[index], delay.map { visit.arrival.scheduled + $0 } ?? .min))
            if isOutrun[index] { delay = max(delay ?? .min, visit.departure.expected - visit.departure.scheduled) }
        }
        return [usual, group(along: stretch, departing: isOutrun, arrivals: laterArrivals)]
    }

    private func group(along stretch: Stretch, departing: [Bool], arrivals: [Int]) -> Group {
        var stops = visits.map(\.stop)
        let foreign = stops.indices.filter { !departing[$0] }
        for index in foreign { stops[index].canBoard = false }
        return Group(
            stops: stops, stretch: stretch, foreignDepartures: foreign,
            times: zip(arrivals, visits).flatMap { [$0, $1.departure.expected] })
    }

    /// Where predictions end, a late vehicle stays as late.
    private func arrivals() -> [Int] {
        var arrivals: [Int] = []
        var delay = 0
        for (_, arrival, departure, _) in visits {
            arrivals.append(arrival.predicted ?? arrival.scheduled + delay)
            if let predicted = departure.predicted { delay = max(0, predicted - departure.scheduled) }
        }
        return arrivals
    }

    /// By stop, whether the vehicle is said to be at a later one before it has left this one.
    private func outrunDepartures(along stretch: Stretch, arrivals: [Int]) -> [Bool] {
        var isOutrun = [Bool](repeating: false, count: visits.count)
        var soonest = (time: Int.max, scheduled: Int.max)
        for index in (stretch.first.offset...stretch.last.offset).reversed() {
            let (_, arrival, departure, isSkipped) = visits[index]
            // A ride may take no time between two predictions, which agencies round, or where the timetable says so.
            let isTooQuick =
                soonest.time == departure.expected && departure.predicted == nil
                && soonest.scheduled > departure.scheduled
            isOutrun[index] = soonest.time < departure.expected || isTooQuick
            if !isSkipped, arrivals[index] < soonest.time { soonest = (arrivals[index], arrival.scheduled) }
        }
        return isOutrun
    }
}

extension RideTimes.Group {
    /// From its earliest time to its latest, in seconds from the date's origin.
    func span(on day: ServiceDay) -> ClosedRange<Int> {
        (times.min() ?? day.origin) - day.origin...(times.max() ?? day.origin) - day.origin
    }

    /// A lane of this one run.
    func lane(runs: [StoredRun], on day: ServiceDay, in arena: Arena) -> Lane {
        let span = span(on: day)
        return Lane(
            times: arena.array([Lane.RunTimes(start: Int32(clamping: span.lowerBound), firstOffset: 0)]),
            runs: arena.array(runs),
            offsets: arena.array(count: times.count) { Int32(clamping: times[$0] - day.origin - span.lowerBound) },
            span: span, stretch: stretch)
    }
}
