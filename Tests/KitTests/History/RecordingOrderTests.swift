import TestSupport
import Testing
import TransitKit

/// A message for each minute is split into three folders, which are recorded one by one in every order.
struct RecordingOrderTests {
    private static let orders: [[Int]] = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]

    /// Returns the history of all folders together, having checked that each order gives the same.
    private func record(
        from start: Int, minutes: Int, cutAt cuts: [Int], _ news: (_ minute: Int) -> [Proto]
    ) throws -> TestDatabase {
        let (saved, together) = (try TemporaryFolder(), try TestDatabase(.realtime))
        for minute in 0...minutes {
            let bytes = Proto.snapshot(at: start + 60 * minute, news(minute)).bytes
            try saved.write("cut/\(cuts.count { $0 <= minute })/\(minute)", bytes)
            try saved.write("dealt/\(minute % 3)/\(minute)", bytes)
        }
        func visits(in feeds: TestDatabase) throws -> [String] {
            try feeds.historyRows("SELECT * FROM stop_visits").sorted()
        }
        try together.database.record(RecordingSources([saved["cut"]]))
        for (split, order) in Self.orders.map({ ("cut", $0) }) + [("dealt", [2, 0, 1])] {
            let feeds = try TestDatabase(.realtime)
            for folder in order { try feeds.database.record(RecordingSources([saved["\(split)/\(folder)"]])) }
            let difference = try Set(visits(in: feeds)).symmetricDifference(visits(in: together))
            #expect(difference == [], "\(split) \(order)")
        }
        return together
    }

    private static func added(_ stops: [(id: String, time: Int)], at now: Int, listing count: Int) -> [Proto] {
        let ahead = stops.filter { $0.time > now }.prefix(count).map { stop in
            // It is expected a little earlier while it is far away.
            Proto.stop(stop.id, departure: .event(time: stop.time - (stop.time - now - 1) / 60))
        }
        guard !ahead.isEmpty else { return [] }
        return [Proto().message(3, Proto().message(1, .trip("x", route: "R", kind: .new)).messages(2, ahead))]
    }

    @Test func positions() throws {
        // It leaves A at 08:01, stands at each stop for five minutes, and has a rival that is parked.
        let feeds = try record(from: may11(8), minutes: 32, cutAt: [11, 22]) { minute in
            let latitude = 52.5 + 0.01 * Float((minute + 4) / 10) + 0.002 * Float(max(0, (minute + 4) % 10 - 5))
            let parked = minute > 5 ? [Proto.vehicle("depot", on: .trip("T"), at: (52.535, 13.4))] : []
            return parked + [.vehicle("v", on: .trip("T"), at: (latitude, 13.4))]
        }
        let recorded = try feeds.recorded("T")
        #expect(recorded == ["A 100", "B1 98", "C 98", "D 98"])
    }

    @Test func predictionsBesideStopStatuses() throws {
        let feeds = try record(from: may11(7, 58), minutes: 45, cutAt: [11, 24]) { minute in
            // `T` is held up after B1. `U` falls silent when it is 30 minutes late, after it was nearly due at C.
            let delay = minute < 18 ? 0 : 240
            let late = minute < 36 ? [Proto.update(.trip("U"), delay: minute < 35 ? 0 : 1800)] : []
            let status = Proto().int(3, minute < 4 ? 10 : 20).int(4, 1)
            return [.update(.trip("T"), delay: delay)] + late
                + (minute < 6 ? [.vehicle("v", on: .trip("T"), more: status)] : [])
        }
        let recorded = try feeds.recorded("T")
        #expect(recorded == ["A 68", "B1 0", "C 240", "D 240"])
        #expect(try feeds.recorded("U") == ["A unobserved", "B1 unobserved", "C unobserved", "D unobserved"])
    }

    @Test func cancellationsSkipsAndPlatforms() throws {
        let feeds = try record(from: may11(7, 58), minutes: 45, cutAt: [9, 30]) { minute in
            let skipsC = Proto.update(.trip("T"), .stop(sequence: 30, kind: .skipped), delay: 0)
            let moved = Proto.stop(sequence: 20, departure: .event(delay: 0), assigned: "B2")
            let first: Proto = minute < 5 ? skipsC : .update(.trip("T"), moved, delay: 0)
            let isOut = minute < 5 || minute >= 32
            return [
                minute < 26 ? first : .update(.trip("T", kind: .cancelled)),
                isOut ? .update(.trip("U", kind: .cancelled)) : .update(.trip("U"), delay: 0),
            ]
        }
        let recorded = try feeds.recorded("T")
        #expect(recorded == ["A 0", "B1 0", "C 0", "D cancelled"])
        #expect(try feeds.historyRows("SELECT trip_id FROM stop_visits WHERE stop_id = 'B2'") == ["T"])
        #expect(try feeds.recorded("U") == ["A 0", "B1 0", "C cancelled", "D cancelled"])
    }

    @Test(arguments: [2, 9]) func anAddedLoopAcrossMidnight(stopsListed: Int) throws {
        let stops = [
            ("A", may11(23, 52)), ("C", may11(23, 58)), ("A", may11(24, 5)), ("D", may11(24, 12)),
            ("E", may11(24, 18)),
        ]
        let feeds = try record(from: may11(23, 48), minutes: 31, cutAt: [7, 20]) {
            Self.added(stops, at: may11(23, 48 + $0), listing: stopsListed)
        }
        let sql = "SELECT service_date, stop_id FROM stop_visits WHERE trip_id = 'x' AND status = 'observed'"
        #expect(try feeds.historyRows(sql) == stops.map { "2026-05-11 \($0.0)" })
    }

    @Test func vehiclesOfOneHeadway() throws {
        let feeds = try record(from: may11(14), minutes: 14, cutAt: [5, 10]) { minute in
            [.update(.trip("often", start: minute < 5 ? "14:03:00" : "14:07:00"), delay: minute < 5 ? 20 : 40)]
        }
        #expect(try feeds.recorded("often", starting: "14:00") == ["F 20"])
        #expect(try feeds.recorded("often", starting: "14:07") == ["F 40"])
    }
}
