import TestSupport
import Testing
import TransitKit

struct ReachTests {
    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(TestFeed(trips: "a1 A 8:05 B 8:10 C 8:50", "b1 B 8:15 C 8:20 H1 8:30"))
    }

    private func rows(_ answer: Answer<ReachedStop>) -> [String] {
        answer.rows.map { "\($0.stop.id) \($0.travelSeconds) \($0.transfers)" }
    }

    @Test func listsEachStopAtItsEarliestWithTheStartFirst() throws {
        #expect(
            try rows(feeds.reach("A", within: 60)) == [
                "A 0 0", "B 600 0", "B2 689 0", "B3 956 0", "C 1200 1", "H 1800 1", "H1 1800 1", "H2 2245 1",
            ])
    }

    @Test func theWindowLeavesOutItsEndButNeverTheStart() throws {
        #expect(try rows(feeds.reach("A", within: 10)) == ["A 0 0"])
        #expect(try rows(feeds.reach("A", within: 0)) == ["A 0 0"])
        #expect(try rows(feeds.reach("A", within: 60) { $0.options.horizon = .seconds(600) }) == ["A 0 0", "B 600 0"])
    }

    @Test func fewerTransfersTakeLonger() throws {
        #expect(try rows(feeds.reach("A", within: 60) { $0.options.maxTransfers = 0 }).last == "C 3000 0")
    }

    @Test func stationsCanStandForTheirPlatforms() throws {
        #expect(try rows(feeds.reach("C", within: 60) { $0.foldsPlatforms = true }) == ["C 0 0", "H 1800 0"])
        #expect(try rows(feeds.reach("H", within: 1)) == ["H 0 0", "H1 0 0", "H2 0 0"])
    }

    @Test func aWindowMayBeLongerThanADay() throws {
        #expect(try rows(feeds.reach("A", within: 2 * 1440, at: "2021-06-01 08:06")).contains("C 87240 1"))
    }

    @Test func aPointWithNothingInReachGetsAHint() throws {
        #expect(try feeds.reach("51.98,13.4", within: 60).hint?.contains("the nearest is Alder, 2.2 km away") == true)
        #expect(try feeds.reach("51.999,13.4", within: 1).hint?.contains("takes longer than the window") == true)
    }
}
