import TestSupport
import Testing
import TransitKit

/// Which departures a headway is measured between, and which a window holds.
struct HeadwayTests {
    /// A, B and C lie in a line from south to north, with N beyond them. W and E are either side of B.
    private static let stops = """
        stop_id,stop_name,stop_lat,stop_lon
        A,A,52.5,13.4
        B,B,52.51,13.4
        C,C,52.53,13.4
        N,N,52.6,13.41
        W,W,52.51,13.38
        E,E,52.51,13.42
        """

    /// A trip at each of 08, 09 and 10 o'clock, where `#` stands for the hour.
    private static func hourly(_ trips: String...) -> [String] {
        trips.enumerated().flatMap { index, trip in
            (8...10).map { "t\(index)-\($0)," + trip.replacing("#", with: "\($0)") }
        }
    }

    private func query(_ date: String, between window: String) throws -> StatsQuery {
        try StatsQuery(on: Day(parsing: date), window: TimeWindow(parsing: window))
    }

    @Test(arguments: [
        (
            "both directions of a route", hourly("R,daily,0: A #:00 B #:10 C #:20", "R,daily,1: C #:30 B #:40 A #:50"),
            60
        ),
        ("the same with no direction_id", hourly("R,daily: A #:00 B #:10 C #:20", "R,daily: C #:30 B #:40 A #:50"), 60),
        ("opposite routes", hourly("R,daily,0: A #:00 B #:10 C #:20", "S,daily,0: C #:30 B #:40 A #:50"), 60),
        ("routes that cross", hourly("R,daily,0: A #:00 B #:10 C #:20", "S,daily,0: W #:30 B #:40 E #:50"), 60),
        (
            "a spur",
            hourly("R,daily,0: A #:00 W #:05 B #:10 W #:15 C #:20", "R,daily,1: C #:30 W #:35 B #:40 W #:45 A #:50"), 60
        ),
        ("one way under two ids", hourly("R,daily,0: A #:00 B #:10 C #:20", "S,daily,1: A #:30 B #:40 C #:50"), 30),
        ("routes that part later", hourly("R,daily,0: A #:00 B #:10 W #:20", "S,daily,0: A #:30 B #:40 E #:50"), 30),
        ("an express", hourly("R,daily,0: A #:00 B #:10 C #:20", "S,daily,0: B #:40 N #:50"), 30),
        ("trips that leave together", hourly("R,daily,0: B #:10 C #:20", "S,daily,0: B #:10 C #:20"), 60),
    ])
    func aStopsHeadwayIsForOneWayOfTravel(name: String, trips: [String], minutes: Int) throws {
        let feeds = try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": Self.stops]))
        let headways = try #require(feeds.database.stopStats().rows.first { $0.stop.id == "B" }).headways
        #expect(headways.departures == 6)
        #expect([headways.meanSeconds, headways.medianSeconds] == [minutes * 60, minutes * 60], "\(name)")
    }

    @Test func aRareTripJoinsTheTwoWaysThatItLinks() throws {
        let trips = Self.hourly("R,daily,0: A #:00 B #:10 C #:20", "S,daily,0: W #:30 B #:40 E #:50")
        let feeds = try TestDatabase(
            TestFeed(trips: trips + ["link,R,daily,0: A 11:00 B 11:10 E 11:20"], files: ["stops.txt": Self.stops]))
        #expect(try feeds.database.stopStats().rows.first { $0.stop.id == "B" }?.headways.longestSeconds == 1800)
    }

    @Test func tripsThatLeaveTogetherHaveNoHeadwayBetweenThem() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: Self.hourly("R,daily,0: A #:00 C #:20", "R,daily,0: A #:00 C #:20")))
        let route = try #require(feeds.database.routeStats().rows.first)
        #expect(route.totals.trips == 6 && route.direction0?.medianSeconds == 3600)
        #expect(try feeds.database.segmentStats().rows.map(\.headways.meanSeconds) == [3600])
    }

    @Test func aRouteIsJudgedWhereItIsBusiestWithinTheWindow() throws {
        let evening = (0..<5).map { "late\($0),R,daily,0: C 21:\($0)0 N 21:\($0)5" }
        let feeds = try TestDatabase(
            TestFeed(trips: Self.hourly("R,daily,0: A #:00 B #:10") + evening, files: ["stops.txt": Self.stops]))
        var query = try query("2026-05-11", between: "08:00-11:00")
        query.maxHeadway = .seconds(3600)
        #expect(try feeds.database.routeStats(query).rows.map(\.direction0?.departures) == [3])
    }

    /// 2026-05-11 is a Monday. One night bus is listed under it, and one under Tuesday.
    @Test(arguments: [
        ("2026-05-12", "00:00-04:00", ["00:30:00", "01:30:00"]),
        ("2026-05-11", "22:00-02:00", ["24:30:00", "25:30:00"]),
        ("2026-05-11", "00:00-04:00", []), ("2026-05-12", "24:00-28:00", []),
    ])
    func aWindowIsClockTimeOnItsDate(date: String, window: String, times: [String]) throws {
        let calendar = TestFeed.calendar("mon,1,0,0,0,0,0,0,20260501,20260531", "tue,0,1,0,0,0,0,0,20260501,20260531")
        let feeds = try TestDatabase(
            TestFeed(
                trips: ["a,R,mon,0: A 24:30 C 24:50", "b,R,tue,0: A 01:30 C 01:50"], files: ["calendar.txt": calendar]))
        let query = try query(date, between: window)
        let headways = try [
            feeds.database.stopStats(query).rows.first?.headways,
            feeds.database.segmentStats(query).rows.first?.headways,
            feeds.database.routeStats(query).rows.first?.direction0,
        ]
        for found in headways {
            #expect([found?.firstDepartureTime, found?.lastDepartureTime] == [times.first, times.last])
            #expect(found?.medianSeconds == (times.isEmpty ? nil : 3600))
        }
        let totals = try feeds.database.networkStats(query).rows.first?.totals
        #expect(totals?.trips ?? 0 == times.count && totals?.firstDepartureTime == times.first)
    }

    @Test func aWindowFollowsTheClocksWhenTheyChange() throws {
        let feeds = try TestDatabase(TestFeed(trips: ["a,R,daily,0: A 26:30 C 26:50"]))
        func first(_ window: String) throws -> String? {
            try feeds.database.stopStats(query("2026-03-29", between: window)).rows.first?.headways.firstDepartureTime
        }
        #expect(try first("03:00-04:00") == "03:30:00" && first("00:00-03:00") == nil && first("02:30-03:00") == nil)
    }

    @Test func aWindowIsOnTheClocksOfEachStop() throws {
        let stops =
            "stop_id,stop_name,stop_lat,stop_lon,stop_timezone\nA,A,52.5,13.4,\nB,B,51.5,0,Europe/London\nC,C,51,0,"
        let feeds = try TestDatabase(TestFeed(["stops.txt": stops]))
        let rows = try feeds.database.stopStats(query("2026-05-11", between: "07:00-08:00")).rows
        #expect(rows.map(\.stop.id) == ["B"] && rows.map(\.headways.firstDepartureTime) == ["07:10:00"])
    }
}
