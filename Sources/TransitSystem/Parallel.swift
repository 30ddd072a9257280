import Dispatch
import Synchronization

/// Shares numbered pieces of work among the cores, and hands their results over in order.
package enum Parallel {
    /// Each thread makes a worker of its own, and runs only a few results ahead of `consume`, so memory stays bounded.
    ///
    /// `consume` is called on this thread. The first error ends the work, and no worker outlives the call.
    package static func map<Value: Sendable>(
        _ numbers: Range<Int>, makeWorker: @escaping @Sendable () -> (Int) throws -> Value,
        consume: (Value) throws -> Void
    ) throws {
        let threadCount = min(numbers.count, Platform.processorCount)
        let channels = (0..<threadCount).map { _ in Channel<Result<Value, any Error>>() }
        let threads = DispatchGroup()
        for (offset, channel) in channels.enumerated() {
            Threads.start("transit.worker", in: threads) {
                let work = makeWorker()
                for number in stride(from: numbers.lowerBound + offset, to: numbers.upperBound, by: threadCount) {
                    guard channel.waitForRoom() else { return }
                    channel.send(Result { try work(number) })
                }
            }
        }
        defer {
            for channel in channels { channel.close() }
            threads.wait()
        }
        for offset in 0..<numbers.count { try consume(channels[offset % threadCount].receive().get()) }
    }
}

/// A short queue from one thread to another.
private final class Channel<Value: Sendable>: Sendable {
    private static var capacity: Int { 4 }

    private let values: Mutex<[Value]> = Mutex([])
    private let isClosed: Atomic<Bool> = Atomic(false)
    private let room: DispatchSemaphore = DispatchSemaphore(value: 0)
    private let filled: DispatchSemaphore = DispatchSemaphore(value: 0)

    init() {
        // Dispatch traps on releasing a semaphore that is below the value that it was made with.
        for _ in 0..<Self.capacity { room.signal() }
    }

    /// False once the receiver has gone.
    func waitForRoom() -> Bool {
        room.wait()
        return !isClosed.load(ordering: .acquiring)
    }

    func send(_ value: Value) {
        values.withLock { $0.append(value) }
        filled.signal()
    }

    func receive() -> Value {
        filled.wait()
        defer { room.signal() }
        return values.withLock { $0.removeFirst() }
    }

    func close() {
        isClosed.store(true, ordering: .releasing)
        room.signal()
    }
}
