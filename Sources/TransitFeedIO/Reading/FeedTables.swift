import TransitCSV
import TransitModel
import TransitSystem

/// Opens a feed's files as tables, and holds what they share: the encoding, and the order of day and month in dates.
package final class FeedTables {
    let encoding: String?
    private let contents: FeedContents
    private let meter: ProgressMeter
    private let cancellation: Cancellation
    private var dateOrder: WrittenDate.Order?

    package init(of contents: FeedContents, encoding: String?, meter: ProgressMeter, cancellation: Cancellation) {
        self.contents = contents
        self.encoding = encoding
        self.meter = meter
        self.cancellation = cancellation
    }

    /// With no definition, no column is a field.
    package func open(_ file: SourceFile, as definition: GTFSFile?) throws -> TableReader {
        try TableReader(file, bytes: meter.open(file), as: definition, in: self)
    }

    /// For a reading besides the one that the progress counts.
    package func peek(at file: SourceFile, as definition: GTFSFile) throws -> TableReader {
        try TableReader(file, bytes: file.open(), as: definition, in: self)
    }

    /// All of a file that is no table, as UTF-8, and the line of the first bad byte that was replaced.
    package func readWhole(_ file: SourceFile) throws -> (content: [UInt8], damagedLine: Int?) {
        do {
            let decoded = try DecodedText(meter.open(file), encoding: encoding)
            var content: [UInt8] = []
            try decoded.utf8.forEachChunk(cancellation: cancellation) { content.append(contentsOf: $0) }
            if content.withUnsafeBytes(\.isUTF8) { return (content, nil) }
            let lines = content.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            let line = 1 + lines.prefix { Array($0).withUnsafeBytes(\.isUTF8) }.count
            guard decoded.isEncodingKnown else { throw CSVError.notUTF8(line: line) }
            return (Array(String(decoding: content, as: UTF8.self).utf8), line)
        } catch let error as CSVError {
            throw TransitError(error, in: file.name)
        }
    }

    /// Nil means unreadable. For a date such as 05/09/2026, the feed's other dates have to show which part is the day.
    func date(_ cell: Bytes, in file: SourceFile, line: Int) throws -> CivilDate? {
        guard let written = WrittenDate(cell) else { return nil }
        if let date = written.certain { return date }
        if let dateOrder { return written.date(in: dateOrder) }
        let proven = try provenOrders()
        guard let order = proven.first, proven.count == 1 else {
            throw TransitError(
                .invalidInput,
                "\(file.name) line \(line): the date \(cell.string) may have the day or the month first, and "
                    + (proven.isEmpty ? "no other date in the feed settles it" : "the feed has dates of both kinds"),
                advice: "Write the feed's dates as YYYYMMDD.")
        }
        dateOrder = order
        return written.date(in: order)
    }

    private func provenOrders() throws -> Set<WrittenDate.Order> {
        var orders: Set<WrittenDate.Order> = []
        for definition in GTFSFile.all {
            let fields = definition.fields.filter { $0.kind == .date }
            guard !fields.isEmpty, let file = contents.known[definition.name] else { continue }
            let table = try peek(at: file, as: definition)
            let columns = fields.map { table.column(of: $0.name) }
            while let row = try table.next() {
                try cancellation.check()
                orders.formUnion(columns.compactMap { WrittenDate(row[$0])?.provenOrder })
            }
        }
        return orders
    }
}
