import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// The rows of a SQL statement. It cannot be copied, since it holds only inside `withRows`.
public struct SQLCursor: ~Copyable {
    /// Their names, as in `SQLRow`.
    public let columns: [String]
    fileprivate let rows: ResultSet

    /// Nil at the end.
    public func next() throws -> SQLRow? {
        guard try rows.next() else { return nil }
        return SQLRow(columns: columns, values: columns.indices.map { SQLValue(rows.value(at: $0)) })
    }
}

/// Tables whose rows are not in the database.
package protocol OutsideTables {
    /// Runs `body` with those of them that some SQL names, or for nil with all that there are.
    func serve<Value>(namedIn sql: String?, _ body: () throws -> Value) throws -> Value
}

/// Runs SQL that a user wrote, and describes the tables that it can rely on.
package struct UserSQL {
    private let schedule: Schedule
    private let outside: any OutsideTables

    package init(_ schedule: Schedule, with outside: any OutsideTables) {
        self.schedule = schedule
        self.outside = outside
    }

    package func schema(table wanted: String?) throws -> Answer<SchemaColumn> {
        try outside.serve(namedIn: nil) {
            try Views.withCurrent(in: schedule.database, format: schedule.format) { try columns(ofTable: wanted) }
        }
    }

    private func columns(ofTable wanted: String?) throws -> Answer<SchemaColumn> {
        let views = schedule.tables.views
        let names = try views.names().filter { wanted == nil || $0 == wanted?.lowercased() }
        if let wanted, names.isEmpty {
            throw TransitError(
                .notFound, "there is no stable table named \"\(wanted)\"",
                advice: "List them all: \(action: .listTables)")
        }
        return Answer(try names.flatMap(views.columns), limit: nil) {
            "there are no tables yet; try: \(action: .importFeed)"
        }
    }

    package func answer(_ query: SQLQuery) throws -> Answer<SQLRow> {
        var rows: [SQLRow] = []
        let summary = try forEachRow(of: query) { rows.append($0) }
        return Answer(rows: rows, hint: summary.hint)
    }

    package func forEachRow(of query: SQLQuery, _ body: (SQLRow) throws -> Void) throws -> AnswerSummary {
        try withRows(of: query) { cursor in
            var count = 0
            while let row = try cursor.next() {
                try body(row)
                count += 1
            }
            return AnswerSummary(rowCount: count, isTruncated: false, hint: count == 0 ? "no row was selected" : nil)
        }
    }

    package func withRows<Value>(of query: SQLQuery, _ body: (borrowing SQLCursor) throws -> Value) throws -> Value {
        // SQLite would take it for the end of the statement.
        guard !query.text.utf8.contains(0) else { throw TransitError(.invalidInput, "the SQL has a NUL character") }
        try addFunctions()
        return try outside.serve(namedIn: query.text) {
            try UnpackedViews.serve(query.text, query.arguments, in: schedule.database) { served in
                try Views.withCurrent(in: schedule.database, format: schedule.format, served: served) {
                    try run(query, body)
                }
            }
        }
    }

    private func addFunctions() throws {
        try schedule.database.addFunction(named: "distance_m", argumentCount: 4) { arguments in
            guard !(0..<4).contains(where: arguments.isNull) else { return .null }
            let start = Coordinate(latitude: arguments.double(at: 0), longitude: arguments.double(at: 1))
            let end = Coordinate(latitude: arguments.double(at: 2), longitude: arguments.double(at: 3))
            return start.isValid && end.isValid ? .real(start.distance(to: end)) : .null
        }
        try schedule.database.addFunction(named: "fold", argumentCount: 1) { arguments in
            guard !arguments.isNull(at: 0) else { return .null }
            return .text(NameFolding.words(in: arguments.string(at: 0)).joined(separator: " "))
        }
    }

    private func run<Value>(_ query: SQLQuery, _ body: (borrowing SQLCursor) throws -> Value) throws -> Value {
        do {
            let rows = try schedule.database.executeReadOnlyQuery(
                (query.explainsPlan ? "EXPLAIN QUERY PLAN " : "") + query.text, query.arguments)
            defer { rows.close() }
            return try body(SQLCursor(columns: Self.distinct(rows.columnNames), rows: rows))
        } catch let error as SQLiteError {
            throw Self.blamingTheSQL(for: error) ?? error
        }
    }

    /// Nil is for an error that is about the file, and not the SQL.
    private static func blamingTheSQL(for error: SQLiteError) -> (any Error)? {
        switch error.kind {
        case .denied, .readOnly:
            TransitError(
                .invalidInput, "this SQL would write, attach a file or change a setting, and only reading is allowed",
                advice: "To add tables of your own, open the database in the sqlite3 shell.")
        case .misuse:
            TransitError(
                .invalidInput, "cannot run the SQL: \(error.message)",
                advice:
                    "Give one statement, "
                    + "and a value for each :name in it with \(setting: .parameters, placeholder: "name=value")."
            )
        case .other:
            TransitError(
                .invalidInput, "cannot run the SQL: \(error.message)",
                advice: error.message.hasPrefix("no such")
                    ? ["List the tables and their columns: \(action: .listTables)"] : [])
        default:
            nil
        }
    }

    /// Makes names differ, since a JSON object would lose a column whose name repeats.
    private static func distinct(_ names: [String]) -> [String] {
        var seen: Set<String> = []
        var taken = Set(names)
        return names.map { name in
            guard !seen.insert(name).inserted else { return name }
            var number = 2
            while !taken.insert("\(name)_\(number)").inserted { number += 1 }
            return "\(name)_\(number)"
        }
    }
}

extension SQLQuery {
    fileprivate var arguments: Arguments { .named(parameters.map { ($0, $1.sqliteValue) }) }
}

extension SQLValue {
    fileprivate init(_ value: SQLiteValue) {
        self =
            switch value {
            case .null: .null
            case .integer(let number): .integer(number)
            case .real(let number): .real(number)
            case .text(let text): .text(text)
            case .blob(let bytes): .blob(bytes)
            }
    }

    fileprivate var sqliteValue: SQLiteValue {
        switch self {
        case .null: .null
        case .integer(let number): .integer(number)
        case .real(let number): .real(number)
        case .text(let text): .text(text)
        case .blob(let bytes): .blob(bytes)
        }
    }
}
