import Foundation
import TestSupport
import Testing
import TransitKit

struct LiveBoardTests {
    let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    @Test func theLimitGoesByExpectedTimes() throws {
        let updates: [Proto] = [.update(.trip("T"), delay: 3 * 3600), .update(.trip("U", kind: .deleted))]
        let answer = try feeds.live("A", at: may11(8), updates) { ($0.within, $0.limit) = (nil, 2) }
        #expect(answer.rows.map(\.departsAt.clockText) == ["10:00", "10:20"])
        #expect(answer.isTruncated)
    }

    @Test func arrivalsGoByTheExpectedArrival() throws {
        let update = Proto.update(.trip("T"), .stop("B1", arrival: .event(delay: 60), departure: .event(delay: 600)))
        #expect(
            try feeds.board("B1", at: may11(8), update) { $0.listsArrivals = true }.first == "T 08:10 live 08:10 60")
        #expect(
            try feeds.board("E", at: may11(8), update) { $0.listsArrivals = true }.first == "T 08:40 live 08:50 600")
    }

    @Test func filtersApplyToUpdatedAndAddedTrips() throws {
        let added = Proto.update(
            .trip("extra", route: "N", direction: 1, kind: .new), .stop("D", departure: .event(time: may11(8, 50))),
            .stop("A", arrival: .event(time: may11(9))))
        func trips(_ configure: (inout DepartureQuery) -> Void) throws -> [String] {
            try feeds.live("D", at: may11(8, 30), [.update(.trip("T"), delay: 60), added], configure: configure).rows
                .map(\.tripID)
        }
        #expect(try trips { $0.direction = 1 } == ["extra", "back"])
        #expect(try trips { $0.routes = ["1"] } == ["T", "U", "back"])
        #expect(try trips { $0.modes = [.tram] } == [])
    }

    @Test func aTripIsFoundByRouteDirectionAndStart() throws {
        let update = Proto.update(.trip(nil, date: "20260511", start: "08:15:00", route: "R", direction: 0), delay: 60)
        #expect(try feeds.board("A", at: may11(8), update) == ["T 08:00 scheduled", "U 08:15 live 08:16 60"])
    }

    @Test(arguments: [
        Proto.stop(sequence: 20, departure: .event(delay: 60), assigned: "B2"),
        .stop("B2", sequence: 20, departure: .event(delay: 60)), .stop("B2", departure: .event(delay: 60)),
    ])
    func aChangeOfPlatformShowsAtBoth(stop: Proto) throws {
        let update = Proto.update(.trip("T"), stop)
        #expect(try feeds.board("B1", at: may11(8), update) == ["T 08:10 skipped", "U 08:25 scheduled"])
        #expect(try feeds.board("B2", at: may11(8), update) == ["T 08:10 live 08:11 60"])
        #expect(try feeds.live("BS", at: may11(8), [update]).rows.map(\.platformCode) == ["2", "1"])
        #expect(try feeds.calls(of: "T", update)[1] == "B2 live 08:11 60")
    }

    @Test func aStationAndItsPlatformNameTheSameCall() throws {
        func late(at stop: String) -> Proto { .update(.trip("T"), .stop(stop, departure: .event(delay: 60))) }
        #expect(try feeds.board("B1", at: may11(8), late(at: "BS")).first == "T 08:10 live 08:11 60")
        #expect(try feeds.board("BS", at: may11(8), late(at: "BE")).first == "T 08:10 live 08:11 60")
        var atStation = TestFeed.realtime
        atStation.files["stop_times.txt"] = Array(TestFeed.stopTimes("T,08:10,08:10,BS,1", "T,08:20,08:20,C,2").utf8)
        #expect(try TestDatabase(atStation).board("BS", at: may11(8), late(at: "B1")) == ["T 08:10 live 08:11 60"])
    }

    @Test func aStationVisitedTwiceIsToldByTheTime() throws {
        var feed = TestFeed.realtime
        feed.files["stop_times.txt"] = Array(
            TestFeed.stopTimes("T,08:10,08:10,B1,1", "T,08:20,08:20,C,2", "T,08:30,08:30,B2,3", "T,08:40,08:40,D,4")
                .utf8)
        let update = Proto.update(.trip("T"), .stop("BS", departure: .event(time: may11(8, 31))))
        #expect(try TestDatabase(feed).board("BS", at: may11(8, 25), update) == ["T 08:30 live 08:31 60"])
    }

    @Test func aDuplicatedTripRunsBesideItsModel() throws {
        let copy = Proto().text(1, "T2").text(2, "20260511").text(3, "08:05:00")
        let update = Proto.update(
            .trip("T", kind: .duplicated), .stop("B1", departure: .event(delay: 60)), properties: copy)
        #expect(
            try feeds.board("C", at: may11(8), update) == [
                "T 08:20 scheduled", "T2 08:25 added 08:26 60", "U 08:35 scheduled",
            ])
    }

    @Test func anAddedTripGivesWayOnlyToItsOwnDuplicate() throws {
        let copy = Proto.update(
            .trip("T", kind: .duplicated), properties: Proto().text(1, "T2").text(2, "20260511").text(3, "08:05:00"))
        func added(_ id: String, date: String? = nil, start: String) -> Proto {
            .update(
                .trip(id, date: date, start: start, kind: .added), .stop("A", departure: .event(time: may11(8, 40))),
                .stop("C", arrival: .event(time: may11(9))))
        }
        func extras(_ first: Proto, _ second: Proto) throws -> [String] {
            try feeds.live("A", at: may11(8), [first, second]).rows.filter { $0.status == .added }.map(
                \.departsAt.clockText)
        }
        #expect(try extras(added("T", start: "08:05:00"), copy) == ["08:05"])
        #expect(try extras(added("T2", start: "8:05:00"), copy) == ["08:05"])
        #expect(try extras(added("T", start: "08:40:00"), copy) == ["08:05", "08:40"])
        #expect(try extras(added("T", date: "20260510", start: "08:05:00"), copy) == ["08:05", "08:40"])
        #expect(try extras(added("T", start: "08:40:00"), .update(.trip("T", kind: .duplicated))) == ["08:40"])
    }

    @Test func aHeadwayVehicleWithNoTripIDTakesTheNearestRunsPlace() throws {
        func vehicle(_ start: String) -> Proto {
            .update(.trip(nil, start: start, route: "F", direction: 0), delay: 60)
        }
        #expect(try feeds.board("F", at: may11(14, 10), vehicle("14:23:00")).first == "often 14:20 live 14:24 240")
        #expect(try feeds.live("F", at: may11(12), [vehicle("12:23:00")]).report.matchedCount == 0)
    }

    @Test func aReplacementTakesItsTripsPlace() throws {
        let update = Proto.update(
            .trip("T", kind: .replacement),
            .stop("A", departure: .event(time: may11(8, 4), scheduled: may11(8, 2))),
            .stop("G", arrival: .event(time: may11(8, 30))))
        #expect(try feeds.board("A", at: may11(8), update) == ["T 08:02 added 08:04 120", "U 08:15 scheduled"])
        #expect(try feeds.board("C", at: may11(8), update) == ["U 08:35 scheduled"])
        #expect(try feeds.calls(of: "T", update) == ["A added 08:04 120", "G added 08:30"])
    }

    @Test func aReplacementMayGiveSomeStopsOnlyADelay() throws {
        let update = Proto.update(
            .trip("T", kind: .replacement), .stop("A", departure: .event(time: may11(8, 2))),
            .stop("B1"), .stop("C", departure: .event(delay: 120)), .stop("E", arrival: .event(delay: 60)))
        #expect(try feeds.calls(of: "T", update) == ["A added 08:02", "C added 08:22 120", "E added 08:41 60"])
    }

    @Test func vehiclesOnAHeadwayWithNoStartTimeAreAllListed() throws {
        func leaving(_ minute: Int, _ vehicle: String) -> Proto {
            .update(.trip("often"), .stop("F", departure: .event(time: may11(14, minute))), vehicle: vehicle)
        }
        #expect(
            try feeds.board("F", at: may11(14, 10), leaving(22, "a"), leaving(26, "b"), leaving(28, "c")) == [
                "often 14:20 live 14:22 120", "often 14:20 added 14:26 360", "often 14:20 added 14:28 480",
                "often 14:40 scheduled",
            ])
        #expect(
            try feeds.board("F", at: may11(14, 10), leaving(22, "a"), leaving(23, "a"))
                == ["often 14:20 live 14:23 180", "often 14:40 scheduled"])
    }

    @Test(arguments: ["exact", "often"])
    func aStatedDelayHelpsToFindTheRunAndCountsOnce(trip: String) throws {
        let hour = trip == "exact" ? 12 : 14
        let arrival = Proto.stop("G", arrival: .event(time: may11(hour, 27)))
        for update in [
            Proto.update(.trip(trip), arrival, delay: 1020),
            .update(.trip(trip), .stop("F", departure: .event(delay: 1020)), arrival),
        ] {
            #expect(try feeds.board("F", at: may11(hour, 5), update).first == "\(trip) \(hour):00 live \(hour):17 1020")
        }
    }

    @Test func aVehicleOnAHeadwayTakesTheNearestRunsPlace() throws {
        func started(_ minute: Int) -> Proto {
            .update(
                .trip("often", start: "14:\(minute):00", kind: .unscheduled),
                .stop("F", departure: .event(time: may11(14, minute))))
        }
        #expect(
            try feeds.board("F", at: may11(14), started(22), started(26)) == [
                "often 14:00 scheduled", "often 14:20 live 14:22 120", "often 14:26 added 14:26 0",
                "often 14:40 scheduled",
            ])
    }

    @Test func theNewerOfTwoUpdatesWins() throws {
        #expect(
            try feeds.board(
                "A", at: may11(8), .update(.trip("T"), delay: 60, timestamp: may11(8)),
                .update(.trip("T"), delay: 600, timestamp: may11(7, 58))) == [
                    "T 08:00 live 08:01 60", "U 08:15 scheduled",
                ])
    }

    @Test func anUpdateGoesToTheFeedThatHasItsTrip() throws {
        try feeds.add(TestFeed(), named: "other")
        let updates: [Proto] = [.update(.trip("T"), delay: 60), .update(.trip("U"), delay: 120)]
        let both = try feeds.live("A", at: may11(8), updates)
        #expect(
            both.rows.map { "\($0.feed) \($0.verdict)" } == [
                "default scheduled", "other scheduled", "default live 08:17 120",
            ])
        #expect(both.report.warnings.joined().contains("`feed` settles a tie"))
        let one = try feeds.live("A", at: may11(8), updates) { $0.feed = "other" }
        #expect(one.rows.map(\.verdict) == ["live 08:01 60"])
    }

    @Test func aWholeDayAgreesWithTheBoardsOfItsStops() throws {
        let snapshot = try Proto.snapshot(
            at: may11(8),
            [
                .update(.trip("T"), .stop("B1", departure: .event(delay: 90)), .stop("C", kind: .skipped)),
                .update(.trip("U", kind: .deleted)), .update(.trip("loop", kind: .cancelled)),
                .update(
                    .trip("extra", kind: .new), .stop("A", departure: .event(time: may11(9))),
                    .stop("C", arrival: .event(time: may11(9, 5)))),
            ]
        ).decoded()
        let day = try Day(parsing: "2026-05-11")
        var boards = DepartureQuery(stops: ["A", "BS", "C", "D", "E", "F", "G"])
        boards.serviceDate = day
        let streamed = try feeds.database.departures(.allStops(on: day), realtime: [snapshot]).rows
        let listed = try feeds.database.departures(boards, realtime: [snapshot]).rows
        #expect(listed.allSatisfy(streamed.contains) && streamed.allSatisfy(listed.contains))
        #expect(Set(streamed.map(\.status)) == [.scheduled, .live, .skipped, .cancelled, .added])
    }

    @Test func withNoUpdatesTheBoardIsTheSchedule() async throws {
        let query = DepartureQuery(
            near: Coordinate(latitude: 52.5, longitude: 13.4), radius: 9000, at: .unixTime(may11(8)), limit: 7)
        let (plain, live) = try await (feeds.database.departures(query), feeds.database.departures(query, realtime: []))
        #expect(live.rows.map(\.scheduled) == plain.rows)
        #expect(live.isTruncated && plain.isTruncated)
    }

    @Test func theWrongKindOfMessageGetsAWarning() throws {
        let report = try feeds.live("A", at: may11(8), [.vehicle("bus")]).report
        #expect(report.warnings == ["the realtime data has no trip updates, only vehicle positions"])
    }

    @Test func aTripWithNoDateIsTheRunWithNews() throws {
        let snapshot = try Proto.snapshot(at: may11(12), [.update(.trip("exact", start: "12:20:00"), delay: 60)])
            .decoded()
        var query = TripQuery(id: "exact")
        #expect(try feeds.database.trip(query, realtime: [snapshot]).rows.first?.expectedAt?.unixTime == may11(12, 21))
        query.startTime = "12:00"
        #expect(try feeds.database.trip(query, realtime: [snapshot]).rows.first?.status == .scheduled)
    }

    @Test func anEncodedAnswerHasItsAlertsAndReport() throws {
        let answer = try feeds.live(
            "A", at: may11(8), [.update(.trip("T"), delay: 60), .alert("Works", about: .informed(stop: "A"))])
        let json = String(decoding: try JSONEncoder().encode(answer), as: UTF8.self)
        for part in [#""delay_seconds":60"#, #""header_text":"Works""#, #""matched_count":1"#] {
            #expect(json.contains(part))
        }
        #expect(answer.alerts.count == 1)
    }
}
