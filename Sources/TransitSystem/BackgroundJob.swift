import Dispatch
import Synchronization

/// Work that runs on a thread of its own, from when it is made.
package final class BackgroundJob<Value: Sendable>: Sendable {
    private let outcome: Mutex<Result<Value, any Error>> = Mutex(.failure(CancellationError()))
    private let stop: Cancellation = Cancellation()
    private let thread: DispatchGroup = DispatchGroup()

    /// `work` has to end soon once the cancellation that it is given is raised.
    package init(_ work: @escaping @Sendable (Cancellation) throws -> Value) {
        Threads.start("transit.background", in: thread) { [self] in
            let result = Result { try work(stop) }
            outcome.withLock { $0 = result }
        }
    }

    /// Waits for its result, and calls `meanwhile` every 10 ms, which may throw to give up.
    package func value(meanwhile: () throws -> Void) throws -> Value {
        while thread.wait(timeout: .now() + .milliseconds(10)) == .timedOut { try meanwhile() }
        return try outcome.withLock { try $0.get() }
    }

    /// Stops it if it is still running, and returns once it has ended.
    package func end() {
        stop.cancel()
        thread.wait()
    }
}
