import TransitAnalysis
import TransitModel
import TransitRendering

extension Layout where Row == Coverage {
    /// A map shows the areas, by how much of the first amount is covered.
    package static func coverage(_ query: CoverageQuery, rows: [Coverage]) -> Layout {
        func amount(_ value: Double) -> String { Int(exactly: value.rounded()).map(Wording.number) ?? "\(value)" }
        let caption = StatsCaption(query.service, dates: rows.compactMap(\.serviceDate))
        let columns: [Column<Row>] = [
            .area(caption) { $0.area },
            Column("Of") { $0.opportunity },
            .figure("Covered") { amount($0.covered) },
            .figure("All") { amount($0.total) },
            .figure("Share") { row in
                row.percent.map { (0...100).contains($0) ? Wording.decimal($0) + "%" : "\($0)%" }
            },
        ]
        var layout = Layout(fields: Row.fields.asking(query.service.extras), columns: columns)
        let walk = "within a walk of \(Notation.text(meters: query.maxWalk))"
        layout.heading = caption.heading(
            "Covered is \(walk) from \(Wording.count(rows.first?.stopCount ?? 0, "stop")).")
        let shown = rows.first?.opportunity ?? ""
        layout.geometry = { caption.outline(of: $0.area) }
        layout.map = caption.style(titled: Wording.sentence("\(shown) \(walk)", ending: ""))
        layout.map.color = .classes("Covered (%)", limits: [20, 40, 60, 80]) { $0.percent }
        layout.map.label = { $0.area?.name }
        layout.map.countsUndrawnRows = false
        return layout
    }
}
