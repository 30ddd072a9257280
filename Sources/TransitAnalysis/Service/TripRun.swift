import TransitModel
import TransitQuery
import TransitStore

/// One start of a vehicle, with its trip. A day has tens of thousands, so unlike a `Run` it shares its calls and times.
struct TripRun: Sendable {
    struct Trip {
        let id: String
        let routeID: String?
        let direction: Int?
        let headsign: String?
        let shapeID: String?
        let blockID: String?
    }

    struct Times {
        /// Nil for an added run.
        let run: StoredRun?
        /// What the timing counts from, in seconds from the service date's origin.
        let start: Int
        let timing: Timing

        func seconds(at call: ServedCall) -> CallSeconds {
            CallSeconds(
                arrival: start + Int(timing.arrivals[call.position]),
                departure: start + Int(timing.departures[call.position]))
        }
    }

    let trip: Trip
    let timed: Times
    /// From its first departure up to its last arrival, in seconds. Nil where it has no times, as on demand.
    private(set) var span: Range<Int>?
    /// Where it has one, `span` and `departure(from:)` are Unix times.
    private(set) var day: ServiceDay?

    /// A trip whose times run backwards takes no time.
    init(_ trip: Trip, _ timed: Times, through calls: [(call: ServedCall, stopKey: StopKey)]) {
        self.trip = trip
        self.timed = timed
        guard let first = calls.first?.call, let last = calls.last?.call else { return }
        let start = timed.seconds(at: first).departure
        span = start..<max(start, timed.seconds(at: last).arrival)
    }

    var seconds: Int { span?.count ?? 0 }

    func departure(from call: ServedCall) -> Int {
        (day?.origin ?? 0) + timed.seconds(at: call).departure
    }

    func dated(on day: ServiceDay) -> TripRun {
        var run = self
        (run.day, run.span) = (day, span.map { day.origin + $0.lowerBound..<day.origin + $0.upperBound })
        return run
    }
}

/// One stop of a `ServedPattern`.
struct ServedCall: Sendable {
    let position: Int
    let canBoard: Bool
    let canAlight: Bool
    /// Nil in a run that has changed or is added. There `canBoard` says whether it is a departure.
    var listed: PatternStop?
}

extension DepartureRule {
    func departs(_ call: ServedCall, _ run: StoredRun?, on date: CivilDate) throws -> Bool {
        guard let listed = call.listed, let run else { return call.canBoard }
        return try departs(listed, run, on: date)
    }
}
