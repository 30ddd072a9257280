import TestSupport
import Testing
import TransitKit

/// Which places an import of streets keeps, and what later changes to the database do to them.
struct PlaceImportTests {
    /// Stop `C` is 2.4 km east of `A`.
    static let feed: TestFeed = TestFeed([
        "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,52.5,13.4\nB,B,52.51,13.4\nC,C,52.5,13.435\n"
    ])

    let store: TestDatabase

    init() throws {
        store = try TestDatabase(Self.feed)
    }

    private func square(_ east: Double, _ north: Double, side: Double = 20) -> [Coordinate] {
        .line((east, north), (east + side, north), (east + side, north + side), (east, north + side), (east, north))
    }

    @Test func addressesComeInEveryWayThatTheyAreMapped() throws {
        var map = TestStreets.grid()
        map.addStreet("Elm Street", .line((0, 400), (1000, 400)))
        map.add(square(100, 410), ["building": "yes", "addr:housenumber": "1"])
        map.addRelation(ofLast: 2, ["type": "associatedStreet"])
        map.add(square(200, 410), ["building": "yes", "addr:housenumber": "3;5", "addr:street": "Elm St"])
        map.addHouse("10", "Elm Street", 400, 380)
        map.addHouse("18", "Elm Street", 800, 380)
        map.add(.line((400, 380), (800, 380)), ["addr:interpolation": "even"])
        map.addNode(at: .meters(east: 0, north: 900), ["addr:housenumber": "7", "addr:place": "Oberdorf"])
        #expect(try store.add(map).placeCount == 11)
        #expect(try store.places("1 elm street") == ["1 Elm Street 110,420"])
        #expect(try store.places("5 elm street") == ["5 Elm Street 210,420"])
        #expect(try store.places("12 elm street") == ["12 Elm Street 500,380"])
        #expect(try store.places("oberdorf 7") == ["Oberdorf 7 0,900"])
    }

    @Test func aLandmarkIsOnePlaceUnderAllItsNames() throws {
        var map = TestStreets.grid()
        map.addPlace("Stadtpark", "leisure=park name:en=Townpark name:etymology=Gustav", 500, 800)
        map.addMultipolygon(
            [square(300, 400, side: 600)], ["leisure": "park", "name": "Stadtpark", "alt_name": "Anger"])
        map.add(square(0, 600), ["amenity": "university", "name": "Universidad Nacional de Colombia"])
        map.addPlace("Stadtpark", "highway=bus_stop", 0, 1500)
        map.addPlace("Far Inn", "amenity=pub", 9000, 0)
        try store.add(map)
        for name in ["stadtpark", "townpark", "anger"] { #expect(try store.places(name) == ["Stadtpark 500,800"]) }
        #expect(try store.places("unc") == ["Universidad Nacional de Colombia 10,610"])
        #expect(try store.places("gustav") + store.places("far inn") == [])
    }

    @Test func anAirportIsAtItsTerminal() throws {
        var map = TestStreets.grid()
        map.add(square(0, 400, side: 2000), ["aeroway": "aerodrome", "name": "Aeroporto Verdi", "iata": "VRD"])
        map.add(square(100, 500), ["aeroway": "terminal", "name": "Partenze"])
        map.addPlace("Airport", "amenity=cafe", -2000, 0)
        try store.add(map)
        #expect(try store.offset(of: "airport") == "110,510")
        #expect(try store.offset(of: "vrd") == "110,510")
    }

    @Test func aNewerExtractReplacesThePlacesOfItsAreaOnly() throws {
        var (west, east, newerWest) = (TestStreets.grid(), TestStreets.grid(from: 2000, to: 3000), TestStreets.grid())
        west.addPlace("Old Forge", "amenity=pub", 400, 100)
        west.addHouse("1", "Elm Street", 200, 100)
        east.addPlace("Corn Mill", "tourism=museum alt_name=Granary", 2400, 100)
        east.addStreet("Oak Street", .line((2000, 0), (2000, 600)))
        east.addHouse("2", "Oak Street", 2010, 100)
        newerWest.addPlace("New Forge", "amenity=pub", 400, 100)
        for map in [west, east, newerWest] { try store.add(map) }
        #expect(try store.places("forge") + store.places("1 elm street") == ["New Forge 400,100"])
        #expect(
            try store.places("granary") + store.places("2 oak st") == ["Corn Mill 2400,100", "2 Oak Street 2010,100"])
    }

    @Test func overlappingExtractsGiveEachPlaceOnce() throws {
        var map = TestStreets.grid(to: 3000)
        map.addStreet("Long Lane", .line((0, 300), (1500, 300), (3000, 300)))
        for east in stride(from: 100.0, to: 3000, by: 200) {
            map.addHouse("\(Int(east))", "Long Lane", east, 290)
            map.addPlace("Kiosk", "shop=kiosk", east, 100)
        }
        let whole = try TestDatabase(Self.feed).add(map).placeCount
        let west = map.extract { $0.longitude < Coordinate.meters(east: 1800, north: 0).longitude }
        let east = map.extract { $0.longitude > Coordinate.meters(east: 1200, north: 0).longitude }
        let counts = try [west, east, west].map { try store.add($0).placeCount }
        #expect(whole == 31 && counts == [19, 31, 31])
    }

    @Test func placesGoWithTheStreetsAndIntoACopyToShip() throws {
        var map = TestStreets.grid()
        map.addPlace("Corn Mill", "tourism=museum", 400, 100)
        try store.add(map)
        try store.add(TestFeed(), named: "second")
        try store.database.compact()
        try store.database.compact(output: store.folder["copy.db"])
        try store.database.removeStreets()
        let copy = TransitDatabase(path: store.folder["copy.db"])
        #expect(try copy.searchPlaces(SearchQuery("corn mill")).rows.map(\.kind.rawValue) == ["museum"])
        #expect(try copy.streets().rows.map(\.placeCount) == [1])
        #expect(try store.database.searchPlaces(SearchQuery("corn")).hint?.contains("come with the streets") == true)
        #expect(try store.rows("SELECT count(*) FROM _places UNION SELECT count(*) FROM _place_words") == ["0"])
    }

    @Test(arguments: 2...3)
    func streetsOfAnEarlierReleaseAskToBeImportedAgain(version: Int) throws {
        let store = try TestDatabase(format: version)
        try store.rows("INSERT INTO _streets VALUES ('old.pbf', 0, 517, 52.4985, 13.392, 52.4995, 13.398)")
        let error = #expect(throws: TransitError.self) { try store.offset(of: "lindenstr 12") }
        #expect(error?.message.contains("import them all again") == true)
        #expect(try store.database.searchPlaces(SearchQuery("linden")).hint?.contains("import them all again") == true)
        try store.database.importStreets(from: [Repository.fixture("streets/demo.osm.pbf")])
        #expect(try store.database.searchPlaces(SearchQuery("linden")).hint == nil)
    }

    @Test(arguments: ["_places SET houses = x'7f'", "_places SET north = 1e12", "_place_words SET names = x'feff7f'"])
    func damageIsAnError(change: String) throws {
        var map = TestStreets.grid()
        map.addHouse("1", "Elm Street", 200, 100)
        try store.add(map)
        try store.rows("UPDATE \(change)")
        #expect(#expect(throws: TransitError.self) { try store.places("1 elm street") }?.code == .database)
    }
}
