import TransitExport
import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == ExportSummary {
    package static var exportSummary: Layout {
        Layout(
            fields: Row.fields, view: { summaries, terminal in summaries.flatMap { $0.lines(on: terminal) } },
            summary: { $0.headline })
    }
}

extension Layout where Row == CompactSummary {
    package static var compactSummary: Layout {
        sentence(fields: Row.fields) {
            "\($0.path) takes \(Wording.size($0.bytes)), from \(Wording.size($0.bytesBefore))."
        }
    }
}

extension ExportSummary {
    fileprivate var headline: String { "Wrote the feed \"\(feed)\" to \(path)." }

    fileprivate func lines(on terminal: Terminal) -> [TextLine] {
        var lines = [TextLine(headline)]
        if let droppedRows { lines += TextLine.table(kept: rows, dropped: droppedRows, on: terminal) }
        if let renamedIDs, renamedIDs > 0 {
            lines.append(
                TextLine("Put the feed's name before \(Wording.count(renamedIDs, "id")) that an earlier feed has too."))
        }
        return lines
    }
}

extension TextLine {
    /// How many rows of each file a cut has kept and dropped.
    static func table(kept: [String: Int], dropped: [String: Int], on terminal: Terminal) -> [TextLine] {
        let columns: [Column<String>] = [
            Column("File") { TextLine($0) },
            Column("Kept", fit: .whole, alignment: .right) { TextLine(Wording.number(kept[$0] ?? 0)) },
            Column("Dropped", fit: .whole, alignment: .right) { TextLine(Wording.number(dropped[$0] ?? 0)) },
        ]
        return Table.lines(columns, rows: Set(kept.keys).union(dropped.keys).sorted(), width: terminal.width)
    }
}
