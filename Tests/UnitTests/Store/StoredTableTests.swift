import Testing
import TransitModel
import TransitSQLite
import TransitStore

/// A field that is added to the table of GTFS's fields needs a migration too, and fails here until it has one.
struct StoredTableTests {
    let database: Database

    init() throws {
        database = try Database(path: nil)
        try Store.migrator.migrate(database, at: "memory")
    }

    func types(in table: String) throws -> [String: String] {
        let columns = try database.fetchAll("SELECT name, type FROM pragma_table_info(?)", [table]) {
            ($0.string(at: 0), $0.string(at: 1))
        }
        return Dictionary(uniqueKeysWithValues: columns)
    }

    @Test func eachTableHasTheColumnsThatTheMigrationsMake() throws {
        for table in StoredTable.all {
            #expect(try types(in: table.name).keys.sorted() == table.columns.sorted(), "\(table.name)")
        }
    }

    @Test func everyTableOfFeedsRowsIsListed() throws {
        let made = try database.fetchAll(
            """
            SELECT name FROM sqlite_master
            WHERE type = 'table' AND name GLOB '_*' AND name NOT GLOB '_stop_boxes*' AND name NOT GLOB '_stop_search*'
            """
        ) { $0.string(at: 0) }
        let others = [
            "_backdrop", "_feeds", "_numbers", "_place_names", "_place_totals", "_place_words", "_places",
            "_realtime_sources", "_saved_stops", "_street_ends", "_street_tiles", "_streets", "_views",
        ]
        #expect(made.sorted() == (StoredTable.all.map(\.name) + others).sorted())
    }

    @Test func eachFieldIsStoredAsItsKind() throws {
        let rowFiles = GTFSFile.all.compactMap { file in
            StoredTable.holdingRows(of: file).map { ($0.name, file.fields) }
        }
        for (table, fields) in rowFiles + [("_pattern_stops", PatternStopsTable.storedFields)] {
            let stored = try types(in: table)
            for field in fields {
                let type =
                    switch field.kind {
                    case .text, .time, .amount: "TEXT"
                    case .integer, .date: "INTEGER"
                    case .real: "REAL"
                    }
                #expect(stored[field.name] == type, "\(table).\(field.name)")
            }
        }
    }
}
