import TransitModel
import TransitQuery
import TransitSQLite

extension Cutter {
    /// fare_attributes.txt and fare_rules.txt.
    func keepOriginalFares() throws {
        func isGone(_ column: String, of row: Row, as kind: IDKind) -> Bool {
            row.text(column).map { !ids.has($0, as: kind) } ?? false
        }
        let scope = ["fare_id", "route_id", "origin_id", "destination_id"]
        func isWithinCut(_ rule: Row) -> Bool {
            !isGone("route_id", of: rule, as: .route) && !isGone("origin_id", of: rule, as: .zone)
                && !isGone("destination_id", of: rule, as: .zone)
        }
        var (withRules, forAll) = (Set<ExactText?>(), Set<ExactText?>())
        var (applying, impossible) = (Set<[ExactText?]>(), Set<[ExactText?]>())
        try source.forEachRow(of: GTFSFile.fareRules.name, columns: scope + ["contains_id"]) { rule in
            withRules.insert(rule.text("fare_id"))
            guard isWithinCut(rule) else { return }
            // A rule that names nothing says no more than having no rule does.
            guard rule.cells.dropFirst().contains(where: { $0 != .null }) else {
                forAll.insert(rule.text("fare_id"))
                return
            }
            // Rules that differ only in what they contain are for journeys through all those zones. Less one, they
            // would be for other journeys.
            let journeys = scope.map(rule.text)
            if isGone("contains_id", of: rule, as: .zone) {
                impossible.insert(journeys)
            } else {
                applying.insert(journeys)
            }
        }
        // Zones that are given for no route or end hold for all of the fare's rules.
        applying = applying.filter { !impossible.contains($0) && !impossible.contains([$0[0], nil, nil, nil]) }
        let (ruled, operators) = (Set(applying.map { $0[0] }), ids[.agency])
        // A rule gives its fare to a route whoever sells it. A fare with no rules is for all routes of its agency, so
        // one that has lost its rules has to go.
        try keep(GTFSFile.fareAttributes.name) { fare in
            let id = fare.text("fare_id")
            let isForAll = forAll.contains(id) || !withRules.contains(id)
            return ruled.contains(id) || (isForAll && fare.text("agency_id").map(operators.contains) != false)
        }
        try keepUsed(.agency, .agency)
        try keep(GTFSFile.fareRules.name, namingOnlyKept: [.fare]) { rule in
            applying.contains(scope.map(rule.text))
                || (scope.dropFirst() + ["contains_id"]).allSatisfy { rule[$0] == .null }
        }
    }

    /// The files of the second model of fares.
    func keepFareProducts() throws {
        try keepUsed(.stopAreas, .place)
        try keepUsed(.areas, .area)
        try keepUsed(.routeNetworks, .route)
        try keepUsed(.networks, .network)
        try keep(GTFSFile.fareLegRules.name, namingOnlyKept: [.network, .area])
        try keep(GTFSFile.fareLegJoinRules.name, namingOnlyKept: [.network, .place])
        try keep(GTFSFile.fareTransferRules.name, namingOnlyKept: [.legGroup])
        try keepUsed(.timeframes, .timeframe)
        try keep(.fareProducts, .fareProduct, unlessLostWith: [.fareLegRules, .fareTransferRules])
        try keep(.fareMedia, .fareMedium, unlessLostWith: [.fareProducts])
        try keep(.riderCategories, .riderCategory, unlessLostWith: [.fareProducts])
    }

    /// Drops a row only if all that referred to it is dropped. A pass that no rule names is still on sale.
    private func keep(_ file: GTFSFile, _ kind: IDKind, unlessLostWith referrers: [GTFSFile]) throws {
        let named = Set(try referrers.flatMap { try source.texts(in: kind.rawValue, of: $0.name) })
        try keep(file.name) { row in
            row.text(kind.rawValue).map { ids.has($0, as: kind) || !named.contains($0) } ?? false
        }
    }
}
