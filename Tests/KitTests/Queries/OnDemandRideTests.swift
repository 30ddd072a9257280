import TestSupport
import Testing
import TransitKit

/// What a plan says of service on demand. Zone `Z` holds stop `A`, and group `G` has `B` and `C`.
struct OnDemandRideTests {
    private static let zone = "[[13.3,52.495],[13.5,52.495],[13.5,52.505],[13.3,52.505],[13.3,52.495]]"
    private static let zoneToGroup = ["F,,,Z,1,06:00:00,18:00:00,2,1,K", "F,,G,,2,06:00:00,18:30:00,1,2"]
    private static let opening = #"on-demand service "Dial" covers both ends"#
    private static let booking = "book at least 45 min ahead on 555-0100 or at https://example.org (Say where.)"

    /// Trip `F` runs from Monday to Friday until the end of 2026.
    private func feed(_ rows: [String]) -> TestFeed {
        let header = """
            trip_id,stop_id,location_group_id,location_id,stop_sequence,start_pickup_drop_off_window,\
            end_pickup_drop_off_window,pickup_type,drop_off_type,pickup_booking_rule_id,arrival_time,departure_time
            """
        return TestFeed([
            "routes.txt": "route_id,route_short_name,route_type\nR,1,3\nD,Dial,3\n",
            "trips.txt": "route_id,service_id,trip_id\nR,daily,T\nD,weekdays,F\n",
            "calendar.txt": TestFeed.calendar(
                "daily,1,1,1,1,1,1,1,20200101,20991231", "weekdays,1,1,1,1,1,0,0,20200101,20261231"),
            "location_groups.txt": "location_group_id\nG\n",
            "location_group_stops.txt": "location_group_id,stop_id\nG,B\nG,C\n",
            "locations.geojson":
                #"{"features":[{"id":"Z","geometry":{"type":"Polygon","coordinates":[\#(Self.zone)]}}]}"#,
            "booking_rules.txt": """
            booking_rule_id,booking_type,prior_notice_duration_min,phone_number,booking_url,message
            K,1,45,555-0100,https://example.org,Say where.
            """,
            "stop_times.txt": ([header] + rows).joined(separator: "\n"),
        ])
    }

    private func plan(_ feeds: TestDatabase, _ from: String, _ to: String, at time: String) throws -> Answer<Journey> {
        try feeds.database.plan(
            PlanQuery(from: JourneyPlace(parsing: from), to: JourneyPlace(parsing: to), at: Moment(parsing: time)))
    }

    /// The hint from where it tells of a ride on demand.
    private func offer(_ feeds: TestDatabase, _ from: String, _ to: String, at time: String = "2026-05-11 07:00") throws
        -> String?
    {
        guard let hint = try plan(feeds, from, to, at: time).hint else { return nil }
        return hint.firstRange(of: "on-demand service").map { String(hint[$0.lowerBound...]) }
    }

    @Test(
        arguments: [
            ("2026-05-11 07:00", "it picks up 06:00-18:00 on Mon 2026-05-11"),
            ("2026-05-11 05:00", "it picks up 06:00-18:00 on Mon 2026-05-11, next at 06:00"),
            ("2026-05-15 18:10", "it picks up 06:00-18:00 on Fri 2026-05-15, and next 06:00-18:00 on Mon 2026-05-18"),
            ("2026-05-16 07:00", "it does not run on Sat 2026-05-16, and next picks up 06:00-18:00 on Mon 2026-05-18"),
            ("2026-12-31 19:00", "it picks up 06:00-18:00 on Thu 2026-12-31, and on no later date"),
            ("2027-01-04 07:00", nil),
        ] as [(String, String?)])
    func itGivesTheHoursAndHowToBook(time: String, hours: String?) throws {
        let feeds = try TestDatabase(feed(Self.zoneToGroup))
        #expect(try offer(feeds, "A", "C", at: time) == hours.map { "\(Self.opening): \($0); \(Self.booking)" })
    }

    @Test func itIsSaidOnceWithOrWithoutJourneys() throws {
        let bus = ["T,A,,,1,,,,,,08:00:00,08:00:00", "T,C,,,2,,,,,,08:20:00,08:20:00"]
        for rows in [[], bus] {
            let answer = try plan(TestDatabase(feed(Self.zoneToGroup + rows)), "A", "C", at: "2026-05-11 07:00")
            #expect(answer.rows.contains { $0.legs.contains { $0.ride?.tripID == "T" } } == !rows.isEmpty)
            #expect(answer.hint?.ranges(of: "555-0100").count == 1)
        }
    }

    @Test func thePickupComesFirstAndIsAllowed() throws {
        let oneWay = try TestDatabase(feed(["F,A,,,1,06:00:00,18:00:00,2,2", "F,C,,,2,06:00:00,18:00:00,2,2"]))
        #expect(try offer(oneWay, "A", "C")?.hasSuffix("; ask the agency how to book") == true)
        #expect(try [offer(oneWay, "C", "A"), offer(oneWay, "A", "B")] == [nil, nil])
        for (pickup, dropOff) in [(1, 2), (2, 1)] {
            let rows = ["F,A,,,1,06:00:00,18:00:00,\(pickup),2", "F,C,,,2,06:00:00,18:00:00,2,\(dropOff)"]
            #expect(try offer(TestDatabase(feed(rows)), "A", "C") == nil)
        }
    }

    @Test func pickupsEndWhenDropOffsDo() throws {
        let feeds = try TestDatabase(feed(["F,,,Z,1,06:00:00,18:00:00,2,1", "F,,G,,2,07:00:00,12:00:00,1,2"]))
        #expect(try offer(feeds, "A", "B")?.contains("picks up 06:00-12:00 on Mon") == true)
    }

    @Test func aWindowOfTheDayBeforeMayStillBeOpen() throws {
        let feeds = try TestDatabase(feed(["F,,,Z,1,22:00:00,26:00:00,2,1", "F,,G,,2,22:00:00,26:00:00,1,2"]))
        #expect(try offer(feeds, "A", "B", at: "2026-05-16 01:00")?.contains("22:00-02:00 on Fri 2026-05-15;") == true)
    }

    @Test func aPointIsServedInAZoneOrByAStopNearIt() throws {
        let feeds = try TestDatabase(feed(Self.zoneToGroup))
        #expect(
            try offer(feeds, "52.5,13.45", "52.531,13.4")?.hasPrefix("\(Self.opening), to Cedar (111 m away):") == true)
        #expect(try [offer(feeds, "52.49,13.45", "C"), offer(feeds, "A", "52.54,13.4")] == [nil, nil])
    }

    @Test func noRideIsOfferedToWhereTheRiderIs() throws {
        let feeds = try TestDatabase(feed(["F,,G,,1,06:00:00,18:00:00,2,1", "F,,G,,2,06:00:00,18:00:00,1,2"]))
        #expect(try offer(feeds, "C", "B") != nil)
        #expect(try [offer(feeds, "B", "B"), offer(feeds, "52.511,13.4", "52.51,13.401")] == [nil, nil])
    }

    @Test func aBusMayLeaveItsRouteBetweenTimedStops() throws {
        let rows = [
            "F,B,,,1,,,,,,09:00:00,09:00:00", "F,,,Z,2,09:00:00,09:30:00,2,2", "F,C,,,3,,,,,,09:30:00,09:30:00",
        ]
        let feeds = try TestDatabase(feed(rows))
        #expect(try offer(feeds, "B", "A")?.contains("picks up at 09:00 on Mon") == true)
        #expect(try offer(feeds, "A", "C")?.contains("picks up 09:00-09:30 on Mon") == true)
        #expect(try offer(feeds, "B", "C") == nil)
    }

    @Test func aZoneServesTheStopsOfAnotherFeed() throws {
        let feeds = try TestDatabase()
        try feeds.add(feed(Self.zoneToGroup), named: "dial")
        try feeds.add(TestFeed(), named: "bus")
        #expect(try offer(feeds, "bus:A", "dial:C")?.hasPrefix(Self.opening) == true)
    }
}
