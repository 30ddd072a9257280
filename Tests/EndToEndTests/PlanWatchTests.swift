import Foundation
import TestSupport
import Testing

@Suite struct PlanWatchTests {
    /// The first and the third round of a watch, as the times at which their first journeys leave.
    private func departures(_ options: String, in shell: Shell) throws -> [String] {
        try shell.script(
            "transit plan A C \(options) --watch 1s | head -n 3 | sed 2d | jq -r '.[0].departs_at[:16]'"
        ).lines
    }

    @Test func theClockRunsOnFromTheTimeGiven() throws {
        let lines = try departures("--at '2026-05-11 08:00' --horizon 2d", in: Shell(TestFeed()))
        #expect(lines == ["2026-05-11T08:00", "2026-05-12T08:00"])
    }

    @Test func aDeadlineStays() throws {
        let lines = try departures("--arrive-by '2026-05-11 08:19:59' --horizon 2d", in: Shell(TestFeed()))
        #expect(lines == ["2026-05-10T08:00", "2026-05-10T08:00"])
    }

    @Test func eachRoundReadsTheLiveDataAgain() throws {
        let shell = try Shell(TestFeed())
        func publish(delay: Int) throws {
            let update = Proto.update(.trip("T", date: "20260511"), delay: delay)
            try shell.folder.write("new.pb", Proto.snapshot(at: nil, [update]).bytes)
            try shell.script("mv new.pb trips.pb").expectSuccess()
        }
        try publish(delay: 300)
        let job = try shell.start([
            "plan", "A", "C", "--at", "2026-05-11 07:00", "--realtime", "trips.pb", "--watch", "1s",
        ])
        try job.wait { job.output.contains("T08:05:00") }
        try publish(delay: 420)
        try job.wait { job.output.contains("T08:07:00") }
        job.send(SIGTERM)
        #expect(try job.wait().status == 143)
    }

    @Test func itTakesTheScreenAndGivesItBack() throws {
        let shell = try Shell(TestFeed())
        let job = try shell.start(onTerminal: "echo $$ >pid; exec transit plan A C --at 07:00 --watch")
        try job.wait { job.output.contains("to quit") }
        try shell.script("kill -INT $(cat pid)").expectSuccess()
        let output = try job.wait().output
        #expect(output.hasPrefix("\u{1B}[?1049h") && output.contains("Cedar") && output.hasSuffix("\u{1B}[?1049l"))
    }

    @Test(arguments: ["sep 30 8am", "30 sep 08:00", "tonight 11pm", "11pm tonight"])
    func aTimeOfSeveralWordsNeedsNoQuotes(time: String) throws {
        let lines = try Shell(TestFeed()).script("transit plan --at \(time) A C | jq -r '.[0].departs_at[11:16]'").lines
        #expect(lines == ["08:00"])
    }
}
