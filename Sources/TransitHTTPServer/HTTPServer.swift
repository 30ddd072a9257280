import CTransitMicroHTTPD
import TransitSystem

/// Answers HTTP requests, by libmicrohttpd. Each connection has a thread of its own, so an answer may block.
///
/// It reads no request's body: one that has a body is answered without it, and its connection is closed.
package final class HTTPServer: Sendable {
    package struct Limits: Sendable {
        package var connections: Int = 256
        /// For the headers of a request and of its reply together.
        package var headerBytes: Int = 32 << 10
        /// Of all replies that clients have yet to take.
        package var unsentBytes: Int = 128 << 20
        /// How long a client may take to send a request, or to take a reply.
        package var patience: Duration = .seconds(30)

        package init() {}
    }

    private let library: transit_mhd_functions
    private let limits: Limits
    private let clients: Clients
    private let answer: @Sendable (ServerRequest) -> ServerReply

    /// Nil means that libmicrohttpd is not installed.
    package init?(limits: Limits = Limits(), answer: @escaping @Sendable (ServerRequest) -> ServerReply) {
        var library = transit_mhd_functions()
        guard let handle = SharedLibrary.microhttpd.open(), transit_mhd_load(handle, &library) else { return nil }
        self.library = library
        self.limits = limits
        self.answer = answer
        clients = Clients(limits: limits)
    }

    /// Serves for as long as `goesOn`, which is called on this thread 40 times a second.
    ///
    /// Replies that are under way then get a second to finish. It returns once every `answer` has.
    package func run(on listener: Listener, while goesOn: () -> Bool) throws {
        guard let daemon = transit_mhd_start(library, options(for: listener)) else {
            throw SystemError("start the server")
        }
        let pause: useconds_t = 25_000
        while goesOn() {
            clients.dropSlow()
            usleep(pause)
        }
        let deadline = ContinuousClock.now + .seconds(1)
        while clients.areBusy, .now < deadline { usleep(pause) }
        withExtendedLifetime(self) { library.MHD_stop_daemon(daemon) }
    }

    private func options(for listener: Listener) -> transit_mhd_options {
        transit_mhd_options(
            socket: listener.socket,
            // Those that were dropped to make room count until their threads have ended, which a burst outruns.
            most_connections: UInt32(limits.connections + 512), bytes_per_connection: limits.headerBytes,
            on_connection: { server, connection, kept, event in
                guard let server = HTTPServer.from(server), let kept else { return }
                if event == transit_mhd_connected {
                    let client = Client(socket: transit_mhd_socket(server.library, connection))
                    kept.pointee = Unmanaged.passRetained(client).toOpaque()
                    server.clients.add(client)
                } else if let client = kept.pointee {
                    server.clients.remove(Unmanaged<Client>.fromOpaque(client).takeRetainedValue())
                }
            },
            on_request: { context, connection, path, method, _, _, _, state in
                guard let server = HTTPServer.from(context), let connection, let path, let method, let state else {
                    return transit_mhd_no
                }
                // The first call comes before any body. A reply to that would close the connection.
                if state.pointee == nil, !server.hasBody(connection) {
                    state.pointee = context
                    return transit_mhd_yes
                }
                return server.serve(String(cString: method), String(cString: path), on: connection)
            },
            on_reply_sent: { server, connection, _, _ in
                HTTPServer.from(server)?.client(on: connection)?.progress = Client.Progress()
            },
            context: Unmanaged.passUnretained(self).toOpaque())
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> HTTPServer? {
        context.map { Unmanaged<HTTPServer>.fromOpaque($0).takeUnretainedValue() }
    }

    private func client(on connection: OpaquePointer?) -> Client? {
        transit_mhd_socket_context(library, connection).map { Unmanaged<Client>.fromOpaque($0).takeUnretainedValue() }
    }

    private func hasBody(_ connection: OpaquePointer) -> Bool {
        library.MHD_lookup_connection_value(connection, transit_mhd_header, "Content-Length") != nil
            || library.MHD_lookup_connection_value(connection, transit_mhd_header, "Transfer-Encoding") != nil
    }

    private func serve(_ method: String, _ path: String, on connection: OpaquePointer) -> MHD_Result {
        guard let client = client(on: connection) else { return transit_mhd_no }
        client.progress = Client.Progress(isWaiting: true)
        let reply = answer(
            ServerRequest(
                method: method, path: path, cancellation: client.dropped, connection: connection, library: library))
        clients.beginReply(to: client, bytes: reply.body.count)
        let response = reply.body.withUnsafeBytes { body in
            library.MHD_create_response_from_buffer(
                body.count, UnsafeMutableRawPointer(mutating: body.baseAddress), transit_mhd_copying)
        }
        guard let response else { return transit_mhd_no }
        defer { library.MHD_destroy_response(response) }
        for (name, value) in reply.headers { _ = library.MHD_add_response_header(response, name, value) }
        return library.MHD_queue_response(connection, UInt32(reply.status), response)
    }
}
