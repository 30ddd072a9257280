import TestSupport
import Testing
import TransitKit

struct ColumnNameTests {
    let store: TestDatabase

    init() throws {
        store = try TestDatabase()
    }

    @Test func unknownFilesAndColumnsAreKeptUnderSafeNames() throws {
        let feed = TestFeed([
            "routes.txt": "route_id,Depot,feed,,_id,route_id,\"a\"\"; DROP--\"\nR,007,1,2,3,4,5\n",
            "Notes.txt": "ID,Text\n1,\"two\nlines\"\n", "sqlite_master.txt": "a,b\n1,2\n", "stops.csv": "a,b\n3,4\n",
            "readme.txt": "This feed is ours.\nUse it well.\n", "logo.png": "x",
        ])
        #expect(
            try store.add(feed).briefNotices == [
                "file_passed_over logo.png 1 0", "file_passed_over readme.txt 1 0", "renamed routes.txt 4 1",
                "renamed sqlite_master.txt 1 0", "renamed stops.csv 1 0",
            ])
        #expect(
            try store.rows(#"SELECT feed, depot, x_feed, x_, x__id, x_route_id, "a""; drop--" FROM routes"#) == [
                "default|007|1|2|3|4|5"
            ])
        #expect(
            try store.rows("SELECT * FROM notes, x_sqlite_master, x_stops") == [
                "default|1|two\nlines|default|1|2|default|3|4"
            ])
    }

    @Test func aHeaderInWordsNamesAFieldThatHasNoOtherColumn() throws {
        let store = try TestDatabase(TestFeed(["routes.txt": "Route ID,Route-Type,route_color,Route Color\nR,3,a,b\n"]))
        #expect(try store.rows(#"SELECT route_id, route_type, route_color, "route color" FROM routes"#) == ["R|3|a|b"])
    }

    @Test(arguments: [
        "\"\u{FEFF}route_short_name\"", "\u{FEFF}\u{FEFF}route_short_name", "\u{FEFF}\u{FEFF}\"route_short_name\"",
        "\"\u{FEFF}\"\"route_short_name\"\"\"", "ï»¿route_short_name", "\u{A0}route_short_name\u{3000}",
    ])
    func whatCannotBeSeenAroundAHeaderIsNoPartOfIt(header: String) throws {
        let summary = try store.add(TestFeed(["routes.txt": "\(header),route_id,depot\u{A0}\n7,R,north\n"]))
        #expect(summary.notices.isEmpty)
        #expect(try store.rows("SELECT route_short_name, route_id, depot FROM routes") == ["7|R|north"])
    }

    @Test func aColumnThatNumbersEveryRowDoesNotSplitPatterns() throws {
        let feed = TestFeed([
            "trips.txt": "route_id,service_id,trip_id\nR,daily,T\nR,daily,U\n",
            "stop_times.txt": """
            trip_id,departure_time,stop_id,stop_sequence,ObjectId
            T,08:00:00,A,1,1\nU,09:10:00,B,2,2\nT,08:10:00,B,2,3\nU,09:00:00,A,1,4\nU,09:30:00,C,2,5
            """,
        ])
        try store.add(feed)
        #expect(
            try store.rows("SELECT objectid FROM stop_times ORDER BY trip_id, stop_sequence") == ["1", "3", "4", "2"])
        #expect(try store.rows("SELECT count(*) FROM _patterns UNION ALL SELECT count(*) FROM _timings") == ["1", "1"])
    }
}
