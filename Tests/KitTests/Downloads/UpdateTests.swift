import Foundation
import TestSupport
import Testing
import TransitKit

@Suite struct UpdateTests {
    private let future = TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20980101,20991231")])

    @Test func aFailingFeedDoesNotStopTheOthers() throws {
        let test = try TestDatabase()
        let servers = try (0..<3).map { _ in try TestServer(serving: .withRoute("old"), etag: "1") }
        for (name, server) in zip(["a", "b", "c"], servers) { try test.download(server.url("/?k=v"), named: name) }
        try test.add(.withRoute("local"), named: "d")
        servers[0].answer { _ in .init(404) }
        try servers[1].serve(.withRoute("new"), etag: "2")
        let updates = try test.database.updateFeeds()
        #expect(updates.map(\.source) == servers.map { $0.url("/?k=***") })
        #expect(updates.map(\.summary?.status) == [nil, .imported, .unchanged])
        #expect(updates.map(\.error?.code) == [.inputOutput, nil, nil])
        #expect(try test.routeNames() == ["old", "new", "old", "local"])

        let json = try JSONEncoder().encode(updates)
        #expect(String(decoding: json, as: UTF8.self).contains(#""skipped_rows":0"#))
    }

    @Test func theOptionsOfTheImportAreUsedAgain() async throws {
        var feed = TestFeed(["levels.txt": "level_id,level_index\nL,0\n"])
        let (test, server) = (try TestDatabase(), try TestServer(serving: feed, etag: "1"))
        try test.download(server.url()) { ($0.skippedFiles, $0.encoding) = (["Levels.txt"], "ISO-8859-1") }
        #expect(try await test.database.updateFeeds().map(\.summary?.status) == [.unchanged])
        feed.files["routes.txt"] = TestFeed.withRoute("%").files["routes.txt"]?.map { $0 == 0x25 ? 0xE9 : $0 }
        server.serve(zip: try TestZip.pack(feed.files), etag: "2")
        let summary = try #require(try await test.database.updateFeeds(named: "default").first?.summary)
        #expect(summary.status == .imported && summary.rows["levels"] == nil)
        #expect(try test.routeNames() == ["é"])
        #expect(server.sentETags == [nil, "1", "1"])
    }

    @Test func aFeedThatNeedsAnEncodingStaysUntilItIsGivenOne() throws {
        var feed = TestFeed.withRoute("%")
        let (test, server) = (try TestDatabase(), try TestServer(serving: feed, etag: "1"))
        try test.download(server.url())
        feed.files["routes.txt"] = feed.files["routes.txt"]?.map { $0 == 0x25 ? 0xC6 : $0 }
        server.serve(zip: try TestZip.pack(feed.files), etag: "2")
        #expect(try test.database.updateFeeds().map(\.error?.code) == [.invalidInput] && test.routeNames() == ["%"])
        _ = try test.database.updateFeeds(
            named: nil, force: false, encoding: "windows-1251", download: DownloadOptions()
        ) { _ in }
        #expect(try test.routeNames() == ["Ж"])
        #expect(try test.database.updateFeeds(force: true).map(\.summary?.status) == [.imported])
    }

    @Test func anUnnamedFeedIsNotReplacedByAnotherAgencys() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed()))
        try test.download(server.url())
        try server.serve(TestFeed(["agency.txt": "agency_name,agency_timezone\nOther,UTC\n"]))
        #expect(try test.database.updateFeeds().map(\.error?.code) == [.wouldOverwrite])
        #expect(try test.database.updateFeeds(force: true).map(\.summary?.status) == [.imported])
    }

    @Test func aDeferredFeedIsFetchedAgainUntilItIsStored() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "1"))
        try test.download(server.url())
        try server.serve(future, etag: "2")
        for _ in 1...2 { #expect(try test.database.updateFeeds().map(\.summary?.status) == [.deferred]) }
        try test.rows("UPDATE _feeds SET last_service_date = 20200102")
        #expect(try test.database.updateFeeds().map(\.summary?.status) == [.imported])
        #expect(server.sentETags == [nil, "1", nil, nil])
    }

    @Test func aDeferredImportLeavesItsURLAndOptionsForUpdates() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed()))
        try test.download(server.url("/old.zip"))
        try server.serve(future)
        #expect(try test.download(server.url("/new.zip")) { $0.strict = true } == .deferred)
        // The stored rows were not read with these options, so even the old content is imported anew.
        try server.serve(TestFeed())
        #expect(try test.database.updateFeeds().map(\.summary?.status) == [.imported])
        #expect(try test.rows("SELECT source, option_strict FROM _feeds") == [server.url("/new.zip") + "|1"])
    }

    @Test func validatorsGoOnlyToTheURLThatGaveThem() throws {
        let (old, new) = (
            try TestServer(serving: .withRoute("old"), etag: "1"), try TestServer(serving: .withRoute("new"), etag: "1")
        )
        let (test, front) = (try TestDatabase(), try TestServer(.redirect(to: old.url())))
        try test.download(front.url())
        #expect(try test.database.updateFeeds().map(\.summary?.status) == [.unchanged])
        front.answer { _ in .redirect(to: new.url()) }
        for status in [ImportSummary.Status.imported, .unchanged] {
            #expect(try test.database.updateFeeds().map(\.summary?.status) == [status])
        }
        #expect(try test.routeNames() == ["new"])
        #expect(
            old.sentETags == [nil, "1"] && new.sentETags == [nil, "1"] && front.sentETags.allSatisfy { $0 == nil })
    }

    @Test func headersGoToOneServerOnly() throws {
        let test = try TestDatabase()
        let (first, second) = (try TestServer(serving: TestFeed()), try TestServer(serving: TestFeed()))
        try test.download(first.url(), named: "a")
        try test.download(second.url(), named: "b")
        let download = DownloadOptions(headers: ["X-Key": "secret"])
        let error = #expect(throws: TransitError.self) { try test.database.updateFeeds(download: download) }
        #expect(error?.code == .invalidArgument)
        #expect(try test.database.updateFeeds(named: "b", download: download).map(\.feed) == ["b"])
        #expect(first.requests.map { $0.headers["x-key"] } == [nil])
        #expect(second.requests.map { $0.headers["x-key"] } == [nil, "secret"])
    }

    @Test(arguments: [
        (nil, "no stored feed came from a URL"), ("default", "the feed \"default\" did not come from a URL"),
        ("other", "there is no feed named \"other\""),
    ])
    func nothingToUpdateIsAnError(name: String?, message: String) throws {
        let test = try TestDatabase(TestFeed())
        #expect(#expect(throws: TransitError.self) { try test.database.updateFeeds(named: name) }?.message == message)
    }
}
