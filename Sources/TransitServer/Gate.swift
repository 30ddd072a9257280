import TransitHTTPServer
import TransitKit

/// Decides who may ask, and which other sites a browser may show the replies to.
struct Gate: Sendable {
    /// Nil where only this machine can reach the server.
    private let token: AccessToken?
    private let names: Set<String>
    private let origins: [String]

    init(_ options: ServerOptions, listeningOn address: Authority) throws {
        var names = options.hosts
        if !address.isLoopback { names += [options.address.host, Listener.hostName, "\(Listener.hostName).local"] }
        self.names = Set(names.map { $0.lowercased() })
        // Another name for a loopback address means that a proxy or a tunnel brings others in.
        token = names.isEmpty ? nil : try AccessToken()
        origins = options.origins
    }

    /// The path under which all is served. Relative links keep it, so the page need not know of the token.
    var root: String { token.map { "/\($0.text)/" } ?? "/" }

    /// Gives the request's path after the token. It is empty if the token's slash is missing.
    func admit(_ request: ServerRequest) throws -> Substring {
        // A site can point its own name at this machine, and its scripts would then count as the page's own.
        guard let host = request.header("Host").flatMap(Authority.init(parsing:)),
            host.isLoopback || names.contains(host.host) || token != nil && host.isNumeric
        else {
            throw Refusal.forbidden(
                "this server does not answer to that Host",
                advice: "Use the URL that it printed, or start it with --allow-host NAME.")
        }
        guard let token else { return request.path[...] }
        let steps = request.path.utf8.dropFirst()
        let guess = steps.prefix { $0 != UInt8(ascii: "/") }
        guard token.matches(guess) else {
            throw Refusal.forbidden(
                "the token is missing or wrong", advice: "Use the whole URL that the server printed.")
        }
        return Substring(steps[guess.endIndex...])
    }

    /// The sites that may show the page in a frame, as a content security policy lists them.
    var frameAncestors: String { origins.isEmpty ? "'none'" : origins.joined(separator: " ") }

    /// Those that every reply has.
    func headers(for request: ServerRequest) -> [(name: String, value: String)] {
        // A link to another site must not take the token along.
        var headers = [("Referrer-Policy", "no-referrer"), ("X-Content-Type-Options", "nosniff")]
        guard !origins.isEmpty else { return headers + [("Cross-Origin-Resource-Policy", "same-origin")] }
        headers.append(("Vary", "Origin"))
        guard let origin = request.header("Origin"), origins.contains(origin) else { return headers }
        return headers + [
            ("Access-Control-Allow-Origin", origin),
            ("Access-Control-Expose-Headers", "\(Remarks.header), \(LiveReport.header), Date"),
        ]
    }
}
