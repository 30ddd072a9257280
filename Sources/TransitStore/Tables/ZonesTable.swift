import TransitSQLite

/// `_zones`: the time zones that a feed uses. Its first is the first agency's.
package struct ZonesTable {
    let database: Database

    package func name(of key: ZoneKey) throws -> String {
        try database.fetchRow("time zone", "SELECT name FROM _zones WHERE zone_key = ?", key: key) { $0.string(at: 0) }
    }

    package func zones(among keys: KeyRange) throws -> [(key: ZoneKey, name: String)] {
        try database.fetchAll(
            "SELECT zone_key, name FROM _zones WHERE zone_key BETWEEN ? AND ?", keys.bounds
        ) { ($0.key(at: 0), $0.string(at: 1)) }
    }
}
