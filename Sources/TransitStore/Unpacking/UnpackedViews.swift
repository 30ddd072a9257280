import TransitModel
import TransitSQLite

/// Hides the stored views `stop_times` and `shapes` behind virtual tables that have the same rows.
///
/// A view unpacks each row in SQL, and on the right of a `LEFT JOIN` SQLite builds all of it first. These unpack a trip
/// or a chunk at a time, and can be searched in any join.
package enum UnpackedViews {
    /// Runs `body`, which is to run `sql`, and tells it the names of the views that are hidden meanwhile.
    package static func serve<Value>(
        _ sql: String, _ arguments: Arguments, in database: Database, _ body: (_ hidden: [String]) throws -> Value
    ) throws -> Value {
        var hidden: [String] = []
        func uncover() throws {
            while let name = hidden.popLast() { try database.removeVirtualTable(named: name) }
        }
        defer { try? uncover() }
        let words = sql.lowercased().split { !$0.isLetter && $0 != "_" }
        let tables = try tables(namedAmong: words, of: database)
        for table in tables {
            hidden.append(table.name)
            try database.addVirtualTable(table, named: table.name)
        }
        // Compiling has SQLite tell each table how it would use it. SQL that fails is reported when it is run.
        if !tables.isEmpty { try? database.executeReadOnlyQuery(sql, arguments).close() }
        if tables.contains(where: { $0.lacksIndexForJoin || mayFindIDsInSubquery($0, words: words) }) { try uncover() }
        return try body(hidden)
    }

    /// A table of the user's own under one of the names stays in sight.
    private static func tables(namedAmong words: [Substring], of database: Database) throws -> [UnpackedTable] {
        let named = [StopTimeCursor.layout, ShapeCursor.layout].filter { words.contains($0.file.name[...]) }
        return try named.filter { try Views.isOwn($0.file.name, in: database) }.map {
            try UnpackedTable($0, in: database)
        }
    }

    /// For `id IN (SELECT ...)` SQLite compares a virtual table's ids as text, so the integer 5 would miss `'05'`.
    ///
    /// A table is told of an `IN`, but not whether a list or a subquery follows it, and not of one that tests several
    /// columns. The text around the word shows both. Where that is unclear, as beside a comment, the answer is yes.
    private static func mayFindIDsInSubquery(_ table: UnpackedTable, words: [Substring]) -> Bool {
        guard !table.idEqualities.isEmpty else { return false }
        return words.filter { $0 == "in" }.contains { word in
            let before = word.base[..<word.startIndex].last { $0 != " " } ?? " "
            let after = Array(word.base[word.endIndex...].lazy.filter { !$0.isWhitespace }.prefix(2))
            let mayTestSeveralColumns = before == ")" || before == "/" || before.isWhitespace
            let isList = after.count == 2 && after[0] == "(" && "':0123456789".contains(after[1])
            return !isList && (mayTestSeveralColumns || table.idEqualities.contains(where: \.mayBeIn))
        }
    }
}
