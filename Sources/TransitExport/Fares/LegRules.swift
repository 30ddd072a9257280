import TransitModel
import TransitQuery
import TransitSQLite

// fare_leg_rules.txt reads a blank network or area in one of two ways. Without the column `rule_priority`, it is any
// that no rule lists in that column. With it, it is any at all, and the highest priority wins.
extension EditedFeed {
    static let areaColumns: [String] = ["from_area_id", "to_area_id"]

    var hasRulePriorities: Bool { has(column: "rule_priority", in: .fareLegRules) }

    /// Restates rules that have no priorities as rules that do. Their blanks mean what they meant in `original`.
    mutating func giveRulesPriorities(meaning original: any FeedSource) throws {
        let table = GTFSFile.fareLegRules.name
        let listedNetworks = try original.texts(in: "network_id", of: table)
        if !listedNetworks.isEmpty { try spellOutNetworks(except: listedNetworks) }
        var rules = try rows(of: .fareLegRules)
        for index in rules.indices {
            rules[index]["rule_priority"] = .integer(Self.areaColumns.count { rules[index][$0] != .null })
        }
        let present = try texts(in: "area_id", of: GTFSFile.areas.name)
            .union(texts(in: "area_id", of: GTFSFile.stopAreas.name))
        for column in try columnsThatPrioritiesMisread(in: rules, meaning: original, areas: present) {
            rules = try spellingOut(column, in: rules, as: areas(except: original.texts(in: column, of: table)))
        }
        rewrite(.fareLegRules, as: rules)
    }

    /// Replaces each blank network by those of the feed's routes. Routes that are in none are put into a new one.
    mutating func spellOutNetworks(except listed: Set<ExactText>) throws {
        let rules = try rows(of: .fareLegRules)
        let blankCount = rules.count { $0["network_id"] == .null }
        guard blankCount > 0 else { return }
        guard try rows(of: .fareLegJoinRules).allSatisfy({ $0["from_network_id"] == $0["to_network_id"] }) else {
            throw cannotKeepFares("legs that are joined across two networks are priced by a rule that names neither")
        }
        let networks = try networksOfAllRoutes().subtracting(listed).sorted()
        if networks.isEmpty {
            warnings.append(
                "the rules of \"\(name)\" in fare_leg_rules.txt that name no network are left out: they are for "
                    + "networks that no other rule names, and there is none")
        }
        let key = GTFSFile.fareLegRules.fields.filter { $0.keyPart != nil }.map(\.name)
        let twins = try spellingOut("network_id", in: rules, as: networks).grouped { rule in key.map { rule[$0] } }
        rewrite(.fareLegRules, as: try twins.map(winner(among:)))
    }

    /// Each rule that is blank in a column becomes one for each of `ids`.
    func spellingOut(_ column: String, in rules: [FeedRow], as ids: [ExactText]) throws -> [FeedRow] {
        let mostNewRules = 1_000_000
        guard rules.count(where: { $0[column] == .null }) * (ids.count - 1) <= mostNewRules else {
            throw cannotKeepFares("it would take over a million rules to say what a blank \(column) means")
        }
        return try rules.flatMap { rule in
            try checkCancellation()
            return rule[column] == .null ? ids.map { rule.setting(column, to: $0) } : [rule]
        }
    }

    func cannotKeepFares(_ reason: String) -> TransitError {
        TransitError(
            .invalidInput, "the fares of \"\(name)\" would change their meaning: \(reason)",
            advice: "To do without them, import it again, and give \(setting: .skippedFiles) the files fare_leg_rules, "
                + "fare_leg_join_rules and fare_transfer_rules.")
    }

    /// GTFS allows one row for rules that differ only in their priority or their group.
    private func winner(among twins: [FeedRow]) throws -> FeedRow {
        let highest = twins.map { $0.integer("rule_priority") ?? 0 }.max()
        let winners = twins.filter { $0.integer("rule_priority") ?? 0 == highest }
        guard winners.allSatisfy({ $0["leg_group_id"] == winners[0]["leg_group_id"] }) else {
            throw cannotKeepFares("a rule for one network and a rule for all sell one product in two leg groups")
        }
        return winners[0]
    }

    /// With priorities, a blank matches the listed areas too. That does no harm if each of those has a rule of its own
    /// that wins at all times. Otherwise the blanks have to go, from each column that lists an area.
    private func columnsThatPrioritiesMisread(
        in rules: [FeedRow], meaning original: any FeedSource, areas: Set<ExactText>
    ) throws -> [String] {
        let scope = Self.areaColumns + ["network_id"]
        let listed = try Self.areaColumns.map {
            try original.texts(in: $0, of: GTFSFile.fareLegRules.name).intersection(areas)
        }
        let untimed = rules.filter { $0["from_timeframe_group_id"] == .null && $0["to_timeframe_group_id"] == .null }
        let alwaysPriced = Set(untimed.map { scope.map($0.text) })
        let isHarmless = rules.uniqued { scope.map($0.text) }.allSatisfy { rule in
            zip(Self.areaColumns, listed).allSatisfy { column, areas in
                rule[column] != .null
                    || areas.allSatisfy { alwaysPriced.contains(scope.map(rule.setting(column, to: $0).text)) }
            }
        }
        guard !isHarmless else { return [] }
        return zip(Self.areaColumns, listed).filter { column, areas in
            !areas.isEmpty && rules.contains { $0[column] == .null }
        }.map { column, _ in column }
    }

    /// The areas of the feed's stops. Stops that are in none are put into a new one.
    private mutating func areas(except listed: Set<ExactText>) throws -> [ExactText] {
        guard try locations() == nil else {
            throw cannotKeepFares("a blank area covers its on-demand zones, which no area can hold")
        }
        let members = try rows(of: .stopAreas)
        let placed = Set(members.compactMap { $0.text("stop_id") })
        var unplaced: [ExactText] = []
        try forEachRow(of: GTFSFile.stops.name, columns: ["stop_id", "location_type", "parent_station"]) { stop in
            // A platform is in its station's areas.
            let family = ["stop_id", "parent_station"].compactMap(stop.text)
            guard stop.integer("location_type") ?? 0 == 0, !family.contains(where: placed.contains) else { return }
            unplaced += family.prefix(1)
        }
        var areas = Set(members.compactMap { $0.text("area_id") })
        if !unplaced.isEmpty {
            var taken = try texts(in: "area_id", of: GTFSFile.areas.name).union(areas).union(listed)
            let rest = taken.insertNewID(like: "\(name):elsewhere")
            let member = blankRow(of: .stopAreas).setting("area_id", to: rest)
            try append([blankRow(of: .areas).setting("area_id", to: rest)], to: .areas)
            try append(unplaced.map { member.setting("stop_id", to: $0) }, to: .stopAreas)
            areas.insert(rest)
        }
        return areas.subtracting(listed).sorted()
    }

    private mutating func networksOfAllRoutes() throws -> Set<ExactText> {
        let (routes, members) = try (rows(of: .routes), rows(of: .routeNetworks))
        let networks = Set((routes + members).compactMap { $0.text("network_id") })
        let placed = Set(members.map { $0["route_id"] })
        let isUnplaced: (FeedRow) -> Bool = { $0["network_id"] == .null && !placed.contains($0["route_id"]) }
        guard routes.contains(where: isUnplaced) else { return networks }
        var taken = try texts(in: "network_id", of: GTFSFile.networks.name).union(networks)
            .union(texts(in: "network_id", of: GTFSFile.fareLegRules.name))
        let rest = taken.insertNewID(like: name)
        rewrite(.routes, as: routes.map { isUnplaced($0) ? $0.setting("network_id", to: rest) : $0 })
        if hasNetworkFiles { try moveNetworksToTheirFiles() }
        return networks.union([rest])
    }

    var hasNetworkFiles: Bool { [GTFSFile.networks, .routeNetworks].contains { table(named: $0.name) != nil } }

    /// GTFS forbids `network_id` in routes.txt beside those files.
    mutating func moveNetworksToTheirFiles() throws {
        guard has(column: "network_id", in: .routes) else { return }
        let routes = try rows(of: .routes)
        for (file, key) in [(GTFSFile.networks, "network_id"), (.routeNetworks, "route_id")] {
            var listed = try texts(in: key, of: file.name)
            var more: [FeedRow] = []
            var row = blankRow(of: file)
            for route in routes where route["network_id"] != .null {
                guard let id = route.text(key), listed.insert(id).inserted else { continue }
                for column in ["network_id", key] { row[column] = route[column] }
                more.append(row)
            }
            try append(more, to: file)
        }
        rewrite(.routes, as: routes.map { $0.setting("network_id", to: nil) })
        remove(columns: ["network_id"], from: .routes)
    }
}
