import TestSupport
import Testing
import TransitKit

struct StreetWalkTests {
    let store: TestDatabase
    /// Two banks 100 m apart. Stop `A` is on the southern one, and a bridge is 600 m east of it.
    var streets: TestStreets = TestStreets()
    let across: Coordinate = .meters(east: 0, north: 100)

    init() throws {
        store = try TestDatabase(TestFeed())
        for north in [0.0, 100] { streets.add([0, 200, 600].map { .meters(east: $0, north: north) }) }
        streets.add([.meters(east: 600, north: 0), .meters(east: 600, north: 100)])
    }

    private func walk(
        from start: JourneyPlace = "A", to end: Coordinate, configure: (inout JourneyOptions) -> Void = { _ in }
    ) throws -> Journey? {
        var query = PlanQuery(from: start, to: .point(end), at: try Moment(parsing: "2026-05-11 12:00"))
        (query.options.maxWalk, query.options.horizon, query.tracesLegs) = (10_000, .seconds(6 * 3600), true)
        configure(&query.options)
        return try store.database.plan(query).rows.first
    }

    /// To the nearest ten.
    private func metersAcross(configure: (inout JourneyOptions) -> Void = { _ in }) throws -> Int? {
        try walk(to: across, configure: configure)?.legs[0].distance.map { Int(($0 / 10).rounded()) * 10 }
    }

    @Test func aWalkTakesTheBridgeAndItsLimitIsMeasuredThatWay() throws {
        #expect(try walk(to: across)?.legs[0].walkKind == .straight)
        try store.add(streets)
        let leg = try #require(try walk(to: across)?.legs[0])
        #expect(leg.walkKind == .streets && abs(leg.durationSeconds - 1040) <= 1)
        #expect(leg.path.contains(.meters(east: 600, north: 100)) && leg.path.last == across)
        #expect(try metersAcross() == 1300)
        #expect(try metersAcross { $0.maxWalk = 1290 } == nil)
        #expect(try metersAcross { $0.walksStraight = true } == 100)
    }

    @Test func aPointThatOnlyAStraightLineJoinsToAStopSaysSo() throws {
        try store.add(streets)
        let answer = try store.plan("\(across.latitude),\(across.longitude)", "C") { $0.options.maxWalk = 400 }
        #expect(answer.hint?.contains("no stop is within 400 m along the streets") == true)
    }

    @Test(arguments: [
        ("barrier=gate", 500, 500), ("barrier=gate access=private", 1300, 1300), ("barrier=fence", 1300, 1300),
        ("barrier=gate access=no foot=yes", 500, 500), ("barrier=gate locked=yes", 1300, 1300),
        ("barrier=stile", 500, 1300), ("access=no", 1300, 1300), ("entrance=emergency", 1300, 1300),
        ("highway=elevator", 500, 500), ("highway=elevator wheelchair=no", 500, 1300), ("kerb=raised", 500, 1300),
        ("barrier=kerb", 500, 1300), ("barrier=kerb kerb=lowered", 500, 500), ("door=revolving", 500, 1300),
        ("entrance=yes step_count=2", 500, 1300), ("highway=bus_stop wheelchair=no kerb=raised", 500, 500),
    ])
    mutating func aNodeClosesAShortCut(tags: String, onFoot: Int, inWheelchair: Int) throws {
        streets.add([0, 50, 100].map { .meters(east: 200, north: $0) })
        streets.nodeTags[.meters(east: 200, north: 50)] = TestStreets.tags(tags)
        try store.add(streets)
        #expect(try metersAcross() == onFoot)
        #expect(try metersAcross { $0.usesWheelchair = true } == inWheelchair)
    }

    @Test mutating func aKerbHoldsUpOnlyThoseWhoPassIt() throws {
        streets.add(.line((200, 0), (200, -200), (200, -220)))
        streets.nodeTags[.meters(east: 200, north: -200)] = ["kerb": "raised"]
        try store.add(streets)
        #expect(try store.metersOnFoot(from: "A", to: .at(200, -190), inWheelchair: true) == 390)
    }

    @Test(arguments: ["access=private", "foot=private", "access=customers"])
    mutating func aPrivateWayBeginsOrEndsAWalkButIsNoShortCut(tags: String) throws {
        streets.add(.line((200, 0), (200, 100)), TestStreets.tags("highway=service \(tags)"))
        try store.add(streets)
        #expect(try metersAcross() == 1300)
        #expect(try store.metersOnFoot(from: "A", to: .at(200, 60)) == 260)
        #expect(try store.metersOnFoot(from: .at(200, 60), to: "A") == 260)
        let path = try #require(try walk(to: across)?.legs[0].path)
        #expect(path.contains(.meters(east: 600, north: 0)))
    }

    @Test(arguments: ["access=private", "locked=yes"])
    mutating func anEstateIsLeftByItsGate(tags: String) throws {
        streets.add(.line((600, 0), (2900, 0), (2900, 2900)))
        streets.add(.line((200, 0), (200, -50), (200, -100), (200, -700), (900, -700), (900, -100), (200, -100)))
        streets.nodeTags[.meters(east: 200, north: -50)] = TestStreets.tags("barrier=gate \(tags)")
        try store.add(streets)
        #expect(try store.metersOnFoot(from: .at(500, -100), to: "A") == 600)
        #expect(try store.metersOnFoot(from: "A", to: .at(500, -100), inWheelchair: true) == 600)
    }

    @Test func aStopJoinsThePublicStreetBeforeANearerDrive() throws {
        var streets = TestStreets()
        streets.add(.line((-500, 20), (500, 20)))
        streets.add(.line((500, 20), (500, -5), (-50, -5)), ["highway": "service", "access": "private"])
        try store.add(streets)
        #expect(try store.metersOnFoot(from: "A", to: .at(-200, 20)) == 220)
    }

    @Test(arguments: [
        ("tunnel=yes", 340), ("bridge=viaduct", 340), ("level=-1", 340), ("tunnel=building_passage", 900),
    ])
    mutating func nothingJoinsAWayAboveOrBeneathIt(tags: String, meters: Int) throws {
        streets.add(.line((600, 0), (300, -40)), TestStreets.tags("highway=footway \(tags)"))
        try store.add(streets)
        #expect(try store.metersOnFoot(from: "A", to: .at(300, -40)) == meters)
    }

    @Test func aStopInTheMiddleOfALongBridgeIsOnIt() throws {
        var streets = TestStreets()
        streets.add(.line((-200, 0), (250, 0)), ["highway": "primary", "bridge": "yes"])
        for east in [-200.0, 250] { streets.add(.line((east, 0), (east, 400))) }
        try store.add(streets)
        #expect(try store.metersOnFoot(from: "A", to: .at(250, 100)) == 350)
    }

    /// The square is 300 m by 400 m, and is entered at opposite corners.
    @Test(arguments: [(false, false, 700), (true, false, 700), (true, true, 770)])
    mutating func aSquareIsCrossed(isMultipolygon: Bool, hasBuilding: Bool, meters: Int) throws {
        let halves: [[Coordinate]] = [
            .line((200, 0), (200, -400), (500, -400)), .line((500, -400), (500, -1), (200, 0)),
        ]
        let building: [Coordinate] = .line((260, -100), (440, -100), (440, -280), (250, -280), (260, -100))
        if isMultipolygon {
            streets.addMultipolygon(halves + (hasBuilding ? [building] : []), ["highway": "pedestrian"])
        } else {
            streets.add(halves[0] + halves[1].dropFirst(), ["highway": "pedestrian", "area": "yes"])
        }
        streets.nodeTags[.meters(east: 200, north: -400)] = ["entrance": "yes", "access": "no"]
        try store.add(streets)
        #expect(try store.metersOnFoot(from: "A", to: .at(500, -400)) == meters)
        #expect(try store.metersOnFoot(from: .at(200, -350), to: .at(250, -400)) == 100)
    }

    @Test mutating func stepsAreOutForAWheelchair() throws {
        streets.add([0, 100].map { .meters(east: 200, north: $0) }, ["highway": "steps"])
        try store.add(streets)
        #expect(try metersAcross() == 500)
        #expect(try walk(to: across)?.stepFree == .no)
        #expect(try metersAcross { $0.usesWheelchair = true } == 1300)
    }

    @Test mutating func aPointPassesOverAnIsland() throws {
        streets.add([-20, 20].map { .meters(east: $0, north: 140) })
        try store.add(streets)
        let meters = try walk(to: .meters(east: 0, north: 140))?.legs[0].distance ?? 0
        #expect(abs(meters - 1340) < 1)
    }

    @Test func walksOffTheStreetsAndVeryShortOnesAreStraight() throws {
        try store.add(streets)
        #expect(try walk(from: "B", to: across)?.legs[0].walkKind == .straight)
        let inField = Coordinate.meters(east: 100, north: -400)
        let nextDoor = try walk(from: .point(.meters(east: 0, north: -40)), to: .meters(east: 10, north: -40))
        #expect(nextDoor?.legs[0].walkKind == .straight)
        let near = try walk(from: .point(inField), to: .meters(east: 150, north: -400))?.legs[0]
        #expect(near?.walkKind == .straight && abs((near?.distance ?? 0) - 50) < 0.5)
    }

    @Test(arguments: 0..<6)
    func walksAreThoseOfANaiveSearch(seed: Int) throws {
        let grid = RandomStreets(seed: seed)
        var network = RandomNetwork(seed: seed)
        try store.add(grid.extract)
        var compared = 0
        for _ in 0..<12 {
            let (start, end, avoidsSteps) = (network.point(), network.point(), network.oneIn(2))
            let expected = grid.walk(from: start, to: end, avoidingSteps: avoidsSteps)
            guard start.distance(to: end) > expected.gaps + 2 else { continue }
            let leg = try #require(try walk(from: .point(start), to: end) { $0.usesWheelchair = avoidsSteps }?.legs[0])
            #expect(abs((leg.distance ?? 0) - expected.meters) < 1)
            let drawn = zip(leg.path, leg.path.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) }
            #expect(abs(drawn - expected.meters) < 1)
            compared += 1
        }
        #expect(compared > 6)
    }

    /// The shape passes `B` on its way out too, before the trip has been to `C`.
    @Test func aRideFollowsItsShapeBetweenItsOwnStops() throws {
        let loop = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id,shape_id\nR,daily,T,S\n",
                "stop_times.txt": TestFeed.stopTimes(
                    "T,08:00:00,08:00:00,A,1", "T,08:10:00,08:10:00,C,2", "T,08:20:00,08:20:00,B,3"),
                "shapes.txt": """
                shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence
                S,52.5,13.4,1
                S,52.53,13.4,2
                S,52.52,13.41,3
                S,52.51,13.4001,4
                """,
            ]))
        let leg = try loop.plan("C", "B") { $0.tracesLegs = true }.rows.first?.legs[0]
        #expect(leg?.path.map(\.longitude) == [13.4, 13.41, 13.4001, 13.4])
        #expect(try loop.plan("C", "B").rows.first?.legs[0].path.count == 2)
    }
}
