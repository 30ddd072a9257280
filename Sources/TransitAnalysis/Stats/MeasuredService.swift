import TransitModel
import TransitQuery
import TransitStore

/// The routes of a day that pass its query, with the length of each pattern. Tables sort those into rows.
struct MeasuredService {
    let day: DayOfService
    /// For each route that has a trip in the window and is served often enough: its row, without totals.
    private(set) var routes: [RouteStats] = []
    /// Of those routes, whole.
    private(set) var patterns: [MeasuredPattern] = []
    /// For each of the query's areas and then for the rest, the parts of them that lie there. Empty with no areas.
    private(set) var areas: [(label: AreaLabel, patterns: [MeasuredPattern])]

    init(_ day: DayOfService, withHeadways: Bool) throws {
        self.day = day
        let split = day.query.areas.isEmpty ? nil : AreaSplit(day.query.areas)
        areas = split?.labels.map { ($0, []) } ?? []
        for route in day.routes {
            guard try route.patterns.contains(where: { try !day.runsInWindow(of: $0).isEmpty }) else { continue }
            var stats = RouteStats(route: route.row, serviceDate: day.date)
            if withHeadways || day.query.maxHeadway != nil {
                let headways = try day.headways(of: route)
                let served = headways.compactMap { $0 }
                guard day.query.maxHeadway == nil || (!served.isEmpty && served.allSatisfy(day.isOftenEnough)) else {
                    continue
                }
                if withHeadways { (stats.direction0, stats.direction1) = (headways[0], headways[1]) }
            }
            let paths = try measure(route, split: split)
            if day.query.includesPaths { stats.route.paths = paths.filter { $0.count > 1 }.uniqued() }
            routes.append(stats)
        }
        noteOnAreas()
    }

    /// Returns the lines that it follows, if the query asks for them.
    private mutating func measure(_ route: ServedRoute, split: AreaSplit?) throws -> [[Coordinate]] {
        var paths: [[Coordinate]] = []
        try route.forEachCourse(in: day.schedule, position: day.position) { course, pattern in
            let runs = try day.runsInWindow(of: pattern)
            let length = runs.isEmpty ? nil : day.length(of: pattern.calls.indices, of: pattern, on: course)
            var measured = MeasuredPattern(
                route: routes.count, pattern: pattern, runs: runs, length: length, board: PatternBoard(pattern, on: day)
            )
            patterns.append(measured)
            for (area, portion) in split?.portions(of: course) ?? [:] {
                (measured.portion, measured.length) = (portion, portion.length)
                areas[area].patterns.append(measured)
            }
            if day.query.includesPaths, !runs.isEmpty { paths.append(course.points(pattern.calls.indices)) }
        }
        return paths
    }

    /// Says why rows by area may not be what was expected.
    private func noteOnAreas() {
        guard !areas.isEmpty, !patterns.isEmpty else { return }
        let note = day.schedule.settings.onNote
        guard areas.dropLast().contains(where: { !$0.patterns.isEmpty }) else {
            return note("No trip of \"\(day.feed.name)\" runs in any of the areas. GeoJSON has the longitude first.")
        }
        func meters(_ patterns: [MeasuredPattern]) -> Double {
            patterns.reduce(0) { $0 + ($1.length?.meters ?? 0) * Double($1.runs.reduce(0) { $0 + $1.dateCount }) }
        }
        let excess = Int((meters(areas.flatMap(\.patterns)) - meters(patterns)) / 1000 + 0.5)
        guard excess > 0, patterns.allSatisfy({ $0.length != nil || $0.runs.isEmpty }) else { return }
        note("Some areas overlap, so their rows add up to \(Wording.number(excess)) km more than the network.")
    }

    /// Of the trips that start in the window, or in one hour of it. Earlier ones count towards its peaks, and nothing else.
    func totals(of patterns: [MeasuredPattern], isOfArea: Bool, inHour hour: Int? = nil) throws -> ServiceTotals {
        var workload = Workload()
        var (starts, ends, passingTrips): ([Int], [Int], Int) = ([], [], 0)
        for measured in patterns {
            try day.schedule.checkCancellation()
            let (runs, calls) = (try runs(of: measured, inHour: hour), measured.pattern.calls)
            for run in runs {
                let portion = measured.portion.map { ($0.seconds(of: run, through: calls), $0.holdsStart) }
                workload.add(Workload(run, length: measured.length, portion: portion), onDates: run.dateCount)
                passingTrips += run.dateCount
            }
            guard let first = calls.first, let last = calls.last, measured.portion?.holdsStart != false else {
                continue
            }
            let (startClock, endClock) = (try day.clock(at: first.stopKey), try day.clock(at: last.stopKey))
            for span in runs.compactMap(\.span) {
                starts.append(startClock.reading(at: span.lowerBound))
                ends.append(endClock.reading(at: span.upperBound))
            }
        }
        var totals = workload.totals
        totals.firstDepartureTime = starts.min().map(ServiceTime.text(seconds:))
        totals.lastDepartureTime = starts.max().map(ServiceTime.text(seconds:))
        totals.lastArrivalTime = ends.max().map(ServiceTime.text(seconds:))
        totals.lastServiceDate = day.lastDate
        if isOfArea {
            totals.passingTrips = passingTrips
        } else if day.lastDate == nil, areas.isEmpty {
            (totals.peakTrips, totals.peakVehicles) = try peaks(of: patterns.map(\.pattern), inHour: hour)
        }
        return totals
    }

    /// Those that start in an hour of the window, or for nil in all of it.
    func runs(of measured: MeasuredPattern, inHour hour: Int?) throws -> [TripRun] {
        guard hour != nil, let first = measured.pattern.calls.first else { return measured.runs }
        let clock = try day.clock(at: first.stopKey).narrowed(toHour: hour)
        return measured.runs.filter { clock.holds($0.departure(from: first)) }
    }

    private func peaks(of patterns: [ServedPattern], inHour hour: Int?) throws -> (trips: Int?, vehicles: Int?) {
        var (underWay, occupied): ([Range<Int>], [Range<Int>]) = ([], [])
        for pattern in patterns {
            guard let first = pattern.calls.first else { continue }
            let window = try day.clock(at: first.stopKey).narrowed(toHour: hour).window
            func inWindow(_ span: Range<Int>) -> Range<Int> { span.clamped(to: window ?? span) }
            underWay += pattern.runs.compactMap(\.span).map(inWindow)
            occupied += pattern.runs.compactMap(day.blocks.occupation(by:)).map(inWindow)
        }
        let hasBlocks = day.blocks.account(for: patterns.flatMap(\.runs))
        return (Self.peak(of: underWay), hasBlocks ? Self.peak(of: occupied) : nil)
    }

    /// The most spans that overlap at any time.
    private static func peak(of spans: [Range<Int>]) -> Int {
        let spans = spans.filter { !$0.isEmpty }
        let ends = spans.map(\.upperBound).sorted()
        var (peak, ended) = (0, 0)
        for (started, start) in zip(1..., spans.map(\.lowerBound).sorted()) {
            while ends[ended] <= start { ended += 1 }
            peak = max(peak, started - ended)
        }
        return peak
    }
}

/// The runs of one pattern along one shape, or the part of their way that lies in an area.
struct MeasuredPattern {
    /// Its place in `MeasuredService.routes`.
    let route: Int
    let pattern: ServedPattern
    /// Those that start in the window.
    let runs: [TripRun]
    /// Of what counts. Nil where it is unknown, or no run needs it.
    fileprivate(set) var length: Course.Length?
    /// Nil for all of the way.
    fileprivate(set) var portion: AreaPortion?
    fileprivate let board: PatternBoard

    /// The times within the window at which riders can leave each stop of the part that counts.
    func departures() throws -> [(stop: StopKey, times: [Int])] {
        try board.departures().filter { portion?.holdsCall[$0.call] != false }.map {
            (pattern.calls[$0.call].stopKey, $0.times)
        }
    }
}

/// Works out a pattern's departures once, for all the hours and areas that ask.
private final class PatternBoard {
    private let pattern: ServedPattern
    private let day: DayOfService
    private var known: [(call: Int, times: [Int])]?

    init(_ pattern: ServedPattern, on day: DayOfService) {
        self.pattern = pattern
        self.day = day
    }

    func departures() throws -> [(call: Int, times: [Int])] {
        let departures = try known ?? day.departures(of: pattern)
        known = departures
        return departures
    }
}
