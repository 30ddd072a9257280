import TransitModel
import TransitSQLite

/// `_translations`: a row for each row of translations.txt.
///
/// The older layout has only `trans_id`, `lang` and `translation`, and translates a text wherever it stands. The first
/// two are unknown columns, and so are among a row's extra cells.
package struct TranslationsTable {
    /// What a row translates. Its table and field are empty in the older layout.
    enum Original: Hashable {
        case record(table: String, field: String, id: String, subID: String?)
        case text(table: String, field: String, String)
    }

    private static let languageSQL: String = "coalesce(language, \(extraCellSQL(named: "lang")))"

    let database: Database

    /// Those that the feed has translations in, in order of name.
    func languages(of feed: FeedKey) throws -> [String] {
        try database.fetchAll(
            "SELECT DISTINCT \(Self.languageSQL) FROM _translations WHERE row_key BETWEEN ?1 AND ?2 ORDER BY 1",
            feed.rows.bounds
        ) { $0.optionalString(at: 0) }.compactMap { $0 }
    }

    /// The language of the feed's own texts: that of feed_info.txt, else its first agency's.
    func ownLanguage(of feed: FeedKey) throws -> String? {
        let sql = """
            SELECT coalesce((SELECT feed_lang FROM _feed_info WHERE row_key BETWEEN ?1 AND ?2),
                (SELECT agency_lang FROM _agency WHERE row_key BETWEEN ?1 AND ?2))
            """
        return try database.fetchFirst(sql, feed.rows.bounds) { $0.optionalString(at: 0) } ?? nil
    }

    func translations(of feed: FeedKey, in language: String) throws -> [Original: String] {
        let sql = """
            SELECT table_name, field_name, record_id, record_sub_id,
                coalesce(field_value, \(Self.extraCellSQL(named: "trans_id"))), translation
            FROM _translations WHERE row_key BETWEEN ?1 AND ?2 AND translation IS NOT NULL AND \(Self.languageSQL) = ?3
            """
        let rows = try database.fetchAll(sql, [feed.rows.first, feed.rows.last, language]) {
            row -> (Original, String) in
            let (table, field) = (row.string(at: 0), row.string(at: 1))
            let record = row.optionalString(at: 2).map {
                Original.record(
                    table: table, field: field, id: $0, subID: table == "stop_times" ? row.optionalString(at: 3) : nil)
            }
            return (record ?? .text(table: table, field: field, row.string(at: 4)), row.string(at: 5))
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// The cell of an unknown column, in the feed whose keys run from `?1` to `?2`.
    private static func extraCellSQL(named name: String) -> String {
        """
        json_extract(extra_cells, (SELECT '$[' || extra_index || ']' FROM _columns CROSS JOIN _files USING (file_key)
            WHERE column_key BETWEEN ?1 AND ?2 AND view_name = 'translations' AND name = '\(name)'))
        """
    }
}
