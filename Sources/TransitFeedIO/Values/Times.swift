/// Reads GTFS times straight from bytes.
@usableFromInline
package enum Times {
    /// Seconds since the service date's origin, from `HH:MM:SS`, `H:MM:SS` or `HH:MM` with any number of hours.
    /// Nil means blank or unreadable.
    @inlinable @inline(__always)
    package static func seconds(_ cell: Bytes) -> Int? {
        guard let start = cell.baseAddress, cell.count == 8 || cell.count == 7 else {
            return cell.isEmpty ? nil : unusualSeconds(cell)
        }
        // All eight bytes at once, with a zero put before a one-digit hour.
        let head = UInt64(UInt32(littleEndian: start.loadUnaligned(as: UInt32.self)))
        let tail = UInt64(UInt32(littleEndian: start.loadUnaligned(fromByteOffset: cell.count &- 4, as: UInt32.self)))
        let text = tail << 32 | (cell.count == 8 ? head : (head << 8 | 0x30) & 0xFFFF_FFFF)
        let digits = text ^ 0x3030_3A30_303A_3030  // "00:00:00"
        // Adding these carries into a byte's top bit where it is over 9, over 5 for the tens, or not a colon.
        guard (digits | digits &+ 0x767A_7F76_7A7F_7676) & 0x8080_8080_8080_8080 == 0 else {
            return unusualSeconds(cell)
        }
        let pairs = digits &* 10 &+ digits >> 8
        return Int(pairs & 0xFF) &* 3600 &+ Int(pairs >> 24 & 0xFF) &* 60 &+ Int(pairs >> 48 & 0xFF)
    }

    @usableFromInline @inline(never)
    static func unusualSeconds(_ cell: Bytes) -> Int? {
        cell.withNarrowForms { text in
            clockSeconds(text) ?? SpreadsheetValues.seconds(fromDays: text)
                ?? SpreadsheetValues.seconds(fromDateTime: text)
        }
    }

    /// Takes `5:49`, `250:00:00`, `5:49:00 PM` and `05:49:00.000`.
    static func clockSeconds(_ cell: Bytes) -> Int? {
        var rest = cell[...]
        guard let writtenHours = takeNumber(from: &rest), let minutes = takeSixtieths(from: &rest) else { return nil }
        var seconds = 0
        if rest.first == UInt8(ascii: ":") {
            guard let written = takeSixtieths(from: &rest) else { return nil }
            seconds = written
            if rest.first == UInt8(ascii: ".") { rest = rest.dropFirst().drop { $0 == UInt8(ascii: "0") } }
        }
        return hours(writtenHours, before: Bytes(rebasing: rest)).map { $0 * 3600 + minutes * 60 + seconds }
    }

    private static func takeNumber(from text: inout Slice<Bytes>, mostDigits: Int = .max) -> Int? {
        let digits = text.prefix(mostDigits).prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        text = text.dropFirst(digits.count)
        return Numbers.unsigned(Bytes(rebasing: digits))
    }

    /// Takes a colon, and the minutes or seconds after it.
    private static func takeSixtieths(from text: inout Slice<Bytes>) -> Int? {
        guard text.popFirst() == UInt8(ascii: ":"), let number = takeNumber(from: &text, mostDigits: 2) else {
            return nil
        }
        return number < 60 ? number : nil
    }

    private static func hours(_ written: Int, before suffix: Bytes) -> Int? {
        // One hour past the limit is refused like any more, and cannot overflow.
        if suffix.isEmpty { return min(written, FeedLimits.hours + 1) }
        guard (1...12).contains(written) else { return nil }
        switch suffix.string.lowercased().filter({ !$0.isWhitespace }) {
        case "am", "a.m.": return written % 12
        case "pm", "p.m.": return written % 12 + 12
        default: return nil
        }
    }
}
