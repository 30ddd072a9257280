import Foundation
import TestSupport
import Testing

@Suite struct DownloadCommandTests {
    @Test func aNightlyRefreshIsQuietUntilSomethingFails() throws {
        let shell = try Shell()
        let (bus, rail) = (try TestServer(serving: TestFeed()), try TestServer(serving: TestFeed(), etag: "1"))
        try shell.transit("import", bus.url("/gtfs?key=secret"), "--name", "bus").expectSuccess()
        try shell.transit("import", rail.url(), "--name", "rail").expectSuccess()
        let quiet = try shell.transit("update")
        #expect(try quiet.values("feed", "status", "error") == ["bus unchanged ∅", "rail unchanged ∅"])
        #expect(quiet.errors.isEmpty)

        bus.answer { _ in .init(503) }
        try rail.serve(TestFeed(["levels.txt": "level_id,level_index\nL,0\n"]), etag: "2")
        let failed = try shell.transit("update", "--retries", "0", "--format", "csv")
        #expect(failed.status == 1)
        #expect(failed.lines.dropFirst().map { $0.split(separator: ",")[1] } == ["failed", "imported"])
        #expect(
            failed.errors == """
                error: bus: cannot fetch \(bus.url("/gtfs?key=***")): the server answered with status 503
                  Try again later.
                error: could not update 1 feed

                """)
        #expect(try !(failed.output + shell.transit("feeds").output).contains("secret"))
    }

    @Test func headersComeFromTheCommandLineAndFromFiles() throws {
        let (shell, server) = (try Shell(), try TestServer(serving: TestFeed()))
        try shell.folder.write("keys", "X-B:  two \r\n\r\nUser-Agent: mine\n".utf8)
        try shell.transit("import", server.url(), "--header", "X-A: one:1", "--header=@keys").expectSuccess()
        let headers = try #require(server.requests.first).headers
        #expect(["x-a", "x-b", "user-agent"].map { headers[$0] } == ["one:1", "two", "mine"])
    }

    @Test(arguments: [
        ["--header", "secret"], ["--header", "X Key: secret"], ["--header", "X-Key: secret\nX-B: 1"],
        ["--max-size", "big"], ["--max-size", "0"], ["--timeout", "0"], ["--retries", "-1"],
        ["http://127.0.0.1/second.zip?key=secret"],
    ])
    func wrongOptionsSendNothing(options: [String]) throws {
        let server = try TestServer(.init(404))
        let outcome = try Shell().transit(["import", server.url()] + options)
        outcome.expectFailure(2)
        #expect(!outcome.errors.contains("secret") && server.requests.isEmpty)
    }

    @Test func theSizeLimitNamesItsOption() throws {
        let server = try TestServer(.init(body: Array(repeating: 0, count: 1501)))
        try Shell().transit("import", server.url(), "--max-size", "1.5kB")
            .expectFailure(1, saying: "limit of 1500 bytes", "--max-size")
        #expect(server.requests.count == 1)
    }

    @Test func aSignalEndsADownloadAndLeavesNoFile() throws {
        let shell = try Shell()
        let server = try TestServer(.init(headers: ["Content-Length": "90"], body: [0], hangs: true))
        let job = try shell.start(["import", server.url(), "--progress", "json"])
        try job.wait { job.errors.contains(#""download""#) }
        job.send(SIGINT)
        #expect(try job.wait().status == 130)
        #expect(shell.folder.names.isEmpty && server.requests.count == 1)
    }

    @Test func libcurlIsLoadedOnlyForAURL() throws {
        let (shell, server) = (try Shell(), try TestServer(serving: TestFeed()))
        let traces = try [["import", server.url()], ["departures", "--stop", "A"]].map {
            try shell.transit($0, environment: ["LD_DEBUG": "files"]).expectSuccess().errors
        }
        #expect(traces.map { $0.contains("libcurl") } == [true, false])
    }
}
