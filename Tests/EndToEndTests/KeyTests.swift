import Foundation
import TestSupport
import Testing

struct KeyTests {
    private let shell: Shell
    private let board = "transit departures west"

    init() throws {
        shell = try Shell(fixture: "demo")
    }

    @Test(arguments: [["?key=$TRANSIT_KEY"], ["", "--header", "X-Key: $TRANSIT_KEY"]])
    func aStrangersDatabaseIsSentNoKey(source: [String]) throws {
        let (own, strangers) = (try TestServer(.init(503)), try TestServer(.init(503)))
        let (stranger, key) = (try Shell(fixture: "demo"), ["TRANSIT_KEY": "s3cret"])
        let options = Array(source.dropFirst())
        try stranger.transit(["realtime", strangers.url("/" + source[0])] + options).expectSuccess()
        try shell.transit(["realtime", own.url("/" + source[0])] + options, environment: key).expectSuccess()
        #expect(own.requests.count == 1)

        let database = ["--db", stranger.folder["transit.db"]]
        let outcome = try shell.transit(["departures", "west"] + database, environment: key).expectSuccess()
        #expect(outcome.errors.contains("you have not given $TRANSIT_KEY to that server"))
        #expect(strangers.requests.isEmpty)

        try shell.transit(["realtime", strangers.url("/" + source[0])] + options + database, environment: key)
        #expect(strangers.requests.count == 1)
    }

    @Test func aVariableThatIsSetLaterIsSent() throws {
        let server = try TestServer(.init(503))
        try shell.transit("realtime", server.url("/?key=$TRANSIT_KEY")).expectSuccess()
        try shell.script(board, environment: ["TRANSIT_KEY": "late"]).expectSuccess()
        #expect(server.requests.map(\.path) == ["/?key=late"])
    }

    @Test func anImportsKeysGoToThePrivateFileAndComeBackForAnUpdate() throws {
        let server = try TestServer(serving: TestFeed(), etag: "1")
        let url = server.url("/s3cret0123456789ab/f.zip?key=s3cret").replacing("://", with: "://me:s3cret@")
        try shell.transit("import", url, "--name", "web").expectSuccess()
        #expect(try shell.script("grep -c s3cret transit.db").output == "0\n")
        #expect(try shell.script("cd $XDG_CONFIG_HOME; stat -c %a transit transit/keys").output == "700\n600\n")

        #expect(try shell.transit("update").values("status") == ["unchanged"])
        #expect(server.requests.map(\.path) == Array(repeating: "/s3cret0123456789ab/f.zip?key=s3cret", count: 2))
        #expect(server.requests.last?.headers["if-none-match"] == "1")

        let other = try Shell().transit("update", "--db", shell.folder["transit.db"])
        #expect(other.errors.contains("Only the user who imported a feed has them") && server.requests.count == 2)
    }

    @Test func aKeyThatAnEarlierReleaseStoredLeavesAtTheNextUpdate() throws {
        let server = try TestServer(serving: TestFeed(), etag: "1")
        try shell.transit("import", server.url(), "--name", "web").expectSuccess()
        let old = "UPDATE _feeds SET source = source || '?key=s3cret', importer_version = 3 WHERE name = 'web'"
        try shell.script("sqlite3 transit.db \"\(old)\" && transit update").expectSuccess()
        #expect(server.requests.last?.path.hasSuffix("?key=s3cret") == true)
        #expect(try shell.script("grep -c s3cret transit.db").output == "0\n")
    }

    @Test func anImportGoesOnWhereKeysHaveNoPlace() throws {
        let server = try TestServer(serving: TestFeed())
        let arguments = ["import", server.url("/?key=s3cret"), "--name", "web"]
        let outcome = try shell.transit(arguments, environment: ["XDG_CONFIG_HOME": ""]).expectSuccess()
        #expect(outcome.errors.contains("keys are not kept"))
        #expect(try shell.script("grep -c s3cret transit.db").output == "0\n")
    }

    @Test(arguments: [
        "import-streets URL", "matrix --from URL", "export URL", "feeds --db URL", "departures --stop URL",
    ])
    func noErrorShowsAKey(command: String) throws {
        let server = try TestServer(.init(404))
        let url = server.url("/a?key=s3cret").replacing("://", with: "://me:s3cret@")
        let outcome = try shell.script("transit " + command.replacing("URL", with: "'\(url)'"))
        #expect(outcome.errors.contains("error: ") && !(outcome.errors + outcome.output).contains("s3cret"))
    }
}
