import TestSupport
import Testing
import TransitKit

/// What becomes of rows and values that are wrong, and what the notices say of them.
struct FaultyRowTests {
    let store: TestDatabase

    init() throws {
        store = try TestDatabase()
    }

    @Test func spreadsheetHabitsGiveTheSameFeed() throws {
        let saved = TestFeed([
            "stops.txt":
                "\u{FEFF}sep=;\r\n STOP_LON ;Stop_ID;stop_lat;stop_name;\r\n13,4;A;52,5;Alder;\r\n;;;\r\n13,4;B;52,51;\"Birch\" \r\n13,4;C;52,53;Cedar;;",
            "stop_times.txt": TestFeed.stopTimes(
                "T,8:00:00,08:00,A,1.0", "T, 8:10:00 ,8:10:00 AM,B,2", "T,08:20:00,08:20:00,C,03"),
            "calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1.0,2020-01-01,2099/12/31"),
        ])
        #expect(try store.add(saved) { $0.strict = true }.notices == [])
        #expect(try store.dump() == TestDatabase(TestFeed()).dump())
    }

    @Test func textThatIsNotUTF8() throws {
        var feed = TestFeed()
        feed.files["stops.txt"]? += Array("D,".utf8) + [0x93, 0x8C] + ",1,1\n".utf8
        try store.expectRefusal("stops.txt line 5", "encoding", code: .invalidInput) { try store.add(feed) }
        #expect(try store.add(feed) { $0.encoding = "Shift_JIS" }.briefNotices == [])
        #expect(try store.rows("SELECT stop_name FROM stops WHERE stop_id = 'D'") == ["東"])
        try store.expectRefusal("klingon", code: .invalidArgument) { try store.add(feed) { $0.encoding = "klingon" } }
    }

    @Test(arguments: [("25.12.2026", "20260905"), ("12/25/2026", "20260509")])
    func anotherFileSettlesDayAndMonth(proof: String, start: String) throws {
        let feed = TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,05/09/2026,20991231")])
        try store.expectRefusal("05/09/2026", "line 2") { try store.add(feed) }
        let settled = feed.adding("service_id,date,exception_type", "daily,\(proof),2", to: "calendar_dates.txt")
        try store.expectRefusal("both kinds") {
            try store.add(settled.adding("daily,13/01/2026,2", "daily,01/14/2026,2", to: "calendar_dates.txt"))
        }
        try store.add(settled)
        #expect(try store.rows("SELECT start_date, date FROM calendar, calendar_dates") == ["\(start)|20261225"])
    }

    @Test func idsAreTextAndAllDifferent() throws {
        let ids = ["007", "7", "7.0", "a", "null", "NA", "\u{E9}", "e\u{301}"]
        try store.add(TestFeed().adding(ids.map { "\($0),x,1,1" }.joined(separator: "\n"), to: "stops.txt"))
        #expect(try store.rows("SELECT count(DISTINCT stop_id) FROM stops WHERE typeof(stop_id) = 'text'") == ["11"])
    }

    @Test func theFirstRowOfAKeyWins() throws {
        let feed = TestFeed([
            "transfers.txt": "from_stop_id,to_stop_id,from_route_id,transfer_type\nA,B,,1\nA,B,R,2\nA,B,,3\n",
            "frequencies.txt":
                "trip_id,start_time,end_time,headway_secs\nT,8:00:00,9:00:00,600\nT,08:00:00,10:00:00,60\n",
            "translations.txt": "trans_id,lang,translation\nAlder,de,Erle\nAlder,de,Erle\n",
            "attributions.txt": "attribution_id,organization_name\n,One\n,Two\n",
            "shapes.txt": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nS,1,1,2\nS,2,2,1\nS,3,3,2\n",
        ]).adding("A,Again,1,1", to: "stops.txt").adding("T,09:00:00,09:00:00,A,2", to: "stop_times.txt")
        let summary = try store.add(feed)
        #expect(
            summary.briefNotices.filter { $0.hasPrefix("duplicate_key") }.map { $0.dropFirst(14) } == [
                "frequencies.txt 1 3", "shapes.txt 1 4", "stop_times.txt 1 5", "stops.txt 1 5", "transfers.txt 1 4",
            ])
        #expect(summary.skippedRows == 5 && summary.rows["translations"] == 2 && summary.rows["attributions"] == 2)
        #expect(try store.rows("SELECT stop_id FROM stop_times ORDER BY stop_sequence") == ["A", "B", "C"])
        #expect(try store.rows("SELECT shape_pt_lat FROM shapes ORDER BY shape_pt_sequence") == ["2.0", "1.0"])
        #expect(try store.database.search(SearchQuery("erle")).rows.map(\.id) == ["A"])
    }

    @Test func aShapeThatComesUpAgainIsJoinedAndReportedOnce() throws {
        let shapes =
            "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nS,2,2,2\nS,9,9,2\nT,x,5,1\nU,6,6,1\nS,1,1,1\n"
        let summary = try store.add(TestFeed(["shapes.txt": shapes])) { $0.batchSize = 1 }
        #expect(summary.briefNotices == ["duplicate_key shapes.txt 1 3", "unreadable_value shapes.txt 1 4"])
        #expect(
            try store.rows("SELECT shape_id || shape_pt_lon FROM shapes ORDER BY shape_id, shape_pt_sequence") == [
                "S1.0", "S2.0", "T5.0", "U6.0",
            ])
    }

    @Test func rowsThatCannotBeKeptAreCounted() throws {
        let feed = TestFeed()
            .adding("D,Dogwood,1,1", ",Nameless,1,1", "E,Elm,1,1,surplus", "F,\"Fir,1,1", "G,Gum,1,1", to: "stops.txt")
            .adding(
                "T,08:30:00,08:30:00,nowhere,4", "ghost,,,A,1", "T,,,A,x", "T,08:40:00,08:40:00,G,5",
                to: "stop_times.txt")
        let summary = try store.add(feed)
        #expect(
            summary.briefNotices == [
                "missing_key stop_times.txt 1 7", "missing_key stops.txt 1 6", "too_many_cells stops.txt 1 7",
                "unclosed_quote stops.txt 1 8", "unknown_stop stop_times.txt 1 5", "unknown_trip stop_times.txt 1 6",
            ])
        #expect(summary.skippedRows == 6 && summary.rows["stops"] == 5 && summary.rows["stop_times"] == 4)
        #expect(try store.database.notices().rows == summary.notices)
        try store.expectRefusal("`strict`", "stops.txt line 6") { try store.add(feed) { $0.strict = true } }
    }

    @Test func manyBadRowsMakeOneNoticeWithAFewExamples() throws {
        let rows = (0..<5000).map { "fare\($0),free\($0)" }.joined(separator: "\n")
        let notices = try store.add(TestFeed(["fare_attributes.txt": "fare_id,price\n" + rows])).notices
        #expect(notices.map(\.count) == [5000] && notices.map(\.code) == ["unreadable_value"])
        #expect(
            notices[0].examples.map { "\($0.line ?? 0) \($0.field ?? "") \($0.value ?? "")" }
                == (0..<5).map { "\($0 + 2) price free\($0)" })
    }

    @Test func flexRowsAreKept() throws {
        let feed = TestFeed([
            "stop_times.txt":
                "trip_id,stop_sequence,location_id,start_pickup_drop_off_window\nT,1,zone,8:00:00\nT,2,lost,8:00:00\n",
            "locations.geojson": #"{"type": "FeatureCollection", "features": [{"id": "zone"}]}"#,
        ])
        #expect(try store.add(feed).briefNotices == ["dangling_reference stop_times.txt 1 3"])
        #expect(
            try store.rows(
                "SELECT stop_id, location_id, start_pickup_drop_off_window, departure_seconds FROM stop_times")
                == ["∅|zone|08:00:00|∅", "∅|lost|08:00:00|∅"])
    }

    @Test func zonesMayStandInForStops() throws {
        let feed = TestFeed([
            "stops.txt": nil, "locations.geojson": #"{"type": "FeatureCollection", "features": []}"#,
            "stop_times.txt": "trip_id,location_id,stop_sequence\nT,zone,1\nT,zone,2\n",
        ])
        #expect(try store.add(feed).skippedRows == 0)
        #expect(try store.rows("SELECT location_id, stop_sequence FROM stop_times") == ["zone|1", "zone|2"])
        #expect(try store.database.stops(StopQuery()).rows.isEmpty)
    }

    @Test func danglingReferencesAreKept() throws {
        let feed = TestFeed([
            "trips.txt": "route_id,service_id,trip_id\nlost,daily,T\nR,never,U\n",
            "stops.txt": "stop_id,stop_lat,stop_lon,parent_station\nA,1,1,gone\nB,1,1,\nC,1,1,\n",
        ]).adding("U,09:00:00,09:00:00,A,1", "U,09:10:00,09:10:00,B,2", to: "stop_times.txt")
        let summary = try store.add(feed) { $0.strict = true }
        #expect(summary.briefNotices == ["dangling_reference stops.txt 1 2", "dangling_reference trips.txt 2 2"])
        #expect(try store.rows("SELECT route_id, service_id FROM trips") == ["lost|daily", "R|never"])
        let board = try store.database.departures(DepartureQuery(stop: "A")).rows
        #expect(board.map(\.tripID) == ["T"] && board[0].routeShortName == nil)
    }

    @Test func aStationInsideAStationStillStandsForItsPlatforms() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
            Y,Hub,1,1,1,\nX,Central,1,1,1,Y\nA,Central 1,1,1,0,X\nB,Birch,2,2,,\nC,Cedar,3,3,,
            """
        #expect(try store.add(TestFeed(["stops.txt": stops])).briefNotices == ["nested_station stops.txt 1 3"])
        #expect(try store.departures("central", on: "2021-06-01").map(\.stopID) == ["A"])
        #expect(try store.rows("SELECT parent_station FROM stops WHERE stop_id = 'X'") == ["Y"])
    }

    @Test func anUnreadableValueIsNullAndABadTimeIsBlank() throws {
        let feed = TestFeed([
            "stop_times.txt": """
            trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type
            T,08:00:00,08:00:00,A,1,yes\nT,soon,08:61:00,B,2,yes\nT,08:31:00,,C,3,
            """
        ])
        #expect(try store.add(feed).briefNotices == ["unreadable_value stop_times.txt 4 2"])
        #expect(
            try store.rows("SELECT arrival_time, departure_time, departure_seconds / 60, pickup_type FROM stop_times")
                == ["08:00:00|08:00:00|480|∅", "∅|∅|490|∅", "08:31:00|∅|511|∅"])
    }

    @Test(arguments: [",", "0,0", "91,13", "52,181", "52,"])
    func aStopWithoutAPositionIsNeverNearButHasDepartures(coordinates: String) throws {
        let feed = TestFeed(["stops.txt": "stop_id,stop_lat,stop_lon\nA,\(coordinates)\nB,1,1\nC,1,2\n"])
        #expect(try store.add(feed).briefNotices == ["no_position stops.txt 1 2"])
        #expect(try store.rows("SELECT stop_id FROM stop_boxes ORDER BY 1") == ["B", "C"])
        #expect(try store.database.departures(DepartureQuery(stop: "A")).rows.count == 1)
    }

    @Test func aClockThatWrapsAtMidnightRunsOn() throws {
        let feed = TestFeed([
            "stop_times.txt": TestFeed.stopTimes(
                "T,00:10:00,00:09:00,C,3", "T,23:58:00,23:58:00,A,1", "T,23:59:00,00:00:00,B,2")
        ])
        #expect(
            try store.add(feed).briefNotices == ["time_falls stop_times.txt 1 2", "time_wrapped stop_times.txt 1 4"])
        #expect(
            try store.rows("SELECT arrival_time, departure_time FROM stop_times ORDER BY stop_sequence")
                == ["23:58:00|23:58:00", "23:59:00|24:00:00", "24:10:00|24:09:00"])
    }

    @Test(
        arguments: [
            (["agency.txt": nil], "time_zone_supplied"),
            (["agency.txt": "agency_name,agency_timezone\nX,\n"], "time_zone_supplied"),
            (["agency.txt": "agency_timezone\nMars/Olympus\n"], "time_zone_replaced"),
            (["agency.txt": "agency_timezone\n../../etc/passwd\n"], "time_zone_replaced"),
        ] as [([String: String?], String)])
    func aMissingTimeZoneHasToBeSupplied(files: [String: String?], code: String) throws {
        try store.expectRefusal("`timeZone`") { try store.add(TestFeed(files)) }
        #expect(try store.add(TestFeed(files)) { $0.timeZone = "Asia/Tokyo" }.notices.contains { $0.code == code })
        #expect(try store.database.departures(DepartureQuery(stop: "A")).rows.map(\.departsAt.utcOffset) == [9 * 3600])
    }

    @Test func aRequiredFileWithNoRowsIsPointedOut() throws {
        let summary = try TestDatabase().add(TestFeed(["stop_times.txt": TestFeed.stopTimes()]))
        #expect(summary.briefNotices == ["no_rows stop_times.txt 1 0"])
    }

    @Test(arguments: [
        ("calendar.txt", TestFeed.calendar("daily,1,1,1,1,1,1,1,20200101,"), "missing_value calendar.txt 1 2"),
        (
            "calendar.txt", "service_id,mon,start_date,end_date\ndaily,1,20200101,20300101\n",
            "missing_column calendar.txt 7 1"
        ),
        ("calendar_dates.txt", "service_id,date\ndaily,20200101\n", "missing_column calendar_dates.txt 1 1"),
        (
            "stop_times.txt", "trip_id,stop_id,stop_sequence,departure\nT,A,1,8:00\nT,B,2,9:00\n",
            "no_times stop_times.txt 1 2"
        ),
        ("stop_times.txt", TestFeed.stopTimes("T,8:00,8:00,A,1", "T,7:10,7:10,B,2"), "time_falls stop_times.txt 1 3"),
    ])
    func whatCostsDeparturesGetsANotice(file: String, text: String, notice: String) throws {
        #expect(try TestDatabase().add(TestFeed([file: text])).briefNotices == [notice])
    }

    @Test func aMisspeltSkipAndAMissingStopColumnAreNamed() throws {
        let store = try TestDatabase()
        #expect(
            try store.add(TestFeed()) { $0.skippedFiles = ["shape", "shapes"] }.briefNotices == [
                "nothing_to_skip shape 1 0"
            ])
        try store.expectRefusal("no column stop_id") {
            try store.add(TestFeed(["stop_times.txt": "trip_id,stop_sequence\nT,1\n"]))
        }
    }

    @Test func datesUnderHeadersInWordsSettleDayAndMonth() throws {
        let store = try TestDatabase(
            TestFeed(["feed_info.txt": "Feed Start Date,Feed End Date\n05/01/2026,25/12/2026\n"]))
        #expect(try store.rows("SELECT feed_start_date FROM feed_info") == ["20260105"])
    }

    /// Enough rows that some are the first of a trip, or of a batch, and some are not.
    @Test(arguments: [false, true])
    func unknownIDsAreFoundWhereverTheyStand(isShuffled: Bool) throws {
        var random = SeededGenerator(seed: 5)
        let rows = (0..<3000).map {
            "\($0 / 10 % 30 == 7 ? "?" : "t")\($0 / 10),8:00,,\($0 % 7 == 0 ? "?" : "A"),\($0),n\($0)"
        }
        let header = "trip_id,arrival_time,departure_time,stop_id,stop_sequence,own"
        let store = try TestDatabase()
        let summary = try store.add(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id\n" + (0..<300).map { "R,daily,t\($0)\n" }.joined(),
                "stop_times.txt": ([header] + (isShuffled ? rows.shuffled(using: &random) : rows)).joined(
                    separator: "\n"),
            ]))
        let kept = rows.indices.filter { !rows[$0].contains("?") }
        #expect(summary.skippedRows == rows.count - kept.count)
        #expect(
            try store.rows("SELECT trip_id, stop_id, own FROM stop_times ORDER BY stop_sequence")
                == kept.map { "t\($0 / 10)|A|n\($0)" })
    }
}
