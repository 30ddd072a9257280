import TransitCSV

/// Hands out bytes in pieces of the given sizes, in turn.
final class ChoppedSource: ByteSource {
    private var bytes: ArraySlice<UInt8>
    private let sizes: [Int]
    private var turn = 0

    init(_ bytes: [UInt8], sizes: [Int]) {
        self.bytes = bytes[...]
        self.sizes = sizes
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        turn += 1
        let piece = bytes.prefix(min(buffer.count, sizes[turn % sizes.count]))
        piece.withUnsafeBytes(buffer.copyMemory(from:))
        bytes = bytes.dropFirst(piece.count)
        return piece.count
    }
}

package struct ReadRow: Equatable {
    package let line: Int
    package let cells: [[UInt8]]
    package let flaws: CSVRow.Flaws

    package var strings: [String] { cells.map { String(decoding: $0, as: UTF8.self) } }
}

/// The header, as a row, and then the rows.
package func readCSV(_ bytes: [UInt8], encoding: String? = nil, sizes: [Int] = [.max], fast: Bool = true) throws
    -> [ReadRow]
{
    let source = try DecodedText(ChoppedSource(bytes, sizes: sizes), encoding: encoding)
    var reader = try CSVReader(source, knownNames: ["a", "b", "c"], usesFastPath: fast)
    var rows = [
        ReadRow(line: reader.headerLine, cells: reader.header.map { Array($0.utf8) }, flaws: reader.headerFlaws)
    ]
    while let row = try reader.next() {
        rows.append(ReadRow(line: row.line, cells: (0..<row.count).map { Array(row[$0]) }, flaws: row.flaws))
    }
    return rows
}
