import TransitModel
import TransitQuery
import TransitStore

/// The schedule in the shape that a search wants. Each part is read when a search first asks for it, so a journey in
/// one town does not read the next, and no answer depends on what was read before.
final class Network {
    /// What decides a network's stops and lines.
    struct Identity: Equatable {
        let keys: KeyRange
        let modes: [Mode]
        let usesWheelchair: Bool
    }

    let identity: Identity
    let stops: StopLoader
    let rules: TransferRuleLoader
    /// With no changes laid over them.
    let lines: LineTable

    private unowned let schedule: Schedule
    private let scope: FeedScope
    private var knownOutline: NetworkOutline?
    private var footpaths: Recent<FootpathLoader> = Recent(capacity: 4)

    init(_ identity: Identity, scope: FeedScope, schedule: Schedule) throws {
        self.identity = identity
        self.schedule = schedule
        self.scope = scope
        stops = try StopLoader(scope: scope, schedule: schedule)
        rules = try TransferRuleLoader(table: schedule.tables.transfers)
        lines = LineTable(
            filter: try TripFilter(modes: identity.modes, in: scope, of: schedule),
            usesWheelchair: identity.usesWheelchair, stops: stops, rules: rules, schedule: schedule)
    }

    /// Each way of walking has its own footpaths, and all share the lines.
    func footpaths(for settings: WalkSettings) throws -> FootpathLoader {
        try footpaths.first {
            $0.settings == settings
        } orMake: {
            try FootpathLoader(settings: settings, stops: stops, rules: rules, schedule: schedule)
        }
    }

    func outline() throws -> NetworkOutline {
        let outline = try knownOutline ?? NetworkOutline(scope: scope, schedule: schedule)
        knownOutline = outline
        return outline
    }
}

/// The networks of one schedule's last queries. One query at a time uses it, and it goes when the data changes.
final class NetworkCache {
    var networks: Recent<Network> = Recent(capacity: 4)
}

/// The few values that were used last.
struct Recent<Value> {
    let capacity: Int
    private var values: [Value] = []

    init(capacity: Int) {
        self.capacity = capacity
    }

    mutating func first(where fits: (Value) -> Bool, orMake make: () throws -> Value) rethrows -> Value {
        let value = try values.firstIndex(where: fits).map { values.remove(at: $0) } ?? make()
        values = values.suffix(capacity - 1) + [value]
        return value
    }

    mutating func removeAll() {
        values = []
    }
}
