import TransitModel
import TransitSQLite

/// The stable interface of the database: a view for each feed file, and a few more.
package enum Views {
    /// Views that stand for no file. A file cannot take their names.
    package static let derivedNames: [String] = DerivedView.allCases.map(\.rawValue)

    /// Makes the views fit the feeds now stored, and fails if something of the user's is in the way.
    static func rebuild(in database: Database) throws {
        // The first release let users take this name, and their imports have to keep working.
        guard let rival = try refresh(in: database).first(where: { $0.name != DerivedView.runStopTimes.rawValue })
        else { return }
        throw TransitError(
            .wouldOverwrite, "your own \(rival.type) \"\(rival.name)\" has a name that a feed's file needs",
            advice:
                "Rename it, or use another database with \(setting: .databasePath, placeholder: "PATH"). "
                + "Nothing was changed."
        )
    }

    /// Makes the views fit the feeds now stored. Those that already do are left alone, and so is all of the user's.
    ///
    /// Returns what the user has under the name of a view, which is then left out.
    @discardableResult
    static func refresh(in database: Database) throws -> [(name: String, type: String)] {
        let feed = try FeedColumn(for: database)
        try database.executeStatements(feed.indexSQL)
        let (wanted, owned) = (try ViewDefinitions(for: database, feed: feed).all(), try ownViews(in: database))
        let wantedSQL = Set(wanted.map(\.sql))
        try database.executeUpdate("DELETE FROM main._views")
        for (name, sql) in owned.ordered(by: <) where !wantedSQL.contains(sql) {
            try database.executeStatements("DROP VIEW main.\(SQL.identifier(name))")
        }
        var rivals: [(name: String, type: String)] = []
        for view in wanted {
            if owned[view.name] != view.sql {
                if let type = try typeOfObject(named: view.name, in: database) {
                    rivals.append((view.name, type))
                    continue
                }
                try database.executeStatements(view.sql)
            }
            try database.executeUpdate("INSERT INTO main._views(name, sql) VALUES (?, ?)", [view.name, view.sql])
        }
        return rivals
    }

    /// Runs `body` with today's views, which for an earlier format are temporary ones that hide those of the file.
    /// Those in `served` are hidden already.
    package static func withCurrent<Value>(
        in database: Database, format: StoredFormat, served: [String] = [], _ body: () throws -> Value
    ) throws -> Value {
        guard format < .current else { return try body() }
        let owned = try ownViews(in: database)
        let outdated = try ViewDefinitions(for: database, feed: .lookedUp).all().filter { view in
            guard !served.contains(view.name) else { return false }
            return try owned[view.name].map { $0 != view.sql } ?? (typeOfObject(named: view.name, in: database) == nil)
        }
        for view in outdated {
            try database.executeStatements("CREATE TEMP VIEW \(SQL.identifier(view.name)) AS \(view.select)")
        }
        // After a failure, the end of the caller's transaction takes them away.
        let value = try body()
        for view in outdated { try database.executeStatements("DROP VIEW temp.\(SQL.identifier(view.name))") }
        return value
    }

    /// Whether there is a view of that name, and it is as we made it.
    static func isOwn(_ name: String, in database: Database) throws -> Bool {
        let sql = "SELECT 1 FROM main._views CROSS JOIN main.sqlite_master USING (name, sql) WHERE name = ?"
        return try database.fetchInt(sql, [name]) != nil
    }

    /// The SQL of each view that is as we made it, by name.
    private static func ownViews(in database: Database) throws -> [String: String] {
        let views = try database.fetchAll(
            """
            SELECT name, sql FROM main.sqlite_master
            WHERE type = 'view' AND (name, sql) IN (SELECT name, sql FROM main._views)
            """
        ) { ($0.string(at: 0), $0.string(at: 1)) }
        return Dictionary(views) { first, _ in first }
    }

    private static func typeOfObject(named name: String, in database: Database) throws -> String? {
        try database.fetchFirst(
            "SELECT type FROM main.sqlite_master WHERE name = ? COLLATE NOCASE AND type <> 'trigger'", [name]
        ) { $0.string(at: 0) }
    }
}
