import Foundation
import TestSupport
import Testing
import TransitKit

/// Holds a matrix equal to `plan` and `reach` at each minute, on random networks. `TRANSIT_THOROUGH=1` tries many more.
struct MatrixPropertyTests {
    private static let seeds = 0..<(ProcessInfo.processInfo.environment["TRANSIT_THOROUGH"] == nil ? 16 : 400)
    private static let minuteCount = 20
    private static let within = 4 * 3600

    /// Two networks in three have streets, and three in four have entrances.
    private struct Trial {
        var network: RandomNetwork
        var options = JourneyOptions()
        let store: TestDatabase
        let start: Int

        init(seed: Int) throws {
            network = RandomNetwork(seed: seed, hasEntrances: seed % 4 > 0)
            options.usesWheelchair = seed % 4 == 3
            options.maxTransfers = network.pick([0, 1, 2, 5, .max])
            options.transferTime = .seconds(network.pick([0, 120, 300]))
            options.maxWalk = network.pick([0, 400, 400, 700, 1000])
            options.horizon = .seconds(MatrixPropertyTests.within - 1)
            start = network.origin(ofDay: 0) + 23 * 3600 + 60 * network.number(0...120)
            store = try TestDatabase(network.feed)
            if seed % 3 > 0 { try store.add(RandomStreets(seed: seed).extract) }
        }

        var minutes: [Int] { (0..<MatrixPropertyTests.minuteCount).map { start + 60 * $0 } }

        /// By pair, its times in order. With 20 minutes, every fifth percentile gives each minute's time once.
        func matrix(of places: MatrixPlaces) throws -> [[String]: [Int]] {
            var query = MatrixQuery(from: places, at: .unixTime(start), options: options)
            query.within = .seconds(MatrixPropertyTests.within)
            query.window = .seconds(60 * MatrixPropertyTests.minuteCount)
            query.percentiles = Array(stride(from: 5, through: 100, by: 5))
            var times: [[String]: [Int]] = [:]
            try store.database.matrix(query) { row in
                #expect(row.travelSeconds == row.percentileSeconds[9])
                times[[row.fromID, row.toID]] = row.percentileSeconds.compactMap { $0 }
            }
            return times
        }
    }

    @Test(arguments: seeds)
    func betweenPointsItEqualsPlan(seed: Int) throws {
        var trial = try Trial(seed: seed)
        let nearStops = trial.network.stops.compactMap(\.position).prefix(3)
        let points = (nearStops + [trial.network.point()]).enumerated().map { MatrixPoint(id: "\($0)", coordinate: $1) }
        var expected: [[String]: [Int]] = [:]
        for (from, to) in points.flatMap({ from in points.map { (from, $0) } }) {
            let times = try trial.minutes.compactMap { time -> Int? in
                guard from != to else { return 0 }
                let query = PlanQuery(
                    from: .point(from.coordinate), to: .point(to.coordinate), at: .unixTime(time),
                    options: trial.options)
                return try trial.store.database.plan(query).rows.map { $0.arrivesAt.unixTime - time }.min()
            }
            if !times.isEmpty { expected[[from.id, to.id]] = times.sorted() }
        }
        #expect(try trial.matrix(of: .points(points)) == expected)
    }

    @Test(arguments: seeds)
    func betweenStopsItEqualsReach(seed: Int) throws {
        let trial = try Trial(seed: seed)
        var expected: [[String]: [Int]] = [:]
        var ridesCount = 0
        for (from, time) in trial.network.stops.flatMap({ stop in trial.minutes.map { (stop.id, $0) } }) {
            let query = ReachQuery(
                from: .stop(from), within: .seconds(Self.within), at: .unixTime(time), options: trial.options)
            for row in try trial.store.database.reach(query).rows {
                expected[[from, row.stop.id], default: []].append(row.travelSeconds)
                if row.travelSeconds > 1000 { ridesCount += 1 }
            }
        }
        let found = try trial.matrix(of: .stops)
        let differing = Set(found.keys).union(expected.keys).filter { found[$0] != expected[$0]?.sorted() }
        #expect(differing.prefix(2).map { "\($0): \(found[$0] ?? []), not \(expected[$0]?.sorted() ?? [])" } == [])
        #expect(ridesCount > 100)
    }

    /// The walks among so many stops are not listed. Trips lead into the crowd, within it and out of it.
    @Test func inACrowdOfStopsItEqualsReach() throws {
        let crowd = (0..<620).map { "c\($0),Crowd,\(52.1 + Double($0 % 25) / 2e4),\(13.4 + Double($0 / 25) / 1e4)" }
        let stops = ["stop_id,stop_name,stop_lat,stop_lon", "A,A,52,13.4", "B,B,52.2,13.4", "C,C,52.3,13.4"] + crowd
        let store = try TestDatabase(
            TestFeed(
                trips: "t1 A 8:00 c0 8:10", "u1 c619 8:12 B 8:20", "u2 c619 8:14 B 8:22", "v1 c1 8:11 C 8:30",
                "v2 c1 8:12 C 8:31", "w1 c30 8:00 c600 8:01", replacing: ["stops.txt": stops.joined(separator: "\n")]))
        var query = MatrixQuery(from: .stops, at: try Moment(parsing: "2021-06-01 08:00"))
        query.options.maxWalk = 400
        // The first four origins.
        query.shard = MatrixQuery.Shard(1, of: 156)
        var found: [String: [String: Int]] = [:]
        try store.database.matrix(query) { found[$0.fromID, default: [:]][$0.toID] = $0.travelSeconds }
        #expect(found["A"]?["B"] == 22 * 60 && found["A"]?["C"] == 31 * 60 && found["c0"]?.count == 622)
        for (origin, times) in found {
            let reach = ReachQuery(from: .stop(origin), within: query.within, at: query.at, options: query.options)
            let rows = try store.database.reach(reach).rows
            #expect(times == Dictionary(uniqueKeysWithValues: rows.map { ($0.stop.id, $0.travelSeconds) }))
        }
    }
}
