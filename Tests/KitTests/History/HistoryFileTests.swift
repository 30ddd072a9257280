import Foundation
import Synchronization
import TestSupport
import Testing
import TransitKit
import TransitSQLite

/// Fixtures/formats has two simulated mornings of Fixtures/demo, as each version of the history's format stored them.
struct HistoryFileTests {
    private final class Warnings: Sendable {
        private let messages: Mutex<[String]> = Mutex([])

        var all: [String] { messages.withLock { $0 } }
        var options: RecordingOptions {
            RecordingOptions { error in self.messages.withLock { $0.append(error.message) } }
        }
    }

    private static func late(at time: Int, trip: String = "T") -> Proto {
        .snapshot(at: time, [.update(.trip(trip), delay: 60)])
    }

    @Test(arguments: [1]) func everyFormatOpensFromAReadOnlyFolderAndStaysAsItIs(version: Int) throws {
        let (feeds, folder) = (try TestDatabase(fixture: "demo"), try TemporaryFolder())
        let bytes = Array(
            try Data(contentsOf: URL(fileURLWithPath: Repository.fixture("formats/history-\(version).db"))))
        var settings = QuerySettings()
        settings.historyPath = try folder.write("history.db", bytes)
        #expect(chmod(folder["history.db"], 0o444) == 0 && chmod(folder.path, 0o555) == 0)
        defer { chmod(folder.path, 0o755) }
        let database = feeds.database.with(settings: settings)

        let routes = try database.punctuality().rows
        #expect(
            routes.map { [$0.tripsScheduled, $0.tripsCancelled, $0.tripsAdded] } == [
                [2, 0, 0], [49, 0, 0], [72, 1, 1],
            ])
        let sql = """
            SELECT group_concat(line, '; ') FROM (
                SELECT printf('%s %s %d %d', status, basis, count(*), sum(delay_seconds)) AS line FROM stop_visits
                WHERE status <> 'unobserved' GROUP BY status, basis
                UNION ALL SELECT reason FROM recording_gaps
                UNION ALL SELECT stop_id FROM stop_visits
                WHERE trip_id_performed = 'u1-east@09:00:00' AND trip_stop_sequence = 3 AND service_date = '2026-05-07')
            """
        let expected =
            "cancelled  4 0; observed position 73 13752; observed prediction 269 38294; observed stop_status 69 12477; "
            + "skipped  1 0; not_recorded; not_recorded; down; goerli-2"
        #expect(try database.sql(SQLQuery(sql)).rows.map(\.values) == [[.text(expected)]])
        #expect(try folder.names == ["history.db"] && folder.read("history.db") == bytes)
    }

    /// The file has heard that the vehicle of 07:33 stands at its first stop, and will be an hour late at its last.
    @Test(arguments: [1]) func aRecorderGoesOnFromEveryFormat(version: Int) throws {
        let (feeds, start) = (try TestDatabase(fixture: "demo"), 1_778_131_980)
        try FileManager.default.copyItem(
            atPath: Repository.fixture("formats/history-\(version).db"), toPath: feeds.database.historyPath)
        let trip = Proto.trip("u1-west", date: "20260507", start: "07:33:00")
        try feeds.record(at: start + 200, .vehicle("v", on: trip, more: Proto().int(3, 2).int(4, 1)))
        try feeds.record(at: start + 10, .update(trip, .stop(sequence: 4, arrival: .event(delay: -200))))
        let sql = """
            SELECT stop_id, delay_seconds FROM stop_visits
            WHERE trip_id_performed = 'u1-west@07:33:00' AND service_date = '2026-05-07' AND status = 'observed'
            """
        #expect(try feeds.historyRows(sql) == ["star 50"])
    }

    @Test(arguments: ["x''", "x'00'", "x'10007e'", "x'0000000000000800feffffff0f'"])
    func damagedEvidenceStopsARecorderAndNoReader(bytes: String) throws {
        let feeds = try TestDatabase(.realtime)
        try feeds.record(at: may11(8), .update(.trip("T"), delay: 0))
        try Database(path: feeds.database.historyPath)
            .executeStatements("UPDATE recorded_evidence SET evidence = \(bytes)")
        let error = #expect(throws: TransitError.self) {
            try feeds.record(at: may11(8, 1), .update(.trip("T"), delay: 9))
        }
        #expect(try error?.message.contains("is damaged") == true && feeds.recorded("T").first == "A 0")
    }

    @Test(arguments: [
        ("PRAGMA user_version = 2", "Upgrade"), ("PRAGMA application_id = 1", "not a history file"),
    ])
    func aLaterOrForeignFileIsLeftUntouched(change: String, words: String) throws {
        let feeds = try TestDatabase(.realtime)
        try feeds.record(at: may11(8), .update(.trip("T"), delay: 0))
        try Database(path: feeds.database.historyPath).executeStatements(change)
        let bytes = try feeds.folder.read("transit.history.db")
        #expect(
            #expect(throws: TransitError.self) { try Recorder(feeds.database).flush() }?.description.contains(words)
                == true)
        #expect(#expect(throws: TransitError.self) { try feeds.summary() }?.description.contains(words) == true)
        #expect(try feeds.folder.read("transit.history.db") == bytes)
    }

    @Test(arguments: [
        "UPDATE recorded_runs SET observations = x'ff'", "UPDATE recorded_runs SET starts_at = 9223372036854775807",
        "UPDATE recorded_patterns SET calls = x''", "DELETE FROM recorded_stops",
        "UPDATE recorded_timings SET times = x'00'",
    ])
    func damageIsBlamedOnTheHistory(change: String) throws {
        let feeds = try TestDatabase(.realtime)
        try feeds.record(at: may11(8), .update(.trip("T"), delay: 0))
        try Database(path: feeds.database.historyPath).executeStatements(change)
        let errors = [
            #expect(throws: TransitError.self) { try feeds.summary() },
            #expect(throws: TransitError.self) { try feeds.historyRows("SELECT * FROM stop_visits") },
        ]
        #expect(errors.allSatisfy { $0?.message.contains("transit.history.db is damaged") == true })
    }

    @Test func savedMessagesAreTakenInOrderAndOnlyOnce() throws {
        let (feeds, saved, warnings) = (try TestDatabase(.realtime), try TemporaryFolder(), Warnings())
        for minute in 0...12 {
            let vehicle = Proto.vehicle("v", on: .trip("T"), more: Proto().int(3, minute < 2 ? 10 : 20).int(4, 1))
            try saved.write(
                "\(minute % 2)/\(99 - minute)",
                Proto.snapshot(at: may11(8, minute), [vehicle, .update(.trip("T"), delay: 60)]).bytes)
        }
        try saved.write("notes.txt", "Not a message".utf8)
        let first = try feeds.database.record(RecordingSources([saved.path]), options: warnings.options)
        #expect([first.messageCount, first.failureCount] == [13, 1] && warnings.all.count == 1)
        #expect(try feeds.recorded("T").prefix(2) == ["A 68", "B1 60"])
        let bytes = try feeds.folder.read("transit.history.db")
        for again in [saved.path, saved["0"]] {
            #expect(try feeds.database.record(RecordingSources([again])).departuresAdded == 0)
        }
        #expect(try feeds.folder.read("transit.history.db") == bytes)
    }

    @Test func eachOutageIsReportedOnceAndKept() throws {
        let (feeds, warnings) = (try TestDatabase(.realtime), Warnings())
        let recorder = try Recorder(feeds.database, options: warnings.options)
        let (down, garbled) = (TransitError(.inputOutput, "no reply"), TransitError(.invalidInput, "it is HTML"))
        let outcomes: [Result<Proto, TransitError>] = [
            .success(Self.late(at: may11(8))), .failure(down), .failure(down), .failure(garbled),
            .success(Self.late(at: may11(7))), .success(Self.late(at: may11(8, 5), trip: "foreign")),
            .success(Self.late(at: may11(12))), .success(Self.late(at: may11(8, 7))),
        ]
        for (minute, outcome) in outcomes.enumerated() {
            let message = try (try? outcome.get()).map { try $0.decoded() }
            let reply = outcome.flatMap { _ in message.map { .success($0) } ?? .failure(down) }
            try recorder.record([
                SourceReply(source: "https://example.org/?key=secret", outcome: reply, at: may11(8, minute))
            ])
        }
        #expect(warnings.all.count == 5 && !warnings.all.joined().contains("secret"))
        let sql =
            "SELECT reason, ends_at_unix - starts_at_unix FROM recording_gaps WHERE source = 'https://example.org/?key=***'"
        #expect(try feeds.historyRows(sql) == ["down 120", "garbled 60", "stale 60", "unmatched 60", "garbled 60"])
    }

    @Test func aPollThatCannotBeWrittenWaitsForTheNext() throws {
        let (feeds, warnings) = (try TestDatabase(.realtime), Warnings())
        let recorder = try Recorder(feeds.database, options: warnings.options)
        func poll(at time: Int) throws {
            try recorder.record([
                SourceReply(source: "test", outcome: .success(Self.late(at: time).decoded()), at: time)
            ])
        }
        let path = feeds.database.historyPath
        #expect(mkdir(path, 0o755) == 0)
        for minute in 0...1 { try poll(at: may11(8, minute)) }
        #expect(throws: TransitError.self) { try recorder.flush() }
        #expect(rmdir(path) == 0)
        try poll(at: may11(8, 2))
        #expect(warnings.all.count == 1 && recorder.summary.messageCount == 3)
        #expect(try feeds.recorded("T").first == "A 60")
    }

    @Test func onlyKeepDeletesAndOnlyOldDates() throws {
        let feeds = try TestDatabase(.realtime)
        let (now, day) = (Int(Date().timeIntervalSince1970), 86_400)
        for age in [20, 3] { try feeds.record(at: now - age * day, .update(.trip("T"), delay: 0)) }
        let dates = "SELECT count(DISTINCT service_date) FROM stop_visits WHERE service_date < date('now', '-10 days')"
        #expect(try feeds.historyRows(dates) != ["0"])
        #expect(throws: TransitError.self) {
            try Recorder(feeds.database, options: RecordingOptions(keep: .seconds(5400)))
        }
        try Recorder(feeds.database, options: RecordingOptions(keep: .seconds(10 * day))).flush()
        let evidence = try Database(path: feeds.database.historyPath).fetchInt("SELECT count(*) FROM recorded_evidence")
        #expect(evidence == 1)
        #expect(try feeds.historyRows(dates) == ["0"] && feeds.historyRows("SELECT count(*) FROM stop_visits") != ["0"])
    }
}
