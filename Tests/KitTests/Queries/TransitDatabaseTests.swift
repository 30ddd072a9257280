import Foundation
import Synchronization
import TestSupport
import Testing
import TransitKit
import TransitSystem

struct TransitDatabaseTests {
    private static let endless = SQLQuery(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i = 1")
    private static let tokyo = [
        "agency.txt": "agency_id,agency_name,agency_url,agency_timezone\nA,East,https://example.org/e,Asia/Tokyo"
    ]

    @Test func followsAFileThatAppearsChangesAndIsReplaced() throws {
        let feeds = try TestDatabase()
        #expect(#expect(throws: TransitError.self) { try feeds.database.stops() }?.code == .notFound)
        #expect(!FileManager.default.fileExists(atPath: feeds.path))

        try feeds.add(fixture: "traps/clock-change")
        #expect(try feeds.departures("a", on: "2021-06-01").first?.departsAt.utcOffset == 7200)
        try feeds.add(fixture: "traps/clock-change", replacing: Self.tokyo)
        #expect(try feeds.departures("a", on: "2021-06-01").first?.departsAt.utcOffset == 32_400)

        let other = try TestDatabase(fixture: "namesakes")
        #expect(rename(other.path, feeds.path) == 0)
        #expect(try feeds.database.stops().rows.count == 15)
    }

    @Test func eachFeedKeepsItsIDsAndItsZone() throws {
        let feeds = try TestDatabase(fixture: "traps/headsign-fallback")
        let stops = "stop_id,stop_name,stop_lat,stop_lon\na,Alder,35.6,139.7\nb,Birch,35.7,139.7\nc,Cedar,35.8,139.7"
        try feeds.add(
            fixture: "traps/headsign-fallback", replacing: Self.tokyo.merging(["stops.txt": stops]) { $1 }, as: "east")
        func board(_ stop: String) throws -> [String] {
            try feeds.departures(stop, at: "2021-06-01 08:00", within: "1m").map { "\($0.feed) \($0.departsAt)" }
        }
        #expect(try board("a") == ["east 2021-06-01T08:00:00+09:00", "default 2021-06-01T08:00:00+02:00"])
        #expect(try board("east:a") == ["east 2021-06-01T08:00:00+09:00"])
        let namesakes = #expect(throws: TransitError.self) { try board("alder") }
        #expect(namesakes?.advice.last == "  east:a  Alder  route 1  at 35.6,139.7")
        #expect(
            #expect(throws: TransitError.self) { try feeds.database.trip(TripQuery(id: "signed")) }?.code == .ambiguous)

        let tokyo = Coordinate(latitude: 35, longitude: 139)
        var query = StopQuery(
            near: tokyo, radius: 2e7, servedWithin: .seconds(60), at: try Moment(parsing: "2021-06-01 08:00"))
        #expect(try feeds.database.stops(query).rows.map(\.feed) == ["east"])
        query.feed = "default"
        #expect(try feeds.database.stops(query).rows.map(\.feed) == ["default"])
        #expect(try feeds.database.search(SearchQuery("birch")).rows.map(\.feed) == ["default", "east"])
        #expect(try feeds.database.feeds().rows.map(\.timeZone) == ["Europe/Berlin", "Asia/Tokyo"])
    }

    @Test func describesAFeed() throws {
        let feeds = try TestDatabase(fixture: "traps/past-midnight")
        let feed = try #require(try feeds.database.feeds().rows.first)
        #expect(feed.agencies == ["Trap Lines"] && feed.isExpired && feed.rows["stop_times"] == 6)
        #expect(feed.lastServiceDate == CivilDate("2021-06-01"))
        #expect(feed.bounds == BoundingBox(south: 52.5, west: 13.4, north: 52.54, east: 13.4))
    }

    @Test func cancellingATaskInterruptsItsQuery() async throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        let (started, signal) = AsyncStream.makeStream(of: SQLRow.self)
        let task = Task { [database = feeds.database] in
            try await database.forEachRow(of: Self.endless) { signal.yield($0) }
        }
        _ = await started.first { _ in true }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await feeds.database.search(SearchQuery("lost")).rows.count == 1)
    }

    @Test func aCancellationStopsAStream() throws {
        let (feeds, cancellation) = (try TestDatabase(fixture: "namesakes"), Cancellation())
        let database = TransitDatabase(path: feeds.path, cancellation: cancellation)
        #expect(throws: CancellationError.self) {
            try database.forEachDeparture(.allStops(on: Day(parsing: "2021-06-01"))) { _ in cancellation.cancel() }
        }
    }

    @Test func servesManyTasksAtOnce() async throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        let query = DepartureQuery(stop: "central", at: try Moment(parsing: "2021-06-01"))
        let counts = try await withThrowingTaskGroup(of: Int.self) { [database = feeds.database] group in
            for _ in 0..<50 { group.addTask { try await database.departures(query).rows.count } }
            return try await group.reduce(into: []) { $0.append($1) }
        }
        #expect(counts == Array(repeating: 2, count: 50))
    }

    /// The first query never ends by itself, so the second can only be answered beside it.
    @Test func twoQueriesOverlap() async throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        let (started, signal) = AsyncStream.makeStream(of: SQLRow.self)
        let first = Task { [database = feeds.database] in
            try await database.forEachRow(of: Self.endless) { signal.yield($0) }
        }
        _ = await started.first { _ in true }
        #expect(try await feeds.database.search(SearchQuery("lost")).rows.count == 1)
        first.cancel()
        await #expect(throws: CancellationError.self) { try await first.value }
    }

    @Test func aQueryFromInsideAStreamIsAnswered() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        var names: [String] = []
        try feeds.database.forEachRow(of: SQLQuery("SELECT 1")) { _ in
            names = try feeds.database.feeds().rows.map(\.name)
        }
        #expect(names == ["default"])
    }

    @Test func journeysSideBySideAreThoseOfOneAtATime() async throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10", "u1 B 8:15 C 8:25", "v1 C 8:30 D 8:40"))
        let start = try Moment(parsing: "2021-06-01 07:55")
        try await withThrowingDiscardingTaskGroup { [database = feeds.database] group in
            for number in 0..<30 {
                group.addTask {
                    let query = PlanQuery(from: "A", to: .stop(["B", "C", "D"][number % 3]), at: start)
                    let journeys = try await database.plan(query).rows
                    #expect(journeys.last?.transfers == number % 3)
                }
            }
        }
    }

    @Test func eachRequestOnSharedConnectionsHasItsOwnSettings() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10"))
        let query = DepartureQuery(stop: "aldder", at: try Moment(parsing: "2021-06-01 07:55"))
        let noteCount = Mutex(0)
        let noting = feeds.database.with(settings: QuerySettings { _ in noteCount.withLock { $0 += 1 } })
        let exact = feeds.database.with(settings: QuerySettings(matchesNamesExactly: true))
        #expect(try noting.departures(query).rows.count == 1)
        let heard = noteCount.withLock { $0 }
        #expect(throws: TransitError.self) { try exact.departures(query) }
        #expect(try feeds.database.departures(query).rows.count == 1)
        let heardInAll = noteCount.withLock { $0 }
        #expect(heard > 0 && heardInAll == heard)
    }
}
