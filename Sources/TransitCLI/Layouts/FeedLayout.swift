import TransitKit

extension Layout where Row == Feed {
    static var feeds: Layout {
        let origin: [Field<Feed>] = [Field("feed") { $0.name }, Field("source") { $0.source }]
        let content: [Field<Feed>] = [
            Field("feed_version") { $0.version },
            Field("agencies") { $0.agencies },
            Field("timezone") { $0.timeZone },
            Field("first_service_date") { $0.firstServiceDate },
            Field("last_service_date") { $0.lastServiceDate },
            Field("expired") { $0.isExpired },
            Field("rows") { Datum(counts: $0.rows) },
            Field("skipped_rows") { $0.skippedRows },
            Field("bounds") { $0.bounds },
        ]
        let columns: [Column<Feed>] = [
            Column("Feed", fit: .whole) { Line($0.name, .bold) },
            Column("Agencies") { $0.agencies.joined(separator: ", ") },
            Column("From", fit: .wholeOrDropped) { $0.firstServiceDate },
            Column("To", fit: .whole) { $0.lastServiceDate },
            Column("", .ifFilled, fit: .whole) { Line($0.isExpired ? "expired" : nil, .red) },
            Column("Stops", fit: .wholeOrDropped, alignment: .right) { Line(Wording.number($0.rows["stops"] ?? 0)) },
            Column("Trips", fit: .wholeOrDropped, alignment: .right) { Line(Wording.number($0.rows["trips"] ?? 0)) },
            Column("Zone", fit: .wholeOrDropped) { $0.timeZone },
            Column("Source", .ifFilled, fit: .dropped) { $0.source },
        ]
        return Layout(fields: origin + Field.time("imported_at") { $0.importedAt } + content, columns: columns)
    }
}

extension BoundingBox: DatumConvertible {
    package var datum: Datum {
        .object([("south", south.datum), ("west", west.datum), ("north", north.datum), ("east", east.datum)])
    }
}
