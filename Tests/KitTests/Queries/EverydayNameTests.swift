import Synchronization
import TestSupport
import Testing
import TransitKit
import TransitQuery

/// Names with words too many or in other words, and stops that share a name, in an invented town.
struct EverydayNameTests {
    private struct Stop {
        let id: String
        let name: String
        /// In metres from the stop before.
        let gap: Double
        let route: String
        let tripCount: Int

        init(_ id: String, _ name: String, gap: Double = 2000, by route: String = "bus", trips: Int = 1) {
            (self.id, self.name, self.gap, self.route, tripCount) = (id, name, gap, route, trips)
        }
    }

    private static let stops = [
        Stop("opera", "Opéra", by: "tram"), Stop("clock", "Horloge Bleue", by: "tram"),
        Stop("wharf-tram", "Quince", by: "tram"), Stop("wharf-bus", "Quince"),
        Stop("fern", "Fernhollow"), Stop("brook", "Brookvale"), Stop("brook-mills", "Brookvale Mills"),
        Stop("long", "Wintermere Abbey Gate"), Stop("lawn", "Birch Lawn"), Stop("tower", "Tower"),
        Stop("salt", "Sale&Pepe"), Stop("w-oak", "Linden / W Rowan"), Stop("grove", "La Arboleda"),
        Stop("letters", "Puerto A.b.c-La Cruz"), Stop("poet", "G. Verlano"), Stop("garden", "TMN MELUR"),
        Stop("field", "Aeroporto"), Stop("main", "Hlavní nádraží"), Stop("pine", "Pinyana"),
        Stop("kanji", "緑川総合運動公園"),
        Stop("bay-a", "Porta Centrale (A)"), Stop("bay-c", "Porta Centrale (C)", gap: 20),
        Stop("bay-r", "Porta Centrale (R)", gap: 350),
        Stop("coded", "WB204 Larkfield"), Stop("plain", "Larkfield", gap: 200),
        Stop("kerb", "Ashby"), Stop("river", "Ashby Riverside", gap: 300, by: "rail", trips: 3),
        Stop("busy", "Elmstead", trips: 3), Stop("quiet", "Elmstead School", gap: 100),
        Stop("halt", "Norbeck", by: "rail"), Stop("junction", "Norbeck Jn", by: "rail", trips: 6),
        Stop("hbf", "Tessau Hbf", by: "rail", trips: 3), Stop("suburb", "Tessau Süd", by: "rail"),
        Stop("uni", "Universitätsplatz"), Stop("union", "Union Pier"), Stop("eye", "Augenklinik"),
        Stop("ward-2", "Universitätsklinikum"), Stop("shire", "Northampton"), Stop("skin", "Hautklinik"),
        Stop("farm", "Tessau Speckerhof"),
        Stop("firm", "Tessau SRH"),
        Stop("town", "青葉"), Stop("front", "青葉駅前"), Stop("east-exit", "東青葉駅東口"),
        Stop("west-exit", "東青葉駅西口", gap: 250), Stop("hall", "市役所前"), Stop("hall-north", "市役所北"),
        Stop("ward", "鉄道記念青葉病院"), Stop("plant", "第二浄水場跡地"),
        Stop("far", "Marrowgate Pier", gap: 90_000),
    ]

    private let feeds: TestDatabase

    init() throws {
        var metres = 0.0
        var (rows, trips, calls) = ("", "", [String]())
        for stop in Self.stops {
            metres += stop.gap
            rows += "\(stop.id),\(stop.name),\(50 + metres / 111_195),13\n"
            for trip in (0..<stop.tripCount).map({ "\(stop.id)\($0)" }) {
                trips += "\(stop.route),daily,\(trip)\n"
                calls += ["\(trip),08:00:00,08:00:00,\(stop.id),1", "\(trip),09:00:00,09:00:00,end,2"]
            }
        }
        feeds = try TestDatabase(
            TestFeed([
                "agency.txt": "agency_name,agency_url,agency_timezone\nZippa Lines,https://visitkelby.example,UTC",
                "routes.txt": "route_id,route_short_name,route_type\nbus,12,3\ntram,T4,0\nrail,Comet,2",
                "calendar_dates.txt": "service_id,date,exception_type\ndaily,20210601,1",
                "trips.txt": "route_id,service_id,trip_id\n" + trips,
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nend,Yard,49,13\n" + rows,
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
        // The vehicle, the route, the agency and its town.
        ("horloge bleue tram", "clock"), ("quince tram", "wharf-tram"), ("quince bus stop", "wharf-bus"),
        ("opera metro", "opera"), ("u-bahn opera", "opera"), ("opera light rail", "opera"), ("opera line t4", "opera"),
        ("zippa brookvale", "brook"), ("kelby tower", "tower"),
        ("zippa wintermere", "long"), ("kelby fernhlolow", "fern"),
        // Words that feeds leave out, a landmark, and words that the feed does not know.
        ("place de l'opéra", "opera"), ("brookvale junction", "brook"), ("fernhollow market", "fern"),
        ("fernhollow brewery", "fern"), ("fernhollow royal arcade", "fern"),
    ])
    func takesANameWithWordsToSpare(text: String, ids: String) throws {
        #expect(try resolve(text) == ids)
    }

    @Test(arguments: [
        "north fernhollow", "fernhollow airport", "fernhollow 9", "fernhollow and willow", "willow st fernhollow",
        "fernhollow ferry", "marrowgate fernhollow", "fernhollow brookvale", "brookvale brewery", "leaning tower",
        "wintermere brewery", "zippa lawn", "linden e rowan", "garibaldi", "緑川総合運動公民",
        "ulmplatz", "uniklinik", "hampton", "鉄道病院", "第浄水場跡地",
    ])
    func refusesWhatMayBeAnotherPlace(text: String) {
        #expect(throws: TransitError.self) { try resolve(text) }
    }

    @Test(arguments: [
        ("sale e pepe", "salt"), ("sale und pepe", "salt"), ("la arbloeda", "grove"), ("giulia verlano", "poet"),
        ("taman melur", "garden"), ("airport", "field"), ("main station", "main"), ("piñana", "pine"),
        ("緑川総運合動公園", "kanji"), ("uniplatz", "uni"), ("tessau spekcerhof", "farm"),
        ("青葉駅", "front"), ("青葉", "town"), ("市役所", "hall"), ("鉄道記念病院", "ward"),
    ])
    func takesOtherWordsForTheSame(text: String, ids: String) throws {
        #expect(try resolve(text) == ids)
    }

    @Test(arguments: [
        ("stazione centrale", "bay-a bay-c bay-r"), ("porta centrale c", "bay-c"), ("larkfield", "coded plain"),
        ("ashby", "kerb river"), ("ashby stop", "kerb river"), ("elmstead", "busy"), ("tessau", "hbf"),
        ("東青葉駅", "east-exit west-exit"), ("東青葉", "east-exit west-exit"), ("東青葉駅西口", "west-exit"),
    ])
    func takesTheWholeStation(text: String, ids: String) throws {
        #expect(try resolve(text) == ids)
    }

    @Test func asksWhereAHaltHasTheNameOfAMainStation() throws {
        let error = try #require(throws: TransitError.self) { try resolve("norbeck") }
        #expect(error.candidates.map { $0.map(\.id) } == [["junction"], ["halt"]])
        #expect(try resolve("norbeck", settings: QuerySettings(matchesNamesExactly: true)) == "halt")
    }

    @Test func saysWhatItLeftOutOrAdded() throws {
        let notes = Mutex<[String]>([])
        let settings = QuerySettings { note in notes.withLock { $0.append(note) } }
        for text in ["fernhollow brewery", "ashby", "elmstead"] { _ = try resolve(text, settings: settings) }
        #expect(
            notes.withLock { $0 }
                == ["using Fernhollow for \"fernhollow brewery\"", "using Ashby and 1 more nearby for \"ashby\""])
    }

    @Test func theEndOfACompoundIsFoundAndOffered() throws {
        #expect(try feeds.database.search(SearchQuery("klinik")).rows.map(\.id).sorted() == ["eye", "skin"])
        let error = try #require(throws: TransitError.self) { try resolve("klinik") }
        #expect(error.candidates.map(\.[0].id).sorted() == ["eye", "skin"])
    }

    @Test func aWrongLetterInAScriptWithoutSpacesGetsASuggestion() throws {
        let error = try #require(throws: TransitError.self) { try resolve("東青羽駅") }
        #expect(error.candidates.map(\.[0].id).sorted() == ["east-exit", "west-exit"])
    }

    @Test func searchSparesTheSameWords() throws {
        #expect(try feeds.database.search(SearchQuery("place de l'opéra")).rows.map(\.id) == ["opera"])
    }
}
