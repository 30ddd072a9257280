import TestSupport
import Testing
import TransitKit

/// Buses leave `A` every ten minutes, and `C` once.
struct CoverageTests {
    private let store: TestDatabase
    private let places: MatrixPlaces = .points([
        MatrixPoint(id: "across", coordinate: .meters(east: 0, north: 100), opportunities: ["people": 1]),
        MatrixPoint(id: "along", coordinate: .meters(east: 400, north: 0), opportunities: ["people": 10]),
        MatrixPoint(id: "far", coordinate: .meters(east: 600, north: 0), opportunities: ["people": 100]),
        MatrixPoint(
            id: "north", coordinate: Coordinate(latitude: 52.53, longitude: 13.4), opportunities: ["people": 1000]),
    ])

    init() throws {
        let frequent = (0..<6).map { "t\($0),R,daily: A 08:\($0)0 B 08:\($0)5" }
        store = try TestDatabase(TestFeed(trips: frequent + ["back,S,daily: C 08:00 A 08:20"]))
    }

    private func covered(_ configure: (inout CoverageQuery) throws -> Void = { _ in }) throws -> [Double] {
        var query = CoverageQuery(of: places)
        try configure(&query)
        return try store.database.coverage(query).rows.map(\.covered)
    }

    @Test func onlyTheStopsThatPassTheFiltersCover() throws {
        #expect(try covered() == [1011])
        #expect(try covered { $0.maxWalk = 700 } == [1111])
        #expect(try covered { $0.service.modes = [.tram] } == [1000])
        let frequent = StatsQuery(window: try TimeWindow(parsing: "08:00-09:00"), maxHeadway: .seconds(600))
        let row = try #require(store.database.coverage(CoverageQuery(of: places, by: frequent)).rows.first)
        #expect([row.covered, row.total, row.percent] == [11, 1111, 0.99] && row.stopCount == 1)
    }

    @Test func aRiverWithNoBridgeIsInTheWay() throws {
        var streets = TestStreets()
        for north in [0.0, 100] { streets.add([0, 200, 600].map { .meters(east: $0, north: north) }) }
        streets.add([.meters(east: 600, north: 0), .meters(east: 600, north: 100)])
        try store.add(streets)
        #expect(try covered() == [1010])
        #expect(try covered { $0.walksStraight = true } == [1011])
    }

    @Test func aStopAcrossTheBorderServesAnArea() throws {
        let east = NamedArea("East", .ring(south: 52.4, north: 52.6, west: 13.403))
        #expect(try covered { $0.service.areas = [east] } == [10, 1001])
    }

    @Test func everyColumnOfNumbersIsReadAndADoubtfulOneIsNamed() throws {
        let text = "id,lat,lon,jobs,ward,people,blank\na,52.5,13.4,3,North,12,\nb,52.6,13.4,,South,\"1,200\",\n"
        let path = try store.folder.write("points.csv", text.utf8)
        let read = try MatrixPlaces(contentsOfFile: path, opportunities: nil)
        #expect(try store.database.coverage(CoverageQuery(of: read)).rows.map(\.opportunity) == ["jobs"])
        #expect(read.warnings == ["\(path) line 3: people is not a plain number, so that column is left out"])
    }
}
