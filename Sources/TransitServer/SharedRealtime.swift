import Dispatch
import Synchronization
import TransitKit
import TransitSystem

/// Fetches each remembered source once for all requests. Nothing is fetched but by `refresh`.
final class SharedRealtime: Sendable {
    /// A fetch that is under way, and how long it is worth waiting for.
    struct Fetch {
        fileprivate let group: DispatchGroup
        fileprivate let deadline: DispatchTime

        func wait(cancellation: Cancellation) throws {
            while .now() < deadline, group.wait(timeout: .now() + .milliseconds(50)) == .timedOut {
                try cancellation.check()
            }
        }
    }

    private struct Entry {
        var state: SourceState = SourceState()
        var fetchedAt: ContinuousClock.Instant?
        var underWay: DispatchGroup?
    }

    /// How long past its time a fetch still answers while the next is under way.
    private static let grace: Duration = .seconds(60)
    /// How long a message stands in for a source that fails.
    private static let lifetime: Duration = .seconds(RealtimeReport.freshSeconds)

    private let interval: Duration
    /// The keys name no feeds, so that requests about different feeds share a source.
    private let entries: Mutex<[RealtimeRequest: Entry]> = Mutex([:])
    private let stopping: Cancellation = Cancellation()

    init(interval: Duration) {
        self.interval = interval
    }

    /// Starts on the sources that are due. Returns the fetches to wait for: any of a source that has nothing recent, and
    /// for a second those just started. So a source that is slow or down holds up few requests, and not for long.
    func refresh(_ requests: [RealtimeRequest]) -> [Fetch] {
        let now = ContinuousClock.now
        return entries.withLock { entries in
            requests.map { $0.with(feeds: []) }.compactMap { source in
                let age = entries[source]?.fetchedAt.map { now - $0 } ?? interval + Self.grace
                let isRecent = age < interval + Self.grace
                if let group = entries[source]?.underWay {
                    return isRecent ? nil : Fetch(group: group, deadline: .distantFuture)
                }
                guard age >= interval else { return nil }
                let group = DispatchGroup()
                entries[source, default: Entry()].underWay = group
                Threads.start("transit.fetch", in: group) { self.fetch(source) }
                return Fetch(group: group, deadline: isRecent ? .now() + .seconds(1) : .distantFuture)
            }
        }
    }

    func states(of requests: [RealtimeRequest]) -> [RealtimeRequest: SourceState] {
        var states: [RealtimeRequest: SourceState] = [:]
        for request in requests {
            states[request] = entries.withLock { $0[request.with(feeds: [])]?.state }
            states[request]?.lastGood?.message.content.rememberedFeeds = request.feeds
        }
        return states
    }

    /// What each source gave in a fetch that ended after an instant. It waits for those that are not due yet.
    func results(of requests: [RealtimeRequest], after instant: ContinuousClock.Instant, cancellation: Cancellation)
        throws -> [RealtimeRequest: Result<RealtimeMessage, any Error>]
    {
        var results: [RealtimeRequest: Result<RealtimeMessage, any Error>] = [:]
        while case let pending = requests.filter({ results[$0] == nil }), !pending.isEmpty {
            try cancellation.check()
            _ = refresh(pending)
            usleep(50_000)
            let fetched = pending.filter { request in
                let entry = entries.withLock { $0[request.with(feeds: [])] }
                return entry?.underWay == nil && entry?.fetchedAt ?? instant > instant
            }
            for (request, state) in states(of: fetched) {
                results[request] = state.failure.map { .failure($0) } ?? state.lastGood.map { .success($0.message) }
            }
        }
        return results
    }

    /// Returns once no fetch is under way.
    func stop() {
        stopping.cancel()
        for group in entries.withLock({ $0.values.compactMap(\.underWay) }) { group.wait() }
    }

    /// Every message that the server gets passes through here, once.
    private func fetch(_ source: RealtimeRequest) {
        let result = RealtimeRequest.load([source], download: .forRememberedSources, cancellation: stopping)[source]
        let now = ContinuousClock.now
        entries.withLock { entries in
            var state = SourceState()
            state.lastGood = entries[source]?.state.lastGood.flatMap { now - $0.time < Self.lifetime ? $0 : nil }
            if let result { state.update(with: result) }
            entries[source] = Entry(state: state, fetchedAt: now)
            // Those that nobody asks for any more would otherwise keep their messages for ever.
            let earliest = now - interval - Self.lifetime
            entries = entries.filter { $0.value.underWay != nil || $0.value.fetchedAt ?? now > earliest }
        }
    }
}
