import TransitModel
import TransitQuery
import TransitSQLite

extension [EditedFeed] {
    /// The feeds in one form, each saying outright that what it said of everything is about its own rows.
    func reconciled() throws -> [EditedFeed] {
        try requireOneVersionOfFares()
        var feeds = self
        let hasTimepoints = map { $0.has(column: "timepoint", in: .stopTimes) }
        let needsPriorities = try contains { try $0.hasRulePriorities || $0.losesListedAreas() }
        for index in indices {
            try feeds[index].restateValidity()
            try feeds[index].nameAgencies(inZone: self[0].stored.feed.zoneName)
            try feeds[index].confineOriginalFares()
            try feeds[index].confineFareProducts(beside: others(than: index), withPriorities: needsPriorities)
            feeds[index].marksTimepoints = !hasTimepoints[index] && hasTimepoints.contains(true)
        }
        if feeds.contains(where: \.hasNetworkFiles) {
            for index in indices { try feeds[index].moveNetworksToTheirFiles() }
        }
        try feeds.keepTranslationsApart()
        for index in indices { try feeds[index].confineAttributions() }
        return feeds
    }

    func others(than index: Int) -> [EditedFeed] {
        indices.filter { $0 != index }.map { self[$0] }
    }

    /// A reader uses one version for a whole feed, and GTFS has it prefer the second.
    private func requireOneVersionOfFares() throws {
        guard let second = try first(where: { try $0.hasRows(in: .fareLegRules) }),
            let original = try first(where: { try $0.hasRows(in: .fareAttributes) && !$0.hasRows(in: .fareLegRules) })
        else { return }
        throw TransitError(
            .invalidInput,
            "the feeds have different versions of fares: \"\(original.name)\" has only version 1, "
                + "and \"\(second.name)\" has version 2",
            advice: "A reader uses version 2 wherever it finds it, so \"\(original.name)\" would lose its fares.",
            "To do without one version, import a feed again, and give \(setting: .skippedFiles) these files:",
            "For \"\(original.name)\": fare_attributes,fare_rules",
            "Or for \"\(second.name)\": fare_leg_rules,fare_leg_join_rules,fare_transfer_rules")
    }
}

extension EditedFeed {
    private func agencyIDs() throws -> [ExactText] {
        try rows(of: .agency).compactMap { $0.text("agency_id") }.uniqued()
    }

    /// Gives its agency an id, and has its routes name that.
    fileprivate mutating func nameAgencies(inZone zoneName: String) throws {
        var agencies = try rows(of: .agency)
        // With no agency of their own, its routes would pass for another feed's.
        if agencies.isEmpty { agencies = [blankRow(of: .agency).setting("agency_name", to: ExactText(name))] }
        var taken = Set(try agencyIDs())
        for index in agencies.indices {
            if agencies[index]["agency_id"] == .null {
                agencies[index]["agency_id"] = taken.insertNewID(like: name).value
            }
            if index == 0 || agencies[index]["agency_timezone"] == .text(stored.feed.zoneName) {
                agencies[index]["agency_timezone"] = .text(zoneName)
            }
        }
        add(columns: ["agency_id", "agency_name", "agency_url", "agency_timezone"], to: .agency)
        rewrite(.agency, as: agencies)
        try fillBlankAgencies(of: .routes, with: agencies[0].text("agency_id"))
    }

    private mutating func fillBlankAgencies(of file: GTFSFile, with agency: ExactText?) throws {
        let all = try rows(of: file)
        guard all.contains(where: { $0["agency_id"] == .null }) else { return }
        rewrite(file, as: all.map { $0.setting("agency_id", to: $0.text("agency_id") ?? agency) })
    }

    /// A fare that no rule ties to a route or a zone gets a rule for each route of its agency, or else of the feed.
    fileprivate mutating func confineOriginalFares() throws {
        let agencies = try agencyIDs()
        let scope = ["route_id", "origin_id", "destination_id", "contains_id"]
        let isForAll: (FeedRow) -> Bool = { rule in scope.allSatisfy { rule[$0] == .null } }
        var (ruled, forAll) = (Set<SQLiteValue>(), Set<SQLiteValue>())
        try forEachRow(of: GTFSFile.fareRules.name, columns: ["fare_id"] + scope) { rule in
            ruled.insert(rule["fare_id"])
            if isForAll(rule) { forAll.insert(rule["fare_id"]) }
        }
        if agencies.count == 1 { try fillBlankAgencies(of: .fareAttributes, with: agencies[0]) }
        let fares = try rows(of: .fareAttributes)
        let price: (FeedRow) -> Double = { $0.text("price").flatMap { Double($0.string) } ?? 0 }
        let dearestWithRules = fares.filter { ruled.contains($0["fare_id"]) }.map(price).max() ?? 0
        let loose = try fares.filter { fare in
            if ruled.contains(fare["fare_id"]) { return forAll.contains(fare["fare_id"]) }
            guard price(fare) < dearestWithRules else { return true }
            // With rules of its own it would come to undercut the others. Its agency is enough to confine it.
            guard fare["agency_id"] == .null else { return false }
            throw TransitError(
                .invalidInput,
                "the fare \"\(fare.text("fare_id")?.string ?? "")\" of \"\(name)\" has neither rules nor an agency",
                advice: "In a merge it would hold on every feed's routes. Give it an agency_id, as GTFS requires,",
                "or import the feed again, and give \(setting: .skippedFiles) these files: fare_attributes,fare_rules")
        }
        guard !loose.isEmpty else { return }
        let (routes, blank) = (try rows(of: .routes), blankRow(of: .fareRules))
        var rules = try rows(of: .fareRules).filter { !isForAll($0) }
        for fare in loose {
            let isOfFeed = agencies.count == 1 || fare["agency_id"] == .null
            let own = routes.filter { isOfFeed || $0["agency_id"] == fare["agency_id"] }.compactMap {
                $0.text("route_id")
            }
            rules += try spellingOut("route_id", in: [blank.setting("fare_id", to: fare.text("fare_id"))], as: own)
        }
        rewrite(.fareRules, as: rules.uniqued { rule in (["fare_id"] + scope).map { rule[$0] } })
    }

    /// Keeps the rules of the second version of fares from matching the legs of other feeds.
    fileprivate mutating func confineFareProducts(beside others: [EditedFeed], withPriorities: Bool) throws {
        let original = self
        if withPriorities, !hasRulePriorities { try giveRulesPriorities(meaning: original) }
        try confineBlankLegRules()
        let hasLostGroups = try legGroups() != original.legGroups()
        try dropTransfersOfLostGroups(since: original)
        if try hasLostGroups || others.contains(where: { try $0.hasRows(in: .fareLegRules) }) {
            try spellOutLegGroups(meaning: original)
        }
    }

    private mutating func confineBlankLegRules() throws {
        // A rule that names an area is confined by that.
        let scope = ["network_id"] + Self.areaColumns
        if try rows(of: .fareLegRules).contains(where: { rule in scope.allSatisfy { rule[$0] == .null } }) {
            try spellOutNetworks(
                except: hasRulePriorities ? [] : texts(in: "network_id", of: GTFSFile.fareLegRules.name))
        }
    }

    /// Rules for no network are left out. If only they list an area, the blanks of the others would come to cover it.
    fileprivate func losesListedAreas() throws -> Bool {
        var confined = self
        try confined.confineBlankLegRules()
        let table = GTFSFile.fareLegRules.name
        return try Self.areaColumns.contains { try texts(in: $0, of: table) != confined.texts(in: $0, of: table) }
    }

    /// An attribution of the whole feed becomes one for each of its agencies, with its translations.
    fileprivate mutating func confineAttributions() throws {
        let isForAll: (FeedRow) -> Bool = { row in ["agency_id", "route_id", "trip_id"].allSatisfy { row[$0] == .null }
        }
        let (attributions, agencies) = try (rows(of: .attributions), agencyIDs())
        guard attributions.contains(where: isForAll) else { return }
        var taken = Set(attributions.compactMap { $0.text("attribution_id") })
        var copies: [ExactText?: [ExactText]] = [:]
        var confined: [FeedRow] = []
        for attribution in attributions {
            try checkCancellation()
            guard isForAll(attribution) else {
                confined.append(attribution)
                continue
            }
            for agency in agencies {
                var row = attribution.setting("agency_id", to: agency)
                if agency != agencies[0], let id = attribution.text("attribution_id") {
                    let copy = taken.insertNewID(like: "\(id.string):\(agency.string)")
                    row["attribution_id"] = copy.value
                    copies[id, default: []].append(copy)
                }
                confined.append(row)
            }
        }
        rewrite(.attributions, as: confined)
        let translations = try rows(of: .translations).filter { $0["table_name"] == .text(GTFSFile.attributions.name) }
        try append(
            translations.flatMap { row in
                copies[row.text("record_id"), default: []].map { row.setting("record_id", to: $0) }
            },
            to: .translations)
    }
}
