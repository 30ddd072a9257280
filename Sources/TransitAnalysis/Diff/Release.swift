import TransitModel
import TransitQuery
import TransitStore

/// All that a comparison needs of one feed. It is a value, so the two feeds need not be in one database.
package struct Release: Sendable {
    let name: String
    let feed: StoredFeed
    let skippedRows: Int
    /// The files that decide what runs, and had a value that the import could not read.
    let filesWithLostValues: [String]
    let routes: [ServedRoute]
    /// Stops, stations, and anything else at which a trip calls.
    let stops: [StoredStop]
    /// Of the services that have runs. A service's place here is its number.
    let calendars: [ServiceCalendar]
    let typicalWeek: TypicalWeek?
    /// What the query's `serviceDate` means here.
    let askedDate: CivilDate?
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
        let services = patterns.flatMap { $0.runs.compactMap(\.timed.run.serviceKey) }.uniqued()
        let typicalWeek = try schedule.typicalWeek(of: [feed])
        let zone = try schedule.zones.zone(of: feed)
        self.name = name
        self.feed = feed
        self.typicalWeek = typicalWeek
        skippedRows = try schedule.tables.feeds.details(of: feed.key).skippedRows
        let timetable = [GTFSFile.calendar, .calendarDates, .frequencies, .stopTimes].map { "\($0.name).txt" }
        filesWithLostValues = try schedule.tables.notices.notices(of: feed)
            .filter { $0.code == NoticeKind.unreadableValue.rawValue }.map(\.file).filter(timetable.contains)
        routes = ServedRoute.routes(of: patterns, feed: feed.name)
        stops = try schedule.tables.stops.keys(among: feed.keys).map { try schedule.stops[$0] }
            .filter { $0.row.locationType <= 1 || called.contains($0.key) }
        calendars = try services.map { try schedule.calendars[$0] }
        serviceNumbers = Dictionary(uniqueKeysWithValues: zip(services, 0...))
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

    func serviceNumber(of run: TripRun) -> Int {
        run.timed.run.serviceKey.flatMap { serviceNumbers[$0] } ?? 0
    }
}
