import TransitCSV
import TransitFeedIO
import TransitModel
import TransitSQLite
import TransitSystem

/// Writes a feed's tables as the text files of GTFS.
enum GTFSWriter {
    /// Returns the number of rows in each table.
    static func write(_ source: any FeedSource, addingFile: (_ name: String) throws -> ByteSink) throws -> [String: Int]
    {
        var counts: [String: Int] = [:]
        for table in source.tables {
            counts[table.name] = try write(table, of: source, to: addingFile(table.fileName))
        }
        if let locations = try source.locations() {
            try locations.content.withUnsafeBytes(addingFile(FeedContents.locationsName))
        }
        return counts
    }

    private static func write(_ table: SourceTable, of source: any FeedSource, to sink: @escaping ByteSink) throws
        -> Int
    {
        guard !table.columns.isEmpty else { return 0 }
        var csv = CSVWriter(to: sink)
        for column in table.columns { csv.append(column.header) }
        try csv.endRow()
        var count = 0
        func write(_ row: FeedRow) throws {
            for cell in row.cells { csv.append(cell) }
            try csv.endRow()
            count += 1
        }
        if table.name == GTFSFile.stopTimes.name {
            var texts = TripTexts(columns: table.columnNames)
            try source.forEachTrip(columns: table.columnNames) { trip in
                guard trip.sharesRows else { return try trip.rows().forEach(write) }
                try csv.append(rows: texts.text(of: trip))
                count += trip.run.pattern.stopCount
            }
        } else {
            try source.forEachRow(of: table.name, columns: table.columnNames, write)
        }
        try csv.flush()
        return count
    }
}

/// Gives the lines of stop_times.txt for one trip after another. Most of their text is encoded once for each pattern.
private struct TripTexts {
    /// The lines of a pattern, with gaps for what each trip fills in.
    private struct GappedText {
        var bytes: [UInt8] = []
        var gaps: [(offset: Int, cell: TripCell, position: Int)] = []
    }

    private let tripCells: [TripCell?]
    private var forms: PatternForms<GappedText> = PatternForms()
    private let lines: ByteBuffer = ByteBuffer()
    /// What `csv` has flushed.
    private let encoded: ByteBuffer
    private var csv: CSVWriter

    init(columns: [String]) {
        let encoded = ByteBuffer()
        tripCells = columns.map(TripCell.init(column:))
        csv = CSVWriter(to: { encoded.append($0) })
        self.encoded = encoded
    }

    /// Valid until the next call.
    mutating func text(of trip: PackedTrip) throws -> UnsafeRawBufferPointer {
        encoded.removeAll()
        csv.append(trip.id)
        try csv.endRow()
        try csv.flush()
        let (id, lines) = (Array(encoded.bytes.dropLast()), lines)
        lines.removeAll()
        try forms.lendForm(of: trip) { [tripCells, encoded] rows in
            try Self.form(of: rows, leaving: tripCells, by: &csv, into: encoded)
        } _: { form in
            form.bytes.withUnsafeBytes { bytes in
                var start = 0
                for (offset, cell, position) in form.gaps {
                    lines.append(UnsafeRawBufferPointer(rebasing: bytes[start..<offset]))
                    start = offset
                    switch cell {
                    case .id: id.withUnsafeBytes { lines.append($0) }
                    case .clock(let isArrival): lines.append(clock: trip.seconds(at: position, ofArrival: isArrival))
                    case .seconds(let isArrival):
                        lines.append(decimal: trip.seconds(at: position, ofArrival: isArrival))
                    }
                }
                lines.append(UnsafeRawBufferPointer(rebasing: bytes[start...]))
            }
        }
        return lines.bytes
    }

    private static func form(
        of rows: [FeedRow], leaving gaps: [TripCell?], by csv: inout CSVWriter, into encoded: ByteBuffer
    ) throws -> GappedText {
        var form = GappedText()
        encoded.removeAll()
        for (position, row) in rows.enumerated() {
            for (value, gap) in zip(row.cells, gaps) {
                guard let gap, value != .null else {
                    csv.append(value)
                    continue
                }
                csv.appendBlank()
                try csv.flush()
                form.gaps.append((encoded.count, gap, position))
            }
            try csv.endRow()
        }
        try csv.flush()
        form.bytes = Array(encoded.bytes)
        return form
    }
}

extension CSVWriter {
    fileprivate mutating func append(_ cell: SQLiteValue) {
        switch cell {
        case .null: appendBlank()
        case .integer(let number): append(number)
        case .real(let number): if let whole = Int(exactly: number) { append(whole) } else { append(number) }
        case .text(let text): append(text)
        case .blob(let bytes): bytes.withUnsafeBytes { append($0) }
        }
    }
}

extension ByteBuffer {

    /// As `ServiceTime` writes it, with no string in between for a time of the usual length.
    fileprivate func append(clock seconds: Int) {
        guard (0..<100 * 3600).contains(seconds) else { return append(ServiceTime.text(seconds: seconds)) }
        func digits(_ number: Int) -> Int { number / 10 | (number % 10) << 8 }
        // The bytes of "00:00:00", with the first as the lowest.
        let text =
            0x3030_3A30_303A_3030 + digits(seconds / 3600) + digits(seconds / 60 % 60) << 24 + digits(seconds % 60)
            << 48
        extend(by: 8).storeBytes(of: text.littleEndian, as: Int.self)
    }
}
