import TransitModel
import TransitSQLite
import TransitStore

/// A service date in one time zone.
package struct ServiceDay: Sendable, Hashable {
    package let date: CivilDate
    /// The Unix time from which the date's times count.
    package let origin: Int

    package init(_ date: CivilDate, in zone: TimeZoneRules) {
        self.date = date
        origin = zone.origin(of: date)
    }
}

extension StoredFeed {
    /// The service dates, in order, on which a run in `zone` may be at a stop within a window of Unix time.
    package func serviceDays(touching window: Range<Int>, in zone: TimeZoneRules) -> [ServiceDay] {
        guard let serviceDates else { return [] }
        // An origin lies within hours of its date's midnight, so a day to spare at each end is enough.
        let first = max(serviceDates.lowerBound, zone.date(at: window.lowerBound - latestSeconds).adding(days: -1))
        let last = min(serviceDates.upperBound, zone.date(at: window.upperBound - earliestSeconds).adding(days: 1))
        return stride(from: first.dayNumber, through: last.dayNumber, by: 1)
            .map { ServiceDay(CivilDate(dayNumber: $0), in: zone) }
            .filter {
                $0.origin + latestSeconds >= window.lowerBound && $0.origin + earliestSeconds < window.upperBound
            }
    }
}

extension Schedule {
    package func calendar(_ key: Int) throws -> ServiceCalendar {
        try calendarCache.value(for: key) {
            let sql = "SELECT first_day, last_day, weekdays, exceptions FROM _services WHERE service_key = ?"
            return try fetch("service", key: key, sql: sql) { row in
                let bytes = row.bytes(at: 3)
                let exceptions = (0..<bytes.count / 4).map {
                    Int32(littleEndian: bytes.loadUnaligned(fromByteOffset: $0 * 4, as: Int32.self))
                }
                return ServiceCalendar(
                    firstDay: row.int(at: 0), lastDay: row.int(at: 1), weekdays: row.int(at: 2), exceptions: exceptions)
            }
        }
    }

    package func zone(_ key: Int) throws -> TimeZoneRules {
        try zoneCache.value(for: key) {
            let sql = "SELECT name FROM _zones WHERE zone_key = ?"
            return try Self.zone(named: fetch("time zone", key: key, sql: sql) { $0.string(at: 0) })
        }
    }

    /// The zone of a feed's first agency.
    package func zone(of feed: StoredFeed) throws -> TimeZoneRules {
        try Self.zone(named: feed.zoneName)
    }

    /// Every zone that the feeds use, for stops or for agencies.
    package func zones(in scope: FeedScope) throws -> [(key: Int, name: String)] {
        try database.fetchAll(
            "SELECT zone_key, name FROM _zones WHERE zone_key BETWEEN ? AND ?",
            [scope.keys.lowerBound, scope.keys.upperBound]
        ) { ($0.int(at: 0), $0.string(at: 1)) }
    }

    private static func zone(named name: String) throws -> TimeZoneRules {
        guard let zone = ZoneDatabase.zone(named: name) else {
            throw TransitError(
                .notFound, "this system does not have the time zone \(name), which a stored feed uses",
                advice: "Install or update the tzdata package, or set TZDIR to a folder of zone files.")
        }
        return zone
    }
}
