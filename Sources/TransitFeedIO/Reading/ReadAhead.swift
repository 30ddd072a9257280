import Dispatch
import TransitCSV
import TransitSystem

/// Reads a source on a second thread, a bounded way ahead, so that inflating and parsing run side by side.
final class ReadAhead: ByteSource {
    /// The semaphores hand each slot from one thread to the other, so that only one ever touches it.
    private final class Ring: @unchecked Sendable {
        static let slotCount: Int = 4
        /// Each slot wakes the other thread once, which takes as long as to inflate tens of kilobytes.
        static let slotBytes: Int = 1 << 19

        let source: any ByteSource
        let storage: RawStorage = RawStorage(byteCount: slotCount * slotBytes)
        let results: UnsafeMutableBufferPointer<Result<Int, any Error>> = .allocate(capacity: slotCount)
        let emptySlots: DispatchSemaphore = DispatchSemaphore(value: 0)
        let filledSlots: DispatchSemaphore = DispatchSemaphore(value: 0)

        init(_ source: any ByteSource) {
            self.source = source
            results.initialize(repeating: .success(0))
            for _ in 0..<Self.slotCount { emptySlots.signal() }
        }

        deinit {
            results.deinitialize().deallocate()
        }

        func slot(_ index: Int) -> UnsafeMutableRawBufferPointer {
            UnsafeMutableRawBufferPointer(start: storage.start + index * Self.slotBytes, count: Self.slotBytes)
        }

        func fillSlots(until stop: Cancellation) {
            for index in sequence(first: 0, next: { ($0 + 1) % Self.slotCount }) {
                emptySlots.wait()
                if stop.isCancelled { return }
                let result = Result { try source.fill(slot(index)) }
                results[index] = result
                filledSlots.signal()
                guard case .success(1...) = result else { return }
            }
        }
    }

    private let ring: Ring
    private let stop: Cancellation = Cancellation()
    private let worker: DispatchGroup = DispatchGroup()
    private var slotIndex: Int = -1
    private var unread: Range<Int> = 0..<0

    init(_ source: any ByteSource) {
        ring = Ring(source)
        Threads.start("transit.read-ahead", in: worker) { [ring, stop] in ring.fillSlots(until: stop) }
    }

    deinit {
        stop.cancel()
        ring.emptySlots.signal()
        worker.wait()
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        if unread.isEmpty {
            if slotIndex >= 0 {
                // After the end or an error, no other slot will be filled.
                guard try ring.results[slotIndex].get() > 0 else { return 0 }
                ring.emptySlots.signal()
            }
            ring.filledSlots.wait()
            slotIndex = (slotIndex + 1) % Ring.slotCount
            unread = 0..<(try ring.results[slotIndex].get())
        }
        let part = unread.prefix(buffer.count)
        buffer.copyMemory(from: UnsafeRawBufferPointer(rebasing: ring.slot(slotIndex)[part]))
        unread = unread.dropFirst(part.count)
        return part.count
    }
}
