/// One row. Its cells are UTF-8, unquoted and trimmed, and are valid until the next row is read.
@usableFromInline
package struct CSVRow {
    @usableFromInline
    package struct Flaws: OptionSet, Sendable {
        @usableFromInline package let rawValue: UInt8

        // Spelled out because the default goes through the protocol, once for every row, from another module.
        @inlinable package var isEmpty: Bool { rawValue == 0 }

        @usableFromInline
        package init(rawValue: UInt8) {
            self.rawValue = rawValue
        }

        /// A quoted value never closes. The row is its first line, and that line is its only cell.
        package static var unclosedQuote: Flaws { Flaws(rawValue: 1) }
        /// A cell beyond the header's last is filled.
        package static var extraCells: Flaws { Flaws(rawValue: 2) }
        /// Bytes that are not UTF-8 were replaced by U+FFFD.
        package static var notUTF8: Flaws { Flaws(rawValue: 4) }
        /// NUL bytes were taken out of it.
        package static var nulBytes: Flaws { Flaws(rawValue: 8) }
    }

    @usableFromInline let cells: UnsafePointer<UnsafeRawBufferPointer>
    /// The number of columns in the header.
    @usableFromInline package let count: Int
    /// Where the row begins, counting from 1.
    package let line: Int
    package let flaws: Flaws

    /// Any index outside the header gives an empty cell, so that a column that the file lacks reads as blank.
    @inlinable
    package subscript(index: Int) -> UnsafeRawBufferPointer {
        UInt(bitPattern: index) < UInt(bitPattern: count) ? cells[index] : UnsafeRawBufferPointer(start: nil, count: 0)
    }

    /// Whether the row ended before this column, whose cell then reads as blank.
    package func ends(before index: Int) -> Bool {
        self[index].baseAddress == nil
    }

    package func string(at index: Int) -> String {
        String(decoding: self[index], as: UTF8.self)
    }

    package var strings: [String] { (0..<count).map(string(at:)) }
}
