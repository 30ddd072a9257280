import TransitModel
import TransitQuery
import TransitStore

/// A feed in which some ids are replaced, wherever they stand.
struct RenamedFeed: FeedSource {
    /// By the name of their kind.
    private typealias IDs = [String: Set<ExactText>]

    let source: EditedFeed
    private let idColumns: IDColumns
    private let newIDs: [String: [ExactText: ExactText]]

    var tables: [SourceTable] { source.tables }
    var renamedIDCount: Int { newIDs.values.reduce(0) { $0 + $1.count } }

    /// An id that an earlier feed has too becomes `FEED:ID`. All others stay, so that realtime data still finds them.
    static func keepingApart(_ feeds: [EditedFeed], idColumns: IDColumns) throws -> [RenamedFeed] {
        let ids = try feeds.map { try allIDs(in: $0, idColumns: idColumns) }
        var taken: IDs = ids.reduce(into: [:]) { all, own in all.merge(own) { $0.union($1) } }
        return feeds.enumerated().map { index, feed in
            var newIDs: [String: [ExactText: ExactText]] = [:]
            for (kind, own) in ids[index] {
                let earlier = ids[..<index].compactMap { $0[kind] }
                for id in own.filter({ id in earlier.contains { $0.contains(id) } }).sorted() {
                    var newID = id
                    while !taken[kind, default: []].insert(newID).inserted {
                        newID = ExactText("\(feed.name):\(newID.string)")
                    }
                    newIDs[kind, default: [:]][id] = newID
                }
            }
            return RenamedFeed(source: feed, idColumns: idColumns, newIDs: newIDs)
        }
    }

    func forEachRow(of table: String, columns: [String], _ body: (FeedRow) throws -> Void) throws {
        let renamed = renaming(columns, of: table)
        try source.forEachRow(of: table, columns: columns) { try body(renamed($0)) }
    }

    func forEachTrip(columns: [String], _ body: (PackedTrip) throws -> Void) throws {
        let renamed = renaming(columns, of: GTFSFile.stopTimes.name)
        try source.forEachTrip(columns: columns) { trip in
            var trip = trip.mappingRows(renamed)
            if let id = ExactText(cell: trip.id) { trip.id = newID(for: id, .trip).value }
            try body(trip)
        }
    }

    func locations() throws -> Locations? {
        var features = try source.locations()?.features() ?? []
        for index in features.indices { features[index].id = newID(for: ExactText(features[index].id), .place).string }
        return try Locations(features)
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        Dictionary(try source.linesByRoute().map { (newID(for: $0.key, .route), $0.value) }) { $0 + $1 }
    }

    private func renaming(_ columns: [String], of table: String) -> (FeedRow) -> FeedRow {
        let renamed = idColumns.kinds(among: columns).compactMap { index, kind in
            newIDs[kind].map { (index, $0) }
        }
        let hasRecords = table == GTFSFile.translations.name
        return { row in
            var row = row
            for (index, newIDs) in renamed {
                if let id = ExactText(cell: row.cells[index]), let newID = newIDs[id] { row.cells[index] = newID.value }
            }
            if hasRecords, let record = row.text("record_id"), let kind = idColumns.kind(ofRecordIn: row, of: source) {
                row["record_id"] = (newIDs[kind]?[record] ?? record).value
            }
            if hasRecords, let record = row.text("record_sub_id"), let kind = IDKind(subRecordOf: row) {
                row["record_sub_id"] = newID(for: record, kind).value
            }
            return row
        }
    }

    private func newID(for id: ExactText, _ kind: IDKind) -> ExactText {
        newIDs[kind.rawValue]?[id] ?? id
    }

    /// References count too, so that one which dangles cannot come to mean something of another feed.
    private static func allIDs(in source: EditedFeed, idColumns: IDColumns) throws -> IDs {
        var ids: IDs = [:]
        func note(_ id: ExactText?, as kind: String?) {
            if let id, let kind { ids[kind, default: []].insert(id) }
        }
        // The trips and stops of stop times are all in their own files.
        for table in source.tables where table.name != GTFSFile.stopTimes.name {
            let columns = table.columnNames.filter { idColumns.kind(of: $0) != nil }
            let kinds = idColumns.kinds(among: columns)
            guard !columns.isEmpty else { continue }
            try source.forEachRow(of: table.name, columns: columns) { row in
                for (index, kind) in kinds { note(ExactText(cell: row.cells[index]), as: kind) }
            }
        }
        try source.forEachRow(of: GTFSFile.translations.name, columns: ["table_name", "record_id"]) { row in
            note(row.text("record_id"), as: idColumns.kind(ofRecordIn: row, of: source))
        }
        for zone in try source.locations()?.features() ?? [] { note(ExactText(zone.id), as: IDKind.place.rawValue) }
        return ids
    }
}
