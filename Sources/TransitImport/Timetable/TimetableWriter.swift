import TransitModel
import TransitStore

/// Writes the patterns that trips use, each followed by its timings and their runs, so that what a query reads
/// together lies together.
struct TimetableWriter {
    private struct Run {
        let start: Int
        let trip: Int
        let kind: RunKind
        let service: Int32?
    }

    /// The earliest and latest times of any run, in seconds.
    private(set) var timeBounds: ClosedRange<Int>?

    private let stopTimes: StopTimes
    private let trips: Trips
    private let stops: Stops
    private let frequencies: Frequencies
    private var patterns: TableWriter
    private var patternStops: TableWriter
    private var timings: TableWriter
    private var runs: TableWriter

    init(_ stopTimes: StopTimes, trips: Trips, stops: Stops, frequencies: Frequencies, writer: BatchWriter) {
        self.stopTimes = stopTimes
        self.trips = trips
        self.stops = stops
        self.frequencies = frequencies
        let callColumns = [
            "pattern_key", "position", "stop_key", "has_arrival", "has_departure", "is_timed", "can_board",
            "can_alight",
            "stop_sequence", "shape_dist_traveled",
        ]
        patterns = TableWriter(.patterns, writer: writer)
        patternStops = TableWriter(
            .patternStops, columns: callColumns + stopTimes.details.fields.map(\.name), writer: writer)
        timings = TableWriter(.timings, writer: writer)
        runs = TableWriter(.runs, writer: writer)
    }

    mutating func write() throws {
        let store = stopTimes.store
        let tripsByTiming = Buckets(count: store.trips.count, keyCount: store.timingCount) {
            store.trips[$0].map { Int($0.timing) }
        }
        // A trip that turned out to have more rows has left its first pattern and timing unused.
        let timingsByPattern = Buckets(count: store.timingCount, keyCount: store.patternCount) {
            tripsByTiming[$0].isEmpty ? nil : store.pattern(ofTiming: $0)
        }
        var timing = Timing()
        for pattern in 0..<store.patternCount where !timingsByPattern[pattern].isEmpty {
            let (route, calls) = store.pattern(at: pattern)
            let interpolation = Interpolation(calls: calls, positions: stops.positions) { [stopTimes] in
                $0.stopKey == nil || stopTimes.details.combinations[$0.details].hasWindow
            }
            try writeCalls(calls, isTimed: interpolation.isTimed)
            for index in timingsByPattern[pattern].lazy.map(Int.init) {
                interpolation.resolve(store.offsets(ofTiming: index), into: &timing)
                try writeRuns(of: tripsByTiming[index], timing: timing, isTimed: interpolation.isTimed)
                try write(timing)
            }
            try patterns.append(
                row: patterns.rowCount, route, trips.zone(ofRoute: route), calls.count, calls.last?.stopKey)
        }
        try patternStops.finish()
        try runs.finish()
        try timings.finish()
        try patterns.finish()
    }

    private mutating func writeCalls(_ calls: [Call], isTimed: [Bool]) throws {
        for (position, call) in calls.enumerated() {
            let details = stopTimes.details.combinations[call.details]
            patternStops.batch.append(patterns.rowCount)
            patternStops.batch.append(position)
            patternStops.batch.append(call.stopKey)
            patternStops.batch.append(call.hasArrival)
            patternStops.batch.append(call.hasDeparture)
            patternStops.batch.append(isTimed[position])
            patternStops.batch.append(isTimed[position] && details.allowsPickup && position < calls.count - 1)
            patternStops.batch.append(isTimed[position] && details.allowsDropOff && position > 0)
            patternStops.batch.append(call.sequence)
            patternStops.batch.append(call.distance)
            for value in details.values { patternStops.batch.append(value) }
            try patternStops.endRow()
        }
    }

    private mutating func write(_ timing: Timing) throws {
        timings.batch.append(timings.rowCount)
        timings.batch.append(patterns.rowCount)
        timing.append(to: &timings.batch)
        try timings.endRow()
    }

    private mutating func writeRuns(of tripKeys: ArraySlice<Int32>, timing: Timing, isTimed: [Bool]) throws {
        let firstDeparture = isTimed.firstIndex(of: true).map { Int(timing.departures[$0]) }
        let duration = Int(max(timing.arrivals.max() ?? 0, timing.departures.max() ?? 0))
        var all: [Run] = []
        for trip in tripKeys.lazy.map(Int.init) { appendRuns(of: trip, firstDeparture: firstDeparture, to: &all) }
        all.sort { ($0.start, $0.trip, $0.kind.rawValue) < ($1.start, $1.trip, $1.kind.rawValue) }
        for (index, run) in all.enumerated() {
            // Periods that overlap name some runs twice.
            if index > 0, case let last = all[index - 1], last.start == run.start, last.trip == run.trip,
                last.kind != .listed
            {
                continue
            }
            if run.service != nil, firstDeparture != nil {
                timeBounds =
                    min(
                        timeBounds?.lowerBound ?? .max, run.start)...max(
                        timeBounds?.upperBound ?? .min, run.start + duration)
            }
            runs.batch.append(timings.rowCount)
            runs.batch.append(run.start)
            runs.batch.append(run.trip)
            runs.batch.append(run.kind.rawValue)
            runs.batch.append(run.service.map(Int.init))
            runs.batch.append(run.kind == .listed ? stopTimes.extrasKeys[run.trip] : nil)
            try runs.endRow()
        }
    }

    private func appendRuns(of trip: Int, firstDeparture: Int?, to runs: inout [Run]) {
        let (start, service) = (Int(stopTimes.store.trips[trip]?.start ?? 0), trips.services[trip])
        let periods = frequencies.periods[trip]
        runs.append(Run(start: start, trip: trip, kind: .listed, service: periods == nil ? service : nil))
        guard let periods, let firstDeparture else { return }
        for period in periods {
            runs += period.departures.lazy.map {
                Run(start: $0 - firstDeparture, trip: trip, kind: period.kind, service: service)
            }
        }
    }
}
