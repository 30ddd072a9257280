import Synchronization
import TestSupport
import Testing
import TransitKit

/// Which stop or place some typed words mean.
struct PlaceNameTests {
    let store: TestDatabase

    init() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon
            A,Alder,52.5,13.4
            B,Birch Library North Gate,52.51,13.4
            C,Corn Exchange Park and Ride,52.53,13.4
            D,Zoological Garden,52.52,13.4
            E,"Elmton, Abbey",52.505,13.41
            F,"Oberdorf, Abbey",52.54,13.41
            G,Mill Pond Lane End,52.505,13.39
            H,Fernhollow,52.515,13.42

            """
        store = try TestDatabase(TestFeed(["stops.txt": stops]))
        var map = TestStreets.grid()
        map.addStreet("North High Street", .line((0, 200), (0, 600), (0, 1000)))
        map.addStreet("West 5th Avenue", .line((0, 600), (600, 600)))
        map.addStreet("Calle 18", .line((1000, 0), (1000, 400), (1000, 800)))
        map.addStreet("Calle 18", .line((-2500, 0), (-2500, 400)))
        map.addStreet("Carrera 14", .line((1000, 400), (1400, 400)))
        map.addStreet("Via XXIV Maggio", .line((1400, 1000), (1400, 1200)))
        map.addHouse("12", "North High Street", 10, 300, town: "Elmton")
        map.addHouse("90-B", "North High Street", 10, 900, town: "Elmton")
        map.addHouse("7", "West 5th Avenue", 500, 610)
        map.addHouse("14-01", "Calle 18", 1010, 410)
        map.addHouse("14-61", "Calle 18", 1010, 470)
        map.addHouse("1", "Hauptstraße", 2000, 0, town: "Oberdorf")
        map.addHouse("1", "Hauptstraße", 2000, 2500, town: "Unterdorf")
        map.addPlace("Alder", "amenity=hospital", 2500, 1000)
        map.addPlace("Birch Library", "amenity=library", 100, 1200)
        map.addPlace("Corn Exchange", "amenity=theatre", -1000, 0)
        map.addPlace("Zoo", "amenity=bar", -1000, 500)
        map.addPlace("Sun Bakery", "shop=bakery", 20, 800)
        map.addPlace("Sun Bakery", "shop=bakery", 1020, 100)
        map.addPlace("Riverside", "place=suburb", -1500, 2000)
        map.addPlace("Riverside", "amenity=cafe", -1500, -1000)
        map.addPlace("Fort Point", "historic=fort", -2000, 1000)
        map.addPlace("Fort Point - Stop 4", "amenity=ferry_terminal", -2000, 1500)
        map.addPlace("Alder Junction Hotel", "tourism=hotel", 2500, 1500)
        map.addPlace("Abbey", "tourism=attraction", 2500, -1000)
        map.addPlace("Mill Pond", "leisure=park", 2500, -500)
        map.addPlace("Mill Pond", "leisure=park", -2500, 2500)
        map.addPlace("Fernhollow Brewery", "amenity=pub", -2000, -1000)
        map.addPlace("FC Union Elmton", "leisure=pitch", -2000, -500)
        map.addPlace("Larkspur Hall", "amenity=theatre", -2000, 0)
        try store.add(map)
    }

    @Test func aTownBeatsAStopFarAwayThatIsNamedForIt() throws {
        let stops =
            "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nB,Marton Dam,52.7,13.4\nC,Oakby Church,52.51,13.4"
        let towns = try TestDatabase(TestFeed(["stops.txt": stops]))
        var map = TestStreets.grid()
        map.addPlace("Marton", "place=town", 1000, 0)
        map.addPlace("Oakby", "place=town", -1000, 0)
        try towns.add(map)
        #expect(try towns.offset(of: "marton") == "1000,0")
        #expect(try towns.database.position(ofStop: "oakby") == Coordinate(latitude: 52.51, longitude: 13.4))
    }

    @Test(arguments: [
        ("12 north high street", "10,300"), ("12 N High St", "10,300"), ("high st 12", "10,300"),
        ("90b high st", "10,900"), ("7 w fifth ave", "500,610"), ("12 N High St apt 4, Elmton, OH 43210", "10,300"),
        ("12 nort hihg street", "10,300"), ("calle 18 14-01", "1010,410"), ("Cl. 18 No. 14 61", "1010,470"),
        ("calle 18 # 14-50", "1010,470"), ("hauptstr. 1, unterdorf", "2000,2500"),
        ("oberdorf hauptstrasse 1", "2000,0"),
        ("7 w 5th ave, some town", "500,610"), ("high & 5th", "0,600"), ("corner of 5th ave and high st", "0,600"),
        ("calle 18 con carrera 14", "1000,400"), ("calle 18 carrera 14", "1000,400"), ("via 24 maggio", "1400,1100"),
        ("sun bakery calle 18", "1020,100"), ("sun bakery high st", "20,800"), ("riverside", "-1500,2000"),
        ("fort point", "-2000,1000"), ("riverside cafe", "-1500,-1000"),
        ("hauptstr 1, Altstadt, 9490 Unterdorf, Liechtenstein", "2000,2500"), ("12 high st, Elmton OH, USA", "10,300"),
        ("high st no. 12 int. 3", "10,300"), ("high st 12, C.P. 68000", "10,300"), ("via 24 maggio s/n", "1400,1100"),
    ])
    func aPlaceIsFoundAsPeopleTypeIt(text: String, offset: String) throws {
        #expect(try store.offset(of: text) == offset)
    }

    @Test(arguments: [
        ("alder", "0,0"), ("alder junction", "0,0"), ("aldre", "0,0"), ("birch library", "0,1110"), ("zoo", "0,2220"),
        ("corn", "0,3340"),
        ("corn exchange", "-1000,0"), ("alder hospital", "2500,1000"),
    ])
    func aStopWinsUnlessAPlaceElsewhereFitsBetter(text: String, offset: String) throws {
        #expect(try store.offset(of: text) == offset)
    }

    @Test(arguments: [
        "12 high st, faraway", "riverside station", "99999999999999999999 nowhere", "&", "high & calle 18",
        "12 high st, Elmton Heights, USA", ",", "s/n", "uniplatz", "larkspru",
    ])
    func nothingIsTakenForWhatTheMapLacks(text: String) {
        #expect(#expect(throws: TransitError.self) { try store.offset(of: text) }?.code == .notFound)
    }

    @Test(arguments: ["sun bakery", "hauptstr 1"])
    func twinsGetAQuestionThatCanBeAnswered(text: String) throws {
        let error = try #require(#expect(throws: TransitError.self) { try store.offset(of: text) })
        let choices = try #require(error.question?.choices)
        #expect(error.code == .ambiguous && choices.count == 2)
        #expect(error.candidates.isEmpty && Set(error.places.map(\.context)).count == 2)
        var settings = QuerySettings()
        settings.chosenStopIDs[text] = choices[1].stopIDs
        #expect(try store.database.with(settings: settings).position(ofStop: text) == error.places[1].coordinate)
        #expect(try store.database.position(ofStop: choices[0].stopIDs[0]) == error.places[0].coordinate)
    }

    @Test(arguments: [
        ("abbey", ["E", "F"], []), ("mill pond", ["G"], ["Mill Pond", "Mill Pond"]),
        ("fernhollow brewrey", ["H"], ["Fernhollow Brewery"]),
    ])
    func placesHideNoStop(text: String, stopIDs: [String], places: [String]) throws {
        let error = try #require(throws: TransitError.self) { try store.offset(of: text) }
        #expect(error.candidates.map(\.[0].id) == stopIDs && error.places.map(\.name) == places)
        #expect(error.question?.choices.count == stopIDs.count + places.count)
    }

    @Test func aMissingNumberGivesTheNearestWithANote() throws {
        let notes = Mutex<[String]>([])
        let database = store.database.with(settings: QuerySettings { note in notes.withLock { $0.append(note) } })
        #expect(try database.position(ofStop: "20 high st") == .meters(east: 10, north: 300))
        #expect(
            notes.withLock { $0 } == ["the map has no number 20 there; the nearest is 12 North High Street (Elmton)"])
    }

    @Test func exactMatchingMakesNoGuess() throws {
        let database = store.database.with(settings: QuerySettings(matchesNamesExactly: true))
        #expect(try database.position(ofStop: "12 north high street") == .meters(east: 10, north: 300))
        for text in ["20 north high street", "sun bakry", "7 west fifth avenue"] {
            #expect(throws: TransitError.self) { try database.position(ofStop: text) }
        }
    }

    @Test func journeysBoardsAndSavedNamesNameThePlace() async throws {
        let morning = try Moment(parsing: "2021-06-01 07:30")
        let library = try #require(await store.database.searchPlaces(SearchQuery("birch lib")).rows.first)
        try await store.database.save("12 high st", as: "home")
        let plan = try await store.database.plan(PlanQuery(from: "@home", to: .place(library), at: morning))
        let legs = try #require(plan.rows.first?.legs)
        #expect(legs.first?.from.placeName == "12 North High Street" && legs.last?.to.placeName == "Birch Library")
        let board = try await store.database.perform { try $0.board(DepartureQuery(stop: "12 high st", at: morning)) }
        #expect(board.subject?.placeName == "12 North High Street" && board.subject?.stopNames == ["Alder"])
    }
}
