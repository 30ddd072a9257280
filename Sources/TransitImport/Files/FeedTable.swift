import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

/// One file of a feed as an import reads it: which column holds which field, what SQL calls each, and its cells as
/// values. It forgives what it can, and gives notices about unfit rows and values.
///
/// It is a class because a struct would be copied whole for each cell that is read.
final class FeedTable {
    /// The place of a column that the file lacks, which reads as blank.
    static var absent: Int { -1 }

    let file: SourceFile
    let fileName: String
    // Only `next` changes it, so the hot loop needs no check for overlapping access.
    @exclusivity(unchecked) private(set) var csv: CSVReader
    private(set) var columns: [FileColumn] = []
    private(set) var extraCells: ExtraCellEncoder = ExtraCellEncoder(columns: [])
    private var definition: GTFSFile?
    /// For each column, the name of the field that it holds. Nil where GTFS does not define it.
    private let fieldNames: [String?]
    /// Files that separate cells with `;` or tabs come from places that write `52,5`.
    private let decimalComma: Bool
    private var context: ImportContext

    /// With no definition, no column is a field.
    init(_ file: SourceFile, as definition: GTFSFile?, context: ImportContext) throws {
        let names = Set(definition?.fields.map(\.name) ?? [])
        let csv: CSVReader
        do {
            csv = try CSVReader(
                DecodedText(context.meter.open(file), encoding: context.options.encoding), knownNames: names)
        } catch let error as CSVError {
            throw TransitError(error, in: file.name)
        }
        self.csv = csv
        self.file = file
        self.context = context
        fileName = file.name
        decimalComma = csv.separator != UInt8(ascii: ",")
        fieldNames = Self.match(csv.header, to: names)
        matchColumns(to: definition)
        // Taking the NULs out of UTF-16 would garble every letter beyond Latin.
        if csv.headerFlaws.contains(.nulBytes), fieldNames.contains(where: { $0 != nil }) {
            throw TransitError(
                .invalidInput, "\(file.name) has NUL bytes in its header, so it is not UTF-8 text",
                advice: "Name its encoding, as in \(setting: .encoding, value: "UTF-16LE").")
        }
    }

    /// For a look at a file besides its import. It gives no notices, and the progress does not count it.
    convenience init(peekingAt file: SourceFile, as definition: GTFSFile, context: ImportContext) throws {
        let meter = ProgressMeter(files: [file], cancellation: context.cancellation) { _ in }
        let aside = ImportContext(
            options: context.options, contents: context.contents, workspace: context.workspace, meter: meter,
            writer: context.writer, cancellation: context.cancellation)
        try self.init(file, as: definition, context: aside)
    }

    /// False for prose or binary data.
    var isTable: Bool { csv.isTable }
    var headerLine: Int { csv.headerLine }

    /// Where two columns could be one field, `stop_id` wins over `Stop ID`, and otherwise the first does.
    private static func match(_ header: [String], to names: Set<String>) -> [String?] {
        let spelledRight = names.intersection(header.map { $0.lowercased() })
        var unmatched = names
        return header.map { written in
            let name = HeaderName.normal(written)
            return name == written.lowercased() || !spelledRight.contains(name) ? unmatched.remove(name) : nil
        }
    }

    /// With no definition, every column is kept as text.
    func matchColumns(to definition: GTFSFile?) {
        self.definition = definition
        let fields = definition?.fields.map(\.name) ?? []
        var names = SQLNames(reserved: fields + FileQuery.addedColumnNames(in: definition))
        var extraColumns: [Int] = []
        columns = csv.header.enumerated().map { index, header in
            if definition != nil, let field = fieldNames[index] {
                return FileColumn(header: field, name: field, extraIndex: nil)
            }
            extraColumns.append(index)
            return FileColumn(
                header: header, name: names.makeUnique(header.lowercased()), extraIndex: extraColumns.count - 1)
        }
        extraCells = ExtraCellEncoder(columns: extraColumns)
    }

    func column(of field: String) -> Int {
        fieldNames.firstIndex(of: field) ?? Self.absent
    }

    /// Unlike `column(of:)`, this also finds a column that GTFS does not define.
    func column(headed name: String) -> Int? {
        csv.header.firstIndex { HeaderName.normal($0) == name }
    }

    /// Returns the required parts of the key that have no column. Without one, a required file fails the import.
    @discardableResult
    func checkKeyColumns() throws -> [String] {
        guard let definition else { return [] }
        let keyNames = definition.fields.filter { $0.keyPart == .required }.map(\.name)
        let missing = keyNames.filter { column(of: $0) == Self.absent }
        guard definition.isRequired, !missing.isEmpty else { return missing }
        throw lacking(missing)
    }

    /// The error for a file that is of no use without these columns.
    func lacking(_ missing: [String]) -> TransitError {
        let header = csv.header.prefix(6).map { $0.prefix(40) }.joined(separator: ", ")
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
        do {
            while let row = try csv.next() {
                if row.flaws.isEmpty || accepts(flawed: row) { return row }
            }
        } catch {
            throw (error as? CSVError).map { TransitError($0, in: fileName) } ?? error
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
        Numbers.integer(row[column], decimalComma: decimalComma)
    }

    @inline(__always)
    func real(_ row: CSVRow, _ column: Int) -> Double? {
        guard case let cell = row[column], !cell.isEmpty else { return nil }
        return real(in: cell) ?? unreadable(row, column)
    }

    /// Seconds since the service date's origin.
    @inline(__always)
    func time(_ row: CSVRow, _ column: Int) throws -> Int? {
        try seconds(row, column) ?? unreadable(row, column)
    }

    /// A cell as its field's type. A `null` from a filled cell is the caller's to report.
    @inline(__always)
    func value(_ row: CSVRow, _ column: Int, as kind: GTFSField.Kind) throws -> FieldValue {
        let cell = row[column]
        guard !cell.isEmpty else { return .null }
        return switch kind {
        case .text: .text(cell)
        case .integer: Numbers.integer(cell, decimalComma: decimalComma).map(FieldValue.integer) ?? .null
        case .real: real(in: cell).map(FieldValue.real) ?? .null
        case .amount: real(in: cell) == nil ? .null : .amount(cell)
        case .time: try seconds(row, column).map(FieldValue.time) ?? .null
        case .date: try context.date(cell, in: file, line: row.line).map { .integer($0.gtfs) } ?? .null
        }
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
        if csv.hasTitleLines { notices.record(.linesAboveHeader, file: fileName, line: 1) }
        if csv.headerFlaws.contains(.notUTF8) { notices.record(.notUTF8, file: fileName, line: headerLine) }
        try context.checkStrictness()
        try context.catalog.add(file: fileName, viewName: viewName, rowCount: keptRows, columns: kept)
    }

    // One copy of its loops keeps the callers small enough to be inlined themselves.
    @inline(never)
    private func real(in cell: Bytes) -> Double? {
        Numbers.real(cell, decimalComma: decimalComma)
    }

    @inline(__always)
    private func seconds(_ row: CSVRow, _ column: Int) throws -> Int? {
        let cell = row[column]
        guard let seconds = Times.seconds(cell) else { return nil }
        // The length spares every usual time a second reading.
        if cell.count > 8, SpreadsheetValues.isDateTime(cell) { report(.timeWithDate, row, column: column) }
        guard seconds <= FeedLimits.latestTime else { throw TransitError.tooManyHours(in: fileName, line: row.line) }
        return seconds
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
            report(.notUTF8, row, column: csv.firstCellNotUTF8)
        }
        if row.flaws.contains(.nulBytes) { report(.nulBytes, row) }
        return true
    }
}
