import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Several feeds as one: their rows one after another, under all the columns that any of them has.
struct MergedFeed: FeedSource {
    let tables: [SourceTable]
    private let parts: [RenamedFeed]
    private let idColumns: IDColumns

    /// How many ids got their feed's name before them.
    var renamedIDCount: Int { parts.reduce(0) { $0 + $1.renamedIDCount } }

    init(_ feeds: [EditedFeed]) throws {
        try Self.requireOneTimeZone(in: feeds.map(\.stored))
        idColumns = IDColumns(of: feeds.flatMap(\.tables))
        parts = try RenamedFeed.keepingApart(feeds.reconciled(), idColumns: idColumns)
        var tables: [SourceTable] = []
        for table in parts.flatMap(\.tables) {
            if let index = tables.firstIndex(where: { $0.name == table.name }) {
                tables[index].add(table.columns)
            } else {
                tables.append(table)
            }
        }
        self.tables = tables
    }

    func forEachRow(of table: String, columns: [String], _ body: (FeedRow) throws -> Void) throws {
        switch table {
        case GTFSFile.feedInfo.name:
            try feedInfo(columns: columns).map(body)
        case GTFSFile.translations.name:
            // Two feeds may translate the same text alike, and GTFS allows one row for it.
            let key = [
                "table_name", "field_name", "language", "record_id", "record_sub_id", "field_value", "trans_id", "lang",
            ]
            var seen: Set<[ExactText?]> = []
            for part in parts {
                var own: Set<[ExactText?]> = []
                try part.forEachRow(of: table, columns: columns) { row in
                    own.insert(key.map(row.text))
                    if !seen.contains(key.map(row.text)) { try body(row) }
                }
                seen.formUnion(own)
            }
        default:
            for part in parts { try part.forEachRow(of: table, columns: columns, body) }
        }
    }

    func forEachTrip(columns: [String], _ body: (PackedTrip) throws -> Void) throws {
        for part in parts { try part.forEachTrip(columns: columns, body) }
    }

    func locations() throws -> Locations? {
        try Locations(parts.flatMap { try $0.locations()?.features() ?? [] })
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        try parts.reduce(into: [:]) { lines, part in lines.merge(try part.linesByRoute()) { $0 + $1 } }
    }

    /// What a merge cannot keep as it was.
    func warnings() throws -> [String] {
        var warnings = parts.flatMap(\.source.warnings)
        if let publisher = try feedInfo(columns: ["feed_publisher_name"])?.text("feed_publisher_name") {
            warnings.append("feed_info.txt can name only one publisher, and names \"\(publisher.string)\" for all")
        }
        let shared = try columnsWithSharedIDs()
        if !shared.isEmpty {
            warnings.append(
                "the feeds have some of the same ids in \(shared.shortList), which stay as they are, "
                    + "since nothing says what they stand for")
        }
        return warnings
    }

    private func columnsWithSharedIDs() throws -> [String] {
        try tables.filter { $0.name != GTFSFile.stopTimes.name }.flatMap { table in
            try table.columnNames.filter(idColumns.isOfUnknownKind).filter { column in
                let ids = try parts.flatMap { try $0.texts(in: column, of: table.name) }
                return Set(ids).count < ids.count
            }
            .map { "\($0) of \(table.fileName)" }
        }
    }

    /// The first feed's row, widened to the dates, languages and versions of all. Contacts that it lacks are the next feed's.
    private func feedInfo(columns: [String]) throws -> FeedRow? {
        var rows: [FeedRow] = []
        for part in parts { try part.forEachRow(of: GTFSFile.feedInfo.name, columns: columns) { rows.append($0) } }
        guard var info = rows.first else { return nil }
        let (starts, ends) = (
            rows.compactMap { $0.integer("feed_start_date") }, rows.compactMap { $0.integer("feed_end_date") }
        )
        // A feed that gives no dates vouches for all of its calendar.
        info["feed_start_date"] = starts.count < parts.count ? .null : starts.min()?.sqliteValue ?? .null
        info["feed_end_date"] = ends.count < parts.count ? .null : ends.max()?.sqliteValue ?? .null
        info["feed_lang"] = Self.commonLanguage(of: rows.compactMap { $0.text("feed_lang")?.string })
        for column in ["feed_contact_email", "feed_contact_url"] {
            info = info.setting(column, to: rows.compactMap { $0.text(column) }.first)
        }
        let versions = rows.compactMap { $0.text("feed_version")?.string }.uniqued()
        if !versions.isEmpty { info["feed_version"] = .text(versions.joined(separator: " + ")) }
        return info
    }

    /// Case means nothing in a language's tag, and `en-US` and `en-CA` are both `en`.
    private static func commonLanguage(of tags: [String]) -> SQLiteValue {
        guard Set(tags.map { $0.lowercased() }).count > 1 else { return tags.first.map(SQLiteValue.text) ?? .null }
        let languages = tags.map { $0.prefix { $0 != "-" }.lowercased() }.uniqued()
        return .text(languages.count == 1 ? languages[0] : "mul")
    }

    /// Another name for the same zone will do.
    private static func requireOneTimeZone(in sources: [StoredSource]) throws {
        let zones = try sources.map { try $0.schedule.zones.zone(of: $0.feed) }
        guard let index = zones.firstIndex(where: { !$0.hasSameClocks(as: zones[0]) }) else { return }
        let (first, other) = (sources[0].feed, sources[index].feed)
        throw TransitError(
            .invalidInput,
            "the feeds have different time zones: \"\(first.name)\" has \(first.zoneName), "
                + "and \"\(other.name)\" has \(other.zoneName)",
            advice: "GTFS reads all times of a feed in one time zone, so a merge could shift them.",
            "Export the feeds one at a time.")
    }
}
