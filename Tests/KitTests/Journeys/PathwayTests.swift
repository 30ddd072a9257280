import TestSupport
import Testing
import TransitKit

struct PathwayTests {
    private static let stops = """
        stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,wheelchair_boarding
        A,Alder,52.0,13.4,,,1
        C,Cedar,52.2,13.4,,,1
        S,Station,52.1,13.4,1,,1
        S1,Station,52.1,13.4,0,S
        S2,Station,52.1,13.4,0,S
        N,Hall,,,3,S
        front,Front,,,4,S2
        """

    /// Trip `a1` comes to `S1` at 8:10, and trips `b2` to `b20` leave `S2` that many minutes later.
    /// Gives the one that can be caught and whether that is step-free. A pathway is `from,to,mode,both,seconds,metres`.
    private func caught(_ pathways: String..., rules: [String] = [], inWheelchair: Bool = false) throws -> String? {
        let header = "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time,length"
        let trips = ["a1", "b2", "b5", "b10", "b20"].map { "\n\($0.prefix(1)),daily,\($0),1" }
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 S1 8:10", "b2 S2 8:12 C 9:02", "b5 S2 8:15 C 9:05", "b10 S2 8:20 C 9:10",
                "b20 S2 8:30 C 9:20", transfers: rules,
                replacing: [
                    "stops.txt": Self.stops,
                    "trips.txt": "route_id,service_id,trip_id,wheelchair_accessible" + trips.joined(),
                    "pathways.txt": header + pathways.enumerated().map { "\np\($0),\($1)" }.joined(),
                ]))
        func journey(at time: String, isBackward: Bool) throws -> Journey? {
            try feeds.plan("A", "C", at: time) {
                ($0.options.usesWheelchair, $0.options.horizon) = (inWheelchair, .seconds(6 * 3600))
                $0.arrivesByTime = isBackward
            }.rows.first
        }
        let forward = try journey(at: "2021-06-01 07:00", isBackward: false)
        #expect(try journey(at: "2021-06-01 10:00", isBackward: true) == forward)
        return forward.map { "\($0.legs.last?.ride?.tripID ?? "") \($0.stepFree)" }
    }

    @Test func theQuickestWayGivesTheTimeOfAChange() throws {
        #expect(try caught("S1,S2,1,1,301") == "b10 yes")
        #expect(try caught("S1,S2,1,1,900", "S1,N,1,0,100", "S2,N,1,1,200") == "b5 yes")
        #expect(try caught("S1,S2,1,1,,700") == "b10 yes")
        #expect(try caught("S1,front,1,0,400") == "b10 yes")
    }

    /// Two stations 11 m apart. Each has stairs of 30 s to its entrance, and the first has a lift of 240 s too.
    /// No rule does away with the lifts: not one for these trips, for others, or for a trip that is unknown.
    @Test(
        arguments: [(false, "5,1,240", "b2"), (true, "5,1,240", "b10"), (true, "4,1,40", nil)],
        [[], ["S,N,1"], ["S1,N1,2,60"], ["S1,N1,1,,,,b5"], ["S1,N1,1,,,,gone"]])
    func aChangeOfStationInAWheelchairTakesTheLifts(rider: (Bool, String, String?), rules: [String]) throws {
        let (inWheelchair, secondWay, caught) = rider
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
            A,Alder,52.0,13.4
            C,Cedar,52.2,13.4
            S,South,52.1,13.4,1
            S1,South,52.1,13.4,0,S
            SE,South,52.1,13.4,2,S
            N,North,52.1001,13.4,1
            N1,North,52.1001,13.4,0,N
            NE,North,52.1001,13.4,2,N
            """
        let pathways = """
            pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time
            1,S1,SE,2,1,30
            2,S1,SE,5,1,240
            3,N1,NE,2,1,30
            4,N1,NE,\(secondWay)
            """
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 S1 8:10", "b2 N1 8:12 C 9:02", "b5 N1 8:15 C 9:05", "b10 N1 8:21 C 9:10",
                transfers: rules, replacing: ["stops.txt": stops, "pathways.txt": pathways]))
        for (time, isBackward) in [("2021-06-01 07:00", false), ("2021-06-01 10:00", true)] {
            let journeys = try feeds.plan("A", "C", at: time) {
                ($0.options.usesWheelchair, $0.options.horizon) = (inWheelchair, .seconds(6 * 3600))
                $0.arrivesByTime = isBackward
            }
            #expect(journeys.rows.first?.legs.last?.ride?.tripID == caught)
        }
    }

    @Test func aOneWayPathwayIsNotWalkedBackward() throws {
        #expect(try caught("S2,S1,1,0,60", "S1,S2,1,0,500") == "b10 yes")
    }

    @Test func platformsThatNoPathwayJoinsAreAStraightWalkApart() throws {
        #expect(try caught("S1,N,1,1,900", "S1,nowhere,1,1,900") == "b2 unknown")
    }

    @Test func aRuleOutranksPathways() throws {
        #expect(try caught("S1,S2,1,1,900", rules: ["S,S,2,180"]) == "b5 yes")
        #expect(try caught("S1,S2,1,1,900", rules: ["S,S,0"]) == "b20 yes")
    }

    @Test(arguments: ["2", "4"])
    func aWheelchairTakesTheLift(mode: String) throws {
        let (steps, lift) = ("S1,S2,\(mode),1,60", "S1,S2,5,1,400")
        #expect(try caught(steps, lift) == "b2 no")
        #expect(try caught(steps, lift, inWheelchair: true) == "b10 yes")
        #expect(try caught(steps, lift, rules: ["S,S,2,60"], inWheelchair: true) == "b10 yes")
        #expect(try caught(steps, inWheelchair: true) == nil)
        #expect(try caught(steps, rules: ["S,S,1"], inWheelchair: true) == nil)
    }

    @Test func aFeedThatSaysNothingOfWheelchairsGetsAHint() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 C 8:10"))
        let answer = try feeds.plan("A", "C") { $0.options.usesWheelchair = true }
        #expect(answer.rows.map(\.stepFree) == [.unknown])
        #expect(answer.hint?.hasPrefix("the feed does not say which stops or trips take a wheelchair") == true)
        #expect(try feeds.reach("A", within: 30) { $0.options.usesWheelchair = true }.hint == answer.hint)
        #expect(try feeds.plan("A", "C").hint == nil)
    }
}
