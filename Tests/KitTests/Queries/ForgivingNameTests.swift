import Synchronization
import TestSupport
import Testing
import TransitKit
import TransitQuery

/// Names as people type them, on a feed whose stops lie 1 km apart unless a distance is given.
struct ForgivingNameTests {
    private struct Stop {
        let id: String
        let name: String
        var code = ""
        var details = ""
        /// In metres from the stop before.
        var gap = 1000.0
        var hasTrips = true
    }

    private static let stops = [
        Stop(id: "mint", name: "Mint Sq"), Stop(id: "anne", name: "Saint Anne Street"),
        Stop(id: "e14", name: "E 14 St"), Stop(id: "e140", name: "E 140 St"), Stop(id: "fifth", name: "Fifth Avenue"),
        Stop(id: "hbf", name: "Aurau Hauptbahnhof"), Stop(id: "linden", name: "Lindenstr."),
        Stop(id: "mill", name: "Mühlenstraße"), Stop(id: "koenig", name: "Koenigsplatz"),
        Stop(id: "sol", name: "Avenida del Sol"), Stop(id: "otter", name: "Otter Jn"),
        Stop(id: "kana", name: "さくら台"), Stop(id: "joined", name: "Eastgate"), Stop(id: "split", name: "Mill Pond"),
        Stop(id: "corner-1", name: "Pine St before Cole Rd"),
        Stop(id: "corner-2", name: "Cole Rd after Pine St", gap: 90),
        Stop(id: "obs", name: "Observatory", code: "OBS7"), Stop(id: "STN_A01", name: "Quarry"),
        Stop(id: "chapel-n", name: "Chapel", details: "Riverside"),
        Stop(id: "chapel-s", name: "Chapel", details: "Hilltop"),
        Stop(id: "closed", name: "Foundry", hasTrips: false), Stop(id: "open", name: "Foundry"),
        Stop(id: "bay", name: "Heron Bay"), Stop(id: "south-bay", name: "South Heron Bay"),
        Stop(id: "tan-av", name: "Tanner Av"), Stop(id: "tan-park", name: "Tanner Park"),
        Stop(id: "barton", name: "Barton"), Stop(id: "burton", name: "Burton"),
    ]

    private let feeds: TestDatabase

    init() throws {
        var metres = 0.0
        let rows = Self.stops.map { stop in
            metres += stop.gap
            return "\(stop.id),\(stop.code),\(stop.name),\(stop.details),\(50 + metres / 111_195),13\n"
        }
        let calls = Self.stops.filter(\.hasTrips).enumerated().map { "T,08:00:00,08:00:00,\($1.id),\($0)" }
        feeds = try TestDatabase(
            TestFeed([
                "stops.txt": "stop_id,stop_code,stop_name,stop_desc,stop_lat,stop_lon\n" + rows.joined(),
                "stop_times.txt": TestFeed.stopTimes(calls.joined(separator: "\n")),
            ]))
    }

    private func resolve(_ text: String, settings: QuerySettings = QuerySettings()) throws -> String {
        try TransitDatabase(path: feeds.path, settings: settings).read { schedule in
            try StopFinder(schedule).stops(named: text, in: schedule.feeds.scope(named: nil))
                .map(\.row.id).sorted().joined(separator: " ")
        }
    }

    @Test(arguments: [
        // Abbreviations, in both directions.
        ("mint square", "mint"), ("st anne st", "anne"), ("aurau hbf", "hbf"), ("lindenstraße", "linden"),
        ("muhlenstr", "mill"), ("av del sol", "sol"), ("otter junction", "otter"),
        // Other spellings.
        ("east 14th street", "e14"), ("5th ave", "fifth"), ("muehlenstrasse", "mill"), ("königsplatz", "koenig"),
        ("サクラ台", "kana"), ("east gate", "joined"), ("millpond", "split"), ("linden strasse", "linden"),
        // Filler and typos.
        ("the observatory station", "obs"), ("obsrvatroy", "obs"), ("mint sqare", "mint"),
        // Codes and descriptions.
        ("stop obs7", "obs"), ("chapel hilltop", "chapel-s"),
        // One corner, a stop with trips, and a clear winner.
        ("pine and cole", "corner-1 corner-2"), ("foundry", "open"), ("heron", "bay"),
    ])
    func takes(text: String, ids: String) throws {
        #expect(try resolve(text) == ids)
    }

    @Test(arguments: ["tanner", "chapel", "borton"])
    func asksWhenItIsClose(text: String) {
        let error = #expect(throws: TransitError.self) { try resolve(text) }
        #expect(error?.code == .ambiguous && error?.candidates.count == 2)
    }

    @Test(arguments: ["e 15 st", "e 1 st", "STN_A02", "obs8", "obs7 street", "bus obs7", "otter road", "garton"])
    func neverCorrectsToAnotherPlace(text: String) {
        #expect(#expect(throws: TransitError.self) { try resolve(text) }?.code == .notFound)
    }

    @Test func saysWhatItTookOnlyWhenItGuessed() throws {
        let notes = Mutex<[String]>([])
        let settings = QuerySettings { note in notes.withLock { $0.append(note) } }
        for text in ["mint sq", "observ", "mint square", "140"] { _ = try resolve(text, settings: settings) }
        #expect(notes.withLock { $0 } == ["using Mint Sq for \"mint square\"", "using E 140 St for \"140\""])
    }

    @Test func pointsOutASavedNameThatLacksItsAtSign() throws {
        try feeds.database.save(stop: "mint", as: "quar")
        let notes = Mutex<[String]>([])
        #expect(
            try resolve("quar", settings: QuerySettings { note in notes.withLock { $0.append(note) } }) == "STN_A01")
        #expect(notes.withLock { $0 } == ["for your saved stop, write @quar"])
    }

    @Test(arguments: ["mint square", "obsrvatroy", "muehlenstrasse", "foundry", "heron", "pine cole"])
    func exactNamesForgiveNothing(text: String) {
        #expect(throws: TransitError.self) { try resolve(text, settings: QuerySettings(matchesNamesExactly: true)) }
    }

    @Test(arguments: [("mint square", "mint"), ("OBS7", "obs"), ("obsrvatory", "obs"), ("hilltop", "chapel-s")])
    func searchForgivesTheSame(text: String, id: String) throws {
        #expect(try feeds.database.search(SearchQuery(text)).rows.map(\.id) == [id])
        let exact = TransitDatabase(path: feeds.path, settings: QuerySettings(matchesNamesExactly: true))
        #expect(try exact.search(SearchQuery(text)).rows.isEmpty)
    }

    @Test func theFirstFormatNeedsNoNewImport() throws {
        let database = TransitDatabase(path: Repository.fixture("formats/1.db"))
        #expect(try database.search(SearchQuery("muehlenstr")).rows.map(\.name) == ["Mühlenstraße"])
    }
}
