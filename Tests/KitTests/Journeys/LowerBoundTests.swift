import TestSupport
import Testing
import TransitKit
import TransitQuery

@testable import TransitQueryKit
@testable import TransitRouting

/// Lower bounds change how much a search reads, and nothing else. `NaiveJourneyTests` checks them too.
struct LowerBoundTests {
    /// With no horizon and with longer walks, which the naive router does not know.
    @Test(arguments: [0, 3, 5, 10, 15, 25])
    func defaultPlansAreAsGoodWithBounds(seed: Int) throws {
        var network = RandomNetwork(seed: seed, hasEntrances: seed % 4 >= 2)
        let feeds = try TestDatabase(network.feed)
        let evening = network.origin(ofDay: 0) + 21 * 3600
        let ids = network.stops.map(\.id)
        var journeyCount = 0
        for _ in 0..<8 {
            let query = PlanQuery(from: .stop(network.pick(ids)), to: .stop(network.pick(ids)), at: .unixTime(evening))
            let plain = try feeds.database.plan(query).rows.map(\.figures)
            #expect(try feeds.database.guidedPlan(query).rows.map(\.figures) == plain)
            journeyCount += plain.count
        }
        #expect(journeyCount > 0)
    }

    @Test func aSlowJourneyWithFewerRidesIsKept() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "t1 A 8:00 B 8:10", "u1 B 8:15 C 8:25", "v1 A 19:00 D 20:00 C 21:00"))
        let query = PlanQuery(from: .stop("A"), to: .stop("C"), at: try Moment(parsing: "2021-06-01 07:55"))
        #expect(try feeds.database.guidedPlan(query).rows.map(\.summary) == ["08:00 t1 u1 08:25", "19:00 v1 21:00"])
    }

    @Test(arguments: [false, true])
    func aLineThatLeadsAwayIsReadOnlyWithoutBounds(isGuided: Bool) throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "t1 A 8:00 B 8:10", "u1 B 8:15 C 8:25", "v1 A 8:00 D 10:00", "w1 D 10:05 E 11:00"))
        let query = PlanQuery(from: .stop("A"), to: .stop("C"), at: try Moment(parsing: "2021-06-01 07:55"))
        let lineCount: Int = try feeds.database.read { schedule in
            let router = try Router(query.options, in: schedule)
            router.guide.isNeeded = isGuided
            let planner = try Planner(query, router: router)
            _ = try planner.best(from: planner.time, length: 3 * 3600)
            return router.loader.lines.loaded.lineTable.lines.count
        }
        #expect(lineCount == (isGuided ? 3 : 4))
    }
}

extension TransitDatabase {
    /// A plan whose searches all have lower bounds, which a network as small as a test's would never be given.
    func guidedPlan(_ query: PlanQuery) throws -> Answer<Journey> {
        try read { schedule in
            try Router.using(query.options, in: schedule) { router in
                router.guide.isNeeded = true
                return try Planner(query, router: router).answer()
            }
        }
    }
}

extension Journey {
    /// What two equally good journeys share.
    fileprivate var figures: [Int] { [departsAt.unixTime, arrivesAt.unixTime, transfers] }
}
