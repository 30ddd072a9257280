import TransitStore

/// Values by the key of a row, each loaded once.
@usableFromInline
package final class KeyCache<Table, Value> {
    @usableFromInline var values: [Key<Table>: Value] = [:]

    package init() {}

    @inlinable
    package func value(for key: Key<Table>, load: () throws -> Value) rethrows -> Value {
        if let known = values[key] { return known }
        let loaded = try load()
        values[key] = loaded
        return loaded
    }
}
