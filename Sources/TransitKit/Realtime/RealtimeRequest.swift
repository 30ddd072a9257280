import Dispatch
import Synchronization
import TransitHTTP
import TransitSystem

/// One source to read: given with a query, or remembered.
public struct RealtimeRequest: Sendable, Hashable {
    /// A URL, a path, or `-` for standard input.
    public let source: String
    /// The feeds that it is remembered for, and its own headers. Nil for a source that is given with a query.
    private var remembered: Remembered?

    private struct Remembered: Hashable {
        var feeds: [String]
        let headers: [String: String]
    }

    /// For a source that is given with a query.
    public init(source: String) {
        self.source = source
    }

    /// Several feeds may share a source, which is then read once.
    public static func reading(_ sources: [RealtimeSource]) -> [RealtimeRequest] {
        sources.map { entry in
            let feeds = sources.filter { $0.source == entry.source && $0.headers == entry.headers }.map(\.feed)
            var request = RealtimeRequest(source: entry.source)
            request.remembered = Remembered(feeds: feeds, headers: entry.headers)
            return request
        }.uniqued()
    }

    /// False for a source that is given with a query.
    public var isRemembered: Bool { remembered != nil }
    /// The feeds that it is remembered for.
    public var feeds: [String] { remembered?.feeds ?? [] }

    /// The same source, as if it were remembered for other feeds.
    package func with(feeds: [String]) -> RealtimeRequest {
        var request = self
        request.remembered?.feeds = feeds
        return request
    }

    /// Several URLs are fetched side by side, so that their waits do not add up. It blocks until all have ended.
    public static func load(_ requests: [RealtimeRequest], download: DownloadOptions, cancellation: Cancellation)
        -> [RealtimeRequest: Result<RealtimeMessage, any Error>]
    {
        let results = Mutex<[RealtimeRequest: Result<RealtimeMessage, any Error>]>([:])
        @Sendable func load(_ request: RealtimeRequest) {
            let result = Result { try request.message(download: download, cancellation: cancellation) }
            results.withLock { $0[request] = result }
        }
        let background = requests.filter { HTTPRequest.isURL($0.source) }.dropFirst()
        let group = DispatchGroup()
        for request in background { Threads.start("transit.fetch", in: group) { load(request) } }
        for request in requests where !background.contains(request) { load(request) }
        group.wait()
        return results.withLock { $0 }
    }

    private func message(download: DownloadOptions, cancellation: Cancellation) throws -> RealtimeMessage {
        guard let remembered else {
            return try RealtimeMessage(source: source, download: download, cancellation: cancellation)
        }
        var message: RealtimeMessage
        if HTTPRequest.isURL(source) {
            let (url, headers) = try KeyedSource(url: source, headers: remembered.headers).filled()
            var download = download
            download.headers = headers
            message = try RealtimeMessage(url: url, shownAs: source, download: download, cancellation: cancellation)
        } else {
            // Opening a pipe would hold up every board until something wrote to it.
            guard FileSystem.item(at: source) != .special else {
                throw TransitError(.inputOutput, "\(source) is not a file")
            }
            message = try RealtimeMessage(name: source, cancellation: cancellation) { try File(path: source) }
        }
        message.content.rememberedFeeds = remembered.feeds
        return message
    }
}
