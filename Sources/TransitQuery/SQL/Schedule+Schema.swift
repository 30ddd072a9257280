import TransitModel
import TransitSQLite

extension Schedule {
    package func schema(table wanted: String?) throws -> Answer<SchemaColumn> {
        let all = try database.fetchAll("SELECT name FROM _views ORDER BY name") { $0.string(at: 0) }
        let tables = all.filter { wanted == nil || $0 == wanted?.lowercased() }
        if let wanted, tables.isEmpty {
            throw TransitError(
                .notFound, "there is no stable table named \"\(wanted)\"", advice: "List them all: transit schema")
        }
        let columns = try tables.flatMap { table in
            try database.fetchAll("SELECT name, type FROM pragma_table_info(?)", [table]) { row in
                let name = row.string(at: 0)
                return SchemaColumn(
                    table: table, name: name, type: Self.type(of: name, in: table, declared: row.string(at: 1)))
            }
        }
        return Answer(columns, limit: nil) { "there are no tables yet; try: transit import feed.zip" }
    }

    /// SQLite declares no type, or a vague one, for a column that a view computes.
    private static func type(of column: String, in table: String, declared: String) -> String {
        switch GTFSFile.named(table)?.fields.first(where: { $0.name == column })?.kind {
        case .text, .time: return "TEXT"
        case .integer, .date: return "INTEGER"
        case .real, .amount: return "REAL"
        case nil:
            let computed = [
                "stop_times.arrival_seconds", "stop_times.departure_seconds", "service_days.date",
                "trip_starts.direction_id", "trip_starts.departure_seconds",
            ]
            return computed.contains("\(table).\(column)") ? "INTEGER" : declared == "REAL" ? declared : "TEXT"
        }
    }
}
