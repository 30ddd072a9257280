import Foundation
import TestSupport
import Testing
import TransitKit
import TransitLayouts
import TransitRendering

@Suite struct TimetablePictureTests {
    /// Each trip is its id, its service and the hour at which it leaves Alder. It takes ten minutes to each other stop.
    private func feed(_ trips: [(id: String, service: String, hour: Int)], _ files: [String: String?] = [:]) -> TestFeed
    {
        let calls = trips.flatMap { trip in
            ["A", "B", "C"].enumerated().map {
                "\(trip.id),\(trip.hour):\($0)0:00,\(trip.hour):\($0)0:00,\($1),\($0)\n"
            }
        }
        let own: [String: String?] = [
            "trips.txt": "route_id,service_id,trip_id\n" + trips.map { "R,\($0.service),\($0.id)\n" }.joined(),
            "stop_times.txt": TestFeed.stopTimes() + calls.joined(),
            "calendar.txt": TestFeed.calendar(
                "week,1,1,1,1,1,0,0,20200106,20200329", "friday,0,0,0,0,1,0,0,20200106,20200329",
                "early,1,1,1,1,1,0,0,20200106,20200313", "late,1,1,1,1,1,0,0,20200316,20200329",
                "monday,1,0,0,0,0,0,0,20200106,20200329", "sunday,0,0,0,0,0,0,1,20200106,20200329"),
        ]
        return TestFeed(own.merging(files) { $1 })
    }

    /// What a reader sees, with one space between cells.
    private func page(_ shell: Shell, _ arguments: String...) throws -> String {
        let html = try shell.transit(["timetable", "--format", "html"] + arguments).expectSuccess().output
        let body = try #require(html.firstMatch(of: /(?s)<body>(.*)/)).1
        return body.replacing(/<[^>]*>/, with: " ").split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    @Test func aWeekHasItsDaysItsNotesAndItsHolidays() throws {
        let trips = [
            ("a", "week", 6), ("b", "friday", 23), ("c", "early", 9), ("d", "sunday", 12), ("e", "week", 7),
            // The same trip under two ids is one column, with no note.
            ("f", "early", 15), ("g", "late", 15),
        ]
        let holiday = "service_id,date,exception_type\nweek,20200212,2\nearly,20200212,2\nsunday,20200212,1\n"
        let text = try page(Shell(feed(trips, ["calendar_dates.txt": holiday])), "1")
        #expect(text.contains("Valid 6 January 2020 to 29 March 2020"))
        #expect(text.contains("Notes a b Alder 06:00 07:00 09:00 15:00 23:00 Birch 06:10"))
        #expect(text.contains(/Sunday [^0]* Alder 12:00 Birch/))
        #expect(text.hasSuffix("No service on Saturday a until 13 Mar b Fridays only Sunday times on 12 Feb."))
    }

    @Test func aTimetableIsValidForAsLongAsItsCalendar() throws {
        func validity(until end: String) throws -> String {
            let calendar = TestFeed.calendar("week,1,1,1,1,1,0,0,20200106,\(end)")
            return try page(Shell(feed([("a", "week", 6)], ["calendar.txt": calendar])), "1", "--date", "2020-06-01")
        }
        #expect(try validity(until: "20210430").contains("Valid 6 January 2020 to 30 April 2021"))
        #expect(try validity(until: "20230428").contains("Valid 6 January 2020 to at least 2 June 2021"))
    }

    @Test func aTrainThatPassesOnItsSecondDayIsListedUnderThatDay() throws {
        let text = try page(Shell(feed([("a", "monday", 34), ("b", "week", 8)])), "--stop", "birch")
        #expect(text.contains("08 10 10 10 a") && text.contains("a Tuesdays only"))
    }

    @Test func regularTripsAreFolded() throws {
        let text = try page(Shell(fixture: "demo"), "u1", "--direction", "0")
        #expect(text.contains("Every day") && text.contains("then every 10 min until 22:00 then every 15 min until"))
    }

    @Test func aLongRouteShowsItsTimepointsAndTrainsTheirNumbers() throws {
        let stops = (0..<25).map { "S\($0),Stop \($0),\(52 + Double($0) / 100),13\n" }
        let calls = (0..<25).map { "T,8:\($0 + 10):00,8:\($0 + 10):00,S\($0),\($0),\($0 % 8 == 0 ? 1 : 0)\n" }
        let shell = try Shell(
            TestFeed([
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\n" + stops.joined(),
                "trips.txt": "route_id,service_id,trip_id,trip_short_name\nR,daily,T,<4711>\n",
                "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence,timepoint\n"
                    + calls.joined(),
            ]))
        let text = try page(shell, "1")
        #expect(text.contains("Trip &#60;4711&#62; Stop 0 08:10 Stop 8 08:18 Stop 16 08:26 Stop 24 08:34 All stops"))
        #expect(text.contains("Stop 5 · Stop 6"))
    }

    @Test func anHourOfCloseDeparturesIsAnInterval() throws {
        let frequencies = "trip_id,start_time,end_time,headway_secs\na,06:00:00,07:10:00,180\n"
        let text = try page(Shell(feed([("a", "week", 6)], ["frequencies.txt": frequencies])), "--stop", "alder")
        #expect(text.contains("06 every 3 min 07 00 03 06 09"))
    }

    @Test func whatHoldsForEveryTimeIsSaidOnce() throws {
        let calls = """
            trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type
            a,6:00:00,6:00:00,A,1,3,1
            a,6:10:00,6:10:00,B,2,3,3
            a,6:20:00,6:20:00,C,3,1,3

            """
        let shell = try Shell(feed([("a", "week", 6)], ["stop_times.txt": calls]))
        #expect(
            try page(shell, "--stop", "birch").contains(/06 10 No service.* Pickup: on request \(all departures\)\.$/))
        #expect(try page(shell, "1").contains(/06:00 Birch 06:10 Cedar 06:20 No .* At every stop: on request\.$/))
    }

    @Test func aHolidayWithTheTimesOfAnIdleDayHasNoService() throws {
        let files: [String: String?] = [
            "calendar_dates.txt": "service_id,date,exception_type\nweek,20200212,2\nsunday,20200212,1\n",
            "routes.txt": "route_id,route_short_name,route_type\nR,1,3\nS,2,3\n",
            "trips.txt": "route_id,service_id,trip_id\nR,week,a\nR,week,c\nS,sunday,b\n",
        ]
        let trips = [("a", "week", 6), ("b", "sunday", 7), ("c", "week", 8)]
        let text = try page(Shell(feed(trips, files)), "--stop", "birch")
        #expect(text.contains("No service on Saturday and Sunday No service on 12 Feb."))
        #expect(text.hasSuffix("Sunday times on 12 Feb."))
    }

    @Test func aStopsTimetableHasItsDeparturesByRouteAndHour() throws {
        let shell = try Shell(feed([("a", "week", 6), ("b", "week", 25), ("c", "sunday", 7)]))
        func rows(_ arguments: String...) throws -> [String] {
            try shell.transit(["timetable", "--date", "2020-01-08"] + arguments).expectSuccess().lines
        }
        #expect(
            try rows("--stop", "B", "--format", "table") == ["1 to Cedar, 2020-01-08, from Birch", "06  10", "01  10"])
        #expect(
            try rows("--stop", "B", "--between", "24:00-26:00", "--format", "csv", "--fields", "trip_id,departure_time")
                == ["trip_id,departure_time", "b,25:10:00"])
        // Nothing leaves the last stop.
        #expect(try rows("--stop", "C", "--format", "jsonl") == [])
        #expect(try shell.transit("timetable", "--stop", "B", "--format", "svg").status == 2)
    }

    @Test func aChartPlacesBothDirectionsByDistance() throws {
        let shell = try Shell(
            TestFeed([
                "stops.txt": """
                stop_id,stop_name,stop_lat,stop_lon
                A,Alder,52.5,13.4
                B,Birch,52.51,13.4
                C,Cedar,52.53,13.4
                D,Across from Birch,52.51,13.4005

                """,
                "trips.txt": "route_id,service_id,trip_id\nR,daily,T\nR,daily,U\n",
                "stop_times.txt": TestFeed.stopTimes(
                    "T,08:00:00,08:00:00,A,1", "T,08:10:00,08:12:00,B,2", "T,08:20:00,08:20:00,C,3",
                    "U,08:30:00,08:30:00,C,1", "U,08:40:00,08:40:00,D,2", "U,08:50:00,08:50:00,A,3"),
            ]))
        let svg = try shell.transit("timetable", "1", "--format", "svg").expectSuccess().output
        // A minute is 15 wide, and Birch lies a third of the way along 170.
        let lines = svg.matches(of: /\sd="([^"]*)"><title>/).map { $0.1.replacing(/\.\d+/, with: "") }
        #expect(lines == ["M0 0L150 56L180 56L300 170", "M450 170L600 56L750 0"])
    }

    @Test func aChartDrawsWhatRanBesideThePlan() throws {
        let test = try TestDatabase(feed([("a", "week", 8), ("b", "week", 9)]))
        let query = TimetableQuery(route: "1", serviceDate: .date(try #require(CivilDate("2020-01-08"))))
        let rows = try test.database.timetable(query).rows.map { row in
            var live = Live(row)
            if row.tripID == "b" {
                live.status = .cancelled
            } else {
                live.expectedAt = row.departsAt.map { Timestamp(unixTime: $0.unixTime + 240, utcOffset: $0.utcOffset) }
            }
            return live
        }
        var svg = ""
        let output = Output { svg += String(decoding: $0, as: UTF8.self) }
        try TimeDistanceChart(rows, window: nil, title: nil).write(to: output)
        try output.flush()
        let lines = svg.matches(of: /stroke="(#\w+)"[^>]* d="M(\d+)[^>]*><title>/).map { "\($0.1) \($0.2)" }
        #expect(lines == ["#a3a9b0 0", "#c2410c 450", "#1f5fa8 30"])
        #expect(["planned", "observed", "cancelled"].allSatisfy { svg.contains(">\($0)<") })
    }
}
