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
    /// Whether it is large, and its indexes are of no use to one who reads a whole feed.
    var isIndexedOnlyForSearches: Bool { ["_trips", "_pattern_stops"].contains(name) }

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

// What the columns mean, where no file of GTFS says so.
extension StoredTable {
    /// A row for each file. `view_name` is null for one that is kept whole in `content`, such as locations.geojson.
    /// For fare_attributes.txt, `content` is the number of fares that no rule names, or null where nobody has counted.
    static let files: StoredTable = StoredTable(
        "_files", ["file_key", "file_name", "view_name", "row_count", "content"])

    /// Each file's columns, in their order.
    static let columns: StoredTable = StoredTable(
        "_columns", ["column_key", "file_key", "name", "header", "extra_index"])

    static let notices: StoredTable = StoredTable(
        "_notices", ["notice_key", "code", "severity", "file", "count", "message"])

    static let noticeExamples: StoredTable = StoredTable(
        "_notice_examples", ["example_key", "notice_key", "line", "field", "value"])

    package static let zones: StoredTable = StoredTable("_zones", ["zone_key", "name"])

    /// `zone_key` is the zone that the stop's times are shown in, and `parent_key` is null where the parent is unknown.
    /// `stop_lat` and `stop_lon` are the feed's values, which mean nothing unless `has_position` is set.
    static let stops: StoredTable = StoredTable(
        .stops, key: "stop_key", derived: ["parent_key", "zone_key", "has_position"],
        indexes: ["stop_id", "stop_code", "parent_key", "stop_access"])

    /// `_stop_search` indexes `terms`. `translation` is null for a stop's own name.
    ///
    /// Keys rise from the best match to the worst, so that a search can stop early: by the length of `terms` in bytes,
    /// then `terms`, stations before their platforms, and `stop_id`.
    static let stopNames: StoredTable = StoredTable("_stop_names", ["name_key", "stop_key", "translation", "terms"])

    /// The columns are those of a `ServiceCalendar`. `exceptions` holds little-endian `Int32`s.
    package static let services: StoredTable = StoredTable(
        "_services", ["service_key", "service_id", "first_day", "last_day", "weekdays", "exceptions"],
        indexes: ["service_id"])

    /// Bit `n` is day `n` of the month whose `YYYYMM` is the lower half of `month_key`. `_calendar_dates` has the rows
    /// that neither add nor remove, and all of a file with unknown columns, which `is_stored_as_rows` marks.
    package static let exceptionMonths: StoredTable = StoredTable(
        "_exception_months", ["month_key", "service_key", "added", "removed", "is_stored_as_rows"])

    /// `route_key` is null for an unknown route, and `last_stop_key` where the last row is a flex row. Times count from
    /// the service date's origin in `zone_key`.
    package static let patterns: StoredTable = StoredTable(
        "_patterns", ["pattern_key", "route_key", "zone_key", "stop_count", "last_stop_key"], indexes: ["route_key"])

    static let patternStops: StoredTable = StoredTable(
        "_pattern_stops", PatternStopsTable.derivedColumns + PatternStopsTable.storedFields.map(\.name),
        indexes: ["stop_key"])

    /// `Timing` explains the last four columns.
    package static let timings: StoredTable = StoredTable(
        "_timings", ["timing_key", "pattern_key", "unit", "width", "departures_at", "offsets"],
        indexes: ["pattern_key"])

    /// A null `service_key` never runs: the service is unknown, or the row only gives a frequency its offsets.
    /// `start_seconds` may be negative, where a frequency's first stop has an arrival before its departure.
    package static let runs: StoredTable = StoredTable(
        "_runs", ["timing_key", "start_seconds", "trip_key", "kind", "service_key", "extras_key"],
        indexes: ["trip_key, kind"])

    package static let shapes: StoredTable = StoredTable(
        "_shapes", ["shape_key", "shape_id", "extras_key"], indexes: ["shape_id"])

    package static let shapeChunks: StoredTable = StoredTable(
        "_shape_chunks",
        ["chunk_key", "shape_key", "position", "point_count"]
            + ["sequence", "lat", "lon", "distance"].flatMap {
                ["\($0)_base", "\($0)_divisor", "\($0)_width", "\($0)_digits"]
            }, indexes: ["shape_key"])

    package static let extraCells: StoredTable = StoredTable("_extra_cells", ["page_key", "cells"])

    package static let otherRows: StoredTable = StoredTable(
        "_other_rows", ["row_key", "file_key", "extra_cells"], indexes: ["file_key"])

    package static let packedStops: StoredTable = StoredTable(
        "_packed_stops", ["first_stop_key", "byte_count", "stops"])

    package static let packedPatterns: StoredTable = StoredTable(
        "_packed_patterns", ["pattern_key", "byte_count", "stops", "offsets", "runs"])
}
