import TestSupport
import Testing
import TransitKit

/// The six rules of laying updates over the schedule. The end-to-end tests have the rest of the sixth.
struct RealtimeRuleTests {
    let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    @Test func rule1AnUpdateFindsItsTripByIDAndDate() throws {
        let tomorrow = Proto.update(.trip("T", date: "20260512"), delay: 120)
        #expect(try feeds.board("A", at: may11(8), tomorrow) == ["T 08:00 scheduled", "U 08:15 scheduled"])
        #expect(try feeds.board("A", at: may11(32), tomorrow) == ["T 08:00 live 08:02 120", "U 08:15 scheduled"])
    }

    @Test func rule1AFrequencyIsFoundByItsStartTime() throws {
        #expect(
            try feeds.board("F", at: may11(12), .update(.trip("exact", start: "12:20:00"), delay: 60)) == [
                "exact 12:00 scheduled", "exact 12:20 live 12:21 60", "exact 12:40 scheduled",
            ])
        let between = try feeds.live("F", at: may11(12), [.update(.trip("exact", start: "12:05:00"), delay: 60)])
        #expect(between.report.matchedCount == 0)
    }

    @Test func rule1WithNoDateItIsTheRunNearestTheSnapshot() throws {
        let snapshot = try Proto.snapshot(at: may11(23), [.update(.trip("T"), delay: 60)]).decoded()
        let query = DepartureQuery(stop: "B1", at: .unixTime(may11(0)), within: .seconds(3 * 86_400))
        let live = try feeds.database.departures(query, realtime: [snapshot]).rows.filter { $0.status == .live }
        #expect(live.map(\.serviceDate.description) == ["2026-05-12"])
    }

    @Test func rule2AStopIsFoundBySequence() throws {
        #expect(
            try feeds.calls(of: "T", .update(.trip("T"), .stop(sequence: 40, departure: .event(delay: 60)))) == [
                "A scheduled", "B1 scheduled", "C scheduled", "D live 08:31 60", "E live 08:41 60",
            ])
    }

    @Test(arguments: [nil, 20, 3]) func rule2TheStopIDOutranksASequenceThatDisagrees(sequence: Int?) throws {
        let update = Proto.update(.trip("T"), .stop("D", sequence: sequence, departure: .event(delay: 60)))
        #expect(
            try feeds.calls(of: "T", update) == [
                "A scheduled", "B1 scheduled", "C scheduled", "D live 08:31 60", "E live 08:41 60",
            ])
    }

    @Test func rule2AnUnknownStopIsPassedOver() throws {
        let update = Proto.update(
            .trip("T"), .stop("nowhere", sequence: 20, departure: .event(delay: 600)),
            .stop("E", arrival: .event(delay: 60)))
        #expect(try feeds.calls(of: "T", update).filter { $0.contains("live") } == ["E live 08:41 60"])
    }

    @Test func rule3TimeOutranksDelay() throws {
        let update = Proto.update(.trip("T"), .stop("C", departure: .event(delay: 30, time: may11(8, 25))))
        #expect(try feeds.calls(of: "T", update).suffix(3).first == "C live 08:25 300")
    }

    @Test func rule3ADelayOfZeroIsOnTime() throws {
        let update = Proto.update(.trip("T"), .stop("A", departure: .event(delay: 0)))
        #expect(try feeds.board("A", at: may11(8), update).first == "T 08:00 live 08:00 0")
    }

    /// A is the first stop, B1 has a wait from 08:09 to 08:10, and C has none.
    @Test(arguments: [
        ("A", -720, "A live 08:00 0"), ("A", 120, "A live 08:02 120"), ("B1", -180, "B1 live 08:10 0"),
        ("B1", 60, "B1 live 08:10 0"), ("B1", 180, "B1 live 08:12 120"), ("C", -120, "C live 08:18 -120"),
    ])
    func rule3WithOnlyAnArrivalAVehicleWaitsForItsTimeAndNoLonger(stop: String, delay: Int, expected: String) throws {
        let calls = try feeds.calls(of: "T", .update(.trip("T"), .stop(stop, arrival: .event(delay: delay))))
        #expect(calls.first { $0.contains("live") } == expected)
    }

    @Test func rule4ADelayCrossesASkippedStopAndEndsAtNoData() throws {
        let update = Proto.update(
            .trip("T"), .stop("A", departure: .event(delay: 120)), .stop("B1", kind: .skipped),
            .stop("D", kind: .noData))
        #expect(
            try feeds.calls(of: "T", update) == [
                "A live 08:02 120", "B1 skipped", "C live 08:22 120", "D scheduled", "E scheduled",
            ])
    }

    @Test func rule5CancelledAndSkippedStayAtTheirScheduledTime() throws {
        #expect(
            try feeds.board(
                "C", at: may11(8, 15),
                .update(.trip("T", kind: .cancelled), .stop("C", departure: .event(delay: 3000))),
                .update(.trip("U"), .stop("C", departure: .event(delay: 60), kind: .skipped), delay: 4000)
            ) == ["T 08:20 cancelled", "U 08:35 skipped"])
    }

    @Test func rule5ADeletedTripIsHidden() throws {
        let update = Proto.update(.trip("T", kind: .deleted))
        #expect(try feeds.board("A", at: may11(8), update) == ["U 08:15 scheduled"])
        #expect(try feeds.calls(of: "T", update) == [])
    }

    @Test(arguments: [Proto.TripKind.added, .new]) func rule5AnAddedTripHasItsOwnTimes(kind: Proto.TripKind) throws {
        let update = Proto.update(
            .trip("extra", route: "R", kind: kind), .stop("A", departure: .event(time: may11(8, 5))),
            .stop("D", arrival: .event(time: may11(8, 25))))
        let rows = try feeds.live("A", at: may11(8), [update]).rows
        #expect(rows.map(\.verdict) == ["scheduled", "added 08:05", "scheduled"])
        #expect([rows[1].tripID, rows[1].routeName, rows[1].headsign] == ["extra", "1", "Dogwood"])
        #expect(try feeds.board("D", at: may11(8), update).allSatisfy { !$0.hasPrefix("extra") })
        #expect(try feeds.calls(of: "extra", update) == ["A added 08:05", "D added 08:25"])
    }

    @Test func rule6TheReportCountsMatchesAndWarnsOfAnOldSnapshot() throws {
        let snapshot = try Proto.snapshot(at: may11(8), [.update(.trip("T")), .update(.trip("gone"))]).decoded()
        func report(at time: Int) throws -> RealtimeReport {
            try feeds.database.departures(DepartureQuery(stop: "A", at: .unixTime(time)), realtime: [snapshot]).report
        }
        var expected = RealtimeReport()
        (expected.updateCount, expected.matchedCount) = (2, 1)
        #expect(try report(at: may11(8, 5)) == expected)
        #expect(try report(at: may11(8, 5) + 1).warnings.joined().contains("5 minutes before"))
        #expect(try report(at: may11(5)).warnings.joined().contains("3 hours after"))
    }
}
