import TransitModel
import TransitSQLite

/// `_services`: a `ServiceCalendar` for each service in either calendar file.
package struct ServicesTable {
    let database: Database

    package func ids(in feed: FeedKey) throws -> [(key: ServiceKey, id: String)] {
        try database.fetchAll(
            "SELECT service_key, service_id FROM _services WHERE service_key BETWEEN ? AND ?", feed.rows.bounds
        ) { ($0.key(at: 0), $0.string(at: 1)) }
    }

    static func bytes(ofExceptions exceptions: [Int32]) -> [UInt8] {
        exceptions.map(\.littleEndian).withUnsafeBytes { [UInt8]($0) }
    }

    package func calendar(_ key: ServiceKey) throws -> ServiceCalendar {
        let sql = "SELECT first_day, last_day, weekdays, exceptions FROM _services WHERE service_key = ?"
        return try database.fetchRow("service", sql, key: key) { row in
            let bytes = row.bytes(at: 3)
            let exceptions = (0..<bytes.count / 4).map {
                Int32(littleEndian: bytes.loadUnaligned(fromByteOffset: $0 * 4, as: Int32.self))
            }
            return ServiceCalendar(
                firstDay: row.int(at: 0), lastDay: row.int(at: 1), weekdays: row.int(at: 2), exceptions: exceptions)
        }
    }
}
