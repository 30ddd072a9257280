import TransitModel
import TransitQuery
import TransitRendering

extension Layout where Row == ServedStop {
    /// For a table only. Platforms are folded, and the routes tell apart the stops of one name.
    package static func servedStops(on terminal: Terminal) -> Layout {
        let columns: [Column<ServedStop>] = [
            Column("Distance", .ifFilled, fit: .whole, alignment: .right) { Line($0.stop.distance.map(Notation.text)) },
            Column("Stop", fit: .shortenedInMiddle) { Line($0.stop.name, $0.stop.isStation ? .bold : .plain) },
            Column("Routes", .ifFilled) { row in
                row.routes.uniqued(by: \.name).map { Line.route($0.name, color: $0.color, on: terminal) }
                    .joined(separator: Line(terminal.colors == .none ? ", " : " "))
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
