import Foundation
import TestSupport
import Testing
import TransitKit

struct ScenarioFileTests {
    @Test(arguments: [
        (#"{"delete": {}}"#, #"edit 1: unknown kind of edit "delete""#),
        (#"{"remove": {"route": "1"}}, {"remove": {"rout": "1"}}"#, #"edit 2 (remove): unknown key "rout""#),
        (#"{"remove": {}}"#, #"edit 1 (remove): "route" is missing"#),
        (#"{"remove": {"route": "1", "route": "2"}}"#, #""route" is given twice"#),
        (#"{"remove": {"route": null}}"#, #""route": it takes a text"#),
        (#"{"remove": {"route": "9"}}"#, #"edit 1 (remove): "route": no route has the id or name "9""#),
        (#"{"remove": {"mode": "ferry"}}"#, #"no route fits "mode": "ferry""#),
        (#"{"remove": {"stop": "nowhere"}}"#, #""stop": no stop"#),
        (#"{"remove": {"route": "1"}}, {"speed": {"route": "1", "factor": 2}}"#, "edit 2 (speed): no trip of 1"),
        (#"{"headway": {"route": "1", "every": "0m"}}"#, #""every": "0m" is not a duration"#),
        (#"{"headway": {"route": "1", "every": 5, "between": "3"}}"#, #""between": "3" is not"#),
        (#"{"headway": {"route": "1", "every": 5, "between": "09:00-10:00"}}"#, #"starts "between" 09:00-10:00"#),
        (#"{"headway": {"route": "1", "every": 5, "days": "mon-"}}"#, #""days": "mon-" names no days"#),
        (#"{"speed": {"route": "1", "factor": 1e300}}"#, #""factor": "#),
        (#"{"speed": {"route": "1", "factor": 2, "from": "A"}}"#, #""to" is missing"#),
        (
            #"{"add": {"name": "X", "stops": ["A", "13.4,52.5"], "speed_kmh": 9, "every": 9, "between": "6am-9am"}}"#,
            #""stops": 13.4,52.5 is far"#
        ),
        (
            #"{"add": {"name": "X", "stops": ["A", "alder"], "speed_kmh": 9, "every": 9, "between": "6am-9am"}}"#,
            "Alder follows itself"
        ),
        ("{\"remove\": {\"route\": \"1\"}},\n", "line 2 has a comma before ]"),
        ("{\"remove\":\n{“route”: \"1\"}}", "line 2 has “route” in place of a key"),
        (#"{"remove": {"route": "1"}} {"#, "line 1 has { in place of a comma"),
    ]) func aFaultIsNamedWithItsEditAndKey(edits: String, words: String) throws {
        let message = try TestDatabase(TestFeed()).refusal(of: edits)
        #expect(message?.contains(words) == true, "\(message ?? "")")
    }

    @Test func theCopyGoesWithItsLastReaderAndTheOriginalIsUntouched() throws {
        let feeds = try TestDatabase(TestFeed())
        let bytes = try feeds.folder.read("transit.db")
        let scenario = try Scenario(json: #"{"note": "Faster", "speed": {"route": "1", "factor": 2}}"#)
        var changed: TransitDatabase? = try feeds.database.with(scenario: scenario).with(settings: QuerySettings())
        let path = try #require(changed?.path)
        #expect(try changed?.runs() == ["A 08:00 B 08:05 C 08:10"])
        changed = nil
        #expect(!FileManager.default.fileExists(atPath: path))
        #expect(try feeds.folder.read("transit.db") == bytes && feeds.folder.names == ["transit.db"])
    }

    @Test func aScenarioCanBeAwaitedAndBuiltOn() async throws {
        let feeds = try TestDatabase(TestFeed())
        let faster = try Scenario(json: #"{"speed": {"route": "1", "factor": 2}}"#)
        #expect(
            try await feeds.database.with(scenario: faster).with(scenario: faster).runs() == [
                "A 08:00 B 08:02:30 C 08:05"
            ])
    }

    @Test func aFeedWithNoTripLeftAnswersButIsNotExported() throws {
        let feeds = try TestDatabase(TestFeed())
        let changed = try feeds.under(#"{"note": "Close it"}, {"remove": {"agency": "X"}}"#)
        #expect(try changed.routeStats().rows.isEmpty && changed.stops().rows.count == 3)
        #expect(throws: TransitError.self) { try changed.export(to: feeds.folder["empty.zip"]) }
    }

    @Test func streetsStay() throws {
        let feeds = try TestDatabase(fixture: "demo")
        try feeds.database.importStreets(from: [Repository.fixture("streets/demo.osm.pbf")])
        #expect(try feeds.under(#"{"remove": {"route": "U1"}}"#).streets() == feeds.database.streets())
    }

    @Test func anExportNeverReplacesTheOriginal() throws {
        let folder = try TemporaryFolder()
        let database = TransitDatabase(path: folder["odd.zip"])
        try database.importFeed(from: Repository.fixture("demo"))
        let changed = try database.with(scenario: Scenario(json: #"{"remove": {"route": "U1"}}"#))
        #expect(throws: TransitError.self) { try changed.export(to: folder["odd.zip"], force: true) }
        #expect(try database.routes().rows.count == 3)
    }

    @Test(arguments: 1...3) func aDatabaseOfAnEarlierFormatTakesAScenario(format: Int) throws {
        let changed = try TransitDatabase(path: Repository.fixture("formats/\(format).db"))
            .with(scenario: Scenario(json: #"{"remove": {"route": "U1"}}"#))
        #expect(try changed.routes().rows.map(\.name) == ["F9", "M5"])
    }
}
