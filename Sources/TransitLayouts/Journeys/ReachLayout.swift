import TransitModel
import TransitRendering
import TransitRouting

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
