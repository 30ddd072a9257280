/// One SQL statement that only reads. It may call `distance_m(lat1, lon1, lat2, lon2)` and `fold(text)`.
public struct SQLQuery: Sendable, Equatable {
    /// The statement.
    public var text: String
    /// A value for each `:name` in it, by the name without its colon.
    public var parameters: [String: SQLValue]
    /// Gives SQLite's query plan in place of the rows.
    public var explainsPlan: Bool = false

    /// Makes a query.
    public init(_ text: String, parameters: [String: SQLValue] = [:]) {
        self.text = text
        self.parameters = parameters
    }
}
