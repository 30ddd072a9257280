import TransitModel
import TransitSQLite
import TransitSystem

/// Changes a stored feed in place, at a cost that goes by the change and not by the feed. It is for throwaway copies.
///
/// Keys come to have gaps, and rules may name a trip or a route that is gone, as they may after an import. Packed rows
/// that no longer hold are deleted, since queries can do without them.
package final class FeedEditor {
    /// A row, which gives its cell for the name of a column.
    package typealias Cells = (_ column: String) -> SQLiteValue

    /// One of the feed's files, as the edits so far have left it.
    private struct OpenFile {
        let key: FileKey
        var columns: [FileColumn]
        var gainedRowCount: Int = 0
    }

    let database: Database
    let feed: FeedKey
    /// By name.
    private var files: [String: OpenFile] = [:]
    /// By table, the lowest key above all of the feed's.
    private var freeKeys: [String: Int] = [:]

    private init(_ feed: FeedKey, in database: Database) throws {
        self.feed = feed
        self.database = database
        let table = FilesTable(database: database)
        for file in try table.files(of: feed) {
            if let name = file.viewName {
                files[name] = OpenFile(key: file.key, columns: try table.columns(of: file.key))
            }
        }
    }

    /// Copies a database to a new file, and hands over an editor for each of some feeds there. Keys stay the same.
    package static func editCopy(
        of source: Database, at path: String, feeds: [FeedKey], cancellation: Cancellation,
        edit: (_ place: Int, FeedEditor) throws -> Void
    ) throws {
        try TransitError.explaining(databaseAt: path) {
            let controller = try Store.connect(to: path, mode: .create)
            defer { controller.close() }
            try controller.inDatabase(cancellation: cancellation) { database in
                // Nothing here has to survive a crash.
                try database.executeStatements("PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF")
                try database.copyPages(from: source)
                try database.executeStatements("PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -32768")
                try database.inTransaction {
                    try Store.migrateAndRefreshViews(database, at: path)
                    for (place, feed) in feeds.enumerated() {
                        let editor = try FeedEditor(feed, in: database)
                        try edit(place, editor)
                        try editor.finish()
                    }
                }
            }
        }
    }

    // MARK: Files

    package func columns(of file: GTFSFile) -> [FileColumn] {
        files[file.name]?.columns ?? []
    }

    /// Adds those that the file lacks, and the file if the feed lacks that.
    package func add(columns names: [String], to file: GTFSFile) throws {
        var open =
            try files[file.name]
            ?? OpenFile(
                key: insert([.text("\(file.name).txt"), .text(file.name), .integer(0), .null], into: .files),
                columns: [])
        for name in names where !open.columns.contains(where: { $0.name == name }) {
            let _: Key<FileColumn> = try insert(
                [open.key.sqliteValue, .text(name), .text(name), .null], into: .columns)
            open.columns.append(FileColumn(header: name, name: name, extraIndex: nil))
        }
        files[file.name] = open
    }

    /// Adds rows to a file that is stored row by row, which gains each column that they fill. Returns their keys.
    ///
    /// Trips, stops and services need more than their rows, and have methods of their own.
    @discardableResult
    package func append<Table>(_ rows: [Cells], to file: GTFSFile, as _: Table.Type = FileRowsTable.self) throws
        -> [Key<Table>]
    {
        guard !rows.isEmpty, let table = StoredTable.holdingRows(of: file) else { return [] }
        let (names, known) = (file.fields.map(\.name), columns(of: file))
        let filled = names.filter { name in known.contains { $0.name == name } || rows.contains { $0(name) != .null } }
        try add(columns: filled, to: file)
        let extras = known.filter { $0.extraIndex != nil }
        var batch = RowBatch(columnCount: filled.count + 2, expectedRows: rows.count)
        let keys: [Key<Table>] = try rows.map { cells in
            let key: Key<Table> = try takeKey(of: table)
            batch.append(key: key)
            for name in filled { batch.append(cells(name)) }
            batch.append(extras.isEmpty ? .null : .text(Self.json(of: cells, in: extras)))
            return key
        }
        try database.insert(
            batch, into: "\(table.name)(\(table.keyColumn), \(filled.joined(separator: ", ")), extra_cells)")
        count(rows.count, moreRowsIn: file)
        return keys
    }

    /// `numbers` are those that `FileRows` gives.
    package func deleteRows(numbered numbers: [Int], from file: GTFSFile) throws {
        guard let table = StoredTable.holdingRows(of: file) else { return }
        let sql = "DELETE FROM \(table.name) WHERE \(table.keyColumn) = ?"
        for number in numbers { count(try -database.executeUpdate(sql, [feed.rows.first + number]), moreRowsIn: file) }
    }

    // MARK: Stops and services

    /// They are places to board, each with a position.
    package func addStops(_ rows: [Cells]) throws {
        guard !rows.isEmpty else { return }
        for key in try append(rows, to: .stops, as: StopsTable.self) {
            let statements = [
                """
                UPDATE _stops AS s SET has_position = stop_lat <> 0 OR stop_lon <> 0, parent_key = (
                    SELECT stop_key FROM _stops WHERE stop_id = s.parent_station AND +stop_key BETWEEN :first AND :last)
                WHERE stop_key = :key
                """,
                """
                UPDATE _stops AS s SET zone_key = coalesce(
                    (SELECT zone_key FROM _stops WHERE stop_key = s.parent_key),
                    (SELECT zone_key FROM _zones WHERE name = s.stop_timezone AND zone_key BETWEEN :first AND :last),
                    :first)
                WHERE stop_key = :key
                """,
                """
                INSERT INTO _stop_boxes SELECT stop_key, stop_lat, stop_lat, stop_lon, stop_lon FROM _stops
                WHERE stop_key = :key AND has_position
                """,
                Self.unpackingSQL("SELECT :key AS stop_key UNION SELECT parent_key FROM _stops WHERE stop_key = :key"),
            ]
            for sql in statements { try execute(sql, key: key) }
        }
        try execute(
            """
            UPDATE _feeds SET (south, west, north, east) = (
                SELECT min(stop_lat), min(stop_lon), max(stop_lat), max(stop_lon) FROM _stops
                WHERE has_position AND stop_key BETWEEN :first AND :last)
            WHERE feed_key = :key
            """, key: feed)
        // Names are numbered by their rank, so one cannot just be appended.
        try StopIndexes.removeNames(of: feed, in: database)
        try execute("DELETE FROM _stop_names WHERE name_key BETWEEN :first AND :last")
        let oldStyleCell = columns(of: .translations).first { $0.name == "trans_id" }?.extraIndex
        try StopNamesTable(database: database).fill(feed, oldStyleCell: oldStyleCell)
        try StopIndexes.addNames(of: feed, in: database)
    }

    /// For one whose rows of calendar.txt and calendar_dates.txt have been appended.
    package func addService(_ calendar: ServiceCalendar, id: String) throws -> ServiceKey {
        let rules = [calendar.firstDay, calendar.lastDay, calendar.weekdays].map(SQLiteValue.integer)
        let key: ServiceKey = try insert(
            [.text(id)] + rules + [.blob(ServicesTable.bytes(ofExceptions: calendar.exceptions))], into: .services)
        try execute(
            """
            INSERT INTO _exception_months
            SELECT :first + date / 100, :key,
                sum((exception_type = 1) << date % 100), sum((exception_type = 2) << date % 100), 1
            FROM _calendar_dates WHERE row_key BETWEEN :first AND :last
                AND service_id = (SELECT service_id FROM _services WHERE service_key = :key)
            GROUP BY date / 100
            """, key: key)
        return key
    }

    private func finish() throws {
        for file in files.values where file.gainedRowCount != 0 {
            try database.executeUpdate(
                "UPDATE _files SET row_count = row_count + ? WHERE file_key = ?", [file.gainedRowCount, file.key])
        }
        let used: [ServiceKey] = try database.fetchKeys(
            """
            SELECT service_key FROM _services WHERE service_key BETWEEN ?1 AND ?2
                AND service_id IN (SELECT service_id FROM _trips WHERE trip_key BETWEEN ?1 AND ?2)
            """, feed.rows.bounds)
        let calendars = try used.map(ServicesTable(database: database).calendar)
        let dates = [calendars.compactMap(\.firstRunningDay).min(), calendars.compactMap(\.lastRunningDay).max()]
            .map { day in day.map { CivilDate(dayNumber: $0).gtfs } }
        try database.executeUpdate(
            "UPDATE _feeds SET first_service_date = ?, last_service_date = ? WHERE feed_key = ?",
            [dates[0], dates[1], feed])
    }

    // MARK: Plumbing

    func count(_ rowCount: Int, moreRowsIn file: GTFSFile) {
        files[file.name]?.gainedRowCount += rowCount
    }

    /// Runs SQL in which `:first` and `:last` bound the feed's keys. Returns the number of rows that it changed.
    @discardableResult
    func execute(_ sql: String, key: (any SQLiteBindable)? = nil) throws -> Int {
        try database.executeUpdate(sql, ["first": feed.rows.first, "last": feed.rows.last, "key": key])
    }

    func takeKey<Table>(of table: StoredTable) throws -> Key<Table> {
        let key =
            try freeKeys[table.name]
            ?? database.fetchInt(
                "SELECT max(\(table.keyColumn)) + 1 FROM \(table.name) WHERE \(table.keyColumn) BETWEEN ? AND ?",
                feed.rows.bounds) ?? feed.rows.first
        freeKeys[table.name] = key + 1
        return Key(rawValue: key)
    }

    /// `cells` are all that follow the key.
    func insert<Table>(_ cells: [SQLiteValue], into table: StoredTable) throws -> Key<Table> {
        let key: Key<Table> = try takeKey(of: table)
        var row = RowBatch(columnCount: cells.count + 1)
        for cell in [key.sqliteValue] + cells { row.append(cell) }
        try database.insert(row, into: table.name)
        return key
    }

    /// Deletes the packed pages of the stops that a query gives as `stop_key`.
    static func unpackingSQL(_ stops: String) -> String {
        """
        DELETE FROM _packed_stops
        WHERE first_stop_key IN (SELECT stop_key - stop_key % \(StopPage.size) FROM (\(stops)))
        """
    }

    /// The cells of columns that GTFS does not define, as they are stored.
    static func json(of cells: Cells, in extras: [FileColumn]) -> String {
        var texts = [String](repeating: "null", count: 1 + (extras.compactMap(\.extraIndex).max() ?? 0))
        for column in extras {
            guard let index = column.extraIndex, case .text(let text) = cells(column.name) else { continue }
            let escaped = text.unicodeScalars.map {
                $0.isASCII && JSONEscape.isRequired(for: UInt8(ascii: $0)) ? JSONEscape.sequence(for: $0) : String($0)
            }
            texts[index] = "\"\(escaped.joined())\""
        }
        return "[\(texts.joined(separator: ","))]"
    }
}
