import TransitCSV
import TransitModel

/// One file of a feed, open for reading: which column holds which field, its rows, and their cells as values.
///
/// It is forgiving, and judges nothing. What it forgave stays in sight: in `csv` for the file, in a row's `flaws`, and
/// in the row's cells, which hold the text that a value was read from. A value of nil is a blank or unreadable cell.
@usableFromInline
package final class TableReader {
    /// The place of a column that the file lacks, which reads as blank.
    package static var absent: Int { -1 }

    package let file: SourceFile
    /// For each column, the name of the field that it holds. Nil where GTFS does not define it.
    package let fieldNames: [String?]
    /// The header and layout, as they were written.
    package var csv: CSVReader { rows }

    // Only `next` changes it, so the hot loop needs no check for overlapping access.
    @usableFromInline @exclusivity(unchecked) var rows: CSVReader
    /// Files that separate cells with `;` or tabs come from places that write `52,5`.
    @usableFromInline let decimalComma: Bool
    private let feed: FeedTables

    init(_ file: SourceFile, bytes: any ByteSource, as definition: GTFSFile?, in feed: FeedTables) throws {
        let names = Set(definition?.fields.map(\.name) ?? [])
        do {
            rows = try CSVReader(DecodedText(bytes, encoding: feed.encoding), knownNames: names)
        } catch let error as CSVError {
            throw TransitError(error, in: file.name)
        }
        self.file = file
        self.feed = feed
        decimalComma = rows.separator != UInt8(ascii: ",")
        fieldNames = Self.match(rows.header, to: names)
        // Taking the NULs out of UTF-16 would garble every letter beyond Latin.
        if rows.headerFlaws.contains(.nulBytes), fieldNames.contains(where: { $0 != nil }) {
            throw TransitError(
                .invalidInput, "\(file.name) has NUL bytes in its header, so it is not UTF-8 text",
                advice: "Name its encoding, as in \(setting: .encoding, value: "UTF-16LE").")
        }
    }

    /// Where two columns could be one field, `stop_id` wins over `Stop ID`, and otherwise the first does.
    private static func match(_ header: [String], to names: Set<String>) -> [String?] {
        let spelledRight = names.intersection(header.map { $0.lowercased() })
        var unmatched = names
        return header.map { written in
            let name = HeaderName.normal(written)
            return name == written.lowercased() || !spelledRight.contains(name) ? unmatched.remove(name) : nil
        }
    }

    package func column(of field: String) -> Int {
        fieldNames.firstIndex(of: field) ?? Self.absent
    }

    /// Unlike `column(of:)`, this also finds a column that GTFS does not define.
    package func column(headed name: String) -> Int? {
        rows.header.firstIndex { HeaderName.normal($0) == name }
    }

    @inlinable @inline(__always)
    package func next() throws -> CSVRow? {
        do {
            return try rows.next()
        } catch {
            throw explained(error)
        }
    }

    @inlinable @inline(__always)
    package func integer(_ row: CSVRow, _ column: Int) -> Int? {
        Numbers.integer(row[column], decimalComma: decimalComma)
    }

    @inlinable @inline(__always)
    package func real(_ row: CSVRow, _ column: Int) -> Double? {
        Numbers.real(row[column], decimalComma: decimalComma)
    }

    /// Seconds since the service date's origin.
    @inlinable @inline(__always)
    package func time(_ row: CSVRow, _ column: Int) throws -> Int? {
        guard let seconds = Times.seconds(row[column]) else { return nil }
        guard seconds <= FeedLimits.latestTime else { throw tooManyHours(in: row) }
        return seconds
    }

    package func value(_ row: CSVRow, _ column: Int, as kind: GTFSField.Kind) throws -> FieldValue {
        let cell = row[column]
        guard !cell.isEmpty else { return .null }
        return switch kind {
        case .text: .text(cell)
        case .integer: integer(row, column).map(FieldValue.integer) ?? .null
        case .real: real(row, column).map(FieldValue.real) ?? .null
        case .amount: real(row, column) == nil ? .null : .amount(cell)
        case .time: try time(row, column).map(FieldValue.time) ?? .null
        case .date: try feed.date(cell, in: file, line: row.line).map { .integer($0.gtfs) } ?? .null
        }
    }

    @usableFromInline
    func explained(_ error: any Error) -> any Error {
        (error as? CSVError).map { TransitError($0, in: file.name) } ?? error
    }

    @usableFromInline
    func tooManyHours(in row: CSVRow) -> any Error {
        TransitError.tooManyHours(in: file.name, line: row.line)
    }
}
