import TransitKit

extension Layout where Row == Stop {
    static func stops(withDistance: Bool = false, withNextDeparture: Bool = false) -> Layout {
        var fields = stopFields
        if withDistance { fields.append(Field("distance_m") { $0.distance }) }
        if withNextDeparture { fields += Field.time("next_departs_at") { $0.nextDepartsAt } }
        let columns: [Column<Stop>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) { Line($0.distance.map(Notation.text)) },
            Column("Stop") { Line($0.name, $0.isStation ? .bold : .plain) },
            Column("Platform", .ifFilled, fit: .dropped) { $0.platformCode },
            Column("Next", .ifFilled, fit: .whole) { $0.nextDepartsAt?.shortText },
            Column("Feed", .ifVaried) { $0.feed },
            Column("Id", fit: .whole) { $0.id },
            Column("Code", .ifFilled, fit: .dropped) { $0.code },
            Column("Station", .ifFilled, fit: .dropped) { $0.parentStation },
            Column("Description", .ifFilled, fit: .dropped) { $0.details },
        ]
        return Layout(
            fields: fields, columns: columns, geometry: { $0.coordinate.map(Geometry.point) },
            map: MapStyle(title: "Stops"))
    }
}

/// A row that is a stop, or has one.
protocol StopRow {
    var stop: Stop { get }
}

extension Stop: StopRow {
    var stop: Stop { self }
}

extension ReachedStop: StopRow {}

extension StopStats: StopRow {}

extension Layout where Row: StopRow {
    /// They are made for each type of row, since `Field.reading` would copy the whole stop for each of them.
    @inline(__always)
    static var stopFields: [Field<Row>] {
        [
            Field("feed") { $0.stop.feed },
            Field("stop_id") { $0.stop.id },
            Field("stop_code") { $0.stop.code },
            Field("stop_name") { $0.stop.name },
            Field("stop_desc") { $0.stop.details },
            Field("stop_lat") { $0.stop.latitude },
            Field("stop_lon") { $0.stop.longitude },
            Field("location_type") { $0.stop.locationType },
            Field("parent_station") { $0.stop.parentStation },
            Field("platform_code") { $0.stop.platformCode },
        ]
    }
}

extension Layout where Row == SavedStop {
    static var savedStops: Layout {
        Layout(
            fields: [
                Field("name") { $0.name },
                Field("feed") { $0.feed },
                Field("stop_id") { $0.stopID },
                Field("stop_name") { $0.stopName },
                Field("stop_lat") { $0.latitude },
                Field("stop_lon") { $0.longitude },
                Field("missing") { $0.isMissing },
                Field("routes") { $0.routes },
                Field("direction_id") { $0.directionID },
            ],
            columns: [
                Column("Name", fit: .whole) { Line("@\($0.name)", .bold) },
                Column("Stop") { $0.position.map { "\($0.latitude),\($0.longitude)" } ?? $0.stopName },
                Column("Routes", .ifFilled) { $0.routes?.joined(separator: ", ") },
                Column("Direction", .ifFilled, fit: .whole) { $0.directionID.map { String($0) } },
                Column("Feed", .ifFilled) { $0.feed },
                Column("Id", .ifFilled, fit: .whole) { $0.stopID },
                Column("", .ifFilled) { Line($0.isMissing ? "no longer in the feed" : nil, .red) },
            ], geometry: { .point(latitude: $0.latitude, longitude: $0.longitude) })
    }
}
