import TransitModel
import TransitSystem

/// Compares the transfers and the fares of two releases, by where each applies.
struct RuleComparison {
    private struct RuleScope: Hashable {
        let file: String
        let conditions: [RuleCondition]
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
        return try changes(among: rules, everywhere: "any transfer")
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

        let namesAgencies = releases.values.contains { $0.ruleFiles[.agency].count > 1 }
        var rules: Both<[ComparedRule]> = try fareRules.map {
            try $0.firstVersion(namesAgencies: namesAgencies) + $0.secondVersion()
        }
        // What a group holds matters only where a fare names it.
        let named = Set(rules.values.joined().lazy.flatMap { $0.conditions.compactMap(\.subject) })
        for regrouping in regroupings where regrouping.new.conditions[0].subject.map(named.contains) == true {
            rules.old.append(regrouping.old)
            rules.new.append(regrouping.new)
        }
        return try changes(among: rules, everywhere: "any ride")
    }

    private var fareRules: Both<FareReader> {
        releases.map(with: glossary.vocabularies) {
            FareReader(files: $0.ruleFiles, vocabulary: $1, cancellation: cancellation)
        }
    }

    private func skips(_ files: [GTFSFile]) -> Bool {
        releases.values.contains { !$0.skippedFiles.isDisjoint(with: files.map(\.name)) }
    }

    /// In the order of the new release's rows, and then of the old one's.
    private func changes(among rules: Both<[ComparedRule]>, everywhere: String) throws -> [RuleChange] {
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
            guard texts.old != texts.new else { return nil }
            var change = RuleChange(
                Change(isInOld: texts.old != nil, isInNew: texts.new != nil), feed: releases.new.feed.name,
                file: "\(scope.file).txt",
                appliesTo: scope.conditions.isEmpty ? everywhere : glossary.text(of: scope.conditions))
            (change.oldTerms, change.terms) = (texts.old, texts.new)
            return change
        }
    }

    // MARK: Groups

    /// For groups of stops or of routes.
    private mutating func addGroups(
        _ groups: Both<[FareGroup]>, as kind: SubjectKind, wording: String, in file: GTFSFile
    ) throws {
        let subjects = glossary.subjects
        try addGroups(
            groups, as: kind, wording: wording, in: file, isInBoth: { subjects[$0].isInBoth },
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
            describe: { $0.map { scopes[$0].isEmpty ? "any leg" : "legs \(glossary.text(of: scopes[$0]))" } })
    }

    private mutating func addGroups(
        _ groups: Both<[FareGroup]>, as kind: SubjectKind, wording: String, in file: GTFSFile,
        isInBoth: (_ member: Int) -> Bool, describe: (_ members: [Int]) -> [String]
    ) throws {
        let matches = try glossary.addGroups(groups, as: kind, isInBoth: isInBoth, cancellation: cancellation)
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
