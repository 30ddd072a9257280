import TransitModel
import TransitStore

/// The dates on which each service runs.
package final class CalendarCatalog {
    private let table: ServicesTable
    private let cache: KeyCache<ServicesTable, ServiceCalendar> = KeyCache()

    init(table: ServicesTable) {
        self.table = table
    }

    package subscript(key: ServiceKey) -> ServiceCalendar {
        get throws { try cache.value(for: key) { try table.calendar(key) } }
    }

    package func operates(_ run: StoredRun, on date: CivilDate) throws -> Bool {
        guard let key = run.serviceKey else { return false }
        return try self[key].runs(on: date)
    }
}
