import Dispatch
import Synchronization
import TransitQuery
import TransitSystem

/// Finds the rows of two matrices that are about the same places, as the rows come.
package enum MatrixPairing {
    private static let batchSize: Int = 512

    /// Pairs two streams of rows that come in one order, in memory that does not grow with them.
    ///
    /// `before` runs on a thread of its own, a little ahead. `after` and `body` run on this one.
    /// - Parameter order: Negative where the first row comes first, and 0 for rows about the same thing.
    @_specialize(where Row == TravelTime)
    package static func forEachPair<Row: Sendable>(
        before: @escaping @Sendable (Cancellation, (Row) throws -> Void) throws -> MatrixSummary,
        after: ((Row) throws -> Void) throws -> MatrixSummary, order: (Row, Row) -> Int, cancellation: Cancellation,
        _ body: (Compared<Row>) throws -> Void
    ) throws -> (before: MatrixSummary, after: MatrixSummary) {
        let handover = Handover<Row>()
        let job = BackgroundJob { stop in
            var batch: [Row] = []
            defer { try? handover.give([], unless: stop) }
            let summary = try before(stop) { row in
                batch.append(row)
                guard batch.count == batchSize else { return }
                try handover.give(batch, unless: stop)
                batch = []
                batch.reserveCapacity(batchSize)
            }
            if !batch.isEmpty { try handover.give(batch, unless: stop) }
            return summary
        }
        defer { job.end() }
        var (waiting, next, isOver): ([Row], Int, Bool) = ([], 0, false)
        func hasOldRow() throws -> Bool {
            guard next == waiting.count, !isOver else { return !isOver }
            (waiting, next) = (try handover.take(unless: cancellation), 0)
            isOver = waiting.isEmpty
            // A failure of that side must not pass for the end of its rows.
            if isOver { _ = try job.value(meanwhile: cancellation.check) }
            return !isOver
        }
        let later = try withoutActuallyEscaping(after) { after in
            try after { row in
                while try hasOldRow() {
                    let old = waiting[next]
                    let sign = order(old, row)
                    guard sign <= 0 else { break }
                    next += 1
                    guard sign < 0 else { return try body(Compared(from: old, to: row)) }
                    try body(Compared(onlyBefore: old))
                }
                try body(Compared(before: nil, after: row))
            }
        }
        while try hasOldRow() {
            next += 1
            try body(Compared(onlyBefore: waiting[next - 1]))
        }
        return (try job.value(meanwhile: cancellation.check), later)
    }
}

/// Passes one batch at a time between two threads, either of which may be cancelled while it waits.
private final class Handover<Row: Sendable>: Sendable {
    private let batch: Mutex<[Row]> = Mutex([])
    private let isFilled: DispatchSemaphore = DispatchSemaphore(value: 0)
    private let isFree: DispatchSemaphore = DispatchSemaphore(value: 0)

    init() {
        isFree.signal()
    }

    /// An empty batch is the last.
    func give(_ rows: [Row], unless cancellation: Cancellation) throws {
        try wait(for: isFree, unless: cancellation)
        batch.withLock { $0 = rows }
        isFilled.signal()
    }

    func take(unless cancellation: Cancellation) throws -> [Row] {
        try wait(for: isFilled, unless: cancellation)
        defer { isFree.signal() }
        return batch.withLock { $0 }
    }

    private func wait(for state: DispatchSemaphore, unless cancellation: Cancellation) throws {
        while state.wait(timeout: .now() + .milliseconds(10)) == .timedOut { try cancellation.check() }
    }
}
