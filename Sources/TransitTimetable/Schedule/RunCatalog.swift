import TransitModel
import TransitStore

/// Runs with their times: by trip, by pattern, or by when they make a call.
package final class RunCatalog {
    /// When the timings that are kept have more calls than this, which is about 10 MB of them, they are forgotten.
    private static let mostKeptCalls: Int = 1_000_000

    private let table: RunsTable
    private let packedTable: PackedPatternsTable
    private let patterns: PatternCatalog
    private let calendars: CalendarCatalog
    private let packed: KeyCache<PatternsTable, (runs: PackedRuns, offsets: [Range<Int>])?> = KeyCache()
    private var timings: KeyCache<TimingsTable, Timing> = KeyCache()
    private var keptCallCount: Int = 0

    init(tables: Tables, format: StoredFormat, patterns: PatternCatalog, calendars: CalendarCatalog) {
        table = tables.runs
        packedTable = tables.packedPatterns(in: format)
        self.patterns = patterns
        self.calendars = calendars
    }

    /// A trip's runs in order of start, those never made included. Empty for a trip without stop times.
    package func runs(ofTrip key: TripKey) throws -> [TimedRun] {
        try table.runs(ofTrip: key) { try patterns[$0] }
    }

    package subscript(id: RunID) -> TimedRun {
        get throws {
            guard let timed = try runs(ofTrip: id.tripKey).first(where: { $0.run == id.stored }),
                timed.pattern.key == id.patternKey
            else {
                throw TransitError.damaged("a run is missing")
            }
            return timed
        }
    }

    /// Nil for a trip without stop times.
    package func pattern(ofTrip key: TripKey) throws -> Pattern? {
        try runs(ofTrip: key).first?.pattern
    }

    /// Hands over the runs of a pattern that are made on a date, in no promised order.
    package func forEachRun(of pattern: Pattern, on date: CivilDate, _ body: (TimedRun) throws -> Void) throws {
        try table.forEachRun(of: pattern, where: { try calendars.operates($0, on: date) }, body)
    }

    /// Hands over all runs that are at a call within some seconds of their service date's origin, and maybe others.
    /// They are those that are made on `date`, or for nil all that have a service.
    ///
    /// Where every trip has running times of its own, a busy stop has hundreds of timings. The packed row shows which
    /// few are in play, and only those are read.
    package func forEachRun(
        through call: PatternStop, around seconds: Range<Int>, on date: CivilDate?, _ body: (TimedRun) throws -> Void
    ) throws {
        let key = call.pattern.key
        guard let (runs, offsets) = try packed.value(for: key, load: { try packedTable.storedRunsAndOffsets(of: key) }),
            offsets.indices.contains(call.position)
        else {
            for found in try table.runs(through: call, within: seconds)
            where try date.map({ try calendars.operates(found.run, on: $0) }) ?? true {
                try body(timed(found, along: call.pattern))
            }
            return
        }
        let offset = offsets[call.position]
        let starts = seconds.lowerBound - offset.upperBound..<seconds.upperBound - offset.lowerBound
        let isRunning = try runs.serviceKeys.map { key in try date.map { try calendars[key].runs(on: $0) } ?? true }
        for found in try runs.runs(ofServices: isRunning) where starts.contains(found.run.startSeconds) {
            try body(timed(found, along: call.pattern))
        }
    }

    private func timed(_ found: RunOnTiming, along pattern: Pattern) throws -> TimedRun {
        if keptCallCount > Self.mostKeptCalls { (timings, keptCallCount) = (KeyCache(), 0) }
        let timing = try timings.value(for: found.timingKey) {
            keptCallCount += pattern.stopCount
            return try table.timing(found.timingKey, along: pattern)
        }
        guard timing.arrivals.count == pattern.stopCount else { throw PatternStopsTable.damage }
        return TimedRun(run: found.run, pattern: pattern, timing: timing)
    }
}
