import TransitCSV
import TransitFeedIO
import TransitModel

/// Turns the cells of a file's rows into values, and reports each that its field does not allow.
///
/// It runs for every cell of a feed, so a good cell makes no string and no allocation.
final class CellReader {
    /// What the hot loop needs of a field, with nothing to retain.
    private struct Column {
        /// In the header. Negative for a recommended field that it lacks.
        let place: Int
        let slot: CellSlot
        let kind: GTFSField.Kind
        let format: GTFSField.Format
        let bounds: GTFSField.Bounds
        let presence: GTFSField.Presence
        let forbidden: Texts.Oddities
        var lastText: Text?
    }

    /// The standard validator reads these references as plain text, and so allows them any characters.
    private static let plainReferences: Set<String> = [
        "frequencies.txt trip_id", "timeframes.txt service_id", "booking_rules.txt prior_notice_service_id",
        "location_group_stops.txt location_group_id", "location_group_stops.txt stop_id",
    ]

    /// Of the file's first cell that had an error.
    private(set) var firstError: Code?
    private let columns: UnsafeMutableBufferPointer<Column>
    private let fields: [GTFSField]
    private let file: String
    private let texts: Texts
    private let log: FindingLog
    /// For each column with a format, whether each text so far had it.
    private var verdicts: [[Text: Bool]]
    @exclusivity(unchecked) private var line: Int = 0
    @exclusivity(unchecked) private var hasError: Bool = false

    /// `fields` are in order of slot.
    init(fields: [GTFSField], header: [String], file: String, context: ReadingContext) {
        self.fields = fields
        self.file = file
        (texts, log) = (context.texts, context.log)
        verdicts = Array(repeating: [:], count: fields.count + 1)
        columns = .allocate(capacity: fields.count)
        for (index, field) in fields.enumerated() {
            let isID = field.format == .id && !Self.plainReferences.contains("\(file) \(field.name)")
            let column = Column(
                place: header.firstIndex(of: field.name) ?? -1, slot: index + 1, kind: field.kind, format: field.format,
                bounds: field.bounds, presence: field.presence,
                forbidden: isID ? [.lineBreak, .replacement, .notPrintableASCII] : [.lineBreak, .replacement])
            columns.initializeElement(at: index, to: column)
        }
    }

    deinit {
        columns.deallocate()
    }

    /// Returns the slots that are filled, or nil if the row has an error.
    func read(_ row: CSVRow, into cells: UnsafeMutablePointer<Int>) -> SlotSet? {
        (line, hasError) = (row.line, false)
        cells[0] = line
        var filled = SlotSet.everyRow
        for index in columns.indices {
            let value = value(of: row[columns[index].place], in: &columns[index])
            cells[index &+ 1] = value ?? WrittenRow.blank
            if value != nil { filled.insert(index &+ 1) }
        }
        return hasError ? nil : filled
    }

    @inline(__always)
    private func value(of written: Bytes, in column: inout Column) -> Int? {
        guard !written.isEmpty else {
            if case .optional = column.presence { return nil }
            reportBlank(in: column)
            return nil
        }
        let cell = written[0] <= 0x20 || written[written.count &- 1] <= 0x20 ? unpadded(written, in: column) : written
        switch column.kind {
        case .text:
            return cell.isEmpty ? nil : text(cell, in: &column).index
        case .time:
            return LiteralValues.seconds(cell) ?? reject(cell, in: column, as: .invalidTime)
        case .date:
            return LiteralValues.date(cell) ?? reject(cell, in: column, as: .invalidDate)
        case .integer:
            guard let number = LiteralValues.integer(cell) else { return reject(cell, in: column, as: .invalidInteger) }
            if !column.bounds.allow(Double(number)) { reportBounds(of: number, cell, in: column) }
            return number
        case .real:
            return real(cell, in: column).map { Int(truncatingIfNeeded: $0.bitPattern) }
        case .amount:
            return real(cell, in: column) == nil ? nil : text(cell, in: &column).index
        }
    }

    @inline(__always)
    private func real(_ cell: Bytes, in column: Column) -> Double? {
        guard let number = Numbers.real(cell, decimalComma: false) else {
            reject(cell, in: column, as: .invalidFloat)
            return nil
        }
        if !column.bounds.allow(number) { reportBounds(of: number, cell, in: column) }
        return number
    }

    @inline(__always)
    private func text(_ cell: Bytes, in column: inout Column) -> Text {
        let text = texts.text(for: cell, below: column.lastText)
        column.lastText = text
        let oddities = texts.oddities(of: text).intersection(column.forbidden)
        if !oddities.isEmpty { report(oddities, in: cell, of: column) }
        switch column.format {
        case .any, .id, .prose: break
        default: checkFormat(of: text, cell, in: column)
        }
        return text
    }

    // MARK: Faults

    @inline(never)
    private func unpadded(_ written: Bytes, in column: Column) -> Bytes {
        let cell = written.withoutPadding
        report(.paddedValue, written, in: column)
        // The other checks see only what is left.
        report(
            Texts.Oddities(of: written).subtracting(Texts.Oddities(of: cell)).intersection(.lineBreak), in: written,
            of: column)
        if cell.isEmpty, column.kind == .text { reportBlank(in: column) }
        return cell
    }

    @inline(never)
    private func checkFormat(of text: Text, _ cell: Bytes, in column: Column) {
        guard let format = TextFormat(column.format) else { return }
        let isValid = verdicts[column.slot][text] ?? format.accepts(cell.string)
        verdicts[column.slot][text] = isValid
        if !isValid { report(format.code, cell, in: column) }
    }

    @inline(never) @discardableResult
    private func reject(_ cell: Bytes, in column: Column, as code: Code) -> Int? {
        report(Texts.Oddities(of: cell).intersection(column.forbidden), in: cell, of: column)
        report(code, cell, in: column)
        return nil
    }

    @inline(never)
    private func report(_ oddities: Texts.Oddities, in cell: Bytes, of column: Column) {
        if oddities.contains(.lineBreak) { report(.lineBreakInValue, cell, in: column) }
        if oddities.contains(.replacement) { report(.invalidCharacter, cell, in: column) }
        guard oddities.contains(.notPrintableASCII) else { return }
        record(.notPrintableASCII, cell, in: column) {
            ["filename": file, "csvRowNumber": line, "columnName": $0, "fieldValue": cell.string]
        }
    }

    @inline(never)
    private func reportBlank(in column: Column) {
        guard column.presence == .required || column.presence == .recommended else { return }
        record(column.presence == .required ? .missingRequiredField : .missingRecommendedField, nil, in: column) {
            ["filename": file, "csvRowNumber": line, "fieldName": $0]
        }
    }

    @inline(never)
    private func reportBounds(of number: some FactConvertible, _ cell: Bytes, in column: Column) {
        let type = column.bounds.wording(for: column.kind)
        record(type == nil ? .unexpectedEnumValue : .numberOutOfRange, cell, in: column) {
            ["filename": file, "csvRowNumber": line, "fieldName": $0, "fieldType": type, "fieldValue": number]
        }
    }

    private func report(_ code: Code, _ cell: Bytes, in column: Column) {
        record(code, cell, in: column) {
            ["filename": file, "csvRowNumber": line, "fieldName": $0, "fieldValue": cell.string]
        }
    }

    private func record(_ code: Code, _ cell: Bytes?, in column: Column, facts: (_ fieldName: String) -> Facts) {
        let name = fields[column.slot - 1].name
        log[code].add(at: Spot(file: file, line: line, field: name, value: cell?.string), facts(name))
        if code.severity == .error { (hasError, firstError) = (true, firstError ?? code) }
    }
}
