import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

/// Writes the cells of a row's unknown columns as a JSON array. Blanks are null, and are left off the end.
struct ExtraCellEncoder {
    private let columns: [Int]
    private var filled: [Bool]
    private var json: [UInt8] = []

    init(columns: [Int]) {
        self.columns = columns
        filled = Array(repeating: false, count: columns.count)
    }

    var hasColumns: Bool { !columns.isEmpty }
    var wasAnyFilled: Bool { filled.contains(true) }

    func wasFilled(at extraIndex: Int) -> Bool {
        filled[extraIndex]
    }

    mutating func withJSON(of row: CSVRow, _ body: (Bytes) throws -> Void) rethrows {
        json.removeAll(keepingCapacity: true)
        json.append(UInt8(ascii: "["))
        let count = columns.lastIndex { !row[$0].isEmpty }.map { $0 + 1 } ?? 0
        for index in 0..<count {
            if index > 0 { json.append(UInt8(ascii: ",")) }
            let cell = row[columns[index]]
            if cell.isEmpty {
                json.append(contentsOf: "null".utf8)
            } else {
                filled[index] = true
                appendString(cell)
            }
        }
        json.append(UInt8(ascii: "]"))
        try json.withUnsafeBytes(body)
    }

    private mutating func appendString(_ cell: Bytes) {
        json.append(UInt8(ascii: "\""))
        defer { json.append(UInt8(ascii: "\"")) }
        guard cell.contains(where: { JSONEscape.isRequired(for: $0) }) else {
            return json.append(contentsOf: cell.assumingMemoryBound(to: UInt8.self))
        }
        for byte in cell {
            if JSONEscape.isRequired(for: byte) {
                json.append(contentsOf: JSONEscape.sequence(for: Unicode.Scalar(byte)).utf8)
            } else {
                json.append(byte)
            }
        }
    }
}

/// Gathers the unknown cells of stop times or shape points. They travel apart from their rows, so that a column that
/// numbers every row cannot keep trips from sharing a pattern.
struct ExtraCellSpool {
    fileprivate struct Header: BitwiseCopyable {
        let sequence: Int
        let length: Int
    }

    fileprivate var spool: GroupSpool

    init(context: ImportContext) {
        spool = context.makeSpool()
    }

    /// To be called for every row that is kept so far, in the file's order.
    mutating func add(_ json: Bytes, sequence: Int, group: Int) throws {
        try spool.add(Header(sequence: sequence, length: json.count), to: group)
        try spool.add(bytes: json, to: group)
    }
}

/// Writes the unknown cells in pages. Trips or shapes with the same cells share their pages.
struct ExtraCellPages {
    private struct Entry: SequencedRecord {
        let sequence: Int
        /// The offset of its JSON in the spool. It stands in for the line number, since the two rise together.
        let line: Int
        let length: Int
    }

    /// Sharing only saves space, so what has been seen is forgotten when it grows past this.
    private static let rememberedBytes: Int = 16 << 20

    private var table: TableWriter<ExtraCellsTable>
    private var seen: Interner = Interner()
    private var firstPages: [ExtraCellsKey] = []

    init(writer: BatchWriter) {
        table = TableWriter(.extraCells, writer: writer)
    }

    /// Returns the key of each group's first page.
    mutating func write(_ cells: inout ExtraCellSpool) throws -> [Int: ExtraCellsKey] {
        var keys: [Int: ExtraCellsKey] = [:]
        var entries: [Entry] = []
        var pages: [UInt8] = []
        try cells.spool.forEachGroup { group, bytes in
            entries.removeAll(keepingCapacity: true)
            var offset = 0
            while offset < bytes.count {
                let header = bytes.loadUnaligned(fromByteOffset: offset, as: ExtraCellSpool.Header.self)
                offset += MemoryLayout<ExtraCellSpool.Header>.size + header.length
                entries.append(Entry(sequence: header.sequence, line: offset - header.length, length: header.length))
            }
            // The same rows fall away here as in the trip or shape itself, where they are reported.
            entries.sortBySequence { _ in }
            pages.removeAll(keepingCapacity: true)
            for (position, entry) in entries.enumerated() {
                pages.append(position.isMultiple(of: FileQuery.pageSize) ? UInt8(ascii: "[") : UInt8(ascii: ","))
                pages.append(
                    contentsOf: Bytes(rebasing: bytes[entry.line..<entry.line + entry.length]).assumingMemoryBound(
                        to: UInt8.self))
                let endsPage = (position + 1).isMultiple(of: FileQuery.pageSize) || position + 1 == entries.count
                if endsPage { pages.append(contentsOf: "]\n".utf8) }
            }
            keys[group] = try pages.withUnsafeBytes { try firstKey(ofPages: $0) }
        }
        return keys
    }

    mutating func finish() throws {
        try table.finish()
    }

    /// `pages` has a line for each.
    private mutating func firstKey(ofPages pages: Bytes) throws -> ExtraCellsKey {
        if seen.byteCount > Self.rememberedBytes { (seen, firstPages) = (Interner(), []) }
        let (index, isNew) = seen.insert(pages)
        guard isNew else { return firstPages[index] }
        firstPages.append(table.nextKey)
        for page in pages.split(separator: UInt8(ascii: "\n")) {
            try table.append(page: Bytes(rebasing: page))
        }
        return firstPages[index]
    }
}
