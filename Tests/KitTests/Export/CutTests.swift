import TestSupport
import Testing
import TransitKit

@Suite struct CutTests {
    let test: TestDatabase

    init() throws {
        test = try TestDatabase(.twoAgencies)
    }

    private func days(_ first: String?, _ last: String?) throws -> FeedFilter {
        try FeedFilter(firstDate: first.map(Day.init(parsing:)), lastDate: last.map(Day.init(parsing:)))
    }

    @Test(arguments: [
        FeedFilter(routes: ["u1"]), FeedFilter(agencies: ["M"]), FeedFilter(agencies: ["metro company"]),
        FeedFilter(modes: [.subway]), FeedFilter(box: BoundingBox(south: 52.55, west: 13, north: 52.6, east: 14)),
    ])
    func eachTestPicksWholeTrips(filter: FeedFilter) throws {
        let stopTimes = "trip_id, stop_id, arrival_time, departure_time"
        #expect(
            try test.cut(filter).list(stopTimes, of: "stop_times")
                == test.list(stopTimes, of: "stop_times WHERE trip_id <> 'b1'"))
    }

    @Test func allElseFollowsTheTrips() throws {
        let (summary, cut) = try test.exported(ExportOptions(filter: FeedFilter(routes: ["U1"])))
        #expect(try cut.database.notices().rows.map(\.code) == [])
        #expect(try cut.list("agency_id", of: "agency") == "M")
        #expect(try cut.list("stop_id", of: "stops") == "door hall hub north rail")
        #expect(try cut.list("pathway_id", of: "pathways") == "down in")
        #expect(try cut.list("level_id", of: "levels") == "deep")
        #expect(try cut.list("DISTINCT shape_id", of: "shapes") == "su")
        #expect(try cut.list("service_id", of: "calendar") == "week")
        #expect(try cut.list("from_stop_id, from_route_id", of: "transfers") == "hub|u")
        #expect(try cut.list("fare_id", of: "fare_attributes") == "any short")
        #expect(try cut.list("fare_id", of: "fare_rules") == "short")
        #expect(try cut.list("fare_product_id", of: "fare_products") == "ride year")
        #expect(try cut.list("fare_media_id", of: "fare_media") == "card")
        #expect(try cut.list("translation", of: "translations") == "Nord Nord")
        #expect(try cut.list("note", of: "notes") == "Deep General")
        #expect(summary.rows["frequencies"] == nil && summary.droppedRows?["frequencies"] == 1)
        #expect(summary.rows["stop_times"] == 6 && summary.droppedRows?["stop_times"] == 2)
    }

    @Test func aPlatformStaysIfTheWayLeadsAcrossIt() throws {
        var feed = TestFeed.twoAgencies
        let pathways =
            "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional\nin,door,bay,1,1\nover,bay,rail,2,1"
        feed.files["pathways.txt"] = Array(pathways.utf8)
        let crossing = try TestDatabase(feed)
        #expect(try crossing.cut(FeedFilter(routes: ["u"])).list("stop_id", of: "stops") == "bay door hub north rail")
        #expect(try crossing.cut(FeedFilter(routes: ["b"])).list("stop_id", of: "stops") == "bay door hub south")
    }

    @Test(arguments: [
        ("stairs,door,rail,2,1", "bay door hub north rail"), ("lift,door,rail,5,1", "door hub north rail"),
    ])
    func aPlatformStaysIfTheStepFreeWayLeadsAcrossIt(direct: String, stops: String) throws {
        var feed = TestFeed.twoAgencies
        let header = "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional"
        feed.files["pathways.txt"] = Array("\(header)\n\(direct)\nin,door,bay,1,1\nover,bay,rail,1,1".utf8)
        #expect(try TestDatabase(feed).cut(FeedFilter(routes: ["u"])).list("stop_id", of: "stops") == stops)
    }

    @Test func datesCutTheCalendars() throws {
        let cut = try test.cut(days("2026-05-11", "2026-05-15"))
        #expect(try cut.list("trip_id", of: "trips") == "u1 u2")
        #expect(try cut.list("date", of: "service_days") == "20260511 20260512 20260513 20260515")
        #expect(try cut.list("date", of: "calendar_dates") == "20260514")
        #expect(try cut.list("feed_start_date, feed_end_date", of: "feed_info") == "20260511|20260515")
        #expect(try test.cut(days("2026-12-25", "2026-12-25")).list("trip_id", of: "trips") == "u3")
        #expect(
            try test.cut(days("2026-12-28", nil)).list("start_date, end_date", of: "calendar") == "20261228|20261231")
    }

    @Test func aCutHasTheSameDepartures() throws {
        let day = try Day(parsing: "2026-05-10")
        let cut = try test.cut(FeedFilter(modes: [.bus], firstDate: day, lastDate: day))
        let departures = try cut.database.departures(.allStops(on: day)).rows
        #expect(try departures.count == 3 && departures == test.database.departures(.allStops(on: day)).rows)
    }

    @Test func onDemandServiceKeepsItsZonesGroupsAndRules() throws {
        func zone(_ id: String, _ south: Int) -> String {
            let ring = "[[13,\(south)],[14,\(south)],[14,\(south + 1)],[13,\(south)]]"
            return #"{"type":"Feature","id":"\#(id)","geometry":{"type":"Polygon","coordinates":[\#(ring)]}}"#
        }
        let flex = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id\nR,daily,zoned\nR,daily,grouped",
                "calendar.txt": TestFeed.calendar(
                    "daily,1,1,1,1,1,1,1,20200101,20991231", "office,1,1,1,1,1,0,0,20200101,20991231"),
                "stop_times.txt": """
                trip_id,location_id,location_group_id,stop_sequence,start_pickup_drop_off_window,end_pickup_drop_off_window,pickup_booking_rule_id
                zoned,near,,1,08:00:00,18:00:00,call
                grouped,,G,1,08:00:00,18:00:00,
                """,
                "location_groups.txt": "location_group_id\nG",
                "location_group_stops.txt": "location_group_id,stop_id\nG,A\nG,C",
                "booking_rules.txt": "booking_rule_id,booking_type,prior_notice_service_id\ncall,2,office",
                "locations.geojson": #"{"features":[\#(zone("near", 40)),\#(zone("far", 30))]}"#,
            ]))
        var filter = try days("2026-05-11", "2026-05-11")
        filter.box = BoundingBox(south: 40.1, west: 13.5, north: 40.2, east: 13.6)
        let zoned = try flex.cut(filter)
        #expect(try zoned.list("trip_id", of: "trips") == "zoned")
        #expect(try zoned.list("service_id, start_date", of: "calendar") == "daily|20260511 office|20200101")
        #expect(
            try zoned.list("value ->> 'id'", of: "_files, json_each(CAST(content AS TEXT), '$.features')") == "near")
        let grouped = try flex.cut(FeedFilter(box: BoundingBox(south: 52.4, west: 13, north: 52.5, east: 14)))
        #expect(try grouped.list("stop_id", of: "stops") == "A C")
    }

    @Test(arguments: [
        (FeedFilter(routes: ["99"]), "no route has the id or name \"99\""),
        (FeedFilter(agencies: ["Trams"]), "B  Buses"),
        (FeedFilter(agencies: ["B"], routes: ["U1"]), "no such route is of those agencies"),
        (FeedFilter(modes: [.ferry]), "subway, bus"),
        (FeedFilter(box: BoundingBox(south: 13, west: 52, north: 14, east: 53)), "lie in 52.4,13.4,52.7,13.4"),
        (FeedFilter(firstDate: CivilDate("2027-01-01").map(Day.date)), "runs from 2026-01-01 to 2026-12-31"),
        (
            FeedFilter(
                firstDate: CivilDate("2026-02-01").map(Day.date), lastDate: CivilDate("2026-01-01").map(Day.date)),
            "earlier date first"
        ),
    ])
    func aFilterThatLeavesNothingSaysWhy(filter: FeedFilter, words: String) throws {
        var options = ExportOptions(filter: filter)
        options.force = true
        try test.folder.write("old.zip", "old".utf8)
        let before = try test.dump()
        let exportError = #expect(throws: TransitError.self) {
            try test.database.export(options, to: test.folder["old.zip"])
        }
        let importError = #expect(throws: TransitError.self) { try test.add(.twoAgencies) { $0.filter = filter } }
        for error in [exportError, importError] { #expect(error?.description.contains(words) == true) }
        #expect(try test.folder.read("old.zip") == Array("old".utf8) && test.dump() == before)
        #expect(test.folder.names == ["old.zip", "transit.db"])
    }

    @Test func anImportKeepsWhatAnExportDoesAndTheSourcesNotices() throws {
        var feed = TestFeed.twoAgencies
        feed.files["routes.txt", default: []] += "\nb,B,Again,3,".utf8
        let filter = FeedFilter(routes: ["u"], lastDate: try Day(parsing: "2026-06-30"))
        let imported = try TestDatabase()
        let summary = try imported.add(feed) { $0.filter = filter }
        #expect(try imported.dump() == test.cut(filter).dump())
        #expect(summary.droppedRows?["trips"] == 2 && summary.skippedRows == 1)
        #expect(try imported.database.notices().rows.map(\.firstLine) == [4])
        #expect(try imported.add(feed) { $0.filter = filter }.status == .unchanged)
        #expect(try imported.add(feed).rows["trips"] == 4)
    }

    @Test(arguments: [
        ("20100101,20101231", "20260511|20260515", true), ("20300101,", "20260511|20260515", true),
        ("20260513,20301231", "20260513|20260515", false), (",20260512", "∅|20260512", false),
    ])
    func theValidityOfACutHoldsItsService(given: String, written: String, warns: Bool) throws {
        let source = try TestDatabase(TestFeed(["feed_info.txt": "feed_start_date,feed_end_date\n\(given)"]))
        let (summary, cut) = try source.exported(ExportOptions(filter: days("2026-05-11", "2026-05-15")))
        #expect(try cut.list("feed_start_date, feed_end_date", of: "feed_info") == written)
        #expect(summary.warnings.contains { $0.contains("feed_info.txt") } == warns)
        #expect(
            try source.cut(FeedFilter(modes: [.bus])).list("*", of: "feed_info") == source.list("*", of: "feed_info"))
    }

    @Test func rowsOfUnknownFilesGoWithTheirFares() throws {
        var feed = TestFeed.twoAgencies
        feed.files["discounts.txt"] = Array("fare_id,price\nshort,1\nbus,1".utf8)
        #expect(try TestDatabase(feed).cut(FeedFilter(routes: ["u"])).list("fare_id", of: "discounts") == "short")
    }

    @Test func wholeNumbersGetNoDecimals() throws {
        let stops = "stop_id,stop_lat,stop_lon\nA,52,13.4\nB,52.5,-13\nC,53,0\n"
        let source = try TestDatabase(TestFeed(["stops.txt": stops]))
        _ = try source.database.export(ExportOptions(), to: source.folder["out"])
        #expect(try source.folder.read("out/stops.txt") == Array(stops.utf8))
    }
}
