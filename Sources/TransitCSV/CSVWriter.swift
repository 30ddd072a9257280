import TransitSystem

/// Takes the bytes of a file, a part at a time.
package typealias ByteSink = (UnsafeRawBufferPointer) throws -> Void

/// Writes rows in the form of RFC 4180, with line feeds. The last rows reach the sink with `flush`.
package struct CSVWriter {
    private static let bufferBytes: Int = 1 << 20

    private let sink: ByteSink
    private let separator: UInt8
    private let buffer: ByteBuffer = ByteBuffer()
    private var isAtRowStart: Bool = true
    /// Distances along a shape come again with each trip, and finding a number's digits is slow.
    private var recentNumbers: [(bits: UInt64, text: String)] = Array(repeating: (0, "0.0"), count: 1021)

    package init(to sink: @escaping ByteSink, separator: UInt8 = UInt8(ascii: ",")) {
        self.sink = sink
        self.separator = separator
    }

    package init(to file: File, separator: UInt8 = UInt8(ascii: ",")) {
        self.init(to: file.write, separator: separator)
    }

    @inline(__always)
    package mutating func append(_ cell: UnsafeRawBufferPointer) {
        appendBlank()
        let (target, separator) = (buffer.extend(by: cell.count), separator)
        for index in 0..<cell.count {
            let byte = cell[index]
            // Most bytes are above all that need quotes.
            if byte <= max(separator, .quote), byte == separator || byte == .quote || byte.endsLine {
                buffer.removeLast(cell.count)
                return appendQuoted(cell)
            }
            target.storeBytes(of: byte, toByteOffset: index, as: UInt8.self)
        }
    }

    package mutating func append(_ cell: String) {
        var cell = cell
        cell.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    package mutating func appendBlank() {
        if !isAtRowStart { buffer.append(separator) }
        isAtRowStart = false
    }

    package mutating func append(_ number: Int) {
        appendBlank()
        buffer.append(decimal: number)
    }

    /// Writes the fewest digits that read back the same, and no exponent for a number as small as a coordinate.
    package mutating func append(_ number: Double) {
        let slot = Int(number.bitPattern % UInt64(recentNumbers.count))
        if recentNumbers[slot].bits != number.bitPattern {
            recentNumbers[slot] = (number.bitPattern, Self.text(of: number))
        }
        append(recentNumbers[slot].text)
    }

    package mutating func endRow() throws {
        buffer.append(.lineFeed)
        isAtRowStart = true
        if buffer.count >= Self.bufferBytes { try flush() }
    }

    /// For whole lines that are encoded already.
    package mutating func append(rows: UnsafeRawBufferPointer) throws {
        buffer.append(rows)
        if buffer.count >= Self.bufferBytes { try flush() }
    }

    package mutating func flush() throws {
        try sink(buffer.bytes)
        buffer.removeAll()
    }

    private func appendQuoted(_ cell: UnsafeRawBufferPointer) {
        buffer.append(.quote)
        for byte in cell {
            if byte == .quote { buffer.append(.quote) }
            buffer.append(byte)
        }
        buffer.append(.quote)
    }

    private static func text(of number: Double) -> String {
        guard (1e-12..<1e-3).contains(number.magnitude) else { return number.description }
        let parts = number.description.split(separator: "e")
        guard parts.count == 2, let exponent = Int(parts[1]) else { return number.description }
        let zeros = String(repeating: "0", count: -exponent - 1)
        return "\(number < 0 ? "-" : "")0.\(zeros)\(parts[0].filter(\.isNumber))"
    }

}
