import TestSupport
import Testing
import TransitKit

/// The stops lie due north of each other: B is 1,112 m from A, and C is 3,336 m from A.
struct StatsTests {
    private func query(between window: String? = nil, every minutes: Int? = nil) throws -> StatsQuery {
        var query = StatsQuery(
            window: try window.map(TimeWindow.init(parsing:)), maxHeadway: minutes.map { .seconds($0 * 60) })
        query.includesPaths = true
        return query
    }

    private func minutes(_ headways: Headways?) -> [Int?] {
        [headways?.meanSeconds, headways?.medianSeconds, headways?.longestSeconds].map { $0.map { $0 / 60 } }
    }

    private static let twoWays = TestFeed(trips: [
        "n1,R,daily,0,x: A 08:00 B 08:10 C 08:20", "n2,R,daily,0,y: A 08:10 B 08:20 C 08:30",
        "n3,R,daily,0,z: B 08:30 C 08:40", "n4,R,daily,0,x: A 09:00 B 09:10 C 09:20",
        "s1,R,daily,1,x: C 08:30 B 08:40 A 08:50", "t1,S,daily,0,y: C 08:30 A 08:45",
    ])

    @Test func aRouteHasItsTotalsAndTheHeadwaysOfEachDirection() throws {
        let feeds = try TestDatabase(Self.twoWays)
        let rows = try feeds.database.routeStats(query()).rows
        #expect(rows.map(\.route.id) == ["R", "S"])
        let totals = rows[0].totals
        #expect(totals.trips == 5 && totals.revenueHours == 1.5 && totals.revenueKilometers == 15.57)
        #expect(totals.speed == 10.38 && totals.peakTrips == 2 && totals.peakVehicles == 2)
        #expect(
            [totals.firstDepartureTime, totals.lastDepartureTime, totals.lastArrivalTime]
                == ["08:00:00", "09:00:00", "09:20:00"])
        // At B, which the short trip leaves too: 08:10, 08:20, 08:30 and 09:10.
        #expect(minutes(rows[0].direction0) == [20, 10, 40])
        #expect(rows[0].direction1?.departures == 1 && rows[0].direction1?.meanSeconds == nil)
        #expect(rows[1].direction1 == nil)

        let network = try #require(feeds.database.networkStats(query()).rows.first)
        #expect([network.routeCount, network.stopCount, network.departures, network.totals.trips] == [2, 3, 10, 6])
        #expect(network.totals.peakTrips == 3 && network.totals.peakVehicles == 3)
    }

    @Test func aRunToTheDepotIsNoService() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id\nR,daily,T\nR,daily,empty\n",
                "stop_times.txt": """
                trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type
                T,08:00:00,08:00:00,A,1,0,1
                T,08:30:00,08:30:00,C,2,1,0
                empty,09:00:00,09:00:00,C,1,1,1
                empty,10:00:00,10:00:00,A,2,1,1
                """,
            ]))
        let totals = try #require(feeds.database.networkStats(query()).rows.first).totals
        #expect(totals.trips == 1 && totals.revenueHours == 0.5 && totals.revenueKilometers == 3.34)
        let day = try #require(feeds.database.calendar(CalendarQuery()).rows.first)
        #expect(day.trips == 1 && day.isTypical)
    }

    @Test func aVehicleThatWaitsForItsNextTripCounts() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: [
                "a,R,daily,0,x: A 08:00 C 08:20", "b,R,daily,0,y: A 08:25 C 08:45", "c,S,daily,0,x: C 08:30 A 08:50",
            ]))
        let rows = try feeds.database.routeStats().rows
        #expect(rows.map(\.totals.peakTrips) == [1, 1] && rows.map(\.totals.peakVehicles) == [2, 1])
        let blockless = try TestDatabase(TestFeed())
        #expect(try blockless.database.routeStats().rows.map(\.totals.peakVehicles) == [nil])
    }

    /// Each letter is the block of one trip, and `-` is none.
    @Test(arguments: [("xxxxxxxxx-", 2), ("xx--------", nil), ("abcdefghij", nil)] as [(String, Int?)])
    func vehiclesAreCountedOnlyWhereBlocksTell(blocks: String, vehicles: Int?) throws {
        let trips = zip([10, 11, 12, 13, 14, 15, 16, 17, 19, 18], blocks).map { hour, block in
            "t\(hour),R,daily,0\(block == "-" ? "" : ",\(block)"): A \(hour):00 C \(hour):20"
        }
        let feeds = try TestDatabase(TestFeed(trips: trips))
        #expect(try feeds.database.networkStats().rows[0].totals.peakVehicles == vehicles)
    }

    @Test func directionsAreToldApartWithoutTheirIDs() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: [
                "a,R,daily: A 08:00 B 08:10 C 08:20", "b,R,daily: A 08:30 B 08:40 C 08:50",
                "c,R,daily: C 08:15 B 08:25 A 08:35", "d,R,daily: C 08:35 B 08:45",
            ]))
        let row = try #require(feeds.database.routeStats().rows.first)
        #expect(minutes(row.direction0) == [30, 30, 30] && minutes(row.direction1) == [20, 20, 20])
    }

    @Test(arguments: [
        "traps/frequencies", "traps/loop-and-no-pickup", "traps/blank-times", "traps/past-midnight", "namesakes",
        "demo",
    ])
    func stopsHaveTheDeparturesOfTheirBoards(fixture: String) throws {
        let feeds = try TestDatabase(fixture: fixture)
        let listed = try feeds.database.departures(.allStops(on: .weekday)).rows
        let rows = try feeds.database.stopStats().rows
        #expect(!listed.isEmpty)
        #expect(
            Dictionary(uniqueKeysWithValues: rows.map { ($0.stop.id, $0.headways.departures) })
                == Dictionary(grouping: listed, by: \.stopID).mapValues(\.count))
    }

    @Test(arguments: [
        ("07:00-09:00", 15, ["A", "B"]), ("07:00-09:00", 14, []), ("06:45-09:00", 15, ["A"]),
        ("06:44-09:00", 15, []), ("07:00-09:01", 15, ["B"]),
    ])
    func theEdgesOfTheWindowCount(window: String, most: Int, expected: [String]) throws {
        let frequencies = "trip_id,start_time,end_time,headway_secs\nT,07:00:00,09:00:00,900\n"
        let feeds = try TestDatabase(TestFeed(["frequencies.txt": frequencies]))
        let query = try query(between: window, every: most)
        let answer = try feeds.database.stopStats(query)
        #expect(answer.rows.map(\.stop.id) == expected && (answer.hint != nil) == expected.isEmpty)
        #expect(try feeds.database.segmentStats(query).rows.map(\.from.id) == expected)
        #expect(try feeds.database.routeStats(query).rows.count == (expected.isEmpty ? 0 : 1))
    }

    @Test func aCallThatLeadsNowhereIsNoDeparture() throws {
        let stopTimes = """
            trip_id,departure_time,stop_id,stop_sequence,drop_off_type
            T,08:00:00,A,1,0
            T,08:10:00,B,2,0
            T,08:20:00,C,3,1
            """
        let feeds = try TestDatabase(TestFeed(["stop_times.txt": stopTimes]))
        #expect(try feeds.database.stopStats().rows.map(\.stop.id) == ["A"])
    }

    @Test func aWindowCountsTheTripsThatStartInItAndThePeakOfAll() throws {
        let feeds = try TestDatabase(Self.twoWays)
        let totals = try feeds.database.routeStats(query(between: "08:05-08:30")).rows.map(\.totals)
        #expect(totals.map(\.trips) == [1] && totals.map(\.peakTrips) == [2])
        #expect(try TimeWindow(parsing: "22:00-2:00") == TimeWindow(parsing: "22:00 - 26:00"))
        for text in ["7-19", "07:00", "07:00-07:00", "07:00-19:60", "30:00-01:00"] {
            #expect(throws: TransitError.self) { try TimeWindow(parsing: text) }
        }
    }

    @Test func filtersAndStations() throws {
        let feeds = try TestDatabase(fixture: "demo")
        var query = StatsQuery()
        (query.stops, query.foldsPlatforms) = (["goerli"], true)
        #expect(
            try feeds.database.stopStats(query).rows.map { "\($0.stop.id) \($0.headways.departures)" } == ["goerli 260"]
        )
        #expect(try feeds.database.segmentStats(query).rows.count == 4)
        query.direction = 1
        #expect(try feeds.database.routeStats(query).rows.map { "\($0.route.id) \($0.totals.trips)" } == ["u1 130"])
        query.modes = [.ferry]
        #expect(try feeds.database.routeStats(query).hint?.contains("no trip of those asked for") == true)
        let expired = try feeds.database.networkStats(StatsQuery(on: Day(parsing: "3000-01-01")))
        #expect(expired.hint?.contains("has expired") == true)
    }

    @Test func tripsThatTakeNoTimeHaveNoSayInTheSpeed() throws {
        let feeds = try TestDatabase(TestFeed(trips: ["a,R,daily: A 08:00 C 08:20", "b,R,daily: A 09:00 C 09:00"]))
        let totals = try #require(feeds.database.networkStats().rows.first).totals
        #expect(totals.speed == 10.01 && totals.tripsTakingNoTime == 1 && totals.revenueKilometers == 6.67)
    }

    @Test func aShortWindowNeedsADepartureInEachDirection() throws {
        let feeds = try TestDatabase(Self.twoWays)
        #expect(try feeds.database.routeStats(query(between: "8am-8.15am", every: 30)).rows.isEmpty)
        #expect(try feeds.database.routeStats(query(between: "8am-9am", every: 60)).rows.count == 2)
        #expect(try TimeWindow(parsing: "7 PM-midnight").description == "19:00-24:00")
    }

    @Test func aHintBlamesTheFilter() throws {
        let feeds = try TestDatabase(Self.twoWays)
        var query = try query(between: "09:00-10:00")
        query.routes = ["S"]
        #expect(try feeds.database.routeStats(query).hint?.hasPrefix("nothing that was asked for") == true)
        query.direction = 1
        #expect(try feeds.database.routeStats(query).hint?.contains("calendar") == true)
    }
}
