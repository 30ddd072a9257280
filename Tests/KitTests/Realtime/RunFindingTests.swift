import TestSupport
import Testing
import TransitKit

/// Trip updates, alerts and vehicles all find their run in the same way.
struct RunFindingTests {
    let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    private func vehicle(on trip: Proto, at time: Int, with others: Proto...) throws -> Vehicle {
        let message = try Proto.snapshot(at: time, [.vehicle("bus", on: trip)] + others).decoded()
        return try #require(feeds.database.vehicles(realtime: [message]).rows.first)
    }

    /// Whether a board of the one departure at a time shows an alert for a trip.
    private func showsAlert(for trip: Proto, at stop: String, _ time: Int) throws -> Bool {
        let answer = try feeds.live(stop, at: time, [.alert("full", about: .informed(trip: trip))]) { $0.limit = 1 }
        try #require(answer.rows.first?.departsAt.unixTime == time)
        return !answer.alerts.isEmpty
    }

    @Test(arguments: [nil, "other-7"])
    func routeDirectionAndStartStandInForAnID(id: String?) throws {
        let trip = Proto.trip(id, date: "20260511", start: "08:15:00", route: "R", direction: 0)
        #expect(
            try feeds.board("A", at: may11(8), .update(trip, delay: 60))
                == ["T 08:00 scheduled", "U 08:15 live 08:16 60"])
        #expect(try vehicle(on: trip, at: may11(8, 20)).tripID == "U")
        #expect(try showsAlert(for: trip, at: "A", may11(8, 15)))
        #expect(try !showsAlert(for: trip, at: "A", may11(8)))
        #expect(try !showsAlert(for: trip, at: "A", may11(32, 15)))
    }

    @Test func aGuessNeverOutranksARealID() throws {
        let guess = Proto.update(.trip("other", start: "08:00:00", route: "R"), delay: 600)
        let real = Proto.update(.trip("T"), delay: 60)
        #expect(try feeds.board("A", at: may11(8), real, guess).first == "T 08:00 live 08:01 60")
        #expect(try feeds.board("A", at: may11(8), guess, real).first == "T 08:00 live 08:01 60")
    }

    @Test func theVehicleOfAnExtraTripIsNotTakenForAScheduledOne() throws {
        let extra = Proto.trip("extra", start: "08:00:00", route: "R", kind: .new)
        #expect(try vehicle(on: extra, at: may11(8)).tripID == "extra")
    }

    @Test(arguments: [
        Proto.trip("night", date: "20260512", start: "00:10:00"), .trip("night", date: "20260511", start: "24:10:00"),
        .trip("night", date: "20260511", start: "00:10:00"),
        .trip(nil, date: "20260512", start: "00:10:00", route: "N"),
        .trip("other", date: "20260512", start: "00:10:00", route: "N"),
    ])
    func aNightTripMayBeNamedByTheCalendarAndTheClock(trip: Proto) throws {
        func board(_ update: Proto) throws -> [String] {
            try feeds.live("A", at: may11(24), [update]) { ($0.within, $0.routes) = (.seconds(25 * 3600), ["N"]) }
                .rows.map(\.verdict)
        }
        #expect(try board(.update(trip.int(4, Proto.TripKind.cancelled.rawValue))) == ["cancelled", "scheduled"])
        #expect(try board(.update(trip, delay: 60)) == ["live 00:11 60", "scheduled"])
        #expect(try vehicle(on: trip, at: may11(24, 15)).serviceDate?.description == "2026-05-11")
        #expect(try showsAlert(for: trip, at: "A", may11(24, 10)))
    }

    @Test func aNightTripNamedByTheCalendarNeedsNoStartTime() throws {
        func board(_ updates: Proto...) throws -> [String] {
            try feeds.live("A", at: may11(24), updates) { ($0.within, $0.routes) = (.seconds(25 * 3600), ["N"]) }
                .rows.map(\.verdict)
        }
        let (trip, tonight) = (Proto.trip("night", date: "20260512"), Proto.trip("night", date: "20260511"))
        #expect(try board(.update(trip, delay: 60)) == ["live 00:11 60", "scheduled"])
        #expect(try board(.update(trip, .stop("A", departure: .event(delay: 60)))) == ["live 00:11 60", "scheduled"])
        #expect(try board(.update(tonight, delay: 120), .update(trip, delay: 0)).first == "live 00:12 120")
        #expect(try board(.update(.trip("night", date: "20260512", kind: .cancelled))) == ["scheduled", "cancelled"])
        #expect(try vehicle(on: trip, at: may11(24, 15)).serviceDate?.description == "2026-05-11")
    }

    @Test(arguments: [0, 1])
    func soMayTheRunOfAFrequency(exactTimes: Int) throws {
        let frequencies = "trip_id,start_time,end_time,headway_secs,exact_times\nT,23:40:00,24:50:00,1200,\(exactTimes)"
        let cancelled = Proto.update(.trip("T", date: "20260512", start: "00:20:00", kind: .cancelled))
        #expect(
            try TestDatabase(TestFeed(["frequencies.txt": frequencies])).board("A", at: may11(24), cancelled)
                == ["T 00:00 scheduled", "T 00:20 cancelled", "T 00:40 scheduled"])
    }

    @Test func anAlertForOneRunOfAFrequencyTouchesNoOther() throws {
        let run = Proto.trip("exact", date: "20260511", start: "12:20:00")
        #expect(try [0, 20, 40].map { try showsAlert(for: run, at: "F", may11(12, $0)) } == [false, true, false])
        #expect(try showsAlert(for: .trip("exact"), at: "F", may11(12, 40)))
    }

    @Test func anAlertForARunThatIsNotFoundIsNotOneForItsRoute() throws {
        #expect(try !showsAlert(for: .trip(nil, start: "11:11:00", route: "R"), at: "A", may11(8)))
        #expect(try showsAlert(for: .trip(nil, route: "R"), at: "A", may11(8)))
    }

    @Test func anUndatedAlertHoldsForATripThatRunsDaysAfterTheSnapshot() throws {
        let feeds = try TestDatabase(
            TestFeed(["calendar.txt": TestFeed.calendar("daily,0,0,0,1,0,0,0,20200101,20991231")]))
        let alert = Proto.alert("full", about: .informed(trip: .trip("T", start: "08:00:00")))
        let thursday = DepartureQuery(stop: "A", at: .unixTime(may11(3 * 24 + 8)))
        let board = try feeds.database.departures(thursday, realtime: [Proto.snapshot(at: may11(8), [alert]).decoded()])
        #expect(board.alerts.map(\.header) == ["full"])
    }

    @Test func aModifiedTripIsSaidNotToBeRead() throws {
        let detour = Proto.update(Proto().message(7, Proto().text(1, "detour").text(2, "T")), delay: 60)
        #expect(
            try feeds.live("A", at: may11(8), [detour]).report.warnings
                == ["1 trip update went unused: modified_trip, which names a trip on a detour, is not read"])
    }

    @Test func aVehicleHasWhatUpdatesSayOfItsTrip() throws {
        let shortened = Proto.update(.trip("T"), properties: Proto().text(5, "Cedar"))
        #expect(try vehicle(on: .trip("T"), at: may11(8), with: shortened).headsign == "Cedar")
        let copy = Proto.update(.trip("T", kind: .duplicated), properties: Proto().text(1, "T2").text(3, "08:05:00"))
        let duplicate = try vehicle(on: .trip("T2", kind: .duplicated), at: may11(8), with: copy)
        #expect([duplicate.tripID, duplicate.routeName, duplicate.headsign] == ["T2", "1", "Elm"])
    }
}
