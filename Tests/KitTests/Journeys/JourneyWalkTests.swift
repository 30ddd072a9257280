import TestSupport
import Testing
import TransitKit

struct JourneyWalkTests {
    @Test func aJourneyMayBeginAndEndWithAWalk() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 B 8:00 C 8:10"))
        let legs = try #require(feeds.plan("B2", "52.202,13.4").rows.first).legs
        #expect(legs.map(\.mode) == [.walk, .bus, .walk])
        #expect(legs.map(\.durationSeconds) == [89, 600, 178])
        #expect(legs.map(\.distance) == [111.2, nil, 222.4])
        #expect(legs[0].arrivesAt == legs[1].departsAt)
        #expect(legs.map(\.to.stop?.id) == ["B", "C", nil])
    }

    @Test func aJourneyMayBeOneWalkWhichOnlyAFasterRideJoins() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 B2 7:01 B3 7:02"))
        #expect(try feeds.journeys("B2", "B3") == ["07:01 t1 07:02", "07:00 walk 07:04"])
        #expect(try feeds.journeys("B2", "B3", at: "2021-06-01 06:55") == ["06:55 walk 06:59"])
        #expect(try feeds.journeys("1,1", "1.001,1") == ["07:00 walk 07:01"])
    }

    @Test func twoWalksNeverFollowEachOther() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10", "b1 B3 9:00 C 9:10"))
        #expect(try feeds.journeys("A", "C").isEmpty)
        #expect(try feeds.journeys("A", "B3").isEmpty)
        #expect(try feeds.journeys("B", "C").isEmpty)
        #expect(try feeds.journeys("A", "C") { $0.options.maxWalk = 445 } == ["08:00 a1 walk b1 09:10"])
    }

    @Test func aLaterRideToAStopAllowsAWalkThatAnEarlierWalkThereDoesNot() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10", "b1 A 8:00 B2 8:30"))
        #expect(try feeds.journeys("A", "B3") == ["08:00 b1 walk 08:34"])
    }

    @Test func ofJourneysThatTieTheOneWithLessWalkingIsGiven() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10 B2 8:11", "b1 B3 8:30 B2 8:31 B 8:32 C 8:40"))
        #expect(try feeds.journeys("A", "C") == ["08:00 a1 b1 08:40"])
        #expect(
            try feeds.journeys("A", "C", at: "2021-06-01 09:00") { $0.arrivesByTime = true } == ["08:00 a1 b1 08:40"])
    }

    @Test func platformsOfOneStationAreJoinedHoweverFarApart() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 H1 8:10", "b1 H2 8:17 C 8:30", "b2 H2 8:18 C 8:40"))
        #expect(try feeds.journeys("A", "C") { $0.options.maxWalk = 0 } == ["08:00 a1 walk b2 08:40"])
        #expect(try feeds.journeys("H", "C") == ["08:17 b1 08:30"])
        #expect(try feeds.journeys("A", "H") == ["08:00 a1 08:10"])
    }

    @Test func aStopWithNoPositionHasChangesButNoWalks() throws {
        let stops = TestFeed.journeyStops + "\nX,Somewhere\nY,Elsewhere"
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 X 8:10", "b1 X 8:20 C 8:30", "c1 Y 8:20 D 8:30", replacing: ["stops.txt": stops])
        )
        #expect(try feeds.journeys("A", "C") == ["08:00 a1 b1 08:30"])
        #expect(try feeds.journeys("A", "D").isEmpty)
    }

    @Test(arguments: [("-16.8,179.9995", "-16.8,-179.9995"), ("89.9995,10", "89.9995,-170"), ("-90,0", "-89.999,180")])
    func aWalkCrossesTheDateLineAndThePoles(first: String, second: String) throws {
        let stops = TestFeed.journeyStops + "\nX,X,\(first)\nY,Y,\(second)"
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 X 8:10", "b1 Y 8:20 C 8:30", replacing: ["stops.txt": stops]))
        #expect(try feeds.journeys("A", "C") == ["08:00 a1 walk b1 08:30"])
    }

    /// So many stops are not listed for each other, whether or not they are one station.
    @Test(arguments: ["", "H"])
    func aCrowdOfStopsInOneSpotHasItsWalks(station: String) throws {
        let crowd = (0..<450).map { "\nX\($0),X,\(53.005 + Double($0) / 1e5),13.4,0,\(station)" }.joined()
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 X0 8:10", "b1 X300 8:14 C 8:30", "b2 X300 8:15 C 8:31", "c1 X449 8:30 D 8:40",
                "d1 X1 8:30 E 8:40", transfers: ["X0,X1,3"], replacing: ["stops.txt": TestFeed.journeyStops + crowd]))
        #expect(try feeds.journeys("A", "C") == ["08:00 a1 walk b2 08:31"])
        #expect(try feeds.journeys("A", "D").isEmpty == station.isEmpty)
        #expect(try feeds.journeys("A", "E").isEmpty)
        #expect(
            try feeds.reach("A", within: 20) { $0.options.maxWalk = 400 }.rows.count { $0.stop.name == "X" }
                == (station.isEmpty ? 360 : 450))
    }

    @Test func walksJoinFeedsWhoseIdsAndRulesStayApart() throws {
        let feeds = try TestDatabase()
        try feeds.add(TestFeed(trips: "t1 A 8:00 B 8:10", transfers: ["B,B,3"]), named: "town")
        let stops = "stop_id,stop_name,stop_lat,stop_lon\nB,Station,52.1005,13.4\nZ,Far,55,13.4"
        try feeds.add(TestFeed(trips: "t1 B 8:15 Z 9:00", replacing: ["stops.txt": stops]), named: "rail")
        let legs = try #require(feeds.plan("A", "Z").rows.first).legs
        #expect(legs.map(\.ride?.feed) == ["town", nil, "rail"])
        #expect([legs[1].from.stop?.feed, legs[1].to.stop?.feed] == ["town", "rail"])
        #expect(try feeds.journeys("A", "55,13.4") { $0.options.feed = "town" }.isEmpty)
    }
}
