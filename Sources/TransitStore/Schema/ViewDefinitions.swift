import TransitModel
import TransitSQLite

/// The text of a view.
struct ViewDefinition: Hashable {
    let name: String
    let select: String

    var sql: String { "CREATE VIEW \(SQL.identifier(name)) AS \(select)" }
}

/// The views that fit the feeds of a database.
struct ViewDefinitions {
    /// A column that GTFS does not define, with its place among the unknown cells of each feed that has it.
    struct ExtraColumn {
        let name: String
        let indexes: [FeedKey: Int]
    }

    private typealias ExtraColumnOfFeed = (view: String, name: String, feed: FeedKey, index: Int)

    /// SQLite allows 2,000 columns unless it was built otherwise.
    private static let mostColumns: Int = 2000

    private let feed: FeedColumn
    private let extrasByView: [String: [ExtraColumnOfFeed]]

    init(for database: Database, feed: FeedColumn) throws {
        self.feed = feed
        let extras: [ExtraColumnOfFeed] = try database.fetchAll(
            """
            SELECT f.view_name, c.name, c.column_key >> 32, c.extra_index
            FROM main._columns c JOIN main._files f USING (file_key)
            WHERE c.extra_index IS NOT NULL ORDER BY c.column_key
            """
        ) { ($0.string(at: 0), $0.string(at: 1), FeedKey(rawValue: $0.int(at: 2)), $0.int(at: 3)) }
        extrasByView = Dictionary(grouping: extras, by: \.view)
    }

    func all() throws -> [ViewDefinition] {
        let otherNames = extrasByView.keys.filter { GTFSFile.named($0) == nil }.sorted()
        // A file that was stored before one of our views had its name keeps that name.
        let derived = DerivedView.allCases.filter { extrasByView[$0.rawValue] == nil }
        return try GTFSFile.all.map { try view(named: $0.name, of: FileQuery($0)) }
            + otherNames.map { try view(named: $0, of: FileQuery(otherFile: $0)) }
            + derived.map { ViewDefinition(name: $0.rawValue, select: $0.select(feed: feed)) }
    }

    func extraColumns(ofView view: String) -> [ExtraColumn] {
        let places = extrasByView[view] ?? []
        let placesByName = Dictionary(grouping: places, by: \.name)
        return places.map(\.name).uniqued().map { name in
            let indexes = placesByName[name, default: []].map { ($0.feed, $0.index) }
            return ExtraColumn(name: name, indexes: Dictionary(indexes) { first, _ in first })
        }
    }

    private func view(named name: String, of query: FileQuery) throws -> ViewDefinition {
        var columns = query.fields.map { field, sql in
            // To SQLite this is REAL, which to DuckDB would have 32 bits.
            let value = field.kind == .amount ? "CAST(\(sql) AS DOUBLE)" : sql
            return value == field.name ? value : "\(value) AS \(field.name)"
        }
        columns += query.additions.map { "\($0.sql) AS \($0.name)" }
        let extras = extraColumns(ofView: name)
        columns += extras.map { sql(for: $0, in: query) }
        guard columns.count < Self.mostColumns else {
            throw TransitError(
                .limitExceeded,
                "the feeds together give \(name) more than \(Self.mostColumns) columns, which is the limit",
                advice: "Import this feed into another database with \(setting: .databasePath, placeholder: "PATH").")
        }
        let select = feed.select(
            columns, from: query.source, key: query.key, joinedKey: query.joinedKey,
            where: Self.duckDBConditions(forView: name, hasExtras: !extras.isEmpty))
        return ViewDefinition(name: name, select: select)
    }

    private static func duckDBConditions(forView name: String, hasExtras: Bool) -> [String] {
        switch name {
        case GTFSFile.stopTimes.name, GTFSFile.shapes.name: [DuckDBCondition.handOver]
        case GTFSFile.calendarDates.name: hasExtras ? [DuckDBCondition.refuse] : []
        default: hasExtras ? [DuckDBCondition.handOver] : []
        }
    }

    /// Feeds that have the column in the same place share a case, so that many feeds do not make a long list of them.
    private func sql(for column: ExtraColumn, in query: FileQuery) -> String {
        let places = column.indexes.ordered { $0.key < $1.key }
        let cases = Dictionary(grouping: places, by: \.value).ordered { $0.key < $1.key }.map { index, feeds in
            "WHEN (\(query.key) >> 32) IN (\(feeds.map { "\($0.key.rawValue)" }.joined(separator: ","))) "
                + "THEN \(query.extraCell(at: index))"
        }
        // The cast gives the column text affinity, so that `= 1` matches as it would in a plain table.
        return "CAST(CASE \(cases.joined(separator: " ")) END AS TEXT) AS \(SQL.identifier(column.name))"
    }
}
