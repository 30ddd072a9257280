import TestSupport
import Testing
import TransitKit

struct HeadwayEditTests {
    private static let stops = """
        stop_id,stop_name,stop_lat,stop_lon
        A,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.53,13.4\nD,Damson,52.53,13.42\nE,Elm,52.49,13.4
        """

    private func feeds(_ trips: String..., files: [String: String?] = [:]) throws -> TestDatabase {
        try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": Self.stops].merging(files) { $1 }))
    }

    private func headway(_ every: String, _ between: String, _ more: String = "") -> String {
        #"{"headway": {"route": "1", "every": "\#(every)", "between": "\#(between)"\#(more)}}"#
    }

    @Test func eachDirectionGetsTripsWithTheRunningTimesOfTheNearestOldOne() throws {
        let feeds = try feeds(
            "early,R,daily,0: A 06:50 B 06:55", "a,R,daily,0: A 07:05 B 07:10", "b,R,daily,0: A 07:50 B 07:59",
            "late,R,daily,0: A 08:00 B 08:05", "c,R,daily,1: B 07:30 A 07:36")
        #expect(
            try feeds.under(headway("20m", "07:00-08:00")).runs() == [
                "A 06:50 B 06:55", "A 07:00 B 07:05", "A 07:20 B 07:25", "A 07:40 B 07:49", "A 08:00 B 08:05",
                "B 07:10 A 07:16", "B 07:30 A 07:36", "B 07:50 A 07:56",
            ])
    }

    @Test func directionsAreToldApartWithoutADirectionID() throws {
        let feeds = try feeds("a,R,daily: A 07:05 B 07:10 C 07:15", "b,R,daily: C 07:30 B 07:35 A 07:40")
        #expect(
            try feeds.under(headway("30m", "07:00-08:00")).runs().map { $0.prefix(7) } == [
                "A 07:05", "A 07:35", "C 07:00", "C 07:30",
            ])
    }

    @Test(arguments: ["5m", "20m"]) func branchesTakeTurnsOnTheTrunk(every: String) throws {
        let trips = (0..<12).map {
            "t\($0),R,daily,0: A \(7 + $0 / 6):\($0 % 6)0 B \(7 + $0 / 6):\($0 % 6)2 \($0 % 2 == 0 ? "C" : "D") \(7 + $0 / 6):\($0 % 6)8"
        }
        let feeds = try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": Self.stops]))
        let ends = try feeds.under(headway(every, "07:00-09:00")).runs().map { $0.split(separator: " ")[4] }
        #expect(ends.count == (every == "5m" ? 24 : 6))
        #expect(ends.count { $0 == "C" } == ends.count / 2)
        #expect(zip(ends, ends.dropFirst()).allSatisfy { $0 != $1 })
    }

    @Test func shortTurnsFallEvenlyBetweenTheLongTrips() throws {
        let feeds = try feeds("long,R,daily,0: A 07:00 B 07:12 C 07:20", "short,R,daily,0: B 07:40 C 07:48")
        #expect(
            try feeds.under(headway("15m", "07:00-08:00")).runs() == [
                "A 07:00 B 07:12 C 07:20", "A 07:30 B 07:42 C 07:50", "B 07:27 C 07:35", "B 07:57 C 08:05",
            ])
    }

    @Test func aLoneTripThatMissesTheTrunkStays() throws {
        let feeds = try feeds(
            "a,R,daily,0: A 07:00 B 07:10", "b,R,daily,0: A 07:40 B 07:50", "school,R,daily,0: D 07:13 C 07:20")
        #expect(
            try feeds.under(headway("30m", "07:00-08:00")).runs() == [
                "A 07:00 B 07:10", "A 07:30 B 07:40", "D 07:13 C 07:20",
            ])
    }

    @Test func servicesThatShareADateDoNotDoubleIt() throws {
        let calendar = TestFeed.calendar(
            "week,1,1,1,1,1,0,0,20200101,29991231", "school,1,1,1,1,1,0,0,20260401,20260630")
        let feeds = try feeds(
            "a,R,week,0: A 07:10 B 07:15", "b,R,school,0: A 07:40 B 07:48",
            files: [
                "calendar.txt": calendar,
                "calendar_dates.txt":
                    "service_id,date,exception_type\nweek,20260514,2\nschool,20260514,2\nschool,20260516,1",
            ])
        let changed = try feeds.under(headway("30m", "07:00-08:00"))
        #expect(try changed.runs(on: "2026-05-11") == ["A 07:10 B 07:15", "A 07:40 B 07:48"])
        #expect(try changed.runs(on: "2026-05-14") == [] && changed.runs(on: "2026-05-17") == [])
        #expect(try changed.runs(on: "2026-05-16") == ["A 07:10 B 07:18", "A 07:40 B 07:48"])
        for date in ["2021-03-01", "2500-03-01"] {
            #expect(try changed.runs(on: date) == ["A 07:10 B 07:15", "A 07:40 B 07:45"])
        }
        #expect(try changed.texts("SELECT DISTINCT date FROM calendar_dates") == ["20260514", "20260516"])
    }

    @Test func otherDaysKeepTheirTripsAndIDs() throws {
        let changed = try feeds("a,R,daily,0: A 07:10 B 07:15").under(
            headway("30m", "07:00-08:00", #", "days": "fri-mon""#))
        #expect(try changed.runs(on: "2026-05-11") == ["A 07:10 B 07:15", "A 07:40 B 07:45"])
        #expect(try changed.trip(TripQuery(id: "a", serviceDate: Day(parsing: "2026-05-12"))).rows.count == 2)
        #expect(try changed.runs(on: "2026-05-12") == ["A 07:10 B 07:15"])
    }

    @Test func aFrequencyKeepsItsRunsOutsideTheWindow() throws {
        let frequencies = "trip_id,start_time,end_time,headway_secs,exact_times\na,06:10:00,09:00:00,2400,1"
        let changed = try feeds("a,R,daily,0: A 00:00 B 00:05", files: ["frequencies.txt": frequencies]).under(
            headway("30m", "07:00-08:00"))
        #expect(
            try changed.runs().map { $0.dropFirst(2).prefix(5) } == [
                "06:10", "06:50", "07:00", "07:30", "08:10", "08:50",
            ])
        #expect(try changed.errorsOfExport() == [])
    }

    @Test(arguments: ["00:00-01:00", "24:00-25:00"]) func aWindowGoesByTheClockPastMidnight(window: String) throws {
        let changed = try feeds("a,R,daily,0: A 24:10 B 24:15").under(headway("30m", window))
        #expect(try changed.runs() == ["A 24:10 B 24:15", "A 24:40 B 24:45"])
    }

    @Test func aNightThatIsWrittenOnBothDatesIsOneWindow() throws {
        let calendar = TestFeed.calendar(
            "friday,0,0,0,0,1,0,0,20260101,20261231", "saturday,0,0,0,0,0,1,0,20260101,20261231")
        let feeds = try feeds(
            "a,R,friday,0: A 23:10 B 23:15", "b,R,saturday,0: A 00:20 B 00:24", files: ["calendar.txt": calendar])
        let changed = try feeds.under(headway("1h", "23:00-01:00"))
        #expect(try changed.runs(on: "2026-05-15") == ["A 23:00 B 23:05", "A 24:00 B 24:04"])
        #expect(try changed.runs(on: "2026-05-16") == [])
    }

    @Test func withNoWindowTheFirstAndLastTimesStay() throws {
        let changed = try feeds("a,R,daily,0: A 07:10 B 07:15", "b,R,daily,0: A 08:10 B 08:15").under(
            #"{"headway": {"route": 1, "every": 30}}"#)
        #expect(try changed.runs().map { $0.prefix(7) } == ["A 07:10", "A 07:40", "A 08:10"])
    }

    @Test func aBlockIsCutWhereItsTripIsReplaced() throws {
        let feeds = try feeds(
            "a,S,daily,0,k: B 06:00 A 06:50", "b,R,daily,0,k: A 07:10 B 07:50", "c,S,daily,0,k: B 08:00 A 08:50",
            "d,R,daily,0: A 07:25 B 08:05")
        let changed = try feeds.under(headway("30m", "07:00-08:00"))
        #expect(
            try changed.texts("SELECT trip_id || ' ' || block_id FROM trips WHERE route_id = 'S'") == [
                "a k", "c k:07:10:00",
            ])
    }

    /// Each word is a start at Alder. The trip goes to Cedar, or with a `-` only to Birch, or with a `+` to Damson.
    private func line(_ starts: String) throws -> TestDatabase {
        let trips = starts.split(separator: " ").enumerated().map { number, start in
            let end = ["-": "", "+": " D 23:55"][String(start.suffix(1))] ?? " C 23:55"
            return "t\(number),R,daily,0,k\(number): A \(start.prefix(5)) B 23:50\(end)"
        }
        return try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": Self.stops]))
    }

    @Test(arguments: [
        // An odd first trip does not move the others.
        ("05:30 06:17 06:47 07:17", "15m", "", "05:30 05:46 06:01 06:17 06:32 06:47 07:02 07:17"),
        // Nor does a change of the minutes, or a wobble.
        ("15:58 16:58 18:10 19:10", "30m", "", "15:58 16:28 16:58 17:22 17:46 18:10 18:40 19:10"),
        ("07:17 07:49 08:17 08:47", "15m", "07:00-09:00", "07:02 07:17 07:33 07:49 08:03 08:17 08:32 08:47"),
        ("07:17 07:47", "15m", "07:00-08:01", "07:02 07:17 07:32 07:47 08:00"),
        // A peak that is closer than the headway is thinned.
        (
            "06:00 06:30 07:00 07:10 07:20 07:30 08:00 08:30", "15m", "",
            "06:00 06:15 06:30 06:45 07:00 07:15 07:30 07:45 08:00 08:15 08:30"
        ),
        ("06:40 07:07 07:22 07:37 07:52 08:07 08:22", "30m", "", "06:40 07:07 07:37 08:07 08:22"),
        // A headway that does not divide the old one is exact.
        ("07:03 07:18 07:33", "7m", "07:00-07:35", "07:00 07:07 07:14 07:21 07:28"),
        ("07:00 07:40 08:20", "25m", "", "07:00 07:25 07:50 08:05 08:20"),
        // One-off trips stay, and stay single.
        (
            "06:00- 07:00 08:00 09:00+ 10:00 11:00 12:00-", "30m", "",
            "06:00- 06:30 07:00 07:30 08:00 08:30 09:00+ 09:30 10:00 10:30 11:00 11:30 12:00-"
        ),
        (
            "07:00 07:20 07:40- 08:00 08:20", "15m", "07:00-08:30", "07:00 07:15 07:30 07:45- 08:00 08:15"
        ),
        // The evening's short turns keep to the evening.
        (
            "16:00 17:00 18:00 19:00- 20:00- 21:00-", "30m", "",
            "16:00 16:30 17:00 17:30 18:00 18:30- 19:00- 19:30- 20:00- 20:30- 21:00-"
        ),
        // Short turns that alternate still do, and the long trips stay.
        (
            "07:10- 07:30 07:50- 08:10", "10m", "07:00-08:20", "07:00- 07:10 07:20- 07:30 07:40- 07:50 08:00- 08:10"
        ),
    ])
    func oldTimesAndVariantsStayWhereTheyCan(old: String, every: String, window: String, new: String) throws {
        let edit = window.isEmpty ? #"{"headway": {"route": "1", "every": "\#(every)"}}"# : headway(every, window)
        let starts = try line(old).under(edit).runs().map { run in
            run.dropFirst(2).prefix(5) + (run.contains("C") ? "" : run.contains("D") ? "+" : "-")
        }
        #expect(starts.joined(separator: " ") == new)
    }

    @Test func aTripThatStaysKeepsItsIDAndItsBlock() throws {
        let changed = try line("07:10 07:40").under(headway("15m", "07:00-08:00"))
        #expect(
            try changed.texts("SELECT trip_id || ' ' || coalesce(block_id, '-') FROM trips") == [
                "R-daily-0-07:25:00 -", "R-daily-0-07:55:00 -", "t0 k0", "t1 k1",
            ])
    }
}
