import TransitStore

/// Patterns by key, and their calls.
package struct PatternCatalog {
    private let tables: Tables
    private let routes: RouteCatalog
    private let cache: KeyCache<PatternsTable, Pattern> = KeyCache()

    init(tables: Tables, routes: RouteCatalog) {
        self.tables = tables
        self.routes = routes
    }

    package subscript(key: PatternKey) -> Pattern {
        get throws { try cache.value(for: key) { try tables.patterns.pattern(key) { try routes[$0] } } }
    }

    package func patterns(of route: StoredRoute) throws -> [Pattern] {
        try tables.patterns.keys(ofRoute: route.key).map { try self[$0] }
    }

    /// The calls at exactly this stop, not at its platforms.
    package func calls(atStop key: StopKey) throws -> [PatternStop] {
        try tables.patternStops.calls(atStop: key) { try self[$0] }
    }

    /// One call for each position, in order.
    package func calls(of pattern: Pattern) throws -> [PatternStop] {
        try tables.patternStops.calls(of: pattern)
    }
}
