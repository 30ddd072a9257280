import TestSupport
import Testing
import TransitKit

/// What a plan does where the rider has set no limits, and the next few journeys.
struct PlannerDefaultTests {
    /// `B3` is 445 m from `B`, and `Far` 1.7 km.
    private static let farStop: [String: String?] = ["stops.txt": TestFeed.journeyStops + "\nFar,Far,52.115,13.4"]

    @Test func aWalkOfTwentyMinutesIsUsualForEveryQuestion() throws {
        let stops = TestFeed.journeyStops + "\nNear,Near,52.113,13.4"
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:10", "b1 Near 8:30 C 8:40", replacing: ["stops.txt": stops]))
        let answer = try feeds.plan("A", "C")
        #expect(answer.rows.map(\.summary) == ["08:00 a1 walk b1 08:40"] && answer.hint == nil)
        #expect(try feeds.reach("A", within: 45).rows.last?.stop.id == "C")
        #expect(try feeds.plan("A", "C") { $0.options.maxWalk = 400 }.rows.isEmpty)
    }

    @Test func aLongerWalkIsTakenWhereItIsTheOnlyWay() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 B 8:10", "b1 Far 8:35 C 8:40", replacing: Self.farStop))
        let answer = try feeds.plan("A", "C")
        #expect(answer.rows.map(\.summary) == ["08:00 a1 walk b1 08:40"])
        #expect(
            answer.hint?.contains("1.7 km was allowed, since there is no journey with walks of up to 1.5 km") == true)
        #expect(try feeds.plan("A", "C", at: "2021-06-01 09:00") { $0.arrivesByTime = true }.rows == answer.rows)
        #expect(try feeds.plan("A", "C") { $0.leaveWithin = .seconds(7200) }.rows == answer.rows)
        #expect(try feeds.plan("A", "C") { $0.options.maxWalk = 1500 }.rows.isEmpty)
        #expect(try feeds.plan("A", "52.23,13.4").rows.isEmpty)
    }

    @Test(arguments: [("9:50", "08:00 a1 c1 09:50"), ("10:10", "08:00 a1 walk b1 08:40")])
    func aLongerWalkIsTakenWhereTheUsualJourneyIsHoursAway(usualArrival: String, expected: String) throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 B 8:10", "b1 Far 8:35 C 8:40", "c1 B 8:30 C \(usualArrival)", replacing: Self.farStop)
        )
        #expect(try feeds.plan("A", "C").rows.first?.summary == expected)
    }

    @Test func oneStopIsNotRiddenToGetRoundTheLimitOnWalks() throws {
        let stops = TestFeed.journeyStops + "\nP,P,52.007,13.4\nQ,Q,52.008,13.4\nZ,Z,52.015,13.4"
        let feeds = try TestDatabase(TestFeed(trips: "a1 P 7:12 Q 7:13", replacing: ["stops.txt": stops]))
        #expect(try feeds.plan("A", "Z").rows.map(\.summary) == ["07:00 walk 07:22"])
        #expect(
            try feeds.plan("A", "Z") { $0.options.maxWalk = 1500 }.rows.map(\.summary) == ["07:01 walk a1 walk 07:23"])
    }

    @Test func aLaterRideThatSavesNoWalkingDoesNotChangeTheFirst() throws {
        let stops = TestFeed.journeyStops + "\nP,P,52.007,13.4\nQ,Q,52.008,13.4\nZ,Z,52.015,13.4"
        let feeds = try TestDatabase(
            TestFeed(trips: "a1 A 7:30 Z 7:35", "b1 P 8:12 Q 8:13", "a2 A 9:30 Z 9:35", replacing: ["stops.txt": stops])
        )
        #expect(try feeds.plan("A", "Z") { $0.next = 2 }.rows.map(\.summary) == ["07:30 a1 07:35", "09:30 a2 09:35"])
    }

    @Test func aLongStraightWalkDoesNotCrossWhereAFerryDoes() throws {
        let changes = [
            "stops.txt": TestFeed.journeyStops + "\nP,Pier,52.01,13.4\nS,Shore,52.0,13.415",
            "routes.txt": "route_id,route_type\nf,4",
        ]
        let feeds = try TestDatabase(TestFeed(trips: "f1 A 8:00 P 8:10", replacing: changes))
        #expect(try feeds.plan("A", "P").rows.map(\.summary) == ["08:00 f1 08:10"])
        #expect(try feeds.plan("A", "S").rows.map(\.summary) == ["07:00 walk 07:13"])
        #expect(try !feeds.reach("A", within: 30, at: "2021-06-01 07:00").rows.contains { $0.stop.id == "P" })
        #expect(try feeds.plan("A", "P") { $0.options.maxWalk = 1500 }.rows.first?.summary == "07:00 walk 07:14")
    }

    @Test func aPierOffTheStreetsIsReachedByItsFerry() throws {
        let demo = try TestDatabase(fixture: "demo")
        try demo.database.importStreets(from: [Repository.fixture("streets/demo.osm.pbf")])
        for (from, to) in [("pier", "island"), ("island", "pier")] {
            let journeys = try demo.plan(from, to, at: "2026-05-11 08:01").rows
            #expect(!journeys.isEmpty && journeys.allSatisfy { $0.legs.contains { $0.mode == .ferry } })
        }
    }

    @Test func noLongerWalkLeadsToAnIslandOnceItsFerryHasGone() throws {
        let changes = [
            "stops.txt": TestFeed.journeyStops + "\nI,Island,52.01,13.4\nS,Shore,52.012,13.43",
            "routes.txt": "route_id,route_type\nf,4\nb,3",
        ]
        let feeds = try TestDatabase(TestFeed(trips: "f1 A 6:00 I 6:10", "b1 A 8:00 S 8:10", replacing: changes))
        #expect(try feeds.plan("A", "I").rows.map(\.summary) == ["06:00 f1 06:10"])
        #expect(try feeds.plan("A", "I") { $0.isLast = true }.rows.isEmpty)
    }

    @Test func theModeWalkRidesNothingAndGoesFurther() throws {
        let stops = TestFeed.journeyStops + "\nG,Gate,52.05,13.4"
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 7:00 G 7:10 B 7:20", replacing: ["stops.txt": stops]))
        #expect(try feeds.plan("A", "G") { $0.options.modes = [.walk] }.rows.map(\.summary) == ["07:00 walk 08:14"])
        #expect(
            try feeds.plan("A", "G") { $0.options.modes = [.walk, .bus] }.rows.map(\.summary) == ["07:00 a1 07:10"])
        #expect(try feeds.plan("A", "B") { $0.options.modes = [.walk] }.hint?.contains("no walk of up to 10") == true)
        let reached = try feeds.reach("A", within: 80, at: "2021-06-01 07:00") { $0.options.modes = [.walk] }
        #expect(reached.rows.map(\.stop.id) == ["A", "G"] && reached.hint == nil)
        #expect(try feeds.reach("A", within: 150) { $0.options.modes = [.walk] }.rows.last?.stop.id == "B2")
        var matrix = MatrixQuery(from: .stops, at: try Moment(parsing: "2021-06-01 07:00"))
        matrix.options.modes = [.walk]
        var seconds: [String: Int] = [:]
        let summary = try feeds.database.matrix(matrix) { if $0.fromID == "A" { seconds[$0.toID] = $0.travelSeconds } }
        #expect(seconds == ["A": 0, "G": 4448] && summary.warnings.isEmpty)
    }

    @Test func aJourneyOfDaysIsShownUnlessAHorizonIsGiven() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 C 50:00", "b1 C 9:00 D 27:20"))
        #expect(try feeds.plan("A", "D").rows.map(\.durationSeconds) == [67 * 3600 + 20 * 60])
        #expect(try feeds.plan("A", "D") { $0.leaveWithin = .seconds(7200) }.rows.count == 1)
        #expect(try feeds.plan("A", "D") { $0.options.horizon = .seconds(86_400) }.rows.isEmpty)
    }

    @Test func theNextJourneysAreTodaysAndNotTomorrowsDirectOne() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "d1 A 6:00 C 6:20", "a1 A 8:00 B 8:10", "a2 A 9:00 B 9:10", "b1 B 8:15 C 8:30",
                "b2 B 9:15 C 9:30"))
        func next(_ count: Int) throws -> [String] { try feeds.plan("A", "C") { $0.next = count }.rows.map(\.summary) }
        #expect(try next(2) == ["08:00 a1 b1 08:30", "09:00 a2 b2 09:30"])
        #expect(try next(3).last == "06:00 d1 06:20")
        let backward = try feeds.plan("A", "C", at: "2021-06-01 10:00") { ($0.arrivesByTime, $0.next) = (true, 2) }
        #expect(backward.rows.map(\.summary) == ["09:00 a2 b2 09:30", "08:00 a1 b1 08:30"])
        for count in [0, -1, 101] { #expect(throws: TransitError.self) { try next(count) } }
    }

    @Test func theNextJourneysWeighChangesAgainstMinutes() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 B 8:10", "b1 B 8:15 C 8:30", "d1 A 7:55 C 8:40", "a2 A 9:00 B 9:10",
                "b2 B 9:15 C 9:30", "d2 A 9:00 C 9:32"))
        #expect(
            try feeds.plan("A", "C") { $0.next = 3 }.rows.map(\.summary) == [
                "08:00 a1 b1 08:30", "07:55 d1 08:40", "09:00 d2 09:32",
            ])
        #expect(
            try feeds.plan("A", "C", at: "2021-06-01 08:30") { $0.next = 2 }.rows.map(\.summary) == [
                "09:00 a2 b2 09:30", "09:00 d2 09:32",
            ])
    }

    @Test func aWalkIsListedOnceAmongTheNextJourneys() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 B 9:00 Far 9:05", replacing: Self.farStop))
        #expect(try feeds.plan("B", "B2") { $0.next = 3 }.rows.map(\.summary) == ["07:00 walk 07:01"])
        #expect(
            try feeds.plan("B", "Far") { ($0.next, $0.options.maxWalk) = (2, 2000) }.rows.map(\.summary) == [
                "07:00 walk 07:22", "09:00 a1 09:05",
            ])
    }

    @Test func aRideListsItsStopsOnRequest() throws {
        let feeds = try TestDatabase(TestFeed(trips: "a1 A 8:00 C 8:10/8:12 D 8:20"))
        #expect(try feeds.plan("A", "D").rows.first?.legs[0].ride?.stops == nil)
        let stops = try feeds.plan("A", "D") { $0.listsStops = true }.rows.first?.legs[0].ride?.stops
        #expect(stops?.map { "\($0.stop.id) \($0.arrivesAt.clockText) \($0.departsAt.clockText)" } == ["C 08:10 08:12"])
    }
}
