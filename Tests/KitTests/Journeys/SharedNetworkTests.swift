import TestSupport
import Testing
import TransitKit
import TransitQuery

@testable import TransitRouting

/// A network is a value that searches only read, and that holds no more than they have asked for.
struct SharedNetworkTests {
    @Test(arguments: 1...4)
    func threadsSearchOneNetworkAtOnce(seed: Int) async throws {
        let random = RandomNetwork(seed: seed)
        let feeds = try TestDatabase(random.feed)
        let (ids, start) = (random.stops.map(\.id), random.origin(ofDay: 0) + 23 * 3600)
        let (network, searches, expected) = try feeds.database.read { schedule in
            let router = try Router(JourneyOptions(), in: schedule)
            let ends = try ids.map { try router.journeyEnd(at: .stop($0), going: .forward).walks }
            let searches = [Direction.forward, .backward].flatMap { direction in
                zip(ends, ends.reversed()).map {
                    Search(going: direction, from: $0, to: $1, start: start, length: 4 * 3600, maxRides: 6)
                }
            }
            let expected = try searches.map { try router.completed($0).findings }
            return (router.loader.network(with: router.footpaths), searches, expected)
        }
        #expect(expected.joined().contains { $0.hasPrefix("journey") })

        // The read has ended, so these searches have nothing but the network.
        try await withThrowingTaskGroup(of: Void.self) { group in
            for _ in 0..<8 {
                group.addTask {
                    for index in searches.indices.shuffled() {
                        var search = searches[index]
                        try search.run(in: network) {}
                        #expect(search.findings == expected[index])
                    }
                }
            }
            try await group.waitForAll()
        }
        withExtendedLifetime(feeds) {}
    }

    @Test func aSearchLoadsOnlyTheLinesAndDatesThatItComesTo() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10", "u1 E 8:00 F 8:10"))
        try feeds.database.read { schedule in
            let router = try Router(JourneyOptions(), in: schedule)
            var search = try search(by: router)
            #expect(throws: Network.Gap.self) { try search.run(in: router.loader.network(with: router.footpaths)) {} }

            #expect(try router.completed(search).itineraries.count == 1)
            let lineTable = router.loader.network(with: router.footpaths).lineTable
            #expect(lineTable.lines.count == 1)
            #expect(lineTable.lanesOnDate.keys.map(\.date.description) == ["2021-06-01"])
        }
    }

    @Test func theNextQueryKeepsWhatWasLoadedUntilTheDataChanges() throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10"))
        func linesFoundLoaded(maxWalk: Double, failure: (any Error)? = nil) throws -> Int {
            try feeds.database.read { schedule in
                var options = JourneyOptions()
                options.maxWalk = maxWalk
                return try Router.using(options, in: schedule) { router in
                    let count = router.loader.network(with: router.footpaths).lineTable.lines.count
                    _ = try router.completed(search(by: router))
                    if let failure { throw failure }
                    return count
                }
            }
        }
        #expect(try linesFoundLoaded(maxWalk: 400) == 0)
        #expect(try linesFoundLoaded(maxWalk: 400) == 1)
        #expect(try linesFoundLoaded(maxWalk: 2000) == 1)
        #expect(throws: CancellationError.self) { try linesFoundLoaded(maxWalk: 400, failure: CancellationError()) }
        #expect(try linesFoundLoaded(maxWalk: 400) == 0)
        try feeds.add(TestFeed(trips: "u1 A 9:00 B 9:10"))
        #expect(try linesFoundLoaded(maxWalk: 400) == 0)
    }

    /// From `A` to `B`, within a day and a half.
    private func search(by router: Router) throws -> Search {
        let origin = try router.journeyEnd(at: .stop("A"), going: .forward)
        return try Search(
            going: .forward, from: origin.walks, to: router.journeyEnd(at: .stop("B"), going: .backward).walks,
            start: router.unixTime(of: Moment(parsing: "2021-06-01 07:00"), at: origin), length: 36 * 3600, maxRides: 6)
    }
}

extension Search {
    fileprivate var findings: [String] {
        itineraries.map { "journey \($0.departsAt) \($0.arrivesAt) \($0.legs.map(\.alighting.stop.offset))" }
            + arrivals.map { "arrival \($0.stop.offset) \($0.time) \($0.rideCount)" }
    }
}
