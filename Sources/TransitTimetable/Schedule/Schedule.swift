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
    /// Where the running query is about recorded days, it gives the date that a typical day stands for.
    package var recordedDate: ((TypicalDay) throws -> CivilDate)?
    var cancellation: Cancellation?
    private var catalogs: [AnyObject] = []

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
        let tables = Tables(database)
        let feeds = try tables.feeds.catalog()
        let translations = settings.language.map {
            Translations(into: $0, from: tables, feeds: feeds, onNote: settings.onNote)
        }
        (self.tables, self.feeds, self.translations) = (tables, feeds, translations)
        zones = ZoneCatalog(in: tables) { try ZoneCatalog.rules(named: tables.zones.name(of: $0)) }
        calendars = CalendarCatalog(in: tables, read: tables.services.calendar)
        stops = StopCatalog(in: tables) { key in
            let stop = try tables.stops.stop(key, feeds: feeds)
            return try translations?.translated(stop) ?? stop
        }
        routes = RouteCatalog(in: tables) { key in
            let route = try tables.routes.route(key, feeds: feeds)
            return try translations?.translated(route) ?? route
        }
        patterns = PatternCatalog(in: tables) { [routes] key in try tables.patterns.pattern(key) { try routes[$0] } }
        stopOutlines = StopOutlineCatalog(table: tables.packedStops(in: format))
        runs = RunCatalog(tables: tables, format: format, patterns: patterns, calendars: calendars)
        signs = SignCatalog(tables: tables)
        streets = StreetCatalog(tables: tables, format: format)
    }

    /// The one catalog of a type that a feature keeps for itself. It lasts until the data changes.
    package func catalog<Catalog: AnyObject>(_ make: () -> Catalog) -> Catalog {
        if let known = catalogs.lazy.compactMap({ $0 as? Catalog }).first { return known }
        let catalog = make()
        catalogs.append(catalog)
        return catalog
    }

    /// For loops that do little in SQLite, whose statements stop by themselves.
    package func checkCancellation() throws {
        try cancellation?.check()
    }
}
