import TransitKit

extension Layout where Row == Departure {
    /// A table counts each wait from `start`, in Unix time, where there is one.
    static func departures(from start: Int?, listsArrivals: Bool, on terminal: Terminal) -> Layout {
        let time: (Departure) -> Timestamp = { listsArrivals ? $0.arrivesAt : $0.departsAt }
        let columns: [Column<Departure>] = [
            Column("Date", .ifFilled, fit: .whole) { row in
                let time = time(row)
                return start.map { Timestamp(unixTime: $0, utcOffset: time.utcOffset).date } == time.date
                    ? nil : time.date
            },
            Column(listsArrivals ? "Arrives" : "Leaves", fit: .whole, alignment: .right) {
                time($0).clockLine(timing: $0.timing, style: .bold)
            },
            Column("", .ifFilled, fit: .whole) { row in start.map { Wording.wait(time(row).unixTime - $0) } },
            Column("Route") { Line.route($0.routeName, color: $0.routeColor, on: terminal) },
            Column("To") { $0.headsign },
            Column("Platform", .ifFilled) { $0.platformCode },
            Column("Stop", .ifFilled, fit: .dropped) { $0.stopName },
            Column("Feed", .ifVaried, fit: .dropped) { $0.feed },
            Column("Trip", fit: .dropped) { Line($0.tripID, .dim) },
        ]
        return Layout(
            fields: departureFields, columns: columns,
            geometry: { .point(latitude: $0.latitude, longitude: $0.longitude) })
    }

    private static var departureFields: [Field<Departure>] {
        let names: [Field<Departure>] = [
            Field("feed") { $0.feed },
            Field("stop_id") { $0.stopID },
            Field("stop_name") { $0.stopName },
            Field("stop_desc") { $0.stopDetails },
            Field("parent_station") { $0.parentStation },
            Field("platform_code") { $0.platformCode },
            Field("stop_lat") { $0.latitude },
            Field("stop_lon") { $0.longitude },
            Field("route_id") { $0.routeID },
            Field("route_name") { $0.routeName },
            Field("route_short_name") { $0.routeShortName },
            Field("route_long_name") { $0.routeLongName },
            Field("route_color") { $0.routeColor },
            Field("route_type") { $0.routeType },
            Field("mode") { $0.mode },
            Field("trip_id") { $0.tripID },
            Field("trip_short_name") { $0.tripShortName },
            Field("headsign") { $0.headsign },
            Field("direction_id") { $0.directionID },
            Field("stop_sequence") { $0.stopSequence },
            Field("pickup_type") { $0.pickupType },
            Field("service_date") { $0.serviceDate },
            Field("departure_time") { $0.departureTime },
        ]
        let times: [Field<Departure>] =
            Field.time("arrives_at") { $0.arrivesAt } + Field.time("departs_at") { $0.departsAt }
        return names + times + [Field("timing") { $0.timing }]
    }
}
