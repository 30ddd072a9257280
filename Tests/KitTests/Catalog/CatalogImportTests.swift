import TestSupport
import Testing
import TransitKit

struct CatalogImportTests {
    private let store: TestDatabase
    private let server: TestServer
    private let catalog: MobilityCatalog

    init() throws {
        (store, server) = try (TestDatabase(), TestServer(serving: TestFeed()))
        catalog = MobilityCatalog(source: try store.folder.write("list.csv", TestCatalog.bytes(on: server)))
    }

    @discardableResult
    private func add(_ id: String, name: String? = nil, headers: [String: String] = [:]) throws -> CatalogImport {
        try store.database.importFeed(
            id: id, catalog: catalog, options: ImportOptions(name: name), download: DownloadOptions(headers: headers))
    }

    private func refusal(_ id: String) throws -> TransitError {
        try #require(#expect(throws: TransitError.self) { try add(id) })
    }

    private func remembered() throws -> [String] {
        try store.database.realtimeSources().rows.map(\.source)
    }

    @Test func redirectsLeadToThePublishersNewestFeed() async throws {
        let outcome = try await store.database.importFeed(id: "mdb-3", catalog: catalog)
        #expect(outcome.feed.id == "mdb-782" && outcome.summary.feed == "vbb")
        #expect(server.requests.map(\.path) == ["/mdb-782.zip"])
        #expect(try remembered() == [server.url("/trips.pb")])
    }

    @Test func redirectsThatGoRoundEnd() throws {
        #expect(try add("mdb-41").feed.id == "mdb-41")
    }

    @Test func aSplitFeedOffersItsParts() throws {
        let error = try refusal("mdb-24")
        #expect(error.code == .ambiguous && error.advice.map { $0.prefix(6) } == ["mdb-21", "mdb-22"])
    }

    @Test(arguments: [TestServer.Reply(404), TestServer.Reply(body: Array("<html>Moved</html>".utf8))])
    func theMirrorStandsInAndGetsNoKey(failure: TestServer.Reply) throws {
        let zip = try TestZip.pack(folder: Repository.fixture("demo"))
        server.answer { $0.path.hasPrefix("/mirror") ? TestServer.Reply(body: zip) : failure }
        let outcome = try add("mdb-30", headers: ["ApiKey": "secret"])
        #expect(server.requests.map(\.path) == ["/mdb-30.zip", "/mirror/mdb-30.zip"])
        #expect(server.requests.map { $0.headers["apikey"] } == ["secret", nil])
        #expect(outcome.summary.status == .imported && outcome.notes.last?.contains("mirror") == true)
    }

    @Test func aPublisherThatWantsAKeyIsNotAskedWithoutOne() throws {
        try add("mdb-30")
        #expect(try refusal("mdb-31").message.contains(server.url("/register")))
        #expect(server.requests.map(\.path) == ["/mirror/mdb-30.zip"])
    }

    @Test func bothFailuresAreReported() throws {
        server.answer { TestServer.Reply($0.path.hasPrefix("/mirror") ? 410 : 404) }
        let error = try refusal("mdb-782")
        #expect(error.message.contains("404") && error.advice.joined().contains("410"))
    }

    @Test func aListCannotNameFilesOrVariables() throws {
        #expect(try refusal("mdb-40").message.contains("no http or https URL"))
        try add("own-list")
        #expect(try remembered() == [server.url("/live.pb?token=public")])
    }

    @Test func aProvidersFeedsGetNamesOfTheirOwn() throws {
        let names = try ["mdb-21", "mdb-22", "mdb-23"].map { try add($0).summary.feed }
        #expect(names == ["tra-bus", "tra-light-rail", "pine-tree-lines"])
    }

    @Test func aStoredFeedKeepsItsNameAndItsSources() throws {
        try store.database.importFeed(from: server.url("/mdb-4.zip"), options: ImportOptions(name: "home"))
        try store.database.rememberRealtimeSources([server.url("/mine.pb")])
        #expect(try add("mdb-782").summary.feed == "home")
        #expect(try remembered() == [server.url("/mine.pb")])
    }

    @Test func anotherFeedOfThatNameIsKept() throws {
        try store.add(TestFeed(), named: "vbb")
        #expect(try refusal("mdb-782").code == .wouldOverwrite && server.requests.isEmpty)
        #expect(try add("mdb-782", name: "berlin").summary.feed == "berlin")
    }
}
