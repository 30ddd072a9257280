import TransitSystem

/// Runs a request to its end, through redirects and retries.
///
/// Its calls block. They throw `HTTPError`, `CancellationError`, or `SystemError` where a file cannot be written.
package struct HTTPClient {
    /// The bytes of the body so far, and how many there will be if the server says. A retry starts again from zero.
    package typealias Progress = (_ received: Int, _ expected: Int?) -> Void

    package static let redirectLimit: Int = 10
    /// The longest pause before a retry. A server that asks for more is not asked again.
    private static let longestPause: Duration = .seconds(60)

    private let request: HTTPRequest
    private let clock: RequestClock

    /// The request's time limit counts from here.
    package init(_ request: HTTPRequest, cancellation: Cancellation) {
        self.request = request
        clock = RequestClock(limit: request.timeLimit, cancellation: cancellation)
    }

    /// Replaces the content of `file` with the body. `progress` is called on this thread, up to 20 times a second.
    package func download(to file: File, progress: Progress = { _, _ in }) throws -> HTTPResponse {
        try run(into: file, progress: progress)
    }

    package func fetch() throws -> (response: HTTPResponse, body: [UInt8]) {
        let body = MemoryBody()
        return (try run(into: body) { _, _ in }, body.bytes)
    }

    private func run(into body: some HTTPBody, progress: Progress) throws -> HTTPResponse {
        var request = request
        while true {
            do {
                try body.reset()
                return try followRedirects(of: request, into: body, progress: progress)
            } catch HTTPError.undecodable where request.compression != .ignored {
                // Some servers put other things in Content-Encoding, such as a character set.
                request.compression = .ignored
            } catch let error as HTTPError where error.isTransient && request.retries > 0 {
                var pause = request.retryDelay
                if case .status(_, let wanted?) = error { pause = max(pause, wanted) }
                guard pause <= Self.longestPause, pause < clock.remaining else { throw error }
                try clock.pause(for: pause)
                request.retries -= 1
                request.retryDelay = min(request.retryDelay * 2, Self.longestPause)
            }
        }
    }

    /// libcurl could follow them itself, but it sends every header except Authorization and Cookie to the next host.
    private func followRedirects(
        of request: HTTPRequest, into body: some HTTPBody, progress: Progress
    ) throws -> HTTPResponse {
        var address = try HTTPAddress(request.url)
        var headers = try request.headers.map(HTTPHeader.line).sorted()
        for _ in 0...Self.redirectLimit {
            let conditions = request.validators.conditions(for: address)
            let transfer = try Transfer(request, to: address, headers: headers + conditions, into: body)
            try transfer.run(clock: clock, progress: progress)
            let head = transfer.head
            if head.hasResource { return .fetched(head.validators(of: address)) }
            if head.status == 304 && !conditions.isEmpty { return .notModified }
            guard head.isRedirect else { throw HTTPError.status(head.status, retryAfter: head.retryAfter) }
            guard let next = transfer.redirect.flatMap({ try? HTTPAddress($0) }) else {
                throw HTTPError.invalidRedirect
            }
            if address.sharesHeaders(with: next) {
                address = try next.inheritingCredentials(of: address)
            } else {
                // Once dropped they stay dropped, or another server could redirect them to any path of the first.
                headers = []
                address = next
            }
        }
        throw HTTPError.tooManyRedirects
    }
}

/// Ends a request when it is cancelled or its time is up.
struct RequestClock {
    /// The longest that anything waits before it calls `check` again.
    static let tickMilliseconds: Int32 = 50

    private let limit: Duration
    private let cancellation: Cancellation
    private let started: ContinuousClock.Instant = .now

    init(limit: Duration, cancellation: Cancellation) {
        self.limit = limit
        self.cancellation = cancellation
    }

    var remaining: Duration { limit - (.now - started) }

    func check() throws {
        try cancellation.check()
        guard remaining > .zero else { throw HTTPError.outOfTime(limit: limit) }
    }

    func pause(for duration: Duration) throws {
        let end = ContinuousClock.now + duration
        while ContinuousClock.now < end {
            try check()
            poll(nil, 0, Self.tickMilliseconds)
        }
    }
}

/// Where the bytes of a response go.
protocol HTTPBody: AnyObject {
    func append(_ bytes: UnsafeRawBufferPointer) throws
    /// Drops what a failed attempt left.
    func reset() throws
}

final class MemoryBody: HTTPBody {
    private(set) var bytes: [UInt8] = []

    func append(_ bytes: UnsafeRawBufferPointer) {
        self.bytes.append(contentsOf: bytes)
    }

    func reset() {
        bytes = []
    }
}

extension File: HTTPBody {
    func append(_ bytes: UnsafeRawBufferPointer) throws {
        try write(bytes)
    }

    func reset() throws {
        guard ftruncate(descriptor, 0) == 0, lseek(descriptor, 0, SEEK_SET) == 0 else {
            throw SystemError("write \(path)")
        }
    }
}
