/// What text that is not UTF-8 is taken to be. This is not left to iconv, which rejects the five unassigned bytes.
enum Windows1252 {
    /// Bytes 0x80 to 0x9F. All others are the code points of the same number.
    private static let differences: [Unicode.Scalar] = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    static func append(_ byte: UInt8, to text: inout [UInt8]) {
        let scalar = (0x80...0x9F).contains(byte) ? differences[Int(byte - 0x80)] : Unicode.Scalar(byte)
        UTF8.encode(scalar) { text.append($0) }
    }
}

extension UnsafeRawBufferPointer {
    var isUTF8: Bool {
        var index = 0
        while index < count {
            // Even in other scripts most of a line is ASCII, which needs no parser.
            guard self[index] >= 0x80 else {
                index &+= 1
                continue
            }
            var parser = UTF8.ForwardParser()
            var bytes = UnsafeRawBufferPointer(rebasing: self[index...]).makeIterator()
            guard case .valid(let scalar) = parser.parseScalar(from: &bytes) else { return false }
            index &+= scalar.count
        }
        return true
    }
}
