import TransitCSV
import TransitFeedIO
import TransitModel
import TransitSQLite
import TransitStore

/// A row that has been kept, with a value for each field of its file.
struct KeptRow {
    let line: Int
    let hasUnknownColumns: Bool
    fileprivate let values: UnsafeBufferPointer<FieldValue>

    /// `field` comes from `GTFSFile.index(of:)`.
    subscript(field: Int) -> FieldValue { values[field] }
}

/// How a row that has a whole key is stored.
enum RowStorage {
    case asRow
    /// Kept in another form, and not as a row of its file's table.
    case packed
    /// Not at all, since it repeats a key.
    case duplicate
}

extension GTFSFile {
    func index(of field: String) -> Int {
        guard let index = fields.firstIndex(where: { $0.name == field }) else {
            preconditionFailure("\(name) has no field \(field)")
        }
        return index
    }
}

/// Imports a file that is stored row for row, as the table of GTFS's fields directs.
struct RowFileReader {
    /// A field that the file has a column for.
    private struct Source {
        let field: Int
        let column: Int
        let kind: GTFSField.Kind
        let isNeeded: Bool
        let isColor: Bool
        /// The place of its tally, if it refers to something or is referred to.
        let tally: Int?
    }

    private let definition: GTFSFile
    private let context: ImportContext
    private let table: FeedTable
    private let hasExtras: Bool
    private var sources: [Source] = []
    private var tallies: [ValueTally] = []
    private var keyParts: [(field: Int, column: Int, isRequired: Bool)] = []
    private var values: [FieldValue]
    /// Where the key is one required id, a row's number here is its key in the database.
    private var keys: Interner = Interner()
    private var key: [UInt8] = []

    /// Returns the keys of the stored rows. `each` sees every one, and appends its `derivedColumns`.
    ///
    /// A caller that stores rows in a form of its own does so in `pack`, which then also finds the repeated keys.
    @discardableResult
    static func read(
        _ definition: GTFSFile, context: ImportContext, derivedColumns: [String] = [],
        each: (KeptRow, inout RowBatch) throws -> Void = { _, _ in },
        pack: (KeptRow) -> RowStorage? = { _ in nil }
    ) throws -> Interner {
        guard let file = context.contents.known[definition.name], let stored = StoredTable.holdingRows(of: definition)
        else { return Interner() }
        var reader = try RowFileReader(file, as: definition, context: context)
        try reader.readRows(into: stored, derivedColumns: derivedColumns, pack: pack, each: each)
        return reader.keys
    }

    private init(_ file: SourceFile, as definition: GTFSFile, context: ImportContext) throws {
        self.definition = definition
        self.context = context
        table = try FeedTable(file, as: definition, context: context)
        hasExtras = table.extraCells.hasColumns
        values = Array(repeating: .null, count: definition.fields.count)
        let missing = try table.checkKeyColumns()
        let lacking = definition.fields.filter { $0.isNeeded && table.column(of: $0.name) == FeedTable.absent }
        for name in missing + lacking.map(\.name) where !table.columns.isEmpty {
            context.notices.record(.missingColumn, file: file.name, line: table.headerLine, field: name)
        }
        if !table.isTable { context.notices.record(.filePassedOver, file: file.name) }
        let hasOneID = definition.fields.count { $0.keyPart != nil } == 1
        for (index, field) in definition.fields.enumerated() {
            let column = table.column(of: field.name)
            guard column != FeedTable.absent else { continue }
            if let part = field.keyPart, missing.isEmpty { keyParts.append((index, column, part == .required)) }
            let isTheID = hasOneID && field.keyPart != nil
            let isTallied = !field.references.isEmpty || (!isTheID && References.isTarget(field, of: definition))
            sources.append(
                Source(
                    field: index, column: column, kind: field.kind, isNeeded: field.isNeeded, isColor: field.isColor,
                    tally: isTallied ? tallies.count : nil))
            if isTallied { tallies.append(ValueTally()) }
        }
    }

    private mutating func readRows(
        into stored: StoredTable, derivedColumns: [String], pack: (KeptRow) -> RowStorage?,
        each: (KeptRow, inout RowBatch) throws -> Void
    ) throws {
        var output = TableWriter<FileRowsTable>(
            stored, fields: sources.map { definition.fields[$0.field] }, hasExtraCells: hasExtras,
            derivedColumns: derivedColumns, writer: context.writer)
        var keptCount = 0
        let isTable = table.isTable
        while isTable, let row = try table.next() {
            for source in sources { values[source.field] = try table.value(row, source.column, as: source.kind) }
            if let blank = keyParts.first(where: { $0.isRequired && values[$0.field].isNull }) {
                table.report(.missingKey, row, column: blank.column)
                continue
            }
            let storage = withValues(of: row, pack) ?? (insertKey() ? .asRow : .duplicate)
            guard storage != .duplicate else {
                table.report(.duplicateKey, row, column: keyParts.count == 1 ? keyParts[0].column : nil)
                continue
            }
            keptCount += 1
            checkValues(of: row)
            guard storage == .asRow else { continue }
            output.appendNextKey()
            for source in sources { values[source.field].append(to: &output.batch) }
            if hasExtras { table.withExtraCells(of: row) { output.batch.append(text: $0) } }
            try withValues(of: row) { try each($0, &output.batch) }
            try output.endRow()
        }
        try output.finish()
        try table.finish(keptRows: keptCount, viewName: definition.name)
        registerReferences()
    }

    @inline(__always)
    private func withValues<Result>(of row: CSVRow, _ body: (KeptRow) throws -> Result) rethrows -> Result {
        try values.withUnsafeBufferPointer {
            try body(KeptRow(line: row.line, hasUnknownColumns: hasExtras, values: $0))
        }
    }

    /// Whether the row's key is new. A row with no key at all, such as an attribution without an id, repeats nothing.
    private mutating func insertKey() -> Bool {
        if keyParts.count == 1, case .text(let id) = values[keyParts[0].field] { return keys.insert(id).isNew }
        guard keyParts.contains(where: { !values[$0.field].isNull }) else { return true }
        key.removeAll(keepingCapacity: true)
        for part in keyParts { values[part.field].append(toKey: &key) }
        let key = key
        // Without its last terminator, a key of one id is that id.
        return key.withUnsafeBytes { keys.insert(Bytes(rebasing: $0.dropLast())).isNew }
    }

    /// Reports the values that are unfit, and counts those that take part in references.
    @inline(__always)
    private mutating func checkValues(of row: CSVRow) {
        for source in sources {
            let value = values[source.field]
            if value.isNull {
                let fault: NoticeKind? =
                    row[source.column].isEmpty ? (source.isNeeded ? .missingValue : nil) : .unreadableValue
                if let fault { table.report(fault, row, column: source.column) }
            } else if let tally = source.tally {
                tallies[tally].add(value.bytes, line: row.line)
            } else if source.isColor, !value.bytes.isHexColor {
                table.report(.invalidColor, row, column: source.column)
            }
        }
    }

    private func registerReferences() {
        for source in sources {
            let field = definition.fields[source.field]
            let tally = source.tally.map { tallies[$0] }
            if let tally, !field.references.isEmpty { context.references.note(tally, of: field, in: table.fileName) }
            guard References.isTarget(field, of: definition) else { continue }
            context.references.define("\(definition.name).\(field.name)", as: tally?.values ?? keys)
        }
    }
}
