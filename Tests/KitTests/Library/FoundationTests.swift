import Foundation
import TestSupport
import Testing
import TransitFoundation
import TransitKit

struct FoundationTests {
    @Test func asksAndAnswersInDates() throws {
        let feeds = try TestDatabase(TestFeed())
        let eight = Date(timeIntervalSince1970: TimeInterval(may11(8)))
        let row = try #require(feeds.database.departures(DepartureQuery(stop: "A", at: .date(eight + 0.9))).rows.first)
        #expect(Date(row.departsAt) == eight && row.departsAt.timeZone.secondsFromGMT() == 7200)
        #expect(Timestamp(eight, in: row.departsAt.timeZone) == row.departsAt)
        #expect(CivilDate(eight, in: try #require(TimeZone(secondsFromGMT: -10 * 3600))) == CivilDate("2026-05-10"))
        let parts = row.serviceDate.dateComponents
        #expect([parts.year, parts.month, parts.day] == [2026, 5, 11])
    }

    @Test(arguments: [Double.nan, .infinity, -1e300])
    func refusesADateThatIsNoInstant(seconds: Double) throws {
        let feeds = try TestDatabase(TestFeed())
        let query = DepartureQuery(stop: "A", at: .date(Date(timeIntervalSince1970: seconds)))
        #expect(#expect(throws: TransitError.self) { try feeds.database.departures(query) }?.code == .invalidArgument)
    }

    @Test func opensFileURLsOnly() throws {
        let folder = try TemporaryFolder()
        let path = folder["mön 100%.db"]
        try TransitDatabase(path: path).importFeed(from: Repository.fixture("demo"))
        #expect(try TransitDatabase(fileURL: URL(fileURLWithPath: path)).routes().rows.count == 3)
        let message = try folder.write("a b.pb", Proto.snapshot(at: 60, []).bytes)
        #expect(try RealtimeMessage(fileURL: URL(fileURLWithPath: message)).timestamp == 60)
        let remote = try #require(URL(string: "https://example.org\(folder.path)/a%20b.pb"))
        #expect(#expect(throws: TransitError.self) { try RealtimeMessage(fileURL: remote) }?.code == .invalidArgument)
    }

    @Test func anErrorHasALocalizedDescription() throws {
        let error = try #require(throws: TransitError.self) { try Day(parsing: "soon") }
        #expect((error as any Error).localizedDescription == "\"soon\" is not a date")
        #expect(
            error.recoverySuggestion == "Write it as 2026-05-09, 20260509, 'may 9', today, tomorrow, monday or weekday."
        )
    }
}
