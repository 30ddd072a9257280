/// Numbers as decimal digits of one width, which stock SQLite can pick out of a BLOB with `substr`.
package enum FixedWidthDigits {
    /// The digits that `number` needs. Zero needs none.
    package static func width(of number: Int) -> Int {
        var width = 0
        var rest = number
        while rest > 0 {
            rest /= 10
            width += 1
        }
        return width
    }

    /// Appends `count` numbers, none negative or wider than `width`.
    @inline(__always)
    static func append(count: Int, width: Int, to digits: inout [UInt8], number: (Int) -> Int) {
        let start = digits.count
        digits.append(contentsOf: repeatElement(0, count: count * width))
        digits.withUnsafeMutableBufferPointer { digits in
            for index in 0..<count {
                var rest = UInt(truncatingIfNeeded: number(index))
                for place in (0..<width).reversed() {
                    digits[start &+ index &* width &+ place] = UInt8(truncatingIfNeeded: rest % 10 &+ 48)
                    rest /= 10
                }
            }
        }
    }

    /// Nil if the digits are not there, as in a damaged database.
    @inline(__always)
    package static func number(in digits: UnsafeRawBufferPointer, at offset: Int, width: Int) -> Int? {
        guard (0...18).contains(width), offset >= 0, offset <= digits.count - width else { return nil }
        let number = uncheckedNumber(in: digits, at: offset, width: width)
        return number.areAllDigits ? number.value : nil
    }

    /// For a caller that has made sure that the bytes are there.
    @inline(__always)
    static func uncheckedNumber(in digits: UnsafeRawBufferPointer, at offset: Int, width: Int) -> (
        value: Int, areAllDigits: Bool
    ) {
        var (value, highest): (Int, UInt8) = (0, 0)
        var place = offset
        while place < offset &+ width {
            let digit = digits[place] &- 48
            (value, highest) = (value &* 10 &+ Int(digit), max(highest, digit))
            place &+= 1
        }
        return (value, highest < 10)
    }
}
