import Foundation
import TestSupport
import Testing

@Suite struct JourneyCommandTests {
    private let shell: Shell
    private let toPier = ["plan", "--from", "westhafen", "--to", "pier", "--at", "2026-05-11 07:00"]

    init() throws {
        shell = try Shell(fixture: "demo")
    }

    @Test func writesEveryFieldOfAJourney() throws {
        let outcome = try shell.transit("plan", "--from", "west", "--to", "52.499,13.407", "--at", "2026-05-11 07:00")
        let expected = """
            [
            {"feed":"default","departs_at":"2026-05-11T07:00:00+02:00","departs_at_unix":1778475600,\
            "arrives_at":"2026-05-11T07:02:55+02:00","arrives_at_unix":1778475775,"duration_seconds":175,\
            "transfers":0,"legs":[{"mode":"subway","from_feed":"default","from_stop_id":"west",\
            "from_stop_name":"U Westhafen","from_platform_code":null,"from_lat":52.4985,"from_lon":13.392,\
            "to_feed":"default","to_stop_id":"market","to_stop_name":"U Marktplatz","to_platform_code":null,\
            "to_lat":52.499,"to_lon":13.406,"departs_at":"2026-05-11T07:00:00+02:00","departs_at_unix":1778475600,\
            "arrives_at":"2026-05-11T07:02:00+02:00","arrives_at_unix":1778475720,"duration_seconds":120,\
            "distance_m":null,"feed":"default","route_id":"u1","route_name":"U1","route_color":"2E8B57",\
            "trip_id":"u1-east","trip_short_name":null,"headsign":"Sternwarte","service_date":"2026-05-11",\
            "timing":"scheduled","stop_count":1,"stays_seated":false,"status":"scheduled",\
            "departure_delay_seconds":null,"arrival_delay_seconds":null,\
            "arrival_estimated":false,"pickup_type":0,"drop_off_type":0,"stops":null,"walk_kind":null,\
            "destination":"Sternwarte","from_track":null,\
            "exit_id":null,"exit_name":null,"entrance_id":null,"entrance_name":null,\
            "from_place_name":null,"to_place_name":null},\
            {"mode":"walk","from_feed":"default",\
            "from_stop_id":"market","from_stop_name":"U Marktplatz","from_platform_code":null,"from_lat":52.499,\
            "from_lon":13.406,"to_feed":null,"to_stop_id":null,"to_stop_name":null,"to_platform_code":null,\
            "to_lat":52.499,"to_lon":13.407,"departs_at":"2026-05-11T07:02:00+02:00","departs_at_unix":1778475720,\
            "arrives_at":"2026-05-11T07:02:55+02:00","arrives_at_unix":1778475775,"duration_seconds":55,\
            "distance_m":67.7,"feed":null,"route_id":null,"route_name":null,"route_color":null,"trip_id":null,\
            "trip_short_name":null,"headsign":null,"service_date":null,"timing":null,"stop_count":null,\
            "stays_seated":null,"status":null,"departure_delay_seconds":null,"arrival_delay_seconds":null,\
            "arrival_estimated":null,"pickup_type":null,"drop_off_type":null,"stops":null,\
            "walk_kind":"straight","destination":null,"from_track":null,\
            "exit_id":null,"exit_name":null,"entrance_id":null,"entrance_name":null,\
            "from_place_name":null,"to_place_name":null}],"step_free":"unknown",\
            "fare_amount":null,"fare_currency":null,"fare_rider":null,"fare_medium":null,"tickets":[]}
            ]

            """
        #expect(outcome.output == expected)
        #expect(outcome.errors.isEmpty)
    }

    @Test func aTerminalShowsAnItinerary() throws {
        let outcome = try shell.onTerminal(
            "transit plan --from 52.4985,13.393 --to reiher --at '2026-05-11 07:00' --next 1 --max-walk 400m",
            environment: ["NO_COLOR": "1"])
        let expected = """
            2026-05-11 08:09 to 08:42  32 min, 2 transfers
              08:09  52.4985,13.393
                       walk 68 m, 55 s
              08:10  U Westhafen
                       subway U1 to Sternwarte, 2 stops, 4 min
              08:14  U Görlitzer Tor, platform 1
                       walk 98 m, 1 min
                       wait 5 min
              08:21  Torplatz
                       bus M5 to Fähranleger, 1 stop, 5 min
              08:26  Fähranleger
                       change, 4 min
              08:30  Fähranleger
                       ferry F9 to Reiherinsel, 1 stop, 12 min
              08:42  Reiherinsel

            """
        #expect(outcome.output == expected)
    }

    @Test func optionsReachTheSearch() throws {
        func arrivals(_ options: String...) throws -> [String] {
            try shell.transit(toPier + ["--max-walk", "400m"] + options).values("arrives_at").map {
                String($0.dropFirst(11).prefix(5))
            }
        }
        #expect(try arrivals() == ["07:11"])
        #expect(try arrivals("--leave-within", "30m") == ["07:11", "07:26"])
        #expect(try arrivals("--leave-within", "30m", "--limit", "1") == ["07:11"])
        #expect(try arrivals("--transfer-time", "3m") == ["07:26"])
        #expect(try arrivals("--walk-speed", "0.5", "--wheelchair") == ["07:26"])
        for none in [["--max-transfers", "0"], ["--mode", "bus"], ["--horizon", "10m"]] {
            #expect(try shell.transit(toPier + none + ["--max-walk", "400m"]).rows().isEmpty)
        }
        #expect(try shell.transit(toPier + ["--max-walk", "50m"]).rows().isEmpty)
        #expect(try arrivals("--via", "marktplatz") == ["07:11"])
        #expect(try arrivals("--last") == ["03:26"])
        #expect(try shell.transit(toPier + ["--mode", "walk", "--legs"]).values("mode") == ["walk"])
        #expect(try arrivals("--next", "2") == ["07:11", "07:26"])
        let backward = try shell.transit("plan", "--from", "west", "--to", "pier", "--arrive-by", "2026-05-11 07:30")
        #expect(try backward.values("departs_at") == ["2026-05-11T07:10:00+02:00"])
    }

    @Test func journeysAndLegsComeInEveryFormat() throws {
        #expect(try shell.transit(toPier + ["--format", "jsonl"]).object()["transfers"] as? Int == 1)
        #expect(try shell.transit(toPier + ["--legs"]).values("journey", "mode") == ["1 subway", "1 walk", "1 bus"])
        let journeys = try shell.transit(toPier + ["--format", "csv"]).output
        #expect(journeys.hasPrefix("feed,departs_at,") && journeys.contains(#","[{""mode"":""subway"","#))
        #expect(try shell.transit(toPier + ["--format", "csv", "--legs"]).output.contains("1,walk,default,goerli-1,"))
        #expect(try shell.transit(toPier + ["--format", "table", "--legs", "--next", "1"]).lines.count == 4)
        let line = "[[13.392,52.4985],[13.406,52.499],[13.419,52.4992]]"
        let map = try shell.transit(toPier + ["--format", "geojson"]).output
        #expect(map.contains(#""MultiLineString","coordinates":[\#(line),"#))
        #expect(
            try shell.transit(toPier + ["--format", "geojson", "--legs"]).output.contains(#""coordinates":\#(line)}"#))
    }

    @Test func reachListsStopsAndMakesAMap() throws {
        let reach = ["reach", "--from", "west", "--within", "6m", "--at", "2026-05-11 07:00", "--stations"]
        #expect(
            try shell.transit(reach).values("feed", "stop_id", "arrives_at_unix", "travel_seconds", "transfers") == [
                "default west 1778475600 0 0", "default market 1778475720 120 0", "default goerli 1778475840 240 0",
                "default gate 1778475919 319 0",
            ])
        let map = try shell.transit(reach + ["--format", "geojson"])
        #expect((try map.object()["features"] as? [Any])?.count == 4)
        #expect(
            map.lines[2].contains(#""coordinates":[13.406,52.499]"#) && map.lines[2].contains(#""travel_seconds":120"#))
        #expect(
            try shell.transit(reach + ["--format", "table"]).lines[2]
                == "  07:02  2 min          0  U Marktplatz     market")
    }

    @Test func noJourneyIsAnEmptyListAndAHint() throws {
        let saturday = ["plan", "--from", "west", "--to", "island", "--at", "2026-05-09 07:00", "--max-walk", "400m"]
        let outcome = try shell.transit(saturday)
        #expect(outcome.status == 0 && outcome.output == "[]\n")
        #expect(outcome.errors.hasPrefix("hint: no journey lies within 24h; the next leaves at 2026-05-11 08:10"))
        #expect(try shell.transit(saturday + ["--fail-if-empty"]).status == 3)
        #expect(
            try shell.transit("reach", "--from", "-33.87,151.21", "--within", "1h").errors.contains("the nearest is"))
    }

    @Test func wrongUsageIsExplained() throws {
        try shell.transit("plan", "--from", "west").expectFailure(2, saying: "--to")
        try shell.transit("reach", "--from", "west").expectFailure(2, saying: "--within")
        try shell.transit(toPier + ["--arrive-by", "09:00"]).expectFailure(2, saying: "--arrive-by", "--at")
        try shell.transit(toPier + ["--walk-speed", "0"]).expectFailure(2, saying: "metres a second")
        try shell.transit("plan", "--from", "west", "--to", "nowhere").expectFailure(1, saying: "nowhere")
    }

    @Test(arguments: [
        ["--horizon", "400d"], ["--leave-within", "30h"], ["--leave-within", "400d"], ["--transfer-time", "400d"],
        ["--max-walk", "11km"], ["--walk-speed", "200"], ["--max-transfers", "-1"], ["--next", "0"],
    ])
    func anOptionOutOfRangeIsWrongUsageAndIsNamed(option: [String]) throws {
        try shell.transit(toPier + option).expectFailure(2, saying: option[0])
    }

    @Test func aLimitKeepsEveryLegOfAJourney() throws {
        #expect(try shell.transit(toPier + ["--legs", "--limit", "1"]).values("journey").count > 1)
    }

    @Test func reachOnAnExpiredFeedSaysSo() throws {
        let outcome = try shell.transit("reach", "--from", "west", "--within", "1m", "--at", "3001-01-01", "--stations")
        #expect(try outcome.values("stop_id") == ["west"])
        #expect(outcome.errors.contains("has expired"))
    }

    @Test func alertsStandAboveAPlan() throws {
        let alerts: [Proto] = ["Lift out", "Stairs out"].map { .alert($0, about: .informed(stop: "west")) }
        let live = ["--realtime", try shell.folder.write("alerts.pb", Proto.snapshot(at: nil, alerts).bytes)]
        #expect(try shell.transit(toPier + live + ["--format", "table"]).lines[0] == "! Lift out")
        #expect(try shell.transit(toPier + live + ["--legs"]).errors.contains("2 alerts"))
        #expect(try shell.transit(["alerts", "--limit", "1"] + live).values("header_text") == ["Lift out"])
    }

    @Test func aTripTakesATimeAndALimit() throws {
        let late = Proto.update(.trip("u1-east", date: "20260511", start: "07:00:00"), delay: 60)
        let source = try shell.folder.write("late.pb", Proto.snapshot(at: 1_778_475_600, [late]).bytes)
        let trip = ["trip", "u1-east", "--at", "2026-05-11 07:00", "--limit", "1"]
        #expect(try shell.transit(trip).values("service_date") == ["2026-05-11"])
        let outcome = try shell.transit(trip + ["--realtime", source])
        #expect(try outcome.values("delay_seconds") == ["60"])
        #expect(!outcome.errors.contains("warning"))
    }

    @Test func predictionsChangeBothCommands() throws {
        let late = Proto.update(
            .trip("u1-east", date: "20260511", start: "07:00:00"), .stop("west", departure: .event(delay: 660)))
        let source = try shell.folder.write("late.pb", Proto.snapshot(at: 1_778_475_600, [late]).bytes)
        let outcome = try shell.transit(toPier + ["--realtime", source, "--format", "table"])
        #expect(
            outcome.lines.prefix(2) == [
                "2026-05-11 07:11 to 07:26  15 min, 1 transfer", "  07:11  U Westhafen  11 min late",
            ])
        #expect(outcome.errors == "realtime: 1 of 1 trip update matched\n")
        let reach = try shell.transit(
            "reach", "--from", "west", "--within", "10m", "--at", "@1778475600", "--realtime", source)
        #expect(try reach.values("stop_id") == ["west"])

        let broken = try shell.transit(toPier + ["--realtime", "missing.pb"])
        #expect(try broken.values("duration_seconds") == ["660"])
        #expect(broken.errors.contains("warning"))
    }
}
