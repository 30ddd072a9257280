import TransitModel
import TransitRealtime
import TransitRendering

extension Layout where Row == Vehicle {
    package static func vehicles(withDistance: Bool, on terminal: Terminal) -> Layout {
        let columns: [Column<Vehicle>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) { TextLine($0.distance.map(Notation.text)) },
            Column("Route") { TextLine.route($0.routeName, color: $0.routeColor, on: terminal) },
            Column("To", .ifFilled) { $0.destination },
            Column("Vehicle", fit: .whole) { $0.label ?? $0.id },
            Column("Seen", .ifFilled, fit: .whole) { $0.reportedAt?.clockText },
            Column("Where") { $0.whereabouts },
            Column("Load", .ifFilled, fit: .dropped) { $0.load },
            Column("Feed", .ifVaried, fit: .dropped) { $0.feed },
            Column("Trip", .ifFilled, fit: .dropped) { TextLine($0.tripID, .dim) },
        ]
        return Layout(
            fields: Row.fields.asking(["distance_m": withDistance]), columns: columns,
            geometry: { $0.coordinate.map(Geometry.point) },
            map: MapStyle(title: "Vehicles"))
    }
}

extension Vehicle {
    /// Its stop if it names one, else its position to about 10 m.
    fileprivate var whereabouts: String? {
        if let stop = stopName ?? stopID { return "\(stopStatus == "stopped_at" ? "at" : "before") \(stop)" }
        return coordinate.map { [$0.latitude, $0.longitude].map { "\(($0 * 1e4).rounded() / 1e4)" } }?
            .joined(separator: ",")
    }

    fileprivate var load: String? {
        occupancy.flatMap { $0 == "no_data_available" ? nil : Wording.phrase($0) }
            ?? occupancyPercentage.map { "\($0)%" }
    }
}
