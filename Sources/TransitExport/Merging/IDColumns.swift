import TransitModel

/// Which columns of some feeds hold ids, in GTFS's files and in others. A kind of id has the name of the column that
/// defines it.
struct IDColumns {
    /// These say what part an id plays. After any other word, as in `realtime_trip_id`, it may be another system's.
    private static let roles: [String] = ["", "from_", "to_", "start_", "end_", "parent_", "jp_"]
    private static let fieldNames: Set<String> = Set(GTFSFile.all.flatMap(\.fields).map(\.name))

    /// Those that an unknown file defines in its first column, such as `timetable_id`.
    private let ownKinds: Set<String>

    init(of tables: [SourceTable]) {
        let keys = tables.filter { GTFSFile.named($0.name) == nil }.compactMap(\.columnNames.first)
        ownKinds = Set(keys.filter { $0.hasSuffix("_id") && !Self.fieldNames.contains($0) })
    }

    func kind(of column: String) -> String? {
        let names = Self.roles.filter(column.hasPrefix).map { String(column.dropFirst($0.count)) }
        return names.compactMap { IDKind.byColumnName[$0]?.rawValue }.first ?? names.last(where: ownKinds.contains)
    }

    /// The places and kinds of those columns that have ids.
    func kinds(among columns: [String]) -> [(index: Int, kind: String)] {
        columns.enumerated().compactMap { index, name in kind(of: name).map { (index, $0) } }
    }

    /// The kind of a translation's `record_id`.
    func kind(ofRecordIn translation: FeedRow, of feed: some FeedSource) -> String? {
        guard let table = translation.text("table_name")?.string else { return nil }
        guard GTFSFile.named(table) == nil else { return IDKind(recordOf: translation)?.rawValue }
        return feed.table(named: table)?.columnNames.first.flatMap(kind(of:))
    }

    /// Whether a column seems to hold ids, but nothing says of what.
    func isOfUnknownKind(_ column: String) -> Bool {
        (column == "id" || column.hasSuffix("_id")) && !Self.fieldNames.contains(column) && kind(of: column) == nil
    }
}
