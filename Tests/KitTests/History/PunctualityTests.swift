import TestSupport
import Testing
import TransitKit
import TransitSQLite

struct PunctualityTests {
    /// Buses `t0` to `t5` leave `A` every 10 minutes from 08:00, and `B`, which is no timepoint, 4 minutes later.
    private static func feed(
        prefix: String = "", shift: Int = 0, agency: String = "Buses", longName: String = "", markedBuses: Int = 6
    ) -> TestFeed {
        let times = (0..<6).flatMap { bus in
            ["A", "B", "C"].enumerated().map { position, stop in
                let time = ServiceTime.text(seconds: 8 * 3600 + bus * 600 + position * 240 + shift)
                let timepoint = stop == "B" || bus >= markedBuses ? 0 : 1
                return "\(prefix)t\(bus),\(time),\(time),\(prefix)\(stop),\(position + 1),\(timepoint)\n"
            }
        }
        return TestFeed([
            "stops.txt":
                "stop_id,stop_name,stop_lat,stop_lon\n\(prefix)A,Alder,52.5,13.4\n\(prefix)B,Birch,52.51,13.4\n"
                + "\(prefix)C,Cedar,52.53,13.4\n",
            "agency.txt":
                "agency_id,agency_name,agency_url,agency_timezone\nX,\(agency),https://example.org,Europe/Berlin\n",
            "routes.txt":
                "route_id,agency_id,route_short_name,route_long_name,route_type\n\(prefix)R,X,1,\(longName),3\n",
            "trips.txt": "route_id,service_id,trip_id\n"
                + (0..<6).map { "\(prefix)R,daily,\(prefix)t\($0)\n" }.joined(),
            "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence,timepoint\n" + times.joined(),
        ])
    }

    /// Each bus has its delay at `A`, and a minute more at `B`. One with none is never reported.
    private func record(
        _ delays: [Int?], in feeds: TestDatabase, prefix: String = "", minutes: ClosedRange<Int> = -5...70
    ) throws {
        try feeds.record(every: 60, from: may11(8, minutes.lowerBound), to: may11(8, minutes.upperBound)) { now in
            delays.enumerated().flatMap { bus, delay -> [Proto] in
                guard let leaves = delay.map({ may11(8, bus * 10) + $0 }) else { return [] }
                return Proto.ahead(
                    of: now, on: .trip("\(prefix)t\(bus)"), [1: leaves, 2: leaves + 300, 3: leaves + 540])
            }
        }
    }

    @Test func sharesAreOfWhatWasSeenAtTimepoints() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([-61, -60, 300, 301, nil, 0], in: feeds)
        let row = try #require(feeds.summary(by: .route).first)
        #expect(row.route?.name == "1" && [row.tripsScheduled, row.tripsObserved, row.tripsCancelled] == [6, 5, 0])
        #expect([row.earlyShare, row.onTimeShare, row.lateShare, row.observedShare] == [0.2, 0.6, 0.2, 0.8333])
        #expect([row.medianDelaySeconds, row.p90DelaySeconds] == [0, 301])
        #expect(try feeds.summary { $0.countsEveryStop = true }.map(\.departuresObserved) == [10])
        #expect(try feeds.summary { $0.stops = ["birch"] }.map(\.medianDelaySeconds) == [60])
        #expect(try feeds.summary { $0.onTime = .seconds(-120) ... .zero }.map(\.onTimeShare) == [0.6])
        #expect(try feeds.summary { $0.window = try TimeWindow(parsing: "08:10-08:30") }.map(\.tripsScheduled) == [2])
        #expect(try feeds.summary { $0.modes = [.rail] } == [])
    }

    @Test(arguments: [(2, 6, 0), (0, 12, 60)])
    func aTripThatMarksNoTimepointHasThoseOfItsRoute(markedBuses: Int, departures: Int, delay: Int) throws {
        let feeds = try TestDatabase(Self.feed(markedBuses: markedBuses))
        try record([0, 0, 0, 0, 0, 0], in: feeds)
        let row = try #require(feeds.summary(by: .route).first)
        #expect(row.departuresObserved == departures && row.p90DelaySeconds == delay)
    }

    @Test func aPlainAnswerDoesNotPassTheTimetableOffAsWhatRan() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 0, 0, 0, 0, 0], in: feeds)
        let observed = feeds.database.with(replay: .observed)
        let error = #expect(throws: TransitError.self) { try observed.departures(DepartureQuery(stop: "alder")) }
        #expect(error?.code == .invalidArgument)
    }

    @Test func everyGroupingAddsUpToTheSame() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 10, 20, 30, 40, nil], in: feeds)
        let rowCounts = try PunctualityQuery.Grouping.allCases.map { grouping in
            let rows = try feeds.summary(by: grouping) { $0.countsEveryStop = true }
            #expect(
                rows.map(\.departuresScheduled).reduce(0, +) == 12 && rows.map(\.departuresObserved).reduce(0, +) == 10)
            return rows.count
        }
        #expect(rowCounts == [1, 2, 2, 1, 1, 6, 1])
        #expect(try feeds.summary(by: .segment) { $0.countsEveryStop = true }.map(\.timeLostSeconds) == [60, 0])
        #expect(
            try feeds.summary(by: .segment).map { "\($0.nextStop?.id ?? "") \($0.timeLostSeconds ?? 0)" } == ["C 60"])
    }

    @Test func hoursThatWereNotRecordedDoNotCount() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, nil, 0, 0, nil, 0], in: feeds, minutes: -5...12)
        try record([0, nil, 0, 0, nil, 0], in: feeds, minutes: 38...45)
        #expect(try feeds.summary().map { [$0.tripsScheduled, $0.tripsObserved] } == [[3, 1]])
        #expect(try feeds.database.recordedCalls(PunctualityQuery()).rows.count == 12)
        #expect(
            try feeds.historyRows("SELECT reason, ends_at_unix - starts_at_unix FROM recording_gaps") == [
                "not_recorded 1560"
            ])
    }

    /// Headways of 18, 2, 10, 10 and 10 minutes make a mean wait of 6.28, where the timetable's is 5.
    @Test(
        arguments: [([0, 481, 0, 0, 0, 0], 77, 0.2), ([0, 600, -600, 0, 0, 0], 0, 0), ([0, 0, 0, nil, 0, 0], 0, 0)]
            as [([Int?], Int, Double)])
    func headwaysAreThoseThatRidersHad(delays: [Int?], excessWait: Int, bunched: Double) throws {
        let feeds = try TestDatabase(Self.feed())
        try record(delays, in: feeds)
        let row = try #require(feeds.summary().first)
        #expect(row.excessWaitSeconds == excessWait && row.bunchedShare == bunched)
    }

    @Test func aCancelledBusLengthensTheWait() throws {
        let feeds = try TestDatabase(Self.feed())
        try feeds.record(at: may11(7, 54), .update(.trip("t2", kind: .cancelled)))
        try record([0, 0, nil, 0, 0, 0], in: feeds)
        #expect(try feeds.summary().map(\.excessWaitSeconds) == [120])
    }

    @Test func aNewFeedChangesNothingThatWasRecorded() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 10, 20, 30, 40, 400], in: feeds)
        let before = try PunctualityQuery.Grouping.allCases.map { try feeds.summary(by: $0) }
        try feeds.add(Self.feed(prefix: "new-", shift: 120)) { $0.force = true }
        #expect(try PunctualityQuery.Grouping.allCases.map { try feeds.summary(by: $0) } == before)
        for (stop, route) in [("Alder", "1"), ("new-A", "new-R"), ("A", "R")] {
            #expect(try feeds.summary { ($0.stops, $0.routes) = ([stop], [route]) }.map(\.departuresObserved) == [6])
        }
        #expect(throws: TransitError.self) { try feeds.summary { $0.routes = ["never"] } }
    }

    @Test func aFeedThatComesInTheMiddleOfARunTakesOverTheRunsAhead() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 10, 20, 30, 40, 50], in: feeds, minutes: -5...21)
        try feeds.add(Self.feed(prefix: "new-")) { $0.force = true }
        try record([0, 10, 20, 30, 40, 50], in: feeds, prefix: "new-", minutes: 22...70)
        #expect(try feeds.summary(by: .trip).compactMap(\.tripID) == ["t0", "t1", "t2", "new-t3", "new-t4", "new-t5"])
        #expect(try feeds.recorded("t2") == ["A 20", "B 80"])
        #expect(try feeds.summary(by: .route).map { [$0.tripsScheduled, $0.tripsObserved] } == [[6, 6]])
        #expect(try feeds.summary(by: .stop).map(\.stop?.name) == ["Alder"])
    }

    @Test func anIDThatPassesToTheNextBusDoesNotTakeOverItsRun() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 10], in: feeds, minutes: -5...15)
        // The buses now leave from 08:10, so `t1` is the one at 08:20.
        try feeds.add(Self.feed(shift: 600)) { $0.force = true }
        try feeds.record(every: 60, from: may11(8, 16), to: may11(8, 25)) {
            Proto.ahead(of: $0, on: .trip("t1"), [1: may11(8, 20) + 20])
        }
        #expect(try feeds.recorded("t1", starting: "08:10") == ["A 10", "B 70"])
        #expect(try feeds.recorded("t1", starting: "08:20").first == "A 20")
    }

    @Test func aRunThatIsRetimedUnderWayStaysOneRun() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0, 10], in: feeds, minutes: -5...11)
        try feeds.add(Self.feed(shift: 120)) { $0.force = true }
        try record([0, 10], in: feeds, minutes: 12...19)
        #expect(try feeds.recorded("t1") == ["A 10", "B 70"])
    }

    @Test func aNewFeedTakesOverWithTheFirstNewMessageAndNoSooner() throws {
        let feeds = try TestDatabase(Self.feed())
        func starts() throws -> [String] {
            try feeds.database.recordedCalls(PunctualityQuery(on: Day(parsing: "2026-05-11"))).rows.map(\.startTime)
        }
        try record([0], in: feeds, minutes: -5...5)
        let before = try starts()
        try feeds.add(Self.feed(shift: 120)) { $0.force = true }
        try record([0], in: feeds, minutes: 4...5)
        #expect(try starts() == before)
        try record([0, 130, 140], in: feeds, minutes: -5...30)
        #expect(try feeds.recorded("t2", starting: "08:22") == ["A 20", "B 80"])
    }

    @Test func aMessageFromTheFutureDoesNotKeepANewFeedOut() throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0], in: feeds, minutes: -5...5)
        try Database(path: feeds.database.historyPath)
            .executeStatements("INSERT INTO recorded_periods VALUES (1, 9000000000, 9000000000)")
        try feeds.add(Self.feed(prefix: "new-", shift: 120)) { $0.force = true }
        try record([nil, 130], in: feeds, prefix: "new-", minutes: 6...20)
        #expect(try feeds.recorded("new-t1") == ["new-A 10", "new-B 70"])
    }

    @Test(arguments: [("Alder to Cedar", [6]), ("Elm to Fir", [])] as [(String, [Int])])
    func aRouteKeepsItsPastUnderAnotherAgencyIfItsLongNameStays(longName: String, observed: [Int]) throws {
        let feeds = try TestDatabase(Self.feed(longName: "Alder to Cedar"))
        try record([0, 0, 0, 0, 0, 0], in: feeds)
        try feeds.add(Self.feed(prefix: "new-", agency: "Renamed", longName: longName)) { $0.force = true }
        #expect(try feeds.summary { $0.routes = ["1"] }.map(\.departuresObserved) == observed)
    }

    @Test(arguments: [("2026-05-11", "sunday"), ("sunday", "2026-05-11")])
    func datesThatEndOrBeginOnADayNeverRecordedAreEmpty(first: String, last: String) throws {
        let feeds = try TestDatabase(Self.feed())
        try record([0], in: feeds, minutes: -5...5)
        #expect(try feeds.summary { ($0.firstDate, $0.lastDate) = try (Day(parsing: first), Day(parsing: last)) } == [])
    }

    @Test func aFeedWithNoMessagesIsNotRecorded() throws {
        let feeds = try TestDatabase(Self.feed())
        try feeds.add(Self.feed(prefix: "other-"), named: "other")
        try record([0, 0, 0, 0, 0, 0], in: feeds, prefix: "other-")
        #expect(try feeds.summary().map(\.feed) == ["other"])
    }

    @Test func sqlJoinsTheCallsToTheSchedule() async throws {
        let feeds = try TestDatabase(Self.feed())
        #expect(try feeds.historyRows("SELECT count(*) FROM stop_visits") == ["0"])
        try record([0, 10, 20, 30, 40, nil], in: feeds)
        let byStop =
            "SELECT stop_id, count(*), max(delay_seconds) FROM stops LEFT JOIN stop_visits USING (stop_id) GROUP BY 1"
        #expect(try feeds.historyRows(byStop) == ["A 6 40", "B 6 100", "C 6 100"])
        let one = """
            SELECT schedule_departure_time, actual_departure_time, schedule_relationship FROM stop_visits
            WHERE service_date BETWEEN '2026-05-11' AND '2026-06' AND trip_id IN ('t1', 't5') AND trip_stop_sequence = 1
            """
        #expect(
            try feeds.historyRows(one) == [
                "2026-05-11T08:10:00+02:00 2026-05-11T08:10:10+02:00 Scheduled", "2026-05-11T08:50:00+02:00 ∅ Missing",
            ])
        #expect(try await feeds.database.punctuality().rows.count == 1)
    }
}
