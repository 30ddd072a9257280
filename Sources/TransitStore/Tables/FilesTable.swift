import TransitModel
import TransitSQLite

/// `_files`: a row for each file that a feed was made of.
package struct FilesTable {
    let database: Database

    package func rows(ofView view: String, in feed: FeedKey, columns: [FileColumn]) -> FileRows {
        FileRows(ofView: view, in: feed, columns: columns, database: database)
    }

    /// The number of stored rows, by the name of each file's view.
    package func rowCounts(of feed: FeedKey) throws -> [String: Int] {
        let counts = try database.fetchAll(
            "SELECT view_name, row_count FROM _files WHERE file_key BETWEEN ? AND ? AND view_name IS NOT NULL",
            feed.rows.bounds
        ) { ($0.string(at: 0), $0.int(at: 1)) }
        return Dictionary(counts) { first, _ in first }
    }

    package func files(of feed: FeedKey) throws -> [StoredFile] {
        try database.fetchAll(
            "SELECT file_key, file_name, view_name FROM _files WHERE file_key BETWEEN ? AND ?", feed.rows.bounds
        ) { StoredFile(key: $0.key(at: 0), name: $0.string(at: 1), viewName: $0.optionalString(at: 2)) }
    }

    /// The bytes of a file that is kept whole.
    package func content(of file: FileKey) throws -> [UInt8] {
        try database.fetchFirst("SELECT content FROM _files WHERE file_key = ?", [file]) { Array($0.bytes(at: 0)) }
            ?? []
    }

    package func columns(of file: FileKey) throws -> [FileColumn] {
        try database.fetchAll(
            "SELECT header, name, extra_index FROM _columns WHERE file_key = ? ORDER BY column_key", [file]
        ) { FileColumn(header: $0.string(at: 0), name: $0.string(at: 1), extraIndex: $0.optionalInt(at: 2)) }
    }
}

/// One file of a stored feed.
package struct StoredFile: Sendable {
    package let key: FileKey
    package let name: String
    /// Nil for a file that is kept whole, and not as rows.
    package let viewName: String?
}

package typealias FileKey = Key<FilesTable>

/// One column of a feed's file.
package struct FileColumn: Sendable {
    package let header: String
    /// In SQL.
    package let name: String
    /// For a column that GTFS does not define, its place among those.
    package let extraIndex: Int?

    package init(header: String, name: String, extraIndex: Int?) {
        self.header = header
        self.name = name
        self.extraIndex = extraIndex
    }
}

/// Writes `_files` and `_columns`.
package struct FilesWriter {
    private var files: TableWriter<FilesTable>
    private var columns: TableWriter<FileColumn>

    package init(writer: BatchWriter) {
        files = TableWriter(.files, writer: writer)
        columns = TableWriter(.columns, writer: writer)
    }

    /// The key that the next file will get.
    package var nextKey: FileKey { files.nextKey }

    package mutating func append(file: String, viewName: String, rowCount: Int, columns all: [FileColumn]) throws {
        for column in all {
            try columns.append(row: columns.nextKey, nextKey, column.name, column.header, column.extraIndex)
        }
        try files.append(row: nextKey, file, viewName, rowCount, nil)
    }

    package mutating func append(wholeFile file: String, content: [UInt8]) throws {
        try files.append(row: nextKey, file, nil, nil, content)
    }

    package mutating func finish() throws {
        try files.finish()
        try columns.finish()
    }
}
