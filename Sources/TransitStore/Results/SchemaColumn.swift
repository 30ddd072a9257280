import TransitModel

/// A column of one of the database's stable tables.
public struct SchemaColumn: Sendable, Equatable, ResultRow {
    /// The table's name.
    public var table: String
    /// The column's name.
    public var name: String
    /// `TEXT`, `INTEGER` or `REAL`.
    public var type: String

    /// Makes one by hand, for a preview or a test.
    public init(table: String, name: String, type: String) {
        self.table = table
        self.name = name
        self.type = type
    }

    package static let fields: FieldList<SchemaColumn> = [
        .field("table") { $0.table },
        .field("column") { $0.name },
        .field("type") { $0.type },
    ]
}

extension SchemaColumn: Identifiable {
    public var id: ResultID { ResultID(table, name) }
}
