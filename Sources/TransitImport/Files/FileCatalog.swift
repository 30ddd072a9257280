import TransitModel
import TransitStore

/// Records each file and its columns, from which the views and an export are made.
struct FileCatalog {
    private var files: TableWriter
    private var columns: TableWriter
    private var viewNames: SQLNames = SQLNames(reserved: GTFSFile.all.map(\.name) + Views.derivedNames)
    private var columnsByView: [String: [FeedTable.Column]] = [:]

    init(writer: BatchWriter) {
        files = TableWriter(.files, writer: writer)
        columns = TableWriter(.columns, writer: writer)
    }

    /// The key that the next file will get.
    var nextKey: Int { files.rowCount }

    func extraIndex(of column: String, in file: GTFSFile) -> Int? {
        columnsByView[file.name]?.first { $0.name == column }?.extraIndex
    }

    mutating func viewName(forUnknown name: String) -> String {
        viewNames.claim(name)
    }

    mutating func add(file: String, viewName: String, rowCount: Int, columns: [FeedTable.Column]) throws {
        columnsByView[viewName] = columns
        for column in columns {
            try self.columns.append(row: self.columns.rowCount, nextKey, column.name, column.header, column.extraIndex)
        }
        try files.append(row: nextKey, file, viewName, rowCount, nil)
    }

    mutating func add(wholeFile file: String, content: [UInt8]) throws {
        try files.append(row: nextKey, file, nil, nil, content)
    }

    mutating func finish() throws {
        try files.finish()
        try columns.finish()
    }
}
