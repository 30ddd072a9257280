import TransitModel
import TransitRealtime
import TransitRendering

extension Layout where Row == Alert {
    /// Alerts are prose, so a terminal gets a paragraph for each in place of a table.
    package static var alerts: Layout {
        Layout(
            fields: Alert.fields,
            view: { rows, terminal in
                Array(rows.map { $0.paragraph(width: terminal.proseWidth) }.joined(separator: [TextLine()]))
            }, summary: { $0.title })
    }
}

extension [Alert] {
    /// The first few headlines, to stand above a board without pushing it off the screen.
    package func banner(on terminal: Terminal) -> [TextLine] {
        guard !isEmpty else { return [] }
        let (mostAlerts, mostLines, width) = (3, 2, terminal.proseWidth)
        let shown = prefix(mostAlerts)
        let headlines = shown.flatMap { $0.headline(width: width, mostLines: mostLines) }
        let isCut = shown.contains { $0.headline(width: width).count > mostLines }
        let pointer =
            count > mostAlerts ? "and \(count - mostAlerts) more; see" : isCut ? "for the whole text, see" : nil
        let rest = pointer.map { [TextLine("  \($0) transit alerts", .dim)] } ?? []
        return headlines + rest + [TextLine()]
    }
}

extension Terminal {
    /// What is left for text after its indent.
    fileprivate var proseWidth: Int { max(10, min(width ?? 100, 100) - 2) }
}

extension Alert {
    fileprivate var title: String {
        (header ?? details ?? effect.map(Wording.phrase) ?? "An alert with no text")
            .split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    fileprivate func headline(width: Int, mostLines: Int = .max) -> [TextLine] {
        var lines = TextLine.wrapping(title, to: width, .bold)
        if lines.count > mostLines {
            // What a rider should do tends to come last.
            let rest = lines.dropFirst(mostLines - 1).map { $0.rendered(with: .none) }.joined(separator: " ")
            lines = lines.prefix(mostLines - 1) + [TextLine(rest, .bold).truncatedInMiddle(to: width)]
        }
        let mark = TextLine("! ", severity == "severe" ? .red : .yellow)
        return lines.enumerated().map { ($0 == 0 ? mark : TextLine("  ")) + $1.truncated(to: width) }
    }

    fileprivate func paragraph(width: Int) -> [TextLine] {
        let body = (header == nil || header == details ? nil : details) ?? ""
        let text = body.split(whereSeparator: \.isNewline).map { $0.split(whereSeparator: \.isWhitespace) }
            .filter { !$0.isEmpty }.flatMap { TextLine.wrapping($0.joined(separator: " "), to: width) }
        let facts = [kind, period, subjects, url].compactMap { $0 }.flatMap { TextLine.wrapping($0, to: width, .dim) }
        return headline(width: width) + (text + facts).map { TextLine("  ") + $0 }
    }

    private var kind: String? {
        let known = [effect, cause].compactMap { $0 }.filter { !$0.hasPrefix("unknown_") && !$0.hasPrefix("other_") }
        return known.isEmpty ? nil : "Kind: \(known.map(Wording.phrase).joined(separator: ", "))"
    }

    /// A rider cares more about when the service is affected than about when the alert is shown.
    private var period: String? {
        let hasImpact = impactStartsAt != nil || impactEndsAt != nil
        let (start, end) = hasImpact ? (impactStartsAt, impactEndsAt) : (startsAt, endsAt)
        let ends = [start.map { "from \($0.shortText)" }, end.map { "until \($0.shortText)" }].compactMap { $0 }
        return ends.isEmpty ? nil : "When: \(ends.joined(separator: " "))"
    }

    private var subjects: String? {
        let parts = [
            Self.list("route", entities.compactMap { $0.routeName ?? $0.routeID }),
            Self.list("trip", entities.compactMap(\.tripID)), Self.list("stop", entities.compactMap(\.stopID)),
        ].compactMap { $0 }
        return parts.isEmpty ? nil : "For: \(parts.joined(separator: "; "))"
    }

    private static func list(_ noun: String, _ names: [String]) -> String? {
        let distinct = names.uniqued()
        guard distinct.count > 1 else { return distinct.first.map { "\(noun) \($0)" } }
        let rest = distinct.count > 8 ? " and \(distinct.count - 8) more" : ""
        return "\(noun)s \(distinct.prefix(8).joined(separator: ", "))\(rest)"
    }
}
