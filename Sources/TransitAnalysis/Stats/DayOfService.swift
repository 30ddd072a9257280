import TransitModel
import TransitQuery
import TransitStore

/// One feed's runs on one date, narrowed as a `StatsQuery` asks. Every table of statistics is made from this.
///
/// For totals over several dates, those are laid on top of each other: each run is there once, with its `dateCount`.
final class DayOfService {
    let schedule: Schedule
    let query: StatsQuery
    let feed: StoredFeed
    let date: CivilDate
    /// Nil unless it is of several dates, of which `date` is the first.
    let lastDate: CivilDate?
    /// With their runs of the whole date, since a trip that starts before the window may leave a stop within it. With
    /// a window, they also have the runs of other service dates that reach into it.
    let routes: [ServedRoute]
    /// Of every run, whatever the query leaves out.
    let blocks: Blocks
    /// The stops for want of whose positions a length was unknown.
    private(set) var stopsWithoutPosition: Set<StopKey> = []
    private let hasTrips: Bool
    /// Empty where there is no window.
    private let clocks: [ZoneKey: StopClock]
    private let stopKeys: Set<StopKey>?
    private let filter: TripFilter
    private let timetable: Timetable
    private var stops: [StopKey: SharedStop] = [:]

    var hasWindow: Bool { !clocks.isEmpty }

    /// `stopKeys` of nil means all stops. A `timetable` has the changes of one date, so several need their `source`.
    init(
        of feed: StoredFeed, on date: CivilDate, through lastDate: CivilDate? = nil, query: StatsQuery,
        filter: TripFilter, stopKeys: Set<StopKey>?, in timetable: Timetable,
        changedBy source: (any ChangeSource)? = nil
    ) throws {
        let schedule = timetable.schedule
        self.schedule = schedule
        self.query = query
        self.feed = feed
        self.date = date
        self.lastDate = lastDate
        self.stopKeys = stopKeys
        self.filter = filter
        self.timetable = timetable
        var clocks: [ZoneKey: StopClock] = [:]
        if let window = query.effectiveWindow {
            for (key, _) in try schedule.zones.all(in: FeedScope(feed)) {
                clocks[key] = StopClock(window, on: date, in: try schedule.zones[key])
            }
        }
        self.clocks = clocks
        let allPatterns: [ServedPattern]
        let windows = clocks.values.compactMap(\.window)
        if let lastDate {
            allPatterns = try schedule.servedPatterns(in: feed, over: date...lastDate, changedBy: source)
            blocks = Blocks([])
        } else if let start = windows.map(\.lowerBound).min(), let end = windows.map(\.upperBound).max() {
            let days = clocks.mapValues {
                (feed.serviceDays(touching: start..<end, in: $0.zone) + [ServiceDay(date, in: $0.zone)]).uniqued()
            }
            let dates = days.values.joined().map(\.date).uniqued()
            let scheduled = try schedule.servedPatterns(in: feed, on: dates).compactMap {
                try $0.dated(on: days, by: schedule.calendars)
            }
            let dated = try timetable.changing(scheduled, of: feed, on: dates, areDated: true)
            let blocks = Blocks(dated)
            self.blocks = blocks
            allPatterns = dated.compactMap { pattern in
                pattern.keeping { run in
                    let reachesIn = blocks.occupation(by: run).map { $0.lowerBound < end && $0.upperBound >= start }
                    return run.day?.date == date || reachesIn == true
                }
            }
        } else {
            allPatterns = try timetable.changing(
                schedule.servedPatterns(in: feed, on: [date]), of: feed, on: [date], areDated: false)
            blocks = Blocks(allPatterns)
        }
        hasTrips = !allPatterns.isEmpty
        let calling = allPatterns.filter { pattern in
            stopKeys.map { keys in pattern.calls.contains { keys.contains($0.stopKey) } } ?? true
        }
        routes = ServedRoute.routes(of: calling.compactMap { $0.narrowed(by: filter) }, feed: feed.name)
    }

    /// The same trips in another part of the date, however often they run.
    func during(_ window: TimeWindow) throws -> DayOfService {
        var query = query
        (query.window, query.maxHeadway, query.periods, query.includesPaths) = (window, nil, [], false)
        return try DayOfService(of: feed, on: date, query: query, filter: filter, stopKeys: stopKeys, in: timetable)
    }

    /// Why a report has no rows.
    var hint: String {
        if let lastDate { return "feed \"\(feed.name)\" has no trip of those asked for from \(date) to \(lastDate)" }
        let reason: String
        if !hasTrips {
            reason = feed.hint(ifOutOfServiceOn: date) ?? "feed \"\(feed.name)\" has no trip on \(date.textWithWeekday)"
        } else if routes.isEmpty {
            return "feed \"\(feed.name)\" has no trip of those asked for on \(date.textWithWeekday); "
                + "see the dates of service with \(action: .listServiceDates(routes: query.routes))"
        } else {
            let when = (query.effectiveWindow.map { "in \($0) " } ?? "") + "on \(date.textWithWeekday)"
            let fault = query.maxHeadway == nil ? "has a departure" : "is served that often"
            let isNarrowed = query.direction != nil || filter.narrowsRoutes || !query.areas.isEmpty
            let subject = isNarrowed || stopKeys != nil ? "nothing that was asked for" : "nothing"
            return "\(subject) in feed \"\(feed.name)\" \(fault) \(when)"
        }
        return query.serviceDate.isTypical ? reason : "\(reason); try \(setting: .serviceDate, value: "weekday")"
    }

    func isAsked(_ stop: StopKey) -> Bool {
        stopKeys?.contains(stop) ?? true
    }

    func stop(_ key: StopKey) throws -> SharedStop {
        if let known = stops[key] { return known }
        let stop = SharedStop(try schedule.stops[key])
        stops[key] = stop
        return stop
    }

    func position(of key: StopKey) throws -> Coordinate? {
        try stop(key).row.coordinate
    }

    /// The stop that a call counts for.
    func countedStop(_ key: StopKey) throws -> StopKey {
        query.foldsPlatforms ? try stop(key).stationKey : key
    }

    func clock(at stop: StopKey) throws -> StopClock {
        hasWindow ? clocks[try self.stop(stop).zoneKey, default: .wholeDate] : .wholeDate
    }

    /// A trip counts for the window that it starts in.
    func runsInWindow(of pattern: ServedPattern) throws -> [TripRun] {
        guard hasWindow else { return pattern.runs }
        guard let first = pattern.calls.first else { return [] }
        let clock = try clock(at: first.stopKey)
        return pattern.runs.filter { clock.holds($0.departure(from: first)) }
    }

    /// The places in `pattern.calls` of those that are asked about, and where riders may get on.
    func boardings(of pattern: ServedPattern) -> [Int] {
        pattern.calls.indices.filter { pattern.calls[$0].canBoard && isAsked(pattern.calls[$0].stopKey) }
    }

    /// The times within the window at which a board would list a pattern's runs as leaving one of its calls.
    func departures(of pattern: ServedPattern, from index: Int) throws -> [Int] {
        try schedule.checkCancellation()
        let rule = DepartureRule(schedule)
        let call = pattern.calls[index]
        let clock = try clock(at: call.stopKey)
        var times: [Int] = []
        times.reserveCapacity(pattern.runs.count)
        for run in pattern.runs {
            let time = run.departure(from: call)
            guard clock.holds(time) else { continue }
            if let listed = call.listed, let stored = run.stored {
                if try rule.departs(listed, stored, on: run.day?.date ?? date) { times.append(time) }
            } else if call.canBoard {
                times.append(time)
            }
        }
        return times
    }

    /// The same for each call that has any, by its place in `pattern.calls`.
    func departures(of pattern: ServedPattern) throws -> [(call: Int, times: [Int])] {
        try boardings(of: pattern).compactMap { (index: Int) -> (call: Int, times: [Int])? in
            let times = try departures(of: pattern, from: index)
            return times.isEmpty ? nil : (index, times)
        }
    }

    /// The length through some calls in a row. Where that is unknown, it remembers the stops that are to blame.
    func length(of calls: Range<Int>, of pattern: ServedPattern, on course: Course) -> Course.Length? {
        if let length = course.length(calls) { return length }
        stopsWithoutPosition.formUnion(calls.filter { course.stops[$0] == nil }.map { pattern.calls[$0].stopKey })
        return nil
    }

    /// Whether it passes the query's `maxHeadway`, if there is one. A window shorter than that still needs a departure.
    func isOftenEnough(_ headways: Headways) -> Bool {
        guard let most = query.maxHeadway else { return true }
        guard headways.departures > 0 else { return false }
        return headways.longestWaitSeconds.map { .seconds($0) <= most } ?? false
    }
}

/// When each vehicle starts its trips, by `block_id` and service date.
struct Blocks {
    private struct DatedBlock: Hashable {
        let block: String
        let date: CivilDate?

        init?(of run: TripRun) {
            guard let block = run.trip.blockID else { return nil }
            (self.block, date) = (block, run.day?.date)
        }
    }

    private var starts: [DatedBlock: [Int]] = [:]
    /// Whether any block has two trips. Some feeds give each trip a block of its own.
    private var linksTrips: Bool = false

    init(_ patterns: [ServedPattern]) {
        var lastTrips: [DatedBlock: String] = [:]
        for run in patterns.lazy.flatMap({ $0.runs }) {
            if let vehicle = DatedBlock(of: run), let span = run.span {
                starts[vehicle, default: []].append(span.lowerBound)
                guard !linksTrips else { continue }
                linksTrips = lastTrips.updateValue(run.trip.id, forKey: vehicle).map { $0 != run.trip.id } ?? false
            }
        }
        starts = starts.mapValues { $0.sorted() }
    }

    /// Whether they tell how many vehicles some runs need. A run with no block counts as a vehicle, so few may lack one.
    func account(for runs: [TripRun]) -> Bool {
        let timed = runs.filter { $0.span != nil }
        return linksTrips && !timed.isEmpty && timed.count { $0.trip.blockID == nil } * 10 <= timed.count
    }

    /// How long a run holds its vehicle: until the next trip of its block starts, on whichever route.
    func occupation(by run: TripRun) -> Range<Int>? {
        guard let span = run.span, let starts = DatedBlock(of: run).flatMap({ starts[$0] }) else { return run.span }
        let next = starts.partitionPoint { $0 > span.lowerBound }
        return next < starts.count ? span.lowerBound..<max(span.upperBound, starts[next]) : span
    }
}
