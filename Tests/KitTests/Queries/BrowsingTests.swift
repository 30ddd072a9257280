import TestSupport
import Testing
import TransitKit
import TransitLayouts

struct BrowsingTests {
    private let feeds: TestDatabase
    private let tuesday: Day

    init() throws {
        feeds = try TestDatabase(fixture: "namesakes")
        tuesday = try Day(parsing: "2021-06-01")
    }

    @Test func listsRoutesInNaturalOrder() throws {
        #expect(try feeds.database.routes().rows.map(\.name) == ["9", "10", "idle"])
        #expect(try feeds.database.routes(RouteQuery(stop: "oak elm")).rows.map(\.agencyName) == ["Namesake Lines"])
        #expect(try feeds.database.routes(RouteQuery(stop: "parker")).hint == "no trip stops there")
    }

    @Test func drawsTheShapeOrElseFromStopToStop() throws {
        var query = RouteQuery()
        (query.includesPaths, query.includesStops) = (true, true)
        let routes = try feeds.database.routes(query).rows
        #expect(routes[0].paths?.map { $0.map(\.longitude) } == [[13.4, 13.35, 13.3]])
        #expect(routes[0].stops?.map(\.id) == ["hub2", "church-w", "gorli"])
        #expect(routes.map(\.paths?.count) == [1, 3, 0])
        #expect(try feeds.database.path(ofTrip: "short").map(\.latitude) == [52.51, 52.54])
    }

    @Test func listsATripOnADate() throws {
        let rows = try feeds.database.trip(TripQuery(id: "south", serviceDate: tuesday)).rows
        #expect(rows.map(\.stopID) == ["park", "oak-s", "hub2"])
        #expect(rows.last?.arrivesAt?.description == "2021-06-01T09:15:00+02:00")
        let idle = try feeds.database.trip(TripQuery(id: "south", serviceDate: Day(parsing: "2021-06-06")))
        #expect(idle.hint == "the trip does not run on 2021-06-06; its next date is 2021-06-07")
    }

    @Test func withNoDateATripIsOnItsNextOrElseItsLast() throws {
        let feeds = try TestDatabase(fixture: "traps/calendar-exceptions")
        func first(_ id: String) throws -> TripStop {
            try #require(try feeds.database.trip(TripQuery(id: id)).rows.first)
        }
        #expect(try first("weekday").serviceDate == CivilDate("2021-06-08"))
        let wait = try #require(try first("sunday").departsAt).unixTime - feeds.database.read { $0.now }
        #expect((-700...7 * 86_400 + 3600).contains(wait))
        #expect(try first("never").departsAt == nil && first("never").departureTime == "08:00:00")
    }

    @Test func picksOneRunOfAFrequency() throws {
        let feeds = try TestDatabase(fixture: "traps/frequencies")
        var query = TripQuery(id: "headway", serviceDate: tuesday)
        #expect(try feeds.database.trip(query).rows.map(\.departureTime) == ["08:00:00", "08:05:00", "08:09:00"])
        query.startTime = "8:01"
        #expect(try feeds.database.trip(query).rows.last?.startTime == "08:10:00")
    }

    @Test func aTripKeepsItsRowsWithoutTimes() throws {
        let feeds = try TestDatabase(fixture: "traps/blank-times")
        let rows = try feeds.database.trip(TripQuery(id: "loose-ends")).rows
        #expect(rows.map(\.arrivalTime) == [nil, "11:00:00", nil, nil])
    }

    @Test func laysOutATimetable() throws {
        let rows = try feeds.database.timetable(TimetableQuery(route: "10", serviceDate: tuesday)).rows
        let grids = TimetableGrid.grids(from: rows)
        #expect(
            grids.map { $0.lines.compactMap(\.stopID) } == [
                ["hub1", "oak-n", "church-e", "lost", "park"], ["park", "oak-s", "hub2"],
            ])
        #expect(
            grids.first?.columns.map { $0.map { $0?.time?.clockText ?? "-" }.joined(separator: " ") } == [
                "- 08:02 - 08:04 08:12", "08:00 08:05 08:10 - 08:15",
            ])
        let sunday = TimetableQuery(route: "10", serviceDate: try Day(parsing: "2021-06-06"), direction: 1)
        #expect(
            try feeds.database.timetable(sunday).hint
                == "route 10 in direction 1 does not run on 2021-06-06; its next date is 2021-06-07")
    }

    @Test func aGridKeepsBothVisitsOfALoopAndEachRunOfAFrequency() throws {
        func grid(_ trap: String) throws -> TimetableGrid? {
            let feeds = try TestDatabase(fixture: "traps/\(trap)")
            return TimetableGrid.grids(
                from: try feeds.database.timetable(TimetableQuery(route: "R", serviceDate: tuesday)).rows
            ).first
        }
        #expect(try grid("loop-and-no-pickup")?.lines.map(\.stopID) == ["a", "b", "c", "a"])
        #expect(try grid("frequencies")?.columns.count == 5)
    }
}
