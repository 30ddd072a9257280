import Foundation
import TestSupport
import Testing

@Suite struct AnalysisCommandTests {
    let shell: Shell

    /// The demo feed is stored. In the folder `new`, its ferry leaves later and a stop has another name.
    init() throws {
        shell = try Shell(fixture: "demo")
        try shell.script(
            """
            cp -r '\(Repository.fixture("demo"))' new
            sed -i s/Torplatz/Tormarkt/ new/stops.txt && sed -i 's/17:00:00/17:05:00/g' new/stop_times.txt
            """
        ).expectSuccess()
    }

    @Test func theChartShowsHolidaysGapsAndTheEnd() throws {
        let shell = try Shell(
            TestFeed([
                "calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,0,20200505,20200610"),
                "calendar_dates.txt": "service_id,date,exception_type\ndaily,20200601,2\ndaily,20200607,1\n",
            ]))
        #expect(
            try shell.transit("calendar", "--format", "table", environment: ["COLUMNS": "52"]).lines == [
                "Trips by date in default",
                "Week of    Mon  Tue  Wed  Thu  Fri  Sat  Sun",
                "2020-05-04        1    1    1    1    1    -  █████",
                "2020-05-11   1    1    1    1    1    1    -  ██████",
                "  the same for 2 more weeks",
                "2020-06-01   -*   1    1    1    1    1    1* ██████",
                "2020-06-08   1    1    1                      ███",
                "",
                "* is not typical of its day of the week: 2 dates, 1",
                "with no service.",
                "Typical days: weekday 2020-05-13, Saturday",
                "2020-05-16, Sunday 2020-05-17.",
                "The feed ended on Wed 2020-06-10.",
            ])
    }

    @Test func aChoiceMayBeInCapitalsOrPlural() throws {
        #expect(try shell.transit("stats", "--by", "Stops").output == shell.transit("stats", "--by", "stop").output)
    }

    @Test func aDiffSaysWhenAnUnreadableValueMayBeTheCause() throws {
        let outcome = try shell.script("sed -i s/20000101/20001301/ new/calendar.txt && transit diff default new")
        #expect(outcome.errors.contains("new has unreadable values in calendar.txt"))
    }

    @Test func kilometresThatAreUnknownAreNoted() throws {
        let shell = try Shell(
            TestFeed(["stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,52.5,13.4\nB,B,,\nC,C,,"]))
        let outcome = try shell.transit(
            "stats", "--date", "2026-05-11", "--fields", "trips,revenue_km", "--format", "csv")
        #expect(outcome.lines == ["trips,revenue_km", "1,"])
        #expect(outcome.errors == "Some lengths are unknown, since 2 stops have no position: B, C.\n")
    }

    @Test func aCutSaysWhenANameKeepsRoutesOfSeveralModes() throws {
        let shell = try Shell(
            TestFeed([
                "routes.txt": "route_id,route_short_name,route_type\nR,2,3\nS,2,0",
                "trips.txt": "route_id,service_id,trip_id\nR,daily,T\nS,daily,U",
                "stop_times.txt": "trip_id,stop_id,stop_sequence,departure_time\n"
                    + "T,A,1,8:00:00\nT,C,2,8:20:00\nU,A,1,9:00:00\nU,C,2,9:20:00",
            ]))
        #expect(try shell.transit("export", "both", "--route", "2").errors.contains("is kept as bus and as tram"))
        #expect(try shell.transit("export", "one", "--route", "2", "--mode", "tram").errors.isEmpty)
    }

    @Test func aTypicalDayIsNamedOnceOnStandardError() throws {
        let outcome = try shell.transit("departures", "--stop", "goerli", "--date", "sunday", "--limit", "1")
        let date = try #require(outcome.values("service_date").first)
        #expect(outcome.errors == "Taking Sun \(date) as a typical Sunday.\n")
    }

    @Test(arguments: [("route", "MultiLineString"), ("stop", "Point"), ("segment", "LineString")])
    func statisticsHaveTheirGeometry(grouping: String, type: String) throws {
        let map = try shell.transit("stats", "--by", grouping, "--format", "geojson").object()
        let features = try #require(map["features"] as? [[String: Any]])
        #expect(Set(features.map { ($0["geometry"] as? [String: Any])?["type"] as? String }) == [type])
    }

    @Test func aComparisonStoresNothingAndLeavesNothing() throws {
        let before = try shell.folder.read("transit.db")
        let temporary = try TemporaryFolder()
        let outcome = try shell.transit("diff", "default", "new", environment: ["TMPDIR": temporary.path])
        #expect(try outcome.values("change", "route_id", "trips_retimed") == ["changed f9 1"])
        #expect(try temporary.names == [] && shell.folder.read("transit.db") == before)
        let same = try shell.transit("diff", "new", "new", "--db", "none.db")
        #expect(same.output == "[]\n" && same.errors.contains("there is no difference"))
        #expect(!shell.folder.names.contains("none.db"))
    }

    @Test(arguments: ["diff default new", "validate new --fail-on never"])
    func whatAKilledComparisonLeftIsClearedAway(by line: String) throws {
        let temporary = try TemporaryFolder()
        try temporary.write("transit-diff.transit-tmp-abc123/feed.db.transit-tmp-def456/1", Array("half".utf8))
        try temporary.write("mine.txt", Array("kept".utf8))
        try shell.script("transit \(line)", environment: ["TMPDIR": temporary.path]).expectSuccess()
        #expect(temporary.names == ["mine.txt"])
    }

    @Test func rowsOfRoutesPointToChangedTransfers() throws {
        let rule = "printf 'from_route_id,to_route_id,transfer_type\\nf9,f9,3\\n' > new/transfers.txt"
        #expect(try shell.script("\(rule) && transit diff default new").errors.contains("see --by transfer"))
        let rows = try shell.transit("diff", "default", "new", "--by", "transfer").values(
            "change", "applies_to", "terms")
        #expect(rows.first == "added off route F9, onto route F9 not possible")
    }

    @Test func segmentsAreLabelledWithTheirRoutes() throws {
        let map = try shell.transit("stats", "--by", "segment", "--max-headway", "10m", "--format", "svg")
        #expect(map.output.contains(">U1</text>"))
    }

    @Test func routesOfOneNameAreToldApart() throws {
        try shell.script(
            """
            echo 'ships,Ships,https://example.org,Europe/Berlin' >> new/agency.txt
            sed -i s/f9,demo,F9/f9,ships,U1/ new/routes.txt && transit import new --force
            """
        ).expectSuccess()
        #expect(try shell.transit("stats", "--route", "U1", "--format", "table").output.contains(" f9 "))
        #expect(try shell.transit("stats", "--route", "U1", "--agency", "Ships").values("route_id") == ["f9"])
    }

    @Test func mistakesAreExplained() throws {
        try shell.transit("stats", "--between", "7-19").expectFailure(2, saying: "--between", "07:00-19:00")
        try shell.transit("stats", "--max-headway", "0").expectFailure(2, saying: "--max-headway")
        try shell.transit("stats", "--route", "X9").expectFailure(1, saying: "no route")
        try shell.transit("stats", "--by", "network", "--format", "svg").expectFailure(2, saying: "nothing to draw")
        try shell.transit("diff", "default", "nwe").expectFailure(1, saying: "no file or stored feed", "default")
        try shell.transit("diff", "default", "new", "--format", "geojson").expectFailure(2, saying: "--by stop")
        #expect(try shell.transit("stats", "--date", "1999-01-01").errors.contains("try --date weekday"))
        for (option, value) in [("--date", "1999-01-01"), ("--dates", "1999-01-01..1999-02-01")] {
            try shell.transit("diff", "default", "new", option, value)
                .expectFailure(
                    1, saying: "neither release covers", "default: its service runs", "new: its service runs")
        }
        try shell.transit("stats", "feed.zip").expectFailure(2, saying: "transit import feed.zip")
        try shell.transit("calendar", "--agency", "nobody").expectFailure(1, saying: "no agency")
    }

    @Test(
        arguments: ["calendar --limit 1"]
            + ["route", "stop", "segment", "network", "hour", "agency", "mode"].map { "stats --by \($0)" }
            + ["route", "stop", "trip", "date", "transfer", "fare", "network"].map {
                "diff default new --date weekday --by \($0)"
            }
    )
    func everyFieldIsInTheManual(line: String) throws {
        let name = line.hasPrefix("diff") ? "diff" : "analysis"
        let page = try String(contentsOfFile: "\(Repository.root)/docs/\(name).md", encoding: .utf8)
        let header = try #require(shell.script("transit \(line) --format csv").expectSuccess().lines.first)
        let names = header.split(separator: ",").map { $0.replacing(/^(direction_[01]|old)_/, with: "") }
        let shared = try String(contentsOfFile: "\(Repository.root)/docs/commands.md", encoding: .utf8)
        #expect(names.filter { !page.contains("`\($0)`") && !shared.contains("`\($0)`") } == [])
    }
}
