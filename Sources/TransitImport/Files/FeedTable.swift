import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

/// A file as the import reads it: it names the columns for SQL, and gives notices about unfit rows and values.
///
/// It is a class because a struct would be copied whole for each cell that is read.
final class FeedTable {
    static var absent: Int { TableReader.absent }

    let file: SourceFile
    let fileName: String
    /// False for prose or binary data.
    let isTable: Bool
    private(set) var columns: [FileColumn] = []
    private(set) var extraCells: ExtraCellEncoder
    private(set) var definition: GTFSFile?
    private var context: ImportContext
    let reader: TableReader

    init(_ file: SourceFile, as definition: GTFSFile?, context: ImportContext) throws {
        reader = try context.tables.open(file, as: definition)
        self.file = file
        fileName = file.name
        isTable = reader.csv.isTable
        self.context = context
        extraCells = ExtraCellEncoder(columns: [])
        matchColumns(to: definition)
    }

    var headerLine: Int { reader.csv.headerLine }

    /// With no definition, every column is kept as text.
    func matchColumns(to definition: GTFSFile?) {
        self.definition = definition
        let fields = definition?.fields.map(\.name) ?? []
        var names = SQLNames(reserved: fields + FileQuery.addedColumnNames(in: definition))
        var extraColumns: [Int] = []
        columns = reader.csv.header.enumerated().map { index, header in
            if definition != nil, let field = reader.fieldNames[index] {
                return FileColumn(header: field, name: field, extraIndex: nil)
            }
            extraColumns.append(index)
            return FileColumn(
                header: header, name: names.makeUnique(header.lowercased()), extraIndex: extraColumns.count - 1)
        }
        extraCells = ExtraCellEncoder(columns: extraColumns)
    }

    func column(of field: String) -> Int {
        reader.column(of: field)
    }

    /// The required parts of the key that have no column. Without one, a required file fails the import.
    func missingKeyColumns() throws -> [String] {
        guard let definition else { return [] }
        let keyNames = definition.fields.filter { $0.keyPart == .required }.map(\.name)
        let missing = keyNames.filter { column(of: $0) == Self.absent }
        guard definition.isRequired, !missing.isEmpty else { return missing }
        throw lacking(missing)
    }

    /// For a required file, whose import fails without them.
    func requireKeyColumns() throws {
        let missing = try missingKeyColumns()
        guard missing.isEmpty else { throw lacking(missing) }
    }

    /// The error for a file that is of no use without these columns.
    func lacking(_ missing: [String]) -> TransitError {
        let header = reader.csv.header.prefix(6).map { $0.prefix(40) }.joined(separator: ", ")
        return TransitError(
            .invalidInput,
            isTable && header.isEmpty
                ? "\(fileName) is empty" : "\(fileName) has no column \(missing.joined(separator: " or "))",
            advice: (header.isEmpty ? [] : ["Its header reads: \(header)"]) + [
                "Its first line has to name its columns, as GTFS spells them."
            ])
    }

    /// The next row, passing over those that cannot be split into the header's cells.
    @inline(__always)
    func next() throws -> CSVRow? {
        while let row = try reader.next() {
            if row.flaws.isEmpty || accepts(flawed: row) { return row }
        }
        return nil
    }

    /// The row's unknown cells as a JSON array, valid during `body`.
    @inline(__always)
    func withExtraCells(of row: CSVRow, _ body: (Bytes) throws -> Void) rethrows {
        try extraCells.withJSON(of: row, body)
    }

    /// For a part of the key, whose absence skips the row and is reported as that.
    @inline(__always)
    func keyInteger(_ row: CSVRow, _ column: Int) -> Int? {
        reader.integer(row, column)
    }

    @inline(__always)
    func real(_ row: CSVRow, _ column: Int) -> Double? {
        reader.real(row, column) ?? unreadable(row, column)
    }

    @inline(__always)
    func time(_ row: CSVRow, _ column: Int) throws -> Int? {
        reportIfDateTime(row, column)
        return try reader.time(row, column) ?? unreadable(row, column)
    }

    /// A cell as its field's type. A `null` from a filled cell is the caller's to report.
    func value(_ row: CSVRow, _ column: Int, as kind: GTFSField.Kind) throws -> FieldValue {
        if kind == .time { reportIfDateTime(row, column) }
        return try reader.value(row, column, as: kind)
    }

    /// Gives a notice about one cell, or about the whole row.
    @inline(never)
    func report(_ kind: NoticeKind, _ row: CSVRow, column: Int? = nil) {
        context.notices.record(
            kind, file: fileName, line: row.line,
            field: column.flatMap { columns.indices.contains($0) ? columns[$0].name : nil },
            value: column.map(row.string(at:)) ?? row.strings.joined(separator: ","))
    }

    /// Brings a table that another thread has read into this thread's import, with its notices.
    func move(to context: ImportContext) {
        context.notices.append(self.context.notices)
        self.context = context
    }

    /// Enters the file in the catalogue.
    func finish(keptRows: Int, viewName: String) throws {
        let notices = context.notices
        let skipped = notices.skippedRowCount(in: fileName)
        if definition?.isRequired == true, skipped > keptRows {
            throw TransitError(
                .invalidInput, "over half of \(fileName) cannot be used: \(skipped) of \(skipped + keptRows) rows",
                advice: notices.descriptions(of: [.skipped], in: fileName)
                    + ["Check that the feed's files are whole, and belong together."])
        }
        // A separator at the end of each line makes a column with neither a name nor a value.
        let kept = columns.filter { !$0.header.isEmpty || $0.extraIndex.map(extraCells.wasFilled(at:)) == true }
        for column in kept where column.name != column.header.lowercased() {
            notices.record(.renamed, file: fileName, line: headerLine, field: column.name, value: column.header)
        }
        if definition?.isRequired == true, keptRows == 0 { notices.record(.noRows, file: fileName) }
        if reader.csv.hasTitleLines { notices.record(.linesAboveHeader, file: fileName, line: 1) }
        if reader.csv.headerFlaws.contains(.notUTF8) { notices.record(.notUTF8, file: fileName, line: headerLine) }
        try context.checkStrictness()
        try context.catalog.add(file: fileName, viewName: viewName, rowCount: keptRows, columns: kept)
    }

    @inline(__always)
    private func reportIfDateTime(_ row: CSVRow, _ column: Int) {
        // The length spares every usual time a second reading.
        if row[column].count > 8, SpreadsheetValues.isDateTime(row[column]) {
            report(.timeWithDate, row, column: column)
        }
    }

    @inline(__always)
    private func unreadable<Value>(_ row: CSVRow, _ column: Int) -> Value? {
        if !row[column].isEmpty { report(.unreadableValue, row, column: column) }
        return nil
    }

    private func accepts(flawed row: CSVRow) -> Bool {
        if row.flaws.contains(.unclosedQuote) {
            context.notices.record(.unclosedQuote, file: fileName, line: row.line, value: row.string(at: 0))
            return false
        }
        if row.flaws.contains(.extraCells) {
            report(.tooManyCells, row)
            return false
        }
        if row.flaws.contains(.notUTF8) {
            report(.notUTF8, row, column: reader.csv.firstCellNotUTF8)
        }
        if row.flaws.contains(.nulBytes) { report(.nulBytes, row) }
        return true
    }
}
