import TestSupport
import Testing
import TransitKit
import TransitQuery

@testable import TransitQueryKit
@testable import TransitRouting

/// Lower bounds change how much a search reads, and nothing else. `NaiveJourneyTests` checks them too.
struct LowerBoundTests {
    /// With no horizon and with ranking, which the naive router does not know.
    @Test(arguments: [0, 3, 5, 10, 15, 25])
    func defaultPlansAreAsGoodWithBounds(seed: Int) throws {
        var network = RandomNetwork(seed: seed, hasEntrances: seed % 4 >= 2)
        let feeds = try TestDatabase(network.feed)
        let evening = network.origin(ofDay: 0) + 21 * 3600
        let ids = network.stops.map(\.id)
        var journeyCount = 0
        for _ in 0..<8 {
            let query = PlanQuery(from: .stop(network.pick(ids)), to: .stop(network.pick(ids)), at: .unixTime(evening))
            let plain = try feeds.database.listed(query, hasBounds: false).map(\.figures)
            #expect(try feeds.database.listed(query, hasBounds: true).map(\.figures) == plain)
            journeyCount += plain.count
        }
        #expect(journeyCount > 0)
    }

    @Test func aSlowJourneyWithFewerRidesIsKept() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "t1 A 8:00 B 8:10", "u1 B 8:15 C 8:25", "v1 A 19:00 D 20:00 C 21:00"))
        let query = PlanQuery(from: .stop("A"), to: .stop("C"), at: try Moment(parsing: "2021-06-01 07:55"))
        #expect(
            try feeds.database.listed(query, hasBounds: true).map(\.summary) == ["08:00 t1 u1 08:25", "19:00 v1 21:00"])
    }

    @Test(arguments: [false, true])
    func aLineThatLeadsAwayIsReadOnlyWithoutBounds(isGuided: Bool) throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "t1 A 8:00 B 8:10", "u1 B 8:12 C 8:13", "v1 A 8:00 D 8:05", "w1 D 8:30 E 11:00"))
        let query = PlanQuery(from: .stop("A"), to: .stop("C"), at: try Moment(parsing: "2021-06-01 07:55"))
        let lineCount = try feeds.database.withSearcher(for: query, hasBounds: isGuided) { searcher, planner in
            _ = try searcher.best(going: .forward, from: planner.time, length: 3 * 3600)
            return searcher.router.lines.count
        }
        #expect(lineCount == (isGuided ? 3 : 4))
    }
}

extension Journey {
    /// What two equally good journeys share.
    fileprivate var figures: [Int] { [departsAt.unixTime, arrivesAt.unixTime, transfers] }
}
