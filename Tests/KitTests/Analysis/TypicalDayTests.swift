import Foundation
import Synchronization
import TestSupport
import Testing
import TransitKit

/// Which date stands for a feed whose routes, agencies and timetables do not all last equally long.
struct TypicalDayTests {
    /// Each route has a service of its own, given as `name agency trips weekdays first last`.
    private static func feed(_ routes: String..., files: [String: String?] = [:]) -> TestFeed {
        feed(routes, files: files)
    }

    private static func feed(_ routes: [String], files: [String: String?] = [:]) -> TestFeed {
        let rows = routes.map { $0.split(separator: " ").map(String.init) }
        var trips: [String] = []
        var calendar: [String] = []
        for (service, row) in rows.enumerated() {
            trips += (0..<(Int(row[2]) ?? 0)).map {
                "t\(service)-\($0),\(row[0]),s\(service): A 8:\(10 + $0) C 9:\(10 + $0)"
            }
            calendar.append((["s\(service)"] + row[3].map(String.init) + row[4...]).joined(separator: ","))
        }
        var files = files
        files["calendar.txt"] = TestFeed.calendar(calendar.joined(separator: "\n"))
        files["routes.txt"] =
            "route_id,agency_id,route_short_name,route_type\n"
            + Set(rows.map { "\($0[0]),\($0[1]),\($0[0]),3\n" }).joined()
        files["agency.txt"] =
            "agency_id,agency_name,agency_url,agency_timezone\n"
            + ["X", "Y"].map { "\($0),Lines of \($0),https://example.org,Europe/Berlin\n" }.joined()
        return TestFeed(trips: trips, files: files)
    }

    /// The date of each feed, and the notes.
    private func weekday(of feeds: TestDatabase, feed: String? = nil) throws -> (dates: [String], notes: [String]) {
        let notes = Mutex<[String]>([])
        let settings = QuerySettings { note in notes.withLock { if !$0.contains(note) { $0.append(note) } } }
        var query = StatsQuery()
        query.feed = feed
        let rows = try TransitDatabase(path: feeds.path, settings: settings).networkStats(query).rows
        return (rows.map(\.serviceDate.description), notes.withLock { $0 })
    }

    private func weekday(of feed: TestFeed) throws -> String? {
        try withExtendedLifetime(TestDatabase(feed)) { try weekday(of: $0).dates.first }
    }

    @Test func itIsFromBeforeSomeRoutesEndEvenIfTodayIsNot() throws {
        let feed = Self.feed("a X 9 1111100 20210301 20991231", "b X 2 1111100 20210315 20210411")
        #expect(try weekday(of: feed) == "2021-03-17")
    }

    @Test func itHasEveryAgency() throws {
        let routes = (0..<12).map { "r\($0) X 1 1111100 20210104 20991231" }
        let feed = Self.feed(routes + ["ferry Y 1 1111100 20210607 20210613"])
        #expect(try weekday(of: feed) == "2021-06-09")
    }

    @Test func aFestivalOrAHolidayIsNotTakenForItsExtraRoutes() throws {
        let festival = Self.feed("a X 9 1111100 20210104 20211231", "fair X 2 1111100 20210607 20210613")
        #expect(try weekday(of: festival) == "2021-01-06")
        let holidays = (2015...2029).map { "s0,\($0)0501,2\ns1,\($0)0501,1\ns2,\($0)0501,1\n" }.joined()
        let steam = Self.feed(
            "a X 9 1111100 20150105 20291231", "a X 5 0000001 20150105 20291231", "steam Y 1 0000001 20150105 20291231",
            files: ["calendar_dates.txt": "service_id,date,exception_type\n" + holidays])
        let feeds = try TestDatabase(steam)
        #expect(try feeds.database.networkStats().rows.map(\.totals.trips) == [9])
    }

    @Test(arguments: [
        ("20210601,20210630", "2021-06-09"), ("20210301,", "2021-03-03"), ("20100101,20101231", "2021-01-06"),
    ])
    func itIsWithinTheDatesOfFeedInfoIfTheyHoldService(dates: String, expected: String) throws {
        let info =
            "feed_publisher_name,feed_publisher_url,feed_lang,feed_start_date,feed_end_date\nP,https://example.org,en,"
        let feed = Self.feed("a X 3 1111111 20210104 20211231", files: ["feed_info.txt": info + dates])
        #expect(try weekday(of: feed) == expected)
    }

    @Test(arguments: [3, 4])
    func thePeriodThatHoldsTodayOutranksALongerOne(earlierTrips: Int) throws {
        let feed = Self.feed("a X \(earlierTrips) 1111111 19000101 20200105", "a X 3 1111111 20200106 20991231")
        let date = try #require(weekday(of: feed).flatMap(CivilDate.init))
        // Its first weeks are years ago, so the Wednesday is this week's.
        #expect(date.weekday == 2 && abs(date.dayNumber - Int(Date.now.timeIntervalSince1970) / 86_400) <= 5)
    }

    @Test func aLineThatRunsUnderAnotherIDIsNotLeftOut() throws {
        let feed = TestFeed(
            trips: ["a,winter,winter: A 8:00 C 9:00", "b,spring,spring: A 8:00 C 9:00"],
            files: [
                "routes.txt": "route_id,route_short_name,route_type\nwinter,11,3\nspring,11,3",
                "calendar.txt": TestFeed.calendar(
                    "winter,1,1,1,1,1,0,0,20210104,20210328", "spring,1,1,1,1,1,0,0,20210329,20210627"),
            ])
        let notes = try weekday(of: TestDatabase(feed)).notes
        #expect(notes.count == 1 && notes[0].hasPrefix("Taking"))
    }

    @Test func itSaysWhatItLeavesOut() throws {
        let feeds = try TestDatabase(
            Self.feed(
                "a X 9 1111100 20210104 20210627", "market X 1 0000100 20210104 20210110",
                "ferry Y 1 1111100 20210705 20210829", "sunday X 1 0000001 20210104 20210627"))
        #expect(
            try weekday(of: feeds).notes == [
                "Taking Wed 2021-01-13 as a typical weekday.",
                "It leaves out 2 routes that run on other weekdays (ferry, market).", "It has no trip of Lines of Y.",
            ])
    }

    @Test func feedsShareADateWhereTheyCan() throws {
        let feeds = try TestDatabase(Self.feed("a X 9 1111111 20210104 20210627"))
        try feeds.add(Self.feed("a X 1 1111111 20210201 20211231", "b X 1 1111111 20210405 20211231"), named: "later")
        try feeds.add(Self.feed("a X 1 1111111 20190107 20191231"), named: "past")
        let (dates, notes) = try weekday(of: feeds)
        #expect(dates == ["2021-04-07", "2021-04-07", "2019-01-09"])
        #expect(notes.first == #"Taking Wed 2021-04-07 as a typical weekday of feeds "default", "later"."#)
        #expect(try weekday(of: feeds, feed: "default").dates == ["2021-01-06"])
        let listed = try feeds.database.departures(.allStops(on: .weekday)).rows.map(\.serviceDate.description)
        let picked = try feeds.database.calendar().rows.filter { $0.pickedAs == "weekday" && $0.isTypical }
        #expect(Set(listed) == Set(dates) && picked.map(\.serviceDate.description) == dates)
    }
}
