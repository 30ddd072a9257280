import TestSupport
import Testing
import TransitKit
import TransitSQLite

/// `sql` serves `stop_times` and `shapes` from virtual tables. The stored views are what they have to equal.
struct UnpackedViewTests {
    /// Some of them read as the same number.
    private static let ids: [String] = ["5", "05", "5.0", "7", "a", "A", "b c", "é", "-1"]

    /// `$T` is the stop times and `$S` the shapes. These leave the order of their rows open.
    private static let unordered: [String] = [
        "SELECT * FROM $T", "SELECT * FROM $S", "SELECT count(*) FROM $T", "SELECT DISTINCT trip_id FROM $T",
        "SELECT * FROM $T WHERE trip_id = '5'", "SELECT * FROM $T WHERE trip_id = 5",
        "SELECT * FROM $T WHERE trip_id = 5.0", "SELECT * FROM $T WHERE trip_id = NULL",
        "SELECT * FROM $T WHERE trip_id = 'a' COLLATE NOCASE", "SELECT * FROM $T WHERE trip_id IN ('a', 7, 'none')",
        "SELECT * FROM $T WHERE trip_id BETWEEN '5' AND 'a'", "SELECT * FROM $T WHERE trip_id > 5 AND trip_id < '7'",
        "SELECT * FROM $T WHERE trip_id GLOB '5*'", "SELECT * FROM $T WHERE stop_id = '05'",
        "SELECT * FROM $T WHERE stop_id IS NULL", "SELECT * FROM $T WHERE stop_id = 'a' AND feed = '2'",
        "SELECT * FROM $T WHERE feed = 2", "SELECT * FROM $T WHERE feed = 'none'",
        "SELECT departure_time FROM $T WHERE stop_id = 'a' OR trip_id = 'a'",
        "SELECT * FROM $T WHERE stop_sequence > '3' AND arrival_seconds > '30000' AND arrival_time > 9",
        "SELECT * FROM $T WHERE note = 1", "SELECT * FROM $S WHERE shape_id = 5 AND shape_pt_lat > '52.1'",
        "SELECT n, t.* FROM numbers LEFT JOIN $T t ON trip_id = n",
        "SELECT n, t.* FROM numbers LEFT JOIN $T t ON stop_id = n",
        "SELECT * FROM $T WHERE trip_id IN (SELECT n FROM numbers)",
        "SELECT * FROM $T WHERE stop_id IN /* all */ numbers", "SELECT * FROM $T WHERE stop_id IN (5, 'a')",
        "SELECT * FROM $T WHERE (feed, trip_id) IN (SELECT '2', n FROM numbers)",
        "SELECT * FROM stops s LEFT JOIN $T USING (feed, stop_id) WHERE s.stop_id IN (SELECT n FROM numbers)",
        "SELECT stop_id, count(*) FROM stops LEFT JOIN $T USING (stop_id) GROUP BY stop_id",
        "SELECT * FROM trips LEFT JOIN $T USING (feed, trip_id)",
        "SELECT * FROM stops LEFT JOIN $T USING (feed, stop_id)",
        "SELECT * FROM trips LEFT JOIN $S USING (feed, shape_id)",
        "SELECT * FROM $T a JOIN $T b USING (feed, trip_id) WHERE a.stop_id = 'a'",
        "SELECT r.route_id, t.* FROM routes r LEFT JOIN $T t ON stop_headsign = route_id",
        "SELECT trip_id, count(*), max(arrival_time), min(stop_id) FROM $T GROUP BY trip_id",
        "SELECT feed, trip_id, count(*) FROM $T GROUP BY feed, trip_id",
        "SELECT shape_id, count(*), max(shape_dist_traveled) FROM $S GROUP BY shape_id",
        "SELECT (SELECT max(arrival_time) FROM $T WHERE trip_id = t.trip_id AND feed = t.feed) AS last FROM trips t",
    ]
    private static let ordered: [String] = [
        "SELECT * FROM $T ORDER BY feed, trip_id, stop_sequence",
        "SELECT * FROM $T ORDER BY trip_id DESC, feed DESC, stop_sequence",
        "SELECT * FROM $T ORDER BY feed, trip_id, stop_sequence DESC",
        "SELECT trip_id, stop_sequence FROM $T ORDER BY trip_id, stop_sequence LIMIT 40 OFFSET 3",
        "SELECT trip_id FROM $T WHERE trip_id IN ('a', '5') ORDER BY trip_id DESC",
        "SELECT trip_id FROM $T WHERE stop_id = 'a' ORDER BY trip_id",
        "SELECT * FROM $S ORDER BY feed DESC, shape_id DESC, shape_pt_sequence",
        "SELECT shape_id, shape_pt_sequence FROM $S ORDER BY shape_id, shape_pt_sequence",
    ]

    @Test(arguments: 0..<3)
    func giveTheRowsOfTheStoredViews(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let store = try TestDatabase()
        for feed in 0...seed {
            try store.add(Self.feed(hasNotes: feed != 1, using: &random), named: "\(2 - feed)")
        }
        try store.rows("CREATE TABLE numbers(n INTEGER)")
        try store.rows("INSERT INTO numbers VALUES (5), (7), (8), ('a'), (NULL)")
        #expect(try store.database.sql(SQLQuery("SELECT * FROM stop_times")).rows.count > 50)

        for query in Self.unordered + Self.ordered {
            func rows(in schema: String) throws -> [SQLRow] {
                let text = query.replacing("$T", with: "\(schema)stop_times").replacing("$S", with: "\(schema)shapes")
                return try store.database.sql(SQLQuery(text)).rows
            }
            func counted(_ rows: [SQLRow]) -> [[SQLValue]: Int] {
                Dictionary(rows.map { ($0.values, 1) }, uniquingKeysWith: +)
            }
            let (served, stored) = (try rows(in: ""), try rows(in: "main."))
            let isSame =
                Self.ordered.contains(query)
                ? served.map(\.values) == stored.map(\.values) : counted(served) == counted(stored)
            #expect(isSame && served.first?.columns == stored.first?.columns, "\(query)")
        }
    }

    @Test(arguments: [
        ("SELECT * FROM trips LEFT JOIN STOP_TIMES USING (feed, trip_id)", true),
        ("SELECT count(*) FROM \"shapes\"", true),
        ("SELECT * FROM stop_times WHERE stop_id IN ('A', 'B')", true),
        ("SELECT * FROM stop_times WHERE stop_id IN (SELECT stop_id FROM stops)", false),
        ("SELECT * FROM stops s LEFT JOIN stop_times t ON t.stop_id IS s.stop_id", false),
        ("SELECT * FROM routes LEFT JOIN stop_times ON stop_headsign = route_id", false),
        ("SELECT (SELECT count(*) FROM stop_times WHERE stop_headsign = route_id) FROM routes", false),
    ])
    func serveUnlessEveryRowWouldBeReadAgainAndAgain(text: String, isServed: Bool) throws {
        let store = try TestDatabase(TestFeed())
        var query = SQLQuery(text)
        query.explainsPlan = true
        #expect(try store.database.sql(query).rows.contains { "\($0.values)".contains("VIRTUAL TABLE") } == isServed)
    }

    @Test(
        .enabled(if: Database.libraryVersion.number >= 3_038_000),
        arguments: [
            "SELECT * FROM stop_times WHERE stop_sequence = 1 AND pickup_type IN (2, 3)",
            "SELECT * FROM stops s LEFT JOIN stop_times USING (stop_id) WHERE s.stop_id IN (SELECT stop_id FROM stop_names)",
        ])
    func serveWhereSQLiteTellsConstantsAndListsFromJoins(text: String) throws {
        try serveUnlessEveryRowWouldBeReadAgainAndAgain(text: text, isServed: true)
    }

    @Test func leaveNothingBehindAndHideNoTableOfTheUsers() throws {
        let store = try TestDatabase(TestFeed())
        #expect(throws: TransitError.self) { try store.database.sql(SQLQuery("SELECT json('{') FROM stop_times")) }
        #expect(try store.database.sql(SQLQuery("SELECT * FROM sqlite_temp_master")).rows.isEmpty)
        try store.rows("DROP VIEW shapes")
        try store.rows("CREATE TABLE shapes AS SELECT 'circle' AS kind")
        #expect(try store.database.sql(SQLQuery("SELECT * FROM shapes")).rows.map(\.values) == [["circle"]])
    }

    @Test(arguments: ["UPDATE _timings SET offsets = x'00'", "DELETE FROM _pattern_stops WHERE position = 1"])
    func damageIsReported(damage: String) throws {
        let store = try TestDatabase(TestFeed())
        try store.rows(damage)
        let error = #expect(throws: TransitError.self) { try store.database.sql(SQLQuery("SELECT * FROM stop_times")) }
        #expect(error?.description.contains("damaged") == true)
    }

    /// It has blank times, times past 100 hours, flex rows, frequencies, and trips and shapes longer than a page.
    private static func feed(hasNotes: Bool, using random: inout SeededGenerator) -> TestFeed {
        func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
        func lines(_ header: String, _ rows: [String]) -> String { ([header] + rows).joined(separator: "\n") + "\n" }
        func clock(_ seconds: Int) -> String { "\(seconds / 3600):\(seconds / 60 % 60):\(seconds % 60)" }

        var (calls, points): ([String], [String]) = ([], [])
        for id in ids.shuffled(using: &random).dropLast() {
            var time = pick([0, 28_800, 86_000, 359_000])
            let step = pick([60, 47])
            for position in 0..<(calls.isEmpty ? 70 : pick([1, 2, 5, 9])) {
                let (arrival, departure) = (time + step, time + step + pick([0, 0, step]))
                time = departure
                let times = pick([
                    "\(clock(arrival)),\(clock(departure))", "\(clock(arrival)),", ",\(clock(time))", ",",
                ])
                let place = pick(ids.map { "\($0),," } + [",zone,08:00:00"])
                let details = "\(pick(["", "R", "Zoo"])),\(pick(["", "0", "1"])),\(pick(["", "1.5"]))"
                calls.append(
                    "\(id),\(2 * position),\(times),\(place),\(details),\(hasNotes ? pick(["", "1", "x"]) : "")")
            }
            let firstSequence = pick([0, 1 << 60])
            for position in 0..<pick([1, 3, 64, 130]) {
                let latitude = pick(["52.\(position)", "52.123456789012345", "-0.0", "1e-30"])
                let distance = position > 70 ? "" : "\(position).5"
                points.append("\(id),\(latitude),13.4,\(firstSequence + 3 * position),\(distance),\(pick(["", "n"]))")
            }
        }
        return TestFeed([
            "stops.txt": lines("stop_id,stop_name,stop_lat,stop_lon", ids.map { "\($0),Stop,52.5,13.4" }),
            "trips.txt": lines("route_id,service_id,trip_id,shape_id", ids.map { "R,daily,\($0),\(pick(ids))" }),
            "frequencies.txt": lines("trip_id,start_time,end_time,headway_secs", ["a,06:00:00,07:00:00,1200"]),
            "stop_times.txt": lines(
                "trip_id,stop_sequence,arrival_time,departure_time,stop_id,location_id,start_pickup_drop_off_window,"
                    + "stop_headsign,pickup_type,shape_dist_traveled,\(hasNotes ? "note" : "other")", calls),
            "shapes.txt": lines(
                "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence,shape_dist_traveled,kind", points),
        ])
    }
}
