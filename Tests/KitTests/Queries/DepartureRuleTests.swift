import TestSupport
import Testing
import TransitKit

/// The seven rules of when a vehicle leaves, each on a feed in Fixtures/traps.
struct DepartureRuleTests {
    @Test func calendarExceptions() throws {
        let feeds = try TestDatabase(fixture: "traps/calendar-exceptions")
        let rows = try feeds.departures("a", at: "2021-05-25", within: "20d")
        #expect(
            rows.map { "\($0.serviceDate.day) \($0.tripID)" } == [
                "1 weekday", "2 weekday", "4 weekday", "5 weekday", "6 special", "7 weekday", "8 weekday", "13 sunday",
            ])
        let far = try feeds.departures("a", at: "3000-12-22", within: "30d")
        #expect(far.map(\.departsAt.description) == ["3000-12-28T08:00:00+01:00"])
    }

    @Test func clockChange() throws {
        let feeds = try TestDatabase(fixture: "traps/clock-change")
        #expect(
            try feeds.departures("a", on: "20210328").map(\.departsAt.description) == [
                "2021-03-27T23:30:00+01:00", "2021-03-28T00:30:00+01:00", "2021-03-28T01:30:00+01:00",
            ])
        #expect(
            try feeds.departures("a", on: "20211031").map(\.departsAt.description) == [
                "2021-10-31T01:30:00+02:00", "2021-10-31T02:30:00+02:00", "2021-10-31T02:30:00+01:00",
            ])
    }

    @Test func aWindowDrawsOnTheNextServiceDate() throws {
        let rows = try TestDatabase(fixture: "traps/clock-change").departures(
            "a", at: "2021-03-27 23:00", within: "45m")
        #expect(rows.map { "\($0.serviceDate) \($0.departureTime)" } == ["2021-03-28 00:30:00"])
    }

    @Test func pastMidnight() throws {
        let rows = try TestDatabase(fixture: "traps/past-midnight").departures("b", at: "2021-06-02", within: "3d")
        #expect(
            rows.map { "\($0.serviceDate) \($0.departureTime) \($0.departsAt)" } == [
                "2021-06-01 24:10:00 2021-06-02T00:10:00+02:00", "2021-06-01 74:00:00 2021-06-04T02:00:00+02:00",
            ])
    }

    @Test func aWindowHasItsStartAndNotItsEnd() throws {
        let feeds = try TestDatabase(fixture: "traps/past-midnight")
        #expect(try feeds.departures("b", at: "2021-06-04 02:00", within: "1s").map(\.tripID) == ["sleeper"])
        #expect(try feeds.departures("b", at: "2021-06-04 01:00", within: "1h").isEmpty)
    }

    @Test(arguments: [
        ("plain", "08:00:00+02:00 09:00:00+02:00"), ("own", "10:00:00+03:00 11:00:00+03:00"),
        ("station", "09:00:00+01:00 10:00:00+01:00"),
    ])
    func stopTimeZone(stop: String, expected: String) throws {
        let feeds = try TestDatabase(fixture: "traps/stop-time-zone")
        let rows = try feeds.departures(stop, at: "2021-06-01 \(expected.prefix(5))", within: "61m")
        #expect(rows.map(\.tripID) == ["berlin", "lisbon"])
        #expect(rows.map { $0.departsAt.description.suffix(14) }.joined(separator: " ") == expected)
    }

    @Test func blankTimes() throws {
        let feeds = try TestDatabase(fixture: "traps/blank-times")
        #expect(
            try feeds.departures("b", on: "2021-06-01").map { "\($0.tripID) \($0.departureTime) \($0.timing.rawValue)" }
                == [
                    "by-shape 08:09:00 interpolated", "by-distance 09:02:30 interpolated",
                    "evenly 10:00:06 interpolated",
                    "loose-ends 11:00:00 scheduled",
                ])
        let first = try feeds.departures("a", on: "2021-06-01")
        #expect(first.map { $0.departsAt.unixTime - $0.arrivesAt.unixTime } == [60, 0, 0])
        #expect(try feeds.departures("c", on: "2021-06-01").isEmpty)
    }

    @Test(arguments: [["0.1", "0.3", "0.5"], ["1.1", "1.2", "1.3"], ["12345.1", "12345.3", "12345.5"]])
    func aBlankTimeThatFallsOnAWholeSecondIsNotRoundedDown(distances: [String]) throws {
        let stopTimes = """
            trip_id,departure_time,stop_id,stop_sequence,shape_dist_traveled
            T,08:00:00,A,1,\(distances[0])\nT,,B,2,\(distances[1])\nT,08:02:00,C,3,\(distances[2])
            """
        let feeds = try TestDatabase(TestFeed(["stop_times.txt": stopTimes]))
        #expect(try feeds.departures("B", on: "2021-06-01").map(\.departureTime) == ["08:01:00"])
    }

    @Test func frequencies() throws {
        let rows = try TestDatabase(fixture: "traps/frequencies").departures("b", on: "2021-06-01")
        #expect(
            rows.map { "\($0.departureTime) \($0.timing.rawValue)" } == [
                "08:05:00 headway", "08:15:00 headway", "08:25:00 headway", "23:55:00 scheduled", "24:15:00 scheduled",
            ])
    }

    @Test func loopAndNoPickup() throws {
        let feeds = try TestDatabase(fixture: "traps/loop-and-no-pickup")
        var query = DepartureQuery(stops: ["a", "b", "c"], at: try Moment(parsing: "2021-06-01"))
        #expect(
            try feeds.database.departures(query).rows.map { [$0.stopSequence, $0.pickupType] } == [[5, 0], [20, 3]])
        query.listsArrivals = true
        #expect(try feeds.database.departures(query).rows.map(\.stopSequence) == [10, 40])
        query.at = try Moment(parsing: "2021-06-01 08:10:30")
        #expect(try feeds.database.departures(query).rows.map(\.stopSequence) == [40, 10])
    }

    @Test func headsignFallback() throws {
        let feeds = try TestDatabase(fixture: "traps/headsign-fallback")
        let rows = try feeds.database.departures(DepartureQuery(stops: ["a", "b"], at: Moment(parsing: "2021-06-01")))
            .rows
        #expect(rows.map(\.headsign) == ["Town via Birch", "Town", "Cedar"])
    }
}
