import Foundation
import TestSupport
import Testing

/// Remembered realtime sources, and the user's own database.
@Suite struct RememberedSettingTests {
    private static let board = "transit departures --stop A --limit 0"

    let shell: Shell
    /// An extra trip that leaves ten minutes from now, with an alert and a vehicle.
    let message: [UInt8]

    init() throws {
        shell = try Shell(.realtime)
        let now = Int(Date().timeIntervalSince1970)
        let extra = Proto.update(
            .trip("extra", route: "R", kind: .new), .stop("A", departure: .event(time: now + 600)),
            .stop("E", arrival: .event(time: now + 660)))
        let others: [Proto] = [.alert("Lift out", about: .informed(stop: "G")), .vehicle("bus", at: (52.5, 13.4))]
        message = Proto.snapshot(at: now, [extra] + others).bytes
        try shell.folder.write("live.pb", message)
    }

    @Test func everyLiveCommandUsesARememberedFileFromAnyFolder() throws {
        try shell.transit("realtime", "./live.pb").expectSuccess()
        // At some times of day, a longer walk would catch a scheduled trip too, and add a hint.
        let commands = [
            Self.board, "transit trip extra", "transit plan --from A --to E --leave-within 1h --max-walk 400m",
            "transit reach --from A --within 1h", "\(Self.board) --date today",
        ]
        for command in commands {
            let outcome = try shell.script("cd feed && \(command) --db ../transit.db").expectSuccess()
            #expect(outcome.errors == "realtime: 1 of 1 trip update matched\n", "\(command)")
        }
        #expect(try shell.transit("alerts").values("header_text") == ["Lift out"])
        #expect(try shell.transit("vehicles").values("vehicle_id") == ["bus"])
    }

    @Test func otherTimesAndNoRealtimeGiveTheSchedule() throws {
        let commands = ["--no-realtime", "--at '2026-05-11 08:00'", "--date 2026-05-11"].map { "\(Self.board) \($0)" }
        try shell.transit("realtime", "live.pb").expectSuccess()
        for command in commands + ["transit departures --all-stops --date today"] {
            let outcome = try shell.script(command)
            #expect(try outcome.rows().first?["status"] == nil && outcome.errors.isEmpty, "\(command)")
        }
        #expect(try shell.transit("realtime", "--clear").rows().count == 1)
        #expect(try shell.script(Self.board).rows().first?["status"] == nil)
    }

    /// The trip `night` of the 11th runs from 00:10 to 00:30 on the 12th, and here 25 minutes late.
    @Test(arguments: [("00:20", true), ("00:50", true), ("04:00", false)])
    func yesterdayIsLiveWhileItsNightRunsMayBeOnTheRoad(clock: String, isLive: Bool) throws {
        try shell.folder.write(
            "live.pb", Proto.snapshot(at: may11(24, 20), [.update(.trip("night"), delay: 1500)]).bytes)
        try shell.transit("realtime", "live.pb").expectSuccess()
        for question in ["trip night", "departures A"] {
            let outcome = try shell.script(
                "faketime -m --exclude-monotonic -f '2026-05-12 \(clock):00' transit \(question) --date yesterday",
                environment: ["TZ": "Europe/Berlin"])
            #expect(try outcome.rows().contains { $0["delay_seconds"] as? Int == 1500 } == isLive, "\(question)")
        }
    }

    @Test func keysComeFromTheEnvironmentAndAreNeverStoredOrShown() throws {
        let server = try TestServer(.init(body: message), .init(403))
        let url = server.url("/${TRANSIT_KEY}/live?key=$TRANSIT_KEY").replacing("://", with: "://me:$TRANSIT_KEY@")
        let environment = ["TRANSIT_KEY": "s3cret&/@"]
        try shell.transit("realtime", url, "--header", "X-Key: $TRANSIT_KEY", environment: environment).expectSuccess()
        let request = try #require(server.requests.first)
        #expect(request.path == "/s3cret%26%2F%40/live?key=s3cret%26%2F%40")
        #expect(request.headers["x-key"] == "s3cret&/@")
        #expect(request.headers["authorization"] == "Basic " + Data("me:s3cret&/@".utf8).base64EncodedString())

        let refused = try shell.script(Self.board, environment: environment).expectSuccess()
        #expect(refused.errors.contains("403") && !refused.errors.contains("s3cret"))
        #expect(try shell.script("grep -c s3cret transit.db").output == "0\n")
        #expect(try shell.script(Self.board).expectSuccess().errors.contains("$TRANSIT_KEY is not set"))
        #expect(server.requests.count == 2)
    }

    @Test func aSourceThatIsDownLeavesTheScheduledBoard() throws {
        let server = try TestServer(.init(503))
        let scheduled = try shell.script(Self.board).values("trip_id").sorted()
        try shell.transit("realtime", server.url("/"), "http://").expectSuccess()
        let outcome = try shell.script(Self.board)
        #expect(try outcome.values("trip_id").sorted() == scheduled)
        #expect(outcome.errors.hasPrefix("warning: "))
        try shell.script("\(Self.board) --strict").expectFailure(1, saying: "503")
        try shell.transit("alerts").expectFailure(1, saying: "503")

        #expect(try shell.transit("realtime", server.url("/"), "live.pb").errors.contains("No longer remembered"))
        #expect(try shell.transit("alerts").values("header_text") == ["Lift out"])
    }

    @Test func aBoardReadsOnlyTheSourcesOfItsOwnFeed() throws {
        let server = try TestServer(.init(body: message))
        try shell.transit("import", Repository.fixture("demo"), "--name", "demo").expectSuccess()
        try shell.transit("realtime", server.url("/")).expectFailure(1, saying: "--feed")
        try shell.transit("realtime", server.url("/"), "--feed", "demo").expectSuccess()
        try shell.script(Self.board).expectSuccess()
        #expect(server.requests.count == 1)
    }

    @Test func whatCannotBeRememberedIsRefused() throws {
        try shell.transit("realtime", "-").expectFailure(1, saying: "standard input")
        try shell.transit("realtime", "clear").expectFailure(1, saying: "there is no file clear")
        try shell.transit("realtime", "live.pb", "--header", "X-Key: abc").expectFailure(2, saying: "$TRANSIT_KEY")
    }

    @Test func everyCommandButImportFallsBackOnTheUsersDatabase() throws {
        let home = ["HOME": shell.folder["home"], "XDG_DATA_HOME": "relative"]
        func feeds(_ line: String) throws -> [String] { try shell.script(line, environment: home).values("feed") }
        try shell.script("transit feeds --user", environment: home).expectFailure(1, saying: "feed.zip --user")
        try shell.script("transit import feed --user --name own", environment: home).expectSuccess()
        #expect(try feeds("transit feeds") == ["default"])
        #expect(try feeds("transit feeds --db transit.db --user") == ["own"])
        #expect(try feeds("XDG_DATA_HOME=$HOME/.local/share HOME=/ transit feeds --user") == ["own"])
        #expect(try feeds("rm transit.db && transit feeds") == ["own"])
        #expect(try feeds("transit import feed --name here >/dev/null && transit feeds") == ["here"])
        #expect(try feeds("transit feeds --user") == ["own"])
    }

    @Test(arguments: [(["52.509,13.4"], ""), (["-33.87", "151.21"], ""), (["52.509,", "13.4"], ""), (["A,C"], "A")])
    func saveTakesAPosition(words: [String], firstID: String) throws {
        #expect(try shell.transit(["save", "home"] + words).values("stop_id").first == firstID)
    }
}
