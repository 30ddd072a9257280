import TransitAnalysis
import TransitModel
import TransitRendering

/// A comparison as a letter: what was compared, how much differs, and then a paragraph for each change.
package struct DiffReport {
    struct Item {
        let change: Change
        let subject: String
        let summary: String

        init(_ change: Change, _ subject: String, _ summary: String) {
            self.change = change
            self.subject = subject
            self.summary = summary
        }
    }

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

    func view<Row>(of noun: String, item: @escaping (Row) -> Item) -> ([Row], Terminal) -> [Line] {
        { rows, terminal in
            // A report that is piped into a message is still to be read by people.
            let width = terminal.width ?? 100
            let items = rows.map(item)
            var lines = Line.wrapping(title, to: width, .bold) + diff.notes.flatMap { Line.wrapping($0, to: width) }
            lines.append(Line())
            let labelWidth = (tallies.map(\.noun.count).max() ?? 0) + "s: ".count
            for (noun, counts) in tallies {
                let parts = Self.sections.compactMap { section in
                    counts[section.change].map { "\(Wording.number($0)) \(section.change.rawValue)" }
                }
                let text = parts.isEmpty ? "no change" : parts.joined(separator: ", ")
                lines.append(
                    (Line(Wording.sentence("\(noun)s", ending: ":")).padded(to: labelWidth) + Line(text)).truncated(
                        to: width))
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
