import Foundation
import TestSupport
import Testing
import TransitKit
import TransitStore

/// Fixtures/formats has Fixtures/demo as each version of the format stored it, with one saved stop.
struct StoredFormatTests {
    @Test(arguments: 1...Store.migrator.currentVersion)
    func everyVersionOpensWhole(version: Int) throws {
        let store = try TestDatabase(format: version)
        let before = try store.bytes
        #expect(try store.rows("PRAGMA user_version") == ["\(version)"])

        let at = try Moment(parsing: "2026-05-10 00:01")
        let next = try store.database.departures(DepartureQuery(stop: "@home", at: at, limit: 2)).rows
        #expect(
            next.map { "\($0.departsAt) \($0.tripID)" } == [
                "2026-05-10T00:05:00+02:00 u1-east", "2026-05-10T00:07:00+02:00 u1-west",
            ])
        #expect(try store.database.search(SearchQuery("fahr")).rows.map(\.id) == ["pier"])
        let pier = Coordinate(latitude: 52.49, longitude: 13.42)
        #expect(try store.database.stops(StopQuery(near: pier)).rows.map(\.id) == ["pier"])
        #expect(try store.database.path(ofTrip: "u1-east").count == 5)

        let fresh = try TestDatabase(fixture: "demo")
        #expect(try store.dump() == fresh.dump())
        #expect(try store.bytes == before, "a query never writes")

        #expect(try store.add(TestFeed(), named: "second").status == .imported)
        #expect(try store.database.savedStops().rows.map(\.name) == ["home"])
        // A change to a migration, or to an index or a view without one, shows here.
        #expect(try store.schema == fresh.schema)
    }

    /// The rows are those that format 3 gave for 407 m of street east from `west`, and 111 m of steps north from there.
    @Test(arguments: 2...3)
    func earlierStreetsOpenWholeAndOutliveAnotherRegion(version: Int) throws {
        let store = try TestDatabase(format: version)
        try store.rows("INSERT INTO _streets VALUES ('old.pbf', 0, 517, 52.4985, 13.392, 52.4995, 13.398)")
        try store.rows(
            """
            INSERT INTO _street_tiles VALUES
                (1139956791, 4, X'03000000', X'01000200aa27020102000300aa27020103000000aa270201',
                    X'c41a800dc41a5c13c41a5c13c41a3819c41a3819c41a141f'),
                (1139956792, 3, X'03000000', X'00000100aa27020101000200702b0200', X'c41a14ffc41af004c41af004ac1ef004')
            """)
        let top = JourneyPlace.point(Coordinate(latitude: 52.4995, longitude: 13.398))
        #expect(try store.metersOnFoot(from: "west", to: top) == 520)
        var other = TestStreets()
        other.add([13.43, 13.44].map { Coordinate(latitude: 52.482, longitude: $0) })
        #expect(try store.add(other).stopsOnStreets == 2)
        #expect(try store.metersOnFoot(from: "west", to: top) == 520)
    }

    @Test func theCurrentFormatsFileHasTheSchemaOfANewOne() throws {
        #expect(try TestDatabase(format: StoredFormat.current.rawValue).schema == TestDatabase(fixture: "demo").schema)
    }

    @Test(
        arguments: [
            { try $0.database.removeFeed(named: "default") },
            { try $0.database.compact() },
            { try $0.add(TestFeed()) { $0.force = true } },
        ] as [@Sendable (TestDatabase) throws -> Void])
    func theFirstWriteMigrates(write: @Sendable (TestDatabase) throws -> Void) throws {
        let store = try TestDatabase(format: 1)
        try write(store)
        #expect(try store.rows("PRAGMA user_version") == ["\(StoredFormat.current.rawValue)"])
        #expect(try store.schema == TestDatabase(fixture: "demo").schema)
        #expect(try store.rows("SELECT name FROM _saved_stops") == ["home"])
    }

    @Test func savingAndForgettingMigrate() throws {
        let (saved, forgotten) = (try TestDatabase(format: 1), try TestDatabase(format: 1))
        try saved.database.save(stop: "pier", as: "work")
        try forgotten.database.forgetStop(named: "home")
        for store in [saved, forgotten] {
            #expect(try store.rows("PRAGMA user_version") == ["\(StoredFormat.current.rawValue)"])
            #expect(try store.schema == TestDatabase(fixture: "demo").schema)
        }
    }

    @Test func sqlHasTodaysViewsWithoutAWrite() throws {
        let (store, fresh) = (try TestDatabase(format: 1), try TestDatabase(fixture: "demo"))
        let before = try store.bytes
        #expect(throws: TransitError.self) { try store.database.sql(SQLQuery("SELEC 1")) }
        for sql in ["SELECT count(*) FROM run_stop_times", "SELECT count(*) FROM shapes WHERE shape_pt_lat > '52'"] {
            let count = try #require(try store.database.sql(SQLQuery(sql)).rows.first?.values.first)
            #expect(try count != 0 && count == fresh.database.sql(SQLQuery(sql)).rows.first?.values.first)
        }
        #expect(try store.database.schema().rows == fresh.database.schema().rows)
        #expect(try store.bytes == before)
    }

    @Test func aUsersTableKeepsANameThatALaterViewWants() throws {
        let store = try TestDatabase(format: 1)
        try store.rows("CREATE TABLE run_stop_times AS SELECT 'mine' AS x")
        #expect(try store.database.sql(SQLQuery("SELECT * FROM run_stop_times")).rows.map(\.values) == [["mine"]])
        try store.add(TestFeed(), named: "second")
        #expect(try store.rows("SELECT * FROM run_stop_times") == ["mine"])
    }

    @Test func anOpenReaderFollowsAMigrationAndRefusesALaterFormat() throws {
        let store = try TestDatabase(format: 1)
        #expect(try store.database.savedStops().rows.map(\.name) == ["home"])
        try TransitDatabase(path: store.path).save(stop: "pier", as: "work")
        #expect(try store.database.savedStops().rows.map(\.name) == ["home", "work"])
        try store.rows("PRAGMA user_version = 99")
        try store.expectRefusal("has format 99") { try store.database.savedStops() }
    }

    @Test func aWriteThatFailsOrHasNothingToDoLeavesTheFileAsItWas() throws {
        let store = try TestDatabase(format: 1)
        try store.expectRefusal("no feed named") { try store.database.removeFeed(named: "other") }
        try store.expectRefusal("no stop times") { try store.add(TestFeed(["stop_times.txt": TestFeed.stopTimes()])) }
        try store.expectRefusal("@work") { try store.database.forgetStop(named: "work") }
        let before = try store.bytes
        let future = TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20980101,20991231")])
        #expect(try store.add(future, named: "default").status == .deferred)
        try store.database.export(to: store.folder["feed.zip"])
        try store.database.compact(output: store.folder["copy.db"])
        #expect(try store.bytes == before)
    }

    @Test func aCopyToShipMatchesColumnsByName() throws {
        let (store, copy) = (try TestDatabase(format: 1), try TestDatabase())
        try store.rows("ALTER TABLE _routes RENAME COLUMN route_url TO swapped")
        try store.rows("ALTER TABLE _routes RENAME COLUMN route_color TO route_url")
        try store.rows("ALTER TABLE _routes RENAME COLUMN swapped TO route_color")
        try store.database.compact(output: copy.path)
        #expect(try copy.rows("SELECT route_color, route_url FROM routes WHERE route_id = 'u1'") == ["∅|2E8B57"])
        #expect(try copy.rows("SELECT importer_version FROM _feeds") == ["1"])
    }

    @Test func realtimeSourcesOutliveImportsAndAreNotShipped() throws {
        let (store, copy) = (try TestDatabase(TestFeed()), try TestDatabase())
        try store.rows("INSERT INTO _realtime_sources VALUES ('default', 0, 'live.pb', NULL)")
        try store.add(TestFeed()) { $0.force = true }
        try store.rows("UPDATE _feeds SET validators_url = 'https://example.org/?key=secret'")
        try store.database.compact(output: copy.path)
        #expect(try store.rows("SELECT source FROM _realtime_sources") == ["live.pb"])
        #expect(try copy.rows("SELECT source FROM _realtime_sources") == [])
        #expect(try copy.rows("SELECT validators_url FROM _feeds") == ["∅"])
    }

    @Test func aFeedThatAnotherImporterReadIsReadAgain() throws {
        let store = try TestDatabase(TestFeed())
        try store.rows("UPDATE _feeds SET importer_version = 0")
        #expect(try store.add(TestFeed()).status == .imported)
        #expect(try store.add(TestFeed()).status == .unchanged)
    }

    @Test func aFeedThatAnotherImporterReadIsDownloadedAgain() throws {
        let (store, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "\"one\""))
        try store.database.importFeed(from: server.url("/feed.zip"))
        try store.rows("UPDATE _feeds SET importer_version = 0")
        #expect(try store.database.updateFeeds().map(\.summary?.status) == [.imported])
        #expect(try store.database.updateFeeds().map(\.summary?.status) == [.unchanged])
    }
}

extension TestDatabase {
    convenience init(format version: Int) throws {
        try self.init()
        try FileManager.default.copyItem(atPath: Repository.fixture("formats/\(version).db"), toPath: path)
    }

    fileprivate var bytes: [UInt8] {
        get throws { try folder.read("transit.db") }
    }

    fileprivate var schema: [String] {
        get throws {
            try rows("SELECT name, sql FROM sqlite_master ORDER BY name") + rows("SELECT * FROM sqlite_stat1").sorted()
        }
    }
}
