import TestSupport
import Testing
import TransitKit

/// Which calls a board lists, and what it says when it has none.
struct BoardTests {
    static let header: String = "trip_id,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type\n"
    /// `T` ends at a place where nobody may get off, and `U` sets out from there.
    static let layover: String =
        header + "T,08:00:00,A,1,,\nT,08:10:00,B,2,,\nT,08:20:00,C,3,1,1\nU,08:30:00,C,1,1,1\nU,08:40:00,A,2,,\n"
    static let station: String = """
        stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
        A,Alder,52.5,13.4,,\nC,Cedar,52.53,13.4,,\nS,Birch,52.51,13.4,1,\nP,Birch,52.51,13.4,0,S

        """

    let morning: Moment = .unixTime(may11(7, 55))

    private func board(_ feeds: TestDatabase, _ stop: String, to destination: String? = nil) throws -> Answer<Departure>
    {
        var query = DepartureQuery(stop: stop, at: morning, within: .seconds(7200))
        query.destination = destination
        return try feeds.database.departures(query)
    }

    @Test(arguments: [
        ("", "", "", false), ("b", "b", "", true), ("b", "other", "", false), ("", "", "T,U,4", true),
        ("b", "b", "T,U,5", false),
    ])
    func aCallBeforeALayoverNeedsASeatedLink(block: String, nextBlock: String, rule: String, departs: Bool) throws {
        let feeds = try TestDatabase(
            TestFeed([
                "stop_times.txt": Self.layover,
                "trips.txt": "route_id,service_id,trip_id,block_id\nR,daily,T,\(block)\nR,daily,U,\(nextBlock)\n",
                "transfers.txt": "from_trip_id,to_trip_id,transfer_type\n\(rule)\n",
            ]))
        #expect(try board(feeds, "B").rows.count == (departs ? 1 : 0))
        #expect(
            try feeds.database.departures(.allStops(on: .today)).rows.map(\.stopID) == (departs ? ["A", "B"] : ["A"]))
        for days in [1, 3] {
            let near = StopQuery(
                near: Coordinate(latitude: 52.51, longitude: 13.4), servedWithin: .seconds(days * 86_400))
            #expect(try feeds.stopIDs(near) == (departs ? ["B"] : []))
        }
    }

    @Test func aSecondCallAtTheLastStopMakesNoDeparture() throws {
        let stopTimes = Self.header + "T,08:00:00,A,1,,\nT,08:10:00,B,2,,\nT,08:15:00,B,3,,\n"
        let answer = try board(TestDatabase(TestFeed(["stop_times.txt": stopTimes])), "B")
        #expect(answer.rows.isEmpty && answer.hint == "this stop is the last at which riders may get off")
    }

    @Test(arguments: ["2,S", "4,P"])
    func aCallAtAPartOfAStationCountsForIt(typeAndParent: String) throws {
        let feeds = try TestDatabase(TestFeed(["stops.txt": Self.station + "B,Gate,52.51,13.4,\(typeAndParent)\n"]))
        let center = Coordinate(latitude: 52.51, longitude: 13.4)
        #expect(try board(feeds, "Birch").rows.map(\.stopID) == ["B"])
        #expect(try board(feeds, "A", to: "Birch").rows.map(\.toStopID) == ["B"])
        #expect(try feeds.database.departures(DepartureQuery(near: center, at: morning)).rows.map(\.stopID) == ["B"])
        #expect(try feeds.stopIDs(StopQuery(near: center, servedWithin: .seconds(3600), at: morning)).contains("S"))
        for goal in ["Birch", "52.5105,13.4"] {
            var query = PlanQuery(from: JourneyPlace(parsing: "A"), to: JourneyPlace(parsing: goal), at: morning)
            query.options.maxWalk = 400
            #expect(try feeds.database.plan(query).rows.first?.legs.first?.to.stop?.id == "B")
        }
        #expect(try feeds.database.notices().rows.map(\.code) == ["call_at_entrance"])
    }

    @Test func aDestinationKeepsTheTripsThatLetRidersOffThere() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "trips.txt":
                    "route_id,service_id,trip_id,trip_headsign\nR,daily,T,Town\nR,daily,express,\nR,daily,back,\n",
                "frequencies.txt": "trip_id,start_time,end_time,headway_secs\nT,09:00:00,09:20:00,600\n",
                "stop_times.txt": Self.header + """
                    T,08:00:00,A,1,,\nT,08:10:00,B,2,,2\nT,08:20:00,C,3,,
                    express,08:05:00,A,1,,\nexpress,08:10:00,B,2,,1\nexpress,08:15:00,C,3,,
                    back,08:00:00,B,1,,\nback,08:10:00,A,2,,\nback,08:20:00,C,3,,
                    """,
            ]))
        let rows = try board(feeds, "A", to: "birch").rows
        #expect(rows.map { $0.toArrivesAt?.clockText } == ["09:10", "09:20"])
        #expect(rows.allSatisfy { $0.toStopID == "B" && $0.toDropOffType == 2 && $0.tripHeadsign == "Town" })
        #expect(
            try board(TestDatabase(TestFeed()), "B", to: "A").hint?.hasPrefix("no trip from here goes on to Alder")
                == true)
    }

    @Test func aDestinationHasItsOwnPrediction() throws {
        let feeds = try TestDatabase(TestFeed())
        var query = DepartureQuery(stop: "A", at: morning, within: .seconds(3600))
        query.destination = "C"
        let late = try Proto.snapshot(at: may11(7, 55), [.update(.trip("T"), delay: 120)]).decoded()
        let row = try feeds.database.departures(query, realtime: [late]).rows.first
        #expect(row?.toArrivesAt?.clockText == "08:20" && row?.toExpectedAt?.clockText == "08:22")
    }

    @Test func aVehicleCanBeListedOnlyAtItsNearestStop() throws {
        let feeds = try TestDatabase(TestFeed())
        var query = DepartureQuery(near: Coordinate(latitude: 52.508, longitude: 13.4), radius: 2000, at: morning)
        #expect(try feeds.database.departures(query).rows.map(\.stopID) == ["A", "B"])
        query.listsEachVehicleOnce = true
        #expect(try feeds.database.departures(query).rows.map(\.stopID) == ["B"])
    }

    @Test func aLongWindowFindsAStopThatIsServedOnlyLater() throws {
        let feeds = try TestDatabase(
            TestFeed(["calendar.txt": TestFeed.calendar("daily,0,0,0,0,0,1,0,20260601,20261231")]))
        func next(withinDays days: Int) throws -> [String?] {
            let center = Coordinate(latitude: 52.5, longitude: 13.4)
            return try feeds.database.stops(StopQuery(near: center, servedWithin: .seconds(days * 86_400), at: morning))
                .rows.map { $0.nextDepartsAt?.shortText }
        }
        #expect(try next(withinDays: 26) == [] && next(withinDays: 300) == ["2026-06-06 08:00"])
    }

    @Test(arguments: ["B,,", ",G,", ",,Z"])
    func anOnDemandStopGivesItsHoursAndHowToBook(place: String) throws {
        let ring = "[[13.3,52.505],[13.5,52.505],[13.5,52.515],[13.3,52.515],[13.3,52.505]]"
        let feeds = try TestDatabase(
            TestFeed([
                "calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,0,0,20200101,20991231"),
                "location_groups.txt": "location_group_id\nG\n",
                "location_group_stops.txt": "location_group_id,stop_id\nG,B\n",
                "locations.geojson":
                    #"{"features":[{"id":"Z","geometry":{"type":"Polygon","coordinates":[\#(ring)]}}]}"#,
                "booking_rules.txt":
                    "booking_rule_id,booking_type,prior_notice_duration_min,phone_number\nK,1,45,555-0100\n",
                "stop_times.txt": """
                trip_id,stop_id,location_group_id,location_id,stop_sequence,start_pickup_drop_off_window,\
                end_pickup_drop_off_window,pickup_type,drop_off_type,pickup_booking_rule_id
                T,\(place),1,06:00:00,18:30:00,2,1,K\nT,\(place),2,06:00:00,18:30:00,1,2,
                """,
            ]))
        #expect(
            try board(feeds, "B").hint
                == "service here is on demand (1): Mon-Fri 06:00-18:30 in the week from 2026-05-11; "
                + "book at least 45 min ahead on 555-0100")
        #expect(try board(feeds, "A").hint == "no trip stops here")
    }

    @Test func aCommaPartsRoutesUnlessOneIsSpelledWithIt() throws {
        let routes = "route_id,route_short_name,route_long_name,route_type\nR,1,,3\nS,2,,3\n\"1,2\",X,\"Up, down\",3\n"
        let feeds = try TestDatabase(TestFeed(["routes.txt": routes]))
        for (text, expected) in [("1,2", ["1,2"]), ("up, down", ["1,2"]), ("2, 1", ["R", "S"])] {
            #expect(try feeds.database.routes(RouteQuery(routes: [text])).rows.map(\.id) == expected)
        }
        let error = #expect(throws: TransitError.self) { try feeds.database.routes(RouteQuery(routes: ["1,9"])) }
        #expect(error?.message == #"no route has the id or name "9""#)
    }
}
