import Foundation
import TestSupport
import Testing

/// One connection to a server on loopback, which sends exactly the bytes that it is given.
final class Visitor {
    struct Reply {
        let status: Int
        /// By lower-case name.
        let headers: [String: String]
        let body: String

        var json: Any { get throws { try JSONSerialization.jsonObject(with: Data(body.utf8)) } }
        var rows: [[String: Any]] { get throws { try #require(json as? [[String: Any]], "\(body)") } }

        func json(inHeader name: String) throws -> Any {
            try JSONSerialization.jsonObject(with: Data(try #require(headers[name]).utf8))
        }
    }

    private let socket: Int32

    init(port: Int) throws {
        socket = Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        address.sin_port = UInt16(port).bigEndian
        // It only keeps a hang from lasting for ever.
        var patience = timeval(tv_sec: 300, tv_usec: 0)
        setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
        let result = withUnsafePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                connect(socket, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
            }
        }
        try #require(result == 0)
    }

    deinit {
        close(socket)
    }

    /// False once the server has hung up.
    @discardableResult
    func send(_ text: String) -> Bool {
        Glibc.send(socket, text, text.utf8.count, Int32(MSG_NOSIGNAL)) > 0
    }

    @discardableResult
    func ask(_ target: String, method: String = "GET", headers: [String: String] = [:]) -> Visitor {
        let all = ["Host": "localhost", "Connection": "close"].merging(headers) { $1 }
        send("\(method) \(target) HTTP/1.1\r\n\(all.map { "\($0): \($1)\r\n" }.joined())\r\n")
        return self
    }

    /// Waits for the first byte, and leaves it there.
    func waitForReply() {
        var byte: UInt8 = 0
        recv(socket, &byte, 1, Int32(MSG_PEEK))
    }

    /// All that comes until the server hangs up.
    func rest() throws -> Data {
        var (all, buffer) = (Data(), [UInt8](repeating: 0, count: 1 << 16))
        while true {
            let count = recv(socket, &buffer, buffer.count, 0)
            if count < 0, errno == EINTR { continue }
            try #require(count >= 0 || errno == ECONNRESET, "it hangs")
            guard count > 0 else { return all }
            all.append(contentsOf: buffer[..<count])
        }
    }

    func reply() throws -> Reply {
        let all = try rest()
        let gap = try #require(all.range(of: Data("\r\n\r\n".utf8)), "there is no reply")
        let lines = String(decoding: all[..<gap.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
        let fields = lines.dropFirst().map { line in
            let name = line.prefix { $0 != ":" }
            return (name.lowercased(), String(line[name.endIndex...].dropFirst(2)))
        }
        return Reply(
            status: try #require(Int(lines[0].split(separator: " ")[1])),
            headers: Dictionary(fields) { "\($0), \($1)" },
            body: String(decoding: all[gap.upperBound...], as: UTF8.self))
    }
}

/// `transit serve` on a free port, for as long as this lasts.
struct ServeJob {
    let job: Job
    let port: Int
    /// The path of the URL that it printed.
    let root: String

    init(in shell: Shell, _ options: String..., host: String = "127.0.0.1", environment: [String: String] = [:]) throws
    {
        let job = try shell.start(["serve", "--listen", "\(host):0"] + options, environment: environment)
        try job.wait { job.output.hasSuffix("\n") }
        let url = try #require(job.output.wholeMatch(of: /\{"url":"http:\/\/[0-9.]+:(\d+)(\/.*)"\}\n/))
        (self.job, port, root) = (job, try #require(Int(url.1)), String(url.2))
    }

    func visitor() throws -> Visitor {
        try Visitor(port: port)
    }

    func get(_ path: String, headers: [String: String] = [:]) throws -> Visitor.Reply {
        try withExtendedLifetime(job) { try visitor().ask(root + path, headers: headers).reply() }
    }
}
