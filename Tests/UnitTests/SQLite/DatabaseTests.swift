import TestSupport
import Testing
import TransitSQLite

struct DatabaseTests {
    let database: Database

    init() throws {
        database = try Database(path: nil)
        try database.executeStatements("CREATE TABLE t(a UNIQUE, b)")
    }

    func stored() throws -> [SQLiteValue] {
        try database.fetchAll("SELECT a FROM t ORDER BY rowid") { $0.value(at: 0) }
    }

    @Test func everyKindOfValueComesBack() throws {
        let values: [SQLiteValue] = [
            .null, .integer(.min), .real(0.1), .text(""), .text("a\0é"), .blob([]), .blob([0, 255]),
        ]
        for value in values { #expect(try database.executeUpdate("INSERT INTO t(a) VALUES (?)", [value]) == 1) }
        #expect(try stored() == values)
    }

    @Test func bindsByName() throws {
        let rows = try database.executeQuery(
            "SELECT :b AS Second, :a AS first, :a + 1", ["a": 1, "b": nil, "spare": 3])
        #expect(try rows.next())
        #expect(rows.columnNames.prefix(2) == ["Second", "first"] && rows.int(at: 1) == 1)
        #expect(rows.optionalInt(at: 0) == nil && rows.int(at: 2) == 2)
        #expect(try !rows.next() && !rows.next())
    }

    @Test(
        arguments: [
            ("SELECT ?, ?", [1]), ("SELECT :a", ["b": 1]), ("SELECT 1; SELECT 2", []), (" ", []),
        ] as [(String, Arguments)])
    func refusesMisuse(sql: String, arguments: Arguments) {
        #expect(#expect(throws: SQLiteError.self) { try database.executeUpdate(sql, arguments) }?.kind == .misuse)
    }

    @Test func anErrorCarriesCodeMessageAndSQL() throws {
        let sql = "INSERT INTO t(a) VALUES (1)"
        try database.executeUpdate(sql)
        let error = try #require(throws: SQLiteError.self) { try database.executeUpdate(sql) }
        #expect(error.code == 2067 && error.message == "UNIQUE constraint failed: t.a" && error.sql == sql)
    }

    @Test func aCachedStatementIsNeverSharedByTwoOpenResults() throws {
        let sql = "SELECT ? UNION ALL SELECT 0"
        let outer = try database.executeQuery(sql, [1])
        #expect(try outer.next())
        #expect(try database.fetchInt(sql, [2]) == 2)
        #expect(outer.int(at: 0) == 1 && database.hasOpenResultSets)
        outer.close()
        #expect(database.cachedSQL == [sql] && !database.hasOpenResultSets)
    }

    @Test func customFunctionsReturnValuesAndErrors() throws {
        try database.addFunction(named: "twice", argumentCount: 1) {
            guard !$0.isNull(at: 0) else { throw SQLiteError.misuse("needs a number") }
            return .integer(2 * $0.int(at: 0))
        }
        #expect(try database.fetchInt("SELECT twice(21)") == 42)
        let error = #expect(throws: SQLiteError.self) { try database.fetchInt("SELECT twice(NULL)") }
        #expect(error?.message.contains("needs a number") == true)
    }

    @Test func anEndlessQueryIsInterrupted() {
        var checks = 0
        database.interrupt {
            checks += 1
            return checks > 3
        }
        let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
        #expect(#expect(throws: SQLiteError.self) { try database.fetchInt(endless) }?.kind == .interrupted)
    }

    @Test(arguments: [0, 1, 31, 32, 33, 100])
    func insertsABatchOfAnySize(count: Int) throws {
        var batch = RowBatch(columnCount: 2)
        for index in 0..<count {
            batch.append(.text(String(repeating: "x", count: index)))
            batch.append(index)
        }
        try database.insert(batch, into: "t(a, b)")
        #expect(try stored() == (0..<count).map { .text(String(repeating: "x", count: $0)) })
    }

    @Test(arguments: ["DELETE FROM t", "ATTACH 'x' AS x", "PRAGMA query_only = 0", "BEGIN", "VACUUM INTO 'x'"])
    func untrustedSQLOnlyReads(sql: String) {
        #expect(#expect(throws: SQLiteError.self) { try database.executeReadOnlyQuery(sql) }?.kind == .denied)
    }

    @Test func quotingSurvivesACombiningMark() throws {
        let text = "a'\u{301}\"\u{301}; --"
        let rows = try database.executeQuery("SELECT \(SQL.literal(text)) AS \(SQL.identifier(text))")
        #expect(try rows.next() && rows.string(at: 0) == text && rows.columnNames == [text])
    }

    @Test func aPathIsNeverAURI() {
        #expect(Database.literalFileName("file:x?mode=memory") == "./file:x?mode=memory")
        #expect(Database.literalFileName(":memory:") == "./:memory:")
    }
}
