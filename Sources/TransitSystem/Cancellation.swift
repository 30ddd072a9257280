import Synchronization

/// Stops blocking calls, as cancelling a task stops `async` ones. They throw `CancellationError`.
public final class Cancellation: Sendable {
    private let flag: Atomic<Bool> = Atomic(false)

    /// Makes one that is not cancelled.
    public init() {}

    /// Once true, it stays so.
    public var isCancelled: Bool { flag.load(ordering: .relaxed) }

    /// Safe from any thread, and from a signal handler.
    public func cancel() {
        flag.store(true, ordering: .relaxed)
    }

    package func check() throws {
        if isCancelled { throw CancellationError() }
    }
}
