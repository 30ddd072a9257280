import TransitKit

extension Layout where Row == Vehicle {
    static func vehicles(withDistance: Bool, on terminal: Terminal) -> Layout {
        let columns: [Column<Vehicle>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) { Line($0.distance.map(Notation.text)) },
            Column("Route") { Line.route($0.routeName, color: $0.routeColor, on: terminal) },
            Column("To", .ifFilled) { $0.destination },
            Column("Vehicle", fit: .whole) { $0.label ?? $0.id },
            Column("Seen", .ifFilled, fit: .whole) { $0.reportedAt?.clockText },
            Column("Where") { $0.whereabouts },
            Column("Load", .ifFilled, fit: .dropped) { $0.load },
            Column("Feed", .ifVaried, fit: .dropped) { $0.feed },
            Column("Trip", .ifFilled, fit: .dropped) { Line($0.tripID, .dim) },
        ]
        var fields = vehicleFields + tripFields + Field.time("reported_at") { $0.reportedAt }
        if withDistance { fields.append(Field("distance_m") { $0.distance }) }
        fields.append(Field("wheelchair_accessible") { $0.wheelchairAccess })
        fields.append(Field("destination") { $0.destination })
        return Layout(
            fields: fields, columns: columns, geometry: { $0.coordinate.map(Geometry.point) },
            map: MapStyle(title: "Vehicles"))
    }

    private static var vehicleFields: [Field<Vehicle>] {
        [
            Field("feed") { $0.feed },
            Field("vehicle_id") { $0.id },
            Field("label") { $0.label },
            Field("license_plate") { $0.licensePlate },
            Field("latitude") { $0.latitude },
            Field("longitude") { $0.longitude },
            Field("bearing") { $0.bearing },
            Field("speed") { $0.speed },
        ]
    }

    private static var tripFields: [Field<Vehicle>] {
        [
            Field("route_id") { $0.routeID },
            Field("route_name") { $0.routeName },
            Field("route_color") { $0.routeColor },
            Field("mode") { $0.mode },
            Field("trip_id") { $0.tripID },
            Field("headsign") { $0.headsign },
            Field("direction_id") { $0.directionID },
            Field("service_date") { $0.serviceDate },
            Field("stop_id") { $0.stopID },
            Field("stop_name") { $0.stopName },
            Field("current_stop_sequence") { $0.stopSequence },
            Field("current_status") { $0.stopStatus },
            Field("occupancy_status") { $0.occupancy },
            Field("occupancy_percentage") { $0.occupancyPercentage },
            Field("congestion_level") { $0.congestion },
        ]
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
