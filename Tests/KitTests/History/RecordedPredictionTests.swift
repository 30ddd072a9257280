import TestSupport
import Testing
import TransitKit

struct RecordedPredictionTests {
    private let feeds: TestDatabase
    private let trip: Proto = .trip("T", date: "20260511")

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    @Test func theLastPredictionBeforeTheVehiclePassedIsKept() throws {
        try feeds.record(every: 60, from: may11(7, 55), to: may11(8, 45)) { now in
            Proto.ahead(
                of: now, on: trip, [10: may11(8, 1), 20: may11(8, now < may11(8, 9) ? 10 : 13), 30: may11(8, 19)])
        }
        #expect(try feeds.recorded("T") == ["A 60", "B1 180", "C -60", "D unobserved"])
        #expect(try feeds.recorded("U") == ["A unobserved", "B1 unobserved", "C unobserved", "D unobserved"])
    }

    @Test func aPredictionCountsOnlyOnceItsTimeHasCome() throws {
        try feeds.record(at: may11(7, 59), .update(trip, delay: 30))
        #expect(try feeds.recorded("T").first == "A unobserved")
        try feeds.record(at: may11(8, 1), .update(trip, delay: 30))
        #expect(try feeds.recorded("T").prefix(2) == ["A 30", "B1 unobserved"])
    }

    @Test func aStopThatIsPassedKeepsItsDelayWhileTheTripsGrows() throws {
        try feeds.record(every: 60, from: may11(7, 58), to: may11(8, 45)) {
            [.update(trip, delay: $0 < may11(8, 15) ? 0 : 120)]
        }
        #expect(try feeds.recorded("T") == ["A 0", "B1 0", "C 120", "D 120"])
    }

    @Test func aDelaySaysNothingOfStopsThatWerePassedBeforeRecordingBegan() throws {
        try feeds.record(every: 60, from: may11(8, 25), to: may11(8, 45)) { _ in [.update(trip, delay: -60)] }
        #expect(try feeds.recorded("T") == ["A unobserved", "B1 unobserved", "C unobserved", "D -60"])
    }

    @Test func aVehicleThatFellSilentOrFellBehindIsNotOnTime() throws {
        try feeds.record(every: 60, from: may11(7, 58), to: may11(8, 45)) { now in
            let stuck = now <= may11(8, 14) ? [Proto.update(.trip("U"), delay: now < may11(8, 14) ? 0 : 1800)] : []
            return [.update(trip, delay: 0, timestamp: min(now, may11(8, 2)))] + stuck
        }
        #expect(try feeds.recorded("T").prefix(2) == ["A 0", "B1 unobserved"])
        #expect(try feeds.recorded("U").first == "A unobserved")
    }

    @Test func cancellationsAndSkipsAreKeptUnlessTheyAreTakenBack() throws {
        try feeds.record(every: 60, from: may11(7, 58), to: may11(9, 25)) { now in
            let skipping = Proto.update(trip, .stop(sequence: 20, kind: .skipped), delay: 0)
            return [
                now < may11(8, 11)
                    ? skipping : now < may11(8, 25) ? .update(trip, delay: 0) : .update(.trip("T", kind: .cancelled)),
                .update(.trip("U", kind: .deleted)),
                now < may11(8, 30) ? .update(.trip("back", kind: .cancelled)) : .update(.trip("back"), delay: 10),
            ]
        }
        #expect(try feeds.recorded("T") == ["A 0", "B1 skipped", "C 0", "D cancelled"])
        #expect(try feeds.recorded("U") == ["A cancelled", "B1 cancelled", "C cancelled", "D cancelled"])
        #expect(try feeds.recorded("back") == ["E 10", "D 10"])
        let all = try #require(feeds.summary().first)
        #expect([all.tripsScheduled, all.tripsObserved, all.tripsCancelled, all.departuresSkipped] == [3, 1, 2, 1])
    }

    @Test func aReplacementIsTheScheduledRunWithoutTheStopsThatItLeavesOut() throws {
        let stops = [("A", may11(8, 2)), ("C", may11(8, 21)), ("D", may11(8, 30)), ("E", may11(8, 40))]
        try feeds.record(every: 60, from: may11(7, 58), to: may11(8, 39)) { now in
            let ahead = stops.filter { $0.1 > now }.map { Proto.stop($0.0, departure: .event(time: $0.1)) }
            return [Proto().message(3, Proto().message(1, .trip("T", kind: .replacement)).messages(2, ahead))]
        }
        #expect(try feeds.recorded("T") == ["A 120", "B1 skipped", "C 60", "D 0"])
    }

    @Test func anAddedTripKeepsTheStopsThatItsMessagesDropEvenAcrossMidnight() throws {
        let stops = [("A", may11(23, 55)), ("C", may11(23, 59)), ("D", may11(24, 4)), ("E", may11(24, 8))]
        try feeds.record(every: 60, from: may11(23, 50), to: may11(24, 10)) { now in
            let ahead = stops.filter { $0.1 > now }.prefix(2).map { Proto.stop($0.0, departure: .event(time: $0.1)) }
            return [Proto().message(3, Proto().message(1, .trip("x", route: "R", kind: .new)).messages(2, ahead))]
        }
        #expect(try feeds.recorded("x") == ["A observed", "C observed", "D observed"])
        let all = try #require(feeds.summary().first)
        #expect(all.tripsAdded == 1 && all.departuresObserved == 0 && all.onTimeShare == nil)
    }

    @Test func eachRunOfAFrequencyIsItsOwn() throws {
        try feeds.record(every: 60, from: may11(12, 15), to: may11(12, 25)) { _ in
            [.update(.trip("exact", start: "12:20:00"), delay: 45)]
        }
        #expect(try feeds.recorded("exact") == ["F unobserved", "F 45", "F unobserved"])
    }

    @Test func aVehicleOfAHeadwayKeepsItsNominalRunAndIsLateOnlyAgainstItsOwnStart() throws {
        try feeds.record(every: 60, from: may11(14), to: may11(14, 20)) { now in
            (now < may11(14, 5) ? [.update(.trip("often", start: "14:03:00"), delay: 20)] : [])
                + [.update(.trip("often", start: "14:07:00"), delay: 40)]
        }
        #expect(try feeds.recorded("often", starting: "14:00") == ["F 20"])
        #expect(try feeds.recorded("often", starting: "14:07") == ["F 40"])
        #expect(try feeds.summary().map(\.tripsAdded) == [1])
    }

    /// On 25 October the clocks go back, so the service date's times count from 01:00.
    @Test(arguments: [("2026-05-11", may11(24, 10)), ("2026-10-25", 1_792_969_800)])
    func aNightTripBelongsToItsServiceDate(date: String, leaves: Int) throws {
        try feeds.record(every: 60, from: leaves - 120, to: leaves + 300) {
            Proto.ahead(of: $0, on: .trip("night"), [1: leaves + 90])
        }
        #expect(try feeds.recorded("night", on: date) == ["A 90"])
        #expect(try feeds.summary(by: .hour).map(\.hour) == [0])
    }

    @Test func theVisitsOfALoopAreToldApart() throws {
        try feeds.record(every: 60, from: may11(9, 58), to: may11(10, 30)) { now in
            let time = now < may11(10, 1) ? may11(10, 1) : may11(10, 24)
            return [.update(.trip("loop"), .stop("A", departure: .event(time: time)))]
        }
        #expect(try feeds.recorded("loop") == ["A 60", "C unobserved", "A 240"])
    }

    @Test func anotherPlatformIsKept() throws {
        try feeds.record(every: 60, from: may11(8, 8), to: may11(8, 12)) { _ in
            [
                .update(
                    trip, .stop(sequence: 20, arrival: .event(delay: 0), departure: .event(delay: 30), assigned: "B2"))
            ]
        }
        let sql =
            "SELECT stop_id, dwell, delay_seconds FROM stop_visits WHERE trip_id = 'T' AND scheduled_stop_sequence = 20"
        #expect(try feeds.historyRows(sql) == ["B2 90 30"])
    }
}
