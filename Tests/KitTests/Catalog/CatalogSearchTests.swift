import TestSupport
import Testing
import TransitKit

struct CatalogSearchTests {
    private let catalog = MobilityCatalog(source: TestCatalog.path)

    private func ids(_ query: CatalogQuery) throws -> [String] {
        try catalog.find(query).rows.map(\.id)
    }

    @Test(arguments: [
        ("berlin", "mdb-782"), ("Berlin, Germany", "mdb-782"), ("berlin deutschland", "mdb-782"),
        ("berlin airport shuttle", "mdb-1"), ("vbb", "mdb-782"), ("MDB-3", "mdb-782"),
        // Only a shuttle bears the town's name. Its operator is filed under a suburb.
        ("millbrook oregon", "mdb-21"), ("millbrook or", "mdb-21"), ("millbrook me", "mdb-23"), ("me", "mdb-23"),
        ("Millbrook, M.E.", "mdb-23"),
        ("three rivers light rail", "mdb-22"), ("penalba", "mdb-30"), ("PEÑALBA buses", "mdb-30"),
        ("st roque", "mdb-31"), ("prague", "mdb-11"), ("praha", "mdb-11"), ("norway", "mdb-10"), ("norge", "mdb-10"),
        // No row names it, but the tz database does.
        ("oslo", "mdb-10"),
    ])
    func theMainOperatorComesFirst(words: String, id: String) throws {
        let answer = try catalog.find(CatalogQuery(words))
        #expect(answer.rows.first?.id == id)
        #expect(answer.hint == nil)
    }

    @Test(arguments: [
        (52.52, 13.405, "mdb-782"), (44.02, -121.02, "mdb-21"), (50.08, 14.43, "mdb-11"), (60.39, 5.32, "mdb-10"),
        (-16.8, 179.9, "mdb-40"), (-16.8, -179.75, "mdb-40"),
    ])
    func aPositionFindsItsOperator(latitude: Double, longitude: Double, id: String) throws {
        #expect(try ids(CatalogQuery(near: Coordinate(latitude: latitude, longitude: longitude))).first == id)
    }

    @Test(arguments: [("quebec city", "mdb-1"), ("qc", "mdb-2"), ("ketchum", "mdb-6"), ("panama", nil)])
    func namesakesAndStrayBoxesDoNotMislead(words: String, id: String?) throws {
        let folder = try TemporaryFolder()
        let edges = ["minimum_latitude", "maximum_latitude", "minimum_longitude", "maximum_longitude"]
        let list = """
            id,data_type,location.subdivision_name,location.municipality,provider,urls.direct_download,\
            \(edges.map { "location.bounding_box.\($0)" }.joined(separator: ","))
            mdb-1,gtfs,Quebec,Quebec City,Capital Lines,x,46.7,46.9,-71.5,-71.1
            mdb-2,gtfs,Quebec,Montreal,Island Metro,x,45.4,45.7,-73.9,-73.5
            mdb-3,gtfs,Quebec,Laval,North Shore,x,45.5,45.7,-73.9,-73.6
            mdb-4,gtfs,Quebec,Longueuil,South Shore,x,45.4,45.6,-73.6,-73.3
            mdb-5,gtfs,Quebec,Brossard,Brossard QC Lines,x,45.4,45.6,-73.7,-73.3
            mdb-6,gtfs,Idaho,Ketchum,Hill Lines,x,0,43.7,-114.4,0
            """
        let answer = try MobilityCatalog(source: folder.write("list", list.utf8)).find(CatalogQuery(words))
        #expect(answer.rows.first?.id == id)
    }

    @Test func namesakesAreAllListed() throws {
        #expect(try Set(ids(CatalogQuery("millbrook"))) == ["mdb-20", "mdb-21", "mdb-22", "mdb-23"])
    }

    @Test func anOperatorsNameListsOnlyItsFeeds() throws {
        #expect(try ids(CatalogQuery("tra")) == ["mdb-21", "mdb-22"])
    }

    @Test(arguments: [("milbrook maine", "mdb-23", "names like it"), ("bergen norway", "mdb-10", #"for "norway""#)])
    func aGuessIsOwnedUpTo(words: String, id: String, hint: String) throws {
        let answer = try catalog.find(CatalogQuery(words))
        #expect(answer.rows.first?.id == id && answer.hint?.contains(hint) == true)
    }

    @Test func whatIsNotListedGivesAHint() throws {
        for query in [CatalogQuery("atlantis"), CatalogQuery(near: Coordinate(latitude: -60, longitude: 0))] {
            let answer = try catalog.find(query)
            #expect(answer.rows.isEmpty && answer.hint?.contains("try the") == true)
        }
    }

    @Test func aCountrysFeedIsNotPlacedAbroad() async throws {
        let feed = try #require(await catalog.find(CatalogQuery("norway")).rows.first)
        #expect(feed.countryCode == "NO" && feed.municipality == nil)
    }

    @Test(arguments: [CatalogQuery("?"), CatalogQuery(near: Coordinate(latitude: 91, longitude: 0))])
    func aSenselessQueryIsRefused(query: CatalogQuery) {
        #expect(#expect(throws: TransitError.self) { try ids(query) }?.code == .invalidArgument)
    }

    @Test(arguments: [
        ("mdb-99", true), ("tld-288_1", true), ("jbda-town-bus", true), ("own-list", true), ("mdb-782.zip", false),
        ("./mdb-782", false), ("vbb-2026", false), ("mdb-feed", false), ("mdb", false), ("-", false), ("", false),
    ])
    func onlyAnIDIsTakenForOne(text: String, isID: Bool) {
        #expect(catalog.takesAsID(text) == isID)
    }

    @Test func aFaultyRowIsLeftOutAndCounted() throws {
        let folder = try TemporaryFolder()
        let list = "id,data_type,provider,urls.direct_download\nmdb-1,gtfs,Alder, Inc,x\nmdb-2,gtfs,Alder,x\n"
        let answer = try MobilityCatalog(source: folder.write("list", list.utf8)).find(CatalogQuery("alder"))
        #expect(answer.rows.map(\.id) == ["mdb-2"] && answer.hint?.contains("line 2") == true)
    }

    @Test func aBoxIsReadAsASpreadsheetSavesItOrReported() throws {
        let folder = try TemporaryFolder()
        let edges = ["minimum_latitude", "maximum_latitude", "minimum_longitude", "maximum_longitude"]
        let list = """
            id;data_type;provider;urls.direct_download;\(edges.map { "location.bounding_box.\($0)" }.joined(separator: ";"))
            mdb-1;gtfs;Alder;x;1,5;2;−4,5;-4
            mdb-2;gtfs;Alder;x;1;2;(5);(4)
            """
        let answer = try MobilityCatalog(source: folder.write("list", list.utf8)).find(CatalogQuery("alder"))
        #expect(answer.rows.map(\.bounds) == [BoundingBox(south: 1.5, west: -4.5, north: 2, east: -4)])
        #expect(answer.hint?.contains("line 3") == true)
    }
}
