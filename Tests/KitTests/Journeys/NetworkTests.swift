import TestSupport
import Testing
import TransitKit
import TransitQuery

@testable import TransitQueryKit
@testable import TransitRouting

/// A network holds no more than searches have asked for, and keeps it.
struct NetworkTests {
    @Test func aSearchReadsOnlyTheLinesThatItComesToInTime() throws {
        let feeds = try TestDatabase(
            TestFeed(trips: "t1 A 8:00 B 8:10", "u1 E 8:00 F 8:10", "v1 A 7:00 D 12:00", "w1 D 12:30 E 13:00"))
        #expect(try feeds.plan("A", "B").rows.map(\.summary) == ["08:00 t1 08:10"])
        #expect(try feeds.database.read { try Router.using(JourneyOptions(), in: $0) { $0.lines.count } } == 2)
    }

    @Test func theNextQueryKeepsWhatWasReadUntilTheDataChanges() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10"))
        func linesFoundRead(maxWalk: Double, failure: (any Error)? = nil) throws -> Int {
            try feeds.database.read { schedule in
                var query = PlanQuery(from: "A", to: "B", at: try Moment(parsing: "2021-06-01 07:00"))
                query.options.maxWalk = maxWalk
                return try Router.using(query.options, in: schedule) { router in
                    let count = router.lines.count
                    _ = try Planner(query, router: router).answer()
                    if let failure { throw failure }
                    return count
                }
            }
        }
        #expect(try linesFoundRead(maxWalk: 400) == 0)
        #expect(try linesFoundRead(maxWalk: 400) == 1)
        #expect(try linesFoundRead(maxWalk: 2000) == 1)

        #expect(throws: CancellationError.self) { try linesFoundRead(maxWalk: 400, failure: CancellationError()) }
        #expect(try linesFoundRead(maxWalk: 400) == 0)
        try feeds.add(TestFeed(trips: "u1 A 9:00 B 9:10"))
        #expect(try linesFoundRead(maxWalk: 400) == 0)
    }
}
