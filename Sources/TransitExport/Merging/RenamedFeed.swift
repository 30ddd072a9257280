import TransitModel
import TransitQuery
import TransitStore

/// A feed in which some ids are replaced, wherever they stand.
struct RenamedFeed: FeedSource {
    let source: EditedFeed
    private let newIDs: [IDKind: [ExactText: ExactText]]

    var tables: [SourceTable] { source.tables }
    var renamedIDCount: Int { newIDs.values.reduce(0) { $0 + $1.count } }

    /// An id that an earlier feed has too becomes `FEED:ID`. All others stay, so that realtime data still finds them.
    static func keepingApart(_ feeds: [EditedFeed]) throws -> [RenamedFeed] {
        let ids = try feeds.map(allIDs(in:))
        var taken = IDSets()
        for own in ids {
            for kind in own.kinds { taken[kind].formUnion(own[kind]) }
        }
        return feeds.enumerated().map { index, feed in
            var newIDs: [IDKind: [ExactText: ExactText]] = [:]
            for kind in ids[index].kinds {
                let colliding = ids[index][kind].filter { id in ids[..<index].contains { $0.has(id, as: kind) } }
                for id in colliding.sorted() {
                    var newID = id
                    while taken.has(newID, as: kind) { newID = ExactText("\(feed.name):\(newID.string)") }
                    taken.insert(newID, as: kind)
                    newIDs[kind, default: [:]][id] = newID
                }
            }
            return RenamedFeed(source: feed, newIDs: newIDs)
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
        let renamed = IDKind.columns(among: columns, of: table).compactMap { index, kind in
            newIDs[kind].map { (index, $0) }
        }
        let hasRecords = table == GTFSFile.translations.name
        return { row in
            var row = row
            for (index, newIDs) in renamed {
                if let id = ExactText(cell: row.cells[index]), let newID = newIDs[id] { row.cells[index] = newID.value }
            }
            if hasRecords, let record = row.text("record_id"), let kind = IDKind(recordOf: row) {
                row["record_id"] = newID(for: record, kind).value
            }
            if hasRecords, let record = row.text("record_sub_id"), let kind = IDKind(subRecordOf: row) {
                row["record_sub_id"] = newID(for: record, kind).value
            }
            return row
        }
    }

    private func newID(for id: ExactText, _ kind: IDKind) -> ExactText {
        newIDs[kind]?[id] ?? id
    }

    /// References count too, so that one which dangles cannot come to mean something of another feed.
    private static func allIDs(in source: EditedFeed) throws -> IDSets {
        var ids = IDSets()
        // The trips and stops of stop times are all in their own files.
        for table in source.tables where table.name != GTFSFile.stopTimes.name {
            let columns = table.columnNames.filter { IDKind(column: $0, of: table.name) != nil }
            let idColumns = IDKind.columns(among: columns, of: table.name)
            guard !columns.isEmpty else { continue }
            try source.forEachRow(of: table.name, columns: columns) { ids.insert(from: $0, columns: idColumns) }
        }
        try source.forEachRow(of: GTFSFile.translations.name, columns: ["table_name", "record_id"]) { row in
            if let record = row.text("record_id"), let kind = IDKind(recordOf: row) { ids.insert(record, as: kind) }
        }
        for zone in try source.locations()?.features() ?? [] { ids.insert(ExactText(zone.id), as: .place) }
        return ids
    }
}
