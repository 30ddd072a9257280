import TransitModel

/// Adds up the departures of one row of a summary. Its memory does not grow with them.
final class DepartureTally {
    var row: Punctuality
    var headways: HeadwayTotals = HeadwayTotals()
    var timeLost: Histogram = Histogram()
    private var delays: Histogram = Histogram()
    private var lastDayKey: Int?
    /// The run being counted, and whether it has counted as observed or as cancelled.
    private var current: (key: Int, isObserved: Bool, isCancelled: Bool) = (-1, false, false)

    init(feed: String) {
        row = Punctuality(feed: feed)
    }

    /// Whether this is its first departure of the day. Days come in order.
    func begins(dayWithKey key: Int) -> Bool {
        guard key != lastDayKey else { return false }
        (lastDayKey, current.key) = (key, -1)
        row.dateCount += 1
        return true
    }

    /// The departures of one run come together, and in order.
    func count(departureAt position: Int, of observed: ObservedRun) {
        let isNewRun = current.key != observed.run.key
        if isNewRun { current = (observed.run.key, false, false) }
        guard observed.run.kind != .added else {
            if isNewRun { row.tripsAdded += 1 }
            return
        }
        if isNewRun { row.tripsScheduled += 1 }
        row.departuresScheduled += 1
        if let delay = observed.delay(at: position) {
            delays.add(delay)
            if !current.isObserved { row.tripsObserved += 1 }
            current.isObserved = true
        } else if position >= observed.cancelledFrom {
            guard !current.isCancelled else { return }
            current.isCancelled = true
            row.tripsCancelled += 1
            if current.isObserved { row.tripsObserved -= 1 }
        } else if observed.run.observations[position].isSkipped {
            row.departuresSkipped += 1
        }
    }

    func finished(onTime: ClosedRange<Duration>) -> Punctuality {
        var row = row
        let (early, late) = (
            delays.count { .seconds($0) < onTime.lowerBound }, delays.count { .seconds($0) > onTime.upperBound }
        )
        row.departuresObserved = delays.total
        row.onTimeShare = Punctuality.share(delays.total - early - late, of: delays.total)
        row.earlyShare = Punctuality.share(early, of: delays.total)
        row.lateShare = Punctuality.share(late, of: delays.total)
        row.medianDelaySeconds = delays.percentile(50)
        row.p90DelaySeconds = delays.percentile(90)
        row.timeLostSeconds = timeLost.percentile(50)
        row.excessWaitSeconds = headways.excessWait
        row.bunchedShare = Punctuality.share(headways.bunchedCount, of: headways.count)
        return row
    }
}

/// How often each whole number has come up.
struct Histogram {
    private var counts: [Int: Int] = [:]
    private(set) var total: Int = 0

    mutating func add(_ value: Int) {
        counts[value, default: 0] += 1
        total += 1
    }

    func count(where isCounted: (Int) -> Bool) -> Int {
        counts.reduce(0) { $0 + (isCounted($1.key) ? $1.value : 0) }
    }

    /// The least value that so many in a hundred do not exceed.
    func percentile(_ percent: Int) -> Int? {
        var passed = 0
        return counts.keys.sorted().first { value in
            passed += counts[value] ?? 0
            return passed * 100 >= percent * total
        }
    }
}
