import TransitKit

extension Layout where Row == Departure {
    static func departures(_ table: BoardTable) -> Layout {
        Layout(
            fields: departureFields(for: table.query),
            columns: table.timeColumns(scheduled: { $0 }, forecast: { _ in nil }) + table.tripColumns,
            geometry: { .point(latitude: $0.latitude, longitude: $0.longitude) }, heading: table.title,
            summary: { table.summary(of: Live($0)) })
    }

    fileprivate static func departureFields(for query: DepartureQuery) -> [Field<Departure>] {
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
        let later: [Field<Departure>] = [
            Field("timing") { $0.timing },
            Field("trip_headsign") { $0.tripHeadsign },
            Field("drop_off_type") { $0.dropOffType },
            Field("destination") { $0.destination },
            Field("track") { $0.track },
        ]
        return names + times + later + (query.destination == nil ? [] : destinationFields)
    }

    private static var destinationFields: [Field<Departure>] {
        let times: [Field<Departure>] =
            Field.time("to_arrives_at") { $0.toArrivesAt } + Field.time("to_expected_at") { $0.toExpectedAt }
        return [Field("to_stop_id") { $0.toStopID }] + times + [Field("to_drop_off_type") { $0.toDropOffType }]
    }
}

extension Layout where Row == Live<Departure> {
    static func liveDepartures(_ table: BoardTable) -> Layout {
        let times: [Column<Row>] = table.timeColumns(scheduled: { $0.scheduled }, forecast: { $0 })
        let status = Column<Row>("Status", .ifFilled, fit: .whole) { $0.statusLine }
        return Layout(
            fields: Field.live(Layout<Departure>.departureFields(for: table.query)),
            columns: times + [status] + table.tripColumns.map { $0.reading { $0.scheduled } },
            geometry: { .point(latitude: $0.scheduled.latitude, longitude: $0.scheduled.longitude) },
            heading: table.title, summary: table.summary)
    }
}
