import TransitHTTP
import TransitQueryKit
import TransitSystem

/// What to record, and for how long.
public struct RecordingSources: Sendable {
    /// URLs to poll, or else files and folders of saved messages. Empty means the remembered sources, which are polled.
    public var sources: [String]
    /// From one poll to the next: from a second to 5 minutes.
    public var interval: Duration = .seconds(30)
    /// How long to poll. Nil means until it is cancelled.
    public var duration: Duration?
    /// How to fetch a URL.
    public var download: DownloadOptions = .forRecording

    /// Sources with the defaults.
    public init(_ sources: [String] = []) {
        self.sources = sources
    }

    /// Whether they are polled, and not read once.
    public var arePolled: Bool { sources.allSatisfy(HTTPRequest.isURL) }
}

extension DownloadOptions {
    /// Nobody is waiting for a recorder, but its next poll is.
    public static var forRecording: DownloadOptions {
        var options = forRememberedSources
        options.timeout = .seconds(10)
        options.timeLimit = .seconds(20)
        return options
    }
}

extension Recorder {
    /// Polls some sources until the time is up or it is cancelled, or takes saved messages.
    public func record(from plan: RecordingSources) throws {
        guard !plan.arePolled else {
            let (requests, cancellation) = (try prepare(for: plan), database.cancellation)
            return try poll(plan) {
                RealtimeRequest.load(requests, download: plan.download, cancellation: cancellation)
            }
        }
        guard !plan.sources.contains(where: HTTPRequest.isURL) else {
            throw TransitError(.invalidArgument, "URLs are polled and files are read once, so give one kind at a time")
        }
        try record(filesAt: plan.sources)
    }

    /// Writes one poll, as `RealtimeRequest.load` gives it.
    public func record(_ results: [RealtimeRequest: Result<RealtimeMessage, any Error>]) throws {
        try record(
            results.ordered { $0.key.source < $1.key.source }.map { request, result in
                do {
                    return SourceReply(source: request.source, outcome: .success(try result.get()))
                } catch let error as TransitError {
                    return SourceReply(source: request.source, outcome: .failure(error))
                }
            })
    }

    /// Checks the plan and tries the file out. Returns the sources to poll.
    package func prepare(for plan: RecordingSources) throws -> [RealtimeRequest] {
        guard plan.interval >= .seconds(1), plan.interval <= .seconds(300) else {
            throw TransitError(.invalidArgument, "polls are from a second to 5 minutes apart")
        }
        try plan.download.validate()
        let requests = try requests(for: plan.sources)
        try flush()
        return requests
    }

    /// Writes what `load` gives at each of the plan's intervals.
    package func poll(
        _ plan: RecordingSources, by load: () throws -> [RealtimeRequest: Result<RealtimeMessage, any Error>]
    )
        throws
    {
        let (started, cancellation) = (ContinuousClock.now, database.cancellation)
        var due = Duration.zero
        repeat {
            try record(load())
            due = max(due + plan.interval, .now - started)
            while .now - started < min(due, plan.duration ?? due) {
                try cancellation.check()
                usleep(50_000)
            }
        } while plan.duration.map({ due < $0 }) ?? true
        try flush()
    }

    private func requests(for urls: [String]) throws -> [RealtimeRequest] {
        guard urls.isEmpty else { return urls.uniqued().map(RealtimeRequest.init(source:)) }
        let remembered = try database.currentRealtimeSources(feed: options.feed)
        guard !remembered.isEmpty else {
            throw TransitError(
                .notFound, "no realtime source is given or remembered",
                advice: "Remember one: \(action: .rememberRealtimeSource)")
        }
        return RealtimeRequest.reading(remembered)
    }
}

extension TransitDatabase {
    /// Records realtime data in the history file: see `Recorder`. Cancelling it loses at most the poll under way.
    @discardableResult
    public func record(_ sources: RecordingSources = RecordingSources(), options: RecordingOptions = RecordingOptions())
        throws -> RecordingSummary
    {
        let recorder = try Recorder(self, options: options)
        try recorder.record(from: sources)
        return recorder.summary
    }

    /// Records realtime data in the history file. Cancelling the task loses at most the poll under way.
    @discardableResult
    public func record(_ sources: RecordingSources = RecordingSources(), options: RecordingOptions = RecordingOptions())
        async throws -> RecordingSummary
    {
        try await perform { try $0.record(sources, options: options) }
    }
}
