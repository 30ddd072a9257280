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
                "B 07:00 A 07:06", "B 07:20 A 07:26", "B 07:40 A 07:46",
            ])
    }

    @Test func directionsAreToldApartWithoutADirectionID() throws {
        let feeds = try feeds("a,R,daily: A 07:05 B 07:10 C 07:15", "b,R,daily: C 07:30 B 07:35 A 07:40")
        #expect(
            try feeds.under(headway("30m", "07:00-08:00")).runs().map { $0.prefix(7) } == [
                "A 07:00", "A 07:30", "C 07:00", "C 07:30",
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
        #expect(try changed.runs(on: "2026-05-11") == ["A 07:00 B 07:05", "A 07:30 B 07:38"])
        #expect(try changed.runs(on: "2026-05-14") == [] && changed.runs(on: "2026-05-17") == [])
        #expect(try changed.runs(on: "2026-05-16") == ["A 07:00 B 07:08", "A 07:30 B 07:38"])
        for date in ["2021-03-01", "2500-03-01"] {
            #expect(try changed.runs(on: date) == ["A 07:00 B 07:05", "A 07:30 B 07:35"])
        }
        #expect(try changed.texts("SELECT count(*) FROM calendar_dates") == ["2"])
    }

    @Test func otherDaysKeepTheirTripsAndIDs() throws {
        let changed = try feeds("a,R,daily,0: A 07:10 B 07:15").under(
            headway("30m", "07:00-08:00", #", "days": "fri-mon""#))
        #expect(try changed.runs(on: "2026-05-11") == ["A 07:00 B 07:05", "A 07:30 B 07:35"])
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
        #expect(try changed.runs() == ["A 24:00 B 24:05", "A 24:30 B 24:35"])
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

    @Test func aVehicleWhoseTripIsReplacedDoesNotCountTwice() throws {
        let feeds = try feeds(
            "a,S,daily,0,k: B 06:00 A 06:50", "b,R,daily,0,k: A 07:00 B 07:50", "c,S,daily,0,k: B 08:00 A 08:50")
        let totals = try feeds.under(headway("1h", "07:00-08:00")).networkStats().rows[0].totals
        #expect(totals.trips == 3 && totals.peakVehicles == 1)
    }
}
