import TestSupport
import Testing

@Suite struct MainJobTests {
    @Test func importsAndPrintsOneObject() throws {
        let shell = try Shell()
        let outcome = try shell.transit("import", Repository.fixture("demo"))
        let summary = try outcome.object()
        #expect(summary["feed"] as? String == "default")
        #expect(summary["status"] as? String == "imported")
        #expect((summary["rows"] as? [String: Int])?["stop_times"] == 20)
        #expect(summary["last_service_date"] as? String == "2999-12-31")
        #expect(outcome.errors.isEmpty)
        #expect(shell.folder.names == ["transit.db"])
    }

    @Test func findsServedStopsNearAPoint() throws {
        let outcome = try Shell(fixture: "demo").transit(
            "stops-near", "52.4992", "13.4182", "--served-within", "5m", "--at", "2026-05-11 08:03", "--stations")
        #expect(
            try outcome.values("stop_id", "distance_m", "next_departs_at") == [
                "goerli 54.2 2026-05-11T08:05:00+02:00", "gate 61.8 2026-05-11T08:06:00+02:00",
                "library 375.8 2026-05-11T08:03:00+02:00",
            ])
    }

    @Test func writesEveryFieldOfADeparture() throws {
        let outcome = try Shell(fixture: "demo").transit(
            "departures", "--stop", "u gorli", "--at", "2026-05-10 00:01", "--limit", "1")
        let expected = """
            [
            {"feed":"default","stop_id":"goerli-1","stop_name":"U Görlitzer Tor","stop_desc":null,\
            "parent_station":"goerli","platform_code":"1","stop_lat":52.4992,"stop_lon":13.419,"route_id":"u1",\
            "route_name":"U1","route_short_name":"U1","route_long_name":"Westhafen - Sternwarte",\
            "route_color":"2E8B57","route_type":1,"mode":"subway","trip_id":"u1-east","trip_short_name":null,\
            "headsign":"Sternwarte","direction_id":0,"stop_sequence":3,"pickup_type":0,"service_date":"2026-05-09",\
            "departure_time":"24:05:00","arrives_at":"2026-05-10T00:04:00+02:00","arrives_at_unix":1778364240,\
            "departs_at":"2026-05-10T00:05:00+02:00","departs_at_unix":1778364300,"timing":"scheduled",\
            "trip_headsign":"Sternwarte","drop_off_type":0,"destination":"Sternwarte","track":null}
            ]

            """
        #expect(outcome.output == expected)
        #expect(outcome.errors.isEmpty)
    }

    @Test func theDemoFeedRunsRightNow() throws {
        #expect(
            try Shell(fixture: "demo").transit("departures", "--stop", "u gorli", "--within", "30m").rows().count > 1)
    }

    @Test(arguments: [
        ("20210328", "00:30:00", "2021-03-27T23:30:00+01:00"), ("20211031", "01:30:00", "2021-10-31T02:30:00+02:00"),
        ("20211031", "02:30:00", "2021-10-31T02:30:00+01:00"),
    ])
    func theShippedBinaryKnowsClockChanges(date: String, time: String, instant: String) throws {
        let times = TestFeed.stopTimes("T,\(time),\(time),A,1", "T,05:00:00,05:00:00,B,2")
        let outcome = try Shell(TestFeed(["stop_times.txt": times])).transit(
            "departures", "--stop", "A", "--date", date)
        #expect(try outcome.values("departs_at") == [instant])
    }
}
