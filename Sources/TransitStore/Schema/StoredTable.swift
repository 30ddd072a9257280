import TransitModel
import TransitSQLite

/// A private table whose rows belong to feeds, as the current format has it. The migrations make the table itself.
///
/// Each column named `..._key` holds a `Key`, so a feed is one range of the table.
package struct StoredTable: Sendable {
    package let name: String
    /// The first is the key that orders the table.
    package let columns: [String]
    private let indexedColumns: [String]

    init(_ name: String, _ columns: [String], indexes: [String] = []) {
        self.name = name
        self.columns = columns
        indexedColumns = indexes
    }

    /// A table with a row for each row of `file`. Cells of unknown columns go to `extra_cells`, as a JSON array.
    init(_ file: GTFSFile, key: String = "row_key", derived: [String] = [], indexes: [String] = []) {
        self.init("_\(file.name)", [key] + derived + file.fields.map(\.name) + ["extra_cells"], indexes: indexes)
    }

    var keyColumn: String { columns[0] }

    /// Indexes are no part of a migration, because they are built faster after their rows.
    func createMissingIndexes(in database: Database) throws {
        for columns in indexedColumns {
            let firstColumn = columns.prefix { $0 != "," }
            let condition = Self.condition(ofIndexOn: firstColumn).map { " WHERE \($0)" } ?? ""
            try database.executeStatements(
                "CREATE INDEX IF NOT EXISTS \(name)_by_\(firstColumn) ON \(name)(\(columns))\(condition);")
        }
    }

    private static func condition(ofIndexOn column: Substring) -> String? {
        if column == "stop_access" { return StopsTable.tellsOfAccessSQL }
        return sparseColumns.contains(column) ? "\(column) IS NOT NULL" : nil
    }

    /// Columns that many feeds leave blank throughout.
    private static let sparseColumns: [Substring] = ["stop_code", "parent_key", "from_trip_id", "to_trip_id"]

    /// Every table that holds feeds' rows, but for `_feeds` and the two virtual tables of `StopIndexes`.
    package static let all: [StoredTable] =
        [
            files, columns, notices, noticeExamples, zones, stopNames, services, exceptionMonths, patterns,
            patternStops, timings, runs, shapes, shapeChunks, extraCells, otherRows, packedStops, packedPatterns,
        ] + GTFSFile.all.compactMap(holdingRows(of:))

    /// The table with a row for each row of `file`. Stop times and shapes have none, and most dates are packed.
    package static func holdingRows(of file: GTFSFile) -> StoredTable? {
        switch file.name {
        case "stop_times", "shapes": nil
        case "agency": StoredTable(file, indexes: ["agency_id"])
        case "stops": stops
        case "routes": StoredTable(file, key: "route_key", indexes: ["route_id"])
        case "trips": StoredTable(file, key: "trip_key", indexes: ["trip_id", "route_id"])
        case "transfers": StoredTable(file, indexes: TransfersTable.indexes)
        default: StoredTable(file)
        }
    }
}
