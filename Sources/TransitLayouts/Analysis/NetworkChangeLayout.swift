import TransitAnalysis
import TransitModel
import TransitRendering

extension Layout where Row == NetworkChange {
    package static var networkChanges: Layout {
        var layout = Layout(fields: Row.fields)
        layout.view = { NetworkTable($0).lines(on: $1) }
        layout.markdown = { [NetworkTable($0).markdown] }
        layout.summary = {
            "\($0.label): \(Wording.number($0.before.trips)) → \(Wording.count($0.after.trips, "trip"))"
        }
        return layout
    }
}

/// The totals of two releases. Each figure has a line of its own, since a year's are too long to stand side by side.
struct NetworkTable {
    private struct Figure {
        /// Only the first figure of a day says which day it is.
        let day: NetworkChange?
        let name: String
        let before: Double?
        let after: Double?
        var inTenths: Bool = false

        /// Rounded last, as in `stats --compare`.
        var change: Double? {
            guard let before, let after else { return nil }
            return (after - before).rounded(toOneIn: inTenths ? 10 : 1)
        }

        var percent: Double? {
            guard let before, let after, before > 0 else { return nil }
            return ((after / before - 1) * 100).rounded(toOneIn: 10)
        }

        func text(_ value: Double) -> String {
            inTenths ? Wording.decimal(value) : Wording.number(Int(value.rounded()))
        }
    }

    private let figures: [Figure]

    init(_ changes: [NetworkChange]) {
        figures = changes.flatMap { day -> [Figure] in
            let (before, after) = (day.before, day.after)
            return [
                Figure(day: day, name: "Trips", before: Double(before.trips), after: Double(after.trips)),
                Figure(day: nil, name: "Hours", before: before.revenueHours, after: after.revenueHours, inTenths: true),
                Figure(day: nil, name: "km", before: before.revenueKilometers, after: after.revenueKilometers),
            ]
        }
    }

    var markdown: MarkdownBlock { .table(Self.columns, rows: figures) }

    func lines(on terminal: Terminal) -> [TextLine] {
        Table.lines(Self.columns, rows: figures, width: terminal.width)
    }

    private static var columns: [Column<Figure>] {
        func signed(_ value: Double, as text: (Double) -> String) -> String {
            (value > 0 ? "+" : value < 0 ? "-" : "") + text(abs(value))
        }
        return [
            Column("Network", fit: .whole) { $0.day?.label },
            Column("", fit: .whole) { $0.name },
            .figure("Before") { $0.before.map($0.text) },
            .figure("After") { $0.after.map($0.text) },
            .figure("Change") { figure in figure.change.map { signed($0, as: figure.text) } },
            .figure("%") { $0.percent.map { signed($0, as: Wording.decimal) } },
            Column("Dates", .ifFilled, fit: .wholeOrDropped) { $0.day?.datesText },
        ]
    }
}

extension NetworkChange {
    fileprivate var label: String {
        if let lastServiceDate { return Wording.count(lastServiceDate.dayNumber - serviceDate.dayNumber + 1, "date") }
        return TypicalDay(rawValue: days).map { Wording.sentence($0.name, ending: "") } ?? serviceDate.textWithWeekday
    }

    fileprivate var datesText: String? {
        if let lastServiceDate { return "\(serviceDate) to \(lastServiceDate)" }
        guard oldServiceDate == serviceDate else { return "\(oldServiceDate) → \(serviceDate)" }
        return TypicalDay(rawValue: days).map { _ in serviceDate.description }
    }
}
