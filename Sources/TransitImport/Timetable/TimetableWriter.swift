import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// Writes the patterns that trips use, each followed by its timings and their runs, so that what a query reads
/// together lies together.
struct TimetableWriter {
    private struct Start {
        let start: Int
        let trip: Int
        let kind: RunKind
        let service: Int32?

        /// Frequencies whose periods overlap name some runs twice.
        func repeats(_ earlier: Start) -> Bool {
            earlier.kind != .listed && start == earlier.start && trip == earlier.trip
        }
    }

    /// The earliest and latest times of any run, in seconds.
    private(set) var timeBounds: ClosedRange<Int>?

    private let stopTimes: StopTimes
    private let trips: Trips
    private let stops: Stops
    private let frequencies: Frequencies
    private let cancellation: Cancellation
    private var patterns: TableWriter<PatternsTable>
    private var patternStops: TableWriter<PatternStopsTable>
    private var timings: TableWriter<TimingsTable>
    private var runs: TableWriter<RunsTable>
    private var packed: PackedTableWriter

    init(_ stopTimes: StopTimes, trips: Trips, stops: Stops, frequencies: Frequencies, context: ImportContext) {
        let writer = context.writer
        cancellation = context.cancellation
        self.stopTimes = stopTimes
        self.trips = trips
        self.stops = stops
        self.frequencies = frequencies
        patterns = TableWriter(.patterns, writer: writer)
        patternStops = TableWriter(details: stopTimes.details.fields, writer: writer)
        timings = TableWriter(.timings, writer: writer)
        runs = TableWriter(.runs, writer: writer)
        packed = PackedTableWriter(writer: writer)
    }

    mutating func write() throws {
        let pool = stopTimes.pool
        let tripsByTiming = Lists(count: pool.trips.count, listCount: pool.timingCount) {
            pool.trips[$0].map { Int($0.timing) }
        }
        // A trip that turned out to have more rows has left its first pattern and timing unused.
        let timingsByPattern = Lists(count: pool.timingCount, listCount: pool.patternCount) {
            tripsByTiming[$0].isEmpty ? nil : pool.pattern(ofTiming: $0)
        }
        var timing = Timing()
        for pattern in 0..<pool.patternCount where !timingsByPattern[pattern].isEmpty {
            let (route, calls) = pool.pattern(at: pattern)
            let interpolation = Interpolation(
                calls: calls, coordinate: { stops.outlines[$0].position },
                isFlex: { $0.stopNumber == nil || stopTimes.details.combinations[$0.details].hasWindow })
            try writeCalls(calls, isTimed: interpolation.isTimed)
            for index in timingsByPattern[pattern].lazy.map(Int.init) {
                (timing.arrivals, timing.departures) = interpolation.resolve(pool.offsets(ofTiming: index))
                try writeRuns(of: tripsByTiming[index], timing: timing, isTimed: interpolation.isTimed)
                try timings.append(timing, pattern: patterns.nextKey)
                packed.add(timing)
            }
            try packed.endPattern(patterns.nextKey)
            try patterns.append(
                route: route.map(RouteKey.init(staged:)), zone: ZoneKey(staged: trips.zone(ofRoute: route)),
                stopCount: calls.count, lastStop: calls.last?.stopNumber.map(StopKey.init(staged:)))
        }
        try patternStops.finish()
        try runs.finish()
        try timings.finish()
        try patterns.finish()
        try packed.finish(stops: stops.outlines)
    }

    private mutating func writeCalls(_ calls: [PatternCall], isTimed: [Bool]) throws {
        for (position, call) in calls.enumerated() {
            let details = stopTimes.details.combinations[call.details]
            let (stop, isTimed) = (call.stopNumber.map(StopKey.init(staged:)), isTimed[position])
            let canBoard =
                isTimed && BoardingRule.canBoard(at: position, of: calls.count, pickupType: details.pickupType)
            let canAlight = isTimed && BoardingRule.canAlight(at: position, dropOffType: details.dropOffType)
            try patternStops.append(
                pattern: patterns.nextKey, position: position, stop: stop, hasArrival: call.hasArrival,
                hasDeparture: call.hasDeparture, isTimed: isTimed, canBoard: canBoard, canAlight: canAlight,
                sequence: call.sequence, distance: call.distance, details: details.values)
            guard let stop else { continue }
            packed.add(
                TimedStop(stopKey: stop, position: position, canBoard: canBoard, canAlight: canAlight),
                isTimed: isTimed, of: patterns.nextKey)
        }
    }

    private mutating func writeRuns(of tripKeys: ArraySlice<Int32>, timing: Timing, isTimed: [Bool]) throws {
        let firstDeparture = isTimed.firstIndex(of: true).map { Int(timing.departures[$0]) }
        let duration = timing.duration
        var all: [Start] = []
        for trip in tripKeys.lazy.map(Int.init) { try appendRuns(of: trip, firstDeparture: firstDeparture, to: &all) }
        // Frequencies can give one timing millions of runs, which take seconds to sort.
        try all.sort { [cancellation] in
            try cancellation.check()
            return ($0.start, $0.trip, $0.kind.rawValue) < ($1.start, $1.trip, $1.kind.rawValue)
        }
        for (index, run) in all.enumerated() where index == 0 || !run.repeats(all[index - 1]) {
            if run.service != nil, firstDeparture != nil {
                timeBounds = (run.start...run.start + duration).widened(toHold: timeBounds)
            }
            let stored = StoredRun(
                serviceKey: run.service.map { ServiceKey(staged: Int($0)) }, tripKey: TripKey(staged: run.trip),
                kind: run.kind, startSeconds: run.start)
            try runs.append(
                stored, timing: timings.nextKey, extraCells: run.kind == .listed ? stopTimes.extrasKeys[run.trip] : nil)
            packed.add(RunOnTiming(stored, timing: timings.nextKey))
        }
    }

    private func appendRuns(of trip: Int, firstDeparture: Int?, to runs: inout [Start]) throws {
        let (start, service) = (Int(stopTimes.pool.trips[trip]?.start ?? 0), trips.services[trip])
        let periods = frequencies.periods[trip]
        runs.append(Start(start: start, trip: trip, kind: .listed, service: periods == nil ? service : nil))
        guard let periods, let firstDeparture else { return }
        for period in periods {
            try cancellation.check()
            runs += period.departures.lazy.map {
                Start(start: $0 - firstDeparture, trip: trip, kind: period.kind, service: service)
            }
        }
    }
}
