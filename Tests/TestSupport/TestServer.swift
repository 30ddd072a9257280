import Foundation
import Synchronization

/// An HTTP server on a free loopback port, for one test. It stops with its last reference.
package final class TestServer: Sendable {
    package struct Request: Sendable {
        /// With its query.
        package let path: String
        /// By lower-case name.
        package let headers: [String: String]
    }

    package struct Reply: Sendable {
        package var status: Int
        /// Content-Length is added, unless it is given here. A nil leaves a header out.
        package var headers: [String: String?]
        package var body: [UInt8]
        /// After the body, keeps the connection open and silent until the client gives up.
        package var hangs: Bool

        package init(_ status: Int = 200, headers: [String: String?] = [:], body: [UInt8] = [], hangs: Bool = false) {
            self.status = status
            self.headers = headers
            self.body = body
            self.hangs = hangs
        }

        package static func redirect(to location: String) -> Reply {
            Reply(302, headers: ["Location": location], body: Array("Moved".utf8))
        }

        fileprivate var bytes: [UInt8] {
            let fields = headers.merging(["Content-Length": "\(body.count)", "Connection": "close"]) { own, _ in own }
            let lines = fields.compactMap { name, value in value.map { "\(name): \($0)\r\n" } }
            return "HTTP/1.1 \(status) Test\r\n\(lines.joined())\r\n".utf8 + body
        }
    }

    private final class State: Sendable {
        let requests: Mutex<[Request]> = Mutex([])
        let answer: Mutex<@Sendable (Request) -> Reply> = Mutex { _ in Reply(404) }
    }

    package let port: Int
    private let listener: Int32
    private let state: State = State()

    package init(_ answer: @escaping @Sendable (Request) -> Reply) throws {
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && listen(listener, 16) == 0 && getsockname(listener, $0, &size) == 0
            }
        }
        guard isListening else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
        self.listener = listener
        port = Int(UInt16(bigEndian: address.sin_port))
        self.answer(with: answer)
        let accepting = fcntl(listener, F_DUPFD_CLOEXEC, 0)
        Thread.detachNewThread { [state] in
            while case let connection = accept(accepting, nil, nil), connection >= 0 || errno == EINTR {
                Thread.detachNewThread { Self.serve(connection, state: state) }
            }
            close(accepting)
        }
    }

    /// Gives the replies in turn, and then the last one for ever.
    package convenience init(_ first: Reply, _ others: Reply...) throws {
        let replies = Mutex([first] + others)
        try self.init { _ in replies.withLock { $0.count > 1 ? $0.removeFirst() : $0[0] } }
    }

    deinit {
        shutdown(listener, Int32(SHUT_RDWR))
        close(listener)
    }

    /// All that have come so far.
    package var requests: [Request] { state.requests.withLock { $0 } }

    package func url(_ path: String = "/feed.zip") -> String { "http://127.0.0.1:\(port)\(path)" }

    package func answer(with answer: @escaping @Sendable (Request) -> Reply) {
        state.answer.withLock { $0 = answer }
    }

    private static func serve(_ connection: Int32, state: State) {
        defer { close(connection) }
        guard let request = readRequest(from: connection) else { return }
        state.requests.withLock { $0.append(request) }
        let reply = state.answer.withLock { $0 }(request)
        var rest = reply.bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { send(connection, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            guard count > 0 else { return }
            rest = rest.dropFirst(count)
        }
        // A child process may have inherited the connection, and closing would then not end it.
        if reply.hangs { _ = readRequest(from: connection) } else { shutdown(connection, Int32(SHUT_WR)) }
    }

    private static func readRequest(from connection: Int32) -> Request? {
        var bytes: [UInt8] = []
        while !bytes.suffix(4).elementsEqual("\r\n\r\n".utf8) {
            var byte: UInt8 = 0
            guard recv(connection, &byte, 1, 0) == 1 else { return nil }
            bytes.append(byte)
        }
        let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\r\n")
        let fields = lines.dropFirst().map { line in
            let name = line.prefix { $0 != ":" }
            return (name.lowercased(), line[name.endIndex...].dropFirst().trimmingCharacters(in: .whitespaces))
        }
        return Request(path: String(lines[0].split(separator: " ")[1]), headers: Dictionary(fields) { "\($0), \($1)" })
    }
}
