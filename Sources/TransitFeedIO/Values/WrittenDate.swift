import TransitModel

/// A date as a feed wrote it, which may leave the order of day and month open.
package struct WrittenDate {
    package enum Order {
        case dayFirst, monthFirst
    }

    /// What it is in either order. With the year first, both are the same.
    private let dayFirst: CivilDate?
    private let monthFirst: CivilDate?

    /// Takes `20260509` and `46151`. Also `2026-05-09`, `2026/5/9`, `25.12.2026` and `12/25/2026`, which may have a
    /// midnight after them.
    package init?(_ cell: Bytes) {
        if let number = Numbers.integer(cell, decimalComma: false) ?? Self.groupedNumber(cell) {
            // `050926` is a date with a short year, and no serial number.
            guard cell.first != UInt8(ascii: "0"),
                let date = number >= 1000_01_01 ? CivilDate(gtfs: number) : SpreadsheetValues.date(serial: number)
            else { return nil }
            (dayFirst, monthFirst) = (date, date)
            return
        }
        let (text, clock) = Self.splitting(cell)
        let parts = text.split(maxSplits: 3, omittingEmptySubsequences: false) { "-/.".utf8.contains($0) }
        let numbers = parts.compactMap { $0.count <= 4 ? Numbers.unsigned(Bytes(rebasing: $0)) : nil }
        guard parts.count == 3, numbers.count == 3, clock.isEmpty || Times.clockSeconds(clock) == 0 else { return nil }
        if numbers[0] >= 1000 {
            dayFirst = CivilDate(year: numbers[0], month: numbers[1], day: numbers[2])
            monthFirst = dayFirst
        } else if numbers[2] >= 1000 {
            dayFirst = CivilDate(year: numbers[2], month: numbers[1], day: numbers[0])
            monthFirst = CivilDate(year: numbers[2], month: numbers[0], day: numbers[1])
        } else {
            return nil
        }
        guard dayFirst != nil || monthFirst != nil else { return nil }
    }

    /// `20,260,509`, as a spreadsheet shows a date that it takes for a number.
    private static func groupedNumber(_ cell: Bytes) -> Int? {
        let groups = cell.string.split { ",.'’".contains($0) || $0.isWhitespace }
        return groups.map(\.count) == [2, 3, 3] ? Int(groups.joined()) : nil
    }

    /// The parts of a cell before and after its first space or `T`.
    static func splitting(_ cell: Bytes) -> (date: Bytes, clock: Bytes) {
        let date = cell.prefix { $0 != UInt8(ascii: " ") && $0 != UInt8(ascii: "T") }
        return (Bytes(rebasing: date), Bytes(rebasing: cell.dropFirst(date.count + 1)))
    }

    /// The date, if it can be read in only one way.
    package var certain: CivilDate? {
        dayFirst == nil || monthFirst == nil || dayFirst == monthFirst ? dayFirst ?? monthFirst : nil
    }

    /// The order that this date proves its writer to use.
    package var provenOrder: Order? {
        dayFirst == nil ? .monthFirst : monthFirst == nil ? .dayFirst : nil
    }

    package func date(in order: Order) -> CivilDate? {
        order == .dayFirst ? dayFirst : monthFirst
    }
}
