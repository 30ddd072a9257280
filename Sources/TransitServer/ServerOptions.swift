import TransitHTTPServer
import TransitKit

/// What the person who starts a server may choose.
package struct ServerOptions: Sendable {
    package var address: Authority = Authority(host: "127.0.0.1", port: 8080)
    /// Further names that a request's Host may have.
    package var hosts: [String] = []
    /// The sites whose scripts may read replies, each as a browser writes it: `https://example.org`.
    package var origins: [String] = []
    /// The least time between two fetches of a realtime source.
    package var refreshInterval: Duration = .seconds(10)
    /// For one request, with its wait for a turn.
    package var timeLimit: Duration = .seconds(30)
    /// Set where the remembered sources are to be polled and recorded, whether or not a request needs them.
    package var recording: (polls: RecordingSources, options: RecordingOptions)?

    package init() {}

    /// The address of a site as a browser writes it. Nil for anything more or less than one site, such as `*`.
    package static func origin(in text: String) -> String? {
        let text = text.lowercased().dropLast(text.hasSuffix("/") ? 1 : 0)
        for (scheme, usualPort) in [("http://", 80), ("https://", 443 as UInt16)] where text.hasPrefix(scheme) {
            guard let site = Authority(parsing: String(text.dropFirst(scheme.count))),
                site.host.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || ".:-_".contains($0)) })
            else { return nil }
            return "\(scheme)\(Authority(host: site.host, port: site.port == usualPort ? nil : site.port))"
        }
        return nil
    }
}
