import TestSupport
import Testing
import TransitKit
import TransitSystem

struct StreetImportTests {
    let store: TestDatabase
    /// 1 km north from stop `A`, which ends 112 m short of `B`.
    var streets: TestStreets = TestStreets()

    init() throws {
        store = try TestDatabase(TestFeed())
        streets.add([.meters(east: 0, north: 0), .meters(east: 0, north: 1000)])
    }

    @Test func theSummaryIsThatOfTheStoredStreets() throws {
        #expect(try store.database.streets().hint?.contains("importStreets") == true)
        let summary = try store.add(streets)
        #expect(abs(summary.meters - 1000) <= 1)
        #expect((summary.stopsOnStreets, summary.stopCount) == (2, 3))
        #expect(summary.bounds == BoundingBox(south: 52.5, west: 13.4, north: 52.508993, east: 13.4))
        #expect(try store.database.streets().rows == [summary])
    }

    @Test func aCompressedFileWithDenseNodesIsRead() throws {
        let demo = try TestDatabase(fixture: "demo")
        let summary = try demo.database.importStreets(from: [Repository.fixture("streets/demo.osm.pbf")])
        #expect((summary.meters / 1000, summary.stopsOnStreets, summary.stopCount) == (82, 10, 11))
    }

    @Test(arguments: [
        ("highway=footway", true), ("highway=steps", true), ("highway=trunk", true), ("railway=platform", true),
        ("highway=motorway", false), ("highway=motorway foot=yes", true), ("highway=trunk motorroad=yes", false),
        ("highway=busway sidewalk=both", true), ("highway=path foot=no", false), ("man_made=pier", true),
        ("highway=service access=no", false), ("highway=service access=no foot=designated", true),
        ("highway=service access=destination", true), ("highway=construction foot=yes", false), ("building=yes", false),
        ("indoor=corridor", true), ("indoor=room", false), ("highway=motorway sidewalk:left=yes", true),
        ("highway=busway sidewalk:both=separate", false), ("highway=service access=private", true),
    ])
    mutating func tagsSayWhichWaysAreKept(tags: String, isKept: Bool) throws {
        streets.add(.line((0, 0), (500, 0)), TestStreets.tags(tags))
        #expect(abs(try store.add(streets).meters - (isKept ? 1500 : 1000)) <= 1)
    }

    @Test mutating func islandsAndWhatIsFarFromEveryStopAreLeftOut() throws {
        streets.add([.meters(east: 50, north: 0), .meters(east: 150, north: 0)])
        streets.add([.meters(east: 0, north: 0), .meters(east: 9000, north: 0), .meters(east: 19_000, north: 0)])
        #expect(abs(try store.add(streets).meters - 1000) <= 1)
    }

    @Test func waysMayComeBeforeNodesAndExtractsMayOverlap() throws {
        var larger = streets
        larger.add([.meters(east: 0, north: 1000), .meters(east: 100, north: 1000)])
        let blocks = larger.blocks
        let paths = [
            try store.folder.write("a.pbf", streets.blocks.joined()),
            try store.folder.write("b.pbf", blocks[0] + blocks[2] + blocks[1]),
        ]
        #expect(abs(try store.database.importStreets(from: paths).meters - 1100) <= 1)
    }

    @Test mutating func positionsMayBeOnTheWaysButNotMissing() throws {
        streets.add(.line((0, 1000), (100, 1000), (100, 1200)))
        streets.hasNode = { _ in false }
        let path = try store.folder.write("bare.pbf", streets.blocks.joined())
        try store.expectRefusal("lacks the positions") { try store.database.importStreets(from: [path]) }
        streets.hasPositionsOnWays = true
        #expect(abs(try store.add(streets).meters - 1300) <= 1)
    }

    @Test func differentlyClippedCopiesOfAWayAreJoined() throws {
        var (south, north) = (TestStreets(), TestStreets())
        south.add(.line((0, 0), (0, 300), (0, 600)))
        north.add(.line((0, 300), (0, 600), (0, 1000)))
        let paths = try [south, north].enumerated().map { try store.folder.write("\($0).pbf", $1.blocks.joined()) }
        #expect(abs(try store.database.importStreets(from: paths).meters - 1000) <= 1)
        #expect(try store.metersOnFoot(from: "A", to: .at(0, 1000)) == 1000)
    }

    @Test func streetsOutliveFeedsAreShippedAndCanBeRemoved() throws {
        let (meters, copy) = (try store.add(streets).meters, try TestDatabase())
        try store.database.removeFeed(named: "default")
        try store.add(TestFeed())
        try store.database.compact(output: copy.path)
        #expect(try store.database.streets().rows.map(\.meters) == [meters])
        #expect(try copy.database.streets().rows.map(\.stopsOnStreets) == [2])
        #expect(try copy.database.streets().rows.map(\.source) == [nil])
        try store.database.removeStreets()
        #expect(try store.database.streets().rows == [])
        try store.expectRefusal("no streets are stored") { try store.database.removeStreets() }
    }

    @Test func aBadFileLeavesTheDatabaseAsItWas() throws {
        try store.add(streets)
        var elsewhere = TestStreets()
        elsewhere.add([.meters(east: 1000, north: 0), .meters(east: 2000, north: 0)])
        let blocks = streets.blocks
        let whole = Array(blocks.joined())
        let files: [(content: [UInt8], message: String)] = [
            ([], "not an OpenStreetMap extract"),
            (Array("<?xml version='1.0'?><osm/>".utf8), "osmium cat"),
            (Array(whole.dropLast()), "cut short"),
            (blocks[0] + blocks[1] + [0, 0], "cut short"),
            (blocks[0] + blocks[1], "has no ways"),
            (Array(whole.dropLast(12)) + [UInt8](repeating: 0xFF, count: 12), "cannot be read"),
            (whole + Array("trailing text".utf8), "no block begins"),
            (Array(elsewhere.blocks.joined()), "no stored stop is within 300 m"),
        ]
        for (content, message) in files {
            let path = try store.folder.write("bad.pbf", content)
            try store.expectRefusal(message) { try store.database.importStreets(from: [path]) }
        }
    }

    @Test func cancellingLeavesTheDatabaseAsItWas() throws {
        let (cancellation, before) = (Cancellation(), try store.folder.read("transit.db"))
        let path = try store.folder.write("streets.pbf", streets.blocks.joined())
        #expect(throws: CancellationError.self) {
            try TransitDatabase(path: store.path, cancellation: cancellation).importStreets(from: [path]) { _ in
                cancellation.cancel()
            }
        }
        #expect(try store.folder.read("transit.db") == before)
    }

    @Test func aDamagedTileIsAnError() throws {
        try store.add(streets)
        try store.rows("UPDATE _street_tiles SET junction_count = 1")
        try store.expectRefusal("damaged") { try store.database.streets() }
    }
}
