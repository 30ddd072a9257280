import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == ImportSummary {
    package static var importSummary: Layout {
        Layout(
            fields: Row.fields, view: { summaries, terminal in summaries.flatMap { $0.lines(on: terminal) } },
            summary: { $0.headline })
    }
}

extension Layout where Row == Notice {
    package static var notices: Layout {
        Layout(
            fields: Row.fields,
            view: { notices, _ in
                let hasSeveralFeeds = notices.first?.feed != notices.last?.feed
                return notices.flatMap { $0.lines(namingFeed: hasSeveralFeeds) }
            }, summary: { $0.headline.rendered(with: .none) })
    }
}

extension ImportSummary {
    /// Notes for standard error. A table has the same facts in it, so only a deferred feed needs one there.
    package func notes(in format: Format) -> [String] {
        if status == .deferred {
            let start = firstServiceDate?.description ?? "a later date"
            return [
                "The new feed begins on \(start), and the stored one still runs. Import it then, or now with --force."
            ]
        }
        guard format != .table, status == .imported else { return [] }
        var notes = replacedStoredFeed ? ["Replaced the feed \"\(feed)\"."] : []
        let repairs = notices.filter { $0.severity == .repaired }.reduce(0) { $0 + $1.count }
        if skippedRows > 0 { notes.append("Skipped \(Wording.count(skippedRows, "row")). See `transit notices`.") }
        if repairs > 0 { notes.append("Repaired \(Wording.count(repairs, "value")). See `transit notices`.") }
        return notes
    }

    fileprivate var headline: String {
        guard status == .imported else {
            return status == .unchanged ? "The feed \"\(feed)\" is unchanged." : "Kept the stored feed \"\(feed)\"."
        }
        let counts = [("stops", "stop"), ("routes", "route"), ("trips", "trip"), ("stop_times", "stop time")]
            .map { Wording.count(rows[$0] ?? 0, $1) }.joined(separator: ", ")
        let verb = replacedStoredFeed ? "Replaced" : "Imported"
        return "\(verb) \"\(feed)\" in \((seconds * 100).rounded() / 100) s: \(counts)."
    }

    fileprivate func lines(on terminal: Terminal) -> [TextLine] {
        var lines = [TextLine(headline)]
        guard status == .imported else { return lines }
        if let firstServiceDate, let lastServiceDate {
            lines.append(TextLine("It runs from \(firstServiceDate) to \(lastServiceDate)."))
        }
        if let droppedRows { lines += TextLine.table(kept: rows, dropped: droppedRows, on: terminal) }
        lines += notices.prefix(10).map { TextLine("  ") + $0.headline }
        return lines + (notices.isEmpty ? [] : [TextLine("`transit notices` has the details.")])
    }
}

extension Notice {
    fileprivate var headline: TextLine {
        TextLine("\(file): ") + (severity == .warning ? TextLine(code) : TextLine(code, .yellow))
            + TextLine(" (\(Wording.number(count)))")
    }

    fileprivate func lines(namingFeed: Bool) -> [TextLine] {
        let places = examples.map {
            [$0.line.map { "line \($0)" }, $0.field, $0.value].compactMap(\.self).joined(separator: ": ")
        }
        return [TextLine(namingFeed ? "\(feed): " : "") + headline, TextLine("  \(message)")]
            + places.filter { !$0.isEmpty }.map { TextLine("    \($0)") }
    }
}
