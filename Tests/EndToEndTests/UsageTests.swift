import TestSupport
import Testing

@Suite struct UsageTests {
    @Test(arguments: [
        (["departurs"], "Did you mean 'departures'?"),
        (["departures", "--stpo", "x"], "Did you mean '--stop'?"),
        (["plan", "a", "b", "--date", "today"], "Give a day, a time or both in --at"),
        (["import", "a.zip", "--feed", "a"], "gets its name from --name"),
        (["departures"], "--stop STOP, --near LAT,LON or --all-stops is missing"),
        (["routes", "u", "gorli"], "Did you mean --stop 'u gorli'?"),
        (["plan", "u", "gorli", "pier"], "Put one 'to' between them"),
        (["plan", "west"], "--to PLACE is missing"),
        (["stops", "--fields", "stop_nme"], "Did you mean 'stop_name'?"),
        (["routes", "--stop", "u", "gorli"], "needs quotes"),
        (["departures", "--stop"], "--stop needs a value"),
        (["departures", "--stop", "x", "--at", "25:61"], "--at: \"25:61\" is not a time"),
        (["departures", "--stop", "x", "--within", "soon"], "90s, 20m"),
        (["departures", "--stop", "x", "--limit", "-1"], "--limit takes a whole number"),
        (["departures", "--stop", "x", "--mode", "zeppelin"], "The modes are"),
        (["departures", "--stop", "x", "--date", "today", "--within", "1h"], "--date cannot be used with --within"),
        (["departures", "--all-stops"], "--all-stops needs --date"),
        (["stops-near", "52.5"], "LON is missing"),
        (["stops-near", "52,5", "13,4"], "Write decimals with a point"),
        (["stops-near", "151.21", "-33.87"], "latitude first"),
        (["stops-near", "nan", "1"], "not a latitude"),
        (["stops-in", "53", "13", "52", "14"], "south, west, north, east"),
        (["feeds", "--format", "geojson"], "table, json, jsonl, csv, markdown or line"),
        (["sql", "SELECT 1", "--param", "x"], "NAME=VALUE"),
    ])
    func wrongUsageIsStatus2(arguments: [String], message: String) throws {
        try Shell(fixture: "demo").transit(arguments).expectFailure(2, saying: message)
    }

    @Test func aQueryWithNoDatabaseShowsTheImportAndMakesNoFile() throws {
        let shell = try Shell()
        try shell.transit("stops").expectFailure(1, saying: "transit import")
        #expect(shell.folder.names.isEmpty)
    }

    @Test func theOptionOutranksTheVariable() throws {
        let shell = try Shell()
        let variable = ["TRANSIT_DB": "variable.db"]
        try shell.transit("import", Repository.fixture("demo"), environment: variable).expectSuccess()
        try shell.transit("--db=option.db", "import", Repository.fixture("demo"), environment: variable).expectSuccess()
        #expect(shell.folder.names == ["option.db", "variable.db"])
    }

    @Test(arguments: [
        ["-33.87", "-151.21", "--radius", "1km"], ["--radius=0.5mi", "-33.87,-151.21"], ["-33.87,", "-151.21"],
        ["--radius", "200", "--", "-33.87", "-151.21"],
    ])
    func aNegativeNumberIsAValue(arguments: [String]) throws {
        let stops = "stop_id,stop_name,stop_lat,stop_lon\nA,a,-33.871,-151.21\nB,b,1,1\nC,c,2,2\n"
        let outcome = try Shell(TestFeed(["stops.txt": stops])).transit(["stops-near"] + arguments)
        #expect(try outcome.values("stop_id", "distance_m", "stop_code") == ["A 111.2 ∅"])
    }

    @Test(arguments: [
        (["departures", "--stop", "west", "--at", "3001-01-01"], "2999-12-31"),
        (["departures", "--stop", "island", "--at", "2026-05-09 09:00"], "2026-05-11 17:00"),
        (["stops-near", "52.6", "13.4"], "km"),
    ])
    func noRowsComeWithAHint(arguments: [String], hint: String) throws {
        let shell = try Shell(fixture: "demo")
        let outcome = try shell.transit(arguments)
        #expect(outcome.status == 0 && outcome.output == "[]\n" && outcome.errors.contains(hint), "\(outcome)")
        #expect(try shell.transit(arguments + ["--fail-if-empty"]).status == 3)
    }

    @Test func onlyADefaultLimitIsRemarkedOn() throws {
        let shell = try Shell(fixture: "demo")
        let cut = try shell.transit("departures", "--stop", "west")
        #expect(try cut.rows().count == 20 && cut.errors.contains("--limit 0"))
        let asked = try shell.transit("departures", "--stop", "west", "--limit", "21")
        #expect(try asked.rows().count == 21 && asked.errors.isEmpty)
    }

    @Test(arguments: ["timetable --route u1", "schema", "routes", "stops", "sql SELECT*FROM(stops)"])
    func everyListTakesALimit(line: String) throws {
        let words = line.split(separator: " ").map(String.init)
        #expect(try Shell(fixture: "demo").transit(words + ["--limit", "2"]).rows().count == 2)
    }

    @Test func aTimeWithNoWindowIsRemarkedOn() throws {
        let outcome = try Shell(fixture: "demo").transit("stops-near", "52.49", "13.42", "--at", "08:00")
        #expect(try outcome.values("stop_id") == ["pier"] && outcome.errors.contains("--served-within"))
    }

    @Test func anAmbiguousNameListsItsCandidates() throws {
        try Shell(fixture: "demo").transit("departures", "--stop", "u").expectFailure(
            1, saying: "west", "U Sternwarte", "U1")
    }

    @Test func aClosedPipeEndsTheCommandQuietly() throws {
        let outcome = try Shell(fixture: "demo").script("transit departures --all-stops --date today | head -n 1")
        #expect(outcome.status == 0 && outcome.output == "[\n" && outcome.errors.isEmpty)
    }
}
