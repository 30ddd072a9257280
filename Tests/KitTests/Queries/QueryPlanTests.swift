import TestSupport
import Testing
import TransitKit
import TransitQuery
import TransitSQLite

struct QueryPlanTests {
    /// These walk one JSON value.
    private static let jsonTables: Set<String> = ["json_each"]
    /// Those with a few rows for each feed, and the saved stops.
    private static let smallTables = [
        "_streets", "_feeds", "_zones", "_agency", "a", "_feed_info", "_files", "v", "sqlite_master",
        "CONSTANT",
    ]

    /// Enough rows that statistics do not make a scan the best plan.
    private static var filler: TestFeed {
        func file(_ header: String, _ row: (Int) -> String) -> String {
            ([header] + (0..<300).map(row)).joined(separator: "\n")
        }
        return TestFeed([
            "stops.txt": file("stop_id,stop_code,stop_name,stop_lat,stop_lon") {
                "s\($0),c\($0),Stop \($0),10,\($0 / 2)"
            },
            "routes.txt": file("route_id,route_type") { "r\($0),3" },
            "trips.txt": file("route_id,service_id,trip_id") { "r\($0),v\($0),t\($0)" },
            "calendar_dates.txt": file("service_id,date,exception_type") { "v\($0),20210601,1" },
            "stop_times.txt": file("trip_id,stop_id,stop_sequence,departure_time") {
                "t\($0),s\($0),1,8:00\nt\($0),s0,2,9:00"
            },
            "transfers.txt": file("from_stop_id,to_stop_id,from_trip_id,to_trip_id") { "s\($0),s\($0),t\($0),t\($0)" },
            "shapes.txt": file("shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence") { "h\($0),1,1,1" },
        ])
    }

    @Test(arguments: [false, true])
    func noQueryScansALargeTable(isAnalyzed: Bool) throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        try feeds.add(Self.filler, named: "filler")
        if isAnalyzed { try Database(path: feeds.path).executeStatements("ANALYZE") }
        for call in try EveryQuery.calls(on: feeds.database) {
            do { try call() } catch let error as TransitError where error.code != .database {}
        }
        let plans = try feeds.database.read { schedule in
            try schedule.database.cachedSQL.filter { $0.contains("SELECT") }.map {
                ($0, try plan(of: $0, in: schedule.database))
            }
        }
        #expect(plans.count > 25)
        for (sql, steps) in plans { #expect(steps.filter(isScan).isEmpty, "\(sql)") }
    }

    @Test func aScanIsNoticed() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        for sql in ["SELECT * FROM _runs", "SELECT * FROM _stop_boxes b", "SELECT * FROM _stop_search f"] {
            #expect(try feeds.database.read { try plan(of: sql, in: $0.database) }.contains(where: isScan))
        }
    }

    private func plan(of sql: String, in database: Database) throws -> [String] {
        let names = sql.matches(of: /:([a-z]+)/).map { (name: String($0.1), value: SQLiteValue.null) }
        let count = sql.matches(of: /\?(\d)/).compactMap { Int($0.1) }.max() ?? sql.count { $0 == "?" }
        let arguments: Arguments = names.isEmpty ? .positional(Array(repeating: .null, count: count)) : .named(names)
        return try database.fetchAll("EXPLAIN QUERY PLAN \(sql)", arguments) { $0.string(at: 3) }
    }

    private func isScan(_ step: String) -> Bool {
        let words = step.split(separator: " ").map(String.init)
        guard !step.contains("AUTOMATIC"), !step.contains("ANY(") else { return true }
        // That index is partial, and holds only the rows that its query wants.
        guard words[0] == "SCAN", words.last != "_stops_by_stop_access" else { return false }
        // A virtual table is always "scanned". What follows the colon is the constraints that it uses.
        if step.contains("VIRTUAL TABLE") { return !Self.jsonTables.contains(words[1]) && step.hasSuffix(":") }
        return !Self.smallTables.contains(words[1])
    }
}
