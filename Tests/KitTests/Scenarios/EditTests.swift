import Synchronization
import TestSupport
import Testing
import TransitKit

/// `remove`, `speed` and `add`.
struct EditTests {
    private static let line = #""speed_kmh": 20, "every": "1h", "between": "06:00-07:00""#

    @Test(arguments: [#""route": "U1""#, #""mode": "subway""#, #""agency": "metro company""#])
    func whatOnlyARemovedRouteNeededGoesWithIt(selection: String) throws {
        let feeds = try TestDatabase(.twoAgencies)
        let export = try feeds.under(#"{"remove": {\#(selection)}}"#).handedOn()
        defer { withExtendedLifetime(export) {} }
        let changed = export.database
        #expect(try changed.texts("SELECT route_id FROM routes UNION SELECT trip_id FROM trips") == ["b", "b1"])
        #expect(
            try changed.texts("SELECT DISTINCT shape_id FROM shapes UNION SELECT service_id FROM calendar") == [
                "sb", "sunday",
            ])
        #expect(
            try changed.texts("SELECT from_route_id FROM transfers UNION SELECT network_id FROM fare_leg_rules") == [
                "", "b", "over",
            ])
        #expect(try changed.texts("SELECT count(*) FROM stops") == ["9"])
        #expect(try changed.errorsOfExport() == feeds.database.errorsOfExport())
    }

    @Test func theNeighboursOfARemovedStopKeepTheirTimes() throws {
        let stops =
            "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.52,13.4\nD,Damson,52.53,13.4"
        let trips = [
            "a,R,daily: A 08:00 B - C 08:20 D 08:22", "b,R,daily: A 09:00 C 09:10",
            "c,S,daily: C 10:00 B 10:05 A 10:10",
        ]
        let feeds = try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": stops]))
        let changed = try feeds.under(#"{"remove": {"stop": "cedar", "route": "1"}}"#)
        #expect(try changed.runs() == ["A 08:00 B 08:10 D 08:22"])
        #expect(try changed.runs(of: "2") == feeds.database.runs(of: "2"))
        #expect(try changed.texts("SELECT trip_id || stop_id FROM stop_times WHERE timepoint = 0") == ["aB"])
        #expect(try feeds.under(#"{"remove": {"stop": "A"}}"#).runs() == ["B 08:10 C 08:20 D 08:22"])
    }

    @Test func aTripThatLosesItsEndLosesItsSignAndItsRules() throws {
        var feed = TestFeed(["trips.txt": "route_id,service_id,trip_id,trip_headsign\nR,daily,T,Cedar\nR,daily,U,Alder"]
        )
        .appending("U,08:30:00,08:30:00,C,1\nU,08:40:00,08:40:00,B,2\nU,08:50:00,08:50:00,A,3\n", to: "stop_times.txt")
        .appending(
            "from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type\nC,C,T,U,1\nB,B,T,U,1\n,,T,U,4",
            to: "transfers.txt")
        feed = feed.appending(
            "table_name,field_name,language,translation,record_id,record_sub_id\n"
                + "stop_times,stop_headsign,de,Zwei,T,2\nstop_times,stop_headsign,de,Drei,T,3", to: "translations.txt")
        let changed = try TestDatabase(feed).under(#"{"remove": {"stop": "C"}}"#)
        #expect(try changed.texts("SELECT trip_headsign FROM trips") == ["Alder", "Birch"])
        #expect(
            try changed.texts("SELECT from_stop_id FROM transfers UNION ALL SELECT translation FROM translations") == [
                "B", "Zwei",
            ])
    }

    @Test func speedScalesTheRidesAndNotTheWaits() throws {
        let stopTimes = TestFeed.stopTimes(
            "T,08:00:00,08:00:00,A,1", "T,08:10:00,08:11:00,B,2", "T,08:21:00,08:21:00,C,3")
        let feeds = try TestDatabase(TestFeed(["stop_times.txt": stopTimes]))
        #expect(try feeds.under(#"{"speed": {"route": "1", "factor": 1.25}}"#).runs() == ["A 08:00 B 08:09 C 08:17"])
    }

    @Test func aSectionHoldsBothWaysAndForTripsThatRunAPartOfIt() throws {
        let stops =
            "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.52,13.4\nD,Damson,52.53,13.4"
        let trips = [
            "a,R,daily: A 08:00 B 08:10 C 08:20 D 08:30", "b,R,daily: D 09:00 C 09:10 B 09:20 A 09:30",
            "c,R,daily: C 10:00 D 10:10",
        ]
        let changed = try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": stops])).under(
            #"{"speed": {"from": "birch", "to": "damson", "factor": 2}}"#)
        #expect(
            try changed.runs() == [
                "A 08:00 B 08:10 C 08:15 D 08:20", "C 10:00 D 10:05", "D 09:00 C 09:05 B 09:10 A 09:20",
            ])
    }

    @Test func aSectionHoldsOnTheWayBackFromAStopOfAnotherName() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon
            A,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.52,13.4\nD,Damson,52.5201,13.4002
            """
        let trips = ["a,R,daily: A 08:00 B 08:10 C 08:20", "b,R,daily: D 09:00 B 09:10 A 09:20"]
        let changed = try TestDatabase(TestFeed(trips: trips, files: ["stops.txt": stops])).under(
            #"{"speed": {"from": "birch", "to": "cedar", "factor": 2}}"#)
        #expect(try changed.runs() == ["A 08:00 B 08:10 C 08:15", "D 09:00 B 09:05 A 09:15"])
    }

    @Test func aSlowerVehicleLeavesItsBlockOnlyWhereItWouldBeLate() throws {
        let trips = [
            "a,R,daily,0,k: A 08:00 B 08:10", "b,S,daily,0,k: B 08:12 A 08:20", "c,R,daily,0,k: A 08:30 B 08:40",
            "d,S,daily,0,k: B 09:00 A 09:10",
        ]
        let changed = try TestDatabase(TestFeed(trips: trips)).under(#"{"speed": {"route": "1", "factor": 0.5}}"#)
        #expect(
            try changed.texts(
                "SELECT group_concat(trip_id, '') FROM (SELECT * FROM trips ORDER BY trip_id) GROUP BY block_id") == [
                    "a", "bcd",
                ])
        #expect(try changed.errorsOfExport() == [])
    }

    @Test func aNewLineRunsBothWaysOnEveryDayAtItsSpeed() throws {
        let edit =
            #"{"add": {"name": "T1", "mode": "tram", "stops": ["alder", {"name": "Zoo", "at": "52.5,13.45"}, "52.5,13.5"], \#(Self.line)}}"#
        let changed = try TestDatabase(TestFeed()).under(edit)
        for date in ["2020-01-01", "2099-12-27"] {
            #expect(
                try changed.runs(of: "T1", on: date) == [
                    "A 06:00 T1-2 06:10:09 T1-3 06:20:18", "T1-3 06:00 T1-2 06:10:09 A 06:20:18",
                ])
        }
        #expect(try changed.routes().rows.map(\.mode) == [.bus, .tram])
        #expect(
            try changed.departures(DepartureQuery(stop: "zoo", at: Moment(parsing: "2026-05-11 06:00"))).rows.count == 2
        )
        #expect(try changed.errorsOfExport() == [])
    }

    @Test func aNewLineCallsOnItsOwnSideOfTheStreet() throws {
        let stops =
            "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nup,Birch,52.51,13.4001\ndown,Birch,52.51,13.3999\nC,Cedar,52.53,13.4"
        let feeds = try TestDatabase(
            TestFeed(
                trips: ["a,R,daily: A 08:00 up 08:10 C 08:20", "b,R,daily: C 09:00 down 09:10 A 09:20"],
                files: ["stops.txt": stops]))
        let runs = try feeds.under(#"{"add": {"name": "X", "stops": ["cedar", "birch", "alder"], \#(Self.line)}}"#)
            .runs(of: "X")
        #expect(runs.map { $0.split(separator: " ")[2] } == ["up", "down"])
    }

    @Test func aNewLinePassesOverALittleUsedNamesakeAndSaysWhatItTook() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon
            A,Alder,52.5,13.39\nup,Birch N,52.51,13.4001\ndown,Birch S,52.51,13.3999\nC,Cedar,52.53,13.41
            yard,Birch - yard,52.5105,13.4\nW,West,52.51,13.38\nE,East,52.51,13.42
            """
        let trips = (10..<14).flatMap {
            [
                "u\($0),R,daily: A \($0):00 up \($0):10 C \($0):20",
                "d\($0),R,daily: C \($0):30 down \($0):40 A \($0):50",
            ]
        }
        let feeds = try TestDatabase(
            TestFeed(trips: trips + ["y,S,daily: W 08:00 yard 08:10 E 08:20"], files: ["stops.txt": stops]))
        let notes = Mutex<[String]>([])
        let edits = """
            [{"add": {"name": "X", "stops": ["west", "up,down,yard", "E"], \(Self.line)}},
             {"remove": {"route": "1", "stop": "ceda"}}]
            """
        let changed = try feeds.database.with(settings: QuerySettings { note in notes.withLock { $0.append(note) } })
            .with(scenario: Scenario(json: edits, name: "plan"))
        #expect(try changed.runs(of: "X").map { $0.split(separator: " ")[2] } == ["down", "up"])
        #expect(
            notes.withLock { $0.filter { $0.hasPrefix("plan") } } == [
                #"plan, edit 1 (add) takes Birch N, Birch S for "up,down,yard""#,
                #"plan, edit 2 (remove) takes Cedar for "ceda""#,
            ])
    }

    @Test(arguments: [false, true]) func aNewLineRestsOnlyWhenTheWholeFeedShuts(listsEachDate: Bool) throws {
        let fridays = ["1204", "1211", "1218"].map { "daily,2026\($0),1\n" }.joined() + "daily,20270101,1"
        let files: [String: String?] = [
            "calendar.txt": listsEachDate ? nil : TestFeed.calendar("daily,0,0,0,0,1,0,0,20261201,20270101"),
            "calendar_dates.txt": "service_id,date,exception_type\n" + (listsEachDate ? fridays : "daily,20261225,2"),
        ]
        let changed = try TestDatabase(TestFeed(files)).under(
            #"{"add": {"name": "X", "stops": ["A", "B"], \#(Self.line)}}"#)
        #expect(try [18, 24, 25, 27].map { try changed.runs(of: "X", on: "2026-12-\($0)").count } == [2, 2, 0, 2])
    }

    @Test(arguments: [
        ("bus", true, "bay hub"), ("subway", true, "rail hub"), ("tram", true, "N-1 "), ("tram", false, "N-1 hub"),
    ])
    func aStationGivesAPlatformOfTheLinesMode(mode: String, hasPathways: Bool, platform: String) throws {
        var feed = TestFeed.twoAgencies
        if !hasPathways { feed.files["pathways.txt"] = nil }
        let feeds = try TestDatabase(feed)
        let changed = try feeds.under(
            #"{"add": {"name": "N", "mode": "\#(mode)", "stops": ["Hub", "north"], "direction": 0, \#(Self.line)}}"#)
        let first = """
            SELECT stop_id || ' ' || coalesce(parent_station, '') || zone_id FROM stop_times JOIN stops USING (stop_id)
            WHERE trip_id LIKE 'N-%' AND stop_sequence = 1
            """
        #expect(try changed.texts(first) == [platform + "z1"])
        #expect(try changed.errorsOfExport() == feeds.database.errorsOfExport())
    }

    @Test func aRouteThatIsRemovedAndAddedKeepsItsFares() throws {
        let changed = try TestDatabase(.twoAgencies).under(
            #"{"remove": {"route": "10"}}, {"add": {"name": "10", "stops": ["south", "north"], \#(Self.line)}}"#)
        #expect(
            try changed.texts(
                "SELECT DISTINCT route_id || network_id FROM trips JOIN routes USING (route_id) JOIN fare_leg_rules USING (network_id)"
            ) == ["bover", "uunder"])
        #expect(try changed.runs(of: "10").count == 2)
    }

    @Test func laterEditsKnowWhatEarlierOnesAdded() throws {
        let changed = try TestDatabase(TestFeed()).under(
            """
            {"add": {"name": "X", "stops": ["A", {"name": "Zoo", "at": "52.5,13.45"}, "C"], "direction": 0, \(Self.line)}},
            {"add": {"name": "Y", "stops": ["zoo", "B"], "direction": 0, \(Self.line)}},
            {"headway": {"route": "x", "every": "30m", "between": "06:00-07:00"}}, {"remove": {"route": "X", "stop": "Zoo"}}
            """)
        #expect(try changed.runs(of: "X").map { $0.prefix(9) } == ["A 06:00 C", "A 06:30 C"])
        #expect(try changed.runs(of: "Y").map { $0.prefix(3) } == ["X-2"])
    }

    @Test func newTripsKeepTheCellsOfUnknownColumns() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id,depot\nR,daily,T,\"North \"\"1\"\"\"",
                "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence,track\n"
                    + "T,08:00:00,08:00:00,A,1,\nT,08:10:00,08:10:00,B,2,2\\b\nT,08:20:00,08:20:00,C,3,3",
            ]))
        let changed = try feeds.under(
            #"{"remove": {"stop": "A"}}, {"headway": {"route": "1", "every": "30m", "between": "08:00-09:00"}}"#)
        #expect(try changed.texts("SELECT depot FROM trips") == [#"North "1""#, #"North "1""#])
        #expect(try changed.texts("SELECT stop_id || track FROM stop_times") == [#"B2\b"#, #"B2\b"#, "C3", "C3"])
    }

    /// A search by name stops after the best few, so the new name has to stand among them.
    @Test(arguments: ["a", "b"]) func aNewStopIsFoundAmongManyLongerNames(feed: String) throws {
        let stops = (0..<300).map { "z\($0),Zoo Road \($0),52.\(600 + $0),13.4\n" }.joined()
        let many = TestFeed([
            "stops.txt":
                "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.52,13.4\n"
                + stops
        ])
        let changed = try TestDatabase(many, many).under(
            #"{"add": {"name": "X", "feed": "\#(feed)", "stops": ["52.5,13.4", {"name": "Zoo", "at": "52.5,13.45"}], \#(Self.line)}}"#
        )
        let board = try changed.departures(DepartureQuery(stop: "zoo", at: Moment(parsing: "2026-05-11 06:00")))
        #expect(board.rows.first?.routeName == "X")
        let ranks = "SELECT (name_key >> 32) || terms FROM _stop_names WHERE (name_key & 4294967295) = 1"
        #expect(try changed.texts(ranks) == (feed == "a" ? ["0zoo", "1alder"] : ["0alder", "1zoo"]))
    }

    @Test func otherFeedsAndSavedStopsStay() throws {
        let feeds = try TestDatabase(TestFeed(), .twoAgencies)
        try feeds.database.save(stop: "Alder", as: "home")
        let changed = try feeds.under(
            #"{"add": {"name": "X", "stops": ["@home", "south"], \#(Self.line)}}, {"remove": {"feed": "b"}}"#)
        #expect(try changed.texts("SELECT feed || route_id FROM routes") == ["aR", "aX"])
        #expect(try changed.texts("SELECT feed FROM stops WHERE stop_name = 'South'") == ["a", "b"])
        #expect(
            try changed.departures(DepartureQuery(stop: "@home", at: Moment(parsing: "weekday 05:30"))).rows.first?
                .routeName == "X")
    }
}
