/// Writes rows in the form of RFC 4180, with line feeds, into a buffer that the caller drains.
package struct CSVWriter {
    package var bytes: [UInt8] = []
    private var isAtRowStart: Bool = true

    package init() {}

    package mutating func append(_ cell: UnsafeRawBufferPointer) {
        if !isAtRowStart { bytes.append(UInt8(ascii: ",")) }
        isAtRowStart = false
        Self.append(cell, to: &bytes)
    }

    package mutating func append(_ cell: String) {
        var cell = cell
        cell.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    package mutating func endRow() {
        bytes.append(.lineFeed)
        isAtRowStart = true
    }

    /// Appends one cell to a buffer of the caller's, quoted if it has to be.
    package static func append(_ cell: UnsafeRawBufferPointer, to bytes: inout [UInt8]) {
        guard cell.contains(where: { $0 == UInt8(ascii: ",") || $0 == .quote || $0.endsLine }) else {
            return bytes.append(contentsOf: cell.assumingMemoryBound(to: UInt8.self))
        }
        bytes.append(.quote)
        for byte in cell {
            if byte == .quote { bytes.append(.quote) }
            bytes.append(byte)
        }
        bytes.append(.quote)
    }
}
