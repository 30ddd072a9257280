/// `_other_rows`: the rows of files that GTFS does not define, each as a JSON array.
package enum OtherRowsTable {}

extension StoredTable {
    static let otherRows: StoredTable = StoredTable(
        "_other_rows", ["row_key", "file_key", "extra_cells"], indexes: ["file_key"])
}

extension TableWriter<OtherRowsTable> {
    package init(writer: BatchWriter) {
        self.init(.otherRows, writer: writer)
    }

    package mutating func append(cells: UnsafeRawBufferPointer, file: FileKey) throws {
        appendNextKey()
        batch.append(key: file)
        batch.append(text: cells)
        try endRow()
    }
}
