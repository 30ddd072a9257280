import TransitModel
import TransitStore

/// Reads transfers.txt a stop, a trip or a pattern at a time.
final class TransferRuleLoader {
    /// The rules between two stops.
    struct RulesOfChange {
        /// Those that name no trip on their near side.
        var applied: [AppliedRule] = []
        /// Whether there are others.
        var namesNearTrips: Bool = false
    }

    private struct RuleEnd: Hashable {
        let trip: TripKey
        let stop: StopKey

    }

    private let table: TransfersTable
    /// Most feeds have no rules, and most rules name no trip. Knowing that saves a query for each stop or pattern.
    let namesStops: Bool
    let namesTrips: Bool
    private var atStop: Directed<[StopKey: [TransferRule]]> = Directed { _ in [:] }
    private var knownFarStops: Directed<[StopKey: [StopKey]]> = Directed { _ in [:] }
    private var ofTrip: Directed<[RuleEnd: [TransferRule]]> = Directed { _ in [:] }
    private var knownToNameVehicles: Directed<[StopKey: Bool]> = Directed { _ in [:] }

    init(table: TransfersTable) throws {
        (namesStops, namesTrips) = try (table.namesStops(), table.namesTrips())
        self.table = table
    }

    /// By the stop that they lead to. A hub may have thousands that name a trip on their near side, so of those it
    /// reads only where they lead.
    func appliedRules(at stop: RoutingStop, going direction: Direction, among stops: StopLoader) throws
        -> [StopIndex: RulesOfChange]
    {
        guard stop.hasRules else { return [:] }
        var all: [StopIndex: RulesOfChange] = [:]
        for near in stop.ruleEnds {
            for rule in try rules(at: near.key, going: direction) {
                for far in try stops.covered(by: rule.farStop) {
                    let applied = AppliedRule(rule: rule, exactEnds: near.exactEnds + far.exactEnds)
                    all[far.stop, default: RulesOfChange()].applied.append(applied)
                }
            }
            for key in try farStopsOfTrips(at: near.key, going: direction) {
                for far in try stops.covered(by: key) { all[far.stop, default: RulesOfChange()].namesNearTrips = true }
            }
        }
        return all
    }

    /// Those that name one trip on their near side, by the stop that they lead to.
    func appliedRules(naming trip: TripKey, at stop: RoutingStop, going direction: Direction, among stops: StopLoader)
        throws -> [StopIndex: [AppliedRule]]
    {
        var all: [StopIndex: [AppliedRule]] = [:]
        for near in stop.ruleEnds {
            for rule in try rules(at: RuleEnd(trip: trip, stop: near.key), going: direction) {
                for far in try stops.covered(by: rule.farStop) {
                    all[far.stop, default: []].append(
                        AppliedRule(rule: rule, exactEnds: near.exactEnds + far.exactEnds))
                }
            }
        }
        return all
    }

    /// Whether the changes from a stop depend on the vehicle that a search came by.
    func tellVehiclesApart(at stop: RoutingStop, going direction: Direction) throws -> Bool {
        try stop.hasRules && stop.ruleEnds.contains { try namesVehicles(at: $0.key, going: direction) }
    }

    /// Those whose near end is exactly this stop or station, with no trip.
    private func rules(at key: StopKey, going direction: Direction) throws -> [TransferRule] {
        let rules = try atStop[direction][key] ?? table.rules(direction.nearSide, stop: key)
        atStop[direction][key] = rules
        return rules
    }

    private func rules(at end: RuleEnd, going direction: Direction) throws -> [TransferRule] {
        guard try !farStopsOfTrips(at: end.stop, going: direction).isEmpty else { return [] }
        let rules = try ofTrip[direction][end] ?? table.rules(direction.nearSide, stop: end.stop, trip: end.trip)
        ofTrip[direction][end] = rules
        return rules
    }

    private func farStopsOfTrips(at key: StopKey, going direction: Direction) throws -> [StopKey] {
        guard namesTrips else { return [] }
        let stops =
            try knownFarStops[direction][key] ?? table.farStopsOfTripRules(direction.nearSide, stop: key)
        knownFarStops[direction][key] = stops
        return stops
    }

    private func namesVehicles(at key: StopKey, going direction: Direction) throws -> Bool {
        guard namesTrips else {
            return try rules(at: key, going: direction).contains { $0.near != .any }
        }
        let answer = try knownToNameVehicles[direction][key] ?? table.namesVehicles(direction.nearSide, stop: key)
        knownToNameVehicles[direction][key] = answer
        return answer
    }
}

extension RoutingStop {
    /// What a rule may name to be about it. A rule about a station is about each of its platforms.
    fileprivate var ruleEnds: [(key: StopKey, exactEnds: Int)] {
        [(key, 1)] + (stationKey.map { [($0, 0)] } ?? [])
    }
}

extension StopLoader {
    /// The stops that a rule covers by naming this one: itself, and any platforms of it.
    fileprivate func covered(by key: StopKey) throws -> [(stop: StopIndex, exactEnds: Int)] {
        try [(index(of: key), 1)] + platforms(of: key).map { ($0, 0) }
    }
}

extension Direction {
    var nearSide: TransfersTable.Side { self == .forward ? .from : .to }
}
