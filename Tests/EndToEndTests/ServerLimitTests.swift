import Dispatch
import Foundation
import Synchronization
import TestSupport
import Testing
import TransitHTTPServer
import TransitKit
import TransitRendering
import TransitServer
import TransitSystem

/// The server runs in this process, with commands that take as long, and write as much, as a test needs.
@Suite struct ServerLimitTests {
    private struct MadeUpCommand: ServedCommand {
        let name: String
        let work: @Sendable (Exchange) throws -> Void
        var summary: String { name }
        var discussion: [String] { [] }
        var parameters: [Parameter] { [] }
        var formats: [Format] { [.json] }
        var rowKinds: [DatumKind] { [.anything] }

        func run(_ words: [String], in exchange: Exchange) throws -> Format {
            try work(exchange)
            return .json
        }

        func error(forUnknown name: String) -> TransitError { TransitError(.invalidArgument, name) }
    }

    let shell: Shell

    init() throws {
        shell = try Shell(TestFeed())
    }

    private func serving(
        _ commands: MadeUpCommand..., timeLimit: Duration = .seconds(300), _ visit: (_ port: Int) throws -> Void
    ) throws {
        var options = ServerOptions()
        (options.address, options.timeLimit) = (Authority(host: "127.0.0.1", port: 0), timeLimit)
        let port = Atomic(0)
        let path = shell.folder["transit.db"]
        let listening = DispatchSemaphore(value: 0)
        let server = BackgroundJob { [options] stop in
            defer { listening.signal() }
            let database = TransitDatabase(path: path, cancellation: stop)
            try Server.run(commands, version: "1", on: database, options: options) {
                port.store(URL(string: $0)?.port ?? 0, ordering: .relaxed)
                listening.signal()
            }
        }
        defer { server.end() }
        listening.wait()
        try visit(port.load(ordering: .relaxed))
    }

    private func serving(
        within limits: HTTPServer.Limits, bodySize: Int = 1, _ visit: (_ port: Int) throws -> Void
    ) throws {
        let listener = try Listener(on: Authority(host: "127.0.0.1", port: 0))
        let server = BackgroundJob { stop in
            let body = [UInt8](repeating: 65, count: bodySize)
            try HTTPServer(limits: limits) { _ in ServerReply(type: "text/plain", body: body) }?
                .run(on: listener) { !stop.isCancelled }
        }
        defer { server.end() }
        try visit(Int(try #require(listener.address.port)))
    }

    /// Holds the database until it is stopped.
    private static func readForEver(_ exchange: Exchange, onStart: () -> Void = {}) throws {
        try exchange.database.read { schedule in
            onStart()
            while true {
                try schedule.checkCancellation()
                usleep(2000)
            }
        }
    }

    @Test func longRequestsStarveNoOtherCommandAndDoNotOutliveTheServer() throws {
        let long = MadeUpCommand(name: "long") { try Self.readForEver($0) }
        let board = MadeUpCommand(name: "board") { $0.output.append("\(try $0.database.feeds().rows.count)") }
        var waiting: [Visitor] = []
        try serving(long, board) { port in
            waiting = try (1...20).map { _ in try Visitor(port: port).ask("/api/long") }
            #expect(try Visitor(port: port).ask("/api/board").reply().body == "1")
        }
        #expect(try waiting[0].reply().body.contains("stopping"))
    }

    @Test func aLongReadMakesWayForAnImportAndStartsAgain() throws {
        let started = DispatchSemaphore(value: 0)
        let long = MadeUpCommand(name: "long") { exchange in
            let feeds = try exchange.database.feeds().rows
            exchange.output.append("\(feeds.count) feeds")
            if feeds.count == 1 { try Self.readForEver(exchange) { started.signal() } }
        }
        try serving(long) { port in
            let visitor = try Visitor(port: port).ask("/api/long")
            started.wait()
            try shell.transit("import", "feed", "--name", "second").expectSuccess()
            #expect(try visitor.reply().body == "2 feeds")
        }
    }

    @Test func aReplyIsSharedWithinItsSecondButNotAcrossAWrite() throws {
        let unique = MadeUpCommand(name: "unique") { $0.output.append(UUID().uuidString) }
        let saved = MadeUpCommand(name: "saved") { $0.output.append(try $0.database.savedStops().rows.count) }
        try serving(unique, saved) { port in
            func body(_ command: String) throws -> String {
                try Visitor(port: port).ask("/api/\(command)").reply().body
            }
            #expect(try (1...100).contains { _ in try body("unique") == body("unique") })
            let before = try body("unique")
            sleep(1)
            #expect(try body("unique") != before)
            for count in 1...3 {
                #expect(try body("saved") == "\(count - 1)")
                try shell.transit("save", "stop\(count)", "A").expectSuccess()
                #expect(try body("saved") == "\(count)")
            }
        }
    }

    @Test func timeRowsAndBytesHaveLimits() throws {
        let rows = MadeUpCommand(name: "rows") { exchange in
            while true { try exchange.countRow() }
        }
        let bytes = MadeUpCommand(name: "bytes") { exchange in
            while true {
                exchange.output.append(spaces: 1 << 20)
                try exchange.output.flushIfFull()
            }
        }
        try serving(rows, bytes) { port in
            for (command, limit) in [("rows", "100,000 rows"), ("bytes", "64")] {
                let reply = try Visitor(port: port).ask("/api/\(command)").reply()
                #expect(reply.status == 400 && reply.body.contains("limit of \(limit)"), "\(reply.body)")
            }
        }
        try serving(MadeUpCommand(name: "long") { try Self.readForEver($0) }, timeLimit: .seconds(1)) { port in
            let reply = try Visitor(port: port).ask("/api/long").reply()
            #expect(reply.status == 503 && reply.body.contains("limit of 1 s"))
        }
    }

    @Test func noNoteBreaksOutOfItsHeaderOrOverfillsIt() throws {
        let text = "a\r\nSet-Cookie: 駅🚉"
        let noisy = MadeUpCommand(name: "noisy") { exchange in
            for number in 1...100 { exchange.remarks.add("\(number) " + String(repeating: "é", count: 5000)) }
            exchange.remarks.add(text, isWarning: true)
        }
        try serving(noisy) { port in
            let reply = try Visitor(port: port).ask("/api/noisy").reply()
            let notes = try #require(reply.json(inHeader: "transit-notes") as? [[String: Any]])
            #expect(notes.first?["message"] as? String == text && reply.headers["set-cookie"] == nil)
            #expect(try #require(reply.headers["transit-notes"]).utf8.count < 3000)
        }
    }

    @Test func theStalestConnectionMakesRoomForANewOne() throws {
        var limits = HTTPServer.Limits()
        (limits.connections, limits.patience) = (4, .seconds(3600))
        try serving(within: limits) { port in
            let dawdlers = try (1...20).map { _ in try Visitor(port: port) }
            #expect(try Visitor(port: port).ask("/").reply().status == 200 && dawdlers[0].rest().isEmpty)
        }
    }

    @Test func aByteNowAndThenKeepsNoConnection() throws {
        var limits = HTTPServer.Limits()
        limits.patience = .milliseconds(200)
        try serving(within: limits) { port in
            let dawdler = try Visitor(port: port)
            dawdler.send("GET / HTTP/1.1\r\nX: ")
            // A header is too long only after 32,000 of them.
            #expect((1...3000).contains { _ in usleep(20_000) == 0 && !dawdler.send("x") })
        }
    }

    @Test func repliesThatNobodyTakesDoNotPileUp() throws {
        var limits = HTTPServer.Limits()
        (limits.unsentBytes, limits.patience) = (50 << 20, .seconds(3600))
        try serving(within: limits, bodySize: 32 << 20) { port in
            let first = try Visitor(port: port).ask("/")
            first.waitForReply()
            #expect(try Visitor(port: port).ask("/").rest().count > 32 << 20 && first.rest().count < 32 << 20)
        }
    }
}
