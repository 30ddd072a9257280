import CTransitCurl
import TransitSystem

/// One request and its response. It uses libcurl's multi interface, which hands control back often enough to cancel.
final class Transfer {
    private(set) var head: ResponseHead = ResponseHead()

    private let curl: transit_curl_functions
    private let request: HTTPRequest
    private let body: any HTTPBody
    private let easy: UnsafeMutableRawPointer?
    private let multi: UnsafeMutableRawPointer?
    private let errorText: UnsafeMutablePointer<CChar> = .allocate(capacity: Int(CURL_ERROR_SIZE))
    private var headerList: UnsafeMutablePointer<curl_slist>?
    private var received: Int = 0
    private var lastHeard: ContinuousClock.Instant = .now
    /// What a callback would have thrown, if an error could pass through C.
    private var failure: (any Error)?

    init(_ request: HTTPRequest, to address: HTTPAddress, headers: [String], into body: any HTTPBody) throws {
        let curl = try CurlLibrary.functions()
        self.curl = curl
        self.request = request
        self.body = body
        (easy, multi) = (curl.curl_easy_init(), curl.curl_multi_init())
        errorText.initialize(to: 0)
        for line in headers { headerList = curl.curl_slist_append(headerList, line) }
        let code = prepare(url: address.url)
        guard code == CURLE_OK else { throw error(for: code) }
    }

    deinit {
        _ = curl.curl_multi_remove_handle(multi, easy)
        curl.curl_easy_cleanup(easy)
        _ = curl.curl_multi_cleanup(multi)
        curl.curl_slist_free_all(headerList)
        errorText.deallocate()
    }

    var redirect: String? { transit_curl_redirect(curl, easy).map { String(cString: $0) } }

    /// Returns once the response is complete, or is known to be a refusal.
    func run(clock: RequestClock, progress: HTTPClient.Progress) throws {
        try check(curl.curl_multi_add_handle(multi, easy))
        var nextReport = ContinuousClock.now
        while true {
            try clock.check()
            var count: Int32 = 0
            try check(curl.curl_multi_perform(multi, &count))
            if let failure { throw failure }
            if let code = curl.curl_multi_info_read(multi, &count)?.pointee.data.result {
                guard code == CURLE_OK || isRefusal else { throw error(for: code) }
                return
            }
            guard .now - lastHeard < request.timeout else { throw HTTPError.silent(for: request.timeout) }
            if head.hasResource && nextReport <= .now {
                progress(received, head.length)
                nextReport = .now + .milliseconds(RequestClock.tickMilliseconds)
            }
            try check(curl.curl_multi_poll(multi, nil, 0, RequestClock.tickMilliseconds, nil))
        }
    }

    /// Whether the status is an error, whose body is not worth reading.
    private var isRefusal: Bool { head.status >= 400 }

    private func prepare(url: String) -> CURLcode {
        let encodings: String? =
            switch request.compression {
            case .wanted: ""
            case .unwanted: "identity"
            case .ignored: nil
            }
        let texts = [url, request.userAgent, SystemPath.certificateFile, encodings]
            .map { $0.flatMap { strdup($0) } }
        defer { for text in texts { free(text) } }
        let settings = transit_curl_request(
            url: texts[0], user_agent: texts[1], certificates: texts[2], headers: headerList,
            encodings: texts[3],
            on_header: { Transfer.deliver($0, count: $2, to: $3, with: Transfer.receiveHeader) },
            on_body: { Transfer.deliver($0, count: $2, to: $3, with: Transfer.receiveBody) },
            context: Unmanaged.passUnretained(self).toOpaque(), error_text: errorText)
        return transit_curl_prepare(curl, multi, easy, settings)
    }

    /// Any result other than `count` makes libcurl stop.
    private static func deliver(
        _ bytes: UnsafeMutablePointer<CChar>?, count: Int, to context: UnsafeMutableRawPointer?,
        with receive: (Transfer) -> (UnsafeRawBufferPointer) throws -> Bool
    ) -> Int {
        guard let transfer = context.map({ Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
        transfer.lastHeard = .now
        do {
            return try receive(transfer)(UnsafeRawBufferPointer(start: bytes, count: count)) ? count : 0
        } catch {
            transfer.failure = error
            return 0
        }
    }

    private func receiveHeader(_ line: UnsafeRawBufferPointer) -> Bool {
        head.status = transit_curl_status(curl, easy)
        head.read(line: line)
        return true
    }

    private func receiveBody(_ bytes: UnsafeRawBufferPointer) throws -> Bool {
        guard !isRefusal else { return false }
        // libcurl tells where a redirect leads only after its body, so that is read and dropped.
        guard head.hasResource else { return true }
        received += bytes.count
        guard max(received, head.length ?? 0) <= request.maximumBytes else {
            throw HTTPError.tooLarge(limit: request.maximumBytes)
        }
        try body.append(bytes)
        return true
    }

    private func check(_ code: CURLMcode) throws {
        guard code == CURLM_OK else { throw HTTPError.other("libcurl failed with code \(code.rawValue)") }
    }

    private func error(for code: CURLcode) -> HTTPError {
        let text = errorText.pointee == 0 ? curl.curl_easy_strerror(code) : UnsafePointer(errorText)
        let detail = text.map { String(cString: $0) } ?? "unknown error"
        switch code {
        case CURLE_PARTIAL_FILE:
            return .cutOff(received: received, expected: head.length)
        case CURLE_BAD_CONTENT_ENCODING:
            return .undecodable
        case CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY, CURLE_COULDNT_CONNECT, CURLE_OPERATION_TIMEDOUT,
            CURLE_SSL_CONNECT_ERROR, CURLE_GOT_NOTHING, CURLE_SEND_ERROR, CURLE_RECV_ERROR, CURLE_HTTP2,
            CURLE_HTTP2_STREAM:
            return .connection(detail)
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            return .certificate(detail)
        default:
            return .other(detail)
        }
    }
}

/// The status and headers of a response.
struct ResponseHead {
    var status: Int = 0
    /// By lower-case name.
    private var fields: [String: String] = [:]

    var hasResource: Bool { status == 200 || status == 203 }
    var isRedirect: Bool { [301, 302, 303, 307, 308].contains(status) }

    /// `Retry-After` gives seconds or a date. A date counts from the server's own, since our clock may differ.
    var retryAfter: Duration? {
        if let seconds = fields["retry-after"].flatMap({ UInt32($0) }) { return .seconds(seconds) }
        guard let end = unixTime(in: "retry-after") else { return nil }
        return .seconds(max(0, end - (unixTime(in: "date") ?? time(nil))))
    }

    /// The size of the body as it will be delivered, if that is known.
    var length: Int? {
        guard fields["content-encoding"] == nil, fields["transfer-encoding"] == nil else { return nil }
        return fields["content-length"].flatMap { Int($0) }.flatMap { $0 >= 0 ? $0 : nil }
    }

    func validators(of address: HTTPAddress) -> HTTPValidators {
        HTTPValidators(url: address.url, etag: fields["etag"], lastModified: fields["last-modified"])
    }

    mutating func read(line: UnsafeRawBufferPointer) {
        // A proxy's answer, or a 100 Continue, may come before the real one.
        if line.starts(with: "HTTP/".utf8) { fields = [:] }
        guard let (name, value) = HTTPHeader.parse(line), !value.isEmpty else { return }
        fields[name.lowercased()] = value
    }

    private func unixTime(in field: String) -> Int? {
        guard let text = fields[field], let curl = try? CurlLibrary.functions() else { return nil }
        let seconds = curl.curl_getdate(text, nil)
        return seconds < 0 ? nil : seconds
    }
}

/// libcurl, which is loaded when it is first needed.
enum CurlLibrary {
    private static let loaded: transit_curl_functions? = {
        guard let library = SharedLibrary.curl.open() else { return nil }
        var functions = transit_curl_functions()
        return transit_curl_load(library, &functions) ? functions : nil
    }()

    static func functions() throws -> transit_curl_functions {
        guard let loaded else { throw HTTPError.libraryMissing }
        return loaded
    }
}
