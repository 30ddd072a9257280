import TransitKit

extension Layout where Row == TripStop {
    /// One trip. On a map, its line comes before its stops.
    static func trip(path: [Coordinate], firstSequence: Int?) -> Layout {
        trip(path: path, firstSequence: firstSequence, fields: tripFields + stopTimeFields) { Live($0) }
    }

    /// The trips of a route.
    static var timetable: Layout {
        Layout(
            fields: tripFields + stopTimeFields,
            view: { rows, terminal in
                Array(TimetableGrid.grids(from: rows).flatMap { $0.pages(on: terminal) }.joined(separator: [Line()]))
            }, summary: { Live($0).summary })
    }

    fileprivate static var tripFields: [Field<TripStop>] {
        [
            Field("feed") { $0.feed },
            Field("route_id") { $0.routeID },
            Field("route_name") { $0.routeName },
            Field("route_color") { $0.routeColor },
            Field("mode") { $0.mode },
            Field("trip_id") { $0.tripID },
            Field("trip_short_name") { $0.tripShortName },
            Field("headsign") { $0.headsign },
            Field("direction_id") { $0.directionID },
            Field("service_date") { $0.serviceDate },
            Field("start_time") { $0.startTime },
        ]
    }

    fileprivate static var stopTimeFields: [Field<TripStop>] {
        let stopTime: [Field<TripStop>] = [
            Field("stop_sequence") { $0.stopSequence },
            Field("stop_id") { $0.stopID },
            Field("stop_name") { $0.stopName },
            Field("parent_station") { $0.parentStation },
            Field("platform_code") { $0.platformCode },
            Field("stop_lat") { $0.latitude },
            Field("stop_lon") { $0.longitude },
            Field("pickup_type") { $0.pickupType },
            Field("drop_off_type") { $0.dropOffType },
            Field("arrival_time") { $0.arrivalTime },
            Field("departure_time") { $0.departureTime },
        ]
        let times: [Field<TripStop>] =
            Field.time("arrives_at") { $0.arrivesAt } + Field.time("departs_at") { $0.departsAt }
        let later: [Field<TripStop>] = [
            Field("timing") { $0.timing },
            Field("destination") { $0.destination },
            Field("track") { $0.track },
        ]
        return stopTime + times + later
    }
}

extension Layout where Row == Live<TripStop> {
    static func liveTrip(path: [Coordinate], firstSequence: Int?) -> Layout {
        let fields = Layout<TripStop>.tripFields + Layout<TripStop>.stopTimeFields
        return trip(path: path, firstSequence: firstSequence, fields: Field.live(fields)) { $0 }
    }
}

extension Layout {
    fileprivate static func trip(
        path: [Coordinate], firstSequence: Int?, fields: [Field<Row>], live: @escaping (Row) -> Live<TripStop>
    ) -> Layout {
        let columns: [Column<Live<TripStop>>] = [
            Column("Arrives", fit: .whole, alignment: .right) {
                $0.clockLine(expected: $0.expectedArrivalAt, scheduled: $0.arrivesAt, timing: $0.timing)
            },
            Column("Leaves", fit: .whole, alignment: .right) {
                $0.clockLine(expected: $0.expectedAt, scheduled: $0.departsAt, timing: $0.timing, style: .bold)
            },
            Column("Status", .ifFilled, fit: .whole) { $0.statusLine },
            Column("Stop") { $0.stopID == nil ? Line("on demand", .dim) : Line($0.stopName) },
            Column("Platform", .ifFilled) { $0.scheduled.platformCode },
            Column("Track", .ifFilled) { $0.scheduled.track },
            Column("Note", .ifFilled) { Line($0.scheduled.restriction, .yellow) },
            Column("Id", fit: .droppedFirst) { Line($0.stopID, .dim) },
        ]
        return Layout(
            fields: fields,
            geometry: { .point(latitude: live($0).latitude, longitude: live($0).longitude) },
            companions: { row in
                let stop = live(row).scheduled
                guard stop.stopSequence == firstSequence else { return [] }
                return [Feature(geometry: .line(path), properties: Datum(stop, fields: Layout<TripStop>.tripFields))]
            },
            view: { rows, terminal in
                let rows = rows.map(live)
                return rows.prefix(1).map { $0.scheduled.title(to: $0.scheduled.destination, on: terminal) }
                    + Table.lines(columns, rows: rows, width: terminal.width)
            }, summary: { live($0).summary }, map: MapStyle(title: "Trip"))
    }
}

extension Live where Row == TripStop {
    fileprivate var summary: String {
        let clock = (expectedAt ?? scheduled.departsAt)?.clockText
        return [clock, willNotCome ? "(\(status.rawValue))" : nil, scheduled.stopName].compactMap { $0 }.joined(
            separator: " ")
    }
}

extension TripStop {
    /// The route, where it goes, and the service date.
    func title(to destination: String?, on terminal: Terminal) -> Line {
        let route = Line.route(routeName, color: routeColor, on: terminal)
        let date = Line(serviceDate.map { ", \($0)" })
        return (route + Line(destination.map { " to \($0)" }, .bold) + date).truncated(to: terminal.width)
    }

    fileprivate var restriction: String? {
        let booking = Wording.booking(pickupType: pickupType, dropOffType: dropOffType)
        return switch (pickupType, dropOffType) {
        case (1, 1): "does not stop"
        case (1, _): booking.map { "\($0), no pickup" } ?? "drop-off only"
        case (_, 1): booking.map { "\($0), no drop-off" } ?? "pickup only"
        default: booking
        }
    }
}
