import TestSupport
import Testing
import TransitKit

@Suite struct MergeTests {
    private func feed(inZone zone: String) -> TestFeed {
        TestFeed(["agency.txt": "agency_name,agency_timezone\nOnly,\(zone)", "routes.txt": "route_id,route_type\nR,3"])
    }

    @Test func idsThatCollideArePrefixedWhereverTheyStand() throws {
        let (summary, merged) = try TestDatabase(.twoAgencies, .twoAgencies).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(try merged.database.notices().rows.map(\.code) == [])
        #expect(
            try merged.list(
                "*", of: "(SELECT route_id, service_id, shape_id, block_id FROM trips WHERE trip_id = 'b:u1')")
                == "b:u|b:week|b:su|b:k")
        #expect(
            try merged.list("stop_id, departure_time", of: "stop_times WHERE trip_id = 'b:u2'")
                == "b:north|24:42:00 b:rail|24:30:00")
        #expect(
            try merged.list("parent_station, zone_id, level_id", of: "stops WHERE stop_id = 'b:rail'")
                == "b:hub|b:z1|b:deep")
        #expect(try merged.list("origin_id", of: "fare_rules WHERE fare_id = 'b:short'") == "b:z1")
        #expect(try merged.list("to_leg_group_id", of: "fare_transfer_rules") == "b:gb gb")
        #expect(
            try merged.list("record_id, field_value", of: "translations WHERE translation = 'Nord'")
                == "b:north|∅ north|∅ ∅|North")
        #expect(try merged.list("route_id", of: "notes WHERE note = 'Deep'") == "b:u u")
        #expect(summary.feed == "a+b" && summary.droppedRows == ["feed_info": 1, "translations": 2])
    }

    @Test func otherIDsStayAndAPrefixedOneIsNew() throws {
        let first = TestFeed(["routes.txt": "route_id,route_type\nR,3\nb:R,3"])
        let second = TestFeed(["routes.txt": "route_id,route_type,route_desc\nR,3,Second\nS,3,"])
        #expect(
            try TestDatabase.merge(first, second).list("route_id, route_desc", of: "routes")
                == "R|∅ S|∅ b:R|∅ b:b:R|Second")
    }

    @Test func anAgencyWithNoIDGetsOneAndAZoneMayHaveTwoNames() throws {
        let merged = try TestDatabase.merge(feed(inZone: "America/Los_Angeles"), feed(inZone: "US/Pacific"))
        #expect(
            try merged.list("agency_id, agency_timezone", of: "agency") == "a|America/Los_Angeles b|America/Los_Angeles"
        )
        #expect(try merged.list("route_id, agency_id", of: "routes") == "R|a b:R|b")
    }

    @Test func timesStayExactBesideAFeedThatMarksThem() throws {
        let header = "trip_id,stop_id,stop_sequence,arrival_time,departure_time"
        let marked = TestFeed(["stop_times.txt": "\(header),timepoint\nT,A,1,8:00:00,8:00:00,0\nT,C,2,8:20:00,8:20:00,"]
        )
        let plain = TestFeed(["stop_times.txt": "\(header)\nT,A,1,8:00:00,8:00:00\nT,B,2,,\nT,C,3,8:20:00,8:20:00"])
        #expect(
            try TestDatabase.merge(marked, plain).list("stop_id, timepoint", of: "stop_times")
                == "A|0 C|∅ b:A|1 b:B|∅ b:C|1")
    }

    @Test func thePublisherThatStandsForAllIsNamed() throws {
        let published = TestFeed([
            "feed_info.txt": "feed_publisher_name,feed_publisher_url,feed_lang\nRail,https://example.org,en"
        ])
        let (summary, _) = try TestDatabase(TestFeed(), published).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(summary.warnings == ["feed_info.txt can name only one publisher, and names \"Rail\" for all"])
    }

    @Test func mixedZonesAreRefused() throws {
        let test = try TestDatabase(feed(inZone: "Europe/Riga"), feed(inZone: "Europe/Vilnius"))
        let error = #expect(throws: TransitError.self) {
            try test.database.export(ExportOptions(feeds: ["a", "b"]), to: test.folder["out"])
        }
        #expect(error?.message.contains("\"a\" has Europe/Riga, and \"b\" has Europe/Vilnius") == true)
        #expect(test.folder.names == ["transit.db"])
    }

    @Test func networksAndTranslationsTakeOneForm() throws {
        let other = TestFeed([
            "networks.txt": "network_id\nn", "route_networks.txt": "network_id,route_id\nn,R",
            "translations.txt": "trans_id,lang,translation\nAlder,de,Erle",
        ])
        let merged = try TestDatabase.merge(.twoAgencies, other)
        #expect(try merged.list("route_id, network_id", of: "route_networks") == "R|n b|over u|under")
        #expect(try merged.list("DISTINCT network_id", of: "routes") == "∅")
        #expect(
            try merged.list(
                "table_name, field_name, language, field_value", of: "translations WHERE translation = 'Erle'")
                == "stops|stop_name|de|Alder")
    }

    @Test func aTranslationStaysWithItsOwnFeed() throws {
        let header = "table_name,field_name,language,translation,record_id,record_sub_id,field_value"
        func feed(by publisher: String, _ rows: String...) -> TestFeed {
            TestFeed([
                "feed_info.txt": "feed_publisher_name\n\(publisher)",
                "stop_times.txt":
                    "trip_id,stop_id,stop_sequence,departure_time,stop_headsign\nT,A,4,8:00:00,Town\nT,B,5,9:00:00,",
                "translations.txt": ([header, "feed_info,feed_publisher_name,de,\(publisher) AG,,,"] + rows).joined(
                    separator: "\n"),
            ])
        }
        let merged = try TestDatabase.merge(
            feed(by: "Rail", "stops,stop_name,de,Erle,,,Alder", "stops,stop_name,de,Birke,,,Birch"),
            feed(
                by: "Bus", "stops,stop_name,de,Eller,,,Alder", "stops,stop_name,de,Birke,,,Birch",
                "stops,stop_name,de,Zeder,,,Cedar", "stops,stop_name,de,Zirbe,C,,",
                "stop_times,stop_headsign,de,Stadt,,,Town"))
        #expect(
            try merged.list("translation, record_id, record_sub_id, field_value", of: "translations")
                == "Birke|∅|∅|Birch Eller|b:A|∅|∅ Erle|A|∅|∅ Rail AG|∅|∅|∅ Stadt|b:T|4|∅ Zirbe|b:C|∅|∅")
    }

    @Test func anOldTranslationOfASharedTextNamesItsRecord() throws {
        let old = TestFeed([
            "translations.txt": "trans_id,lang,translation\nAlder,de,Erle\nBirch,de,",
            "depots.txt": "depot_name\nAlder",
        ])
        let (summary, merged) = try TestDatabase(TestFeed(), old).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(try merged.list("record_id, translation", of: "translations") == "b:A|Erle")
        #expect(summary.warnings.joined().contains("does not cover depots.txt"))
    }

    @Test func aTranslationThatCanNameNoRecordIsRefused() throws {
        let notes = ["notes.txt": "note\nSlow"]
        let translations = [
            "translations.txt": "table_name,field_name,language,translation,field_value\nnotes,note,de,Lahm,Slow"
        ]
        let test = try TestDatabase(TestFeed(notes), TestFeed(notes.merging(translations) { $1 }))
        try test.expectRefusal("\"b\" translates \"Slow\" in notes.txt") {
            try test.database.export(ExportOptions(feeds: ["a", "b"]), to: test.folder["out"])
        }
    }

    @Test func anAttributionOfAWholeFeedGoesToItsAgencies() throws {
        var feed = TestFeed.twoAgencies
        feed.files["attributions.txt"] = Array("attribution_id,route_id,organization_name\nall,,Town\none,u,Depot".utf8)
        feed.files["translations.txt", default: []] += "\nattributions,organization_name,de,Stadt,all,".utf8
        let merged = try TestDatabase.merge(feed, TestFeed(["attributions.txt": "organization_name\nCounty"]))
        #expect(
            try merged.list("organization_name, attribution_id, agency_id, route_id", of: "attributions")
                == "County|∅|X|∅ Depot|one|∅|u Town|all:B|B|∅ Town|all|M|∅")
        #expect(try merged.list("record_id", of: "translations WHERE translation = 'Stadt'") == "all all:B")
    }

    @Test func aFilterCutsEachFeedAndMayLeaveOneOut() throws {
        let test = try TestDatabase(.twoAgencies, TestFeed())
        let buses = try test.exported(ExportOptions(feeds: ["a", "b"], filter: FeedFilter(modes: [.bus])))
        #expect(try buses.copy.list("trip_id", of: "trips") == "T b1")
        let metro = try test.exported(ExportOptions(feeds: ["a", "b"], filter: FeedFilter(routes: ["U1"])))
        #expect(metro.summary.warnings == ["no trip of \"b\" passes the filter, so that feed is left out"])
    }

    @Test func idsInUnknownFilesFollowTheirRows() throws {
        let feed = TestFeed([
            "fare_attributes.txt": "fare_id,price,currency_type,payment_method,transfers\nf,2,EUR,0,0",
            "discounts.txt": "fare_id,rider_category_id,direction_id\nf,child,0",
            "sheets.txt": "sheet_id,parent_sheet_id,start_stop_id,realtime_trip_id\n1,,A,T\n2,1,B,",
            "sheet_stops.txt": "stop_id,sheet_id\nA,2",
            "translations.txt": "table_name,field_name,language,translation,record_id\nsheets,title,de,Blatt,2",
        ])
        let (summary, merged) = try TestDatabase(feed, feed).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(
            try merged.list("fare_id, rider_category_id, direction_id", of: "discounts") == "b:f|b:child|0 f|child|0")
        #expect(
            try merged.list("sheet_id, parent_sheet_id, start_stop_id, realtime_trip_id", of: "sheets")
                == "1|∅|A|T 2|1|B|∅ b:1|∅|b:A|T b:2|b:1|b:B|∅")
        #expect(try merged.list("stop_id, sheet_id", of: "sheet_stops") == "A|2 b:A|b:2")
        #expect(try merged.list("record_id", of: "translations") == "2 b:2")
        #expect(summary.warnings.count == 1 && summary.warnings[0].contains("ids in realtime_trip_id of sheets.txt, "))
    }

    @Test(arguments: [("EN", "en", "EN"), ("en-US", "EN-ca", "en"), ("en", "fr", "mul"), ("", "fr", "fr")])
    func theLanguageAndContactsAreThoseOfAll(first: String, second: String, language: String) throws {
        let header = "feed_publisher_name,feed_lang,feed_contact_email,feed_contact_url"
        let merged = try TestDatabase.merge(
            TestFeed(["feed_info.txt": "\(header)\nRail,\(first),,https://rail.example"]),
            TestFeed(["feed_info.txt": "\(header)\nBus,\(second),a@bus.example,https://bus.example"]))
        #expect(try merged.list(header, of: "feed_info") == "Rail|\(language)|a@bus.example|https://rail.example")
    }

    @Test func staleDatesGiveWayToThoseOfTheService() throws {
        func feed(validOn dates: String) -> TestFeed {
            TestFeed(["feed_info.txt": "feed_start_date,feed_end_date\n\(dates)"])
        }
        let merged = try TestDatabase.merge(feed(validOn: "20100101,20101231"), feed(validOn: "20260101,20261231"))
        #expect(try merged.list("feed_start_date, feed_end_date", of: "feed_info") == "20200101|20991231")
    }
}
