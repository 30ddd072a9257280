import Foundation
import TestSupport
import Testing

@Suite struct ValidateCommandTests {
    let shell: Shell

    /// `warned` has a stop that no trip calls at, with markup for an id. `broken` also has a trip on no route.
    init() throws {
        shell = try Shell()
        let warned = TestFeed.sound.appending("</script><i>,Dale,52.6,13.5\n", to: "stops.txt")
        _ = try warned.write(in: shell.folder, as: "warned")
        _ = try warned.appending("Q,daily,U\n", to: "trips.txt").write(in: shell.folder, as: "broken")
    }

    private func validate(_ line: String) throws -> Outcome {
        try shell.script("transit validate --date 2026-05-11 --ignore missing_recommended_file \(line)")
    }

    @Test(
        arguments: [
            ("warned", 0), ("broken", 4), ("warned --fail-on warning", 4), ("broken --fail-on never", 0),
            ("broken --ignore foreign_key_violation", 0), ("warned --severity error --fail-on warning", 4),
            ("nothing.zip", 1),
            ("warned/stops.txt", 1), ("warned --ignore nonsense", 2), ("broken | true", 4),
        ] as [(String, Int32)])
    func theStatusGatesAJob(line: String, status: Int32) throws {
        #expect(try validate(line).status == status)
    }

    @Test func rowsCanBeNarrowed() throws {
        #expect(
            try validate("broken --fail-on never --severity error").values("code", "severity", "count") == [
                "foreign_key_violation error 1"
            ])
        let rows = try validate("warned").rows()
        let example = try #require((rows.first?["examples"] as? [[String: Any]])?.first)
        #expect(example["file"] as? String == "stops.txt" && example["line"] as? Int == 5)
    }

    @Test func aTerminalShowsErrorsFirst() throws {
        let lines = try shell.onTerminal(
            "transit validate broken --date 2026-05-11 --ignore missing_recommended_file --progress none"
        ).plainOutput.split(
            separator: "\n")
        #expect(lines.first == "error foreign_key_violation (1)")
        #expect(lines.contains("    trips.txt line 3: route_id: Q (not in routes.txt)"))
        #expect(lines.contains("1 error, 3 warnings and 0 for information, as of 2026-05-11."))
    }

    @Test(arguments: [
        ("A,Ash,52.5,13.4\n", "stop_id: A (first on line 2)"),
        ("D,Dale,95,13.4\n", "stop_lat: 95 (must be a latitude within [-90, 90])"),
    ])
    func anExampleHasWhatItTakesToMendIt(row: String, text: String) throws {
        _ = try TestFeed.sound.appending(row, to: "stops.txt").write(in: shell.folder, as: "odd")
        #expect(try validate("odd --format table").output.contains(text))
    }

    @Test func anExampleNamesItsTripAndWhatItIsAtOddsWith() throws {
        var feed = TestFeed.sound
        feed.files.merge(
            [
                "trips.txt": "route_id,service_id,trip_id,shape_id\nR,daily,T,S",
                "stop_times.txt": """
                trip_id,arrival_time,departure_time,stop_id,stop_sequence,shape_dist_traveled
                T,08:00:00,08:00:00,A,1,0
                T,08:00:30,08:00:30,C,2,3.3
                """,
                "shapes.txt": """
                shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence,shape_dist_traveled
                S,52.5,13.4,1,0
                S,52.5295,13.4,2,3.25
                """,
            ].mapValues { Array($0.utf8) }
        ) { $1 }
        _ = try feed.write(in: shell.folder, as: "odd")
        let words = try validate("odd --format table").output.split(whereSeparator: \.isWhitespace).joined(
            separator: " ")
        #expect(words.contains("shape_dist_traveled: 3.3 (trip T, shape S ends at 3.25, 56 m from the stop)"))
        #expect(words.contains("arrival_time: 08:00:30 (trip T, 400 km/h from Alder to Cedar)"))
    }

    @Test func aFailureIsExplainedWhateverIsShown() throws {
        let verdict = "0 errors, 1 warning and 0 for information, as of 2026-05-11.\n"
        let errors = try validate("warned --severity error --fail-on warning --quiet").errors
        #expect(errors == "error: the feed fails: stop_without_stop_time\n  \(verdict)")
        #expect(try validate("warned --format line").output == verdict)
    }

    @Test func aFileThatCouldNotBeParsedFailsThoughItsCodeIsIgnored() throws {
        _ = try TestFeed.sound.appending("D,Dale,north,13.4\n", to: "stops.txt").write(in: shell.folder, as: "odd")
        let outcome = try validate("odd --ignore invalid_float")
        #expect(outcome.status == 4 && outcome.errors.contains("stops.txt could not be checked"))
        #expect(outcome.errors.contains("line 5 has an error (invalid_float)"))
        #expect(try validate("odd --ignore invalid_float --fail-on never").status == 0)
    }

    private func reportFiles() throws -> [[UInt8]] {
        try ["report.html", "report.json", "system_errors.json"].map { try shell.folder.read("out/\($0)") }
    }

    @Test func aRunThatFailsKeepsTheEarlierReportAndSaysWhy() throws {
        try validate("warned --report out").expectSuccess()
        let earlier = try reportFiles()
        #expect(earlier[2] == Array("{\"notices\":[]}\n".utf8))
        #expect(try validate("nothing.zip --report out").status == 1)
        #expect(try reportFiles().prefix(2) == earlier.prefix(2))
        let errors = try String(decoding: reportFiles()[2], as: UTF8.self)
        #expect(errors.contains("i_o_error") && errors.contains("nothing.zip"))
        #expect(try validate("broken --report out").status == 4)
        #expect(try reportFiles()[1] != earlier[1] && reportFiles()[2] == earlier[2])
        try validate("warned --report warned/stops.txt/out").expectFailure(1, saying: "warned/stops.txt")
    }

    @Test(arguments: ["report.html", "report.json", "system_errors.json"])
    func aFileOfOnesOwnNeedsForce(name: String) throws {
        try shell.folder.write("out/\(name)", "Mine".utf8)
        try validate("warned --report out").expectFailure(1, saying: "--force")
        #expect(try FileManager.default.contentsOfDirectory(atPath: shell.folder["out"]) == [name])
        #expect(try shell.folder.read("out/\(name)") == Array("Mine".utf8))
        try validate("warned --report out --force").expectSuccess()
        #expect(try !reportFiles().contains(Array("Mine".utf8)))
    }

    @Test(arguments: ["--ignore nonsense", "--examples many", "--fields nothing", "--retries x", "-i broken"])
    func aUsageErrorTouchesNothing(options: String) throws {
        #expect(try validate("warned --report out \(options)").status == 2)
        #expect(shell.folder.names == ["broken", "warned"])
    }

    @Test func itTakesTheStandardValidatorsOptions() throws {
        try shell.script("transit validate -i broken -o out -c uk -d 2026-05-12 -t 4 -p -svu").expectSuccess()
        let summary = try #require(shell.script("cat out/report.json").object()["summary"] as? [String: Any])
        #expect(summary["countryCode"] as? String == "GB" && summary["dateForValidation"] as? String == "2026-05-12")
        #expect(try validate("--input broken --output_base out --fail-on error").status == 4)
        #expect(try validate("broken -o out").status == 4)
    }

    @Test func aCauseIsShownOnceUnlessMoreAreAskedFor() throws {
        _ = try TestFeed.sound.appending("Q,daily,U\nQ,daily,V\n", to: "trips.txt").write(in: shell.folder, as: "odd")
        func exampleCount(_ options: String) throws -> Int? {
            try (validate("odd --fail-on never \(options)").rows().first?["examples"] as? [Any])?.count
        }
        #expect(try exampleCount("") == 1 && exampleCount("--examples 5") == 2)
    }

    @Test func aPipedZipLeavesNothingBehind() throws {
        let outcome = try shell.script(
            "mkdir tmp && (cd warned && zip -qr - .) | TMPDIR=tmp transit validate - --date 2026-05-11 --ignore missing_recommended_file"
        )
        #expect(try outcome.values("code") == ["stop_without_stop_time"])
        #expect(try FileManager.default.contentsOfDirectory(atPath: shell.folder["tmp"]) == [])
        #expect(shell.folder.names == ["broken", "tmp", "warned"])
    }

    @Test func aTerminalIsNoZip() throws {
        #expect(try shell.onTerminal("transit validate -").plainOutput.contains("transit validate - < feed.zip"))
    }

    @Test func rulesThatArePassedOverAreMentioned() throws {
        try shell.folder.write("warned/stops.txt", "stop_id;stop_name\n".utf8)
        let errors = try validate("warned").errors
        #expect(errors.contains("passed over") && errors.contains("stops.txt: it has semicolons"))
    }

    @Test func aMapHasTheFindingsWithAPlace() throws {
        let features = try #require(
            validate("broken --fail-on never --format geojson").object()["features"] as? [[String: Any]])
        #expect(features.map { ($0["geometry"] as? [String: Any])?["coordinates"] as? [Double] } == [[13.5, 52.6]])
    }

    @Test func theReportHasTheStandardShape() throws {
        #expect(try validate("broken --report out/new").status == 4)
        let report = try shell.script("cat out/new/report.json").object()
        #expect((report["summary"] as? [String: Any])?["dateForValidation"] as? String == "2026-05-11")
        let notice = try #require((report["notices"] as? [[String: Any]])?.first)
        #expect(notice["severity"] as? String == "ERROR" && notice["totalNotices"] as? Int == 1)
        let sample = try #require((notice["sampleNotices"] as? [[String: Any]])?.first).mapValues { "\($0)" }
        let expected: [String: String] = [
            "childFilename": "trips.txt", "childFieldName": "route_id", "parentFilename": "routes.txt",
            "parentFieldName": "route_id", "fieldValue": "Q", "csvRowNumber": "3",
        ]
        #expect(sample == expected)
        let page = String(decoding: try shell.folder.read("out/new/report.html"), as: UTF8.self)
        #expect(page.contains("<code>foreign_key_violation</code>") && page.contains("<svg") && !page.contains("<i>"))
    }
}
