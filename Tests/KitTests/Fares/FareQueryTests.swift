import Foundation
import TestSupport
import Testing
import TransitKit

/// The fares that each query gives.
struct FareQueryTests {
    /// 2021-06-01 08:00 in Berlin.
    private static let eight: Int = 1_622_527_200
    private static let zonal: [String: String] = [
        "fare_attributes":
            "fare_id,price,currency_type,transfers,transfer_duration;one,1,EUR,,1800;two,2,EUR,0;all,3,EUR,0",
        "fare_rules": """
        fare_id,contains_id;one,1;two,1;two,2;all,1;all,2;all,3
        """,
    ]
    private static let flat: [String: String] = [
        "fare_attributes": "fare_id,price,currency_type,transfers,transfer_duration;f,2,EUR,,1800"
    ]

    private func live(_ test: TestDatabase, to stop: String, _ updates: Proto...) throws -> (plan: Fare, board: Fare?) {
        let messages = [try Proto.snapshot(at: Self.eight, updates).decoded()]
        var board = DepartureQuery(stop: "A", at: .unixTime(Self.eight), within: .seconds(3600))
        board.destination = stop
        return try (
            test.database.plan(PlanQuery(from: "A", to: .stop(stop), at: .unixTime(Self.eight)), realtime: messages)
                .rows[0].fare,
            test.database.departures(board, realtime: messages).rows.first?.fare
        )
    }

    private func matrix(_ test: TestDatabase, configure: (inout MatrixQuery) -> Void) throws -> (
        rows: [TravelTime], summary: MatrixSummary
    ) {
        var query = MatrixQuery(from: .stops, at: .unixTime(Self.eight - 600))
        query.within = .seconds(3 * 3600)
        configure(&query)
        var rows: [TravelTime] = []
        let summary = try test.database.matrix(query, each: { rows.append($0) })
        return (rows, summary)
    }

    @Test func aWalkCostsNothingAndARideWithNoFareIsUnknown() throws {
        let test = try TestDatabase(fares: [:])
        #expect(try test.fare("H1", "H2").amount == 0 && test.fare("A", "B") == Fare())
    }

    @Test func aStopOnTheWayDoesNotSplitARide() throws {
        #expect(try TestDatabase(fares: Self.zonal).fare("A", "F", via: "H1").summary == "3.00 EUR: all 0")
    }

    @Test func faresNeverCrossBetweenFeeds() throws {
        let fares = ["fare_attributes.txt": "fare_id,price,currency_type\nf,2,EUR"]
        let test = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:10", "c1 C 9:00 D 9:10", replacing: fares),
            TestFeed(trips: "b1 B 8:30 C 8:40", replacing: fares))
        let fare = try test.fare("a:A", "a:D")
        #expect(fare.summary == "4.00 EUR: f 0 4, f 2" && fare.tickets.map(\.feed) == ["a", "b"])
    }

    @Test func aRunWithAFrequencyIsPricedByItsOwnTime() throws {
        let frequencies = ["frequencies": "trip_id,start_time,end_time,headway_secs;a1,6:00:00,8:01:00,7200"]
        let test = try TestDatabase(fares: Self.flat.merging(frequencies) { $1 })
        let journey = try test.plan("A", "C", at: "2021-06-01 05:00").rows[0]
        #expect(journey.departsAt.clockText == "08:00" && journey.fare.amount == 2)
    }

    @Test func aDelayCanOutlastATicketButNotAPeak() throws {
        let late = { (trip: String) in Proto.update(.trip(trip), delay: 300) }
        #expect(try live(TestDatabase(fares: Self.flat), to: "C").plan.amount == 2)
        #expect(try live(TestDatabase(fares: Self.flat), to: "C", late("b1")).plan.amount == 4)
        let peak = try TestDatabase(fares: [
            "fare_leg_rules": "fare_product_id,from_timeframe_group_id;p,peak",
            "fare_products": "fare_product_id,amount,currency;p,3,EUR",
            "timeframes": "timeframe_group_id,start_time,end_time,service_id;peak,7:00:00,8:01:00,daily",
        ])
        let fares = try live(peak, to: "B", late("a1"))
        #expect(fares.plan.amount == 3 && fares.board?.amount == 3)
    }

    @Test func addedTripsAndMovedStopsArePricedAsTheyGo() throws {
        let test = try TestDatabase(fares: Self.zonal)
        let added = Proto.update(
            .trip("extra", route: "a", kind: .added), .stop("A", departure: .event(time: Self.eight + 60)),
            .stop("C", arrival: .event(time: Self.eight + 600)))
        let fares = try live(test, to: "C", added)
        #expect(fares.plan.amount == 2 && fares.board?.amount == 2)
        #expect(try live(test, to: "F").board?.amount == 3)
        // The other platform is in zone 3, and no fare is for zones 1 and 3 alone.
        let moved = try live(test, to: "F", .update(.trip("x1"), .stop(sequence: 3, kind: .noData, assigned: "H2")))
        #expect(moved.plan == Fare() && moved.board == Fare())
    }

    @Test func aJourneyCanBePricedAgain() async throws {
        let test = try TestDatabase(fixture: "fares")
        let journey = try test.plan("harbour", "airport").rows[0]
        #expect(try await test.database.fare(of: journey) == journey.fare)
        #expect(try await test.database.fare(of: journey, options: FareOptions(rider: "child")).amount == 1.5)
    }

    @Test func aRouteListsTheTicketsOfAllItsRides() throws {
        let test = try TestDatabase(fares: Self.zonal)
        let routes = try test.database.routesWithFares(RouteQuery(routes: ["a", "d", "x"]))
            .rows
        #expect(routes.map { $0.tickets.map(\.id) } == [["one"], [], ["two", "all"]])
        #expect(routes.map(\.isComplete) == [true, false, false])
    }

    @Test func aRouteHasThePricesOfTheTimesThatItRuns() throws {
        let test = try TestDatabase(fares: [
            "fare_leg_rules": "fare_product_id,from_timeframe_group_id;p,peak;q,quiet",
            "fare_products": "fare_product_id,amount,currency;p,3,EUR;q,2,EUR",
            "timeframes":
                "timeframe_group_id,start_time,end_time,service_id;peak,0:00,8:10,daily;quiet,8:10,24:00,daily",
        ])
        let routes = try test.database.routesWithFares(RouteQuery(routes: ["a", "b", "x"])).rows
        #expect(routes.map { $0.tickets.map(\.id) } == [["p"], ["q"], ["q", "p"]])
    }

    @Test(arguments: [flat, zonal], [nil, 600]) func aMatrixHasTheFaresOfAPlan(fares: [String: String], window: Int?)
        throws
    {
        let test = try TestDatabase(fares: fares, transfers: [",,4,,,,c1,d1"])
        let rows = try matrix(test) { ($0.includesFares, $0.window) = (true, window.map { .seconds($0) }) }.rows
        #expect(rows.count { $0.fare?.total != nil } > 3)
        for row in rows {
            let planned = try test.plan(row.fromID, row.toID, at: "2021-06-01 07:50").rows.first
            #expect(row.fare?.amount == (planned.map(\.fare.amount) ?? 0), "\(row.fromID) to \(row.toID)")
        }
    }

    @Test func aHighestFareLeavesOutWhatIsDearerOrUnknown() throws {
        let test = try TestDatabase(fares: Self.zonal)
        let (rows, summary) = try matrix(test) { $0.maxFare = 2 }
        #expect(rows.filter { $0.fromID == "A" }.map(\.toID) == ["A", "B", "H", "H1", "H2"])
        #expect(summary.warnings.joined().contains("for want of a known fare"))
        #expect(throws: TransitError.self) { try matrix(TestDatabase(fares: [:])) { $0.maxFare = 2 } }
    }

    @Test(arguments: 1...3) func aFeedThatAReleaseStoredIsPriced(format: Int) throws {
        let test = try TestDatabase()
        try FileManager.default.copyItem(atPath: Repository.fixture("formats/\(format).db"), toPath: test.path)
        try test.rows("INSERT INTO _files VALUES (99, 'fare_attributes.txt', 'fare_attributes', 1, NULL)")
        try test.rows(
            "INSERT INTO _fare_attributes(row_key, fare_id, price, currency_type) VALUES (0, 'f', '3.20', 'EUR')")
        let before = FileManager.default.contents(atPath: test.path)
        #expect(try test.fare("west", "pier", at: "2026-05-11 08:00").amount == 3.2)
        #expect(FileManager.default.contents(atPath: test.path) == before)
    }
}
