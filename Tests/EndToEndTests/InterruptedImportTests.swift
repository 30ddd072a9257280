import Foundation
import TestSupport
import Testing

@Suite struct InterruptedImportTests {
    let shell: Shell
    let before: [UInt8]

    /// Its trips share no running times, so that there is much to write.
    static func largeFeed(trips: Int) -> TestFeed {
        let tripRows = (0..<trips).map { "R,daily,t\($0)\n" }
        let timeRows = (0..<trips).map { "t\($0),1:00,1:00,A,1\nt\($0),2:00,2:00,B,\($0 + 2)\n" }
        return TestFeed([
            "trips.txt": "route_id,service_id,trip_id\n" + tripRows.joined(),
            "stop_times.txt": TestFeed.stopTimes() + timeRows.joined(),
        ])
    }

    init() throws {
        shell = try Shell(TestFeed())
        _ = try Self.largeFeed(trips: 20_000).write(in: shell.folder, as: "large")
        before = try shell.folder.read("transit.db")
    }

    private func expectNoTrace(sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(shell.folder.names == ["feed", "large", "transit.db"], sourceLocation: sourceLocation)
        #expect(try shell.folder.read("transit.db") == before, sourceLocation: sourceLocation)
    }

    /// A reader holds the import up just before it publishes, so that the signal cannot come too late.
    @Test(arguments: [SIGINT, SIGTERM])
    func aSignalLeavesNoTrace(signal: Int32) throws {
        let reader = try shell.start(
            program: "sqlite3", ["transit.db", "BEGIN; SELECT * FROM agency", ".shell echo held; sleep 60"])
        try reader.wait { reader.output.contains("held") }
        let job = try shell.start(["import", "large", "--progress", "json"])
        try job.wait { !job.errors.isEmpty }
        job.send(signal)
        #expect(try job.wait().status == 128 + signal)
        try expectNoTrace()
    }

    @Test func aSignalEndsTheWaitForStandardInput() throws {
        let job = try shell.start(program: "bash", ["-c", "exec transit import - < <(printf PK; sleep 60)"])
        try job.wait { shell.folder.names.count == 4 }
        job.send(SIGINT)
        #expect(try job.wait().status == 130)
        try expectNoTrace()
    }

    @Test func aZipOnStandardInput() throws {
        let outcome = try shell.script("(cd large && zip -q - *) | transit import -")
        #expect(try (outcome.object()["rows"] as? [String: Int])?["trips"] == 20_000)
    }

    /// The smaller limit strikes while the feed is built, and the larger while it is copied in as a second feed.
    @Test(arguments: [0.5, 1.2])
    func aFullDiskLeavesNoTrace(share: Double) throws {
        let probe = try Shell()
        try probe.transit("import", shell.folder["large"]).expectSuccess()
        let limit = Int(Double(try probe.folder.read("transit.db").count) * share) / 1024
        try shell.script("ulimit -f \(limit); transit import large --name second").expectFailure(1, saying: "disk")
        try expectNoTrace()
    }

    /// The superuser may write anywhere, so it runs these as nobody.
    @Test func aReadOnlyFolderAnswersQueriesAndRefusesImports() throws {
        let outcome = try shell.script(
            """
            mkdir closed && cp "$(command -v transit)" transit.db closed && chmod -R a+rX . && chmod -R a-w closed
            [ "$(id -u)" != 0 ] || nobody="setpriv --reuid=65534 --regid=65534 --clear-groups"
            $nobody closed/transit stops --db closed/transit.db | jq length
            $nobody closed/transit import large --db closed/transit.db
            echo $? && chmod u+w closed
            """)
        #expect(outcome.lines == ["3", "1"] && outcome.errors.contains("Permission denied"), "\(outcome)")
        #expect(try shell.folder.read("closed/transit.db") == before)
    }

    @Test func importsAtTheSameTimeAllArrive() throws {
        let jobs = try ["a", "b", "c"].map { try shell.start(["import", "large", "--name", $0, "--db", "new.db"]) }
        for job in jobs { try job.wait().expectSuccess() }
        let outcome = try shell.script(
            "sqlite3 new.db 'PRAGMA integrity_check; SELECT feed, count(*) FROM stop_times GROUP BY 1'")
        #expect(outcome.lines == ["ok", "a|40000", "b|40000", "c|40000"])
    }

    @Test func killsLeaveTheOldFeedOrTheNew() throws {
        let outcome = try shell.script(
            "\(Repository.root)/scripts/checks/kills transit feed large --kills 9")
        #expect(outcome.output.hasPrefix("9 kills survived"), "\(outcome)")
    }

    /// Each would take gigabytes or hours if it were not refused.
    @Test(arguments: [
        ("head -c 30000000 /dev/zero | tr '\\0' x >>bad/stops.txt", "1 MiB"),
        ("seq -s, 100000 >bad/wide.txt; seq -s, 100000 | sed 's/^/route_id,/' >bad/routes.txt", "1000"),
        ("echo 'T,99999999:00:00,,A,9' >>bad/stop_times.txt", "9999 hours"),
        ("printf 'trip_id,start_time,end_time,headway_secs\\nT,0:00,9999:00,1\\n' >bad/frequencies.txt", "100000"),
        ("yes A,a,1,1 | head -c 200000000 >>bad/stops.txt; zip -qrm bad.zip bad; mv bad.zip bad", "200"),
        (
            "for i in 1 2 3 4; do zip -qrm $i.zip bad; mkdir bad; mv $i.zip bad; done; mv bad/4.zip .; rmdir bad; mv 4.zip bad",
            "limit is 3"
        ),
    ])
    func aLimitIsNamedWithinBoundedMemory(preparation: String, limit: String) throws {
        try shell.script("cp -r feed bad; \(preparation); ulimit -v 1000000; timeout 120 transit import bad")
            .expectFailure(1, saying: limit)
        #expect(try shell.folder.read("transit.db") == before)
    }

    @Test func aWindowPastTheLimitIsRefused() throws {
        try shell.transit("departures", "--stop", "A", "--within", "99999d")
            .expectFailure(2, saying: "--within", "366 days")
    }
}
