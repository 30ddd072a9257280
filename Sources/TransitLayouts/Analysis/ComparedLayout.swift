import TransitModel
import TransitQuery
import TransitRendering
import TransitRouting

/// A figure that a table of a comparison shows.
private struct ShownFigure: Sendable {
    /// The titles of the columns with which the figures of a table begin.
    static let firstTitles: [String] = ["Routes", "Trips", "Departures", "Covered", "Time"]

    let field: String
    let title: String
    /// Words an amount that is not negative.
    var text: @Sendable (Double) -> String = Wording.amount

    /// The few that a narrow table has room for, the main one first.
    static func among(_ names: [String], columns titles: [String]) -> [ShownFigure] {
        func minutes(_ field: String, _ title: String) -> ShownFigure {
            ShownFigure(field: field, title: title, text: { Wording.minutes(Int($0)) })
        }
        let periods = names.filter { $0.hasPrefix("direction_0_median_headway_seconds_") }
        var figures: [ShownFigure] = []
        if names.contains("from_id") {
            figures = names.filter { $0.hasSuffix("_seconds") }.map { name in
                let title = name == "travel_seconds" ? "Time" : name.prefix { $0 != "_" }.uppercased()
                return ShownFigure(field: name, title: title, text: { Wording.travelTime(Int($0)) })
            }
            figures += titles.filter(names.contains).map { ShownFigure(field: $0, title: $0) }
            figures.append(ShownFigure(field: "fare_amount", title: "Fare", text: { "\($0)" }))
        } else {
            figures = [
                ShownFigure(
                    field: names.contains("trips") ? "trips" : "departures",
                    title: names.contains("trips") ? "Trips" : "Departures")
            ]
            figures += zip(periods, titles.drop { $0 != "Trips" }.filter { $0.contains(":") }).map(minutes)
            if periods.isEmpty {
                figures += [
                    ShownFigure(field: "revenue_hours", title: "Hours", text: Wording.decimal),
                    ShownFigure(field: "revenue_km", title: "km", text: { Wording.amount($0.rounded()) }),
                    minutes("median_headway_seconds", "Every"), ShownFigure(field: "covered", title: "Covered"),
                    ShownFigure(field: "percent", title: "Share", text: { Wording.amount($0) + "%" }),
                ]
            }
        }
        return figures.filter { names.contains($0.field) }
    }

    func cell(_ value: Double, isChange: Bool) -> String {
        let size = text(abs(value))
        return size == text(0) ? size : (value < 0 ? "-" : isChange ? "+" : "") + size
    }
}

/// How a map's legend puts a figure, which its field's name tells.
private struct LegendWording {
    var noun: String
    /// How many of the field's units a map counts as one.
    let unit: Double
    let moreIsWorse: Bool

    init(of field: String) {
        let words = field.split(separator: "_")
        let isInMinutes = words.contains("headway") || words.contains("wait")
        let replacements: [Substring: Substring] = [
            "seconds": isInMinutes ? "(min)" : "time (s)", "kmh": "(km/h)", "km": "kilometres", "revenue": "vehicle",
        ]
        noun = words.map { replacements[$0] ?? $0 }.joined(separator: " ")
        unit = isInMinutes && words.contains("seconds") ? 60 : 1
        moreIsWorse = words.contains("seconds")
    }
}

extension Layout where Row: Sendable {
    /// The layout of the same rows in a comparison. A map shows a change, and `remark`.
    package func compared(remark: String? = nil) -> Layout<Compared<Row>> {
        var layout = Layout<Compared<Row>>(fields: Compared.fields(fields), geometry: { try geometry($0.either) })
        func value(of name: String) -> (Compared<Row>) -> Double? {
            let field = layout.fields.first { $0.name == name }
            return { field?.value($0).number }
        }
        let figures = ShownFigure.among(fields.map(\.name), columns: tableColumns.map(\.title))
        let labels = tableColumns.prefix { !(ShownFigure.firstTitles + figures.map(\.title)).contains($0.title) }
        var columns: [Column<Compared<Row>>] = labels.map { column in
            Column(column.title, column.presence, fit: column.fit) { column.cell($0.either).line }
        }
        for figure in figures {
            for (title, suffix) in [(figure.title, ""), ("Before", "_before"), ("Change", "_change")] {
                let read = value(of: figure.field + suffix)
                columns.append(
                    .figure(title, fit: title == "Before" ? .droppedFirst : .whole) { row in
                        read(row).map { figure.cell($0, isChange: title == "Change") }
                    })
            }
        }
        layout.columns = columns
        layout.heading = heading
        if tableColumns.contains(where: { $0.title == "Longest" }), let caption = map.subtitle {
            let legend = figures.contains { $0.title == "Every" } ? " Every is the headway in minutes." : ""
            layout.heading = {
                heading($0).isEmpty ? [] : TextLine.wrapping("\(caption).\(legend)", to: $0.width ?? .max, .dim)
            }
        }
        let subtitle = [map.subtitle, remark].compactMap { $0 }.joined(separator: ". ")
        layout.map = MapStyle(title: map.title.map { "\($0): the change" }, subtitle: subtitle, credit: map.credit)
        // A segment that loses one of its routes must not be named for the one that stays.
        layout.map.label = map.completed(from: fields).label.map { label in
            { row in row.before.map { label($0) != label(row.either) } == true ? nil : label(row.either) }
        }
        layout.map.note = map.note
        layout.map.cells = map.cells
        layout.map.countsUndrawnRows = map.countsUndrawnRows
        // Few trips start in an area that many cross. Where trips stay, a change of speed is what there is to see.
        let main = fields.contains { $0.name == "area" } ? ["revenue_km"] : []
        let names = main + figures.prefix(1).map(\.field) + ["speed_kmh", "travel_seconds"] + fields.map(\.name)
        layout.map.changes = names.uniqued().filter { name in layout.fields.contains { $0.name == "\(name)_change" } }
            .map { name in
                var wording = LegendWording(of: name)
                // Access has only the name of its field for a title, and its own map words that better.
                if name == figures.first?.title, case .classes(let own, _, _, _)? = map.color {
                    wording.noun = own.prefix(1).lowercased() + own.dropFirst()
                }
                let change = value(of: "\(name)_change")
                return MapChange(of: name, heading: "Change in \(wording.noun)", moreIsWorse: wording.moreIsWorse) {
                    change($0).map { ($0 / wording.unit).rounded(toOneIn: 10) }
                }
            }
        return layout
    }
}

extension Layout where Row == WeightedChange {
    package static var weightedChanges: Layout {
        Layout(
            fields: Row.fields,
            columns: [
                Column("Of") { $0.figure },
                .figure("Mean") { row in row.mean.map { row.shown.cell($0, isChange: false) } },
                .figure("Before") { row in row.meanBefore.map { row.shown.cell($0, isChange: false) } },
                .figure("Change") { row in row.meanChange.map { row.shown.cell($0, isChange: true) } },
                Column("By") { $0.weight },
                .figure("Gain") { Wording.amount($0.gaining) },
                .figure("Lose") { Wording.amount($0.losing) },
                .figure("Same") { Wording.amount($0.unchanged) },
            ])
    }
}

extension WeightedChange {
    fileprivate var shown: ShownFigure {
        guard figure == "travel_seconds" else { return ShownFigure(field: figure, title: figure) }
        return ShownFigure(field: figure, title: figure, text: { Wording.amount($0 / 60) + " min" })
    }

    /// For a caption or a note.
    package var sentence: String {
        let means = [meanBefore, mean].map { $0.map { shown.cell($0, isChange: false) } ?? "nothing" }
        return "By \(weight), the mean of \(figure) goes from \(means[0]) to \(means[1]): "
            + "\(Wording.amount(gaining)) gain and \(Wording.amount(losing)) lose."
    }
}

extension Wording {
    /// `1,223`, or `2.5`, of any size.
    fileprivate static func amount(_ value: Double) -> String {
        guard (0..<1e15).contains(value) else { return "\(value)" }
        return value < 100 && value != value.rounded() ? decimal(value) : number(Int(value.rounded()))
    }
}
