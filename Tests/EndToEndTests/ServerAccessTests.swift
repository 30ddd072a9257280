import Foundation
import TestSupport
import Testing

@Suite struct ServerAccessTests {
    let shell: Shell

    init() throws {
        shell = try Shell(TestFeed())
    }

    @Test func onLoopbackOnlyLoopbackHostsAreAnswered() throws {
        let server = try ServeJob(in: shell)
        #expect(server.root == "/" && shell.configuration.names.isEmpty)
        for host in ["localhost", "LOCALHOST:1", "127.0.0.1:\(server.port)", "[::1]:8080"] {
            #expect(try server.get("api/saved", headers: ["Host": host]).status == 200, "\(host)")
        }
        for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org", "192.0.2.1", "", "[", "[::1]x"] {
            #expect(try server.get("api/saved", headers: ["Host": host]).status == 403, "\(host)")
        }
    }

    @Test func elsewhereItTakesATokenThatOutlivesARestart() throws {
        let server = try ServeJob(in: shell, host: "0.0.0.0")
        try #require(server.root.wholeMatch(of: /\/[0-9a-f]{32}\//) != nil)
        for path in ["/", "/api/saved", "/openapi.json", "\(server.root.dropLast(2))/api/saved", "//api/saved"] {
            #expect(try server.visitor().ask(path).reply().status == 403, "\(path)")
        }
        #expect(try server.get("api/saved", headers: ["Host": "192.0.2.1:8080"]).status == 200)
        #expect(try server.get("api/saved", headers: ["Host": "example.org"]).status == 403)
        #expect(try server.visitor().ask(String(server.root.dropLast())).reply().headers["location"] == server.root)
        #expect(try !server.get("openapi.json").body.contains(server.root.dropLast()) && server.job.errors.isEmpty)
        #expect(try shell.script("stat -c %a $XDG_CONFIG_HOME/transit/token").output == "600\n")

        let behindProxy = try ServeJob(in: shell, "--allow-host", "Board.example.org")
        #expect(behindProxy.root == server.root)
        #expect(try behindProxy.get("api/saved", headers: ["Host": "board.example.org"]).status == 200)
    }

    @Test func anEmptyTokenIsNoToken() throws {
        try shell.configuration.write("transit/token", "\n".utf8)
        try shell.transit("serve", "--listen", "127.0.0.1:0", "--allow-host", "x").expectFailure(1, saying: "Delete it")
    }

    @Test func onlyANamedSiteGetsCORSHeaders() throws {
        func allowed(_ origin: String, by server: ServeJob) throws -> String? {
            try server.get("api/saved", headers: ["Origin": origin]).headers["access-control-allow-origin"]
        }
        #expect(try allowed("https://example.org", by: ServeJob(in: shell)) == nil)
        let server = try ServeJob(in: shell, "--allow-origin", "https://Example.org:443/")
        #expect(try allowed("https://example.org", by: server) == "https://example.org")
        #expect(try allowed("https://example.org:8443", by: server) == nil)
    }

    @Test func whatCannotBeServedIsRefusedAtTheStart() throws {
        let running = try ServeJob(in: shell)
        try shell.transit("serve", "--listen", "127.0.0.1:\(running.port)").expectFailure(1, saying: "in use")
        withExtendedLifetime(running) {}
        try shell.transit("serve", "--listen", "127.0.0.1:0", "--db", "typo.db").expectFailure(1, saying: "no database")
        let wrong = [
            "--listen=8080", "--listen=:8080", "--listen=127.0.0.1:70000", "--allow-origin=*", "--refresh=0s",
            "--allow-origin=https://example.org/page",
        ]
        for option in wrong { try shell.transit("serve", option).expectFailure(2, saying: "takes") }
    }
}
