import TransitQuery
import TransitRendering

extension Layout where Row == Departure {
    package static func departures(_ table: BoardTable) -> Layout {
        Layout(
            fields: Row.fields.asking(["to_stop_id": table.query.destination != nil]),
            columns: table.timeColumns(scheduled: { $0 }, forecast: { _ in nil }) + table.tripColumns,
            geometry: { .point(latitude: $0.latitude, longitude: $0.longitude) }, heading: table.title,
            summary: { table.summary(of: Live($0)) })
    }
}

extension Layout where Row == Live<Departure> {
    package static func liveDepartures(_ table: BoardTable) -> Layout {
        let times: [Column<Row>] = table.timeColumns(scheduled: { $0.scheduled }, forecast: { $0 })
        let status = Column<Row>("Status", .ifFilled, fit: .whole) { $0.statusLine }
        return Layout(
            fields: Row.fields.asking(["to_stop_id": table.query.destination != nil]),
            columns: times + [status] + table.tripColumns.map { $0.reading { $0.scheduled } },
            geometry: { .point(latitude: $0.scheduled.latitude, longitude: $0.scheduled.longitude) },
            heading: table.title, summary: table.summary)
    }
}
