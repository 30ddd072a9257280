import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// The stored feeds as one snapshot has them: what every query reads from.
///
/// Its catalogs read a row by its key when it is first needed, so that no query's time grows with the feeds.
/// `ScheduleReader` makes a new schedule when the data changes. It is for use only inside `ScheduleReader.read`.
package final class Schedule {
    /// Those of the running query. Only their language is the same for all.
    package internal(set) var settings: QuerySettings { didSet { translations?.onNote = settings.onNote } }
    package let database: Database
    /// Queries never migrate, so it may be an earlier one.
    package let format: StoredFormat
    package let tables: Tables
    package let feeds: FeedCatalog
    /// Nil unless a language is asked for. The catalogs then give translated names.
    package let translations: Translations?
    package let zones: ZoneCatalog
    package let calendars: CalendarCatalog
    package let stops: StopCatalog
    package let stopOutlines: StopOutlineCatalog
    package let routes: RouteCatalog
    package let patterns: PatternCatalog
    package let runs: RunCatalog
    package let signs: SignCatalog
    package let streets: StreetCatalog
    package private(set) lazy var links: SeatedLinks = SeatedLinks(self)
    /// The Unix time at which the running query began.
    package internal(set) var now: Int = 0
    var cancellation: Cancellation?
    private lazy var timingSieve: TimingSieve = TimingSieve(table: packedPatterns, calendars: calendars)
    private var catalogs: [ObjectIdentifier: AnyObject] = [:]

    /// Trips are many and seldom asked for twice, so they come straight from their table.
    package var trips: TripsTable {
        var trips = tables.trips
        trips.translations = translations
        return trips
    }

    package var packedPatterns: PackedPatternsTable { tables.packedPatterns(in: format) }

    package init(database: Database, format: StoredFormat, settings: QuerySettings) throws {
        self.settings = settings
        self.format = format
        self.database = database
        tables = Tables(database)
        feeds = try tables.feeds.catalog()
        translations = settings.language.map { [tables, feeds] in
            Translations(into: $0, from: tables, feeds: feeds, onNote: settings.onNote)
        }
        zones = ZoneCatalog(table: tables.zones)
        calendars = CalendarCatalog(table: tables.services)
        stops = StopCatalog(table: tables.stops, feeds: feeds, translations: translations)
        stopOutlines = StopOutlineCatalog(table: tables.packedStops(in: format))
        routes = RouteCatalog(table: tables.routes, feeds: feeds, translations: translations)
        patterns = PatternCatalog(tables: tables, routes: routes)
        runs = RunCatalog(table: tables.runs, patterns: patterns, calendars: calendars)
        signs = SignCatalog(tables: tables)
        streets = StreetCatalog(tables: tables, format: format)
        // The connection keeps its functions, and the catalog keeps the connection.
        try SQLFunctions.add(to: database, calendar: { [weak calendars] in try calendars?[$0] })
        try SQLFunctions.add(
            to: database,
            continuesSeated: { [weak self] trip, start, date, position in
                let timed = try self?.runs.runs(ofTrip: trip).first {
                    $0.run.startSeconds == start && $0.run.serviceKey != nil
                }
                guard let self, let timed else { return false }
                return try links.continues(RunID(timed.run, along: timed.pattern.key, on: date), after: position)
            })
        try SQLFunctions.add(
            to: database,
            timingMayRun: { [weak self] in try self?.timingSieve.mayRun($0, in: $1) ?? true })
    }

    /// The one catalog of a type that a feature keeps for itself. It lasts until the data changes.
    package func catalog<Catalog: AnyObject>(_ make: () -> Catalog) -> Catalog {
        let catalog = catalogs[ObjectIdentifier(Catalog.self)] as? Catalog ?? make()
        catalogs[ObjectIdentifier(Catalog.self)] = catalog
        return catalog
    }

    /// For loops that do little in SQLite, whose statements stop by themselves.
    package func checkCancellation() throws {
        try cancellation?.check()
    }
}
