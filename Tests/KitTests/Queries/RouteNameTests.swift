import Synchronization
import TestSupport
import Testing
import TransitKit
import TransitQuery

/// Routes by the numbers that riders know them by.
struct RouteNameTests {
    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(
            TestFeed([
                "routes.txt": """
                route_id,route_short_name,route_long_name,route_type
                R,ZV 24,,3\nold,ZV 24,,3\nbus,Bus 5,,3\ntram,Tram 5,,0\nplain,7,,3\nnight,N 7,,3\nu,U1,,1
                out,,14: Harbour Line (Alder - Cedar),3\nback,,14: Harbour Line (Cedar - Alder),3
                loop,,Line 9 Loop,3\nboth,2-3,,3\nfar,,Harbour to Pier 8,3
                """,
                "trips.txt": "route_id,service_id,trip_id\nR,june,T\nold,may,U\nout,june,V\nback,june,W\n",
                "stop_times.txt": TestFeed.stopTimes(
                    ["T", "U", "V", "W"].map { "\($0),08:00:00,08:00:00,A,1\n\($0),08:10:00,08:10:00,B,2" }
                        .joined(separator: "\n")),
                "calendar.txt": TestFeed.calendar(
                    "may,1,1,1,1,1,1,1,20210501,20210520", "june,1,1,1,1,1,1,1,20210601,20210630"),
            ]))
    }

    private func resolve(_ text: String, settings: QuerySettings = QuerySettings()) throws -> String {
        try feeds.database.with(settings: settings).read { schedule in
            try RouteFinder(schedule).routes(named: text, in: schedule.feeds.scope(named: nil))
                .map(\.row.id).sorted().joined(separator: " ")
        }
    }

    @Test(arguments: [
        ("24", "R old"), ("zv24", "R old"), ("14", "back out"), ("9", "loop"), ("7", "plain"), ("u 1", "u"),
        ("14,24", "R back old out"),
    ])
    func aNumberFindsItsRoute(text: String, ids: String) throws {
        #expect(try resolve(text) == ids)
    }

    @Test(arguments: ["5", "4", "1", "3", "23", "8", "zv"])
    func aNumberThatMayBeAnotherRoutesIsRefused(text: String) {
        #expect(throws: TransitError.self) { try resolve(text) }
    }

    @Test(arguments: [
        ("R,6S,,3\nother,R,,3", ["\"R\" is the id of route 6S; route R has the id \"other\""]), ("R,6S,R,3", []),
    ])
    func anIDIsPointedOutOnlyIfItNamesAnotherRoute(rows: String, expected: [String]) throws {
        let routes = "route_id,route_short_name,route_long_name,route_type\n\(rows)"
        let notes = Mutex<[String]>([])
        let settings = QuerySettings(onNote: { note in notes.withLock { $0.append(note) } })
        let namesakes = try TestDatabase(TestFeed(["routes.txt": routes]))
        let found = try namesakes.database.with(settings: settings).read {
            try RouteFinder($0).routes(named: "R", in: $0.feeds.scope(named: nil)).map(\.row.id)
        }
        #expect(found == ["R"])
        #expect(notes.withLock { $0 } == expected)
    }

    @Test func exactMatchingWantsTheWholeName() {
        #expect(throws: TransitError.self) { try resolve("24", settings: QuerySettings(matchesNamesExactly: true)) }
    }

    @Test func aListOfRoutesHasTheirNumbers() throws {
        let error = try #require(throws: TransitError.self) { try feeds.database.position(ofStop: "aldwych") }
        #expect(error.question?.choices.map(\.description) == ["A  Alder  routes 14, ZV 24"])
    }

    @Test func routesOfOneNameHaveOneNextDate() throws {
        let answer = try feeds.database.timetable(
            TimetableQuery(route: "ZV 24", serviceDate: Day(parsing: "2021-05-25")))
        #expect(answer.hint == "route ZV 24 does not run on 2021-05-25; its next date is 2021-06-01")
    }

    @Test func aThousandRoutesOfOneNameHaveOneHint() throws {
        let routes = "route_id,route_short_name,route_type\nR,1,3" + (1...1000).map { "\nidle\($0),RE,2" }.joined()
        let test = try TestDatabase(TestFeed(["routes.txt": routes]))
        let answer = try test.database.timetable(TimetableQuery(route: "RE", serviceDate: Day(parsing: "2021-06-01")))
        #expect(answer.hint?.ranges(of: "route RE does not run on 2021-06-01").count == 1)
    }
}
