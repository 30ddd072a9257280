import TestSupport
import Testing
import TransitKit

/// The stops lie due north of each other: B is 1,112 m from A, and C is 3,336 m from A.
struct DistanceTests {
    /// From A by B to C, bending 677 m east between those two. It is 3,715 m long.
    private static let bent = ["52.5,13.4", "52.51,13.4", "52.52,13.41", "52.53,13.4"]
    /// The same, and then back to A by a bend to the west. It is 7,315 m long.
    private static let ring = bent + ["52.515,13.39", "52.5,13.4"]

    /// One trip, which calls at a stop each minute.
    private func feed(calling stops: [String], along points: [String], files: [String: String?] = [:]) throws
        -> TestDatabase
    {
        let shape = zip(points, 1...).map { "h,\($0),\($1)\n" }.joined()
        let calls = stops.enumerated().map { "\($1) \(8 + $0 / 60):\($0 % 60 / 10)\($0 % 10)" }.joined(separator: " ")
        var files = files
        files["shapes.txt"] = "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n" + shape
        return try TestDatabase(TestFeed(trips: ["T,R,daily,0,,h: \(calls)"], files: files))
    }

    /// All of them, and those that are straight lines.
    private func kilometers(_ feeds: TestDatabase) throws -> [Double?] {
        let totals = try #require(feeds.database.routeStats().rows.first).totals
        return [totals.revenueKilometers, totals.straightKilometers]
    }

    private func segments(_ feeds: TestDatabase) throws -> [SegmentStats] {
        var query = StatsQuery()
        query.includesPaths = true
        return try feeds.database.segmentStats(query).rows
    }

    @Test func aSegmentIsCutFromTheShapeAndItsOverhangIsNotCounted() throws {
        let feeds = try feed(calling: ["A", "B", "C"], along: ["52.49,13.4"] + Self.bent.dropFirst())
        let rows = try segments(feeds)
        #expect(try rows.map { $0.distance?.rounded() } == [1112, 2603] && kilometers(feeds) == [3.72, 0])
        #expect(rows.map { $0.path?.map(\.latitude) } == [[52.5, 52.51], [52.51, 52.52, 52.53]])
        #expect(rows.map(\.travelSeconds) == [60, 60] && rows.map(\.straightDistance) == [0, 0])
    }

    @Test func aStopThatIsPassedTwiceIsPlacedInOrder() throws {
        let feeds = try feed(calling: ["A", "C", "B", "A"], along: ["52.5,13.4", "52.53,13.4", "52.5,13.4001"])
        #expect(try segments(feeds).map { "\($0.from.id) \(Int($0.distance ?? 0))" } == ["A 3335", "B 1111", "C 2223"])
        #expect(try kilometers(feeds) == [6.67, 0])
    }

    @Test func aShapeThatIsDrawnBackwardsIsFollowed() throws {
        let feeds = try feed(calling: ["A", "B", "C"], along: Self.bent.reversed())
        #expect(try kilometers(feeds) == [3.72, 0])
        #expect(try segments(feeds).last?.path?.map(\.latitude) == [52.51, 52.52, 52.53])
        #expect(try kilometers(feed(calling: ["C", "B"], along: Self.bent)) == [2.6, 0])
        var query = PlanQuery(from: "B", to: "C", at: try Moment(parsing: "2026-05-11 08:00"))
        query.tracesLegs = true
        #expect(try feeds.database.plan(query).rows.first?.legs.first?.track?.map(\.latitude) == [52.51, 52.52, 52.53])
    }

    @Test(arguments: [["48.1,11.5", "48.2,11.5"], ["52.5,13.4"], []])
    func aShapeThatDoesNotFitGivesWayToTheStops(points: [String]) throws {
        #expect(try kilometers(feed(calling: ["A", "B", "C"], along: points)) == [3.34, 3.34])
    }

    @Test func aRowSaysHowMuchOfItIsStraight() throws {
        let feeds = try feed(calling: ["A", "B", "C"], along: Array(Self.bent.dropFirst()))
        #expect(try kilometers(feeds) == [3.72, 1.11])
        #expect(try segments(feeds).map { $0.straightDistance?.rounded() } == [1112, 0])
    }

    @Test func aShapeOfOneWayServesATripOutAndBack() throws {
        #expect(try kilometers(feed(calling: ["A", "B", "C", "B", "A"], along: Self.bent)) == [7.43, 0])
    }

    @Test(arguments: [(3, 3), (3, 1), (400, 400), (400, 1), (400, 900)])
    func everyLapCountsOnce(laps: Int, drawnLaps: Int) throws {
        let stops = repeatElement(["A", "B", "C"], count: laps).joined() + ["A"]
        let points = repeatElement(Self.ring.dropLast(), count: drawnLaps).joined() + [Self.ring[0]]
        let found = try kilometers(feed(calling: Array(stops), along: Array(points)))
        #expect(abs(try #require(found[0]) / Double(laps) - 7.315) < 0.005 && found[1] == 0)
    }

    @Test func aLongTripDoesNotLeapToALapThatIsALittleNearer() throws {
        // Each lap passes B a little nearer than the one before, from 34 m away.
        let points = (0..<500).flatMap { lap in
            Self.ring.dropLast().map { $0 == Self.bent[1] ? "52.51,\(13.3995 + Double(lap) * 1e-6)" : $0 }
        }
        let stops = repeatElement(["A", "B", "C"], count: 200).joined() + ["A"]
        let found = try kilometers(feed(calling: Array(stops), along: points))
        #expect(abs(try #require(found[0]) / 200 - 7.33) < 0.02)
    }

    @Test(arguments: [",", "0,0"])
    func aLengthThatDependsOnAStopWithNoPositionIsUnknown(position: String) throws {
        let stops = ["stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,52.5,13.4\nB,B,\(position)\nC,C,52.53,13.4"]
        let shapeless = try feed(calling: ["A", "B", "C"], along: [], files: stops)
        #expect(try kilometers(shapeless) == [nil, nil] && segments(shapeless).map(\.distance) == [nil, nil])
        #expect(try shapeless.database.networkStats().rows.map(\.totals.revenueKilometers) == [nil])
        #expect(try kilometers(feed(calling: ["A", "B", "C"], along: Self.bent, files: stops)) == [3.72, 0])
    }
}
