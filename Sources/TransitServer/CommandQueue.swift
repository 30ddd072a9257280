import Dispatch
import TransitSystem

/// Lets a few requests for one command run at once. Each command has its own, so a board never waits behind a matrix.
final class CommandQueue: Sendable {
    /// More would only share the same cores, and each keeps a connection with its caches.
    private let turns: DispatchSemaphore = DispatchSemaphore(value: min(max(2, Platform.processorCount), 4))

    /// Runs `work` in its turn. Until then it calls `meanwhile` every second, which may throw to give up.
    func inTurn<Value>(meanwhile: () throws -> Void, _ work: () throws -> Value) throws -> Value {
        while turns.wait(timeout: .now() + .seconds(1)) == .timedOut { try meanwhile() }
        defer { turns.signal() }
        return try work()
    }

    /// Lends the caller's turn to another, for a wait that needs no core.
    func steppingAside(for wait: () throws -> Void) rethrows {
        turns.signal()
        defer { turns.wait() }
        try wait()
    }
}
