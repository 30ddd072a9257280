import TransitModel
import TransitQuery
import TransitStore

/// One start of a vehicle, with its trip.
struct TripRun: Sendable {
    let trip: TripOutline
    let timed: TimedRun
    /// From its first departure up to its last arrival, in seconds. Nil where it has no times, as on demand.
    let span: Range<Int>?
    /// Where it has one, `span` and `departure(from:)` are Unix times.
    var day: ServiceDay?

    var seconds: Int { span?.count ?? 0 }

    func departure(from call: PatternStop) -> Int {
        (day?.origin ?? 0) + timed.seconds(at: call).departure
    }
}

/// A pattern with some of its runs. All analysis starts from these, so that its work is done once for each pattern.
struct ServedPattern: Sendable {
    let pattern: Pattern
    /// The calls at a stop at a known time, in order.
    let calls: [(call: PatternStop, stopKey: StopKey)]
    /// Never empty.
    private(set) var runs: [TripRun]

    /// Nil where none of the runs is wanted.
    func keeping(_ isWanted: (TripRun) -> Bool) -> ServedPattern? {
        var kept = self
        kept.runs = runs.filter(isWanted)
        return kept.runs.isEmpty ? nil : kept
    }

    /// Its runs in groups, in the order of each group's first.
    func split<Key: Hashable>(by key: (TripRun) -> Key) -> [ServedPattern] {
        runs.grouped(by: key).map { ServedPattern(pattern: pattern, calls: calls, runs: $0) }
    }

    /// The same, with each run once for each of some days on which it is made.
    func dated(on days: [ServiceDay], by calendars: CalendarCatalog) throws -> ServedPattern? {
        var dated = self
        dated.runs = try days.flatMap { day in
            try runs.filter { try calendars.operates($0.timed.run, on: day.date) }.map { run in
                let span = run.span.map { day.origin + $0.lowerBound..<day.origin + $0.upperBound }
                return TripRun(trip: run.trip, timed: run.timed, span: span, day: day)
            }
        }
        return dated.runs.isEmpty ? nil : dated
    }

    /// The same, with only the trips that a filter allows.
    func narrowed(by filter: TripFilter) -> ServedPattern? {
        filter.allows(pattern.route) ? keeping { filter.allows(direction: $0.trip.direction) } : nil
    }
}

extension Schedule {
    /// Hands over a feed's patterns with their runs of any of some dates, or for nil with all that are ever made.
    func forEachServedPattern(in feed: StoredFeed, on dates: [CivilDate]?, _ body: (ServedPattern) throws -> Void)
        throws
    {
        for key in try tables.patterns.keys(among: feed.keys) {
            try checkCancellation()
            let pattern = try patterns[key]
            let made = try madeRuns(of: pattern, on: dates)
            guard !made.isEmpty else { continue }
            let calls = try patterns.calls(of: pattern).compactMap { call in
                call.isTimed ? call.stopKey.map { (call: call, stopKey: $0) } : nil
            }
            let (first, last) = (calls.first?.call, calls.last?.call)
            let runs = made.map {
                TripRun(trip: $0.trip, timed: $0.timed, span: Self.span(of: $0.timed, from: first, to: last))
            }
            try body(ServedPattern(pattern: pattern, calls: calls, runs: runs))
        }
    }

    func servedPatterns(in feed: StoredFeed, on dates: [CivilDate]?) throws -> [ServedPattern] {
        var all: [ServedPattern] = []
        try forEachServedPattern(in: feed, on: dates) { all.append($0) }
        return all
    }

    /// A join reads the trip of every run. One date has few of them, so there each is looked up instead.
    private func madeRuns(of pattern: Pattern, on dates: [CivilDate]?) throws -> [(timed: TimedRun, trip: TripOutline)]
    {
        var made: [(timed: TimedRun, trip: TripOutline)] = []
        guard let dates else {
            try tables.runs.forEachRunWithTrip(of: pattern, where: { $0.serviceKey != nil }) { made.append(($0, $1)) }
            return made
        }
        func isMade(_ run: StoredRun) throws -> Bool { try dates.contains { try calendars.operates(run, on: $0) } }
        try tables.runs.forEachRun(of: pattern, where: isMade) { timed in
            let known: TripOutline? = made.last?.trip.key == timed.run.tripKey ? made.last?.trip : nil
            let trip: TripOutline = try known ?? tables.trips.outline(timed.run.tripKey)
            made.append((timed, trip))
        }
        return made
    }

    /// A trip whose times run backwards takes no time.
    private static func span(of timed: TimedRun, from first: PatternStop?, to last: PatternStop?) -> Range<Int>? {
        guard let first, let last else { return nil }
        let start = timed.seconds(at: first).departure
        return start..<max(start, timed.seconds(at: last).arrival)
    }
}
