import TransitModel
import TransitSQLite

/// `_packed_stops`: a `StopPage` in each row. It only repeats other tables, in a form that is quicker to search.
///
/// A feed that an earlier release imported has no rows here, and its pages are put together from those tables.
package struct PackedStopsTable {
    let database: Database
    let format: StoredFormat

    /// It is empty past a feed's last stop.
    package func page(from firstKey: StopKey) throws -> StopPage {
        try storedPage(from: firstKey) ?? pageFromRows(from: firstKey)
    }

    package func storedPage(from firstKey: StopKey) throws -> StopPage? {
        guard format >= .four else { return nil }
        let sql = """
            SELECT byte_count = length(stops), stops
            FROM _packed_stops WHERE first_stop_key = ? AND byte_count IS NOT NULL
            """
        return try database.fetchFirst(sql, [firstKey]) { row in
            guard row.bool(at: 0) else { throw TransitError.damaged("a packed row of stops has the wrong length") }
            return try StopPage(firstKey: firstKey, unpacking: row.bytes(at: 1))
        }
    }

    package func pageFromRows(from firstKey: StopKey) throws -> StopPage {
        let keys = [firstKey.rawValue, firstKey.rawValue + (StopPage.size - 1)].map(SQLiteValue.integer)
        var patterns: [StopKey: [PatternKey]] = [:]
        let visits = try database.executeQuery(
            "SELECT stop_key, pattern_key FROM _pattern_stops WHERE stop_key BETWEEN ? AND ? ORDER BY 1, 2",
            .positional(keys))
        while try visits.next() { patterns[visits.key(at: 0), default: []].append(visits.key(at: 1)) }

        let rows = try database.executeQuery(
            """
            SELECT stop_key, parent_key, has_position, stop_lat, stop_lon, location_type, wheelchair_boarding,
                EXISTS (SELECT 1 FROM _stops WHERE parent_key = s.stop_key),
                EXISTS (SELECT 1 FROM _transfers WHERE from_stop_id = s.stop_id AND row_key >> 32 = s.stop_key >> 32)
                OR EXISTS (SELECT 1 FROM _transfers WHERE to_stop_id = s.stop_id AND row_key >> 32 = s.stop_key >> 32)
            FROM _stops s WHERE stop_key BETWEEN ? AND ? ORDER BY stop_key
            """, .positional(keys))
        defer { rows.close() }
        var page = StopPage(firstKey: firstKey)
        while try rows.next() {
            let key: StopKey = rows.key(at: 0)
            guard key.index == firstKey.index + page.stops.count else {
                throw TransitError.damaged("a stop is missing")
            }
            var stop = StopOutline(
                position: rows.position(from: 2), locationType: rows.int(at: 5), wheelchairBoarding: rows.int(at: 6))
            stop.parentKey = rows.optionalKey(at: 1)
            (stop.hasChildren, stop.hasRules) = (rows.bool(at: 7), rows.bool(at: 8))
            page.append(stop, patterns: patterns[key] ?? [])
        }
        return page
    }
}

extension TableWriter<PackedStopsTable> {
    package mutating func append(_ page: StopPage) throws {
        let bytes = page.packed
        try append(row: page.firstKey, bytes.count, bytes)
    }
}
