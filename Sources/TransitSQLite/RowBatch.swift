import CTransitSQLite

/// Rows on their way to a table, cell after cell, with no allocation for each cell.
@usableFromInline
package struct RowBatch: Sendable {
    @usableFromInline
    enum Cell: Sendable {
        case null
        case integer(Int)
        case real(Double)
        case text(start: UInt32, count: UInt32)
        case blob(start: UInt32, count: UInt32)

        /// Whether both are null, or the same whole number.
        func repeats(_ other: Cell) -> Bool {
            switch (self, other) {
            case (.null, .null): true
            case (.integer(let number), .integer(let otherNumber)): number == otherNumber
            default: false
            }
        }
    }

    package let columnCount: Int
    @usableFromInline var cells: [Cell] = []
    /// Starts with one spare byte, so that it always has an address: SQLite takes a null pointer for NULL.
    private(set) var bytes: [UInt8] = [0]

    package init(columnCount: Int, expectedRows: Int = 0) {
        self.columnCount = columnCount
        cells.reserveCapacity(columnCount * expectedRows)
    }

    /// An empty batch that can take a little more than `other` before it has to grow.
    package init(withRoomLike other: RowBatch) {
        self.init(columnCount: other.columnCount, expectedRows: other.rowCount + other.rowCount / 8)
        bytes.reserveCapacity(other.bytes.count + other.bytes.count / 8)
    }

    package var rowCount: Int { cells.count / columnCount }
    /// Roughly the memory that the batch holds. A batch must be written before this nears 4 GiB.
    package var byteCount: Int { bytes.count + cells.count * MemoryLayout<Cell>.stride }

    @inlinable
    package mutating func appendNull() {
        cells.append(.null)
    }

    @inlinable
    package mutating func append(_ number: Int?) {
        cells.append(number.map(Cell.integer) ?? .null)
    }

    @inlinable
    package mutating func append(_ flag: Bool) {
        cells.append(.integer(flag ? 1 : 0))
    }

    /// NaN is stored as NULL, as SQLite always does.
    package mutating func append(_ number: Double) {
        cells.append(.real(number))
    }

    package mutating func append(text: UnsafeRawBufferPointer) {
        cells.append(.text(start: UInt32(bytes.count), count: UInt32(text.count)))
        bytes.append(contentsOf: text.assumingMemoryBound(to: UInt8.self))
    }

    package mutating func append(blob: UnsafeRawBufferPointer) {
        cells.append(.blob(start: UInt32(bytes.count), count: UInt32(blob.count)))
        bytes.append(contentsOf: blob.assumingMemoryBound(to: UInt8.self))
    }

    package mutating func append(_ value: SQLiteValue) {
        switch value {
        case .null: appendNull()
        case .integer(let number): append(number)
        case .real(let number): append(number)
        case .text(var text): text.withUTF8 { append(text: UnsafeRawBufferPointer($0)) }
        case .blob(let blob): blob.withUnsafeBytes { append(blob: $0) }
        }
    }
}

extension Database {
    /// The fewest parameters that any build of SQLite allows a statement.
    private static let portableParameterCount: Int = 999
    private static let mostRowsPerInsert: Int = 32

    /// Inserts a batch, many rows to a statement. `target` is SQL: a table and its columns, as in `t(a, b)`.
    ///
    /// On an error the rows before it stay, which spares SQLite a statement journal. Run it in a transaction.
    package func insert(_ batch: RowBatch, into target: String) throws {
        let rowsPerInsert = max(1, min(Self.mostRowsPerInsert, Self.portableParameterCount / batch.columnCount))
        let cellsInFullInserts = batch.rowCount / rowsPerInsert * rowsPerInsert * batch.columnCount
        try insert(batch, cells: 0..<cellsInFullInserts, into: target, rowsPerInsert: rowsPerInsert)
        try insert(batch, cells: cellsInFullInserts..<batch.cells.count, into: target, rowsPerInsert: 1)
    }

    private func insert(_ batch: RowBatch, cells: Range<Int>, into target: String, rowsPerInsert: Int) throws {
        guard !cells.isEmpty else { return }
        let row = "(" + Array(repeating: "?", count: batch.columnCount).joined(separator: ",") + ")"
        let rows = Array(repeating: row, count: rowsPerInsert).joined(separator: ",")
        let statement = try cachedStatement("INSERT OR FAIL INTO \(target) VALUES \(rows)")
        let handle = statement.handle
        let parameterCount = Int32(rowsPerInsert * batch.columnCount)
        try batch.bytes.withUnsafeBytes { bytes in
            // The bytes are bound in place, so no binding may outlive this closure.
            defer { sqlite3_clear_bindings(handle) }
            guard let base = bytes.baseAddress?.assumingMemoryBound(to: CChar.self) else { return }
            var index: Int32 = 0
            for place in cells {
                index += 1
                let cell = batch.cells[place]
                let earlierPlace = place - Int(parameterCount)
                let code =
                    switch cell {
                    // Many columns seldom change, and a parameter keeps its value from one run to the next.
                    case _ where earlierPlace >= cells.lowerBound && cell.repeats(batch.cells[earlierPlace]): SQLITE_OK
                    case .null: sqlite3_bind_null(handle, index)
                    case .integer(let number): sqlite3_bind_int64(handle, index, Int64(number))
                    case .real(let number): sqlite3_bind_double(handle, index, number)
                    case .text(let start, let count):
                        sqlite3_bind_text(handle, index, base + Int(start), Int32(count), nil)
                    case .blob(let start, let count):
                        sqlite3_bind_blob(handle, index, base + Int(start), Int32(count), nil)
                    }
                try statement.check(code)
                guard index == parameterCount else { continue }
                defer { sqlite3_reset(handle) }
                _ = try statement.step()
                index = 0
            }
            guard index == 0 else { throw SQLiteError.misuse("the batch ends inside a row", sql: statement.sql) }
        }
    }
}
