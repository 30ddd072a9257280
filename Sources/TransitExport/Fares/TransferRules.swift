import TransitModel
import TransitQuery
import TransitSQLite

// In fare_transfer_rules.txt, a blank leg group is any that no rule lists in that column.
extension EditedFeed {
    static let groupColumns: [String] = ["from_leg_group_id", "to_leg_group_id"]

    /// Replaces each blank leg group by those that it meant in `original`.
    mutating func spellOutLegGroups(meaning original: any FeedSource) throws {
        var rules = try rows(of: .fareTransferRules)
        guard rules.contains(where: { rule in Self.groupColumns.contains { rule[$0] == .null } }) else { return }
        let listed = try Self.groupColumns.map { try original.texts(in: $0, of: GTFSFile.fareTransferRules.name) }
        // A count or a time limit spans a chain of transfers only where a rule leads from a group to the same.
        let spansChains = rules.contains { rule in
            Self.groupColumns.allSatisfy { rule[$0] == .null }
                && (rule["duration_limit"] != .null || rule.integer("transfer_count") ?? -1 > 0)
        }
        if spansChains { try joinLegGroups(except: listed[0].union(listed[1])) }
        let others = try listed.map { try legGroups().subtracting($0).sorted() }
        guard !spansChains || others.contains([]) || (others[0].count == 1 && others[0] == others[1]) else {
            throw cannotKeepFares("a transfer rule with two blank groups has a limit that spans several leg groups")
        }
        let named = Set(rules.map { Self.groupColumns.map($0.text) })
        for (column, groups) in zip(Self.groupColumns, others) {
            rules = try spellingOut(column, in: rules, as: groups)
        }
        for index in rules.indices where !named.contains(Self.groupColumns.map(rules[index].text)) {
            // GTFS asks for a count from a group to itself, and forbids one elsewhere. -1 is no limit.
            let isToItself = rules[index]["from_leg_group_id"] == rules[index]["to_leg_group_id"]
            rules[index]["transfer_count"] = isToItself ? .integer(rules[index].integer("transfer_count") ?? -1) : .null
        }
        rewrite(.fareTransferRules, as: rules)
    }

    /// Drops the rules that name a group which `original` has, and this feed has lost.
    mutating func dropTransfersOfLostGroups(since original: any FeedSource) throws {
        let lost = try original.legGroups().subtracting(legGroups())
        let rules = try rows(of: .fareTransferRules)
        let kept = rules.filter { !Self.groupColumns.compactMap($0.text).contains(where: lost.contains) }
        if kept.count < rules.count { rewrite(.fareTransferRules, as: kept) }
    }

    /// No transfer rule tells the unlisted groups apart, so they can be one.
    private mutating func joinLegGroups(except listed: Set<ExactText>) throws {
        let unlisted = try legGroups().subtracting(listed)
        guard unlisted.count > 1 else { return }
        var taken = unlisted.union(listed)
        let joint = taken.insertNewID(like: name)
        let rules = try rows(of: .fareLegRules).map { rule in
            rule.text("leg_group_id").map(unlisted.contains) == true ? rule.setting("leg_group_id", to: joint) : rule
        }
        rewrite(.fareLegRules, as: rules)
    }
}

extension FeedSource {
    func legGroups() throws -> Set<ExactText> {
        try texts(in: "leg_group_id", of: GTFSFile.fareLegRules.name)
    }
}
