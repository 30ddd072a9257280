import TestSupport
import Testing
import TransitKit

struct LiveJourneyTests {
    /// 2021-06-01 08:00 in Berlin.
    private static let eight = 1_622_527_200
    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(
            TestFeed(
                trips: "a0 A 7:50 B 8:00 D 8:10", "a1 A 8:00 B 8:10 D 8:20", "a2 A 8:20 B 8:30 D 8:40",
                "b1 B 8:15 C 8:25", "b2 B 8:35 C 8:45", "c1 D 8:40 E 8:50", transfers: [",,4,,,,a2,c1"]))
    }

    private func plan(to stop: String, from start: String = "A", _ updates: Proto..., by minutes: Int? = nil) throws
        -> [Journey]
    {
        var query = PlanQuery(from: .stop(start), to: .stop(stop), at: .unixTime(Self.eight + 60 * (minutes ?? 0)))
        query.arrivesByTime = minutes != nil
        return try feeds.database.plan(query, realtime: [Proto.snapshot(at: Self.eight, updates).decoded()]).rows
    }

    private func late(_ trip: String, minutes: Int, from stop: String = "A") -> Proto {
        .update(.trip(trip), .stop(stop, arrival: .event(delay: 60 * minutes)))
    }

    @Test func aDelayBreaksAConnection() throws {
        #expect(try plan(to: "C").map(\.summary) == ["08:00 a1 b1 08:25"])
        #expect(try plan(to: "C", late("a1", minutes: 4)).map(\.summary) == ["08:20 a2 b2 08:45"])
        #expect(try plan(to: "C", late("a1", minutes: 4), by: 30).map(\.summary) == ["07:50 a0 b1 08:25"])
    }

    @Test func aLegHasExpectedTimesAndSaysHowLateTheyAre() throws {
        let journey = try #require(plan(to: "C", late("a1", minutes: 3, from: "B")).first)
        #expect(journey.legs.map(\.arrivesAt.clockText) == ["08:13", "08:25"])
        #expect(journey.legs.map(\.ride?.status) == [.live, .scheduled])
        #expect(journey.legs.map(\.ride?.departureDelaySeconds) == [nil, nil])
        #expect(journey.legs.map(\.ride?.arrivalDelaySeconds) == [180, nil])
    }

    @Test func aLateTripCanStillBeCaughtAndMayBeOvertaken() throws {
        #expect(
            try plan(to: "B", late("a0", minutes: 12), late("a1", minutes: 30)).map(\.summary) == ["08:02 a0 08:12"])
        #expect(try plan(to: "B", late("a1", minutes: 30)).map(\.summary) == ["08:20 a2 08:30"])
    }

    @Test(arguments: [Proto.TripKind.cancelled, .deleted])
    func aCancelledTripIsAvoidedOnItsDateOnly(kind: Proto.TripKind) throws {
        #expect(try plan(to: "B", .update(.trip("a1", kind: kind))).map(\.summary) == ["08:20 a2 08:30"])
        #expect(
            try plan(to: "B", .update(.trip("a1", date: "20210602", kind: kind))).map(\.summary) == ["08:00 a1 08:10"])
    }

    @Test func aSkippedStopIsRiddenThrough() throws {
        let skip = Proto.update(.trip("a1"), .stop("B", kind: .skipped))
        #expect(try plan(to: "B", skip).map(\.summary) == ["08:20 a2 08:30"])
        #expect(try plan(to: "D", skip).map(\.summary) == ["08:00 a1 08:20"])
        #expect(try plan(to: "D", from: "B", skip, by: 25).map(\.summary) == ["08:00 a0 08:10"])
    }

    @Test func aTripMayUseAnotherStop() throws {
        let moved = Proto.update(.trip("b1"), .stop(sequence: 1, departure: .event(delay: 0), assigned: "B2"))
        #expect(try plan(to: "C", moved).map(\.summary) == ["08:00 a1 walk b1 08:25"])
    }

    @Test func anAddedTripIsRidden() throws {
        let added = Proto.update(
            .trip("extra", route: "b", kind: .added), .stop("B", departure: .event(time: Self.eight + 900)),
            .stop("F", arrival: .event(time: Self.eight + 1800)))
        let journeys = try plan(to: "F", added)
        #expect(journeys.map(\.summary) == ["08:00 a1 extra 08:30"])
        #expect(journeys.first?.legs.last?.ride?.status == .added)
    }

    @Test func aRiderStaysSeatedBetweenLateTrips() throws {
        let journeys = try plan(to: "E", late("a2", minutes: 5), late("c1", minutes: 5, from: "D"))
        #expect(journeys.map(\.summary) == ["08:25 a2 =c1 08:55"])
    }

    @Test func aHintNamesWhatPredictionsTookAway() throws {
        func hint(_ update: Proto) throws -> String {
            var query = PlanQuery(from: "B", to: "C", at: .unixTime(Self.eight + 1200))
            query.options.horizon = .seconds(3600)
            return try feeds.database.plan(query, realtime: [Proto.snapshot(at: Self.eight, [update]).decoded()]).hint
                ?? ""
        }
        #expect(try hint(.update(.trip("b2", kind: .cancelled))).contains("but trip \"b2\" is cancelled; no journey"))
        #expect(try hint(.update(.trip("b2"), .stop("C", kind: .skipped))).contains("trip \"b2\" skips Cedar"))
        #expect(try hint(late("b2", minutes: 90, from: "B")).contains("expected at other times"))
    }

    @Test func aPlanHasTheAlertsForItsRides() throws {
        let alerts: [Proto] = [
            .alert("change", about: .informed(stop: "B")), .alert("route", about: .informed(route: "b")),
            .alert("trip", about: .informed(trip: .trip("a1"))),
            .alert("other trip", about: .informed(trip: .trip("a2"))),
            .alert("other route", about: .informed(route: "c")), .alert("other stop", about: .informed(stop: "D")),
            .alert("over", about: .informed(route: "b"), periods: [(nil, Self.eight + 600)]),
        ]
        let answer = try feeds.database.plan(
            PlanQuery(from: "A", to: "C", at: .unixTime(Self.eight)),
            realtime: [Proto.snapshot(at: Self.eight, alerts).decoded()])
        #expect(answer.alerts.map(\.header) == ["change", "route", "trip"])
    }

    @Test func reachUsesPredictionsAndTheNextQueryDoesNot() throws {
        let query = ReachQuery(from: "A", within: .seconds(1800), at: .unixTime(Self.eight))
        let message = try Proto.snapshot(at: Self.eight, [late("a1", minutes: 4), late("nope", minutes: 1)]).decoded()
        let answer = try feeds.database.reach(query, realtime: [message])
        #expect(answer.rows.map(\.stop.id) == ["A", "B", "B2", "B3", "D"])
        #expect([answer.report.matchedCount, answer.report.updateCount] == [1, 2])
        #expect(try feeds.database.reach(query).rows.map(\.stop.id) == ["A", "B", "B2", "B3", "D", "C"])
    }
}
