import TestSupport
import Testing
import TransitKit

@Suite struct MergeTests {
    private func database(_ first: TestFeed, _ second: TestFeed) throws -> TestDatabase {
        let test = try TestDatabase()
        try test.add(first, named: "a")
        try test.add(second, named: "b")
        return test
    }

    private func merge(_ first: TestFeed, _ second: TestFeed) throws -> TestDatabase {
        try database(first, second).exported(ExportOptions(feeds: ["a", "b"])).copy
    }

    private func feed(inZone zone: String) -> TestFeed {
        TestFeed(["agency.txt": "agency_name,agency_timezone\nOnly,\(zone)", "routes.txt": "route_id,route_type\nR,3"])
    }

    @Test func idsThatCollideArePrefixedWhereverTheyStand() throws {
        let (summary, merged) = try database(.twoAgencies, .twoAgencies).exported(ExportOptions(feeds: ["a", "b"]))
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
        #expect(try merge(first, second).list("route_id, route_desc", of: "routes") == "R|∅ S|∅ b:R|∅ b:b:R|Second")
    }

    @Test func anAgencyWithNoIDGetsOneAndAZoneMayHaveTwoNames() throws {
        let merged = try merge(feed(inZone: "America/Los_Angeles"), feed(inZone: "US/Pacific"))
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
            try merge(marked, plain).list("stop_id, timepoint", of: "stop_times") == "A|0 C|∅ b:A|1 b:B|∅ b:C|1")
    }

    @Test func thePublisherThatStandsForAllIsNamed() throws {
        let published = TestFeed([
            "feed_info.txt": "feed_publisher_name,feed_publisher_url,feed_lang\nRail,https://example.org,en"
        ])
        let (summary, _) = try database(TestFeed(), published).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(summary.warnings == ["feed_info.txt can name only one publisher, and names \"Rail\" for all"])
    }

    @Test func mixedZonesAreRefused() throws {
        let test = try database(feed(inZone: "Europe/Riga"), feed(inZone: "Europe/Vilnius"))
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
        let merged = try merge(.twoAgencies, other)
        #expect(try merged.list("route_id, network_id", of: "route_networks") == "R|n b|over u|under")
        #expect(try merged.list("DISTINCT network_id", of: "routes") == "∅")
        #expect(
            try merged.list(
                "table_name, field_name, language, field_value", of: "translations WHERE translation = 'Erle'")
                == "stops|stop_name|de|Alder")
    }

    @Test func aFilterCutsEachFeedAndMayLeaveOneOut() throws {
        let test = try database(.twoAgencies, TestFeed())
        let buses = try test.exported(ExportOptions(feeds: ["a", "b"], filter: FeedFilter(modes: [.bus])))
        #expect(try buses.copy.list("trip_id", of: "trips") == "T b1")
        let metro = try test.exported(ExportOptions(feeds: ["a", "b"], filter: FeedFilter(routes: ["U1"])))
        #expect(metro.summary.warnings == ["no trip of \"b\" passes the filter, so that feed is left out"])
    }
}
