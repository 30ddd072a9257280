import TestSupport
import Testing
import TransitKit
import TransitSystem

struct FeedValidatorTests {
    private let faulty: TestFeed = TestFeed.sound.appending("D,Dale,52.6,13.5\n", to: "stops.txt")
        .appending("Q,daily,U\n", to: "trips.txt").appending("Hello", to: "notes.md")

    @Test func findingsComeBySeverityAndSayWhereTheyAre() throws {
        let report = try faulty.validated()
        #expect(
            report.findings.map(\.code) == [
                "foreign_key_violation", "stop_without_stop_time", "unusable_trip", "unused_trip", "unknown_file",
            ])
        #expect(Finding.Severity.allCases.map(report.count(of:)) == [1, 3, 1])
        let stop = try #require(report["stop_without_stop_time"]?.examples.first)
        #expect(stop.file == "stops.txt" && stop.line == 5 && stop.field == "stop_id" && stop.value == "D")
        #expect(stop.latitude == 52.6 && stop.longitude == 13.5)
        #expect(report.unparsedFiles.isEmpty && report.skippedCodes.isEmpty)
    }

    @Test func aStopTimeKeepsItsLineThroughItsPattern() throws {
        let rows =
            "U,09:00:00,09:00:00,A,1\nV,10:10:00,10:10:00,Z,2\nU,09:10:00,09:10:00,Z,2\nV,10:00:00,10:00:00,A,1\n"
        let feed = TestFeed.sound.appending("R,daily,U\nR,daily,V\n", to: "trips.txt").appending(
            rows, to: "stop_times.txt")
        #expect(try feed.validated()["foreign_key_violation"]?.examples.map(\.line) == [7, 6])
    }

    @Test(arguments: [
        ("stop_id;stop_name\nA;Alder\n", "it has semicolons in place of commas; save it as CSV with commas, in UTF-8"),
        ("s\0t\0o\0p\0", "it is not UTF-8 text, and may be UTF-16; save it as CSV with commas, in UTF-8"),
        ("", "it is empty"), ("stop_id\nA\nB,C\n", "line 3 has an error (invalid_row_length)"),
        ("stop_id,stop_url\nA,nowhere\nB\n", "line 2 has an error (invalid_url)"),
        ("stop_name\nAlder\n", "its header has an error (missing_required_column)"),
    ])
    func whatWasPassedOverIsSaid(stops: String, reason: String) throws {
        var feed = TestFeed.sound
        feed.files["stops.txt"] = Array(stops.utf8)
        let report = try feed.validated()
        #expect(report.unparsedFiles.map { [$0.name, $0.reason] } == [["stops.txt", reason]])
        #expect(report.skippedCodes.contains("stop_too_far_from_shape") && !report.skippedCodes.contains("unused_trip"))
    }

    @Test func aFileThatCouldNotBeParsedHasNoCountInTheSummary() throws {
        let counts = try TestFeed.sound.appending("D\n", to: "stops.txt").validated().summary.counts
        #expect(counts.map(\.name) == ["Agencies", "Blocks", "Routes", "Shapes", "Trips"])
    }

    @Test func aMissingFileComesBeforeWhatFollowsFromIt() throws {
        var feed = TestFeed.sound
        feed.files["stops.txt"] = nil
        let codes: [String] = try feed.validated().findings.prefix(2).map { $0.code }
        #expect(codes == ["missing_required_file", "foreign_key_violation"])
    }

    @Test func onlySoManyExamplesAreKept() throws {
        var options = ValidationOptions.may11
        options.exampleLimit = 1000
        let feed = TestFeed.sound.appending(String(repeating: "T,5:49,,A,1\n", count: 1500), to: "stop_times.txt")
        let finding = try #require(feed.validated(with: options)["invalid_time"])
        #expect(finding.count == 1500 && finding.examples.count == 1000)
    }

    @Test func examplesShowDifferentCausesFirst() throws {
        let trips = (0..<9).map { "Q,daily,U\($0)\n" }.joined() + "P,daily,V\nR,never,W\n"
        let finding = try #require(
            TestFeed.sound.appending(trips, to: "trips.txt").validated()["foreign_key_violation"])
        #expect(finding.count == 11 && finding.examples.map(\.value) == ["Q", "never", "P", "Q", "Q"])
    }

    @Test func codesCanBeIgnored() throws {
        var options = ValidationOptions.may11
        options.ignoredCodes.formUnion(["unknown_file", "unused_trip", "unusable_trip", "foreign_key_violation"])
        #expect(try faulty.validated(with: options).counts == ["stop_without_stop_time": 1])
        options.ignoredCodes = ["unused_trips"]
        #expect(throws: TransitError.self) { try faulty.validated(with: options) }
    }

    @Test func aFeedInASubfolderIsReportedAndCanBePicked() throws {
        let folder = try TemporaryFolder()
        let files = Dictionary(uniqueKeysWithValues: TestFeed.sound.files.map { ("gtfs/\($0)", $1) })
        let zip = try folder.write("feed.zip", TestZip.pack(files))
        var validator = FeedValidator(options: .may11)
        let report = try validator.validate(zip)
        #expect(report["invalid_input_files_in_subfolder"]?.count == 1 && report.innerPaths == ["gtfs"])
        validator.options.path = "gtfs"
        #expect(try validator.validate(zip).findings == [])
    }

    @Test func aURLIsFetchedAndItsKeyHidden() async throws {
        let zip = try TestZip.pack(faulty.files)
        let server = try TestServer { _ in TestServer.Reply(body: zip) }
        let report = try await FeedValidator(options: .may11).validate(server.url("/feed.zip?key=secret"))
        #expect(report.findings.count == 5 && !report.source.contains("secret"))
        withExtendedLifetime(server) {}
    }

    @Test func aCancelledValidationThrows() throws {
        let (folder, cancellation) = (try TemporaryFolder(), Cancellation())
        let source = try faulty.write(in: folder)
        #expect(throws: CancellationError.self) {
            try FeedValidator().validate(source, cancellation: cancellation) { _ in cancellation.cancel() }
        }
        withExtendedLifetime(folder) {}
    }

    @Test func theLimitsOfAnImportHold() throws {
        let wide = TestFeed.sound.appending(String(repeating: "a,", count: 1001), to: "levels.txt")
        let long = TestFeed.sound.appending("area_id\n" + String(repeating: "a", count: (1 << 20) + 1), to: "areas.txt")
        for feed in [wide, long] {
            let error = #expect(throws: TransitError.self) { try feed.validated() }
            #expect(error?.code == .limitExceeded)
        }
    }
}
