import TransitAnalysis
import TransitModel
import TransitRendering

/// A row of a comparison, as its report words it.
package protocol ReportedChange: ResultRow, Sendable {
    var change: Change { get }
    var subject: String { get }
    var summary: String { get }
}

extension RouteChange: ReportedChange {}
extension StopChange: ReportedChange {}
extension TripChange: ReportedChange {}
extension RuleChange: ReportedChange {}
extension DateChange: ReportedChange {
    package var subject: String { serviceDate.textWithWeekday }
}

extension Layout where Row: ReportedChange {
    package static func changes(in report: DiffReport, of noun: String) -> Layout {
        var layout = Layout(fields: Row.fields, view: { report.lines(for: $0, of: noun, on: $1) })
        layout.markdown = { report.memo(on: $0, of: noun) }
        return layout
    }
}

extension Layout where Row == StopChange {
    /// Only changes of stops have a place on a map.
    package static func stopChanges(in report: DiffReport) -> Layout {
        var layout = changes(in: report, of: "stop")
        let colors: [Change: String] = [.added: "1B9E77", .removed: "D95F02", .changed: "7570B3"]
        layout.geometry = { $0.stop.coordinate.map(Geometry.point) }
        layout.map = MapStyle(
            title: report.title, subtitle: report.diff.notes.first,
            color: .categories("Stops") { MapCategory($0.change.rawValue, color: colors[$0.change]) })
        return layout
    }
}

/// A comparison as a letter: what was compared, how much differs, and then a paragraph for each change.
package struct DiffReport {
    private static let sections: [(change: Change, style: Style)] = [
        (.added, .green), (.removed, .red), (.changed, .yellow),
    ]

    let diff: FeedDiff
    let title: String

    package init(_ diff: FeedDiff, title: String) {
        self.diff = diff
        self.title = title
    }

    /// Says what else differs, where nothing of one kind does.
    package func hint(forNo noun: String) -> String {
        let others = tallies.filter { !$0.counts.isEmpty }.map { "--by \($0.noun)" }
        return others.isEmpty ? "there is no difference" : "no \(noun) differs, but see \(others.alternatives)"
    }

    /// No row of a route shows these.
    package var noteOnRules: String? {
        let others = ruleTallies.map { "--by \($0.noun)" }
        return others.isEmpty ? nil : "More differs: see \(others.joined(separator: " and "))."
    }

    func lines(for items: [some ReportedChange], of noun: String, on terminal: Terminal) -> [Line] {
        // A report that is piped into a message is still to be read by people.
        let width = terminal.width ?? 100
        var lines = Line.wrapping(title, to: width, .bold) + diff.notes.flatMap { Line.wrapping($0, to: width) }
        lines.append(Line())
        let labelWidth = (tallies.map(\.noun.count).max() ?? 0) + "s: ".count
        for (label, text) in tallyTexts {
            lines.append((Line("\(label):").padded(to: labelWidth) + Line(text)).truncated(to: width))
        }
        if !diff.network.isEmpty {
            lines += [Line()] + NetworkTable(diff.network, withTrips: false).lines(on: terminal)
        }
        for (change, style) in Self.sections where items.contains(where: { $0.change == change }) {
            lines += [Line(), Line(Wording.sentence("\(noun)s \(change.rawValue)", ending: ""), style)]
            for item in items where item.change == change {
                lines += Line.wrapping(item.subject, to: width - 2, .bold).map { Line("  ") + $0 }
                lines += Line.wrapping(item.summary, to: width - 4).map { Line("    ") + $0 }
            }
        }
        return lines
    }

    func memo(on items: [some ReportedChange], of noun: String) -> [MarkdownBlock] {
        var blocks: [MarkdownBlock] = [.heading(title, level: 2)] + diff.notes.map { .paragraph(Line($0)) }
        blocks += [.list(tallyTexts), NetworkTable(diff.network, withTrips: false).markdown]
        for (change, _) in Self.sections where items.contains(where: { $0.change == change }) {
            blocks.append(.heading(Wording.sentence("\(noun)s \(change.rawValue)", ending: ""), level: 3))
            blocks.append(.list(items.filter { $0.change == change }.map { ($0.subject, $0.summary) }))
        }
        return blocks
    }

    private var tallyTexts: [(lead: String, text: String)] {
        tallies.map { noun, counts in
            let parts = Self.sections.compactMap { section in
                counts[section.change].map { "\(Wording.number($0)) \(section.change.rawValue)" }
            }
            return (
                Wording.sentence("\(noun)s", ending: ""), parts.isEmpty ? "no change" : parts.joined(separator: ", ")
            )
        }
    }

    private var tallies: [(noun: String, counts: [Change: Int])] {
        [
            ("route", tally(diff.routes.map { ($0.change, 1) })),
            ("stop", tally(diff.stops.map { ($0.change, 1) })),
            ("trip", tally(diff.trips.map { ($0.change, 1) })),
            ("date", tally(diff.weeklyChanges.map { ($0.first.change, $0.weeks) })),
        ] + ruleTallies
    }

    /// Many feeds have neither transfers nor fares, so these are named only where they differ.
    private var ruleTallies: [(noun: String, counts: [Change: Int])] {
        [("transfer", diff.transfers), ("fare", diff.fares)].filter { !$1.isEmpty }.map { noun, rules in
            (noun, tally(rules.map { ($0.change, 1) }))
        }
    }

    private func tally(_ changes: [(Change, Int)]) -> [Change: Int] {
        Dictionary(changes, uniquingKeysWith: +)
    }
}
