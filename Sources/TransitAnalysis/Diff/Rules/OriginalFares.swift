import TransitModel
import TransitSystem

/// One release's fares of version 1, as what rides cost. A fare that names no zone has a rule for each route on which it
/// holds, whether the feed says so by the route, by the agency or by giving it no rules.
struct OriginalFares {
    private struct FareTerms: Hashable {
        /// Nil where it is for all routes.
        let agencyID: String?
        let owner: [RuleCondition]
        let terms: [String?]
    }

    private static let columns: [RuleColumn] = [
        ("route_id", "on route", .route), ("origin_id", "from zone", .zone), ("destination_id", "to zone", .zone),
    ]

    private(set) var rules: [ComparedRule] = []
    /// The fares with no rules that hold nowhere, since others cover every route. They are often a child's or a senior's.
    private(set) var idleFares: [ComparedRule] = []

    /// `namesAgencies` is false where neither release has more than one.
    init(in files: RuleFiles, vocabulary: SubjectNumbers, namesAgencies: Bool, cancellation: Cancellation) throws {
        let rowsByFare = files.rows(of: .fareRules, by: "fare_id")
        let agencies = files.rows(of: .agency, by: "agency_id")
        let onlyAgency: RuleRow? = files[.agency].count == 1 ? files[.agency][0] : nil
        let routesByAgency = Self.routesByAgency(in: files, vocabulary: vocabulary)
        var (pricedRoutes, zonedRoutes, zonedAgencies) = (Set<Int>(), Set<Int>(), Set<String?>())
        var unruled: [FareTerms] = []
        for row in files[.fareAttributes] {
            let agency: RuleRow? = onlyAgency ?? agencies[row["agency_id"]]?.first
            let owner: Int? = namesAgencies ? vocabulary[.agency, agency?["agency_name"]] : nil
            let fare = FareTerms(
                agencyID: files[.agency].count > 1 ? row["agency_id"] : nil,
                owner: owner.map { [RuleCondition(wording: "with", subject: $0)] } ?? [], terms: Self.terms(of: row))
            guard let rows = rowsByFare[row["fare_id"]] else {
                unruled.append(fare)
                continue
            }
            // Rows that differ only in `contains_id` are one rule.
            for rule in rows.grouped(by: { row in Self.columns.map { row[$0.name] } }) {
                try cancellation.check()
                guard let scope = Self.scope(of: rule, vocabulary: vocabulary) else { continue }
                let route: Int? = vocabulary[.route, rule[0]["route_id"]]
                if scope.count == (route == nil ? 0 : 1) {
                    let routes: [Int] = route.map { [$0] } ?? routesByAgency[fare.agencyID] ?? []
                    rules += routes.map { Self.rule(onRoute: $0, terms: fare.terms) }
                    pricedRoutes.formUnion(routes)
                } else {
                    rules.append(ComparedRule(.fareAttributes, fare.owner + scope, terms: fare.terms))
                    if let route { zonedRoutes.insert(route) } else { zonedAgencies.insert(fare.agencyID) }
                }
            }
        }
        zonedRoutes.formUnion(zonedAgencies.flatMap { routesByAgency[$0] ?? [] })
        // A fare with no rules holds only for rides that no fare with rules covers.
        for fare in unruled.uniqued() {
            try cancellation.check()
            let routes = routesByAgency[fare.agencyID, default: []].filter { !pricedRoutes.contains($0) }
            rules += routes.map {
                Self.rule(onRoute: $0, terms: fare.terms + [zonedRoutes.contains($0) ? "if no zone's fare holds" : nil])
            }
            guard routes.isEmpty else { continue }
            let scope = fare.owner + [RuleCondition(wording: "a fare with no rules that no ride needs")]
            idleFares.append(ComparedRule(.fareAttributes, scope, terms: fare.terms))
        }
    }

    /// The numbers of each agency's routes, and under nil those of all.
    private static func routesByAgency(in files: RuleFiles, vocabulary: SubjectNumbers) -> [String?: [Int]] {
        var routes: [String?: [Int]] = [:]
        for row in files[.routes] {
            guard let route = vocabulary[.route, row["route_id"]] else { continue }
            routes[nil, default: []].append(route)
            if let agency = row["agency_id"] ?? files[.agency].first?["agency_id"] {
                routes[agency, default: []].append(route)
            }
        }
        return routes
    }

    private static func rule(onRoute route: Int, terms: [String?]) -> ComparedRule {
        ComparedRule(.fareAttributes, [RuleCondition(wording: columns[0].wording, subject: route)], terms: terms)
    }

    private static func scope(of rows: [RuleRow], vocabulary: SubjectNumbers) -> [RuleCondition]? {
        let passed: [Int?] = rows.compactMap { $0["contains_id"] }.map { vocabulary[.zone, $0] }
        guard !passed.contains(nil), let ends = vocabulary.conditions(of: rows[0], in: columns) else { return nil }
        return ends + passed.compactMap { $0 }.sorted().map { RuleCondition(wording: "through zone", subject: $0) }
    }

    private static func terms(of fare: RuleRow) -> [String?] {
        let transfers = fare["transfers"].map {
            $0 == "0" ? "no transfers" : $0 == "1" ? "1 transfer" : "\($0) transfers"
        }
        return [
            FareReader.money(fare["price"], in: fare["currency_type"]),
            fare["payment_method"] == "1" ? "paid before boarding" : "paid on board", transfers ?? "any transfers",
            fare["transfer_duration"].map { "valid for \(ComparedRule.duration($0))" },
        ]
    }
}
