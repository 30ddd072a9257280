import Foundation
import TestSupport
import Testing

@Suite struct WatchTests {
    @Test func pipedItWritesAnArrayALineAndSeesANewFeed() throws {
        let shell = try Shell(TestFeed())
        let job = try shell.start(["departures", "--stop", "A", "--watch", "1s"])
        try job.wait { job.output.contains("Alder") }
        let renamed = TestFeed(["stops.txt": "stop_id,stop_name\nA,Aspen\nB,Birch\nC,Cedar\n"])
        try shell.transit("import", renamed.write(in: shell.folder)).expectSuccess()
        try job.wait { job.output.contains("Aspen") }
        job.send(SIGTERM)
        let outcome = try job.wait()
        #expect(outcome.status == 143)
        #expect(outcome.lines.allSatisfy { $0.hasPrefix("[{") && $0.hasSuffix("}]") })
    }

    @Test(arguments: ["INT", "TERM", "HUP", "QUIT"])
    func theTerminalIsRestored(signal: String) throws {
        let shell = try Shell(fixture: "demo")
        let job = try shell.start(onTerminal: "echo $$ >pid; exec transit departures --stop west --watch")
        try job.wait { job.output.contains("to quit") }
        try shell.script("kill -\(signal) $(cat pid)").expectSuccess()
        let output = try job.wait().output
        #expect(output.hasPrefix("\u{1B}[?1049h") && output.hasSuffix("\u{1B}[?25h\u{1B}[?1049l"))
    }

    @Test func qQuitsAndTheTerminalEchoesAgain() throws {
        let board = "transit departures west --watch; echo status $?; stty -a"
        let keys =
            "until grep -qs 'Press q' screen; do sleep 0.05; done; printf q; until grep -q icanon screen; do sleep 0.05; done"
        let outcome = try Shell(fixture: "demo").script("(\(keys)) | script -qefc '\(board)' screen")
        #expect(outcome.output.contains("status 0") && outcome.output.contains(" icanon "))
    }

    @Test func aStatusBarSaysWhenItsSourceIsDown() throws {
        let shell = try Shell(TestFeed())
        try shell.script("touch gone.pb && transit realtime gone.pb && rm gone.pb").expectSuccess()
        let line = try shell.transit("departures", "A", "--within", "2d", "--limit", "1", "--format", "line").output
        #expect(line.hasSuffix("08:00 1 Cedar | no live data\n"))
    }

    @Test func aStatusBarMarksTheLossOfTripUpdatesWhileAlertsArrive() throws {
        let shell = try Shell(TestFeed())
        func line() throws -> String {
            try shell.transit("departures", "A", "--within", "2d", "--limit", "1", "--format", "line").output
        }
        let update = Proto.update(.trip("T"), delay: 0)
        try shell.folder.write("trips.pb", Proto.snapshot(at: nil, [update]).bytes)
        try shell.folder.write(
            "alerts.pb", Proto.snapshot(at: nil, [.alert("Snow", about: .informed(stop: "A"))]).bytes)
        try shell.transit("realtime", "trips.pb", "alerts.pb").expectSuccess()
        #expect(try line().hasSuffix("1 Cedar\n"))
        try shell.folder.write("trips.pb", Proto.snapshot(at: 1_700_000_000, [update]).bytes)
        #expect(try line().hasSuffix("1 Cedar | old live data\n"))
        try shell.script("rm trips.pb").expectSuccess()
        #expect(try line().hasSuffix("1 Cedar | no live data\n"))
        try shell.folder.write("trips.pb", Proto.snapshot(at: nil, [update]).bytes)
        try shell.script("rm alerts.pb").expectSuccess()
        #expect(try line().hasSuffix("1 Cedar\n"))
    }

    @Test func aStatusBarGetsALineEachRound() throws {
        let outcome = try Shell(TestFeed()).script(
            "transit departures A --at '2026-05-11 07:00' --watch 1s --format line | head -n 2")
        #expect(outcome.lines == ["08:00 1 Cedar", "08:00 1 Cedar"])
    }

    @Test func itEndsWithItsReader() throws {
        let outcome = try Shell(fixture: "demo").script(
            "transit departures --stop west --watch 1d | head -n 1 | jq length")
        #expect(outcome.status == 0 && outcome.lines == ["20"])
    }
}
