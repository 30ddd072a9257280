import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

enum SQLCommand: Command {
    static let name: String = "sql"

    private static let longestQuery: Int = 16 << 20
    private static let parameter: Option = Option(
        "param", "NAME=VALUE", "A value for :NAME in the query", occurrence: .repeated)
    private static let explain: Option = Option("explain", "Show the query plan in place of the rows")

    static var usage: Usage {
        Usage(
            summary: "Run a read-only SQL query",
            discussion: [
                """
                `transit schema` lists the tables, and stop_visits has what `transit record` saw. A query may call \
                distance_m(lat1, lon1, lat2, lon2) and fold(text). On a map, columns such as stop_lat and stop_lon \
                make each row a point, and a column named geometry may hold any geometry as GeoJSON.
                """
            ],
            operands: [Operand("QUERY", "One statement, or - to read it from standard input")],
            options: [parameter, explain, .history, .limit, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("sql 'SELECT route_id, count(*) FROM trips GROUP BY 1' --format csv", "Trips on each route"),
                Example("sql 'SELECT * FROM stop_times WHERE trip_id = :trip' --param trip=1042", "One trip's rows"),
                Example("sql - < report.sql", "A query from a file"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = SQLQuery(try text(of: arguments.operand), parameters: try parameters(in: arguments))
        query.explainsPlan = arguments.has(explain)
        let limit = try arguments.rowLimit()
        let count = try context.database.withRows(of: query) { cursor in
            try context.stream(layout(of: cursor.columns, isPlan: query.explainsPlan, format: context.format)) { emit in
                var count = 0
                while count < limit, let row = try cursor.next() {
                    try emit(row)
                    count += 1
                }
                return count
            }
        }
        try context.conclude(
            AnswerSummary(rowCount: count, isTruncated: false, hint: count == 0 ? "no row was selected" : nil))
    }

    private static func text(of operand: String) throws -> String {
        guard operand == "-" else { return operand }
        guard let bytes = try File(duplicating: STDIN_FILENO, name: "standard input").readAll(limit: longestQuery)
        else { throw TransitError(.limitExceeded, "the SQL is longer than the limit of \(longestQuery >> 20) MiB") }
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func parameters(in arguments: Arguments) throws -> [String: SQLValue] {
        let pairs = try arguments.texts(parameter).map { text in
            guard case (let name, let value?) = text.cut(at: "="), !name.isEmpty else {
                throw UsageError("--param takes NAME=VALUE, not '\(text)'")
            }
            return (String(name.drop { $0 == ":" }), SQLValue(guessingTypeOf: value))
        }
        return Dictionary(pairs) { _, last in last }
    }

    private static func layout(of columns: [String], isPlan: Bool, format: Format) throws -> Layout<SQLRow> {
        var layout = Layout.sql(columns: columns)
        if format.isMap, let column = Layout.geometryColumn(among: columns) {
            try layout.takeGeometry(fromColumn: column)
            return layout
        }
        guard !format.isMap || Layout.position(among: columns) != nil else {
            let pairs = Layout.positionColumns.map { "\($0.latitude), \($0.longitude)" }
            throw UsageError(
                "the rows have no position to put on a map",
                advice: [
                    "Select one of these pairs of columns: \(pairs.joined(separator: "; ")).",
                    "Or select GeoJSON text as a column named geometry.",
                ])
        }
        if isPlan { layout.view = { steps, _ in Layout.planLines(steps) } }
        return layout
    }
}
