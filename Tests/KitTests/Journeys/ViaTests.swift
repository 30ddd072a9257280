import TestSupport
import Testing
import TransitKit

struct ViaTests {
    private func journeys(in feeds: TestDatabase, via: String, configure: (inout PlanQuery) -> Void = { _ in }) throws
        -> [String]
    {
        try feeds.journeys("A", "C") {
            $0.via = .stop(via)
            configure(&$0)
        }
    }

    @Test func aVehicleThatCallsThereIsRiddenThrough() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "f1 A 8:00 C 8:10", "s1 A 8:00 B 8:10 C 8:20", "s2 A 9:00 B 9:10 C 9:20"))
        #expect(try journeys(in: feeds, via: "B") == ["08:00 s1 08:20"])
        #expect(try journeys(in: feeds, via: "B") { $0.next = 2 } == ["08:00 s1 08:20", "09:00 s2 09:20"])
        #expect(try journeys(in: feeds, via: "B") { $0.leaveWithin = .seconds(3 * 3600) }.count == 2)
        #expect(try journeys(in: feeds, via: "B") { $0.options.maxTransfers = 0 } == ["08:00 s1 08:20"])
        #expect(try journeys(in: feeds, via: "A") == ["08:00 f1 08:10"])
        let back = try feeds.plan("A", "C", at: "2021-06-01 09:15") { ($0.via, $0.arrivesByTime) = ("B", true) }
        #expect(back.rows.map(\.summary) == ["08:00 s1 08:20"])
    }

    @Test(arguments: [
        ([], "08:20 a2 b2 08:45"), (["B,B,2,600"], "08:20 a2 b3 09:00"), (["B,B,1"], "08:20 a2 b1 08:40"),
    ])
    func aChangeThereFollowsTheRules(transfers: [String], expected: String) throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "f1 A 8:00 C 8:10", "a2 A 8:20 B 8:30", "b1 B 8:31 C 8:40", "b2 B 8:35 C 8:45",
                "b3 B 8:50 C 9:00", transfers: transfers))
        #expect(try journeys(in: feeds, via: "B") == [expected])
    }

    @Test func itLeavesAsLateAsTheWayOnAllows() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 7:10 B 7:20", "a2 A 8:10 B 8:20", "b1 B 8:30 C 8:40"))
        #expect(try journeys(in: feeds, via: "B") == ["08:10 a2 b1 08:40"])
    }

    @Test func aPlaceWithNoVehicleIsPassedOnFoot() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10 C 8:20", "a2 A 8:10 B 8:20 C 8:30"))
        let journey = try #require(feeds.plan("A", "C") { $0.via = "B2" }.rows.first)
        #expect(journey.summary == "08:00 a1 walk walk a2 08:30" && journey.legs[1].to.stop?.id == "B2")
        #expect(try journeys(in: feeds, via: "B2") { $0.options.transferTime = .seconds(900) }.isEmpty)
    }

    @Test func aWalkPassesThroughIt() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10"))
        let answer = try feeds.plan("B", "B3") { ($0.via, $0.options.modes) = ("B2", [.walk]) }
        #expect(answer.rows.map(\.summary) == ["07:00 walk walk 07:05"])
    }

    @Test func aLaterVehicleIsFoundThatNeedsNoChange() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10", "b1 B 8:20 C 8:30", "c1 A 9:00 B 9:10 C 9:20"))
        #expect(try journeys(in: feeds, via: "B") { $0.options.maxTransfers = 0 } == ["09:00 c1 09:20"])
    }

    @Test func aHintSaysWhenItIsInTheWay() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 C 8:20", "b1 A 8:00 E 8:20"))
        #expect(try feeds.plan("A", "C") { $0.via = "E" }.hint == "`via` rules out every journey")
    }
}
