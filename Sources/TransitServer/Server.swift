import Dispatch
import TransitHTTPServer
import TransitKit
import TransitSystem

/// Serves some commands as an API, with its description and the page that uses it.
package final class Server: Sendable {
    private static let apiPath: String = "/api/"
    private static let mostQueryBytes: Int = 8000

    private let database: TransitDatabase
    private let endpoints: [String: Endpoint]
    private let description: [UInt8]
    private let gate: Gate
    private let supervisor: Supervisor
    private let realtime: SharedRealtime
    private let recent: RecentReplies = RecentReplies()
    /// A connection's thread inherits nothing from the one that started the server.
    private let audience: Audience = .current

    /// Serves until `database` is cancelled. `onListening` gets the page's URL, once requests to it will be answered.
    package static func run(
        _ commands: [any ServedCommand], version: String, on database: TransitDatabase, options: ServerOptions,
        onListening: (_ url: String) throws -> Void
    ) throws {
        // A wrong path is best found now.
        _ = try database.feeds()
        let listener = try listen(on: options.address)
        let gate = try Gate(options, listeningOn: listener.address)
        let server = Server(commands, version: version, on: database, options: options, gate: gate)
        guard let http = HTTPServer(answer: server.reply) else {
            throw TransitError(
                .inputOutput, "cannot serve, since libmicrohttpd is not installed",
                advice: "Install it; on Debian and Ubuntu: apt-get install libmicrohttpd12")
        }
        let (recorders, stopping) = (DispatchGroup(), Cancellation())
        defer {
            stopping.cancel()
            recorders.wait()
            server.realtime.stop()
        }
        if let (polls, options) = options.recording {
            try server.record(
                polls, by: Recorder(database.with(cancellation: stopping), options: options), in: recorders)
        }
        try onListening("http://\(listener.reachableAddress)\(gate.root)")
        try http.run(on: listener) {
            let goesOn = !database.cancellation.isCancelled
            server.supervisor.inspect()
            return goesOn
        }
    }

    private init(
        _ commands: [any ServedCommand], version: String, on database: TransitDatabase, options: ServerOptions,
        gate: Gate
    ) {
        self.database = database
        self.gate = gate
        endpoints = Dictionary(uniqueKeysWithValues: commands.map { ($0.name, Endpoint($0)) })
        description = OpenAPI.document(for: commands, under: Self.apiPath, version: version).json
        supervisor = Supervisor(
            databasePath: database.path, timeLimit: options.timeLimit, stopping: database.cancellation)
        realtime = SharedRealtime(interval: options.refreshInterval)
    }

    /// Fails at once with no source, or with a file that cannot be written. Then it polls until the recorder is cancelled.
    private func record(_ polls: RecordingSources, by recorder: Recorder, in group: DispatchGroup) throws {
        let requests = try recorder.prepare(for: polls)
        Threads.start("transit.record", in: group) { [realtime] in
            var last = ContinuousClock.now
            // A recorder warns of every failure but its cancellation.
            try? recorder.poll(polls) {
                defer { last = .now }
                return try realtime.results(of: requests, after: last, cancellation: recorder.database.cancellation)
            }
        }
    }

    private static func listen(on address: Authority) throws -> Listener {
        do {
            return try Listener(on: address)
        } catch let error as SystemError {
            throw TransitError(
                .inputOutput, error.description,
                advice: "Give --listen an address of this machine and a free port. Port 0 picks one.")
        }
    }

    @Sendable private func reply(to request: ServerRequest) -> ServerReply {
        var reply: ServerReply
        do {
            reply = try withAudience(audience) { try route(request) }
        } catch {
            reply = Refusal(error).reply
        }
        reply.headers.append(("Cache-Control", "no-store"))
        reply.headers += gate.headers(for: request)
        return reply
    }

    private func route(_ request: ServerRequest) throws -> ServerReply {
        let path = try gate.admit(request)
        if path.hasPrefix(Self.apiPath), let endpoint = endpoints[String(path.dropFirst(Self.apiPath.count))] {
            try checkMethod(of: request)
            return try answer(request, by: endpoint)
        }
        guard let file = file(at: path) else {
            throw Refusal(
                404, .notFound, "there is nothing at this address",
                advice: "Under \(Self.apiPath) are \(endpoints.keys.sorted().joined(separator: ", ")).")
        }
        try checkMethod(of: request)
        return file
    }

    private func checkMethod(of request: ServerRequest) throws {
        guard request.method != "GET", request.method != "HEAD" else { return }
        throw Refusal(405, .invalidArgument, "this server answers only GET and HEAD")
    }

    private func file(at path: Substring) -> ServerReply? {
        switch path {
        case "":
            // Without the slash, the page's relative links would lose the token.
            var redirect = ServerReply(status: 308, type: MediaType.html, body: [])
            redirect.headers.append(("Location", gate.root))
            return redirect
        case "/openapi.json":
            return ServerReply(type: MediaType.json, body: description)
        default:
            return Page.file(at: path, frameAncestors: gate.frameAncestors)
        }
    }

    private func answer(_ request: ServerRequest, by endpoint: Endpoint) throws -> ServerReply {
        guard let query = request.query else { throw Refusal(400, .invalidArgument, "the query is not text in UTF-8") }
        guard query.reduce(0, { $0 + $1.name.utf8.count + $1.value.utf8.count }) <= Self.mostQueryBytes else {
            throw Refusal(400, .limitExceeded, "the query is longer than the limit of \(Self.mostQueryBytes) bytes")
        }
        let key = RecentReplies.Key(command: endpoint.command.name, query: query, databasePath: database.path)
        return try recent.reply(for: key)
            ?? supervisor.run(in: endpoint.queue, unless: request.cancellation) { cancellation in
                // Another request may have had it answered while this one waited.
                if let reply = recent.reply(for: key) { return reply }
                let reply = try endpoint.reply(
                    to: query, from: database.with(cancellation: cancellation), realtime: realtime)
                recent.keep(reply, for: key)
                return reply
            }
    }
}
