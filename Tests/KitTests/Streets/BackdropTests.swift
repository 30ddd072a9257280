import TestSupport
import Testing
import TransitKit
import TransitLinework

@Suite struct BackdropTests {
    private let test: TestDatabase
    /// A street past the stops, with some across it, west of any water.
    private var town = TestStreets()

    init() throws {
        test = try TestDatabase(TestFeed())
        town.add((0...30).map { .meters(east: 0, north: Double($0) * 100) }, ["highway": "primary"])
        for north in stride(from: 0.0, through: 3000, by: 100) { town.add(.line((0, north), (-500, north))) }
        town.statedBox = (.meters(east: -2000, north: -1000), .meters(east: 6000, north: 4000))
    }

    private func backdrop() throws -> [BackdropFeature] {
        let (low, high) = (Coordinate.meters(east: -3000, north: -2000), Coordinate.meters(east: 7000, north: 5000))
        let box = BoundingBox(south: low.latitude, west: low.longitude, north: high.latitude, east: high.longitude)
        return try test.database.backdrop(BackdropQuery(in: box)).rows
    }

    /// For each distance east of the stops, halfway along them.
    private func isWater(at easts: Double...) throws -> [Bool] {
        func point(_ position: Coordinate) -> PlanePoint { PlanePoint(x: position.longitude, y: position.latitude) }
        let rings = try backdrop().filter { $0.layer == .water }.flatMap(\.parts).map { $0.map(point) }
        return easts.map { east in
            rings.filter { $0.encloses(point(.meters(east: east, north: 1500))) }.reduce(0) {
                $0 + ($1.signedArea > 0 ? 1 : -1)
            } > 0
        }
    }

    private func square(from west: Double, to east: Double) -> [Coordinate] {
        let half = (east - west) / 2
        return .line(
            (west, 1500 - half), (east, 1500 - half), (east, 1500 + half), (west, 1500 + half), (west, 1500 - half))
    }

    @Test func withoutStreetsItIsTheNetworkAndItsStops() throws {
        // Birch is too near to Alder for both to be named.
        #expect(try backdrop().map(\.layer) == [.network, .station, .station])
    }

    @Test mutating func itHasRoadsRiversParksAndNames() throws {
        town.add(.line((300, 0), (300, 3000)), ["waterway": "river"])
        town.add(square(from: 500, to: 900), ["leisure": "park"])
        town.add(.line((100, 0), (100, 3000)), ["highway": "motorway", "tunnel": "yes"])
        town.nodeTags[.meters(east: -500, north: 100)] = ["place": "suburb", "name": "Westend"]
        try test.add(town)
        let features = try backdrop().filter(\.isFromOpenStreetMap)
        #expect(features.map(\.layer) == [.green, .river, .street, .road, .district])
        #expect(features.last?.name == "Westend")
    }

    @Test mutating func theSeaFillsTheExtractBeyondTheStreetsButForItsIslands() throws {
        town.add(.line((1000, -1500), (800, 1000)), ["natural": "coastline"])
        town.add(.line((800, 1000), (1000, 4500)), ["natural": "coastline"])
        // It lies further from the stops than streets are kept.
        town.add(square(from: 4800, to: 5200), ["natural": "coastline"])
        try test.add(town)
        #expect(try isWater(at: -100, 2000, 5000, 5600, 6500) == [false, true, false, true, false])
    }

    @Test(arguments: [1000.0, -1000])
    mutating func theSeaEndsWhereItsShoreDoesAtABorder(shore: Double) throws {
        town.add(.line((shore, -500), (shore + 50, 1500), (shore, 3500)), ["natural": "coastline"])
        town.statedBox = (.meters(east: -2500, north: -1800), .meters(east: 2500, north: 4800))
        try test.add(town)
        try test.add(town)
        #expect(try isWater(at: 0, 2 * shore) == [false, true])
        let features = try backdrop()
        let (south, north) = (Coordinate.meters(east: 0, north: -510), Coordinate.meters(east: 0, north: 3510))
        let water = features.filter { $0.layer == .water }.flatMap(\.parts).joined()
        #expect(water.allSatisfy { (south.latitude...north.latitude).contains($0.latitude) })
        // It goes round three sides of the water, and nowhere over land.
        let border = features.filter { $0.layer == .border }.flatMap(\.parts)
        #expect(border.map(\.count) == [4])
        #expect(border.joined().allSatisfy { ($0.longitude > south.longitude) == (shore > 0) })
    }

    @Test mutating func aWideViewKeepsOnlyTheLargerOfManyParks() throws {
        for number in 0..<900 {
            let (east, north) = (Double(number % 30) * 130 - 1900, Double(number / 30) * 130 - 400)
            let ring = [(0, 0), (110, 0), (110, 110), (0, 110), (0, 0)].map { (x: Double, y: Double) in
                Coordinate.meters(east: east + x, north: north + y)
            }
            town.add(ring, ["leisure": "park"])
        }
        town.add(square(from: 200, to: 900), ["leisure": "park"])
        try test.add(town)
        let (low, high) = (Coordinate.meters(east: -2000, north: -500), Coordinate.meters(east: 2000, north: 3500))
        let box = BoundingBox(south: low.latitude, west: low.longitude, north: high.latitude, east: high.longitude)
        let counts = try [100, 1000].map { width in
            try test.database.backdrop(BackdropQuery(in: box, width: width)).rows.first?.parts.count ?? 0
        }
        #expect(counts[0] == 1 && counts[1] > 600)
    }

    @Test mutating func aLakeThatTheExtractCutsOffIsStillFilled() throws {
        town.addMultipolygon(
            [
                .line((9000, 500), (6500, 500), (1000, 500), (1000, 2500), (6500, 2500), (9000, 2500)),
                .line((9000, 2500), (9000, 500)),
            ],
            ["natural": "water"])
        town.hasNode = { $0.longitude < Coordinate.meters(east: 7000, north: 0).longitude }
        try test.add(town)
        #expect(try isWater(at: -100, 500, 1500, 5500) == [false, false, true, true])
    }

    @Test mutating func aShoreWithAGapFloodsNoStreets() throws {
        town.add(.line((-250, 1500), (1000, 1500)), ["natural": "coastline"])
        town.add(.line((-3000, 1450), (-260, 1450)), ["natural": "coastline"])
        town.statedBox = (.meters(east: -600, north: -1000), .meters(east: 600, north: 4000))
        try test.add(town)
        #expect(try backdrop().map(\.layer).filter { $0 == .water || $0 == .river } == [.river])
    }

    @Test mutating func anExtractReplacesWhatItCoversAndKeepsTheRest() throws {
        var first = town
        first.add(square(from: 200, to: 400), ["natural": "water"])
        first.add(square(from: 2000, to: 2400), ["natural": "water"])
        try test.add(first)
        try test.add(first)
        #expect(try backdrop().first { $0.layer == .water }?.parts.count == 2)
        town.statedBox = (.meters(east: -2000, north: -1000), .meters(east: 1000, north: 4000))
        town.add(square(from: 600, to: 800), ["natural": "water"])
        try test.add(town)
        #expect(try isWater(at: 300, 700, 2200) == [false, true, true])
        try test.database.removeStreets()
        #expect(try !backdrop().contains(where: \.isFromOpenStreetMap))
    }
}
