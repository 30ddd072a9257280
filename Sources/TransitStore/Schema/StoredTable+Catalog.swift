import TransitModel

// What a feed was made of, and what its import had to say.
extension StoredTable {
    /// A row for each file. `view_name` is null for one that is kept whole in `content`, such as locations.geojson.
    package static let files: StoredTable = StoredTable(
        "_files",
        ["file_key INTEGER PRIMARY KEY", "file_name TEXT", "view_name TEXT", "row_count INTEGER", "content BLOB"])

    /// A file's columns in their order. `extra_index` is an unknown column's place among the row's extra cells.
    package static let columns: StoredTable = StoredTable(
        "_columns",
        ["column_key INTEGER PRIMARY KEY", "file_key INTEGER", "name TEXT", "header TEXT", "extra_index INTEGER"])

    /// The rows of files that GTFS does not define.
    package static let otherRows: StoredTable = StoredTable(
        "_other_rows", ["row_key INTEGER PRIMARY KEY", "file_key INTEGER", "extra_cells TEXT"], indexes: ["file_key"])

    package static let notices: StoredTable = StoredTable(
        "_notices",
        ["notice_key INTEGER PRIMARY KEY", "code TEXT", "severity TEXT", "file TEXT", "count INTEGER", "message TEXT"])

    package static let noticeExamples: StoredTable = StoredTable(
        "_notice_examples",
        ["example_key INTEGER PRIMARY KEY", "notice_key INTEGER", "line INTEGER", "field TEXT", "value TEXT"])

    /// Every table that holds feeds' rows, but for the two virtual tables of `StopIndexes`.
    package static let all: [StoredTable] =
        [
            files, columns, notices, noticeExamples, zones, stopNames, services, exceptionMonths, patterns,
            patternStops, timings, runs,
            shapes, shapeChunks, extraCells, otherRows,
        ] + GTFSFile.all.compactMap(holdingRows(of:))

    /// The table with a row for each row of `file`. Stop times and shapes have none, and most dates are packed.
    package static func holdingRows(of file: GTFSFile) -> StoredTable? {
        switch file.name {
        case "stop_times", "shapes": nil
        case "agency": StoredTable(file, indexes: ["agency_id"])
        case "stops": stops
        case "routes": routes
        case "trips": trips
        case "transfers": StoredTable(file, indexes: ["from_stop_id", "to_stop_id", "from_trip_id", "to_trip_id"])
        default: StoredTable(file)
        }
    }
}
