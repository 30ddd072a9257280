import TransitQuery

extension TransitDatabase {
    /// Runs one SQL statement that only reads.
    public func sql(_ query: SQLQuery) throws -> Answer<SQLRow> {
        try read { try UserSQL($0).answer(query) }
    }

    /// Runs one SQL statement that only reads.
    public func sql(_ query: SQLQuery) async throws -> Answer<SQLRow> {
        try await read { try UserSQL($0).answer(query) }
    }

    /// Hands over the rows of a SQL statement one at a time.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachRow(of query: SQLQuery, _ body: (SQLRow) throws -> Void) throws -> AnswerSummary {
        try read { try UserSQL($0).forEachRow(of: query, body) }
    }

    /// Hands over the rows of a SQL statement one at a time.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachRow(of query: SQLQuery, _ body: @escaping @Sendable (SQLRow) throws -> Void) async throws
        -> AnswerSummary
    {
        try await read { try UserSQL($0).forEachRow(of: query, body) }
    }

    /// Lists the columns of the tables that SQL can rely on, or of the one named.
    public func schema(table: String? = nil) throws -> Answer<SchemaColumn> {
        try read { try UserSQL($0).schema(table: table) }
    }

    /// Lists the columns of the tables that SQL can rely on, or of the one named.
    public func schema(table: String? = nil) async throws -> Answer<SchemaColumn> {
        try await read { try UserSQL($0).schema(table: table) }
    }
}

extension TransitDatabase {
    /// For a caller that needs the columns before the first row, or when there is none.
    package func withRows<Value>(of query: SQLQuery, _ body: (SQLCursor) throws -> Value) throws -> Value {
        try read { try UserSQL($0).withRows(of: query, body) }
    }
}
