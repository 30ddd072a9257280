import Foundation
import TestSupport
import Testing
import TransitKit

struct JourneyOptionTests {
    @Test func modesNarrowTheRides() throws {
        let routes = "route_id,route_type\nb,3\nr,2"
        let feeds = try TestDatabase(
            TestFeed(trips: "b1 A 8:00 C 9:00", "r1 A 8:00 C 8:20", replacing: ["routes.txt": routes]))
        #expect(try feeds.journeys("A", "C") == ["08:00 r1 08:20"])
        #expect(try feeds.journeys("A", "C") { $0.options.modes = [.bus, .ferry] } == ["08:00 b1 09:00"])
    }

    @Test func modesTellNamesakesApartButAllowAWalkFromAPlaceThatTheyDoNotServe() throws {
        let changes = [
            "routes.txt": "route_id,route_type\nb,3\nr,2", "stops.txt": TestFeed.journeyStops + "\nX,Cedar,50,10",
        ]
        let feeds = try TestDatabase(TestFeed(trips: "b1 B2 8:00 C 9:00", "r1 B 8:00 X 8:20", replacing: changes))
        #expect(throws: TransitError.self) { try feeds.journeys("birch", "cedar") }
        #expect(try feeds.journeys("birch hill", "cedar") { $0.options.modes = [.bus] } == ["07:55 walk b1 09:00"])
    }

    @Test func aWheelchairAvoidsTripsMarkedInaccessible() throws {
        let trips = "route_id,service_id,trip_id,wheelchair_accessible\nt,daily,t1,2\nt,daily,t2,\nt,daily,t3,1"
        let feeds = try TestDatabase(
            TestFeed(trips: "t1 A 8:00 C 8:10", "t2 A 8:10 C 8:20", "t3 A 8:20 C 8:30", replacing: ["trips.txt": trips])
        )
        #expect(try feeds.journeys("A", "C") { $0.options.usesWheelchair = true } == ["08:10 t2 08:20"])
        #expect(try feeds.journeys("A", "C") == ["08:00 t1 08:10"])
    }

    @Test func aWheelchairRidesThroughInaccessibleStopsWhichPlatformsInherit() throws {
        let stops = TestFeed.journeyStops + "\nS,S,53,13,1,,2\nS1,S,53,13,0,S,0\nS2,S,53,13,0,S,1"
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 S1 8:10 C 8:20", "b1 A 9:00 S2 9:10", replacing: ["stops.txt": stops]))
        #expect(try feeds.journeys("A", "S") { $0.options.usesWheelchair = true } == ["09:00 b1 09:10"])
        #expect(try feeds.journeys("A", "C") { $0.options.usesWheelchair = true } == ["08:00 a1 08:20"])
        #expect(try feeds.journeys("S", "C") { $0.options.usesWheelchair = true }.isEmpty)
    }

    @Test func optionsOutOfRangeAreRefused() throws {
        let feeds = try TestDatabase(TestFeed())
        let changes: [(inout PlanQuery) -> Void] = [
            { $0.options.maxTransfers = -1 }, { $0.options.transferTime = .seconds(-1) }, { $0.options.maxWalk = -1 },
            { $0.options.maxWalk = .nan }, { $0.options.maxWalk = 10_001 }, { $0.options.walkSpeed = 0 },
            { $0.options.walkSpeed = .nan }, { $0.options.horizon = .seconds(Int.max) },
            { ($0.isLast, $0.arrivesByTime) = (true, true) }, { $0.via = "nope" },
            { $0.leaveWithin = .seconds(-1) }, { $0.limit = -1 }, { $0.options.feed = "nope" },
            { $0.origin = .point(Coordinate(latitude: 91, longitude: 0)) }, { $0.destination = "nope" },
        ]
        for change in changes { #expect(throws: TransitError.self) { try feeds.plan("A", "C", configure: change) } }
        #expect(try feeds.journeys("A", "C") { $0.options.maxTransfers = .max } == ["08:00 T 08:20"])
    }

    @Test func aHintSaysWhyThereIsNoJourney() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 B 8:10", "b1 B 8:20 C 8:30", "c1 E 8:00 F 8:10",
                replacing: ["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,0,0,20210101,20211231")]))
        func expect(_ answer: Answer<Journey>, toSay words: String) {
            #expect(answer.rows.isEmpty && answer.hint?.contains(words) == true, "\(answer.hint ?? "")")
        }
        expect(try feeds.plan("A", "A"), toSay: "the same place")
        expect(try feeds.plan("51.9,13.4", "C"), toSay: "at the start, no stop is within 3.0 km; the nearest is Alder")
        expect(
            try feeds.plan("A", "51.99,13.4") { $0.options.maxWalk = 400 },
            toSay: "at the destination, no stop is within 400 m")
        expect(try feeds.plan("A", "C") { $0.options.maxTransfers = 0 }, toSay: "`maxTransfers` set to 1")
        expect(try feeds.plan("A", "C", at: "2021-06-05 07:00"), toSay: "the next leaves at 2021-06-07 08:00")
        expect(
            try feeds.plan("A", "C", at: "2021-06-06 12:00") { $0.arrivesByTime = true },
            toSay: "the last leaves at 2021-06-04 08:00")
        expect(try feeds.plan("A", "C") { $0.leaveWithin = .seconds(600) }, toSay: "within 10m; the best leaves at")
        expect(try feeds.plan("A", "C", at: "2022-06-01"), toSay: "has expired")
        expect(try feeds.plan("D", "C"), toSay: "at the start, no trip stops here")
        expect(try feeds.plan("A", "E"), toSay: "at the destination, trips only depart from here")
        expect(try feeds.plan("A", "F"), toSay: "no trips join the two places")
    }

    @Test func aHintNamesTheRuleOrOptionInTheWay() throws {
        let trips = "route_id,service_id,trip_id,wheelchair_accessible\na,daily,a1,2\nb,daily,b1,"
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 B 8:10", "b1 B 8:20 C 8:30", transfers: ["B,B,3,,,,a1,b1"],
                replacing: ["trips.txt": trips]))
        #expect(
            try feeds.plan("A", "C").hint
                == "transfers.txt forbids a change that the journey by trips \"a1\", \"b1\" needs")
        #expect(
            try feeds.plan("A", "B") { $0.options.usesWheelchair = true }.hint?.hasPrefix("`usesWheelchair`") == true)
        #expect(try feeds.plan("A", "B") { $0.options.modes = [.rail] }.hint?.hasPrefix("`modes`") == true)
    }

    @Test func reachSaysWhyItRidesNothing() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 C 8:10"))
        #expect(try feeds.reach("A", within: 60, at: "2100-06-01 08:00").hint?.contains("has expired") == true)
        #expect(try feeds.reach("A", within: 5).hint == "no ride fits in the window")
        #expect(try feeds.reach("A", within: 15).hint == nil)
    }

    @Test func aWindowBeforeAnArrivalIsOneOfArrivals() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 7:00 C 8:10", "a2 A 7:10 C 8:20", "a3 A 7:20 C 8:30"))
        let journeys = try feeds.journeys("A", "C", at: "2021-06-01 08:30") {
            ($0.arrivesByTime, $0.leaveWithin) = (true, .seconds(1200))
        }
        #expect(journeys == ["07:20 a3 08:30", "07:10 a2 08:20"])
    }

    @Test func rulesThatNameTripsLimitASearchToTwoWeeks() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:10", "b1 B 8:20 C 8:30", transfers: ["B,B,1,,,,a1,b1"]))
        #expect(try feeds.reach("A", within: 14 * 1440).rows.last?.stop.id == "C")
        #expect(throws: TransitError.self) { try feeds.reach("A", within: 15 * 1440) }
        #expect(throws: TransitError.self) { try feeds.plan("A", "C") { $0.options.horizon = .seconds(15 * 86_400) } }
    }

    @Test func whatWasReadIsDroppedWhenTheDatabaseChanges() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 C 8:10"))
        #expect(try feeds.journeys("A", "C") == ["08:00 t1 08:10"])
        try feeds.add(TestFeed(trips: "u1 A 9:00 D 9:05 C 9:10"))
        #expect(try feeds.journeys("A", "C") == ["09:00 u1 09:10"])
    }

    @Test func earlierQueriesDoNotChangeAnAnswer() throws {
        let network = RandomNetwork(seed: 5)
        let feeds = try TestDatabase(network.feed)
        for (index, stop) in network.stops.enumerated() {
            var query = PlanQuery(from: .stop(stop.id), to: "s0", at: .unixTime(network.origin(ofDay: 1)))
            query.options.maxWalk = Double(index % 6 * 100)
            #expect(try feeds.database.plan(query) == TransitDatabase(path: feeds.path).plan(query))
        }
    }

    @Test func aSearchReadsOnlyThePatternsAndDatesThatItTouches() throws {
        let calendar = TestFeed.calendar(
            "daily,1,1,1,1,1,0,0,20210101,20211231", "sunday,0,0,0,0,0,0,1,20210101,20211231")
        let trips = "route_id,service_id,trip_id\na,daily,a1\na,sunday,a2\nb,daily,b1"
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 C 8:10", "a2 A 8:00 C 8:20", "b1 E 8:00 F 8:10",
                replacing: ["calendar.txt": calendar, "trips.txt": trips]))
        try feeds.rows(
            """
            UPDATE _timings SET offsets = x'' WHERE timing_key NOT IN (
                SELECT timing_key FROM _runs JOIN _trips USING (trip_key) WHERE trip_id = 'a1')
            """)
        #expect(try feeds.plan("A", "C").rows.map(\.summary) == ["08:00 a1 08:10"])
        #expect(throws: TransitError.self) { try feeds.plan("E", "F") }
        #expect(throws: TransitError.self) { try feeds.plan("A", "C", at: "2021-06-06 07:00") }
    }

    @Test func answersAreAsynchronous() async throws {
        let feeds = try TestDatabase(TestFeed())
        let morning = try Moment(parsing: "2021-06-01 07:50")
        let journeys = try await feeds.database.plan(PlanQuery(from: "A", to: "cedar", at: morning))
        let stops = try await feeds.database.reach(ReachQuery(from: "A", within: .seconds(3600), at: morning))
        #expect(journeys.rows.map { $0.legs[0].ride?.stopsBetween.map(\.id) } == [["B"]])
        #expect(stops.rows.count == 3)
        withExtendedLifetime(feeds) {}
    }
}
