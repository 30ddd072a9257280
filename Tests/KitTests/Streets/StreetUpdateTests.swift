import TestSupport
import Testing
import TransitKit

/// Imports of streets into a database that has some.
struct StreetUpdateTests {
    let store: TestDatabase

    init() throws {
        store = try TestDatabase(TestFeed())
    }

    /// Two banks 100 m apart, with bridges at some metres east of stop `A`.
    private func river(from west: Double = 0, to east: Double = 600, bridges: [Double]) -> TestStreets {
        var streets = TestStreets()
        for start in stride(from: west, to: east, by: 200) {
            for north in [0.0, 100] { streets.add(.line((start, north), (start + 200, north))) }
        }
        for bridge in bridges { streets.add(.line((bridge, 0), (bridge, 100))) }
        return streets
    }

    @Test func aSecondRegionKeepsTheFirstHoweverSmall() throws {
        try store.add(
            TestFeed([
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,52.5,13.4\nB,B,52.51,13.4\nC,C,52.5,14.4\n"
            ]))
        var (hamlet, town) = (TestStreets(), TestStreets())
        hamlet.add(.line((0, 0), (200, 0), (200, 100)))
        town.add(.line((67_691, -2000), (67_691, 2000)))
        let paths = try [hamlet, town].enumerated().map { try store.folder.write("\($0).pbf", $1.blocks.joined()) }
        for path in paths + [paths[0]] { try store.database.importStreets(from: [path]) }
        let summary = try #require(try store.database.streets().rows.first)
        #expect(abs(summary.meters - 4300) <= 1 && summary.stopsOnStreets == 2)
        #expect(summary.source?.split(separator: ",").map { $0.suffix(5) } == ["0.pbf", "1.pbf"])
        #expect(try store.metersOnFoot(from: "A", to: .at(200, 100)) == 300)
    }

    @Test func whatHasGoneFromTheMapOrHasClosedGoes() throws {
        try store.add(river(bridges: [200, 400, 600]))
        var later = river(bridges: [600])
        later.add(.line((400, 0), (400, 100)), ["highway": "residential", "foot": "no"])
        #expect(abs(try store.add(later).meters - 1300) <= 1)
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 100)) == 1300)
    }

    @Test func aSmallExtractReplacesOnlyItsOwnBox() throws {
        try store.add(river(from: -1000, to: 1600, bridges: [-1000, 200, 1600]))
        var middle = river(bridges: [400])
        middle.statedBox = (.meters(east: 50, north: -50), .meters(east: 550, north: 150))
        #expect(abs(try store.add(middle).meters - 5500) <= 2)
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 100)) == 900)
        #expect(try store.metersOnFoot(from: .at(-900, 0), to: .at(1500, 0)) == 2400)
    }

    /// The border is a diagonal, so each extract's box takes in much of the other.
    @Test(arguments: 0..<4)
    func neighboursGiveTheStreetsOfTheirWhole(seed: Int) throws {
        let whole = RandomStreets(seed: seed).extract
        let reference = try TestDatabase(TestFeed())
        let meters = try reference.add(whole).meters
        for isNorthWest in [seed.isMultiple(of: 2), !seed.isMultiple(of: 2), seed.isMultiple(of: 2)] {
            try store.add(whole.extract { (($0.latitude - 52.5) * 1.6 > $0.longitude - 13.4) == isNorthWest })
        }
        #expect(abs((try store.database.streets().rows.first?.meters ?? 0) - meters) <= 2)
        var network = RandomNetwork(seed: seed)
        for _ in 0..<6 {
            let (start, end) = (JourneyPlace.point(network.point()), JourneyPlace.point(network.point()))
            #expect(try store.metersOnFoot(from: start, to: end) == reference.metersOnFoot(from: start, to: end))
        }
    }

    @Test func aLaneOffAWayThatCrossesTheBorderStays() throws {
        var whole = TestStreets()
        whole.add(.line((0, 0), (0, 1000), (800, 1000)))
        whole.add(.line((0, 0), (400, 0), (800, 0)))
        whole.add(.line((400, 0), (400, 100)))
        whole.add(.line((800, 0), (1500, 0)))
        let meters = try store.add(whole).meters
        #expect(try store.add(whole.extract { $0.longitude < 13.401 }).meters == meters)
    }

    @Test func aWayThatBothExtractsCutOffIsJoined() throws {
        var west = TestStreets()
        west.add(.line((0, 0), (100, 0), (700, 0), (900, 0)))
        var east = west
        west.hasNode = { $0.longitude < 13.405 }
        east.hasNode = { $0.longitude > 13.405 }
        try store.add(
            TestFeed([
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,A,52.5,13.4\nB,B,52.51,13.4\nC,C,52.5,13.412\n"
            ]))
        for streets in [west, east, west] { try store.add(streets) }
        #expect(abs((try store.database.streets().rows.first?.meters ?? 0) - 900) <= 1)
        #expect(try store.metersOnFoot(from: "A", to: .at(900, 0)) == 900)
    }

    @Test func anIslandAtTheBorderIsConnectedByTheNextExtract() throws {
        var (west, east) = (TestStreets(), TestStreets())
        west.add(.line((-1000, 0), (100, 0)))
        west.add(.line((0, 100), (100, 100)))
        east.add(.line((100, 0), (200, 0), (200, 100), (100, 100)))
        #expect(abs(try store.add(west).meters - 1100) <= 1)
        try store.add(east)
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 100)) == 500)
    }

    @Test func aGateInTheFirstRegionStillHolds() throws {
        var first = river(bridges: [600])
        first.add(.line((200, 0), (200, 50), (200, 100)))
        first.nodeTags[.meters(east: 200, north: 50)] = ["barrier": "stile"]
        var second = TestStreets()
        second.add(.line((0, 1100), (500, 1100)))
        for streets in [first, second] { try store.add(streets) }
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 100)) == 500)
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 100), inWheelchair: true) == 1300)
    }
}
