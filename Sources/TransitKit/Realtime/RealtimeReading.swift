import TransitSystem

/// How far an answer's live data can be trusted.
public enum Freshness: String, Sendable, DatumConvertible {
    /// No source that the answer needs has failed or gone stale.
    case live
    /// A source has failed since, or its snapshot is stale.
    case old
    /// One feed has lost its predictions, and another has not.
    case partial
    /// The answer is the schedule's.
    case missing = "none"
}

/// What is known of one realtime source.
public struct SourceState: Sendable {
    /// Its last message, and when that was read.
    public package(set) var lastGood: (message: RealtimeMessage, time: ContinuousClock.Instant)?
    /// Why the last attempt to read it failed, if it did.
    public private(set) var failure: (any Error)?

    package init() {}

    /// A failure leaves the last good message.
    package mutating func update(with result: Result<RealtimeMessage, any Error>) {
        switch result {
        case .success(let message): (lastGood, failure) = ((message, .now), nil)
        case .failure(let error): failure = error
        }
    }
}

/// What some realtime sources have said. A screen that stays open keeps one, and refreshes it.
public struct RealtimeReading: Sendable {
    /// The sources.
    public let requests: [RealtimeRequest]
    /// It lacks the sources that have not been tried.
    public package(set) var states: [RealtimeRequest: SourceState] = [:]

    /// It reads nothing yet.
    public init(_ requests: [RealtimeRequest]) {
        self.requests = requests
    }

    /// The last good one of each source. That of a remembered source is matched only against its own feeds.
    public var messages: [RealtimeMessage] { requests.compactMap { states[$0]?.lastGood?.message } }
    /// Why sources could not be read the last time.
    public var failures: [TransitError] { requests.compactMap { states[$0]?.failure as? TransitError } }

    /// Reads every source again, except standard input, which has only one message. It throws only when cancelled.
    public mutating func refresh(
        download: DownloadOptions = .forRememberedSources, cancellation: Cancellation = Cancellation()
    ) throws {
        let due = requests.filter { $0.source != "-" || states[$0]?.lastGood == nil }
        let results = RealtimeRequest.load(due, download: download, cancellation: cancellation)
        try cancellation.check()
        for (request, result) in results { states[request, default: SourceState()].update(with: result) }
    }

    /// Reads every source again. It throws only when the task is cancelled.
    public mutating func refresh(download: DownloadOptions = .forRememberedSources) async throws {
        self = try await Threads.offloading { [self] cancellation in
            var reading = self
            try reading.refresh(download: download, cancellation: cancellation)
            return reading
        }
    }

    /// How far the predictions can be trusted, in an answer that was made from `messages` and has this report.
    public func freshness(given report: RealtimeReport) -> Freshness {
        guard report.matchedCount > 0 else { return .missing }
        if isOld({ $0.hasTripUpdates }) { return .old }
        let failed = requests.filter { states[$0]?.failure != nil }
        let updating = requests.filter { states[$0]?.lastGood?.message.hasTripUpdates == true }
        // One feed's predictions do not stand in for another's.
        return failed.flatMap(\.feeds).allSatisfy(updating.flatMap(\.feeds).contains) ? .live : .partial
    }

    /// Whether a message of a kind is from a source that has failed since, or from a remembered one and stale.
    public func isOld(_ isWanted: (RealtimeMessage) -> Bool) -> Bool {
        states.contains { request, state in
            guard let message = state.lastGood?.message, isWanted(message) else { return false }
            return state.failure != nil || request.isRemembered && message.isStale(at: time(nil))
        }
    }

    /// The age of the oldest message of a kind: by its own clock, or else since it was read. Nil where there is none.
    public func ageSeconds(of isWanted: (RealtimeMessage) -> Bool = { $0.hasTripUpdates }) -> Int? {
        states.values.compactMap(\.lastGood).filter { isWanted($0.message) }.map { known in
            known.message.timestamp.map { max(0, time(nil) - $0) } ?? Int((.now - known.time).components.seconds)
        }.max()
    }
}
