import TransitModel
import TransitSQLite

/// A name or translated name that the full-text index found.
package struct IndexedName: Sendable {
    package let stopKey: StopKey
    /// Nil where it is the stop's own name.
    package let translation: String?
    /// What was indexed for it. A feed's names are numbered in order of this text's length, then of its bytes.
    package let terms: String
}

/// A folded word to look for in the index of names.
package enum IndexTerm: Hashable, Sendable {
    case whole(String)
    /// The start of a word.
    case beginning(String)

    /// Folding leaves no quote in a word, so each is one string to FTS5, whatever the user typed.
    fileprivate var expression: String {
        switch self {
        case .whole(let word): "\"\(NameFolding.indexedPrefix(of: word))\""
        case .beginning(let word): "\"\(NameFolding.indexedPrefix(of: word))\"*"
        }
    }
}

/// `_stop_names`: a row for the name of each stop or station, and one for each translation of it.
///
/// `_stop_search` is its full-text index.
package struct StopNamesTable {
    let database: Database

    /// Hands over the names that have all of some folded words, each feed's shortest first, until `body` returns false.
    ///
    /// - Parameter asWholeWords: If false, a word need only begin a word of the name.
    package func forEachName(
        having words: [String], asWholeWords: Bool, among keys: KeyRange, _ body: (IndexedName) throws -> Bool
    ) throws {
        let terms: [[IndexTerm]] = Set(words).map { [asWholeWords ? .whole($0) : .beginning($0)] }
        try forEachName(havingOneOfEach: terms, among: keys, body)
    }

    /// Hands over what is indexed for all names, as words with spaces between them. The bytes last only for the call.
    package func withAllTerms(among keys: KeyRange, _ body: (UnsafeRawBufferPointer) -> Void) throws {
        let sql = "SELECT group_concat(terms, ' ') FROM _stop_names WHERE name_key BETWEEN ? AND ?"
        try database.forEachRow(sql, keys.bounds) { body($0.bytes(at: 0)) }
    }

    /// Like `forEachName(having:asWholeWords:among:_:)`, with a choice of terms for each word.
    package func forEachName(
        havingOneOfEach terms: [[IndexTerm]], among keys: KeyRange, _ body: (IndexedName) throws -> Bool
    ) throws {
        guard !terms.isEmpty else { return }
        let clauses = terms.map { "(\($0.map(\.expression).joined(separator: " OR ")))" }
        let rows = try database.executeQuery(
            """
            SELECT n.stop_key, n.translation, n.terms
            FROM _stop_search f CROSS JOIN _stop_names n ON n.name_key = f.rowid
            WHERE f._stop_search MATCH ? AND f.rowid BETWEEN ? AND ? ORDER BY f.rowid
            """, [clauses.joined(separator: " AND "), keys.first, keys.last])
        defer { rows.close() }
        while try rows.next() {
            let name = IndexedName(
                stopKey: rows.key(at: 0), translation: rows.optionalString(at: 1), terms: rows.string(at: 2))
            guard try body(name) else { return }
        }
    }

    /// For a feed that has no names here yet.
    func fill(_ feed: FeedKey, oldStyleCell: Int?) throws {
        let lastKey = try database.fetchInt("SELECT max(name_key) FROM _stop_names") ?? 0
        try database.addFunction(named: "index_terms", argumentCount: 1) {
            .text(NameFolding.indexTerms(for: String(decoding: $0.bytes(at: 0), as: UTF8.self)))
        }
        try database.executeUpdate(
            """
            INSERT INTO _stop_names(stop_key, translation, terms)
            WITH places AS NOT MATERIALIZED (
                SELECT stop_key, stop_id, stop_name FROM _stops
                WHERE \(StopsTable.isListedSQL) AND +stop_key BETWEEN :first AND :last),
            names AS MATERIALIZED (
                SELECT record_id, translation,
                    coalesce(field_value, json_extract(extra_cells, '$[' || :old_style || ']')) AS original
                FROM _translations WHERE translation IS NOT NULL AND row_key BETWEEN :first AND :last
                AND (table_name = 'stops' AND field_name = 'stop_name' OR table_name IS NULL)),
            pairs AS MATERIALIZED (
                SELECT stop_key, name, index_terms(name) AS terms FROM (
                    SELECT stop_key, stop_name AS name FROM places WHERE stop_name IS NOT NULL
                    UNION ALL SELECT * FROM (
                        SELECT stop_key, translation FROM names CROSS JOIN places ON stop_id = record_id
                        WHERE translation IS NOT stop_name
                        UNION SELECT stop_key, translation FROM places JOIN names ON stop_name = original
                        WHERE record_id IS NULL AND translation IS NOT stop_name)))
            SELECT stop_key, nullif(name, stop_name), terms FROM pairs CROSS JOIN _stops USING (stop_key)
            ORDER BY length(CAST(terms AS BLOB)), terms, parent_key IS NOT NULL, stop_id
            """, ["old_style": oldStyleCell, "first": feed.rows.first, "last": feed.rows.last])
        // SQLite has counted on from the table's last key, which suits only a feed that is alone.
        guard lastKey != feed.rows.first else { return }
        try database.executeUpdate(
            "UPDATE _stop_names SET name_key = name_key - ?1 + ?2 WHERE name_key > ?1", [lastKey, feed.rows.first])
    }
}

extension BatchWriter {
    /// Fills `_stop_names` from the stops and translations written so far, and then the indexes of places and names.
    ///
    /// An old-style translations.txt has the text to be translated in `trans_id`, the unknown cell at `oldStyleCell`.
    package func indexStops(oldStyleCell: Int?) throws {
        guard isSearched else { return }
        try enqueue { database in
            try StopNamesTable(database: database).fill(.staged, oldStyleCell: oldStyleCell)
            try StopIndexes.add(.staged, in: database)
        }
    }
}
