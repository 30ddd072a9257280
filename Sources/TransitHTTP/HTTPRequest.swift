/// A GET, and the limits that it runs under.
package struct HTTPRequest: Sendable {
    package enum Compression: Sendable {
        /// Asks the server to compress the body on the way.
        case wanted
        /// Asks it not to, but unpacks a body that comes compressed anyway, as from some file stores.
        case unwanted
        /// Takes the body as it comes.
        case ignored
    }

    package var url: String
    /// Sent only to the server that `url` names, never to one that it redirects to.
    package var headers: [String: String] = [:]
    package let userAgent: String = "transit"
    /// The validators of a copy that the caller holds. If that is still current, the response has no body.
    package var validators: HTTPValidators = HTTPValidators()
    package var compression: Compression = .unwanted
    /// The largest body to accept, once unpacked.
    package var maximumBytes: Int = .max
    /// How long the server may stay silent.
    package var timeout: Duration = .seconds(30)
    /// For all attempts together, and the pauses between them.
    package var timeLimit: Duration = .seconds(3600)
    /// How often to ask again after a failure that may pass.
    package var retries: Int = 3
    /// The pause before the first retry. Each later one is twice as long.
    package var retryDelay: Duration = .milliseconds(500)

    package init(url: String) {
        self.url = url
    }

    /// Whether a text is meant as an http or https URL, well formed or not.
    package static func isURL(_ text: String) -> Bool {
        ["http://", "https://"].contains { text.lowercased().utf8.starts(with: $0.utf8) }
    }
}

/// What a server says to identify one version of a resource.
package struct HTTPValidators: Sendable, Equatable {
    /// The URL that gave them, after redirects. They say nothing about any other.
    package let url: String?
    package let etag: String?
    package let lastModified: String?

    package init(url: String? = nil, etag: String? = nil, lastModified: String? = nil) {
        self.url = etag == nil && lastModified == nil ? nil : url
        self.etag = etag
        self.lastModified = lastModified
    }

    /// The request headers that ask for the resource only if it has changed.
    func conditions(for address: HTTPAddress) -> [String] {
        guard address.url == url else { return [] }
        return [("If-None-Match", etag), ("If-Modified-Since", lastModified)].compactMap { name, value in
            value.flatMap { try? HTTPHeader.line(name: name, value: $0) }
        }
    }
}

package enum HTTPResponse: Sendable, Equatable {
    /// The whole body has been delivered.
    case fetched(HTTPValidators)
    /// The request's validators are still current.
    case notModified
}

/// Header lines, as they are typed and sent.
package enum HTTPHeader {
    /// Splits `Name: value`. Nil means that the line is no header.
    package static func parse(_ line: some Collection<UInt8>) -> (name: String, value: String)? {
        guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return nil }
        let name = String(decoding: line[..<colon], as: UTF8.self)
        let value = String(decoding: trimmed(line[colon...].dropFirst()), as: UTF8.self)
        return isValid(name: name, value: value) ? (name, value) : nil
    }

    /// The line to hand to libcurl, for which `Name:` would mean "leave this header out" and `Name;` is an empty one.
    static func line(name: String, value: String) throws -> String {
        guard isValid(name: name, value: value) else { throw HTTPError.invalidHeader }
        return trimmed(value.utf8).isEmpty ? "\(name);" : "\(name): \(value)"
    }

    /// A line break in either part would start a header of its own.
    private static func isValid(name: String, value: String) -> Bool {
        !name.isEmpty && name.utf8.allSatisfy { (0x21...0x7E).contains($0) && !#""(),/:;<=>?@[\]{}"#.utf8.contains($0) }
            && value.utf8.allSatisfy { $0 == UInt8(ascii: "\t") || ($0 >= 0x20 && $0 != 0x7F) }
    }

    private static func trimmed(_ bytes: some Collection<UInt8>) -> [UInt8] {
        let isSpace: (UInt8) -> Bool = { " \t\r\n".utf8.contains($0) }
        return bytes.drop(while: isSpace).reversed().drop(while: isSpace).reversed()
    }
}
