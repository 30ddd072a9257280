import TransitModel
import TransitQuery
import TransitRendering
import TransitStore

extension Layout where Row == Stop {
    package static func stops(withDistance: Bool = false, withNextDeparture: Bool = false) -> Layout {
        let fields = Stop.fields.asking(["distance_m": withDistance, "next_departs_at": withNextDeparture])
        let columns: [Column<Stop>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) { TextLine($0.distance.map(Notation.text)) },
            Column("Stop") { TextLine($0.name, $0.isStation ? .bold : .plain) },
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

extension Layout where Row == SavedStop {
    package static var savedStops: Layout {
        Layout(
            fields: Row.fields,
            columns: [
                Column("Name", fit: .whole) { TextLine("@\($0.name)", .bold) },
                Column("Stop") { $0.stopName ?? $0.position.map { "\($0.latitude),\($0.longitude)" } },
                Column("Routes", .ifFilled) { $0.routes?.joined(separator: ", ") },
                Column("Direction", .ifFilled, fit: .whole) { $0.directionID.map { String($0) } },
                Column("Feed", .ifFilled) { $0.feed },
                Column("Id", .ifFilled, fit: .whole) { $0.stopID },
                Column("", .ifFilled) { TextLine($0.isMissing ? "no longer in the feed" : nil, .red) },
            ], geometry: { .point(latitude: $0.latitude, longitude: $0.longitude) })
    }
}

extension Layout where Row == ServedStop {
    /// For a table only. Platforms are folded, and the routes tell apart the stops of one name.
    package static func servedStops(on terminal: Terminal) -> Layout {
        let columns: [Column<ServedStop>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) {
                TextLine($0.stop.distance.map(Notation.text))
            },
            Column("Stop", fit: .shortenedInMiddle) { TextLine($0.stop.name, $0.stop.isStation ? .bold : .plain) },
            Column("Routes", .ifFilled) { row in
                row.routes.uniqued(by: \.name).map { TextLine.route($0.name, color: $0.color, on: terminal) }
                    .joined(separator: TextLine(terminal.colors == .none ? ", " : " "))
            },
            Column("Next", .ifFilled, fit: .whole) { $0.stop.nextDepartsAt?.shortText },
            Column("Feed", .ifVaried) { $0.stop.feed },
            Column("Id", fit: .wholeOrDropped) { $0.stop.id },
            Column("Code", .ifFilled, fit: .droppedFirst) { $0.stop.code },
            Column("Description", .ifFilled, fit: .dropped) { $0.stop.details },
        ]
        return Layout(fields: [], columns: columns)
    }
}
