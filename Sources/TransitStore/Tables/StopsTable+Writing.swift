import TransitModel
import TransitSQLite

extension StoredTable {
    /// `zone_key` is the zone that the stop's times are shown in, and `parent_key` is null where the parent is unknown.
    /// `stop_lat` and `stop_lon` are the feed's values, which mean nothing unless `has_position` is set.
    static let stops: StoredTable = StoredTable(
        .stops, key: "stop_key", derived: ["parent_key", "zone_key", "has_position"],
        indexes: ["stop_id", "stop_code", "parent_key", "stop_access"])
}

extension BatchWriter {
    /// Puts stops under their parents, whose zones they take.
    package func setParents(_ links: [(stop: StopKey, parent: StopKey, zone: ZoneKey)]) throws {
        try enqueue { database in
            for link in links {
                try database.executeUpdate(
                    "UPDATE _stops SET parent_key = ?, zone_key = ? WHERE stop_key = ?",
                    .positional([link.parent.sqliteValue, link.zone.sqliteValue, link.stop.sqliteValue]))
            }
        }
    }
}
