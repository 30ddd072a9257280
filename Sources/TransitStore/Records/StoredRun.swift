import TransitModel
import TransitSQLite

/// One start of a vehicle, made on every date of its service. A trip has one, or many if it has frequencies.
package struct StoredRun: Sendable, Hashable {
    /// What `init(row:)` reads, for `_runs` under the alias `r`.
    static let columnsSQL: String = "r.service_key, r.trip_key, r.kind, r.start_seconds"

    /// Nil for a run that is never made: its service is unknown, or it only gives a frequency its offsets.
    package let serviceKey: ServiceKey?
    package let tripKey: TripKey
    package let kind: RunKind
    /// What the offsets of its `Timing` count from, in seconds from the service date's origin.
    package let startSeconds: Int

    package init(serviceKey: ServiceKey?, tripKey: TripKey, kind: RunKind, startSeconds: Int) {
        self.serviceKey = serviceKey
        self.tripKey = tripKey
        self.kind = kind
        self.startSeconds = startSeconds
    }

    /// Reads a row that begins with `columnsSQL`.
    init(row: ResultSet) throws {
        try self.init(
            serviceKey: row.optionalKey(at: 0), tripKey: row.key(at: 1), kind: RunKind(stored: row.int(at: 2)),
            startSeconds: row.smallInt(at: 3))
    }
}

/// When a run is at one of its calls, in seconds from its service date's origin.
package struct CallSeconds: Sendable {
    package let arrival: Int
    package let departure: Int

    package init(arrival: Int, departure: Int) {
        self.arrival = arrival
        self.departure = departure
    }
}

/// A run with its times at every stop.
package struct TimedRun: Sendable {
    package let run: StoredRun
    package let pattern: Pattern
    /// Has an offset for each position of the pattern.
    package let timing: Timing

    package init(run: StoredRun, pattern: Pattern, timing: Timing) {
        self.run = run
        self.pattern = pattern
        self.timing = timing
    }

    /// The times at one of the pattern's calls. They mean nothing unless it is timed.
    package func seconds(at call: PatternStop) -> CallSeconds {
        CallSeconds(
            arrival: run.startSeconds + Int(timing.arrivals[call.position]),
            departure: run.startSeconds + Int(timing.departures[call.position]))
    }
}

/// Where a row of `_runs` comes from.
package enum RunKind: Int, Sendable {
    /// The trip as stop_times.txt lists it. Each trip with stop times has exactly one.
    case listed = 0
    /// From frequencies.txt, with `exact_times` 1.
    case exactFrequency = 1
    /// From frequencies.txt, without exact times.
    case headway = 2

    init(stored: Int) throws {
        guard let kind = RunKind(rawValue: stored) else { throw TransitError.damaged("a run has no kind") }
        self = kind
    }
}
