import TestSupport
import Testing
import TransitKit

/// The mistakes that live boards are best known for.
struct RealtimeTrapTests {
    let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    @Test func aLateBusStaysOnTheBoardAfterItsScheduledTime() throws {
        #expect(
            try feeds.board("A", at: may11(8, 10), .update(.trip("T"), delay: 1200)) == [
                "U 08:15 scheduled", "T 08:00 live 08:20 1200",
            ])
        let hoursLate = Proto.update(.trip("T", date: "20260511"), delay: 13 * 3600)
        #expect(try feeds.board("A", at: may11(21), hoursLate) == ["T 08:00 live 21:00 46800"])
    }

    @Test func anEarlyBusLeavesTheBoardBeforeItsScheduledTime() throws {
        let early = Proto.update(.trip("U"), delay: -300)
        let answer = try feeds.live("A", at: may11(8, 12), [early])
        #expect(answer.rows.isEmpty)
        #expect(answer.hint?.contains("expected at another time") == true)
        #expect(try feeds.board("A", at: may11(7, 12), early).last == "U 08:15 live 08:10 -300")
    }

    @Test func aDelayCarriesToLaterStops() throws {
        let update = Proto.update(
            .trip("T"), .stop("B1", departure: .event(delay: 300)), .stop("D", arrival: .event(delay: 60)))
        #expect(
            try feeds.calls(of: "T", update) == [
                "A scheduled", "B1 live 08:15 300", "C live 08:25 300", "D live 08:31 60", "E live 08:41 60",
            ])
    }

    @Test func aMissingDelayIsUnknownNotOnTime() throws {
        for update: Proto in [
            .update(.trip("T")), .update(.trip("T"), .stop("A")),
            .update(.trip("T"), .stop("A", arrival: .event(), departure: .event().int(3, 30))),
        ] {
            #expect(try feeds.board("A", at: may11(8), update) == ["T 08:00 scheduled", "U 08:15 scheduled"])
        }
    }

    @Test func aTripPastMidnightWithNoStartDateFindsYesterdaysService() throws {
        let row = try #require(feeds.live("A", at: may11(24, 12), [.update(.trip("night"), delay: 300)]).rows.first)
        #expect(row.serviceDate.description == "2026-05-11")
        #expect(row.expectedAt?.description == "2026-05-12T00:15:00+02:00")
    }

    @Test(arguments: ["20260511", "20260512"])
    func aTripPastMidnightMayBeDatedByTheCalendar(date: String) throws {
        let update = Proto.update(.trip("night", date: date), .stop("A", departure: .event(time: may11(24, 13))))
        #expect(try feeds.board("A", at: may11(24, 5), update) == ["night 00:10 live 00:13 180"])
    }

    @Test(arguments: ["20260512", "00010101"])
    func aPredictionForAnotherNightLeavesThisOneAlone(date: String) throws {
        let update = Proto.update(.trip("night", date: date), .stop("A", departure: .event(time: may11(48, 13))))
        #expect(try feeds.board("A", at: may11(24, 5), update) == ["night 00:10 scheduled"])
    }

    @Test func aTripMayBeNamedWithoutItsTimetable() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "calendar.txt": TestFeed.calendar(
                    "week,1,1,1,1,1,0,0,20200101,20991231", "end,0,0,0,0,0,1,1,20200101,20991231"),
                "trips.txt": "route_id,service_id,trip_id\nR,end,Sun_08_S\nR,week,Mon_08_S\nR,week,Mon_9\nR,lost,9\n",
                "stop_times.txt": TestFeed.stopTimes(
                    "Sun_08_S,08:00,08:00,A,1", "Sun_08_S,08:10,08:10,B,2", "Mon_08_S,08:00,08:00,A,1",
                    "Mon_08_S,08:10,08:10,B,2", "Mon_9,10:00,10:00,A,1", "Mon_9,10:10,10:10,B,2"),
            ]))
        func matches(_ id: String, route: String = "R", start: String? = nil, kind: Proto.TripKind? = nil) throws
            -> Bool
        {
            let update = Proto.update(.trip(id, date: "20260511", start: start, route: route, kind: kind), delay: 60)
            let rows = try feeds.live("A", at: may11(8), [update]) { $0.within = .seconds(3 * 3600) }.rows
            #expect(rows.map(\.tripID) == ["Mon_08_S", "Mon_9"])
            return rows.contains { $0.status == .live }
        }
        #expect(try matches("08_S") && matches("08_S", start: "08:00:30"))
        #expect(try !matches("08_S", route: "other") && !matches("S") && !matches("9"))
        #expect(try !matches("08_S", start: "17:00:00") && !matches("08_S", kind: .unscheduled))
    }

    @Test func theTimePredictedChoosesAmongRunsUnderWay() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "stop_times.txt": TestFeed.stopTimes("T,08:00,08:00,A,1", "T,20:00,20:00,B,2", "T,56:00,56:00,C,3")
            ]))
        let today = Proto.update(.trip("T"), .stop(sequence: 2, departure: .event(time: may11(20, 5))))
        let yesterday = Proto.update(.trip("T"), .stop("C", arrival: .event(time: may11(32, 10))))
        #expect(try feeds.board("B", at: may11(19, 30), today, yesterday) == ["T 20:00 live 20:05 300"])
    }

    @Test func vehiclesOfAFrequencyWithNoStartTimeAreToldApartByTheirTimes() throws {
        let updates = [may11(12, 41), may11(12, 23)].map {
            Proto.update(.trip("exact"), .stop("F", departure: .event(time: $0)))
        }
        #expect(
            try feeds.board("F", at: may11(12, 5), updates[0], updates[1])
                == ["exact 12:20 live 12:23 180", "exact 12:40 live 12:41 60"])
    }

    @Test func idsAreTrimmedAsThoseOfTheScheduleAre() throws {
        let update = Proto.update(.trip("T ", date: "20260511 "), .stop(" C\t", departure: .event(delay: 60)))
        let answer = try feeds.live("C", at: may11(8), [update, .alert("closed", about: .informed(stop: "C "))])
        #expect(answer.rows.first?.verdict == "live 08:21 60")
        #expect(answer.alerts.map(\.header) == ["closed"])
    }

    @Test func aLoopVisitsOneStopTwice() throws {
        let second = ["loop 10:00 scheduled", "loop 10:20 live 10:22 120"]
        let late = Proto.event(delay: 120)
        #expect(
            try feeds.board("A", at: may11(10), .update(.trip("loop"), .stop("A", sequence: 3, departure: late)))
                == second)
        #expect(
            try feeds.board("A", at: may11(10), .update(.trip("loop"), .stop("C"), .stop("A", departure: late)))
                == second)
        #expect(
            try feeds.board(
                "A", at: may11(10),
                .update(.trip("loop"), .stop("A", departure: .event(delay: 60)), .stop("A", departure: late))
            ) == ["loop 10:00 live 10:01 60", "loop 10:20 live 10:22 120"])
    }

    @Test func aLoopWithShiftedSequencesGoesByTheTimeToo() throws {
        let update = Proto.update(.trip("loop"), .stop("A", sequence: 4, departure: .event(time: may11(10, 22))))
        #expect(try feeds.board("A", at: may11(10), update) == ["loop 10:00 scheduled", "loop 10:20 live 10:22 120"])
    }

    @Test func aLoopWithNoSequencesGoesByTheTime() throws {
        func at(_ stop: String, _ minute: Int) -> Proto { .stop(stop, departure: .event(time: may11(10, minute))) }
        func board(_ update: Proto) throws -> [String] { try feeds.board("A", at: may11(10), update) }
        #expect(
            try board(.update(.trip("loop"), at("A", 21), at("D", 31))) == [
                "loop 10:00 scheduled", "loop 10:20 live 10:21 60",
            ])
        // A late first visit is told by the stops that follow it, or by its delay.
        let late = ["loop 10:00 live 10:19 1140", "loop 10:20 live 10:39 1140"]
        #expect(try board(.update(.trip("loop"), at("A", 19), at("C", 29))) == late)
        #expect(
            try board(.update(.trip("loop"), .stop("A", departure: .event(delay: 1140, time: may11(10, 19))))) == late)
    }

    @Test func stopUpdatesThatFindNoStopAreCounted() throws {
        let late = Proto.event(delay: 60)
        let added = Proto.update(
            .trip("extra", kind: .added), .stop("nope"), .stop("A", departure: .event(time: may11(8, 5))))
        let report = try feeds.live(
            "A", at: may11(8),
            [.update(.trip("T"), .stop("nope", sequence: 20, departure: late), .stop(sequence: 99), .stop("C")), added]
        ).report
        #expect(report.unusedStopUpdateCount == 3)
        #expect(report.warnings == ["3 stop updates found no stop and went unused (such as in trip \"T\")"])
    }

    @Test func aSnapshotIsNotOldOnTheDateAskedAbout() throws {
        let messages = [try Proto.snapshot(at: may11(8), [.update(.trip("T"), delay: 60)]).decoded()]
        for (date, count) in [("2026-05-11", 0), ("2026-05-13", 1)] {
            let day = try Day(parsing: date)
            var board = DepartureQuery(stop: "A")
            board.serviceDate = day
            let reports = try [
                feeds.database.departures(board, realtime: messages).report,
                feeds.database.departures(.allStops(on: day), realtime: messages).report,
                feeds.database.trip(TripQuery(id: "T", serviceDate: day), realtime: messages).report,
            ]
            #expect(reports.map(\.warnings.count) == [count, count, count])
        }
    }

    @Test func noTripMatchesAndTheUserIsTold() throws {
        let answer = try feeds.live(
            "A", at: may11(8), [.update(.trip("other-1"), delay: 60), .update(.trip("other-2"))])
        #expect(answer.rows.map(\.status) == [.scheduled, .scheduled])
        #expect([answer.report.updateCount, answer.report.matchedCount] == [2, 0])
        #expect(answer.report.warnings.joined().contains("no trip update (such as trip \"other-1\") matches"))
    }
}
