import TransitModel
import TransitQuery
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == TravelTime {
    package static func travelTimes(percentiles: [Int], withFares: Bool) -> Layout {
        var columns: [Column<TravelTime>] = [
            Column("From") { $0.fromID },
            Column("To") { $0.toID },
            Column("Time", fit: .whole, alignment: .right) {
                TextLine($0.travelSeconds.map(Wording.travelTime), .bold)
            },
        ]
        for (place, percentile) in percentiles.enumerated() {
            columns.append(
                Column("P\(percentile)", fit: .whole, alignment: .right) {
                    TextLine($0.percentileSeconds[place].map(Wording.travelTime))
                })
        }
        if withFares {
            columns.append(
                Column("Fare", fit: .whole, alignment: .right) {
                    TextLine($0.fare?.total?.description ?? ($0.fare?.amount == 0 ? "walk" : nil))
                })
        }
        return Layout(fields: TravelTime.allFields(percentiles: percentiles, withFares: withFares), columns: columns)
    }
}

extension Layout where Row == Accessibility {
    /// A picture shows the first total.
    package static func accessibility(to opportunities: [String], cutoffs: [Duration], percentiles: [Int]) -> Layout {
        let times = cutoffs.map { Int($0.components.seconds) }
        let medianAndOthers: [Int?] = [nil] + percentiles
        let names: [String] = opportunities.flatMap { name in
            times.flatMap { seconds in
                medianAndOthers.map {
                    Accessibility.Total.name(opportunity: name, cutoffSeconds: seconds, percentile: $0)
                }
            }
        }
        let totals = Accessibility.totalFields(named: names)
        let columns: [Column<Accessibility>] = totals.all.map { Column($0.name, fit: .whole, value: $0.value) }
        let time = Wording.travelTime(times[0]).split(separator: " ").joined(separator: "\u{A0}")
        let subject = "\(opportunities[0]) within \(time)"
        var layout = Layout(
            fields: [Row.fields, totals], columns: [Column("From") { $0.fromID }] + columns,
            geometry: { $0.coordinate.map(Geometry.point) },
            map: MapStyle(
                title: "Access to \(opportunities[0])",
                color: .classes(Wording.sentence(subject, ending: "")) { $0.totals[0].sum }))
        layout.map.cells = .always
        return layout
    }

    /// Has the map say when riders set out, and whose streets they walk.
    package mutating func caption(with summary: MatrixSummary, window: Duration?) {
        if summary.followsStreets { map.credit = Streets.attribution }
        if !summary.pointsOffStreets.isEmpty {
            map.note = "Off the streets, with straight walks: \(Wording.count(summary.pointsOffStreets.count, "point"))"
        }
        map.subtitle = summary.start.map { Wording.settingOut(at: $0, window: window) }
    }
}
