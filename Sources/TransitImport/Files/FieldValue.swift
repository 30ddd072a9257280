import TransitFeedIO
import TransitModel
import TransitSQLite

/// A cell, read as its field's type. Its bytes are valid as long as its row.
enum FieldValue {
    case null
    case text(Bytes)
    case integer(Int)
    case real(Double)
    /// A number that keeps its written form.
    case amount(Bytes)
    case time(Int)

    var isNull: Bool {
        if case .null = self { true } else { false }
    }

    /// Empty unless it is text.
    var bytes: Bytes {
        if case .text(let bytes) = self { bytes } else { Bytes(start: nil, count: 0) }
    }

    /// An integer, a date as `YYYYMMDD`, or a time in seconds.
    var int: Int? {
        switch self {
        case .integer(let number), .time(let number): number
        default: nil
        }
    }

    var double: Double? {
        if case .real(let number) = self { number } else { nil }
    }

    var stored: SQLiteValue {
        switch self {
        case .null: .null
        case .text(let bytes): .text(bytes.string)
        case .integer(let number): .integer(number)
        case .real(let number): .real(number)
        case .time(let seconds): .text(ServiceTime.text(seconds: seconds))
        case .amount(let bytes): .text(bytes.stringWithDecimalPoint)
        }
    }

    @inline(__always)
    func append(to batch: inout RowBatch) {
        switch self {
        case .null: batch.appendNull()
        case .text(let bytes): batch.append(text: bytes)
        case .integer(let number): batch.append(number)
        default: batch.append(stored)
        }
    }

    /// Appends bytes that are the same for equal values. No cell holds a NUL, so one ends each part of a key.
    func append(toKey key: inout [UInt8]) {
        key.append(contentsOf: bytes.assumingMemoryBound(to: UInt8.self))
        if let int { key.append(contentsOf: String(int).utf8) }
        key.append(0)
    }
}
