import TransitModel
import TransitSystem

/// Compares the transfers and the fares of two releases, by where each applies.
struct RuleComparison {
    private struct RuleScope: Hashable {
        let file: String
        let conditions: [RuleCondition]
    }

    /// What holds somewhere in each release, where that differs.
    private struct Difference {
        let scope: RuleScope
        let terms: Both<String?>
    }

    private let releases: Both<Release>
    private let cancellation: Cancellation
    private var glossary: Glossary
    /// What differs about each group whose members do, as a rule of each release.
    private var regroupings: [Both<ComparedRule>] = []

    init(_ releases: Both<Release>, glossary: Glossary, cancellation: Cancellation) {
        self.releases = releases
        self.glossary = glossary
        self.cancellation = cancellation
    }

    func transferChanges() throws -> [RuleChange] {
        guard !skips([.transfers]) else { return [] }
        let rules: Both<[ComparedRule]> = try releases.map(with: glossary.vocabularies) {
            try ComparedRule.transfers(in: $0.ruleFiles, vocabulary: $1, cancellation: cancellation)
        }
        return try differences(among: rules).map { change($0, everywhere: "any transfer") }
    }

    mutating func fareChanges(on kinds: [DayKind]) throws -> [RuleChange] {
        let hasFares = releases.values.contains { release in
            RuleFiles.fareFiles.contains { !release.ruleFiles[$0].isEmpty }
        }
        guard hasFares, !skips(RuleFiles.fareFiles) else { return [] }
        let groups = releases.map(with: glossary.vocabularies) { FareGroupReader(release: $0, vocabulary: $1) }
        try addGroups(groups.map(\.agencies), as: .agency, wording: "agency", in: .routes)
        try addGroups(groups.map(\.zones), as: .zone, wording: "zone", in: .stops)
        try addGroups(groups.map(\.areas), as: .area, wording: "area", in: .stopAreas)
        try addGroups(groups.map(\.networks), as: .network, wording: "network", in: .routeNetworks)
        try addTimeframes(of: groups, on: kinds)
        try addLegGroups()

        let original: Both<OriginalFares> = try releases.map(with: glossary.vocabularies) {
            try OriginalFares(
                in: $0.ruleFiles, vocabulary: $1, namesAgencies: namesAgencies, cancellation: cancellation)
        }
        var rules = try withoutUsualFaresOfLoneRoutes(original.map(\.rules)).map(with: fareRules) {
            try $0 + $1.rules()
        }
        // What a group holds matters only where a fare names it.
        let named = Set(rules.values.joined().lazy.flatMap { $0.conditions.compactMap(\.subject) })
        for regrouping in regroupings where regrouping.new.conditions[0].subject.map(named.contains) == true {
            rules.old.append(regrouping.old)
            rules.new.append(regrouping.new)
        }
        // A fare that no ride needs may come and go, but a new price for it is news.
        let idle = try differences(among: original.map(\.idleFares)).filter { !$0.terms.values.contains(nil) }
        return try joiningRoutes(in: differences(among: rules) + idle).map { change($0, everywhere: "any ride") }
    }

    private var namesAgencies: Bool { releases.values.contains { $0.ruleFiles[.agency].count > 1 } }

    private var fareRules: Both<FareReader> {
        releases.map(with: glossary.vocabularies) {
            FareReader(files: $0.ruleFiles, vocabulary: $1, cancellation: cancellation)
        }
    }

    private func skips(_ files: [GTFSFile]) -> Bool {
        releases.values.contains { !$0.skippedFiles.isDisjoint(with: files.map(\.name)) }
    }

    /// In the order of the new release's rows, and then of the old one's.
    private func differences(among rules: Both<[ComparedRule]>) throws -> [Difference] {
        var numbers: [RuleScope: Int] = [:]
        var terms: [Both<[String]>] = []
        for (index, rule) in (rules.new + rules.old).enumerated() {
            try cancellation.check()
            let number = numbers.number(of: RuleScope(file: rule.file, conditions: rule.conditions))
            if number == terms.count { terms.append(Both(old: [], new: [])) }
            if index < rules.new.count {
                terms[number].new.append(rule.terms)
            } else {
                terms[number].old.append(rule.terms)
            }
        }
        return try zip(numbers.keysByNumber, terms).compactMap { scope, terms in
            try cancellation.check()
            guard terms.old != terms.new, glossary.isAsked(scope.conditions) else { return nil }
            let texts: Both<String?> = terms.map { $0.isEmpty ? nil : Set($0).sorted().joined(separator: "; ") }
            return texts.old == texts.new ? nil : Difference(scope: scope, terms: texts)
        }
    }

    private func change(_ difference: Difference, everywhere: String) -> RuleChange {
        let (scope, terms) = (difference.scope, difference.terms)
        var change = RuleChange(
            Change(isInOld: terms.old != nil, isInNew: terms.new != nil), feed: releases.new.feed.name,
            file: "\(scope.file).txt",
            appliesTo: scope.conditions.isEmpty ? everywhere : glossary.text(of: scope.conditions))
        (change.oldTerms, change.terms) = (terms.old, terms.new)
        return change
    }

    // MARK: Fares of routes

    private func route(among conditions: [RuleCondition]) -> Int? {
        conditions.compactMap(\.subject).first { glossary.subjects[$0].kind == .route }
    }

    /// A route that comes or goes changes no fare, unless its fare comes or goes with it.
    private func withoutUsualFaresOfLoneRoutes(_ rules: Both<[ComparedRule]>) -> Both<[ComparedRule]> {
        func isOfLoneRoute(_ rule: ComparedRule) -> Bool {
            route(among: rule.conditions).map { !glossary.subjects[$0].isInBoth } ?? false
        }
        return rules.map(with: Both(old: rules.new, new: rules.old)) { own, other in
            let usual = Set((other + own.filter { !isOfLoneRoute($0) }).map(\.terms))
            return own.filter { !isOfLoneRoute($0) || !usual.contains($0.terms) }
        }
    }

    /// The routes of an agency whose fares differ alike become one row, which names them unless they are all.
    private func joiningRoutes(in differences: [Difference]) -> [Difference] {
        var agencies: [Int: String] = [:]
        for (release, vocabulary) in zip(releases.values, glossary.vocabularies.values) {
            for served in release.routes {
                guard let route = vocabulary[.route, served.row.id] else { continue }
                agencies[route] = namesAgencies ? served.row.agencyName ?? "" : ""
            }
        }
        let routesByAgency = Dictionary(grouping: agencies.keys) { agencies[$0] }
        var (ofRoutes, others) = ([(route: Int, difference: Difference)](), [Difference]())
        for difference in differences {
            if difference.scope.conditions.count == 1, let route = route(among: difference.scope.conditions) {
                ofRoutes.append((route, difference))
            } else {
                others.append(difference)
            }
        }
        let joined: [Difference] = ofRoutes.grouped { [agencies[$0.route]] + $0.difference.terms.values }.map { group in
            let (routes, agency) = (Set(group.map(\.route)), agencies[group[0].route, default: ""])
            let peers = routesByAgency[agency] ?? []
            let lasting = peers.filter { glossary.subjects[$0].isInBoth }
            let names = routes.sorted().map { glossary.subjects[$0].name }.joined(separator: ", ")
            let wordings: [String?] = [
                agency.isEmpty ? nil : "with \(agency)",
                routes.isSuperset(of: lasting.isEmpty ? peers : lasting)
                    ? nil : "on \(routes.count == 1 ? "route" : "routes") \(names)",
            ]
            let conditions = wordings.compactMap { $0.map { RuleCondition(wording: $0) } }
            let first = group[0].difference
            return Difference(scope: RuleScope(file: first.scope.file, conditions: conditions), terms: first.terms)
        }
        return joined + others
    }

    // MARK: Groups

    /// For groups of stops or of routes.
    private mutating func addGroups(
        _ groups: Both<[FareGroup]>, as kind: SubjectKind, wording: String, in file: GTFSFile
    ) throws {
        let (subjects, glossary) = (glossary.subjects, glossary)
        try addGroups(
            groups, as: kind, wording: wording, in: file, isInBoth: { subjects[$0].isInBoth },
            isAsked: glossary.isAsked(subject:),
            describe: { $0.map { subjects[$0].name } })
    }

    private mutating func addTimeframes(of groups: Both<FareGroupReader>, on kinds: [DayKind]) throws {
        var numbers: [TimeframePiece: Int] = [:]
        let bounds = Set(groups.old.timeframeBounds + groups.new.timeframeBounds).sorted()
        let timeframes = Both(
            old: groups.old.timeframes(cutAt: bounds, on: kinds.map(\.calendar.old), periods: &numbers),
            new: groups.new.timeframes(cutAt: bounds, on: kinds.map(\.calendar.new), periods: &numbers))
        let periods = numbers.keysByNumber
        func describe(_ members: [Int]) -> [String] {
            members.map { periods[$0] }.merged.grouped { $0.seconds }.map { group in
                let dates = AffectedDates(joining: group.map { kinds[$0.kind].dates })
                let hours = [group[0].seconds.lowerBound, group[0].seconds.upperBound].map {
                    ServiceTime.text(seconds: $0)
                }
                let days = [dates.first, dates.last].compactMap { $0?.description }.uniqued().joined(separator: " to ")
                return "\(hours[0]) to \(hours[1]) on \(dates.count > 1 ? "\(dates.count) dates from " : "")\(days)"
            }
        }
        try addGroups(
            timeframes, as: .timeframe, wording: "timeframe", in: .timeframes, isInBoth: { _ in true },
            isAsked: { _ in true },
            describe: describe)
    }

    /// A leg group is known by where its rules apply.
    private mutating func addLegGroups() throws {
        var numbers: [[RuleCondition]: Int] = [:]
        let groups: Both<[FareGroup]> = try fareRules.map { rules in
            FareGroupReader.groups(of: try rules.legGroups().map { ($0.id, numbers.number(of: $0.conditions)) })
        }
        let (scopes, glossary) = (numbers.keysByNumber, glossary)
        let members = groups.map { Set($0.flatMap(\.members)) }
        try addGroups(
            groups, as: .legGroup, wording: "leg group", in: .fareLegRules,
            isInBoth: { members.old.contains($0) && members.new.contains($0) },
            isAsked: { glossary.isAsked(scopes[$0]) },
            describe: { $0.map { scopes[$0].isEmpty ? "any leg" : "legs \(glossary.text(of: scopes[$0]))" } })
    }

    private mutating func addGroups(
        _ groups: Both<[FareGroup]>, as kind: SubjectKind, wording: String, in file: GTFSFile,
        isInBoth: (_ member: Int) -> Bool, isAsked: (_ member: Int) -> Bool, describe: (_ members: [Int]) -> [String]
    ) throws {
        let matches = try glossary.addGroups(
            groups, as: kind, isInBoth: isInBoth, isAsked: isAsked, cancellation: cancellation)
        for (subject, members) in matches where members.old != members.new {
            let only = Both(old: members.old.subtracting(members.new), new: members.new.subtracting(members.old))
                .map { $0.isEmpty ? nil : describe($0.sorted()).joined(separator: ", ") }
            func rule(with own: String?, without other: String?) -> ComparedRule {
                ComparedRule(
                    file, [RuleCondition(wording: wording, subject: subject)],
                    terms: [own.map { "includes \($0)" }, other.map { "excludes \($0)" }])
            }
            regroupings.append(
                Both(old: rule(with: only.old, without: only.new), new: rule(with: only.new, without: only.old)))
        }
    }
}
