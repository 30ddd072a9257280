import Synchronization
import TestSupport
import Testing
import TransitKit

struct CalendarTests {
    private static func trips(_ count: Int, on service: String, route: String = "R") -> [String] {
        (0..<count).map { "\(service)\($0),\(route),\(service): A \(10 + $0):00 C \(10 + $0):30" }
    }

    /// A short summer, a longer autumn whose first Wednesday is a holiday, and one trip that runs on for years.
    private static var seasons: TestFeed {
        TestFeed(
            trips: trips(6, on: "summer") + trips(5, on: "beach") + trips(8, on: "autumn") + trips(3, on: "sat")
                + trips(2, on: "sun") + trips(1, on: "tail", route: "S"),
            files: [
                "calendar.txt": TestFeed.calendar(
                    "summer,1,1,1,1,1,0,0,20260803,20260830", "beach,0,0,0,0,0,1,1,20260803,20260830",
                    "autumn,1,1,1,1,1,0,0,20260831,20261025", "sat,0,0,0,0,0,1,0,20260831,20261025",
                    "sun,0,0,0,0,0,0,1,20260831,20261025", "tail,1,1,1,1,1,0,0,20261102,20991231"),
                "calendar_dates.txt": "service_id,date,exception_type\nautumn,20260902,2\nsun,20260902,1\n",
            ])
    }

    private func picks(in feeds: TestDatabase) throws -> [String] {
        try [Day.weekday, .saturday, .sunday].map { day in
            try feeds.database.departures(.allStops(on: day)).rows.first?.serviceDate.description ?? "none"
        }
    }

    @Test func typicalDaysAreOneOrdinaryWeekOfTheMainPeriod() throws {
        #expect(try picks(in: TestDatabase(Self.seasons)) == ["2026-09-09", "2026-09-12", "2026-09-13"])
    }

    @Test(arguments: [
        ("daily,0,0,0,0,0,1,1,20260801,20260830", ["none", "2026-08-01", "2026-08-02"]),
        ("daily,1,1,1,1,1,0,0,20260803,20260828", ["2026-08-05", "none", "none"]),
        ("daily,1,1,1,1,1,1,1,20260801,20260807", ["2026-08-05", "2026-08-01", "2026-08-02"]),
        ("daily,1,1,1,1,1,1,1,20260803,20260803", ["2026-08-03", "none", "none"]),
        ("daily,1,1,1,1,1,1,1,29700101,99991231", ["2970-01-03", "2970-01-06", "2970-01-07"]),
        ("daily,0,0,0,0,0,0,0,20260801,20260830", ["none", "none", "none"]),
    ])
    func typicalDaysOfOddCalendars(calendar: String, expected: [String]) throws {
        #expect(try picks(in: TestDatabase(TestFeed(["calendar.txt": TestFeed.calendar(calendar)]))) == expected)
    }

    @Test func everyQueryWithADateTakesATypicalDayAndSaysWhich() throws {
        let feeds = try TestDatabase(Self.seasons)
        let notes = Mutex<Set<String>>([])
        let settings = QuerySettings { note in notes.withLock { _ = $0.insert(note) } }
        let database = TransitDatabase(path: feeds.path, settings: settings)
        let day = try Day(parsing: "Saturday")
        var atStop = DepartureQuery(stop: "A")
        var nearby = DepartureQuery(near: Coordinate(latitude: 52.5, longitude: 13.4))
        (atStop.serviceDate, nearby.serviceDate) = (day, day)
        let dates = try [
            database.departures(atStop).rows.first?.serviceDate, database.departures(nearby).rows.first?.serviceDate,
            database.timetable(TimetableQuery(route: "R", serviceDate: day)).rows.first?.serviceDate,
            database.trip(TripQuery(id: "sat0", serviceDate: day)).rows.first?.serviceDate,
            database.routeStats(StatsQuery(on: day)).rows.first?.serviceDate,
        ]
        #expect(Set(dates) == [CivilDate("2026-09-12")])
        #expect(notes.withLock { $0 } == ["Taking Sat 2026-09-12 as a typical Saturday."])
    }

    @Test func aTimeOnATypicalWeekdayIsOnADateThatAllFeedsShare() throws {
        let feeds = try TestDatabase(Self.seasons)
        let at = try Moment(parsing: "weekday 9am")
        func dates() throws -> Set<String?> {
            let journey = try feeds.database.plan(PlanQuery(from: "default:A", to: "default:C", at: at)).rows.first
            let departure = try feeds.database.departures(DepartureQuery(stop: "default:A", at: at)).rows.first
            return [journey?.legs.first?.ride?.serviceDate.description, departure?.serviceDate.description]
        }
        #expect(try dates() == ["2026-09-09"])
        try feeds.add(
            TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20260801,20260828")]), named: "b")
        #expect(try dates() == ["2026-08-05"])
        try feeds.add(
            TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20200801,20200828")]), named: "c")
        #expect(#expect(throws: TransitError.self) { try dates() }?.message.contains("no date in common") == true)
    }

    @Test func eachDateHasItsTripsAndHours() throws {
        let feeds = try TestDatabase(Self.seasons)
        let query = try CalendarQuery(from: Day(parsing: "2026-07-01"), through: Day(parsing: "2026-11-02"))
        let rows = try feeds.database.calendar(query).rows
        func row(_ date: String) -> String? {
            rows.first { $0.serviceDate.description == date }
                .map { "\($0.trips) \($0.revenueHours) \($0.isTypical) \($0.pickedAs ?? "-")" }
        }
        #expect(rows.count == 92 && rows.first?.serviceDate == CivilDate("2026-08-03"))
        #expect(row("2026-08-03") == "6 3.0 false -")
        #expect(row("2026-09-02") == "2 1.0 false -")
        #expect(row("2026-09-03") == "8 4.0 true -")
        #expect(row("2026-09-09") == "8 4.0 true weekday")
        #expect(row("2026-10-28") == "0 0.0 false -")
        #expect(row("2026-11-02") == "1 0.5 false -")
    }

    @Test func filtersLimitsAndHints() throws {
        let feeds = try TestDatabase(Self.seasons)
        var query = CalendarQuery()
        (query.routes, query.limit) = (["2"], 92)
        let answer = try feeds.database.calendar(query)
        #expect(answer.isTruncated && answer.rows.map(\.trips).reduce(0, +) == 1)
        query.modes = [.ferry]
        #expect(try feeds.database.calendar(query).hint == #"feed "default" has no trip of those asked for"#)
        let early = try Day(parsing: "2020-01-01")
        #expect(try feeds.database.calendar(CalendarQuery(through: early)).hint?.contains("has not begun") == true)
    }

    @Test func aRareRouteIsJudgedByTheUsualWeekOfTheFeed() throws {
        let calendar = TestFeed.calendar("all,1,1,1,1,1,1,1,20260803,20260830", "works,0,0,0,0,0,1,1,20260815,20260816")
        let trips = Self.trips(3, on: "all") + Self.trips(1, on: "works", route: "S")
        let feeds = try TestDatabase(TestFeed(trips: trips, files: ["calendar.txt": calendar]))
        var query = CalendarQuery()
        query.routes = ["S"]
        let unusual = try feeds.database.calendar(query).rows.filter { !$0.isTypical }
        #expect(unusual.map(\.serviceDate.description) == ["2026-08-15", "2026-08-16"])
    }

    @Test(
        arguments: [
            ("20100101,20101231", "until 2010-12-31"), ("20260505,", "from 2026-05-05"),
            ("20260505,20260530", "from 2026-05-05 until 2026-05-30"), ("20260504,20260531", nil),
        ] as [(String, String?)])
    func serviceOutsideTheFeedsValidityIsPointedOut(validity: String, bounds: String?) throws {
        let feeds = try TestDatabase(
            TestFeed([
                "calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20260504,20260531"),
                "feed_info.txt": "feed_start_date,feed_end_date\n\(validity)",
            ]))
        let hint = bounds.map {
            "by its feed_info.txt, \"default\" is valid only \($0), but its service runs from 2026-05-04 to 2026-05-31"
        }
        #expect(try feeds.database.calendar().hint == hint)
    }
}
