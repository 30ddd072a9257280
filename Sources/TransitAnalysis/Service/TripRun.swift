import TransitModel
import TransitQuery
import TransitStore

/// What analysis needs of a trip, whether it is stored or added.
struct ServedTrip: Sendable {
    let id: String
    let routeID: String?
    let direction: Int?
    let headsign: String?
    let shapeID: String?
    let blockID: String?
}

/// One stop of a `ServedPattern`.
struct ServedCall: Sendable {
    let position: Int
    let stopKey: StopKey
    let canBoard: Bool
    let canAlight: Bool
    /// Nil in a run that has changed or is added. There `canBoard` says whether it is a departure.
    var listed: PatternStop?
}

/// One start of a vehicle, with its trip. A day has tens of thousands, so unlike a `Run` it shares its calls and times.
/// It is a class because every grouping and filter would copy it.
final class TripRun: Sendable {
    let trip: ServedTrip
    /// Nil for an added run.
    let stored: StoredRun?
    /// What the timing counts from, in seconds from the service date's origin.
    let start: Int
    let timing: Timing
    /// From its first departure up to its last arrival, in seconds. Nil where it has no times, as on demand.
    let span: Range<Int>?
    /// Where it has one, `span` and `departure(from:)` are Unix times.
    let day: ServiceDay?
    /// How many dates it stands for, in a sum over several.
    let dateCount: Int

    /// A trip whose times run backwards takes no time.
    init(
        _ trip: ServedTrip, stored: StoredRun?, start: Int, timing: Timing, through calls: [ServedCall],
        on day: ServiceDay? = nil, dateCount: Int = 1
    ) {
        self.trip = trip
        self.stored = stored
        self.start = start
        self.timing = timing
        self.day = day
        self.dateCount = dateCount
        let origin = (day?.origin ?? 0) + start
        span = calls.first.map { first in
            let departure = origin + Int(timing.departures[first.position])
            return departure..<max(departure, origin + Int(timing.arrivals[calls[calls.count - 1].position]))
        }
    }

    var seconds: Int { span?.count ?? 0 }

    func seconds(at call: ServedCall) -> CallSeconds {
        CallSeconds(
            arrival: start + Int(timing.arrivals[call.position]),
            departure: start + Int(timing.departures[call.position]))
    }

    func departure(from call: ServedCall) -> Int {
        (day?.origin ?? 0) + start + Int(timing.departures[call.position])
    }
}

extension Double {
    /// Seconds as hours, to two decimals.
    init(hoursIn seconds: Int) {
        self = (Double(seconds) / 3600).rounded(toOneIn: 100)
    }
}
