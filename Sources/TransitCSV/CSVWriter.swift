import TransitSystem

/// Writes rows to a file in the form of RFC 4180, with line feeds. The last rows reach it with `flush`.
package struct CSVWriter {
    private static let bufferBytes: Int = 1 << 18

    private let file: File
    private let separator: UInt8
    private var bytes: [UInt8] = []
    private var isAtRowStart: Bool = true
    /// Distances along a shape come again with each trip, and finding a number's digits is slow.
    private var recentNumbers: [(bits: UInt64, text: String)] = Array(repeating: (0, "0.0"), count: 1021)

    package init(to file: File, separator: UInt8 = UInt8(ascii: ",")) {
        self.file = file
        self.separator = separator
    }

    package mutating func append(_ cell: UnsafeRawBufferPointer) {
        appendBlank()
        let separator = separator
        guard cell.contains(where: { $0 == separator || $0 == .quote || $0.endsLine }) else {
            return bytes.append(contentsOf: cell.assumingMemoryBound(to: UInt8.self))
        }
        bytes.append(.quote)
        for byte in cell {
            if byte == .quote { bytes.append(.quote) }
            bytes.append(byte)
        }
        bytes.append(.quote)
    }

    package mutating func append(_ cell: String) {
        var cell = cell
        cell.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    package mutating func appendBlank() {
        if !isAtRowStart { bytes.append(separator) }
        isAtRowStart = false
    }

    package mutating func append(_ number: Int) {
        appendBlank()
        if number < 0 { bytes.append(UInt8(ascii: "-")) }
        appendDigits(of: number.magnitude)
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
        bytes.append(.lineFeed)
        isAtRowStart = true
        if bytes.count >= Self.bufferBytes { try flush() }
    }

    package mutating func flush() throws {
        try file.write(bytes)
        bytes.removeAll(keepingCapacity: true)
    }

    private static func text(of number: Double) -> String {
        guard (1e-12..<1e-3).contains(number.magnitude) else { return number.description }
        let parts = number.description.split(separator: "e")
        guard parts.count == 2, let exponent = Int(parts[1]) else { return number.description }
        let zeros = String(repeating: "0", count: -exponent - 1)
        return "\(number < 0 ? "-" : "")0.\(zeros)\(parts[0].filter(\.isNumber))"
    }

    private mutating func appendDigits(of number: UInt) {
        if number >= 10 { appendDigits(of: number / 10) }
        bytes.append(UInt8(ascii: "0") + UInt8(number % 10))
    }
}
