import TransitModel
import TransitRendering
import TransitValidation

/// report.html: each code with its advice, then a map of the examples that have a place, and a table of them all.
package struct ReportPage {
    package static let titlePrefix: String = "Validation of "
    private static let listedExamples: Int = 10

    private let report: ValidationReport

    package init(report: ValidationReport) {
        self.report = report
    }

    package func write(to output: Output) throws {
        let rows = report.findings.flatMap(\.occurrences)
        var layout = Layout.occurrences(of: report)
        layout.map.subtitle = nil
        let drawing = try MapDrawing(rows, layout: layout, title: "Examples")
        // The messages stand above, and would take most of the file if each row had its own.
        let fields = layout.fields.filter { $0.name != "message" }
        try MapPage(drawing: drawing, fields: fields, rows: rows, introduction: (title, introduction)).write(to: output)
    }

    private var title: String { Self.titlePrefix + report.source }

    private var introduction: Markup {
        var markup: Markup = """
            <h1>\(text: title)</h1>
            <p>\(text: report.verdict)</p>
            """
        if let gaps = report.gaps {
            markup += #"<p class="warning">\#(text: gaps.message):</p>"#
            markup += Self.list(gaps.details.map { "\(text: $0)" })
        }
        for finding in report.findings { markup += Self.section(for: finding) }
        return markup
    }

    private static func section(for finding: Finding) -> Markup {
        let listed = finding.keeping(examples: listedExamples, withRepeats: false).examples
        let examples: [Markup] = listed.filter { !$0.place.isEmpty }.map { example in
            let facts = example.context.map { "\($0.name): \(Datum($0.value).cellText ?? "")" }.joined(separator: ", ")
            return "\(text: example.place)<small>\(text: facts)</small>"
        }
        let (severity, state): (String, Markup) = (finding.severity.rawValue, finding.severity == .error ? " open" : "")
        return """
            <details\(state)><summary><b class="\(text: severity)">\(text: severity)</b> \
            <code>\(text: finding.code)</code> (\(text: Wording.number(finding.count)))</summary>
            <p>\(text: finding.message)</p>\(list(examples))</details>

            """
    }

    private static func list(_ items: [Markup]) -> Markup {
        var markup: Markup = "<ul>"
        for item in items { markup += "<li>\(item)</li>" }
        markup += "</ul>"
        return markup
    }
}
