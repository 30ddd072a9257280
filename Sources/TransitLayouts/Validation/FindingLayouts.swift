import TransitModel
import TransitRendering
import TransitValidation

/// One example of a finding, as a row of its own.
package struct Occurrence: Sendable {
    let finding: Finding
    let example: Finding.Example

    package static let fields: FieldList<Occurrence> = [
        .part(Finding.fields.only("code", "severity", "count")) { $0.finding },
        .part(Finding.Example.fields) { $0.example },
        .field("message") { $0.finding.message },
    ]

    /// Nil for one that a map cannot show.
    package var position: Coordinate? {
        guard let latitude = example.latitude, let longitude = example.longitude else { return nil }
        let position = Coordinate(latitude: latitude, longitude: longitude)
        return position.isMappable ? position : nil
    }
}

extension Layout where Row == Finding {
    package static var findings: Layout {
        Layout(
            fields: Row.fields, view: { findings, terminal in findings.flatMap { $0.lines(width: terminal.width) } })
    }
}

extension Layout where Row == Occurrence {
    package static func occurrences(of report: ValidationReport) -> Layout {
        var layout = Layout(fields: Occurrence.fields)
        layout.geometry = { .point(latitude: $0.example.latitude, longitude: $0.example.longitude) }
        layout.map = MapStyle(
            title: "Findings in \(report.source)", subtitle: report.verdict,
            color: .categories("Codes (errors are larger)") { row in
                // With spaces, a long code can be wrapped.
                row.position.map { _ in MapCategory(row.finding.code.map { $0 == "_" ? " " : String($0) }.joined()) }
            }, standsOut: { $0.finding.severity == .error })
        layout.map.hasBackdrop = false
        return layout
    }
}

extension Finding {
    package var occurrences: [Occurrence] { examples.map { Occurrence(finding: self, example: $0) } }

    /// A repeat has the same cause as an earlier example.
    package func keeping(examples limit: Int, withRepeats: Bool) -> Finding {
        var finding = self
        finding.examples = Array(examples.filter { withRepeats || !$0.repeatsCause }.prefix(limit))
        return finding
    }

    fileprivate func lines(width: Int?) -> [TextLine] {
        let style: Style = severity == .error ? .red : severity == .warning ? .yellow : .dim
        let headline =
            TextLine(severity.rawValue, style) + TextLine(" ") + TextLine(code, .bold)
            + TextLine(" (\(Wording.number(count)))")
        let advice = TextLine.wrapping(message, to: (width ?? .max) - 2).map { TextLine("  ") + $0 }
        let places = examples.filter { !$0.place.isEmpty }.flatMap { $0.lines(code: code, width: width) }
        return [headline] + advice + places + [TextLine()]
    }
}

extension Finding.Example {
    /// `stops.txt line 4: stop_lat: north`.
    var place: String {
        let location = line.map { "\(file ?? "") line \($0)" } ?? file
        return [location, field, value].compactMap { $0 }.joined(separator: ": ")
    }

    /// The place, and its clue beside it or, where there is no room, below.
    fileprivate func lines(code: String, width: Int?) -> [TextLine] {
        let line = TextLine("    \(place)")
        guard let clue = clue(for: code) else { return [line.truncated(to: width)] }
        let whole = line + TextLine(" (\(clue))")
        guard let width, whole.width > width else { return [whole] }
        return [line.truncated(to: width)]
            + TextLine.wrapping("(\(clue))", to: width - 6).map { TextLine("      ") + $0 }
    }
}

extension ValidationReport {
    /// `2 errors, 1 warning and 0 for information, as of 2026-05-11.`
    package var verdict: String {
        let (errors, warnings) = (
            Wording.count(count(of: .error), "error"), Wording.count(count(of: .warning), "warning")
        )
        return "\(errors), \(warnings) and \(Wording.number(count(of: .info))) for information, as of \(date)."
    }

    /// What was not checked, and why. Nil if everything was.
    package var gaps: (message: String, details: [String])? {
        guard !unparsedFiles.isEmpty else { return nil }
        let reasons = unparsedFiles.map { "\($0.name): \($0.reason)." }
        let choices = innerPaths.prefix(5).map { "To judge the feed inside, add --path \($0.shellWord)" }
        return (
            "\(Wording.count(skippedCodes.count, "rule")) passed over, wholly or in part, for files that could not be parsed",
            reasons + (choices.isEmpty ? ["Mend those, and validate again."] : choices)
        )
    }
}
