import TestSupport

/// Prices rides by version 2 of fares, step by step as the reference words it. Each stop has at most one area.
struct NaiveFares {
    struct Ride: Hashable {
        let route: String
        let from: String
        let to: String
    }

    private static let blank: String = "∅"

    private let networks: [String: String]
    private let areas: [String: String]
    /// The network, the two areas, the product, the group and the priority.
    private let legRules: [[String]]
    /// The two groups and the product.
    private let transferRules: [[String]]
    private let hasPriorities: Bool

    init(_ test: TestDatabase) throws {
        func table(_ columns: String, of view: String) throws -> [[String]] {
            try test.rows("SELECT \(columns) FROM \(view)").map { $0.split(separator: "|").map(String.init) }
        }
        func pairs(_ rows: [[String]]) -> [String: String] {
            Dictionary(rows.map { ($0[0], $0[1]) }) { _, last in last }
        }
        networks = try pairs(
            table("route_id, network_id", of: "routes") + table("route_id, network_id", of: "route_networks"))
        areas = try pairs(table("stop_id, area_id", of: "stop_areas"))
        legRules = try table(
            "network_id, from_area_id, to_area_id, fare_product_id, leg_group_id, rule_priority", of: "fare_leg_rules")
        transferRules = try table("from_leg_group_id, to_leg_group_id, fare_product_id", of: "fare_transfer_rules")
        hasPriorities = try !test.rows("SELECT 1 FROM _columns WHERE name = 'rule_priority'").isEmpty
    }

    func products(for ride: Ride) -> Set<String> {
        Set(rules(for: ride).map { $0[3] })
    }

    func transferProducts(from first: Ride, to second: Ride) -> Set<String> {
        let (before, after) = (rules(for: first).map { $0[4] }, rules(for: second).map { $0[4] })
        let matches = before.flatMap { from in after.flatMap { Self.matching([from, $0], among: transferRules) } }
        return Set(matches.map { $0[2] })
    }

    private func rules(for ride: Ride) -> [[String]] {
        let ids = [networks[ride.route], areas[ride.from], areas[ride.to]].map { $0 ?? Self.blank }
        guard hasPriorities else { return Self.matching(ids, among: legRules) }
        let matches = legRules.filter { rule in zip(rule, ids).allSatisfy { $0 == $1 || $0 == Self.blank } }
        let highest = matches.map { Int($0[5]) ?? 0 }.max()
        return matches.filter { Int($0[5]) ?? 0 == highest }
    }

    /// A blank stands for each id that its column does not list.
    private static func matching(_ ids: [String], among rules: [[String]]) -> [[String]] {
        let cells = ids.enumerated().map { column, id in rules.contains { $0[column] == id } ? id : blank }
        return rules.filter { $0.starts(with: cells) }
    }
}
