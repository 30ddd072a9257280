import TransitSQLite

/// What `ANALYZE` would find in a large city's feed, in round numbers.
///
/// Without statistics, SQLite joins each date's services to every run before it looks at their trips. Fixed ones cost
/// an import nothing, and give a query the same plan in every database.
enum PlannerStatistics {
    /// A table, its index, and the number of rows followed by how many share each longer prefix of the index.
    private static let rows: [(table: String, index: String?, counts: String)] = [
        ("_agency", "_agency_by_agency_id", "100 1"),
        ("_calendar", nil, "1000"),
        ("_calendar_dates", nil, "1000"),
        ("_exception_months", "_exception_months", "5000 200 1"),
        ("_numbers", nil, "64"),
        ("_pattern_stops", "_pattern_stops", "60000 30 1"),
        ("_pattern_stops", "_pattern_stops_by_stop_key", "60000 4"),
        ("_patterns", "_patterns_by_route_key", "2000 4"),
        ("_routes", "_routes_by_route_id", "500 1"),
        ("_runs", "_runs", "100000 5 2 1 1"),
        ("_runs", "_runs_by_trip_key", "100000 1 1"),
        ("_services", "_services_by_service_id", "1500 1"),
        ("_shape_chunks", "_shape_chunks_by_shape_key", "10000 5"),
        ("_shapes", "_shapes_by_shape_id", "2000 1"),
        ("_stop_names", nil, "15000"),
        ("_stops", "_stops_by_parent_key", "1000 3"),
        ("_stops", "_stops_by_stop_code", "8000 2"),
        ("_stops", "_stops_by_stop_id", "15000 1"),
        ("_timings", "_timings_by_pattern_key", "25000 12"),
        ("_trips", "_trips_by_route_id", "100000 200"),
        ("_trips", "_trips_by_trip_id", "100000 1"),
    ]

    static func create(in database: Database) throws {
        // Only SQLite may make the table, and this has it do so without measuring anything.
        try database.executeStatements("ANALYZE main.sqlite_master")
        for row in rows {
            try database.executeUpdate(
                "INSERT INTO main.sqlite_stat1 VALUES (?, ?, ?)", [row.table, row.index, row.counts])
        }
    }
}
