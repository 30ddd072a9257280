import TestSupport
import TransitKit

/// What the tests of comparisons share.
protocol DiffFixture {}

extension DiffFixture {
    static var trips: [String] {
        [
            "a,R,week: A 08:00 B 08:10 C 08:20", "b,R,week: A 09:00 B 09:10 C 09:20", "c,R,week: C 10:00 B - A 10:20",
            "d,S,end: A 12:00 C 12:30",
        ]
    }

    /// Four weeks, from Monday 4 May 2026.
    static func feed(
        _ trips: [String] = trips, from first: Int = 20_260_504, to last: Int = 20_260_531,
        files: [String: String?] = [:]
    ) -> TestFeed {
        let calendar = TestFeed.calendar("week,1,1,1,1,1,0,0,\(first),\(last)", "end,0,0,0,0,0,1,1,\(first),\(last)")
        return TestFeed(trips: trips, files: files.merging(["calendar.txt": calendar]) { given, _ in given })
    }

    /// The old feed is stored, and the new one is a folder.
    func diff(from old: TestFeed = feed(), to new: TestFeed, configure: (inout DiffQuery) throws -> Void = { _ in })
        throws -> FeedDiff
    {
        let feeds = try TestDatabase(old)
        var query = DiffQuery(from: .stored("default"), to: .file(try new.write(in: feeds.folder, as: "new")))
        try configure(&query)
        return try withExtendedLifetime(feeds) { try feeds.database.diff(query) }
    }

    /// Added, removed, retimed, rerouted and redated.
    func counts(_ service: ServiceChange) -> [Int] {
        [service.tripsAdded, service.tripsRemoved, service.tripsRetimed, service.tripsRerouted, service.tripsRedated]
    }
}

extension FeedDiff {
    var rowCount: Int {
        [routes.count, stops.count, trips.count, dates.count, transfers.count, fares.count].reduce(0, +)
    }
}
