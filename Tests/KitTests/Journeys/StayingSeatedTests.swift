import TestSupport
import Testing
import TransitKit

struct StayingSeatedTests {
    /// 2021-06-01 08:00 in Berlin.
    private static let eight = 1_622_527_200

    /// The rides of the fastest journey, as `t1 A-B`, once the searches in both directions are found to agree.
    private func rides(_ feed: TestFeed, _ from: String, _ to: String) throws -> [String] {
        let feeds = try TestDatabase(feed)
        guard let journey = try feeds.plan(from, to).rows.first else { return [] }
        let backward = try feeds.plan(from, to, at: "@\(journey.arrivesAt.unixTime)") { $0.arrivesByTime = true }
        #expect(backward.rows.first == journey)
        return journey.legs.map {
            "\($0.ride?.staysSeated == true ? "=" : "")\($0.ride?.tripID ?? "walk") "
                + "\($0.from.stop?.id ?? "")-\($0.to.stop?.id ?? "")"
        }
    }

    /// A trips.txt for trips that are written as `a1:block`.
    private func blocks(_ trips: String...) -> [String: String?] {
        let rows = trips.map { "\($0.prefix(1)),daily,\($0.replacing(":", with: ","))" }
        return ["trips.txt": (["route_id,service_id,trip_id,block_id"] + rows).joined(separator: "\n")]
    }

    @Test(arguments: ["C,C", "C,", ",C", ","])
    func aTrainSplitsInMidTrip(stops: String) throws {
        let feed = TestFeed(
            trips: "a1 A 8:00 C 8:10/8:12 D 8:40", "b1 C 8:11 E 8:30", transfers: ["\(stops),4,,,,a1,b1"])
        #expect(try rides(feed, "A", "E") == ["a1 A-C", "=b1 C-E"])
    }

    @Test(arguments: ["C,C", ","])
    func aTrainJoinsAnotherInMidTrip(stops: String) throws {
        let feed = TestFeed(
            trips: "a1 A 8:00 C 8:10", "b1 F 7:30 D 7:50 C 8:11 E 8:30", transfers: ["\(stops),4,,,,a1,b1"])
        #expect(try rides(feed, "A", "E") == ["a1 A-C", "=b1 C-E"])
        #expect(try rides(feed, "A", "D") == [])
    }

    @Test func legsJoinUpWhereTheVehicleMovesToAnotherStop() throws {
        let feed = TestFeed(trips: "a1 A 8:00 B 8:10", "b1 B2 8:11 C 8:30", transfers: [",,4,,,,a1,b1"])
        #expect(try rides(feed, "A", "C") == ["a1 A-B2", "=b1 B2-C"])
    }

    @Test func theNextTripOfABlockIsNoChange() throws {
        let feed = TestFeed(
            trips: "a1 A 8:00 C 8:10", "b1 C 8:10 H1 8:20", "c1 H2 8:50 D 9:00", "d1 D 9:31 E 9:40",
            replacing: blocks("a1:x", "b1:x", "c1:x", "d1:x"))
        #expect(try rides(feed, "A", "E") == ["a1 A-C", "=b1 C-H2", "=c1 H2-D", "d1 D-E"])
    }

    @Test func aRiderWaitsForTheRunThatGoesOn() throws {
        let feed = TestFeed(
            trips: "a1 A 8:00 C 8:10", "a2 A 8:01 C 8:11", "b1 C 8:11 D 8:20", replacing: blocks("a1:x", "a2:y", "b1:y")
        )
        #expect(try rides(feed, "A", "D") == ["a2 A-C", "=b1 C-D"])
    }

    @Test func aRuleOrATripInBetweenBreaksABlock() throws {
        let forbidden = TestFeed(
            trips: "a1 A 8:00 C 8:10", "b1 C 8:15 D 8:20", transfers: [",,5,,,,a1,b1"],
            replacing: blocks("a1:x", "b1:x"))
        #expect(try rides(forbidden, "A", "D") == ["a1 A-C", "b1 C-D"])
        let interrupted = TestFeed(
            trips: "a1 A 8:00 C 8:10", "c1 E 8:15 C 8:25", "b1 C 8:30 D 8:40",
            replacing: blocks("a1:x", "b1:x", "c1:x"))
        #expect(try rides(interrupted, "A", "D") == ["a1 A-C", "b1 C-D"])
    }

    @Test func aBlockDoesNotKeepARiderAboardAllDayToSaveAChange() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 C 8:10", "b1 C 8:15 D 8:20", "c1 C 8:20 E 10:00", "d1 E 10:10 D 12:00",
                replacing: blocks("a1:x", "b1:y", "c1:x", "d1:x")))
        #expect(try feeds.plan("A", "D").rows.map(\.summary) == ["08:00 a1 b1 08:20"])
        #expect(
            try feeds.plan("A", "D") { $0.options.maxTransfers = 0 }.rows.map(\.summary) == ["08:00 a1 =c1 =d1 12:00"])
    }

    @Test func aBoardListsATripThatOnlyLeadsIntoTheNextDatesBlock() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 23:30 C+ 23:50", "b1 C 0:10 D 0:30", "c1 A 22:00 C+ 22:20",
                replacing: blocks("a1:x", "b1:x", "c1:x")))
        #expect(try feeds.departures("A", on: "2021-06-01").map(\.tripID) == ["a1"])
        let near = StopQuery(
            near: Coordinate(latitude: 52, longitude: 13.4), servedWithin: .seconds(86_400), at: .unixTime(Self.eight))
        #expect(try feeds.database.stops(near).rows.map(\.nextDepartsAt?.clockText) == ["23:30"])
    }

    @Test(arguments: [[], [",,4,,,,a1,b1"]])
    func boardsAndTripsHaveACarriedDelay(transfers: [String]) throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 C 8:10", "b1 C 8:12 D 8:20", "c1 D 8:25 E 8:30", "d1 D 8:45 E 8:50",
                transfers: transfers,
                replacing: blocks(transfers.isEmpty ? "a1:x" : "a1:", "b1:x", "c1:x", "d1:y")))
        let late = Proto.update(.trip("a1"), delay: 1800)
        for minutes in [0, 40] {
            #expect(
                try feeds.board("D", at: Self.eight + 60 * minutes, late) == [
                    "d1 08:45 scheduled", "c1 08:25 live 08:48 1380",
                ])
        }
        #expect(try feeds.board("D", at: Self.eight, late) { $0.limit = 1 } == ["d1 08:45 scheduled"])
        let messages = [try Proto.snapshot(at: Self.eight, [late]).decoded()]
        var trip = TripQuery(id: "c1")
        trip.at = .unixTime(Self.eight + 2400)
        #expect(
            try feeds.database.trip(trip, realtime: messages).rows.map(\.verdict) == [
                "live 08:48 1380", "live 08:53 1380",
            ])
        let day = try feeds.database.departures(.allStops(on: Day(parsing: "2021-06-01")), realtime: messages).rows
        #expect(Set(day.map(\.delaySeconds)) == [1800, 1680, 1380, nil])
    }

    @Test func aDelayCarriesAcrossLinksLessTheWaits() throws {
        let feeds = try TestDatabase(
            TestFeed(
                trips: "a1 A 8:00 C 8:10", "b1 C 8:12 D 8:20", "c1 D 8:25 E 8:30", "d1 E 8:40 F 8:50",
                transfers: [",,4,,,,a1,b1"], replacing: blocks("a1:", "b1:x", "c1:x", "d1:x")))
        func legs(from start: String, _ updates: Proto...) throws -> [Journey.Leg] {
            let query = PlanQuery(from: .stop(start), to: "F", at: .unixTime(Self.eight))
            return try feeds.database.plan(query, realtime: [Proto.snapshot(at: Self.eight, updates).decoded()])
                .rows.first?.legs ?? []
        }
        let late = Proto.update(.trip("a1"), .stop("A", departure: .event(delay: 600)))
        #expect(try legs(from: "A", late).map(\.ride?.departureDelaySeconds) == [600, 480, 180, nil])
        #expect(try legs(from: "A", late).map(\.ride?.staysSeated) == [false, true, true, true])
        #expect(try legs(from: "D", late).first?.departsAt.clockText == "08:28")
        let ownPrediction = Proto.update(.trip("b1"), .stop("C", departure: .event(delay: 0)))
        #expect(try legs(from: "C", late, ownPrediction).first?.departsAt.clockText == "08:12")
    }
}
