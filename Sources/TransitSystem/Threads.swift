import Dispatch
import Synchronization

/// Starts all work that runs beside its caller.
package enum Threads {
    /// What a request has said about itself, for a module above this one to read. Work on other threads inherits it.
    package static let context: TaskLocal<(any Sendable)?> = TaskLocal(wrappedValue: nil)

    /// Runs `work` on a thread of its own.
    package static func start(_ label: String, in group: DispatchGroup? = nil, _ work: @escaping @Sendable () -> Void) {
        DispatchQueue(label: label).async(group: group, execute: inheritingContext(work))
    }

    /// Makes `work` run in the caller's context, wherever it is called.
    package static func inheritingContext(_ work: @escaping @Sendable () -> Void) -> @Sendable () -> Void {
        let inherited = context.get()
        return { context.withValue(inherited, operation: work) }
    }

    /// Runs blocking work off the task's thread, with a flag that cancelling the task raises. Work that has not begun by
    /// then is dropped at once, however long the work ahead of it takes.
    ///
    /// - Parameter schedule: Has the work run somewhere, by default on a thread of its own.
    package static func offloading<Value: Sendable>(
        to schedule: (@escaping @Sendable () -> Void) -> Void = { Threads.start("transit.task", $0) },
        _ work: @escaping @Sendable (Cancellation) throws -> Value
    ) async throws -> Value {
        let cancellation = Cancellation()
        // The work and the cancellation race to take the continuation, so that it is resumed exactly once.
        let waiting: Mutex<CheckedContinuation<Value, any Error>?> = Mutex(nil)
        @Sendable func drop() {
            waiting.withLock { $0.take() }?.resume(throwing: CancellationError())
        }
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                waiting.withLock { $0 = continuation }
                guard !cancellation.isCancelled else { return drop() }
                schedule { waiting.withLock { $0.take() }?.resume(with: Result { try work(cancellation) }) }
            }
        } onCancel: {
            cancellation.cancel()
            drop()
        }
    }
}

/// Runs a few pieces of work side by side. The others wait in order, and hold no thread meanwhile.
package final class WorkQueue: Sendable {
    private struct State {
        var threadCount: Int = 0
        var waiting: [@Sendable () -> Void] = []
    }

    /// Enough for every core, and for short work to pass some that is long.
    package static let width: Int = max(8, Platform.processorCount)

    private let state: Mutex<State> = Mutex(State())

    package init() {}

    package func add(_ work: @escaping @Sendable () -> Void) {
        let work = Threads.inheritingContext(work)
        let needsThread: Bool = state.withLock { state in
            state.waiting.append(work)
            guard state.threadCount < Self.width else { return false }
            state.threadCount += 1
            return true
        }
        if needsThread { Threads.start("transit.work") { while let work = self.takeNext() { work() } } }
    }

    /// Nil ends the thread that asks.
    private func takeNext() -> (@Sendable () -> Void)? {
        state.withLock { state -> (@Sendable () -> Void)? in
            guard state.waiting.isEmpty else { return state.waiting.removeFirst() }
            state.threadCount -= 1
            return nil
        }
    }
}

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
