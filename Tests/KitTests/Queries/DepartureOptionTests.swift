import Foundation
import TestSupport
import Testing
import TransitKit

struct DepartureOptionTests {
    private let feeds: TestDatabase
    private let tuesday: Moment

    init() throws {
        feeds = try TestDatabase(fixture: "namesakes")
        tuesday = try Moment(parsing: "2021-06-01")
    }

    private func answer(_ stop: String, _ change: (inout DepartureQuery) throws -> Void) throws -> Answer<Departure> {
        var query = DepartureQuery(stop: stop, at: tuesday)
        try change(&query)
        return try feeds.database.departures(query)
    }

    @Test func aPlatformWithNoPositionIsNearWhereItsStationIs() throws {
        let stops = "stop_id,stop_lat,stop_lon,location_type,parent_station\nS,1,1,1,\nA,,,0,S\nB,2,2,,\nC,3,3,,\n"
        let store = try TestDatabase(TestFeed(["stops.txt": stops]))
        let query = DepartureQuery(near: Coordinate(latitude: 1, longitude: 1))
        #expect(try store.database.departures(query).rows.map(\.stopID) == ["A"])
    }

    @Test func filtersByRouteModeAndDirection() throws {
        #expect(try answer("hub") { $0.routes = ["ÉGLISE express"] }.rows.map(\.tripID) == ["tram"])
        #expect(try answer("hub") { $0.routes = ["10", "tram"] }.rows.map(\.tripID) == ["north", "tram"])
        #expect(try answer("hub") { $0.modes = [.bus] }.rows.map(\.tripID) == ["north"])
        #expect(try answer("oak st & elm st") { $0.direction = 1 }.rows.map(\.tripID) == ["south"])
        let error = #expect(throws: TransitError.self) { try answer("hub") { $0.routes = ["oak"] } }
        #expect(error?.advice.last == "  bus  10  Oak Line")
    }

    @Test func saysWhenTheLimitCutsRows() throws {
        let (cut, whole) = (try answer("hub") { $0.limit = 1 }, try answer("hub") { $0.limit = 2 })
        #expect(cut.rows.map(\.tripID) == ["north"] && cut.isTruncated)
        #expect(whole.rows.count == 2 && !whole.isTruncated)
        #expect(try answer("hub") { $0.within = .seconds(14 * 86_400) }.rows.count == 24)
    }

    @Test func listsEveryStopNearAPoint() throws {
        let query = DepartureQuery(near: Coordinate(latitude: 52.505, longitude: 13.4), radius: 600, at: tuesday)
        #expect(try feeds.database.departures(query).rows.map(\.stopID) == ["hub1", "oak-n", "oak-n", "hub2"])
    }

    @Test func streamsAWholeDayTripByTrip() throws {
        var query = DepartureQuery.allStops(on: try Day(parsing: "2021-06-01"))
        var trips: [String] = []
        #expect(try feeds.database.forEachDeparture(query) { trips.append($0.tripID) }.rowCount == 9)
        #expect(zip(trips, trips.dropFirst()).count { $0 != $1 } == 3)
        query.limit = 8
        #expect(try feeds.database.departures(query).isTruncated)
    }

    @Test(arguments: [
        (
            "hub", "2022-01-01",
            #"feed "default" has expired: its service ran from 2021-01-01 to 2021-12-31; try `at` set to 2021-12-25T08:00"#
        ),
        (
            "hub", "2020-01-01",
            #"feed "default" has not begun: its service runs from 2021-01-01 to 2021-12-31; "#
                + "the next departure is at 2021-01-01 08:00; try `at` set to 2021-01-01T08:00"
        ),
        ("hub", "2021-06-05 12:00", "the next departure is at 2021-06-07 08:00; try `at` set to 2021-06-07T08:00"),
        ("hub", "2021-12-31 12:00", "the timetable has no later departure here; try `at` set to 2021-01-01T08:00"),
        ("gorli", "2021-06-01", "trips only arrive here; `listsArrivals` lists them"),
        ("parker", "2021-06-01", "no trip stops here"),
    ])
    func hintsWhyThereAreNoRows(stop: String, at: String, hint: String) throws {
        let found = try answer(stop) { $0.at = try Moment(parsing: at) }
        #expect(found.rows.isEmpty && found.hint == hint)
    }

    @Test func refusesWhatIsOutOfRange() throws {
        func code(_ change: (inout DepartureQuery) throws -> Void) -> TransitError.Code? {
            #expect(throws: TransitError.self) { try answer("hub", change) }?.code
        }
        #expect(try answer("hub") { $0.within = .seconds(366 * 86_400) }.rows.count == 368)
        #expect(code { $0.within = .seconds(366 * 86_400 + 1) } == .invalidArgument)
        #expect(code { $0.within = .seconds(Int.max) * 2 } == .invalidArgument)
        #expect(code { $0.within = .seconds(-1) } == .invalidArgument)
        #expect(code { $0.at = .unixTime(.max) } == .invalidArgument)
        #expect(code { $0.at = .local(hour: .max) } == .invalidArgument)
        #expect(code { $0.limit = -1 } == .invalidArgument)
        #expect(code { $0.direction = 2 } == .invalidArgument)
        #expect(code { $0.serviceDate = .today } == .invalidArgument)
        #expect(code { $0.feed = "other" } == .notFound)
    }
}
