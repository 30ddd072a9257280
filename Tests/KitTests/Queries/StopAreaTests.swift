import Foundation
import TestSupport
import Testing
import TransitKit

struct StopAreaTests {
    private static let hub = Coordinate(latitude: 52.5, longitude: 13.4)

    /// By the angle between two vectors, to be independent of the haversine formula under test.
    private func meters(_ one: Coordinate, _ other: Coordinate) -> Double {
        let (a, b) = (vector(one), vector(other))
        func length(_ v: SIMD3<Double>) -> Double { (v * v).sum().squareRoot() }
        return 2 * atan2(length(a - b), length(a + b)) * 6_371_008.8
    }

    private func vector(_ point: Coordinate) -> SIMD3<Double> {
        let (north, east) = (point.latitude * .pi / 180, point.longitude * .pi / 180)
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
    }

    @Test(arguments: [(170.0, 180.0), (-180, -170), (180, 180), (-180, 180), (180, -180)])
    func anEdgeOn180HasBothSpellingsOfIt(west: Double, east: Double) throws {
        let stops = "stop_id,stop_lat,stop_lon\nA,10,180\nB,10,-180\nC,50,0\n"
        let store = try TestDatabase(TestFeed(["stops.txt": stops]))
        let box = BoundingBox(south: 9, west: west, north: 11, east: east)
        #expect(try store.database.stops(StopQuery(in: box)).rows.map(\.id) == ["A", "B"])
    }

    @Test func agreesWithBruteForceAtThePolesAndAcross180() throws {
        var random = SeededGenerator(seed: 7)
        func point(inRegion region: Int) -> Coordinate {
            let (small, any) = (
                Double.random(in: 0...0.05, using: &random), Double.random(in: -180...180, using: &random)
            )
            return switch region % 5 {
            case 0: Coordinate(latitude: 90 - small, longitude: any)
            case 1: Coordinate(latitude: small - 90, longitude: any)
            case 2: Coordinate(latitude: any / 3600 - 17, longitude: region % 2 == 0 ? 180 - small : small - 180)
            case 3: Coordinate(latitude: 60 + small, longitude: any / 3600)
            default: Coordinate(latitude: any / 2, longitude: small * 7200 - 180)
            }
        }
        let edges = [(90.0, 0.0), (-90, 10), (-17, 180), (-17, -180)].map(Coordinate.init)
        let points = edges + (0..<500).map(point)
        let rows = points.enumerated().map { "\($0),Stop,\($1.latitude),\($1.longitude)\n" }.joined()
        let feeds = try TestDatabase(
            TestFeed(["stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,,\nB,B,,\nC,C,,\n" + rows]))

        var total = 0
        for (index, center) in (edges + (0..<120).map(point)).enumerated() {
            let radius = [80, 1500, 4000, 3e6, 1.5e7, 1e9][index % 6]
            let found = try feeds.database.stops(StopQuery(near: center, radius: radius)).rows
            let expected = points.indices.filter { meters(center, points[$0]) <= radius }
            try #require(found.compactMap { Int($0.id) }.sorted() == expected)
            let distances = found.compactMap(\.distance)
            #expect(distances == distances.sorted())
            #expect(zip(found.compactMap(\.coordinate), distances).allSatisfy { abs(meters(center, $0) - $1) < 0.051 })
            total += found.count

            let corner = point(inRegion: index + 1)
            let box = BoundingBox(
                south: min(center.latitude, corner.latitude), west: center.longitude,
                north: max(center.latitude, corner.latitude), east: corner.longitude)
            let inBox = try feeds.database.stops(StopQuery(in: box)).rows.compactMap { Int($0.id) }
            try #require(inBox.sorted() == points.indices.filter { box.contains(points[$0]) })
        }
        #expect(total > 10_000)
    }

    @Test func aBoxHasItsEdgesAndNothingBeyond() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        var box = BoundingBox(south: 52.51, west: 13.4, north: 52.514, east: 13.4)
        #expect(try feeds.stopIDs(StopQuery(in: box)) == ["oak-n", "oak-s"])
        box.north = 52.514.nextDown
        #expect(try feeds.stopIDs(StopQuery(in: box)) == ["oak-n"])
    }

    @Test func aNodeAtWhichTripsCallIsAStopIfItHasNoParent() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
            A,Alder,52.0,13.4,3,0\nB,Birch,52.1,13.4,3,0\nC,Cedar,52.101,13.4,3,0\nD,Dogwood,52.2,13.4,3,0
            N,Alder Stairs,52.0,13.4,3,0
            """
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:10", "b1 C 8:20 D 8:30", replacing: ["stops.txt": stops]))
        #expect(try feeds.database.search(SearchQuery("alder")).rows.map(\.id) == ["A"])
        #expect(try feeds.plan("alder", "dogwood").rows.first?.summary == "08:00 a1 walk b1 08:30")
    }

    @Test func listsStopsAndStationsButNoEntrances() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        var query = StopQuery(near: Self.hub)
        #expect(try feeds.stopIDs(query) == ["hub", "hub1", "hub2"])
        query.foldsPlatforms = true
        #expect(try feeds.stopIDs(query) == ["hub"])
        let all = try feeds.database.stops().rows
        #expect(all.count == 15)
        #expect(all.filter { $0.coordinate == nil }.map(\.id) == ["lost"])
    }

    @Test func keepsThoseServedInAWindow() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        var query = StopQuery(
            near: Self.hub, servedWithin: .seconds(1800), at: try Moment(parsing: "2021-06-01 08:00:01"))
        #expect(
            try feeds.database.stops(query).rows.map { "\($0.id) \($0.nextDepartsAt?.description ?? "")" } == [
                "hub 2021-06-01T08:30:00+02:00", "hub2 2021-06-01T08:30:00+02:00",
            ])
        query.servedWithin = .seconds(1799)
        #expect(try feeds.database.stops(query).hint?.contains("the next departure is at 2021-06-01 08:30") == true)
    }

    @Test func hintsHowFarTheNearestStopIs() throws {
        let feeds = try TestDatabase(fixture: "namesakes")
        let answer = try feeds.database.stops(StopQuery(near: Coordinate(latitude: 52.49, longitude: 13.4)))
        #expect(answer.hint == "no stop is within 500 m; the nearest is Central Station, 1.1 km away")
    }

    @Test(arguments: [
        StopQuery(near: Coordinate(latitude: 91, longitude: 0)),
        StopQuery(near: Coordinate(latitude: 0, longitude: .nan)),
        StopQuery(near: hub, radius: -1), StopQuery(near: hub, radius: .nan),
        StopQuery(in: BoundingBox(south: 2, west: 0, north: 1, east: 1)),
    ])
    func refusesAnAreaOffTheEarth(query: StopQuery) throws {
        let feeds = try TestDatabase(fixture: "traps/clock-change")
        #expect(#expect(throws: TransitError.self) { try feeds.database.stops(query) }?.code == .invalidArgument)
    }
}
