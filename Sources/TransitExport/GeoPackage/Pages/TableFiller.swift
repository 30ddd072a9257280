import TransitFeedIO
import TransitModel
import TransitSQLite

/// Fills an empty table and its indexes by writing their pages. For a city's stop times, `INSERT` and `CREATE INDEX`
/// take four times as long.
///
/// The table's first column is its `INTEGER PRIMARY KEY`. Values are stored as they come, with no affinity applied.
struct TableFiller {
    /// The rows that have each value of one column, which holds text or null.
    private struct ColumnIndex {
        let column: Int
        let root: Int
        var texts: Interner = Interner()
        /// Those with null, and then by the number of the text.
        var rows: [[UInt32]] = [[]]

        mutating func add(row: Int, with value: SQLiteValue) {
            var place = 0
            if case .text(var text) = value { place = 1 + text.withUTF8 { texts.insert(Bytes($0)).index } }
            if place == rows.count { rows.append([]) }
            rows[place].append(UInt32(row))
        }

        /// In the order of the collation `BINARY`.
        func textPrecedes(_ first: Int, _ second: Int) -> Bool {
            texts.withBytes(at: first) { own in texts.withBytes(at: second) { own.lexicographicallyPrecedes($0) } }
        }
    }

    private let pages: PageFile
    private let record: RecordEncoder = RecordEncoder()
    private var table: TreeWriter
    private var indexes: [ColumnIndex]

    /// A root is the `rootpage` of `sqlite_master`. Columns count from the one after the key.
    init(root: Int, indexes: [(column: Int, root: Int)], in pages: PageFile) {
        self.pages = pages
        table = TreeWriter(isTable: true, root: root, in: pages)
        self.indexes = indexes.map { ColumnIndex(column: $0.column, root: $0.root) }
    }

    var rowCount: Int { table.count }

    /// Takes all cells but the key, which is the row's number from 1.
    mutating func append(_ cells: [SQLiteValue]) throws {
        let record = record
        // The key is in the tree, and null in the record.
        record.append(.null)
        for cell in cells { record.append(cell) }
        try table.append(record.take())
        let row = table.count
        for place in indexes.indices { indexes[place].add(row: row, with: cells[indexes[place].column]) }
    }

    /// SQLite may use the file again afterwards.
    mutating func finish() throws {
        let record = record
        try table.finish()
        for index in indexes {
            var tree = TreeWriter(isTable: false, root: index.root, in: pages)
            func append(_ rows: [UInt32], with text: Bytes?) throws {
                for row in rows {
                    if let text { record.append(text: text) } else { record.append(.null) }
                    record.append(Int(row))
                    try tree.append(record.take())
                }
            }
            try append(index.rows[0], with: nil)
            for text in sortedIndexes(count: index.texts.count, by: index.textPrecedes) {
                try index.texts.withBytes(at: text) { try append(index.rows[1 + text], with: $0) }
            }
            try tree.finish()
        }
        try pages.commit()
    }
}
