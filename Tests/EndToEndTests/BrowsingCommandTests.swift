import TestSupport
import Testing

@Suite struct BrowsingCommandTests {
    let shell: Shell

    init() throws {
        shell = try Shell(fixture: "demo")
    }

    @Test func sqlTakesParametersAndStandardInput() throws {
        let outcome = try shell.script(
            "echo 'SELECT fold(stop_name) AS name, :n + 1 AS n FROM stops WHERE stop_code = :code'"
                + " | transit sql - --param code=201 --param n=41")
        #expect(try outcome.values("name", "n") == ["muhlenstrasse 42"])
    }

    @Test(arguments: ["DELETE FROM _stops", "ATTACH 'other.db' AS other", "VACUUM INTO 'copy.db'", "CREATE TABLE t(a)"])
    func sqlNeverWrites(statement: String) throws {
        let before = try shell.folder.read("transit.db")
        try shell.transit("sql", statement).expectFailure(1, saying: "error: ")
        #expect(try shell.folder.names == ["transit.db"] && shell.folder.read("transit.db") == before)
    }

    @Test func sqlExplainsItsPlan() throws {
        let outcome = try shell.transit("sql", "SELECT * FROM stops WHERE stop_id = 'x'", "--explain")
        #expect(try outcome.values("detail").contains { $0.contains("USING INDEX") })
    }

    @Test func ctrlCInterruptsSQL() throws {
        let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 99999"
        let job = try shell.start(["sql", endless])
        try job.wait { !job.output.isEmpty }
        job.send(2)
        #expect(try job.wait().status == 130)
    }

    @Test func theStockShellReadsTheViews() throws {
        let sql = "SELECT feed, stop_id, departure_time, departure_seconds FROM stop_times WHERE trip_id = 'f9-out'"
        #expect(
            try shell.script("sqlite3 transit.db \"\(sql)\"").lines == [
                "default|pier|08:30:00|30600", "default|island|08:42:00|31320",
            ])
        #expect(
            try shell.transit("schema", "service_days").values("column") == [
                "feed", "service_id", "date", "service_date",
            ])
    }

    @Test func aTripListsItsStopsInOrder() throws {
        let outcome = try shell.transit("trip", "m5-south", "--date", "2026-05-11", "--start-time", "23:50")
        #expect(try outcome.values("stop_id", "departure_time").first == "mill 24:00:00")
        #expect(try outcome.values("stop_id", "departs_at").last == "pier 2026-05-12T00:11:00+02:00")
    }

    @Test func aTimetableIsAGridOfStopsByTrips() throws {
        let outcome = try shell.transit(
            "timetable", "--route", "m5", "--date", "20260511", "--direction", "0", "--format", "table",
            environment: ["COLUMNS": "40"])
        #expect(
            outcome.lines.prefix(7) == [
                "M5 to Fähranleger, 2026-05-11 (bus, rou…",
                "Mühlenstraße     05:00  05:15  05:30",
                "Alte Bibliothek  05:03  05:18  05:33",
                "Torplatz         05:06  05:21  05:36",
                "Fähranleger      05:11  05:26  05:41",
                "",
                "M5 to Fähranleger, 2026-05-11 (bus, rou…",
            ])
    }

    @Test func routesAtAStop() throws {
        #expect(
            try shell.transit("routes", "--stop", "fahranleger").values("route_name", "mode") == ["F9 ferry", "M5 bus"])
    }

    @Test func aSavedStopOutlivesAnImportUntilItIsForgotten() throws {
        try shell.transit("save", "home", "alte", "bib").expectSuccess()
        try shell.transit("import", Repository.fixture("demo"), "--force").expectSuccess()
        #expect(try shell.transit("departures", "--stop", "@home", "--limit", "1").values("stop_id") == ["library"])
        #expect(try shell.transit("forget", "home").values("name", "stop_id") == ["home library"])
        #expect(try shell.transit("saved").rows().isEmpty)
    }

    @Test func feedsAreAddedListedAndRemoved() throws {
        try shell.transit("import", Repository.fixture("namesakes"), "--name", "other").expectSuccess()
        #expect(try shell.transit("feeds").values("feed") == ["default", "other"])
        #expect(try Set(shell.transit("stops-near", "52.5", "13.4", "--radius", "1km").values("feed")).count == 2)
        try shell.transit("remove", "default").expectSuccess()
        #expect(try shell.transit("feeds").values("feed") == ["other"])
    }
}
