import TransitModel

// The tables that queries read. A trip's rows of stop_times.txt are stored as a pattern (which stops, and how), a
// timing (running times along that pattern) and a start, and trips share the first two.
extension StoredTable {
    /// The time zones that a feed uses. Its first is the first agency's.
    package static let zones: StoredTable = StoredTable("_zones", ["zone_key INTEGER PRIMARY KEY", "name TEXT"])

    /// `zone_key` is the zone that the stop's times are shown in, and `parent_key` is null where the parent is unknown.
    /// `stop_lat` and `stop_lon` are the feed's values, which mean nothing unless `has_position` is set.
    package static let stops: StoredTable = StoredTable(
        .stops, key: "stop_key", derived: ["parent_key INTEGER", "zone_key INTEGER", "has_position INTEGER"],
        indexes: ["stop_id", "stop_code", "parent_key"])

    /// A row for the name of each stop or station, and one for each `translation`. `_stop_search` indexes `terms`.
    ///
    /// Keys rise from the best match to the worst, so that a search can stop early: by the length of `terms` in bytes,
    /// then `terms`, stations before their platforms, and `stop_id`.
    package static let stopNames: StoredTable = StoredTable(
        "_stop_names", ["name_key INTEGER PRIMARY KEY", "stop_key INTEGER", "translation TEXT", "terms TEXT"])

    package static let routes: StoredTable = StoredTable(.routes, key: "route_key", indexes: ["route_id"])

    package static let trips: StoredTable = StoredTable(.trips, key: "trip_key", indexes: ["trip_id", "route_id"])

    /// A `ServiceCalendar` for each service in either calendar file. `exceptions` holds little-endian `Int32`s.
    package static let services: StoredTable = StoredTable(
        "_services",
        [
            "service_key INTEGER PRIMARY KEY", "service_id TEXT", "first_day INTEGER", "last_day INTEGER",
            "weekdays INTEGER", "exceptions BLOB",
        ], indexes: ["service_id"])

    /// The days that calendar_dates.txt adds and removes: bit `n` is day `n` of the month whose `YYYYMM` is the lower
    /// half of `month_key`. `_calendar_dates` has the rows that do neither, and all of a file with unknown columns,
    /// which `is_stored_as_rows` marks.
    package static let exceptionMonths: StoredTable = StoredTable(
        "_exception_months",
        ["month_key INTEGER", "service_key INTEGER", "added INTEGER", "removed INTEGER", "is_stored_as_rows INTEGER"],
        compoundKey: "month_key, service_key")

    /// `route_key` is null for an unknown route, and `last_stop_key` where the last row is a flex row. Times count from
    /// the service date's origin in `zone_key`.
    package static let patterns: StoredTable = StoredTable(
        "_patterns",
        [
            "pattern_key INTEGER PRIMARY KEY", "route_key INTEGER", "zone_key INTEGER", "stop_count INTEGER",
            "last_stop_key INTEGER",
        ], indexes: ["route_key"])

    /// `position` counts from 0, and `stop_key` is null in flex rows.
    ///
    /// `has_arrival` and `has_departure` say what the feed gave. `is_timed` says that a vehicle is at a stop at a given
    /// or interpolated time. `can_board` and `can_alight` hold the whole rule for a departure and an arrival: timed,
    /// not the last or first row, and not forbidden.
    package static let patternStops: StoredTable = StoredTable(
        "_pattern_stops",
        [
            "pattern_key INTEGER", "position INTEGER", "stop_key INTEGER", "has_arrival INTEGER",
            "has_departure INTEGER", "is_timed INTEGER", "can_board INTEGER", "can_alight INTEGER",
        ] + patternFields.map(\.definition), compoundKey: "pattern_key, position", indexes: ["stop_key"])

    /// The fields of stop_times.txt that `_pattern_stops` holds under their own names.
    package static let patternFields: [GTFSField] = GTFSFile.stopTimes.fields.filter {
        !["trip_id", "stop_id", "arrival_time", "departure_time"].contains($0.name)
    }

    /// Seconds from a run's start to each stop. See `Timing`.
    package static let timings: StoredTable = StoredTable(
        "_timings",
        [
            "timing_key INTEGER PRIMARY KEY", "pattern_key INTEGER", "unit INTEGER", "width INTEGER",
            "departures_at INTEGER",
            "offsets BLOB",
        ], indexes: ["pattern_key"])

    /// Each start of a vehicle, on every date of its service. `kind` is a `RunKind`.
    ///
    /// A null `service_key` never runs: the service is unknown, or the row only gives a frequency its offsets.
    /// `start_seconds` may be negative, where a frequency's first stop has an arrival before its departure.
    package static let runs: StoredTable = StoredTable(
        "_runs",
        [
            "timing_key INTEGER", "start_seconds INTEGER", "trip_key INTEGER", "kind INTEGER", "service_key INTEGER",
            "extras_key INTEGER",
        ], compoundKey: "timing_key, start_seconds, trip_key, kind", indexes: ["trip_key, kind"])

    package static let shapes: StoredTable = StoredTable(
        "_shapes", ["shape_key INTEGER PRIMARY KEY", "shape_id TEXT", "extras_key INTEGER"], indexes: ["shape_id"])

    /// Up to 64 points of a shape, from its point `position` on. See `PackedColumn`.
    package static let shapeChunks: StoredTable = StoredTable(
        "_shape_chunks",
        ["chunk_key INTEGER PRIMARY KEY", "shape_key INTEGER", "position INTEGER", "point_count INTEGER"]
            + ["sequence", "lat", "lon", "distance"].flatMap {
                ["\($0)_base", "\($0)_divisor REAL", "\($0)_width INTEGER", "\($0)_digits BLOB"]
            }, indexes: ["shape_key"])

    /// Cells of unknown columns in stop_times.txt and shapes.txt: a JSON array of rows for each page of 64 positions.
    package static let extraCells: StoredTable = StoredTable(
        "_extra_cells", ["page_key INTEGER PRIMARY KEY", "cells TEXT"])
}

/// Where a row of `_runs` comes from.
package enum RunKind: Int, Sendable {
    /// The trip as stop_times.txt lists it. Each trip with stop times has exactly one.
    case listed = 0
    /// From frequencies.txt, with `exact_times` 1.
    case exactFrequency = 1
    /// From frequencies.txt, without exact times.
    case headway = 2
}
