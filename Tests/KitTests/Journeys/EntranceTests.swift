import TestSupport
import Testing
import TransitKit

/// The platforms `P` and `Q` of station `S` lie in one spot. Its entrance `N` is 89 s north of them, and `M` 89 s south.
/// `home` is another 89 s north of `N`. Trains come to `P` at 08:00, and leave both platforms for `Z` every few minutes.
struct EntranceTests {
    private static let home = "52.102,13.4"

    /// `marks` are a stop's `wheelchair_boarding,stop_access`. A pathway is `from,to,mode,both,seconds`.
    private func station(
        _ pathways: String..., marks: [String: String] = [:], hasEntrances: Bool = true, routeTypeAtQ: Int = 1
    ) throws -> TestDatabase {
        let stops =
            ["A,A,52,13.4,,", "Z,Z,52.2,13.4,,", "S,S,52.1005,13.4,1,", "P,P,52.1,13.4,0,S", "Q,Q,52.1,13.4,0,S"]
            + (hasEntrances ? ["N,N,52.101,13.4,2,S", "M,M,52.099,13.4,2,S"] : [])
        let header = "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,wheelchair_boarding,stop_access"
        return try TestDatabase(
            TestFeed(
                trips: "a1 A 7:50 P 8:00", "p1 P 8:02 Z 8:12", "q1 Q 8:03 Z 8:14", "q2 Q 8:10 Z 8:20",
                replacing: [
                    "stops.txt": header + stops.map { "\n\($0),\(marks[String($0.prefix(1))] ?? "")" }.joined(),
                    "routes.txt": "route_id,route_type\na,1\np,1\nq,\(routeTypeAtQ)",
                    "pathways.txt": "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time"
                        + pathways.enumerated().map { "\nw\($0),\($1)" }.joined(),
                ]))
    }

    /// The seconds on foot, which `plan` and `reach` must agree on.
    private func walk(_ from: String, _ to: String, in store: TestDatabase, inWheelchair: Bool = false) throws -> Int? {
        let planned = try store.plan(from, to, at: "2021-06-01 12:00") {
            ($0.options.usesWheelchair, $0.options.horizon, $0.options.maxWalk) = (inWheelchair, .seconds(3600), 400)
        }.rows.first?.durationSeconds
        let reached = try store.reach(from, within: 60, at: "2021-06-01 12:00") {
            $0.options.usesWheelchair = inWheelchair
        }
        if to != Self.home { #expect(reached.rows.first { $0.stop.id == to }?.travelSeconds == planned) }
        return planned
    }

    @Test func aPlatformIsEnteredAndLeftAlongItsPathways() throws {
        let store = try station("N,P,1,0,300", "P,N,1,0,200", "N,Q,1,1,400")
        #expect(try walk(Self.home, "P", in: store) == 89 + 300)
        #expect(try walk("P", Self.home, in: store) == 200 + 89)
        #expect(try walk(Self.home, "S", in: store) == 89 + 300)
    }

    @Test func aWalkNamesItsEntranceAndCountsTheWayRound() throws {
        let store = try station("N,P,5,1,500", "M,P,1,1,20")
        let inward = try #require(store.plan(Self.home, "P", at: "2021-06-01 12:00").rows.first?.legs.first)
        #expect(inward.entrance?.id == "M" && inward.exit == nil && inward.distance == 444.8)
        let outward = try #require(store.plan("P", Self.home, at: "2021-06-01 12:00").rows.first?.legs.first)
        #expect(outward.exit?.id == "M" && outward.entrance == nil && outward.distance == 444.8)
    }

    @Test func theQuickestEntranceIsTakenUnlessOneIsNamed() throws {
        let store = try station("N,P,5,1,500", "M,P,1,1,20")
        #expect(try walk(Self.home, "P", in: store) == 267 + 20)
        #expect(try walk("N", "P", in: store) == 500)
        #expect(try store.plan("N", "Z").rows.first?.legs.first?.walkKind == .pathways)
    }

    @Test func platformsThatNoPathwayJoinsAreJoinedByTheirEntrances() throws {
        let store = try station("N,P,1,1,100", "M,Q,1,1,50")
        #expect(try walk("P", "Q", in: store) == 100 + 178 + 50)
        let change = try store.journeys("A", "Z") { $0.options.transferTime = .seconds(150) }
        #expect(change == ["07:50 a1 walk q2 08:20"])
    }

    @Test func withoutPathwaysTheWayFromAnEntranceIsStraight() throws {
        let store = try station(marks: ["N": "2"])
        #expect(try walk(Self.home, "P", in: store) == 89 + 89)
        #expect(try walk(Self.home, "P", in: store, inWheelchair: true) == 267 + 89)
        #expect(try walk("P", "Q", in: store) == 0)
    }

    @Test func pathwaysThatLeaveSomethingOutCutNoPlatformOff() throws {
        let store = try station("N,P,1,0,300")
        #expect(try walk("P", Self.home, in: store) == 300 + 89)
        #expect(try walk(Self.home, "Q", in: store) == 89 + 89)
        #expect(try walk("P", "Q", in: store) == 300 + 89)
    }

    /// Only the far entrance takes a wheelchair.
    @Test(arguments: [(1, "", 356), (1, "1", 178), (3, "", 178), (3, "0", 356)])
    func stopAccessAndElseTheModeSayWhetherAStopIsInTheStreet(routeType: Int, access: String, seconds: Int) throws {
        let store = try station(marks: ["N": "2", "Q": ",\(access)"], routeTypeAtQ: routeType)
        #expect(try walk(Self.home, "Q", in: store, inWheelchair: true) == seconds)
    }

    @Test func withNoEntranceStopAccessLeadsThroughTheStation() throws {
        let store = try station(marks: ["P": ",0"], hasEntrances: false)
        #expect(try walk("52.1,13.4", "P", in: store) == 45 + 45)
        #expect(try walk("52.1,13.4", "Q", in: store) == 0)
    }

    @Test(arguments: [("N,P,2,1,30", [:]), ("N,P,1,1,30", ["N": "2"]), ("N,P,1,1,30", ["S": "2", "P": "1"])])
    func aWheelchairNeitherBeginsNorEndsBehindSteps(pathway: String, marks: [String: String]) throws {
        let store = try station(pathway, "P,Q,1,1,10", marks: marks)
        for (from, to) in [(Self.home, "Z"), ("S", "Z"), ("P", "Z"), ("N", "Z"), ("A", "S"), ("A", Self.home)] {
            #expect(try store.plan(from, to).rows.first?.stepFree == .no)
            let answer = try store.plan(from, to) { $0.options.usesWheelchair = true }
            #expect(answer.rows.isEmpty && answer.hint?.contains("rules out") == true)
        }
        let reached = try store.reach("A", within: 60, at: "2021-06-01 07:45") { $0.options.usesWheelchair = true }
        #expect(reached.rows.map(\.stop.id) == ["A", "Z"])
    }

    /// Two streets that do not meet: one past `home` and `N`, and one past the platforms.
    @Test func theEntranceJoinsTheStreets() throws {
        let store = try station("N,P,1,1,60")
        var streets = TestStreets()
        streets.add([52.101, 52.12].map { Coordinate(latitude: $0, longitude: 13.4) })
        streets.add([13.39, 13.41].map { Coordinate(latitude: 52.1, longitude: $0) })
        try store.add(streets)
        let leg = try #require(try store.plan(Self.home, "Z") { $0.tracesLegs = true }.rows.first?.legs.first)
        #expect(leg.walkKind == .streets)
        #expect(leg.durationSeconds == 89 + 60)
        #expect(leg.path.last == leg.to.coordinate)
    }
}
