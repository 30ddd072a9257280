import TransitModel
import TransitSQLite

/// One stop of a pattern that is to be added.
package struct NewCall: Hashable {
    /// Nil in a flex row.
    package let stop: StopKey?
    package let hasArrival: Bool
    package let hasDeparture: Bool
    package var isTimed: Bool = false
    /// For each of `PatternStopsTable.storedFields`.
    fileprivate let cells: [SQLiteValue]

    fileprivate func integer(_ column: String) -> Int? {
        let place = PatternStopsTable.storedFields.firstIndex { $0.name == column }
        return if case .integer(let number)? = place.map({ cells[$0] }) { number } else { nil }
    }
}

// Trips come and go by whole routes, so that no sequence of stops is ever two patterns.
extension FeedEditor {
    private static let unpackingPatternSQL: String =
        unpackingSQL("SELECT stop_key FROM _pattern_stops WHERE pattern_key = :key")

    package func setBlock(_ id: String, ofTrip trip: TripKey) throws {
        try database.executeUpdate("UPDATE _trips SET block_id = ? WHERE trip_key = ?", [id, trip])
    }

    /// With their stop times and frequencies.
    package func deleteTrips(ofRoutes routes: [RouteKey]) throws {
        for route in routes {
            for pattern in try PatternsTable(database: database).keys(ofRoute: route) { try delete(pattern) }
            let sql = """
                DELETE FROM _trips
                WHERE route_id = (SELECT route_id FROM _routes WHERE route_key = :key)
                    AND +trip_key BETWEEN :first AND :last
                """
            count(try -execute(sql, key: route), moreRowsIn: .trips)
        }
        let sql = """
            DELETE FROM _frequencies AS f WHERE row_key BETWEEN :first AND :last
                AND NOT EXISTS (SELECT 1 FROM _trips WHERE trip_id = f.trip_id AND +trip_key BETWEEN :first AND :last)
            """
        count(try -execute(sql), moreRowsIn: .frequencies)
    }

    /// From a row of stop_times.txt, whose times only show which of them are given.
    package func call(from row: Cells) throws -> NewCall {
        var stop: StopKey?
        if case .text(let id) = row("stop_id") {
            stop = try StopsTable(database: database).keys(withID: id, among: feed.rows).first
        }
        return NewCall(
            stop: stop, hasArrival: row("arrival_time") != .null, hasDeparture: row("departure_time") != .null,
            cells: PatternStopsTable.storedFields.map { row($0.name) })
    }

    package func addPattern(_ calls: [NewCall], on route: RouteKey) throws -> PatternKey {
        // A route of no known agency is in the feed's first zone.
        let zone = try database.fetchInt(
            """
            SELECT zone_key FROM _routes r CROSS JOIN _agency a USING (agency_id)
            CROSS JOIN _zones ON name = agency_timezone
            WHERE route_key = ?1 AND +a.row_key BETWEEN ?2 AND ?3 AND zone_key BETWEEN ?2 AND ?3
            """, [route, feed.rows.first, feed.rows.last])
        let lastStop = calls.last?.stop?.sqliteValue ?? .null
        let key: PatternKey = try insert(
            [route.sqliteValue, .integer(zone ?? feed.rows.first), .integer(calls.count), lastStop], into: .patterns)
        let columns = StoredTable.patternStops.columns
        var rows = RowBatch(columnCount: columns.count, expectedRows: calls.count)
        for (position, call) in calls.enumerated() {
            rows.append(key: key)
            rows.append(position)
            rows.append(key: call.stop)
            let doors = [
                BoardingRule.canBoard(at: position, of: calls.count, pickupType: call.integer("pickup_type")),
                BoardingRule.canAlight(at: position, dropOffType: call.integer("drop_off_type")),
            ]
            for flag in [call.hasArrival, call.hasDeparture, call.isTimed] { rows.append(flag) }
            for isOpen in doors { rows.append(call.isTimed && isOpen) }
            for cell in call.cells { rows.append(cell) }
        }
        try database.insert(rows, into: "_pattern_stops(\(columns.joined(separator: ", ")))")
        try execute(Self.unpackingPatternSQL, key: key)
        return key
    }

    package func addTiming(_ timing: Timing, along pattern: PatternKey) throws -> TimingKey {
        let key: TimingKey = try takeKey(of: .timings)
        var row = RowBatch(columnCount: StoredTable.timings.columns.count)
        row.append(key: key)
        row.append(key: pattern)
        timing.append(to: &row)
        try database.insert(row, into: StoredTable.timings.name)
        return key
    }

    /// Adds all runs of one trip. `stopTime` gives its rows, and is called only if they have columns that GTFS lacks.
    package func addRuns(
        _ runs: [StoredRun], on timing: TimingKey, stopCount: Int, stopTime: (_ position: Int) -> Cells
    )
        throws
    {
        let extras = columns(of: .stopTimes).filter { $0.extraIndex != nil }
        let pages: [ExtraCellsKey] = try stride(from: 0, to: extras.isEmpty ? 0 : stopCount, by: FileQuery.pageSize).map
        {
            let rows = ($0..<min($0 + FileQuery.pageSize, stopCount)).map { Self.json(of: stopTime($0), in: extras) }
            return try insert([.text("[\(rows.joined(separator: ","))]")], into: .extraCells)
        }
        for run in runs {
            let firstPage = run.kind == .listed ? pages.first : nil
            try database.executeUpdate(
                "INSERT INTO _runs VALUES (?, ?, ?, ?, ?, ?)",
                .positional(
                    [
                        timing.rawValue, run.startSeconds, run.tripKey.rawValue, run.kind.rawValue,
                        run.serviceKey?.rawValue, firstPage?.rawValue,
                    ]
                    .map { $0.map(SQLiteValue.integer) ?? .null }))
        }
        count(stopCount, moreRowsIn: .stopTimes)
    }

    /// Notes that runs are under way within these seconds of their date's origin. Searches look only that far.
    package func widenTimeBounds(to seconds: ClosedRange<Int>) throws {
        try database.executeUpdate(
            """
            UPDATE _feeds SET earliest_seconds = min(earliest_seconds, ?), latest_seconds = max(latest_seconds, ?)
            WHERE feed_key = ?
            """, [seconds.lowerBound, seconds.upperBound, feed])
    }

    /// Gives stop_times.txt the column `timepoint`. Without it, all rows that have both their times were exact.
    package func addTimepoints() throws {
        try add(columns: ["timepoint"], to: .stopTimes)
        try execute(
            """
            UPDATE _pattern_stops SET timepoint = 1
            WHERE pattern_key BETWEEN :first AND :last AND has_arrival AND has_departure AND timepoint IS NULL
            """)
    }

    private func delete(_ pattern: PatternKey) throws {
        let timings = "timing_key IN (SELECT timing_key FROM _timings WHERE pattern_key = :key)"
        try execute("DELETE FROM _runs WHERE \(timings) AND kind <> \(RunKind.listed.rawValue)", key: pattern)
        let tripCount = try execute("DELETE FROM _runs WHERE \(timings)", key: pattern)
        try execute(Self.unpackingPatternSQL, key: pattern)
        let stopCount = try execute("DELETE FROM _pattern_stops WHERE pattern_key = :key", key: pattern)
        for table in [StoredTable.timings, .packedPatterns, .patterns] {
            try execute("DELETE FROM \(table.name) WHERE pattern_key = :key", key: pattern)
        }
        count(-tripCount * stopCount, moreRowsIn: .stopTimes)
    }
}
