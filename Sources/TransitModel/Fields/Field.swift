/// One named value of a row: a key of JSON, and a column of CSV.
package struct Field<Row> {
    package let name: String
    package let value: (Row) -> Datum

    /// Pass a closure, not a key path: key paths are built at run time, at a cost to start-up.
    @inline(__always)
    package init(_ name: String, _ value: @escaping (Row) -> some DatumConvertible) {
        self.name = name
        self.value = { value($0).datum }
    }

    /// The same field for a larger row, read from the given part of it. It is null where that part is nil.
    package func reading<Outer>(_ part: @escaping (Outer) -> Row?) -> Field<Outer> {
        Field<Outer>(name) { part($0).map(value) }
    }
}

extension Datum {
    /// A row as a nested object.
    package init<Row>(_ row: Row, fields: [Field<Row>]) {
        self = .object(fields.map { ($0.name, $0.value(row)) })
    }
}

extension Field {
    /// A time as text and, beside it, as Unix time, since jq cannot read offsets.
    package static func time(_ name: String, _ value: @escaping (Row) -> Timestamp?) -> [Field] {
        [Field(name) { value($0)?.description }, Field(name + "_unix") { value($0)?.unixTime }]
    }
}
