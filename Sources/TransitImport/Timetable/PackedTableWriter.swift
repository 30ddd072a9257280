import TransitFeedIO
import TransitStore
import TransitSystem

/// Writes the timetable a second time, in the packed form that searches read.
struct PackedTableWriter {
    private let writer: BatchWriter
    private var patterns: TableWriter<PackedPatternsTable>
    /// Of the pattern that is being written.
    private var timedStops: [TimedStop] = []
    private var runs: [RunOnTiming] = []
    /// The least and the greatest offset at each position.
    private var offsets: [(least: Int32, most: Int32)] = []
    /// Of all patterns so far.
    private var visits: [(stop: Int32, pattern: Int32)] = []

    init(writer: BatchWriter) {
        self.writer = writer
        patterns = TableWriter(.packedPatterns, writer: writer)
    }

    mutating func add(_ call: TimedStop, isTimed: Bool, of pattern: PatternKey) {
        visits.append((Int32(call.stopKey.index), Int32(pattern.index)))
        if isTimed { timedStops.append(call) }
    }

    mutating func add(_ timing: Timing) {
        if offsets.isEmpty { offsets = timing.arrivals.map { ($0, $0) } }
        offsets.withUnsafeMutableBufferPointer { offsets in
            for position in offsets.indices {
                let (arrival, departure) = (timing.arrivals[position], timing.departures[position])
                offsets[position].least = min(offsets[position].least, min(arrival, departure))
                offsets[position].most = max(offsets[position].most, max(arrival, departure))
            }
        }
    }

    /// Runs come in the order of `_runs`.
    mutating func add(_ run: RunOnTiming) {
        if runs.count <= PackedPatternsTable.mostRuns { runs.append(run) }
    }

    mutating func endPattern(_ key: PatternKey) throws {
        if runs.count <= PackedPatternsTable.mostRuns {
            let ranges = offsets.map { Int($0.least)..<Int($0.most) + 1 }
            try patterns.append(key, stops: timedStops, offsets: ranges, runs: PackedRuns(runs, of: key))
        }
        timedStops.removeAll(keepingCapacity: true)
        runs.removeAll(keepingCapacity: true)
        offsets.removeAll()
    }

    mutating func finish(stops: [StopOutline]) throws {
        try patterns.finish()
        let visitsByStop = Lists(count: visits.count, listCount: stops.count) { Int(visits[$0].stop) }
        var pages = TableWriter<PackedStopsTable>(.packedStops, writer: writer)
        for first in stride(from: 0, to: stops.count, by: StopPage.size) {
            var page = StopPage(firstKey: StopKey(staged: first))
            for stop in first..<min(first + StopPage.size, stops.count) {
                let patterns = visitsByStop[stop].map { PatternKey(staged: Int(visits[Int($0)].pattern)) }
                page.append(stops[stop], patterns: patterns)
            }
            try pages.append(page)
        }
        try pages.finish()
    }
}
