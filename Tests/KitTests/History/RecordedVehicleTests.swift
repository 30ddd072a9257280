import TestSupport
import Testing
import TransitKit
import TransitSQLite

/// The stops of trip `T` lie on a meridian, at 52.50, 52.51 and so on.
struct RecordedVehicleTests {
    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    /// Records a vehicle each minute, as it drives evenly between latitudes at minutes past an hour.
    private func drive(_ trip: String, from hour: Int, _ points: [(minute: Int, latitude: Float)]) throws {
        try feeds.record(
            every: 60, from: may11(hour, points[0].minute), to: may11(hour, points[points.count - 1].minute)
        ) { now in
            let minute = (now - may11(hour)) / 60
            let next = max(1, points.firstIndex { $0.minute >= minute } ?? 1)
            let (from, to) = (points[next - 1], points[next])
            let latitude =
                from.latitude + (to.latitude - from.latitude) * Float(minute - from.minute)
                / Float(to.minute - from.minute)
            return [.vehicle("v", on: .trip(trip), at: (latitude, 13.4))]
        }
    }

    /// Each departure's delay to the minute below.
    private func minutesLate(_ trip: String) throws -> [Int?] {
        try feeds.database.recordedCalls(PunctualityQuery()).rows.filter { $0.tripID == trip }
            .map { $0.delaySeconds?.dividedDown(by: 60) }
    }

    @Test func aVehicleLeavesBetweenItsLastReportAtAStopAndItsFirstBeyond() throws {
        let reports = [
            (0, 10, 1), (1, 10, 1), (2, 20, 2), (6, 20, 2), (10, 20, 1), (12, 20, 1), (13, 30, 2), (25, 40, 2),
        ]
        for (minute, sequence, status) in reports {
            try feeds.record(
                at: may11(8, minute), .vehicle("v", on: .trip("T"), more: Proto().int(3, sequence).int(4, status)))
        }
        #expect(try feeds.recorded("T") == ["A 90", "B1 150", "C unobserved", "D unobserved"])
        #expect(
            try feeds.historyRows("SELECT DISTINCT basis, vehicle_id FROM stop_visits WHERE status = 'observed'") == [
                "stop_status v"
            ])
    }

    @Test func positionsAloneGiveTheTimesAndOutrankPredictions() throws {
        try feeds.record(at: may11(7, 57), .update(.trip("T"), delay: 0))
        try drive("T", from: 8, [(0, 52.5), (3, 52.5), (5, 52.51), (14, 52.51), (16, 52.52), (19, 52.52), (21, 52.53)])
        #expect(try minutesLate("T") == [3, 4, -1, nil])
        #expect(
            try feeds.historyRows("SELECT DISTINCT basis FROM stop_visits WHERE status = 'observed'") == ["position"])
    }

    @Test func aDriveToTheLayoverIsNoDeparture() throws {
        try drive("T", from: 7, [(45, 52.5), (47, 52.505), (55, 52.505), (57, 52.5), (62, 52.5), (64, 52.508)])
        #expect(try minutesLate("T") == [2, nil, nil, nil])
    }

    @Test func aDriveBackUnderTheSameIDUndoesNothing() throws {
        try drive(
            "back", from: 9,
            [(0, 52.54), (1, 52.54), (3, 52.53), (12, 52.53), (14, 52.52), (22, 52.52), (30, 52.54), (38, 52.52)])
        #expect(try minutesLate("back") == [1, 2])
    }

    @Test func aLoopPassesItsFirstStopTwice() throws {
        try drive(
            "loop", from: 10, [(-2, 52.5), (1, 52.5), (5, 52.52), (12, 52.52), (16, 52.5), (23, 52.5), (29, 52.53)])
        #expect(try minutesLate("loop") == [1, 2, 3])
    }

    @Test func aLeapOfThePositionPassesNoStop() throws {
        for (seconds, latitude) in [(0, Float(52.5)), (30, 52.539), (60, 52.5), (90, 52.5), (120, 52.503)] {
            try feeds.record(at: may11(8) + seconds, .vehicle("v", on: .trip("T"), at: (latitude, 13.4)))
        }
        #expect(try minutesLate("T") == [1, nil, nil, nil])
    }

    @Test func aVehicleThatStandsTakesLittleRoom() throws {
        try feeds.record(every: 2, from: may11(7, 50), to: may11(8, 2)) { now in
            [.vehicle("v", on: .trip("T"), at: (now <= may11(8, 1) ? 52.5 : 52.502, 13.4))]
        }
        let sql = "SELECT sum(length(evidence)) FROM recorded_evidence"
        #expect(try Database(path: feeds.database.historyPath).fetchInt(sql) ?? .max < 80)
        #expect(try minutesLate("T") == [1, nil, nil, nil])
    }

    @Test func aSecondVehicleOnARunDoesNotMoveTheFirst() throws {
        try feeds.record(every: 60, from: may11(8), to: may11(8, 5)) { now in
            let parked = now > may11(8) ? [Proto.vehicle("depot", on: .trip("T"), at: (52.512, 13.4))] : []
            return parked + [.vehicle("v", on: .trip("T"), at: (now < may11(8, 4) ? 52.5 : 52.504, 13.4))]
        }
        #expect(try minutesLate("T") == [3, nil, nil, nil])
    }
}
