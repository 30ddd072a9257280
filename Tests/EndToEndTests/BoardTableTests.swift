import TestSupport
import Testing

/// Boards and nearby stops as a person sees them at 80 columns.
@Suite struct BoardTableTests {
    private func table(_ line: String, in shell: Shell) throws -> [String] {
        try shell.script("transit \(line) --format table", environment: ["COLUMNS": "80"]).expectSuccess().lines
    }

    @Test func aBoardKeepsTheBayAndTheNumberAndDropsTheTripID() throws {
        let trip = String(repeating: "t", count: 30)
        let shell = try Shell(
            TestFeed([
                "stops.txt": """
                stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
                S,Central,1,1,1,\nA,Central - Bay 12,1,1,0,S\nB,Birch,2,2,,
                """,
                "trips.txt": "route_id,service_id,trip_id,trip_short_name\nR,daily,\(trip),4711\n",
                "stop_times.txt": """
                trip_id,departure_time,stop_id,stop_sequence,pickup_type
                \(trip),08:00:00,A,1,2\n\(trip),08:10:00,B,2,
                """,
            ]))
        #expect(
            try table("departures central --at 2026-05-11 7:55", in: shell) == [
                "Departures from Central                                     Mon 2026-05-11 07:55",
                "Leaves            Route  Number  To     Stop    Note",
                " 08:00  in 5 min  1      4711    Birch  Bay 12  pickup: phone ahead",
            ])
    }

    private static let station = TestFeed([
        "stops.txt": """
        stop_id,stop_name,stop_lat,stop_lon
        A,"Elmton, Hauptbahnhof",52.5,13.4\nB,"Elmton, Hbf (West)",52.501,13.4\nC,Cedar,52.53,13.4
        N,Night Kerb,52.4982,13.4
        """
    ])

    @Test(arguments: [
        ("elmton hbf", "Departures from Elmton, Hauptbahnhof and Elmton, Hbf (West)"),
        ("--near night kerb --radius 250m", "Departures within 250 m of Night Kerb"),
    ])
    func theTitleNamesThePlace(words: String, title: String) throws {
        let lines = try Shell(Self.station).script("transit departures \(words) --at 2026-05-11 7:55 --format table")
            .lines
        #expect(lines.first?.hasPrefix(title + "  ") == true)
    }

    @Test func anEmptyBoardPointsToAStopNearby() throws {
        let outcome = try Shell(Self.station).script("transit departures night kerb --at 2026-05-11 7:55")
        #expect(
            outcome.errors == "hint: no trip stops here; Elmton, Hauptbahnhof, 200 m away, has a departure at "
                + "2026-05-11 08:00: see departures --near 'night kerb'\n")
    }

    @Test func aTrainHasItsNameItsDestinationAndItsTrack() throws {
        let shell = try Shell(
            TestFeed([
                "routes.txt": "route_id,route_short_name,route_long_name,route_type\nR,712,Night Owl,2\n",
                "stop_times.txt": """
                trip_id,departure_time,stop_id,stop_sequence,stop_headsign,note,Track
                T,08:00:00,A,1,Birch,x,14\nT,08:10:00,B,2,Cedar,,\nT,08:20:00,C,3,,,2
                """,
            ]))
        #expect(
            try table("departures A --at 2026-05-11 7:55", in: shell).dropFirst() == [
                "Leaves            Route  Name       To     Track  Trip",
                " 08:00  in 5 min  712    Night Owl  Cedar  14     T",
            ])
        let journey = try table("plan A C --at 2026-05-11 7:55", in: shell).joined()
        #expect(journey.contains("Alder, track 14") && journey.contains("712 to Cedar"))
        #expect(try shell.script("transit trip T").rows().map { $0["track"] as? String } == ["14", nil, "2"])
    }

    @Test func aLongAlertKeepsItsEndAndSaysWhereTheRestIs() throws {
        let shell = try Shell(TestFeed())
        let alert = Proto.alert(
            String(repeating: "Works go on. ", count: 30) + "Use Birch.", about: .informed(stop: "A"))
        try shell.folder.write("live.pb", Proto.snapshot(at: may11(7, 55), [alert]).bytes)
        let lines = try table("departures A --at 2026-05-11 7:55 --realtime live.pb", in: shell)
        #expect(lines[1].hasSuffix("Use Birch.") && lines[2] == "  for the whole text, see transit alerts")
    }

    @Test func onlyATableShowsEachVehicleOnce() throws {
        let shell = try Shell(TestFeed())
        let line = "departures --near 52.508,13.4 --radius 2km --at 2026-05-11"
        #expect(try table(line, in: shell).dropFirst(2).map { $0.contains("Birch") } == [true])
        #expect(try shell.script("transit \(line)").values("stop_id") == ["A", "B"])
    }

    @Test func nearbyPlatformsAreFoldedAndShowTheirRoutes() throws {
        let lines = try table("stops-near 52.4993 13.419 --radius 200", in: Shell(fixture: "demo"))
        #expect(
            lines.map { $0.split(separator: " ").dropFirst(2).joined(separator: " ") } == [
                "Routes Id Code", "U Görlitzer Tor U1 goerli", "Torplatz M5 gate 203",
            ])
    }

    @Test(arguments: ["--at 2026-05-09T09:00", "--at 3005-01-01T09:00", "--date 2026-05-09", "--date 1990-01-01"])
    func theHintOnAnEmptyBoardCanBePasted(time: String) throws {
        let shell = try Shell(fixture: "demo")
        let hint = try shell.script("transit departures island \(time)").errors
        let advice = try #require(hint.firstMatch(of: /try (--.*)/)?.1)
        #expect(try shell.script("transit departures island \(advice)").values("trip_id") == ["f9-back"])
    }

    @Test func aStatusBarHasTheExpectedTime() throws {
        let shell = try Shell(TestFeed())
        try shell.folder.write("live.pb", Proto.snapshot(at: may11(7, 55), [.update(.trip("T"), delay: 180)]).bytes)
        let outcome = try shell.script("transit departures B --at 2026-05-11 7:55 --realtime live.pb --format line")
        #expect(outcome.lines == ["08:13 (+3) 1 Cedar"])
    }
}
