import TransitModel
import TransitSQLite

/// `_files`: a row for each file that a feed was made of.
package struct FilesTable {
    let database: Database

    /// The number of stored rows, by the name of each file's view.
    package func rowCounts(of feed: FeedKey) throws -> [String: Int] {
        let counts = try database.fetchAll(
            "SELECT view_name, row_count FROM _files WHERE file_key BETWEEN ? AND ? AND view_name IS NOT NULL",
            [feed.rows.first, feed.rows.last]
        ) { ($0.string(at: 0), $0.int(at: 1)) }
        return Dictionary(counts) { first, _ in first }
    }

    package func files(of feed: FeedKey) throws -> [StoredFile] {
        try database.fetchAll(
            "SELECT file_key, file_name, view_name FROM _files WHERE file_key BETWEEN ? AND ?",
            [feed.rows.first, feed.rows.last]
        ) { StoredFile(key: $0.key(at: 0), name: $0.string(at: 1), viewName: $0.optionalString(at: 2)) }
    }

    /// Lends the bytes of a file that is kept whole.
    package func withContent(of file: FileKey, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        try database.fetchFirst("SELECT content FROM _files WHERE file_key = ?", [file]) { try body($0.bytes(at: 0)) }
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
