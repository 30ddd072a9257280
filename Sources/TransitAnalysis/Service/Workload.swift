import TransitModel
import TransitQuery

/// The trips, hours and kilometres of some runs, before they are rounded. Every total comes from this one sum.
struct Workload: Sendable {
    private var trips: Int = 0
    private var tripsTakingNoTime: Int = 0
    private var seconds: Double = 0
    private var meters: Double = 0
    private var straightMeters: Double = 0
    /// Whether every trip could be measured.
    private var isLengthKnown: Bool = true
    /// Of the trips that take time and could be measured.
    private var timedMeters: Double = 0
    private var timedSeconds: Double = 0

    init() {}

    /// One run on one date, or the `portion` of it that lies in an area. `length` is that of what counts.
    init(_ run: TripRun, length: Course.Length?, portion: (seconds: Double, holdsStart: Bool)? = nil) {
        if portion?.holdsStart != false {
            trips = 1
            tripsTakingNoTime = run.span?.isEmpty == true ? 1 : 0
        }
        seconds = portion?.seconds ?? Double(run.seconds)
        isLengthKnown = length != nil
        guard let length else { return }
        (meters, straightMeters) = (length.meters, length.straightMeters)
        if run.seconds > 0 { (timedMeters, timedSeconds) = (meters, seconds) }
    }

    mutating func add(_ other: Workload, onDates count: Int = 1) {
        guard count > 0 else { return }
        let times = Double(count)
        trips += count * other.trips
        tripsTakingNoTime += count * other.tripsTakingNoTime
        seconds += times * other.seconds
        meters += times * other.meters
        straightMeters += times * other.straightMeters
        isLengthKnown = isLengthKnown && other.isLengthKnown
        timedMeters += times * other.timedMeters
        timedSeconds += times * other.timedSeconds
    }

    /// With no times of day and no peaks.
    var totals: ServiceTotals {
        var totals = ServiceTotals()
        (totals.trips, totals.tripsTakingNoTime) = (trips, tripsTakingNoTime)
        totals.revenueHours = (seconds / 3600).rounded(toOneIn: 100)
        if isLengthKnown {
            totals.revenueKilometers = (meters / 1000).rounded(toOneIn: 100)
            totals.straightKilometers = (straightMeters / 1000).rounded(toOneIn: 100)
        }
        if timedMeters > 0, timedSeconds > 0 { totals.speed = (timedMeters / timedSeconds * 3.6).rounded(toOneIn: 100) }
        return totals
    }
}

extension ServiceCalendar {
    /// It counts by the day of the week, so a century costs no more than a month.
    func runningDayCount(within dates: ClosedRange<CivilDate>) -> Int {
        let days = dates.lowerBound.dayNumber...dates.upperBound.dayNumber
        let (first, last) = (max(firstDay, days.lowerBound), min(lastDay, days.upperBound))
        var count = 0
        for day in first..<first + 7 where day <= last && runsRegularly(on: day) { count += (last - day) / 7 + 1 }
        for day in exceptionDays where days.contains(day) && runs(on: day) != runsRegularly(on: day) {
            count += runs(on: day) ? 1 : -1
        }
        return count
    }
}
