import TransitModel
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == ReachedStop {
    package static var reachedStops: Layout {
        let columns: [Column<ReachedStop>] = [
            Column("Date", .ifVaried, fit: .whole) { $0.arrivesAt.date },
            Column("Arrives", fit: .whole, alignment: .right) { Line($0.arrivesAt.clockText, .bold) },
            Column("After", fit: .whole, alignment: .right) { Line(Wording.travelTime($0.travelSeconds)) },
            Column("Transfers", fit: .whole) { $0.transfers },
            Column("Stop") { Line($0.stop.name, $0.stop.isStation ? .bold : .plain) },
            Column("Platform", .ifFilled, fit: .dropped) { $0.stop.platformCode },
            Column("Feed", .ifVaried) { $0.stop.feed },
            Column("Id", fit: .whole) { $0.stop.id },
        ]
        return Layout(
            fields: Row.fields, columns: columns,
            geometry: { $0.stop.coordinate.map(Geometry.point) },
            map: MapStyle(
                title: "Stops by travel time",
                color: .classes("Minutes", strongest: .lowest) { (Double($0.travelSeconds) / 60).rounded(.up) }))
    }
}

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
