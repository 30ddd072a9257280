import TransitCSV
import TransitFeedIO
import TransitModel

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
