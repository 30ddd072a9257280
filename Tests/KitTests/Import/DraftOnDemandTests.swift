import TestSupport
import Testing
import TransitKit

/// Feeds in the drafts of GTFS-Flex, where `stop_id` names a zone, a group or an area.
struct DraftOnDemandTests {
    let test: TestDatabase

    init() throws {
        test = try TestDatabase()
    }

    /// It has the zones `north` and `south`. Each call is a `stop_id` and a `stop_sequence` of trip `T`.
    private func draft(_ calls: String..., files: [String: String?] = [:]) -> TestFeed {
        let zones = [("north", 53), ("south", 51)].map { id, latitude in
            """
            {"type": "Feature", "id": "\(id)", "properties": {}, "geometry": {"type": "Polygon", "coordinates":
            [[[13, \(latitude)], [14, \(latitude)], [14, \(latitude + 1)], [13, \(latitude)]]]}}
            """
        }
        let header =
            "trip_id,stop_id,stop_sequence,arrival_time,departure_time,start_pickup_dropoff_window,"
            + "end_pickup_dropoff_window,pickup_type,drop_off_type,shape_dist_traveled\n"
        let rows = calls.map {
            "T,\($0)," + ($0.first?.isUppercase == true ? "9:00:00,9:00:00,,,,,\n" : ",,9:00:00,17:00:00,2,2,0\n")
        }
        let own: [String: String?] = [
            "locations.geojson": #"{"type": "FeatureCollection", "features": [\#(zones.joined(separator: ","))]}"#,
            "stop_times.txt": header + rows.joined(),
        ]
        return TestFeed(own.merging(files) { $1 })
    }

    private func calls() throws -> [String] {
        try test.rows(
            """
            SELECT stop_sequence, coalesce('stop ' || stop_id, 'zone ' || location_id, 'group ' || location_group_id)
            FROM stop_times ORDER BY 1
            """)
    }

    private func errorsOfExport() throws -> [String] {
        _ = try test.database.export(to: test.folder["out.zip"])
        return try FeedValidator().validate(test.folder["out.zip"]).findings.filter { $0.severity == .error }.map(
            \.code)
    }

    @Test func aZoneKeepsItsPlaceAmongStopsAndItsWindow() throws {
        let summary = try test.add(draft("A,10", "north,20", "north,20", "Z,25", "B,30"))
        #expect(summary.briefNotices == ["draft_on_demand stop_times.txt 1 0", "unknown_stop stop_times.txt 1 5"])
        #expect(try calls() == ["10|stop A", "20|zone north", "21|zone north", "31|stop B"])
        #expect(try test.rows("SELECT max(end_pickup_drop_off_window) FROM stop_times") == ["17:00:00"])
        #expect(try errorsOfExport() == [])
    }

    @Test func aGroupListsItsMembersInItsOwnFile() throws {
        let groups = "location_group_id,location_id,location_group_name\nvale,A,\nvale,south,The Vale\nvale,B,\n"
        #expect(try test.add(draft("vale,1", files: ["location_groups.txt": groups])).skippedRows == 0)
        #expect(try calls() == ["1|group vale", "2|zone south", "3|group vale", "4|zone south"])
        #expect(
            try test.rows("SELECT location_group_id, location_group_name FROM location_groups") == ["vale|The Vale"])
        #expect(try test.rows("SELECT stop_id FROM location_group_stops") == ["A", "B"])
        #expect(try errorsOfExport() == [])
    }

    @Test func anAreaBecomesAGroupOrItsZones() throws {
        let files: [String: String?] = [
            "areas.txt": "area_id,area_name\ntown,Town\nland,Land\n",
            "stop_areas.txt": "area_id,stop_id\ntown,C\nland,north\nland,south\n",
        ]
        #expect(try test.add(draft("land,1", "town,2", files: files)).skippedRows == 0)
        #expect(try calls() == ["1|zone north", "2|zone south", "3|group town"])
        #expect(try test.rows("SELECT location_group_id, stop_id FROM location_group_stops") == ["town|C"])
        #expect(try test.rows("SELECT area_id, stop_id FROM stop_areas") == ["town|C"])
        #expect(try errorsOfExport() == [])
    }

    @Test func aStopOutranksAnAreaOfTheSameID() throws {
        let files: [String: String?] = ["areas.txt": "area_id\nA\n", "stop_areas.txt": "area_id,stop_id\nA,C\n"]
        try test.add(draft("A,1", "B,2", files: files))
        #expect(try calls() == ["1|stop A", "2|stop B"])
    }
}
