/// The bytes of one cell.
@usableFromInline package typealias Bytes = UnsafeRawBufferPointer

extension Bytes {
    package var string: String { String(decoding: self, as: UTF8.self) }

    package var stringWithDecimalPoint: String {
        withNarrowForms { bytes in
            String(decoding: bytes.map { $0 == UInt8(ascii: ",") ? UInt8(ascii: ".") : $0 }, as: UTF8.self)
        }
    }

    /// Lends the cell with its full-width digits and signs, which East Asian keyboards type, as ASCII.
    func withNarrowForms<Value>(_ read: (Bytes) -> Value) -> Value {
        guard contains(where: { $0 >= 0x80 }) else { return read(self) }
        let bytes: [UInt8] = string.unicodeScalars.flatMap { scalar -> [UInt8] in
            (0xFF01...0xFF5E).contains(scalar.value) ? [UInt8(scalar.value - 0xFEE0)] : Array(String(scalar).utf8)
        }
        return bytes.withUnsafeBytes(read)
    }

    package var isHexColor: Bool { count == 6 && allSatisfy { Unicode.Scalar($0).properties.isASCIIHexDigit } }

    /// The value of the ASCII digit at `index`. Any other byte gives more than 9.
    @inlinable @inline(__always)
    func digit(at index: Int) -> Int {
        Int(self[index] &- UInt8(ascii: "0"))
    }
}

/// Reads numbers straight from bytes. Nil means blank or unreadable.
@usableFromInline
package enum Numbers {
    /// A `Double` holds every whole number of this many digits.
    @inlinable static var exactDigits: Int { 15 }

    /// Also takes a whole number that is written as a real one, such as `1.0`, and `TRUE` and `FALSE`.
    @inlinable @inline(__always)
    package static func integer(_ cell: Bytes, decimalComma: Bool) -> Int? {
        unsigned(cell) ?? unusualInteger(cell, decimalComma: decimalComma)
    }

    /// Only digits.
    @inlinable @inline(__always)
    package static func unsigned(_ cell: Bytes) -> Int? {
        guard (1...18).contains(cell.count) else { return nil }
        var number = 0
        for index in 0..<cell.count {
            let digit = cell.digit(at: index)
            guard digit < 10 else { return nil }
            number = number &* 10 &+ digit
        }
        return number
    }

    /// The nearest `Double`, which is always finite.
    @inlinable @inline(__always)
    package static func real(_ cell: Bytes, decimalComma: Bool) -> Double? {
        guard !cell.isEmpty else { return nil }
        let isNegative = cell[0] == UInt8(ascii: "-")
        var (index, mantissa, divisor) = (isNegative ? 1 : 0, 0, 1)
        var digitCount = cell.count &- index
        while index < cell.count, case let digit = cell.digit(at: index), digit < 10 {
            (mantissa, index) = (mantissa &* 10 &+ digit, index &+ 1)
        }
        if index < cell.count, isPoint(cell[index], decimalComma: decimalComma) {
            (index, digitCount) = (index &+ 1, digitCount &- 1)
            while index < cell.count, case let digit = cell.digit(at: index), digit < 10 {
                (mantissa, divisor, index) = (mantissa &* 10 &+ digit, divisor &* 10, index &+ 1)
            }
        }
        guard index == cell.count, (1...exactDigits).contains(digitCount) else {
            return unusualReal(cell, decimalComma: decimalComma)
        }
        // Both sides are exact, so that the one division rounds correctly.
        return Double(isNegative ? -mantissa : mantissa) / Double(divisor)
    }

    @inlinable @inline(__always)
    static func isPoint(_ byte: UInt8, decimalComma: Bool) -> Bool {
        byte == UInt8(ascii: ".") || (decimalComma && byte == UInt8(ascii: ","))
    }

    @usableFromInline @inline(never)
    static func unusualInteger(_ cell: Bytes, decimalComma: Bool) -> Int? {
        cell.isEmpty ? nil : cell.withNarrowForms { narrowInteger($0, decimalComma: decimalComma) }
    }

    private static func narrowInteger(_ cell: Bytes, decimalComma: Bool) -> Int? {
        // The bound leaves room for arithmetic.
        if let number = Int(cell.string) { return number.magnitude < 1 << 62 ? number : nil }
        if let number = SpreadsheetValues.integer(fromBoolean: cell) { return number }
        // `1.000` and `1,000` are a thousand in half the world, and one in the other half.
        let mayBeThousands =
            decimalComma && (5...7).contains(cell.count) && cell[0] != UInt8(ascii: "0")
            && isPoint(cell[cell.count - 4], decimalComma: true)
        guard !mayBeThousands, let number = unusualReal(cell, decimalComma: decimalComma) else { return nil }
        return number.magnitude < 0x1p53 ? Int(exactly: number) : nil
    }

    /// Long numbers, exponents and plus signs.
    @usableFromInline @inline(never)
    static func unusualReal(_ cell: Bytes, decimalComma: Bool) -> Double? {
        cell.withNarrowForms { narrowReal($0, decimalComma: decimalComma) }
    }

    private static func narrowReal(_ cell: Bytes, decimalComma: Bool) -> Double? {
        // `Double` also reads hexadecimal numbers, which GTFS does not have.
        guard !cell.contains(where: { $0 == UInt8(ascii: "x") || $0 == UInt8(ascii: "X") }),
            let number = Double(decimalComma ? cell.stringWithDecimalPoint : cell.string), number.isFinite
        else { return nil }
        return number
    }
}
