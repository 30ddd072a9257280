import TransitModel

/// One column of a table.
package struct Column<Row> {
    package typealias Cell = (line: TextLine, alignment: TextLine.Alignment)

    package let title: String
    package let presence: ColumnPresence
    package let fit: ColumnFit
    package let cell: (Row) -> Cell

    package init(
        _ title: String, _ presence: ColumnPresence = .always, fit: ColumnFit = .shortened,
        alignment: TextLine.Alignment = .left,
        line: @escaping (Row) -> TextLine
    ) {
        self.title = title
        self.presence = presence
        self.fit = fit
        cell = { (line($0), alignment) }
    }

    /// A column of unstyled values. Numbers stand to the right.
    @inline(__always)
    package init(
        _ title: String, _ presence: ColumnPresence = .always, fit: ColumnFit = .shortened,
        value: @escaping (Row) -> some DatumConvertible
    ) {
        self.title = title
        self.presence = presence
        self.fit = fit
        cell = { row in
            let datum = value(row).datum
            return (TextLine(datum.cellText), datum.isNumber ? .right : .left)
        }
    }

    package init(_ field: Field<Row>) {
        self.init(field.name, fit: .dropped, value: field.value)
    }
}

/// Whether a table has a column at all.
package enum ColumnPresence {
    case always
    /// Left out when no row has anything in it.
    case ifFilled
    /// Left out when all rows have the same in it, as `feed` has in a database of one feed.
    case ifVaried
}

/// What gives way on a narrow terminal.
package enum ColumnFit {
    /// Cut only when nothing else is left to cut: times, numbers, and ids that are there to be copied.
    case whole
    case shortened
    /// For names that differ at their ends, as the bays of a bus station do.
    case shortenedInMiddle
    /// Shortened a little, then dropped before other columns lose much.
    case dropped
    /// Dropped and never cut: an id that is there to be copied, but is not the point of the table.
    case wholeOrDropped
    /// Dropped before any other column loses anything.
    case droppedFirst

    package var allowsCutting: Bool { self == .shortened || self == .shortenedInMiddle || self == .dropped }
    package var allowsDropping: Bool { self == .dropped || self == .wholeOrDropped }
}

extension Datum {
    package var isNumber: Bool {
        switch self {
        case .integer, .real: true
        default: false
        }
    }

    /// The value as a cell shows it. Null has no text.
    package var cellText: String? {
        switch self {
        case .null: return nil
        case .bool(let value): return String(value)
        case .integer(let value): return String(value)
        case .real(let value): return String(value)
        case .text(let value): return value
        case .list, .object:
            let scratch = Output { _ in }
            return String(decoding: scratch.capture { scratch.appendJSON(self) }, as: UTF8.self)
        }
    }
}
