import TransitSystem

/// A host and perhaps a port, as a URL or a Host header has them: `localhost`, `127.0.0.1:8080` or `[::1]:8080`.
package struct Authority: Sendable, CustomStringConvertible {
    /// In lower case, and without the brackets of an IPv6 address.
    package let host: String
    package let port: UInt16?

    package init(host: String, port: UInt16?) {
        self.host = host.lowercased()
        self.port = port
    }

    package init?(parsing text: String) {
        let isBracketed = text.hasPrefix("[")
        let parts = text.utf8.dropFirst(isBracketed ? 1 : 0).split(
            separator: UInt8(ascii: isBracketed ? "]" : ":"), maxSplits: 1, omittingEmptySubsequences: false)
        let host = String(Substring(parts[0]))
        let rest = Substring(text.utf8.dropFirst(parts[0].count + (isBracketed ? 2 : 0)))
        let port = rest.hasPrefix(":") ? UInt16(rest.dropFirst()) : nil
        guard !host.isEmpty, rest.isEmpty || port != nil, !isBracketed || parts.count == 2 else { return nil }
        self.init(host: host, port: port)
    }

    package var description: String {
        (host.contains(":") ? "[\(host)]" : host) + (port.map { ":\($0)" } ?? "")
    }

    /// Whether the host is written in numbers, so that no name server has a say in where it leads.
    package var isNumeric: Bool { addressBytes != nil }

    package var isLoopback: Bool {
        guard let bytes = addressBytes else { return host == "localhost" }
        return bytes.count == 4 ? bytes[0] == 127 : bytes.drop { $0 == 0 } == [1]
    }

    /// Whether it stands for every address of this machine, as `0.0.0.0` does.
    var isWildcard: Bool { addressBytes?.allSatisfy { $0 == 0 } ?? false }

    private var addressBytes: [UInt8]? {
        let isVersion6 = host.utf8.contains(UInt8(ascii: ":"))
        var bytes = [UInt8](repeating: 0, count: isVersion6 ? 16 : 4)
        return inet_pton(isVersion6 ? AF_INET6 : AF_INET, host, &bytes) == 1 ? bytes : nil
    }
}
