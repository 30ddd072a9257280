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
        layout.summary = { "\($0.subject) \($0.change.rawValue): \($0.summary)" }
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
    private typealias Section = (heading: String, style: Style, entries: [(String, String)])

    private static let styles: [(change: Change, style: Style)] = [
        (.added, .green), (.removed, .red), (.changed, .yellow),
    ]

    private static let mostStopsNamed: Int = 100
    private static let mostFaresNamed: Int = 10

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

    func lines(for items: [some ReportedChange], of noun: String, on terminal: Terminal) -> [TextLine] {
        // A report that is piped into a message is still to be read by people.
        let width = terminal.width ?? 100
        var lines = TextLine.wrapping(title, to: width, .bold) + diff.notes.flatMap { TextLine.wrapping($0, to: width) }
        lines.append(TextLine())
        let labelWidth = (tallies.map(\.noun.count).max() ?? 0) + "s: ".count
        for (label, text) in tallyTexts {
            for (index, line) in TextLine.wrapping(text, to: width - labelWidth).enumerated() {
                lines.append(TextLine(index == 0 ? "\(label):" : "").padded(to: labelWidth) + line)
            }
        }
        if !diff.network.isEmpty {
            lines += [TextLine()] + NetworkTable(diff.network).lines(on: terminal)
        }
        for section in sections(of: items, noun: noun) {
            lines += [TextLine(), TextLine(section.heading, section.style)]
            for (subject, summary) in section.entries {
                lines += TextLine.wrapping(subject, to: width - 2, .bold).map { TextLine("  ") + $0 }
                lines += TextLine.wrapping(summary, to: width - 4).map { TextLine("    ") + $0 }
            }
        }
        return lines
    }

    func memo(on items: [some ReportedChange], of noun: String) -> [MarkdownBlock] {
        var blocks: [MarkdownBlock] = [.heading(title, level: 2)] + diff.notes.map { .paragraph(TextLine($0)) }
        blocks += [.list(tallyTexts), NetworkTable(diff.network).markdown]
        for section in sections(of: items, noun: noun) {
            blocks += [.heading(section.heading, level: 3), .list(section.entries)]
        }
        return blocks
    }

    /// The report by route is the one that is handed on, so it opens with what riders will notice beyond routes.
    private func sections(of items: [some ReportedChange], noun: String) -> [Section] {
        let own: [Section] = Self.styles.map { change, style in
            let entries = items.filter { $0.change == change }.map { ($0.subject, $0.summary) }
            return (Wording.sentence("\(noun)s \(change.rawValue)", ending: ""), style, entries)
        }
        return ((noun == "route" ? [unservedStops, fares] : []) + own).filter { !$0.entries.isEmpty }
    }

    private var unservedStops: Section {
        let stops = diff.stops.filter(\.losesAllService)
        var entries = stops.prefix(Self.mostStopsNamed).grouped { $0.routesRemoved }.map { group in
            let names = group.map { $0.stop.name ?? $0.stop.id }.uniqued().joined(separator: "; ")
            return ("\(Wording.count(group.count, "stop")) of \(group[0].routesRemoved.joined(separator: ", "))", names)
        }
        entries += Self.rest(stops.count - Self.mostStopsNamed, of: "stop")
        return ("Stops that lose all service", .red, entries)
    }

    private var fares: Section {
        let entries = diff.fares.prefix(Self.mostFaresNamed).map {
            ("\($0.subject) (\($0.change.rawValue))", $0.summary)
        }
        return ("Fares", .yellow, entries + Self.rest(diff.fares.count - Self.mostFaresNamed, of: "fare"))
    }

    private static func rest(_ count: Int, of noun: String) -> [(String, String)] {
        count > 0 ? [("And \(Wording.number(count)) more", "See --by \(noun).")] : []
    }

    private var tallyTexts: [(lead: String, text: String)] {
        tallies.map { noun, counts in
            let parts = noun == "date" ? dateTexts : Self.texts(of: counts)
            let details = noun == "stop" && !stopTexts.isEmpty ? " (\(stopTexts.joined(separator: ", ")))" : ""
            let text = parts.isEmpty ? "no change" : parts.joined(separator: ", ") + details
            return (Wording.sentence("\(noun)s", ending: ""), text)
        }
    }

    /// How the changed stops differ. One may do so in several ways.
    private var stopTexts: [String] {
        let changed = diff.stops.filter { $0.change == .changed }
        let served = changed.filter { !$0.losesAllService }
        return Self.texts(of: [
            (changed.count - served.count, "with no service left"),
            (served.count { $0.departuresAfter ?? 0 < $0.departuresBefore ?? 0 }, "with fewer departures"),
            (served.count { $0.departuresAfter ?? 0 > $0.departuresBefore ?? 0 }, "with more departures"),
            (served.count { !$0.routesAdded.isEmpty || !$0.routesRemoved.isEmpty }, "with other routes"),
            (changed.count { $0.isRenamed }, "renamed"), (changed.count { $0.distanceMoved != nil }, "moved"),
        ])
    }

    /// A date that lies outside a release is not one whose service has been cancelled.
    private var dateTexts: [String] {
        func counts(compared: Bool) -> [Change: Int] {
            tally(diff.weeklyChanges.filter { $0.first.isCompared == compared }.map { ($0.first.change, $0.weeks) })
        }
        let outside = counts(compared: false)
        return Self.texts(of: counts(compared: true))
            + Self.texts(of: [
                (outside[.removed] ?? 0, "that only the old release covers"),
                (outside[.added] ?? 0, "that only the new release covers"),
            ])
    }

    private static func texts(of counts: [Change: Int]) -> [String] {
        texts(of: styles.map { (counts[$0.change] ?? 0, $0.change.rawValue) })
    }

    private static func texts(of counts: [(number: Int, words: String)]) -> [String] {
        counts.filter { $0.number > 0 }.map { "\(Wording.number($0.number)) \($0.words)" }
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
