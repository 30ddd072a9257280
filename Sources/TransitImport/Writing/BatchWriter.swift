import Dispatch
import Synchronization
import TransitSQLite
import TransitStore
import TransitSystem

/// Hands work to the database's queue, so that parsing goes on meanwhile, and holds the parser back when too much waits.
final class BatchWriter: Sendable {
    static let batchBytes: Int = 1 << 20
    private static let mostWaiting: Int = 32

    let batchSize: Int
    private let controller: DatabaseController
    private let cancellation: Cancellation
    /// Raised by a failure, so that the work behind it is dropped.
    private let stop: Cancellation = Cancellation()
    private let firstError: Mutex<(any Error)?> = Mutex(nil)
    private let freePlaces: DispatchSemaphore = DispatchSemaphore(value: mostWaiting)
    private let waiting: DispatchGroup = DispatchGroup()
    private let afterEach: @Sendable () -> Void

    init(
        _ controller: DatabaseController, batchSize: Int, cancellation: Cancellation,
        afterEach: @escaping @Sendable () -> Void = {}
    ) {
        self.controller = controller
        self.batchSize = batchSize
        self.cancellation = cancellation
        self.afterEach = afterEach
    }

    /// An error that `work` throws comes out of a later call, or of `finish`.
    func enqueue(_ work: @escaping @Sendable (Database) throws -> Void) throws {
        try wait(for: freePlaces.wait(timeout:))
        waiting.enter()
        controller.enqueue(cancellation: stop, work) { [self] result in
            if case .failure(let error) = result {
                fail(with: error)
            } else {
                afterEach()
            }
            freePlaces.signal()
            waiting.leave()
        }
    }

    /// Runs `producer` on a thread of its own and `other` on this one, and returns once both have ended.
    func feed<Value: Sendable>(
        meanwhile other: () throws -> Void, from producer: @escaping @Sendable () throws -> Value
    ) throws -> Value {
        let outcome: Mutex<Result<Value, any Error>> = Mutex(.failure(CancellationError()))
        let worker = DispatchGroup()
        DispatchQueue(label: "transit.producer").async(group: worker) {
            let result = Result(catching: producer)
            outcome.withLock { $0 = result }
        }
        do {
            try other()
        } catch {
            // The producer gets the error from its next batch, and stops.
            fail(with: error)
        }
        worker.wait()
        try checkHealth()
        return try outcome.withLock { try $0.get() }
    }

    func finish() throws {
        try wait(for: waiting.wait(timeout:))
        try checkHealth()
    }

    /// Drops the waiting work, and returns once the queue is idle.
    func abandon() {
        stop.cancel()
        waiting.wait()
    }

    private func fail(with error: any Error) {
        firstError.withLock { $0 = $0 ?? error }
        stop.cancel()
    }

    private func wait(for event: (DispatchTime) -> DispatchTimeoutResult) throws {
        repeat { try checkHealth() } while event(.now() + .milliseconds(10)) == .timedOut
    }

    private func checkHealth() throws {
        if let error = firstError.withLock({ $0 }) { throw error }
        try cancellation.check()
    }
}

/// Collects one table's rows into batches. Append a row's cells to `batch`, then call `endRow`.
struct TableWriter {
    var batch: RowBatch
    private(set) var rowCount: Int = 0
    private var rowsInBatch: Int = 0
    private let table: StoredTable
    private let target: String
    private let writer: BatchWriter

    init(_ table: StoredTable, columns: [String]? = nil, writer: BatchWriter) {
        let columns = columns ?? table.columns
        batch = RowBatch(columnCount: columns.count)
        target = "\(table.name)(\(columns.joined(separator: ", ")))"
        self.table = table
        self.writer = writer
    }

    @inline(__always)
    mutating func endRow() throws {
        rowCount += 1
        rowsInBatch += 1
        if rowsInBatch >= writer.batchSize || batch.byteCount >= BatchWriter.batchBytes { try flush() }
    }

    /// For the small tables, where boxing each value does not matter.
    mutating func append(row: (any SQLiteBindable)?...) throws {
        for value in row { batch.append(value?.sqliteValue ?? .null) }
        try endRow()
    }

    /// Writes the last rows, and then the table's indexes.
    mutating func finish() throws {
        if rowsInBatch > 0 { try flush(isLast: true) }
        try writer.enqueue { [table] in try $0.executeStatements(table.createIndexesSQL) }
    }

    private mutating func flush(isLast: Bool = false) throws {
        try writer.enqueue { [batch, target] in try $0.insert(batch, into: target) }
        batch = RowBatch(columnCount: batch.columnCount, expectedRows: isLast ? 0 : rowsInBatch + rowsInBatch / 8)
        rowsInBatch = 0
    }
}
