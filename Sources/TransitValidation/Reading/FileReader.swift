import TransitCSV
import TransitFeedIO
import TransitModel

/// Reads one file as it was written: judges its header and each row, and runs the rules about single rows.
struct FileReader {
    private static let longestCell: Int = 4096

    private(set) var table: WrittenTable
    private let definition: GTFSFile
    private let context: ReadingContext
    private let log: FindingLog
    private let name: String

    init(_ definition: GTFSFile, context: ReadingContext) {
        table = WrittenTable(definition, texts: context.texts)
        self.definition = definition
        self.context = context
        log = context.log
        name = definition.fileName
    }

    /// Returns why the file could not be parsed, or nil if it could. `isKept` gets the rows until the first error.
    mutating func read(_ file: SourceFile, keeping isKept: (WrittenRow) throws -> Bool) throws -> String? {
        // Some publishers put whole polygons into areas.txt.
        let longestCell = definition.name == GTFSFile.areas.name ? Int.max : Self.longestCell
        do {
            var csv = try LiteralCSVReader(context.meter.open(file), longestCell: longestCell)
            guard let headerRow = try csv.next() else {
                log.add(.emptyFile, file: name)
                return "it is empty"
            }
            guard headerRow.count <= CSVLimits.columns else { throw CSVError.tooManyColumns }
            let header = (0..<headerRow.count).map { headerRow[$0].withoutPadding.string }
            if let error = check(header, line: headerRow.line) { return Self.diagnosis(of: header, error: error) }
            let fields = definition.fields.filter { header.contains($0.name) || $0.presence == .recommended }
            table = WrittenTable(definition, fields: fields, texts: context.texts)
            let cells = CellReader(fields: fields, header: header, file: name, context: context)
            return try readRows(from: &csv, width: header.count, with: cells, keeping: isKept)
        } catch let cell as LiteralCSVReader.OverlongCell {
            log[.csvParsingFailed].add(
                at: Spot(file: name, line: cell.line, value: cell.beginning),
                [
                    "filename": name, "charIndex": cell.offset, "columnIndex": cell.column, "lineIndex": cell.line - 1,
                    "message": Code.csvParsingFailed.message, "parsedContent": cell.beginning,
                ])
            return "a value on line \(cell.line) does not end"
        } catch let error as CSVError {
            throw TransitError(error, in: name, canBeSkipped: false)
        }
    }

    private func readRows(
        from csv: inout LiteralCSVReader, width: Int, with cells: CellReader,
        keeping isKept: (WrittenRow) throws -> Bool
    ) throws -> String? {
        let checks: [(check: Rule.RowCheck, found: Tally)] = context.rules.compactMap { rule in
            guard case .row(definition.name, let prepare) = rule.scope else { return nil }
            return (prepare(table), log[rule.code])
        }
        let (filters, lastLine) = (checks.map(\.check.filter), context.options.lastLine)
        var (row, nextCells) = (table[table.endIndex], table.nextCells)
        var firstFault: (line: Int, code: Code)?
        while let written = try csv.next() {
            guard written.line <= lastLine else {
                log[.tooManyRows].add(
                    at: Spot(file: name, line: written.line), ["filename": name, "rowNumber": written.line])
                return "it has too many rows"
            }
            if written.count == 1, written[0].isEmpty {
                log[.emptyRow].add(
                    at: Spot(file: name, line: written.line), ["filename": name, "csvRowNumber": written.line])
                continue
            }
            guard hasWidth(width, written), let filled = cells.read(written, into: nextCells) else {
                if firstFault == nil { firstFault = (written.line, cells.firstError ?? Code.invalidRowLength) }
                continue
            }
            for index in filters.indices where filters[index].admits(filled: filled) {
                checks[index].check.run(row, checks[index].found)
            }
            if firstFault == nil, try isKept(row) {
                table.keepNextRow()
                (row, nextCells) = (table[table.endIndex], table.nextCells)
            }
        }
        return firstFault.map { "line \($0.line) has an error (\($0.code.name))" }
    }

    @inline(__always)
    private func hasWidth(_ width: Int, _ row: CSVRow) -> Bool {
        guard row.count != width else { return true }
        log[.invalidRowLength].add(
            at: Spot(file: name, line: row.line, value: "\(row.count) values under \(width) names"),
            ["filename": name, "csvRowNumber": row.line, "rowLength": row.count, "headerCount": width])
        return false
    }

    /// Reports what is wrong with the header. Returns the first error, after which the rows cannot be read.
    private func check(_ header: [String], line: Int) -> Code? {
        var firstError: Code?
        func report(_ code: Code, column: String?, _ facts: Facts) {
            log[code].add(at: Spot(file: name, line: line, field: column), facts)
            if code.severity == .error { firstError = firstError ?? code }
        }
        for (index, column) in header.enumerated() {
            guard !column.isEmpty else {
                report(.emptyColumnName, column: nil, ["filename": name, "index": index + 1])
                continue
            }
            if let first = header[..<index].firstIndex(of: column) {
                report(
                    .duplicatedColumn, column: column,
                    ["filename": name, "fieldName": column, "firstIndex": first + 1, "secondIndex": index + 1])
            }
            if !definition.fields.contains(where: { $0.name == column }) {
                report(.unknownColumn, column: column, ["filename": name, "fieldName": column, "index": index + 1])
            }
        }
        for field in definition.fields where field.presence == .required || field.presence == .requiredColumn {
            guard !header.contains(field.name) else { continue }
            report(.missingRequiredColumn, column: field.name, ["filename": name, "fieldName": field.name])
        }
        return firstError
    }

    /// Names the ways in which spreadsheets save a file that the header alone gives away.
    private static func diagnosis(of header: [String], error: Code) -> String {
        let first = header[0].unicodeScalars
        let remedy = "save it as CSV with commas, in UTF-8"
        if first.contains("\0") { return "it is not UTF-8 text, and may be UTF-16; \(remedy)" }
        if header.count == 1, first.contains(";") { return "it has semicolons in place of commas; \(remedy)" }
        if header.count == 1, first.contains("\t") { return "it has tabs in place of commas; \(remedy)" }
        return "its header has an error (\(error.name))"
    }
}
