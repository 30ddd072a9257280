import Foundation
import TestSupport
import Testing

@Suite struct FindCommandTests {
    private let shell: Shell
    private let feeds: TestServer
    private let list: TestServer
    private let environment: [String: String]

    init() throws {
        (shell, feeds) = try (Shell(), TestServer(serving: TestFeed()))
        list = try TestServer(.init(body: TestCatalog.bytes(on: feeds)))
        environment = ["TRANSIT_CATALOG": list.url("/feeds.csv")]
    }

    @discardableResult
    private func transit(_ words: String...) throws -> Outcome {
        try shell.transit(words, environment: environment)
    }

    private func ageCopy(days: Int) throws {
        try shell.script("touch -d '\(days) days ago' $XDG_CACHE_HOME/transit/*").expectSuccess()
    }

    @Test(arguments: [["berlin"], ["52.52,13.405"], ["52.52,", "13.405"], ["52.52", "13.405"]])
    func aRowHasWhatAnImportNeeds(words: [String]) throws {
        let outcome = try shell.transit(["find"] + words + ["--catalog", list.url(), "--limit", "1"])
        #expect(
            try outcome.values("id", "municipality", "url", "license_url", "status")
                == ["mdb-782 Berlin \(feeds.url("/mdb-782.zip")) \(feeds.url("/terms")) active"])
        let row = try #require(outcome.rows().first)
        #expect(row["realtime_urls"] as? [String] == [feeds.url("/trips.pb")] && row["needs_key"] as? Bool == false)
        #expect(feeds.requests.isEmpty && shell.folder.names.isEmpty)
    }

    @Test func theListIsKeptForAWeek() throws {
        try transit("find", "berlin").expectSuccess()
        try ageCopy(days: 6)
        #expect(try transit("find", "berlin").errors.isEmpty && list.requests.count == 1)
        try ageCopy(days: 8)
        #expect(try transit("find", "berlin").errors.isEmpty && list.requests.count == 2)
        try transit("import", "mdb-782").expectSuccess()
        #expect(list.requests.count == 2)
    }

    @Test(arguments: [TestServer.Reply(503), TestServer.Reply(body: Array("<html>Log in</html>".utf8))])
    func anOlderCopyStandsIn(failure: TestServer.Reply) throws {
        try transit("find", "berlin").expectSuccess()
        try ageCopy(days: 30)
        list.answer { _ in failure }
        for _ in 1...2 {
            let outcome = try transit("find", "vbb")
            #expect(try outcome.values("id") == ["mdb-782"] && outcome.errors.contains("from 30 d ago"))
        }
        #expect(list.requests.count == 3)
    }

    @Test func aDamagedCopyIsFetchedAgain() throws {
        try transit("find", "vbb").expectSuccess()
        try shell.script("truncate -s 9 $XDG_CACHE_HOME/transit/*").expectSuccess()
        #expect(try transit("find", "vbb").values("id") == ["mdb-782"] && list.requests.count == 2)
    }

    @Test func withNoCopyAFailureIsAnError() throws {
        list.answer { _ in .init(404) }
        try transit("find", "berlin").expectFailure(1, saying: "404")
        try transit("find", "berlin", "--catalog", Repository.fixture("demo/stops.txt"))
            .expectFailure(1, saying: "not a list of feeds")
    }

    @Test func aFileOutranksAnIDAndAMissingOneFetchesNothing() throws {
        _ = try TestFeed().write(in: shell.folder, as: "mdb-782")
        #expect(try transit("import", "mdb-782").object()["feed"] as? String == "default")
        for name in ["mdb-782.zip", "feed-2026"] { try transit("import", name).expectFailure(1, saying: name) }
        #expect(list.requests.isEmpty && feeds.requests.isEmpty)
    }

    @Test func thePublishersHeadersDoNotGoToTheList() throws {
        try transit("import", "mdb-30", "--header", "ApiKey: secret").expectSuccess()
        #expect((list.requests + feeds.requests).map { $0.headers["apikey"] } == [nil, "secret"])
    }

    @Test(arguments: [("mdb-21", ["/alerts.pb", "/bus.pb?kind=trips&api_key=YOUR_KEY"]), ("mdb-22", ["/rail.pb"])])
    func theCommandsForAKeyCanBePasted(id: String, paths: [String]) throws {
        let notes = try transit("import", id, "--db", "my city.db").expectSuccess().errors
        #expect(notes.contains(feeds.url("/register")))
        let commands = notes.matches(of: /: ((?:export|transit) .*)/).map(\.1)
        try shell.script(commands.joined(separator: "\n")).expectSuccess()
        let live = feeds.requests.dropFirst()
        #expect(live.map(\.path).sorted() == paths)
        #expect(live.allSatisfy { $0.headers["x-api-key"] == (id == "mdb-22" ? "YOUR_KEY" : nil) })
    }
}
