import Dispatch
import Foundation
import TestSupport
import Testing

@Suite struct ServedRealtimeTests {
    private static let board = "api/departures?stop=A&limit=0"
    private static let key = ["TRANSIT_KEY": "s3cret"]

    let shell: Shell
    let source: TestServer
    let message: [UInt8]

    init() throws {
        shell = try Shell(.realtime)
        let now = Int(Date().timeIntervalSince1970)
        let extra = Proto.update(
            .trip("extra", route: "R", kind: .new), .stop("A", departure: .event(time: now + 1200)),
            .stop("E", arrival: .event(time: now + 1260)))
        message = Proto.snapshot(at: now - 20, [extra, .alert("Lift out", about: .informed(stop: "A"))]).bytes
        source = try TestServer(.init(body: message))
        try shell.transit("realtime", source.url("/live?key=$TRANSIT_KEY"), environment: Self.key).expectSuccess()
    }

    /// Remembering it was one.
    private var fetchCount: Int { source.requests.count - 1 }

    private func live(in reply: Visitor.Reply) throws -> [String: Any] {
        try #require(reply.json(inHeader: "transit-live") as? [String: Any])
    }

    @Test func oneFetchServesAllAndHoldsUpNoOtherBoard() throws {
        let server = try ServeJob(in: shell, "--refresh", "1h", environment: Self.key)
        #expect(try server.get("\(Self.board)&no-realtime").headers["transit-live"] == nil && fetchCount == 0)

        let release = DispatchSemaphore(value: 0)
        source.answer { [message] _ in
            release.wait()
            return .init(body: message)
        }
        let visitors = try (1...8).map { _ in try server.visitor().ask("/\(Self.board)") }
        try server.job.wait { fetchCount == 1 }
        #expect(try server.get("\(Self.board)&no-realtime").status == 200)
        release.signal()
        for reply in try visitors.map({ try $0.reply() }) {
            let live = try live(in: reply)
            #expect(reply.body.contains(#""extra""#) && live["status"] as? String == "live")
            #expect(live["age_seconds"] as? Int ?? 0 >= 20 && (live["alert_ids"] as? [String])?.count == 1)
        }
        #expect(try server.get("api/alerts?feed=default").rows.count == 1 && fetchCount == 1)
    }

    @Test func vehiclesGoOldAndAlertsDoNot() throws {
        let news: [Proto] = [.vehicle("bus", at: (52.5, 13.4)), .alert("Lift out", about: .informed(stop: "A"))]
        let files = try news.enumerated().map {
            try shell.folder.write("\($0).pb", Proto.snapshot(at: may11(8), [$1]).bytes)
        }
        try shell.transit(["realtime"] + files).expectSuccess()
        let server = try ServeJob(in: shell)
        let states = try ["vehicles", "alerts"].map { try live(in: server.get("api/\($0)"))["status"] as? String }
        #expect(states == ["old", "live"])
    }

    @Test func oneFetchIsBothRecordedAndServed() throws {
        let server = try ServeJob(in: shell, "--record", "--refresh", "5m", environment: Self.key)
        let sql = "SELECT 1 FROM stop_visits WHERE trip_id_performed LIKE 'extra%'"
        try server.job.wait { (try? shell.transit("sql", sql).rows().isEmpty) == false }
        #expect(try server.get(Self.board).body.contains(#""extra""#) && fetchCount == 1)
        server.job.send(SIGTERM)
        try server.job.wait().expectSuccess()
    }

    @Test func feedsThatShareASourceShareItsFetch() throws {
        try shell.transit("import", TestFeed.realtime.write(in: shell.folder), "--name", "twin").expectSuccess()
        try shell.transit("realtime", source.url("/live?key=$TRANSIT_KEY"), "--feed", "twin", environment: Self.key)
        let (server, before) = (try ServeJob(in: shell, "--refresh", "1h", environment: Self.key), fetchCount)
        for feed in ["default", "twin"] {
            let added = try server.get("\(Self.board)&feed=\(feed)").rows.filter { $0["trip_id"] as? String == "extra" }
            #expect(added.map { $0["feed"] as? String } == [feed])
        }
        #expect(fetchCount == before + 1)
    }

    @Test func aFailedSourceKeepsItsLastMessageAndShowsNoKey() throws {
        let server = try ServeJob(in: shell, "--refresh", "1s", environment: Self.key)
        var reply = try server.get(Self.board)
        #expect(try live(in: reply)["status"] as? String == "live")
        source.answer { _ in .init(403) }
        while try live(in: reply)["status"] as? String == "live" {
            usleep(200_000)
            reply = try server.get(Self.board)
        }
        #expect(try live(in: reply)["status"] as? String == "old" && reply.body.contains(#""extra""#))
        #expect(reply.headers["transit-notes"]?.contains("403") == true)
        let strict = try server.get("\(Self.board)&strict")
        #expect(strict.status == 503 && source.requests.last?.path == "/live?key=s3cret")
        #expect(!"\(reply) \(strict) \(server.job.output) \(server.job.errors)".contains("s3cret"))
    }
}
