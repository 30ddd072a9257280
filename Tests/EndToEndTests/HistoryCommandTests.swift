import Foundation
import TestSupport
import Testing

struct HistoryCommandTests {
    private let shell: Shell
    private let recorded: [String] = ["punctuality", "--history", Repository.fixture("formats/history-1.db")]

    init() throws {
        shell = try Shell(fixture: "demo")
    }

    @Test func aRecorderOutlastsItsSourceAndEndsWellWhenStopped() throws {
        let message = Proto.snapshot(at: may11(8), [.update(.trip("u1-east", start: "08:00:00"), delay: 0)])
        let server = try TestServer(.init(503), .init(body: message.bytes))
        let job = try shell.start(["record", server.url("/trips.pb"), "--every", "1s"])
        try job.wait { job.errors.contains("stale") }
        #expect(try shell.transit("sql", "SELECT reason FROM recording_gaps").values("reason") == ["down", "stale"])
        job.send(SIGTERM)
        let outcome = try job.wait()
        #expect(try outcome.object()["failures"] as? Int == 1 && outcome.errors.contains("503"))
    }

    @Test func messagesOfAnotherFeedGetAWarning() throws {
        try shell.folder.write("saved/1.pb", Proto.snapshot(at: may11(8), [.update(.trip("foreign"), delay: 0)]).bytes)
        #expect(try shell.transit("record", "saved").expectSuccess().errors.contains("\"foreign\""))
        #expect(try shell.transit("punctuality").values("feed") == [])
    }

    @Test(arguments: [
        (["record"], 1, "transit realtime"), (["record", "missing"], 1, "no file or folder"),
        (["record", ".", "--every", "1s"], 2, "for URLs"), (["record", ".", "--keep", "90"], 2, "90d"),
        (["punctuality", "--history", "transit.db"], 1, "not a history file"), (["punctuality"], 1, "no history"),
        (["punctuality", "--on-time", "soon"], 2, "-1m..5m"),
        (["punctuality", "--by", "date", "--format", "svg"], 2, "map"),
    ])
    func wrongUseSaysTheWayOut(words: [String], status: Int32, advice: String) throws {
        try shell.transit(words).expectFailure(status, saying: advice)
    }

    @Test(arguments: ["-1m..2m", "1,2", "2m"]) func onTimeCanBeNarrowed(range: String) throws {
        let calls = try shell.transit(recorded + ["--by", "call", "--route", "M5"]).values("delay_seconds").compactMap {
            Int($0)
        }
        let row = try shell.transit(recorded + ["--route", "M5", "--on-time", range]).rows().first
        let share = Double(calls.count { (-60...120).contains($0) }) / Double(calls.count)
        #expect(abs(try #require(row?["on_time_share"] as? Double) - share) < 0.0001)
    }

    @Test(arguments: [
        (["--by", "hour"], "Delay by hour"), ([], "Where time is lost"), (["--by", "stop"], "Delay at stops"),
    ])
    func picturesAreWellFormed(options: [String], title: String) throws {
        let picture = try shell.transit(recorded + options + ["--format", "svg"]).expectSuccess().output
        #expect(picture.hasPrefix("<svg") && picture.hasSuffix("</svg>\n") && picture.contains(title))
        #expect(try shell.transit(recorded + options + ["--format", "html"]).expectSuccess().output.contains(title))
    }

    @Test(arguments: ["route", "segment", "hour", "trip", "call"]) func everyFieldIsDocumented(grouping: String) throws
    {
        let page = try String(contentsOfFile: "\(Repository.root)/docs/history.md", encoding: .utf8)
        let header = try #require(shell.transit(recorded + ["--by", grouping, "--format", "csv"]).lines.first)
        let own = header.split(separator: ",").filter {
            $0.firstMatch(of: /^(feed|route_|mode|(to_)?stop_|direction|heads)|_unix$/) == nil
        }
        #expect(own.filter { !page.contains("`\($0)`") } == [])
    }
}
