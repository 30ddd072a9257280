import Foundation
import TestSupport
import Testing
import TransitKit
import TransitStore

/// Fixtures/formats has Fixtures/demo as each version of the format stored it, with one saved stop.
struct StoredFormatTests {
    @Test(arguments: 1...Store.migrator.currentVersion)
    func everyVersionOpensWhole(version: Int) throws {
        let store = try TestDatabase()
        try FileManager.default.copyItem(atPath: Repository.fixture("formats/\(version).db"), toPath: store.path)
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
        // A change to the schema without a migration shows here.
        let schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
        #expect(try store.rows(schema) == fresh.rows(schema))
        #expect(try store.add(TestFeed(), named: "second").status == .imported)
    }
}
