import TransitSQLite

/// Collects the rows of one table of a staged database into batches. An extension for each says how to append one.
package struct TableWriter<Table> {
    /// Small enough that the batches which wait take little memory, and that theirs is soon used again.
    private static var mostBatchBytes: Int { 1 << 18 }

    package var batch: RowBatch
    package private(set) var rowCount: Int = 0
    private var rowsInBatch: Int = 0
    private let table: StoredTable
    private let target: String
    private let writer: BatchWriter

    package init(_ table: StoredTable, columns: [String]? = nil, writer: BatchWriter) {
        let columns = columns ?? table.columns
        batch = RowBatch(columnCount: columns.count)
        target = "\(table.name)(\(columns.joined(separator: ", ")))"
        self.table = table
        self.writer = writer
    }

    /// The key that the next row will get.
    package var nextKey: Key<Table> { Key(staged: rowCount) }

    /// Appends `nextKey` as the row's `INTEGER PRIMARY KEY`. After the first, that is left for SQLite to count on, since
    /// it would search the table for a key that it is given.
    package mutating func appendNextKey() {
        batch.append(rowCount == 0 ? 0 : nil)
    }

    /// To be called once a row's cells are in `batch`.
    package mutating func endRow() throws {
        rowCount += 1
        rowsInBatch += 1
        if rowsInBatch >= writer.batchSize || batch.byteCount >= Self.mostBatchBytes { try flush() }
    }

    /// For the small tables, where boxing each value does not matter.
    mutating func append(row: (any SQLiteBindable)?...) throws {
        for value in row { batch.append(value?.sqliteValue ?? .null) }
        try endRow()
    }

    /// Writes the last rows, and then the table's indexes.
    package mutating func finish() throws {
        if rowsInBatch > 0 { try flush() }
        guard writer.isSearched || !table.isIndexedOnlyForSearches else { return }
        try writer.enqueue(table.createMissingIndexes(in:))
    }

    /// Empties the table, for another writer to begin again.
    package func discard() throws {
        try writer.enqueue { [table] in try $0.executeStatements("DELETE FROM \(table.name)") }
    }

    private mutating func flush() throws {
        try writer.enqueue { [batch, target] in try $0.insert(batch, into: target) }
        batch = RowBatch(withRoomLike: batch)
        rowsInBatch = 0
    }
}
