import TransitModel
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == Isochrone {
    package static func isochrones(_ rows: [Isochrone]) -> Layout {
        let columns: [Column<Isochrone>] = [
            Column("Within", fit: .whole, alignment: .right) { Line(Wording.travelTime($0.withinSeconds), .bold) },
            Column("Area", fit: .whole, alignment: .right) { row in
                let hundredths = Int((row.squareMeters / 1e4).rounded())
                return Line("\(Wording.number(hundredths / 100)).\(hundredths / 10 % 10)\(hundredths % 10) km²")
            },
            Column("Parts", fit: .whole) { $0.polygons.count },
        ]
        func minutes(_ row: Isochrone) -> Double { Double(row.withinSeconds) / 60 }
        return Layout(
            fields: Row.fields, columns: columns, geometry: { .polygons($0.polygons) },
            map: MapStyle(
                title: "Areas by travel time",
                color: .classes("Minutes", strongest: .lowest, limits: rows.map(minutes), value: minutes),
                credit: rows.contains { $0.followsStreets } ? Streets.attribution : nil))
    }
}
