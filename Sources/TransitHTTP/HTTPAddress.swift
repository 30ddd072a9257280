import CTransitCurl

/// An http or https URL, as libcurl reads it. A parser of our own might see another host than the one it connects to.
package struct HTTPAddress: Sendable {
    let url: String
    private let scheme: String
    private let host: String
    private let port: String

    package init(_ text: String) throws {
        let curl = try CurlLibrary.functions()
        // People paste URLs with spaces in them, which libcurl refuses.
        url = text.unicodeScalars.map { $0 == " " ? "%20" : String($0) }.joined()
        guard HTTPRequest.isURL(url), !url.utf8.contains(0), let parsed = curl.curl_url() else {
            throw HTTPError.invalidURL
        }
        defer { curl.curl_url_cleanup(parsed) }
        guard curl.curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK else { throw HTTPError.invalidURL }
        func part(_ name: CURLUPart) throws -> String {
            var text: UnsafeMutablePointer<CChar>?
            guard curl.curl_url_get(parsed, name, &text, UInt32(CURLU_DEFAULT_PORT)) == CURLUE_OK, let text else {
                throw HTTPError.invalidURL
            }
            defer { curl.curl_free(text) }
            return String(cString: text).lowercased()
        }
        (scheme, host, port) = try (part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT))
    }

    /// Whether headers meant for this address may go to `other`: the same server, or its usual https port.
    package func sharesHeaders(with other: HTTPAddress) -> Bool {
        let isUpgrade = (scheme, port, other.scheme, other.port) == ("http", "80", "https", "443")
        return host == other.host && (isUpgrade || (scheme, port) == (other.scheme, other.port))
    }
}
