import TransitModel
import TransitQuery
import TransitStore

/// All that a comparison needs of one feed. It is a value, so the two feeds need not be in one database.
package struct Release: Sendable {
    let name: String
    let feed: StoredFeed
    private(set) var skippedRows: Int
    /// The files that decide what runs, and had a value that the import could not read.
    private(set) var filesWithLostValues: [String]
    let routes: [ServedRoute]
    /// What each service of each route does on one date, by the service's number. Empty unless asked for.
    let workloads: [RouteKey?: [Int: Workload]]
    /// Stops, stations, and anything else at which a trip calls.
    let stops: [SharedStop]
    let stopsByID: [SharedStop]
    let zones: [ZoneKey: NamedZone]
    /// Of those that trips follow, by id.
    let shapes: [String: ComparedShape]
    /// For the patterns that have any.
    let onDemandCalls: [PatternKey: [OnDemandCall]]
    let ruleFiles: RuleFiles
    /// Those that its import was told to leave out, without their endings.
    private(set) var skippedFiles: Set<String>
    /// Of the services that have runs or timeframes. A service's place here is its number.
    let calendars: [ServiceCalendar]
    /// The numbers of the services that have timeframes, by id.
    let timeframeServices: [String: Int]
    private(set) var typicalWeek: TypicalWeek?
    /// What the query's `serviceDate` means here.
    private(set) var askedDate: CivilDate?
    /// What its `firstDate` and `lastDate` mean here.
    let askedDates: ClosedRange<CivilDate>?
    /// What each of the query's `routes` means here. A name may be known to the other release alone.
    let askedRoutes: [Result<[RouteKey], TransitError>]
    private let serviceNumbers: [ServiceKey: Int]

    /// Reads a stored feed, or for nil the only one. `name` is what rows and notes call it.
    package init(feed feedName: String?, as name: String, for query: DiffQuery, in schedule: Schedule) throws {
        let feed = try schedule.feeds.one(named: feedName)
        let patterns = try schedule.servedPatterns(in: feed, on: nil)
        let called = Set(patterns.lazy.flatMap { $0.calls.map(\.stopKey) })
        let ruleFiles = try RuleFiles(of: feed, in: schedule)
        let timeframeIDs = Set(ruleFiles[.timeframes].compactMap { $0["service_id"] })
        let timeframes = try schedule.tables.services.ids(in: feed.key).filter { timeframeIDs.contains($0.id) }
        let services = (patterns.flatMap { $0.runs.compactMap { $0.stored?.serviceKey } } + timeframes.map(\.key))
            .uniqued()
        let serviceNumbers: [ServiceKey: Int] = Dictionary(uniqueKeysWithValues: zip(services, 0...))
        let typicalWeek = try schedule.typicalWeek(of: [feed])
        let zone = try schedule.zones.zone(of: feed)
        self.name = name
        self.feed = feed
        self.typicalWeek = typicalWeek
        skippedRows = try schedule.tables.feeds.details(of: feed.key).skippedRows
        let timetable = [GTFSFile.calendar, .calendarDates, .frequencies, .stopTimes].map { "\($0.name).txt" }
        filesWithLostValues = try schedule.tables.notices.notices(of: feed)
            .filter { $0.code == NoticeKind.unreadableValue.rawValue }.map(\.file).filter(timetable.contains)
        let routes = ServedRoute.routes(of: patterns, feed: feed.name)
        self.routes = routes
        workloads = try Self.workloads(
            of: query.includesNetwork ? routes : [], serviceNumbers: serviceNumbers, in: schedule)
        let stops: [SharedStop] = try schedule.tables.stops.keys(among: feed.keys).map { key in
            try schedule.checkCancellation()
            return SharedStop(try schedule.stops[key])
        }
        self.stops = stops.filter { $0.row.locationType <= 1 || called.contains($0.key) }
        stopsByID = self.stops.sorted(byKey: { ExactText($0.row.id) }, using: <)
        zones = Dictionary(
            uniqueKeysWithValues: try schedule.tables.zones.zones(among: feed.keys).map {
                ($0.key, NamedZone(name: $0.name, rules: try schedule.zones[$0.key]))
            })
        shapes = try ComparedShape.shapes(of: patterns, in: feed, from: schedule)
        onDemandCalls = try OnDemandCall.calls(of: patterns, among: stops, in: feed, from: schedule)
        self.ruleFiles = ruleFiles
        let skipped = try schedule.tables.feeds.importRecord(of: feed.key, format: schedule.format).options.skippedFiles
        skippedFiles = Set((skipped ?? "").split(separator: ",").map(String.init))
        calendars = try services.map { try schedule.calendars[$0] }
        self.serviceNumbers = serviceNumbers
        timeframeServices = Dictionary(timeframes.map { ($0.id, serviceNumbers[$0.key] ?? 0) }) { first, _ in first }
        askedDate = query.serviceDate?.date(in: zone, now: schedule.now) {
            typicalWeek?[$0] ?? zone.date(at: schedule.now)
        }
        askedDates = try schedule.dates(from: query.firstDate, through: query.lastDate, for: feed)
        askedRoutes = try query.routes.map { text in
            do {
                return .success(try RouteFinder(schedule).routes(named: text, in: FeedScope(feed)).map(\.key))
            } catch let error as TransitError where error.code == .notFound {
                return .failure(error)
            }
        }
    }

    /// For an edited form of a release, whose edits must not move the days that are compared. What their import
    /// left out is said once, of the original.
    package mutating func becomeEdit(of original: Release) {
        (typicalWeek, askedDate) = (original.typicalWeek, original.askedDate)
        (skippedRows, filesWithLostValues, skippedFiles) = (0, [], [])
    }

    func serviceNumber(of run: TripRun) -> Int {
        run.stored?.serviceKey.flatMap { serviceNumbers[$0] } ?? 0
    }

    private static func workloads(of routes: [ServedRoute], serviceNumbers: [ServiceKey: Int], in schedule: Schedule)
        throws -> [RouteKey?: [Int: Workload]]
    {
        var workloads: [RouteKey?: [Int: Workload]] = [:]
        for route in routes {
            var byService = workloads[route.stored?.key] ?? [:]
            try route.forEachCourse(in: schedule, position: { try schedule.stops[$0].row.coordinate }) {
                course, pattern in
                guard !pattern.runsEmpty else { return }
                let length = course.length(pattern.calls.indices)
                for run in pattern.runs {
                    guard let service = run.stored?.serviceKey.flatMap({ serviceNumbers[$0] }) else { continue }
                    byService[service, default: Workload()].add(Workload(run, length: length))
                }
            }
            workloads[route.stored?.key] = byService
        }
        return workloads
    }
}

/// A time zone. Two are equal if they have one name.
struct NamedZone: Sendable, Hashable {
    let name: String
    let rules: TimeZoneRules

    static func == (left: NamedZone, right: NamedZone) -> Bool { left.name == right.name }

    func hash(into hasher: inout Hasher) {
        hasher.combine(name)
    }
}

extension Both<NamedZone> {
    /// The two zones, if both are known and they differ.
    init?(ifChanged zones: Both<NamedZone?>) {
        guard let old = zones.old, let new = zones.new, old != new else { return nil }
        self.init(old: old, new: new)
    }

    /// How many seconds later a time of day is in the new zone than in the old one.
    func clockShift(on date: CivilDate) -> Int {
        new.rules.origin(of: date) - old.rules.origin(of: date)
    }
}
