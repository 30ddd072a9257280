import CTransitCurl

/// An http or https URL, as libcurl reads it. A parser of our own might see another host than the one it connects to.
package struct HTTPAddress: Sendable {
    package let url: String
    private let scheme: String
    private let host: String
    private let port: String

    package init(_ text: String) throws {
        // People paste URLs with spaces in them, which libcurl refuses.
        url = text.unicodeScalars.map { $0 == " " ? "%20" : String($0) }.joined()
        let parts = try URLParts(url)
        guard let scheme = parts[CURLUPART_SCHEME], let host = parts[CURLUPART_HOST],
            let port = parts[CURLUPART_PORT]
        else { throw HTTPError.invalidURL }
        (self.scheme, self.host, self.port) = (scheme.lowercased(), host.lowercased(), port)
    }

    /// The scheme, host and port, which together say who answers.
    package var origin: String { "\(scheme)://\(host):\(port)" }

    /// This address with the user name and password of `other`, unless it has its own.
    func inheritingCredentials(of other: HTTPAddress) throws -> HTTPAddress {
        let (parts, otherParts) = try (URLParts(url), URLParts(other.url))
        guard parts[CURLUPART_USER] == nil, otherParts[CURLUPART_USER] != nil else { return self }
        for name in [CURLUPART_USER, CURLUPART_PASSWORD] { try parts.set(name, to: otherParts[name]) }
        return try HTTPAddress(parts[CURLUPART_URL] ?? url)
    }

    /// Whether headers meant for this address may go to `other`: the same server, or its usual https port.
    package func sharesHeaders(with other: HTTPAddress) -> Bool {
        let isUpgrade = (scheme, port, other.scheme, other.port) == ("http", "80", "https", "443")
        return host == other.host && (isUpgrade || (scheme, port) == (other.scheme, other.port))
    }
}

/// A URL in libcurl's parser.
private final class URLParts {
    private let curl: transit_curl_functions
    private let handle: OpaquePointer?

    init(_ url: String) throws {
        curl = try CurlLibrary.functions()
        handle = curl.curl_url()
        guard HTTPRequest.isURL(url), !url.utf8.contains(0) else { throw HTTPError.invalidURL }
        try set(CURLUPART_URL, to: url)
    }

    deinit {
        curl.curl_url_cleanup(handle)
    }

    subscript(name: CURLUPart) -> String? {
        var text: UnsafeMutablePointer<CChar>?
        let flags = name == CURLUPART_PORT ? UInt32(CURLU_DEFAULT_PORT) : 0
        guard curl.curl_url_get(handle, name, &text, flags) == CURLUE_OK, let text else { return nil }
        defer { curl.curl_free(text) }
        return String(cString: text)
    }

    func set(_ name: CURLUPart, to text: String?) throws {
        guard curl.curl_url_set(handle, name, text, 0) == CURLUE_OK else { throw HTTPError.invalidURL }
    }
}
