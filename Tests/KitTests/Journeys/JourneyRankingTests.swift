import TestSupport
import Testing
import TransitKit

/// Which of the journeys that can be made are listed.
struct JourneyRankingTests {
    /// `U` is 1.1 km from `A`, `V` 145 m past that, and `W` 1.1 km from `C`.
    private static let stops: [String: String?] = [
        "stops.txt": TestFeed.journeyStops + "\nU,U,52.01,13.4\nV,V,52.0113,13.4\nW,W,52.19,13.4"
    ]

    private func next(_ count: Int?, in feeds: TestDatabase, at time: String = "2021-06-01 07:00") throws -> [String] {
        try feeds.plan("A", "C", at: time) { $0.next = count }.rows.map(\.summary)
    }

    @Test(arguments: [nil, 2])
    func muchLessWalkingIsListedBesideTheFastest(count: Int?) throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 U 8:00 W 8:10", "b1 A 7:45 C 8:30", replacing: Self.stops))
        #expect(try next(count, in: feeds) == ["07:45 walk a1 walk 08:24", "07:45 b1 08:30"])
    }

    @Test func aLongWalkThatOnlyLetsOneLeaveALittleLaterIsNotTaken() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 7:44 B 8:05", "b1 U 8:00 B 8:10", "c1 B 8:20 C 8:30", replacing: Self.stops))
        #expect(try next(1, in: feeds) == ["07:44 a1 c1 08:30"])
    }

    @Test func stayingSeatedBeatsALongWalkToTheSameVehicle() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 U 8:10", "b1 U 8:25 C 8:30", transfers: ["U,U,4,,,,a1,b1"], replacing: Self.stops))
        #expect(try next(1, in: feeds) == ["08:00 a1 =b1 08:30"])
    }

    @Test func noVehicleIsListedTwice() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 U 8:07 V 8:09 C 8:30", "a2 U 9:07 V 9:09 C 9:30", replacing: Self.stops))
        #expect(try next(2, in: feeds) == ["07:52 walk a1 08:30", "08:52 walk a2 09:30"])
    }

    @Test(arguments: [nil, 1])
    func noNightIsSpentAtAStopToSaveARide(count: Int?) throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 23:30 B 23:40", "b1 A 4:30 D 4:40", "c1 D 4:45 B 4:55", "d1 B 5:00 C 5:20"))
        #expect(try next(count, in: feeds, at: "2021-06-01 23:00") == ["04:30 b1 c1 d1 05:20"])
    }

    @Test func twoVehiclesAreChangedWhereTheyComeNearest() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B3 8:08 B 8:10", "b1 B 8:20 B2 8:25 C 8:40"))
        #expect(try next(1, in: feeds) == ["08:00 a1 b1 08:40"])
    }

    @Test func aDirectTrainIsShownBesideATightChangeFromIt() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 23:00 B 23:58 C 29:00", "b1 B 24:00 C 25:00", "c1 A 24:30 C 26:00"))
        let night = "2021-06-01 22:30"
        #expect(try next(2, in: feeds, at: night) == ["23:00 a1 b1 01:00", "23:00 a1 05:00"])
        #expect(try next(nil, in: feeds, at: night).contains("23:00 a1 05:00"))
        let one = try feeds.plan("A", "C", at: night) { $0.next = 1 }
        #expect(one.hint == "a change is tight; if you stay aboard instead, you arrive at 2021-06-02 05:00")
    }

    @Test func aSaferChangeIsListedBesideATightOneToARareService() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:28", "a2 A 7:50 B 8:18", "b1 B 8:30 C 9:00", "b2 B 12:30 C 13:00"))
        #expect(try next(1, in: feeds) == ["07:50 a2 b1 09:00"])
        let frequent = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:28", "a2 A 7:50 B 8:18", "b1 B 8:30 C 9:00", "b2 B 8:40 C 9:10"))
        #expect(try next(1, in: frequent) == ["08:00 a1 b1 09:00"])
    }

    @Test func aJourneyThatIsHoursAwayComesWithTheOneJustMissed() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 6:00 C 6:20", "a2 A 21:00 C 21:20", "a3 A 22:00 C 22:20"))
        #expect(try feeds.plan("A", "C", at: "2021-06-01 22:05").hint == "the last one left at 2021-06-01 22:00")
        #expect(try feeds.plan("A", "C", at: "2021-06-01 20:00").hint == nil)
        let early = try feeds.plan("A", "C", at: "2021-06-01 21:00") { $0.arrivesByTime = true }
        #expect(early.hint == "the next one arrives at 2021-06-01 21:20")
    }
}
