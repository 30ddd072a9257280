import TestSupport
import Testing
import TransitKit

struct LastJourneyTests {
    private let feeds: TestDatabase

    /// `a3` gets no further than `B` until the morning.
    init() throws {
        feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 23:00 B 23:10", "a2 A 24:10 B 24:20", "a3 A 25:00 B 25:10", "a4 A 5:30 B 5:40",
                "b1 B 23:20 C 23:30", "b2 B 24:30 C 24:40", "b3 B 5:00 C 5:10", "b4 B 5:50 C 6:00",
                "n1 A 22:00 F 34:00"))
    }

    private func last(to: String = "C", at time: String, count: Int? = nil) throws -> Answer<Journey> {
        try feeds.plan("A", to, at: time) { ($0.isLast, $0.next) = (true, count) }
    }

    @Test(arguments: ["2021-06-01 09:00", "2021-06-01 23:59", "2021-06-02 00:05", "2021-06-02 00:00", "2021-06-01"])
    func itIsTheLastThatDoesNotWaitTheNightOut(time: String) throws {
        let rows = try last(at: time).rows
        #expect(rows.map(\.summary) == ["00:10 a2 b2 00:40"] && rows[0].departsAt.date.description == "2021-06-02")
    }

    @Test func severalComeLatestFirst() throws {
        #expect(
            try last(at: "2021-06-01 18:00", count: 3).rows.map(\.summary) == [
                "00:10 a2 b2 00:40", "23:00 a1 b1 23:30",
            ])
    }

    @Test func aRideThatSavesNoWalkingIsNotTheLastWayHome() throws {
        let stops = TestFeed.journeyStops + "\nP,P,52.007,13.4\nQ,Q,52.008,13.4\nZ,Z,52.015,13.4"
        let town = try TestDatabase(
            TestFeed(trips: "a1 A 23:00 Z 23:05", "n1 P 26:12 Q 26:13", replacing: ["stops.txt": stops]))
        #expect(try town.plan("A", "Z") { $0.isLast = true }.rows.map(\.summary) == ["23:00 a1 23:05"])
    }

    @Test func aNightTrainMayArriveNextDay() throws {
        #expect(try last(to: "F", at: "2021-06-01 18:00").rows.map(\.summary) == ["22:00 n1 10:00"])
    }

    @Test func onceItHasGoneTheHintSaysWhen() throws {
        let answer = try last(at: "2021-06-02 01:30")
        #expect(answer.rows.isEmpty)
        #expect(
            answer.hint == "no journey is left tonight; the last one left at 2021-06-02 00:10; "
                + "the next leaves at 2021-06-02 05:30 and arrives at 2021-06-02 06:00")
    }
}
