/// Values for a statement's parameters: `[1, "a", nil]` for `?`, or `["id": 1]` for `:id`.
package enum Arguments: Sendable, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    case positional([SQLiteValue])
    /// Names come without their prefix. One that the statement lacks is passed over, so that SQL put together from
    /// optional clauses can share one list; a parameter without a value is an error.
    case named([(name: String, value: SQLiteValue)])

    package init(arrayLiteral values: (any SQLiteBindable)?...) {
        self = .positional(values.map { $0?.sqliteValue ?? .null })
    }

    package init(dictionaryLiteral pairs: (String, (any SQLiteBindable)?)...) {
        self = .named(pairs.map { ($0, $1?.sqliteValue ?? .null) })
    }
}
