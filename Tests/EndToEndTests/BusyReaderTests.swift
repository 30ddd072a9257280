import TestSupport
import Testing
import TransitKit
import TransitSystem

struct BusyReaderTests {
    /// Without a gap between the reads, the write would fail as locked.
    @Test func queriesThatAlwaysOverlapLetAnotherProcessWrite() async throws {
        let shell = try Shell(TestFeed())
        let database = TransitDatabase(path: shell.folder["transit.db"])
        let slow = SQLQuery(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) SELECT count(*) FROM n")
        try await withThrowingDiscardingTaskGroup { group in
            for _ in 0..<4 {
                group.addTask {
                    while try await database.savedStops().rows.isEmpty { _ = try await database.sql(slow) }
                }
            }
            group.addTask {
                let save = try await Threads.offloading { _ in try shell.transit("save", "home", "A").status }
                try #require(save == 0)
            }
        }
    }
}
