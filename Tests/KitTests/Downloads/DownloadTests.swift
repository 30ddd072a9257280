import Synchronization
import TestSupport
import Testing
import TransitKit

extension TestFeed {
    /// The plain feed with another name for its route.
    static func withRoute(_ name: String) -> TestFeed {
        TestFeed(["routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,\(name),3\n"])
    }
}

extension TestDatabase {
    @discardableResult
    func download(
        _ url: String, named name: String? = nil, headers: [String: String] = [:],
        configure: (inout ImportOptions) -> Void = { _ in }
    ) throws -> ImportSummary.Status {
        var (options, download) = (ImportOptions(name: name), DownloadOptions(headers: headers))
        configure(&options)
        download.retries = 0
        return try database.importFeed(from: url, options: options, download: download).status
    }

    func routeNames() throws -> [String] { try rows("SELECT route_short_name FROM routes ORDER BY feed") }
}

extension TestServer {
    var sentETags: [String?] { requests.map { $0.headers["if-none-match"] } }
}

@Suite struct DownloadTests {
    private typealias Reply = TestServer.Reply

    @Test func anUnchangedFeedCostsOneRequestAndNoWrite() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "\"1\""))
        let first = try test.database.importFeed(from: server.url())
        let bytes = try test.folder.read("transit.db")
        let second = try test.database.importFeed(from: server.url())
        #expect([first.status, second.status] == [.imported, .unchanged])
        #expect(second.rows == first.rows)
        #expect(server.sentETags == [nil, "\"1\""])
        #expect(try test.folder.read("transit.db") == bytes)
        #expect(test.folder.names == ["transit.db"])
    }

    @Test func aNewETagOnTheSameContentIsSaved() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "a"))
        try test.download(server.url())
        try server.serve(TestFeed(), etag: "b")
        #expect(try [test.download(server.url()), test.download(server.url())] == [.unchanged, .unchanged])
        #expect(server.sentETags == [nil, "a", "b"])
    }

    @Test func anotherURLOtherOptionsOrForceDownloadAfresh() throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "a"))
        try test.download(server.url())
        #expect(try test.download(server.url("/moved.zip")) == .unchanged)
        #expect(try test.rows("SELECT source FROM _feeds") == [server.url("/moved.zip")])
        #expect(try test.download(server.url("/moved.zip")) { $0.force = true } == .imported)
        #expect(try test.download(server.url("/moved.zip")) { $0.strict = true } == .imported)
        #expect(server.sentETags == [nil, nil, nil, nil])
    }

    @Test(arguments: [
        (Reply(404), "status 404"), (Reply(503), "status 503"), (Reply(), "it is empty"),
        (Reply(body: Array("<!DOCTYPE html><p>Sign in".utf8)), "looks like an HTML"),
        (Reply(headers: ["Content-Length": "90"], body: Array("PK\u{3}\u{4}".utf8)), "cut off after 4 of 90 bytes"),
        (Reply(headers: ["Content-Length": nil], body: Array("PK\u{3}\u{4}".utf8)), "cut short"),
    ])
    private func aFailureNamesItsCauseAndChangesNothing(reply: Reply, cause: String) throws {
        let (test, server) = (try TestDatabase(TestFeed()), try TestServer(reply))
        let bytes = try test.folder.read("transit.db")
        let error = try #require(throws: TransitError.self) {
            try test.download(server.url("/feed.zip?key=secret"), headers: ["X-Key": "secret"])
        }
        #expect(error.message.contains(cause) && error.message.contains(server.url("/feed.zip?key=***")))
        #expect(!error.description.contains("secret") && !error.advice.isEmpty)
        #expect(try test.folder.read("transit.db") == bytes)
        #expect(test.folder.names == ["transit.db"])
    }

    @Test func headersAreNeitherStoredNorPassedOn() throws {
        let (test, mirror) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "a"))
        let server = try TestServer(.redirect(to: mirror.url()))
        let statuses = try (1...2).map { _ in try test.download(server.url(), headers: ["X-Key": "secret"]) }
        #expect(statuses == [.imported, .unchanged])
        #expect(server.requests.map { $0.headers["x-key"] } == ["secret", "secret"])
        #expect(mirror.requests.map { $0.headers["x-key"] } == [nil, nil])
        #expect(mirror.sentETags == [nil, "a"])
        #expect(try !String(decoding: test.folder.read("transit.db"), as: UTF8.self).contains("secret"))
    }

    @Test func aForeignFileIsRefusedBeforeAnyRequest() throws {
        let (test, server) = (try TestDatabase(), try TestServer(Reply(404)))
        try test.folder.write("transit.db", "These are somebody's notes.".utf8)
        #expect(#expect(throws: TransitError.self) { try test.download(server.url()) }?.code == .database)
        #expect(server.requests.isEmpty)
    }

    @Test func otherSchemesAreRefused() throws {
        let error = #expect(throws: TransitError.self) { try TestDatabase().download("ftp://me:secret@127.0.0.1/a") }
        #expect(error?.message == "only http and https URLs can be fetched, not ftp")
    }

    @Test func progressRisesToOne() async throws {
        let (test, server) = (try TestDatabase(), try TestServer(serving: TestFeed(), etag: "a"))
        for _ in 1...2 {
            let reports = Mutex<[Double]>([])
            try await test.database.importFeed(from: server.url()) { step in
                reports.withLock { $0.append(step.fraction) }
            }
            let fractions = reports.withLock { $0 }
            #expect(fractions == fractions.sorted() && fractions.last == 1)
        }
    }

    @Test func cancellingTheTaskLeavesNothingBehind() async throws {
        let test = try TestDatabase()
        let server = try TestServer(Reply(headers: ["Content-Length": "90"], body: [0], hangs: true))
        let (reports, continuation) = AsyncStream.makeStream(of: ImportProgress.self)
        let task = Task { try await test.database.importFeed(from: server.url()) { continuation.yield($0) } }
        let report = await reports.first { $0.completedBytes == 1 }
        #expect(report?.file == "download" && report?.totalBytes == 90)
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(test.folder.names.isEmpty)
    }
}
