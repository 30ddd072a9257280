import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// The stored feeds as one connection sees them, with what has been read of them so far.
///
/// Things are read by key when first needed, so that no query's time grows with the feeds. `ScheduleReader` makes a new
/// schedule when the data changes. It is for use only inside `ScheduleReader.read`.
package final class Schedule {
    package let database: Database
    /// In order of name.
    package let feeds: [StoredFeed]
    /// The Unix time at which the running query began.
    package internal(set) var now: Int = 0

    let dataVersion: Int
    var cancellation: Cancellation?
    var hasFunctions: Bool = false

    let zoneCache: KeyCache<TimeZoneRules> = KeyCache()
    let calendarCache: KeyCache<ServiceCalendar> = KeyCache()
    let stopCache: KeyCache<StoredStop> = KeyCache()
    let routeCache: KeyCache<StoredRoute> = KeyCache()
    let patternCache: KeyCache<Pattern> = KeyCache()
    private var attachments: [ObjectIdentifier: AnyObject] = [:]

    init(database: Database, dataVersion: Int) throws {
        self.database = database
        self.dataVersion = dataVersion
        feeds = try StoredFeed.all(in: database)
    }

    /// For loops that do little in SQLite, whose statements stop by themselves.
    package func checkCancellation() throws {
        try cancellation?.check()
    }

    /// The one object of a type that is kept for as long as the data stays the same, such as another module's cache.
    ///
    /// The schedule owns it, so it must not own the schedule.
    package func attachment<Attachment: AnyObject>(_ make: () throws -> Attachment) rethrows -> Attachment {
        let key = ObjectIdentifier(Attachment.self)
        if let known = attachments[key] as? Attachment { return known }
        let made = try make()
        attachments[key] = made
        return made
    }

    /// Reads the row that a stored key refers to, which only damage can have removed.
    package func fetch<Value>(_ noun: String, key: Int, sql: String, as value: (ResultSet) throws -> Value) throws
        -> Value
    {
        guard let found = try database.fetchFirst(sql, .positional([.integer(key)]), as: value) else {
            throw TransitError.damaged("a \(noun) is missing")
        }
        return found
    }
}

/// Values by key, each loaded once.
package final class KeyCache<Value> {
    private var values: [Int: Value] = [:]

    package init() {}

    package func value(for key: Int, load: () throws -> Value) rethrows -> Value {
        if let known = values[key] { return known }
        let loaded = try load()
        values[key] = loaded
        return loaded
    }
}

extension ResultSet {
    /// A number of seconds or of stops, checked so that no sum of a few of them can overflow.
    package func smallInt(at column: Int) throws -> Int {
        guard let number = Int32(exactly: int(at: column)) else { throw TransitError.damaged("a number is too large") }
        return Int(number)
    }
}
