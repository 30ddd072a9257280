import Synchronization

/// A flag that long work polls. Raising it is safe from any thread and from a signal handler.
package final class Cancellation: Sendable {
    private let flag: Atomic<Bool> = Atomic(false)

    package init() {}

    package var isCancelled: Bool { flag.load(ordering: .relaxed) }

    package func cancel() {
        flag.store(true, ordering: .relaxed)
    }

    package func check() throws {
        if isCancelled { throw CancellationError() }
    }
}
