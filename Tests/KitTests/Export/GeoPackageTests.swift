import TestSupport
import Testing
import TransitKit

@Suite struct GeoPackageTests {
    /// A package in the place of a test's database, where `rows` reads it.
    private func package(of feed: TestFeed, filter: FeedFilter = FeedFilter()) throws -> TestDatabase {
        let (test, package) = (try TestDatabase(feed), try TestDatabase())
        try test.database.export(ExportOptions(filter: filter), to: test.folder["out.gpkg"])
        try package.folder.write("transit.db", test.folder.read("out.gpkg"))
        #expect(try package.rows("PRAGMA integrity_check") == ["ok"])
        return package
    }

    @Test func tablesAreTypedIndexedAndListed() throws {
        let package = try package(of: .twoAgencies)
        #expect(try package.rows("PRAGMA application_id") == ["1196444487"])
        #expect(
            try package.list("table_name, geometry_type_name", of: "gpkg_geometry_columns")
                == "routes|MULTILINESTRING shapes|LINESTRING stops|POINT")
        #expect(try package.list("min_y, max_y", of: "gpkg_contents WHERE table_name = 'stops'") == "52.4|52.7")
        #expect(try package.list("seq", of: "sqlite_sequence WHERE name = 'shapes'") == "2")
        #expect(try package.list("DISTINCT start_date", of: "calendar") == "2026-01-01")
        #expect(try package.list("price, typeof(price)", of: "fare_attributes WHERE fare_id = 'bus'") == "1.5|real")
        #expect(
            try package.list("departure_time, departure_seconds", of: "stop_times WHERE trip_id = 'u2'")
                == "24:30:00|88200 24:42:00|88920")
        #expect(try package.list("shape_id, length_m", of: "shapes") == "sb|11120.0 su|11120.0")
        #expect(
            try package.list("stop_id", of: "stops JOIN rtree_stops_geom ON id = fid WHERE miny > 52.55")
                == "north unused")
        #expect(
            try package.rows("EXPLAIN QUERY PLAN SELECT * FROM stop_times WHERE stop_id = 'x'")[0].contains("INDEX"))
    }

    @Test func aPointIsAHeaderAndWellKnownBinary() throws {
        let package = try package(
            of: TestFeed(["stops.txt": "stop_id,stop_lat,stop_lon,fid\nA,2,1,mine\nB,,,\nC,0,0,"]))
        let point = "47500001E6100000" + "0101000000" + "000000000000F03F" + "0000000000000040"
        #expect(try package.list("stop_id, hex(geom), fid_", of: "stops") == "A|\(point)|mine B||∅ C||∅")
    }

    @Test func aRouteWithNoShapeRunsFromStopToStop() throws {
        // The header with its envelope, one line in a collection, and three positions.
        #expect(try package(of: TestFeed()).list("length(geom)", of: "routes") == "\(40 + 9 + 9 + 3 * 16)")
    }

    @Test func linesAreCutAtTheAntimeridian() throws {
        let package = try package(
            of: TestFeed([
                "stops.txt": "stop_id,stop_lat,stop_lon\nA,-17,179.5\nB,-17,179.75\nC,-17,-179.5",
                "shapes.txt": """
                shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence
                across,-17,179.5,1
                across,-17,-179.5,2
                beside,-17,179.5,1
                beside,-17,179.75,2
                """,
            ]))
        #expect(try package.list("DISTINCT geometry_type_name", of: "gpkg_geometry_columns") == "MULTILINESTRING POINT")
        // The number of lines follows the header, the byte order and the type.
        let lines = "hex(substr(geom, 46, 1)), minx, maxx"
        #expect(
            try package.list("shape_id, \(lines)", of: "shapes JOIN rtree_shapes_geom ON id = fid")
                == "across|02|-180.0|180.0 beside|01|179.5|179.75")
        #expect(try package.list(lines, of: "routes JOIN rtree_routes_geom ON id = fid") == "02|-180.0|180.0")
    }

    @Test func aFilterCutsItToo() throws {
        let package = try package(of: .twoAgencies, filter: FeedFilter(modes: [.bus]))
        #expect(
            try package.list("route_id, miny < 52.41, maxy < 52.51", of: "routes JOIN rtree_routes_geom ON id = fid")
                == "b|1|1")
    }
}
