import TransitSystem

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
