import TestSupport
import Testing
import TransitGEOS
import TransitKit

/// The one trip leaves `A` at 08:00, and is at `B` at 08:10 and at `C` at 08:20.
struct IsochroneTests {
    let store: TestDatabase
    let plane: Plane

    init() throws {
        store = try TestDatabase(TestFeed())
        plane = try Plane()
    }

    private func isochrones(_ minutes: [Int], at time: String, configure: (inout IsochroneQuery) -> Void = { _ in })
        throws -> [Isochrone]
    {
        var query = IsochroneQuery(
            from: "A", bands: minutes.map { .seconds(60 * $0) }, at: try Moment(parsing: "2026-05-11 \(time)"))
        query.options.maxWalk = 400
        configure(&query)
        return try store.database.isochrones(query).rows
    }

    private func figure(_ isochrone: Isochrone) throws -> Figure {
        try plane.multiPolygon(isochrone.polygons.map { $0.map { $0.map { Plane.Point($0.longitude, $0.latitude) } } })
    }

    private func covers(_ isochrone: Isochrone, _ position: Coordinate) throws -> Bool {
        try figure(isochrone).covers(plane.point(Plane.Point(position.longitude, position.latitude)))
    }

    private func hasDiscs(_ isochrone: Isochrone, _ radii: [Double]) -> Bool {
        let area = radii.reduce(0) { $0 + Double.pi * $1 * $1 }
        return isochrone.polygons.count == radii.count && abs(isochrone.squareMeters / area - 1) < 0.02
    }

    @Test func straightWalksGiveADiscAroundEachStopWithTheTimeLeft() throws {
        let bands = try isochrones([30, 2, 12], at: "08:00")
        #expect(bands.map(\.withinSeconds) == [120, 720, 1800] && !bands[0].followsStreets)
        #expect(hasDiscs(bands[0], [150]) && hasDiscs(bands[1], [400, 150]) && hasDiscs(bands[2], [400, 400, 400]))
    }

    /// Of the nine minutes from 07:52, the median rider sets out at 07:56. From 07:58 most miss the trip.
    @Test func aWindowKeepsWhatHalfOfItsMinutesReach() throws {
        #expect(hasDiscs(try isochrones([18], at: "07:52") { $0.window = .seconds(9 * 60) }[0], [400, 300]))
        #expect(hasDiscs(try isochrones([18], at: "07:58") { $0.window = .seconds(9 * 60) }[0], [400]))
    }

    @Test func streetsKeepAnAreaOnItsOwnBank() throws {
        var streets = TestStreets()
        for north in [0.0, 200] { streets.add([-900, 900].map { .meters(east: $0, north: north) }) }
        try store.add(streets)
        let band = try isochrones([10], at: "12:00")[0]
        #expect(band.followsStreets)
        #expect(try covers(band, .meters(east: 390, north: 20)) && !covers(band, .meters(east: 480, north: 0)))
        #expect(try !covers(band, .meters(east: 0, north: 200)))
    }

    @Test func anAreaIsWhatLiesWithin50MetersOfAStreet() throws {
        var streets = TestStreets()
        streets.add([-1, 1].map { .meters(east: 900 * $0, north: 370 * $0) })
        try store.add(streets)
        let band = try isochrones([10], at: "12:00")[0]
        #expect(abs(band.squareMeters / (800 * 100 + .pi * 50 * 50) - 1) < 0.01)
    }

    /// A street leads round a block that is 600 m long.
    @Test(arguments: [(190.0, 0), (240, 1)])
    func onlyANarrowBlockIsFilled(width: Double, holeCount: Int) throws {
        var streets = TestStreets()
        streets.add([(0, 0), (600, 0), (600, width), (0, width), (0, 0)].map { .meters(east: $0, north: $1) })
        try store.add(streets)
        let band = try isochrones([30], at: "12:00") { $0.options.maxWalk = 1000 }[0]
        #expect(band.polygons.map(\.count) == [1 + holeCount])
        #expect(try covers(band, .meters(east: 300, north: width / 2)) == (holeCount == 0))
    }

    /// The first band is too short to get to the street, 200 m north.
    @Test func aBandOnStreetsCoversTheDiscOfAShorterOne() throws {
        var streets = TestStreets()
        streets.add([-900, 900].map { .meters(east: $0, north: 200) })
        try store.add(streets)
        let bands = try isochrones([2, 10], at: "12:00")
        #expect(bands.map(\.followsStreets) == [false, true])
        #expect(try figure(bands[1]).covers(figure(bands[0])))
    }

    /// One trip serves a field of stops, most of whose discs lie under others.
    @Test func discsThatOverlapLeaveNothingOut() throws {
        let field = (0..<225).map { Coordinate.meters(east: Double($0 % 15) * 130, north: Double($0 / 15) * 130) }
        let stops = field.enumerated().map { "s\($0),Stop,\($1.latitude),\($1.longitude)" }
        let dense = try TestDatabase(
            TestFeed(
                trips: "t " + field.indices.map { "s\($0) 8:00" }.joined(separator: " "),
                replacing: ["stops.txt": (["stop_id,stop_name,stop_lat,stop_lon"] + stops).joined(separator: "\n")]))
        var query = IsochroneQuery(from: "s0", bands: [.seconds(1800)], at: try Moment(parsing: "2021-06-01 08:00"))
        query.options.maxWalk = 400
        let band = try dense.database.isochrones(query).rows[0]
        #expect(band.polygons.map(\.count) == [1])
        for east in stride(from: 0.0, through: 14 * 130, by: 130) {
            #expect(
                try covers(band, .meters(east: east, north: -397)) && !covers(band, .meters(east: east, north: -403)))
        }
    }

    /// The ride ends at 08:10, and the way out to an entrance 1.1 km north of the platform takes four minutes.
    @Test func anAreaSpreadsFromTheEntrancesOfAStation() throws {
        let deep = try TestDatabase(
            TestFeed([
                "stops.txt": """
                stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
                A,Alder,52.5,13.4
                S,Birch,52.51,13.4,1
                B,Birch,52.51,13.4,0,S
                E,Birch,52.52,13.4,2,S
                C,Cedar,52.6,13.4
                """,
                "pathways.txt": "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time\n"
                    + "out,B,E,1,1,240",
            ]))
        let times: [Duration] = [780, 960, 1200].map { .seconds($0) }
        var query = IsochroneQuery(from: "A", bands: times, at: try Moment(parsing: "2026-05-11 08:00"))
        query.options.maxWalk = 400
        let bands = try deep.database.isochrones(query).rows
        #expect(
            hasDiscs(bands[0], [400, 5]) && hasDiscs(bands[1], [400, 5, 150]) && hasDiscs(bands[2], [400, 5, 400]))
        #expect(try covers(bands[1], Coordinate(latitude: 52.521, longitude: 13.4)))
    }

    @Test(arguments: [179.999, -179.999])
    func anAreaIsCutAt180Degrees(longitude: Double) throws {
        let stops = "stop_id,stop_name,stop_lat,stop_lon\nA,A,-17,\(longitude)\nB,B,-17.1,\(-longitude)\nC,C,-18,179"
        let islands = try TestDatabase(TestFeed(["stops.txt": stops]))
        var query = IsochroneQuery(from: "A", bands: [.seconds(1080)], at: try Moment(parsing: "2026-05-11 08:00"))
        query.options.maxWalk = 400
        let band = try islands.database.isochrones(query).rows[0]
        #expect(band.polygons.count == 4 && abs(band.squareMeters / (2 * Double.pi * 400 * 400) - 1) < 0.02)
        #expect(band.polygons.joined().joined().allSatisfy { (179.99...180).contains(abs($0.longitude)) })
        #expect(try figure(band).flaw() == nil && covers(band, Coordinate(latitude: -17, longitude: -longitude)))
    }

    @Test(arguments: 0..<6)
    func bandsAreValidNestedAndHoldTheStopsInReach(seed: Int) throws {
        let network = RandomNetwork(seed: seed, hasEntrances: seed >= 3)
        let random = try TestDatabase(network.feed)
        if seed % 3 > 0 { try random.add(RandomStreets(seed: seed).extract) }
        let (origin, at) = (JourneyPlace.stop("hub0"), Moment.unixTime(network.origin(ofDay: 0) + 24 * 3600))
        var options = JourneyOptions()
        options.maxWalk = 700
        let times: [Duration] = [300, 301, 900, 3600, 3 * 3600, 4 * 3600].map { .seconds($0) }
        let bands = try random.database.isochrones(IsochroneQuery(from: origin, bands: times, at: at, options: options))
        for (band, time) in zip(bands.rows, times) {
            #expect(try figure(band).flaw() == nil)
            let stops = try random.database.reach(ReachQuery(from: origin, within: time, at: at, options: options)).rows
            for position in stops.filter({ $0.stop.locationType != 1 }).compactMap(\.stop.coordinate) {
                #expect(try covers(band, position))
            }
        }
        for (inner, outer) in zip(bands.rows, bands.rows.dropFirst()) {
            #expect(try figure(outer).covers(figure(inner)))
        }
    }
}
