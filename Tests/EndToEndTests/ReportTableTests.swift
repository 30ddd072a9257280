import TestSupport
import Testing

@Suite struct ReportTableTests {
    let shell: Shell

    init() throws {
        shell = try Shell(fixture: "demo")
        let west =
            #"{"type":"Polygon","coordinates":[[[13.3,52.4],[13.41,52.4],[13.41,52.6],[13.3,52.6],[13.3,52.4]]]}"#
        try shell.folder.write("west.geojson", ("\u{FEFF}" + west).utf8)
    }

    @Test func aFeedsTextStaysTextInMarkdown() throws {
        let name = "*A* | <b> [x](http://y) `z` &amp; a_b _c_\n# d"
        let shell = try Shell(
            TestFeed([
                "stops.txt":
                    "stop_id,stop_name,stop_lat,stop_lon\nA,\"\(name)\",52.5,13.4\nB,B,52.6,13.4\nC,```,52.7,13.4"
            ]))
        let lines = try shell.transit("stops", "--fields", "stop_name", "--limit", "1", "--format", "markdown").lines
        #expect(lines.dropFirst(2) == [##"| \*A\* \| \<b\> \[x\](http\://y) \`z\` \&amp; a_b \_c\_\\n\# d |"##])
        let journey = try shell.transit("plan", "B", "C", "--at", "2026-05-11 08:00", "--format", "markdown").lines
        #expect(journey.first == "````text" && journey.last == "````")
    }

    @Test(arguments: [
        "stats", "calendar --limit 3", "timetable f9", "trip f9-out", "departures west", "routes", "search west",
        "sql 'SELECT 1 AS a'", "diff default default",
    ])
    func aTableIsATableInMarkdown(line: String) throws {
        let lines = try shell.script("transit \(line) --format markdown").expectSuccess().lines
        #expect(lines.contains { $0.wholeMatch(of: /\|( -+:? \|)+/) != nil })
    }

    @Test func onlyATableForPeopleEndsWithATotal() throws {
        #expect(try shell.transit("stats", "--by", "mode").values("mode") == ["bus", "ferry", "subway"])
        let table = try shell.transit("stats", "--by", "mode", "--format", "markdown").lines
        #expect(table.last?.hasPrefix("| Total ") == true)
    }

    @Test func aYearThatTheFeedDoesNotFillIsNoted() throws {
        let shell = try Shell(TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20240115,20240310")]))
        let year = try shell.transit("stats", "--dates", "2024")
        #expect(try year.values("trips", "last_service_date") == ["56 2024-03-10"] && year.errors.contains("only 56"))
        let month = try shell.transit("stats", "--dates", "2024-02")
        #expect(try month.values("trips") == ["29"] && month.errors.isEmpty)
    }

    @Test func areasAreDrawnAndTheirOverlapIsNoted() throws {
        #expect(try shell.transit("stats", "--area", "west.geojson", "--format", "geojson").output.contains("Polygon"))
        #expect(
            try shell.transit("stats", "--by", "area", "--area", "west.geojson").values("area") == [
                "Area 1", "Outside",
            ])
        try shell.transit("stats", "--by", "area").expectFailure(2, saying: "--area")
        let twice = try shell.transit("stats", "--area", "west.geojson", "--area", "west.geojson")
        #expect(try twice.values("area") == ["Area 1", "Area 1", "Outside"] && twice.errors.contains("overlap"))
    }

    @Test func mistakesAreExplained() throws {
        try shell.transit("stats", "--periods", "7-9").expectFailure(2, saying: "--periods", "07:00-19:00")
        try shell.transit("stats", "--by", "stop", "--periods", "07:00-09:00").expectFailure(2, saying: "--by route")
        try shell.transit("stats", "--by", "stop", "--dates", "2026").expectFailure(2, saying: "one date", "--date")
        try shell.transit("stats", "--dates", "2026", "--between", "7am-9am").expectFailure(2, saying: "--between")
        try shell.transit("stats", "--max-walk", "400m").expectFailure(2, saying: "--covering")
        try shell.transit("stats", "--area", "none.geojson").expectFailure(1, saying: "none.geojson")
        try shell.transit("stats", "--area", "west.geojson", "--area-name", "x").expectFailure(1, saying: "property")
    }
}
