import Foundation
import TestSupport
import Testing
import TransitKit

struct ComparisonTests {
    private static let proposal = """
        {"remove": {"route": "2"}},
        {"add": {"name": "X", "stops": ["A", "52.5,13.45"], "speed_kmh": 20, "every": "1h", "between": "08:00-10:00"}}
        """
    private static let points: MatrixPlaces = .points([
        MatrixPoint(
            id: "alder", coordinate: Coordinate(latitude: 52.5, longitude: 13.4),
            opportunities: ["people": 10, "jobs": 1]),
        MatrixPoint(
            id: "east", coordinate: Coordinate(latitude: 52.5, longitude: 13.45),
            opportunities: ["people": 20, "jobs": 100]),
        MatrixPoint(
            id: "cedar", coordinate: Coordinate(latitude: 52.53, longitude: 13.4),
            opportunities: ["people": 30, "jobs": 5]),
        MatrixPoint(id: "far", coordinate: Coordinate(latitude: 52.9, longitude: 13.4), opportunities: ["people": 40]),
    ])

    private let feeds: TestDatabase
    private let comparison: Comparison

    init() throws {
        feeds = try TestDatabase(TestFeed(trips: ["a,R,daily: A 08:00 B 08:10", "b,S,daily: C 08:00 B 08:05 A 08:15"]))
        comparison = Comparison(before: feeds.database, after: try feeds.under(Self.proposal))
    }

    private func encoded(_ row: some Encodable, _ keys: String...) throws -> [String] {
        let object = try JSONSerialization.jsonObject(with: JSONEncoder().encode(row)) as? [String: Any]
        return keys.map { object?[$0].map { $0 is NSNull ? "null" : "\($0)" } ?? "absent" }
    }

    @Test func aRowThatOneSideLacksCountsAsNoService() async throws {
        let rows = try await comparison.perform { try $0.routeStats().rows }
        let keys = try rows.map {
            try encoded(
                $0, "route_name", "trips", "trips_before", "trips_change", "speed_kmh_change", "route_type_change")
        }
        #expect(
            keys == [
                ["1", "1", "1", "0", "0", "absent"], ["2", "0", "1", "-1", "null", "absent"],
                ["X", "4", "0", "4", "null", "absent"],
            ])
    }

    @Test func aNameNeedsToBeKnownOnOnlyOneSide() throws {
        var query = StatsQuery()
        query.routes = ["2,X"]
        #expect(
            try comparison.networkStats(query).rows.map { [$0.before?.totals.trips, $0.after?.totals.trips] } == [
                [1, 4]
            ])
        query.routes = ["X"]
        #expect(try comparison.routeStats(query).rows.map { $0.before == nil } == [true])
        query.routes = ["X", "Z"]
        #expect(throws: TransitError.self) { try comparison.routeStats(query) }
    }

    @Test func bothSidesHaveTheTypicalDayOfTheFirst() throws {
        let calendar = TestFeed.calendar(
            "daily,1,1,1,1,1,1,1,20200101,20201231", "autumn,1,1,1,1,1,1,1,20200901,20201231")
        let feeds = try TestDatabase(
            TestFeed(
                trips: ["a,R,daily: A 08:00 B 08:10", "b,S,autumn: C 08:00 B 08:05"], files: ["calendar.txt": calendar])
        )
        let comparison = Comparison(before: feeds.database, after: try feeds.under(#"{"remove": {"route": "2"}}"#))
        let row = try comparison.networkStats().rows[0]
        #expect(
            try row.before?.serviceDate == row.after?.serviceDate
                && row.after?.serviceDate != comparison.after.networkStats().rows[0].serviceDate)
        let query = MatrixQuery(from: .stops, at: try Moment(parsing: "weekday 08:00"))
        #expect(try comparison.matrix(query) { _ in }.matrix.start?.date == row.before?.serviceDate)
    }

    @Test(arguments: [points, .stops]) func aMatrixPairsTheRowsOfItsTwoSides(places: MatrixPlaces) throws {
        let query = MatrixQuery(from: places, at: try Moment(parsing: "2026-05-11 08:00"))
        var (rows, sides): ([Compared<TravelTime>], [[TravelTime]]) = ([], [[], []])
        try comparison.matrix(query) { rows.append($0) }
        for (side, database) in [comparison.before, comparison.after].enumerated() {
            try database.matrix(query) { sides[side].append($0) }
        }
        #expect([rows.compactMap(\.before), rows.compactMap(\.after)] == sides)
        #expect(rows.count == Set(sides.joined().map { [$0.fromID, $0.toID] }).count)
        #expect(rows.contains { $0.before == nil } && rows.contains { $0.after == nil })
    }

    @Test func manyRowsArePairedAndAFailureEndsBothSides() throws {
        let points = (0..<60).map {
            MatrixPoint(id: "\($0)", coordinate: Coordinate(latitude: 52.5, longitude: 13.4 + Double($0) / 1e5))
        }
        let query = MatrixQuery(from: .points(points), at: try Moment(parsing: "2026-05-11 08:00"))
        var paired = 0
        try comparison.matrix(query) { paired += $0.before == $0.after ? 1 : 0 }
        #expect(paired == 3600)
        #expect(throws: CancellationError.self) { try comparison.matrix(query) { _ in throw CancellationError() } }
    }

    @Test func aWeightCountsWinnersAndLosersAmongAllOrigins() throws {
        var query = MatrixQuery(from: Self.points, at: try Moment(parsing: "2026-05-11 08:00"))
        query.limit = 1
        let access = try comparison.accessibility(query, to: ["jobs"], cutoffs: [.seconds(1800)], weightedBy: "people")
        { _ in }
        // Jobs in reach go from 1, 100, 6 and 0 to 101, 101, 5 and 0.
        #expect(
            try encoded(access.changes[0], "figure", "gaining", "losing", "unchanged") == [
                "jobs_30m", "30", "30", "40",
            ])
        #expect(access.changes[0].meanBefore == 21.9 && access.changes[0].mean == 31.8)
        #expect(access.matrix.rowCount == 1 && access.matrix.isTruncated)
        let times = try comparison.matrix(query, weightedBy: "people") { _ in }
        #expect(try encoded(times.changes[0], "figure", "gaining", "losing") == ["travel_seconds", "30", "30"])
    }
}
