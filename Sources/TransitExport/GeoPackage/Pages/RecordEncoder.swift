import TransitSQLite
import TransitSystem

/// Encodes one row or index entry after another as SQLite stores it: the types of its values, and then their bytes.
struct RecordEncoder {
    private let types: ByteBuffer = ByteBuffer()
    private let values: ByteBuffer = ByteBuffer()
    private let record: ByteBuffer = ByteBuffer()

    @inline(__always)
    func append(_ value: SQLiteValue) {
        switch value {
        case .null:
            types.append(0)
        case .integer(let number):
            append(number)
        case .real(let number):
            types.append(7)
            append(bigEndian: number.bitPattern, width: 8)
        case .text(var text):
            text.withUTF8 { append(text: UnsafeRawBufferPointer($0)) }
        case .blob(let bytes):
            types.append(varint: 12 + 2 * bytes.count)
            bytes.withUnsafeBytes { values.append($0) }
        }
    }

    /// Types 1 to 6 have 1, 2, 3, 4, 6 and 8 bytes. Types 8 and 9 stand for the numbers 0 and 1.
    func append(_ number: Int) {
        guard number != 0, number != 1 else { return types.append(8 + UInt8(number)) }
        let needed = (64 - (number < 0 ? ~number : number).leadingZeroBitCount) / 8 + 1
        let (type, width) = needed <= 4 ? (needed, needed) : needed <= 6 ? (5, 6) : (6, 8)
        types.append(UInt8(type))
        append(bigEndian: UInt64(truncatingIfNeeded: number), width: width)
    }

    func append(text: UnsafeRawBufferPointer) {
        types.append(varint: 13 + 2 * text.count)
        values.append(text)
    }

    /// Ends the record. Its bytes are valid until the next one ends.
    func take() -> UnsafeRawBufferPointer {
        record.removeAll()
        // The header's size counts its own bytes too, which are two at most for as many columns as SQLite allows.
        record.append(varint: types.count + (types.count < 127 ? 1 : 2))
        record.append(types.bytes)
        record.append(values.bytes)
        types.removeAll()
        values.removeAll()
        return record.bytes
    }

    private func append(bigEndian bits: UInt64, width: Int) {
        values.extend(by: 8).storeBytes(of: (bits &<< UInt64(64 - 8 * width)).bigEndian, as: UInt64.self)
        values.removeLast(8 - width)
    }
}

extension ByteBuffer {
    /// Seven bits to a byte, the highest first, with the top bit set in all but the last. It is under 2⁵⁶.
    @inline(__always)
    func append(varint number: Int) {
        var shift = number < 0x80 ? 0 : (63 - number.leadingZeroBitCount) / 7 * 7
        while shift > 0 {
            append(UInt8(truncatingIfNeeded: number &>> shift) | 0x80)
            shift -= 7
        }
        append(UInt8(truncatingIfNeeded: number) & 0x7F)
    }
}
