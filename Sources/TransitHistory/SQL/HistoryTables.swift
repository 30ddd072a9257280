import TransitModel
import TransitQuery
import TransitSQLite
import TransitSystem

/// Puts the history before a user's SQL, as the temporary tables `stop_visits` and `recording_gaps`.
package struct HistoryTables {
    private static let visits: String = "stop_visits"
    private static let gaps: String = "recording_gaps"

    private let path: String
    private let schedule: Schedule
    private let cancellation: Cancellation

    private var database: Database { schedule.database }

    package init(at path: String, beside schedule: Schedule, cancellation: Cancellation) {
        self.path = path
        self.schedule = schedule
        self.cancellation = cancellation
    }

    /// Runs `body` with the tables that some SQL names, or for nil with both if anything is recorded.
    ///
    /// A feed's file or a table of the user's own under one of the names stays in sight.
    package func serve<Value>(namedIn sql: String?, _ body: () throws -> Value) throws -> Value {
        let words = sql?.lowercased().split { !$0.isLetter && $0 != "_" }
        let named: [String] = [Self.visits, Self.gaps].filter { words?.contains($0[...]) ?? true }
        let names = try named.filter {
            try database.fetchInt("SELECT 1 FROM main.sqlite_master WHERE name = ? COLLATE NOCASE", [$0]) == nil
        }
        guard !names.isEmpty else { return try body() }
        let reader = try HistoryFile.forReading(at: path, cancellation: cancellation).map(HistoryReader.init)
        guard reader != nil || sql != nil else { return try body() }
        if reader == nil { schedule.settings.onNote("Nothing has been recorded in \(path).") }

        let table = StopVisitsTable(from: reader)
        defer { for name in names { try? database.removeVirtualTable(named: name) } }
        if names.contains(Self.visits) { try database.addVirtualTable(table, named: Self.visits) }
        if names.contains(Self.gaps) { try addGaps(from: reader) }
        do {
            return try body()
        } catch {
            throw table.failure ?? error
        }
    }

    private func addGaps(from reader: HistoryReader?) throws {
        try database.executeStatements(
            """
            CREATE TEMP TABLE \(Self.gaps)(
                feed TEXT, source TEXT, reason TEXT, starts_at_unix INTEGER, ends_at_unix INTEGER, detail TEXT)
            """)
        guard let file = reader?.file else { return }
        let sql = """
            SELECT * FROM (
                SELECT name, NULL, 'not_recorded', ends_at AS start,
                    lead(starts_at) OVER (PARTITION BY feed_key ORDER BY starts_at) AS end, NULL
                FROM recorded_periods JOIN recorded_feeds USING (feed_key)
                UNION ALL SELECT NULL, source, reason, starts_at, ends_at, detail FROM recorded_outages)
            WHERE end IS NOT NULL ORDER BY start
            """
        for row in try file.read({ try file.database.fetchAll(sql) { (0..<6).map($0.value) } }) {
            try database.executeUpdate("INSERT INTO temp.\(Self.gaps) VALUES (?, ?, ?, ?, ?, ?)", .positional(row))
        }
    }
}
