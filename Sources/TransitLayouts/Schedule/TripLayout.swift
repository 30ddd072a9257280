import TransitBoards
import TransitModel
import TransitQuery
import TransitRendering

extension Layout where Row == TripStop {
    /// The trips of a route.
    package static var timetable: Layout {
        var layout = Layout(
            fields: Row.fields,
            view: { rows, terminal in
                Array(
                    TimetableGrid.grids(from: rows).flatMap { $0.pages(on: terminal) }.joined(separator: [TextLine()]))
            }, summary: { Live($0).summary })
        layout.markdown = { TimetableGrid.grids(from: $0).flatMap(\.markdown) }
        return layout
    }

    /// The departures from a stop, by route and hour.
    package static var stopTimetable: Layout {
        var layout = Layout(
            fields: Row.fields,
            view: { rows, terminal in
                Array(
                    HourlyDepartures.groups(from: rows).map { $0.lines(on: terminal) }.joined(separator: [TextLine()]))
            },
            summary: {
                [$0.departsAt?.clockText, $0.routeName, $0.destination].compactMap { $0 }.joined(separator: " ")
            })
        layout.markdown = { HourlyDepartures.groups(from: $0).flatMap(\.markdown) }
        return layout
    }
}

extension Layout where Row == Live<TripStop> {
    /// A timetable of what ran. Its grids have the times that were seen, and mark all others as estimates.
    package static func observed(_ planned: Layout<TripStop>) -> Layout {
        func ran(_ rows: [Row]) -> [TripStop] {
            rows.filter { !$0.willNotCome }.map { row in
                var stop = row.scheduled
                (stop.arrivesAt, stop.departsAt) = (
                    row.expectedArrivalAt ?? stop.arrivesAt, row.expectedAt ?? stop.departsAt
                )
                stop.timing = row.status == .live || row.status == .added ? .scheduled : .interpolated
                return stop
            }
        }
        var layout = Layout(
            fields: Row.fields, view: { try planned.lines(for: ran($0), on: $1) }, summary: { $0.summary })
        layout.markdown = { planned.markdown?(ran($0)) ?? [] }
        return layout
    }

    /// One trip. On a map, its line comes before its stops.
    package static func trip(path: [Coordinate], firstSequence: Int?, isLive: Bool) -> Layout {
        let columns: [Column<Row>] = [
            Column("Arrives", fit: .whole, alignment: .right) {
                $0.clockLine(expected: $0.expectedArrivalAt, scheduled: $0.arrivesAt, timing: $0.timing)
            },
            Column("Leaves", fit: .whole, alignment: .right) {
                $0.clockLine(expected: $0.expectedAt, scheduled: $0.departsAt, timing: $0.timing, style: .bold)
            },
            Column("Status", .ifFilled, fit: .whole) { $0.statusLine },
            Column("Stop") { $0.stopID == nil ? TextLine("on demand", .dim) : TextLine($0.stopName) },
            Column("Platform", .ifFilled) { $0.scheduled.platformCode },
            Column("Track", .ifFilled) { $0.scheduled.track },
            Column("Note", .ifFilled) { TextLine($0.scheduled.restriction, .yellow) },
            Column("Id", fit: .droppedFirst) { TextLine($0.stopID, .dim) },
        ]
        var layout = Layout(
            fields: Row.fields(isLive: isLive),
            geometry: { .point(latitude: $0.scheduled.latitude, longitude: $0.scheduled.longitude) },
            companions: { row in
                let stop = row.scheduled
                guard stop.stopSequence == firstSequence else { return [] }
                return [Feature(geometry: .line(path), properties: TripStop.tripFields.object(stop))]
            },
            view: { rows, terminal in
                rows.prefix(1).map { $0.scheduled.title(to: $0.scheduled.destination, on: terminal) }
                    + Table.lines(columns, rows: rows, width: terminal.width)
            }, summary: { $0.summary }, map: MapStyle(title: "Trip"))
        layout.markdown = { rows in
            rows.prefix(1).map { .paragraph($0.scheduled.title(to: $0.scheduled.destination, on: .plain)) }
                + [.table(columns, rows: rows)]
        }
        return layout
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
    func title(to destination: String?, on terminal: Terminal) -> TextLine {
        let route = TextLine.route(routeName, color: routeColor, on: terminal)
        let date = TextLine(serviceDate.map { ", \($0)" })
        return (route + TextLine(destination.map { " to \($0)" }, .bold) + date).truncated(to: terminal.width)
    }

    var restriction: String? {
        let booking = Wording.booking(pickupType: pickupType, dropOffType: dropOffType)
        return switch (pickupType, dropOffType) {
        case (1, 1): "does not stop"
        case (1, _): booking.map { "\($0), no pickup" } ?? "drop-off only"
        case (_, 1): booking.map { "\($0), no drop-off" } ?? "pickup only"
        default: booking
        }
    }
}
