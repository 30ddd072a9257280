import TransitModel
import TransitStore
import TransitSystem

enum SubjectKind {
    case stop, route, trip, agency, zone, area, network, timeframe, legGroup
}

struct RuleSubject {
    let kind: SubjectKind
    let name: String
    let isInBoth: Bool
    /// Whether it has to do with a route that the query asks for.
    var isAsked: Bool
}

/// The numbers of one release's ids.
struct SubjectNumbers {
    fileprivate var numbers: [SubjectKind: [String: Int]] = [:]

    subscript(kind: SubjectKind, id: String?) -> Int? { id.flatMap { numbers[kind]?[$0] } }
}

/// A thing that is known by what it holds, as a zone is by its stops.
struct FareGroup {
    let id: String
    let name: String
    let members: Set<Int>
}

/// Gives one number to each thing that rules name, whatever its id in either release.
struct Glossary {
    /// By number.
    private(set) var subjects: [RuleSubject] = []
    private(set) var vocabularies: Both<SubjectNumbers> = Both(old: SubjectNumbers(), new: SubjectNumbers())
    private let isNarrowed: Bool
    /// The ids of those that transfers name.
    private let namedTrips: Both<Set<String>>

    init(_ releases: Both<Release>, stops: MatchedStops, routes: [MatchedRoute], isNarrowed: Bool) {
        self.isNarrowed = isNarrowed
        namedTrips = releases.map { release in
            Set(release.ruleFiles[.transfers].flatMap { [$0["from_trip_id"], $0["to_trip_id"]].compactMap { $0 } })
        }
        // The stops come first, and so keep their numbers.
        for match in stops.matches {
            let row = (match.new + match.old)[0].row
            add(.stop, named: row.name.map { "\($0) (\(row.id))" } ?? row.id, ids: match.map { $0.map(\.row.id) })
        }
        for route in routes {
            add(.route, named: route.row.name, ids: route.routes.map { $0.map(\.row.id) }, isAsked: route.isAsked)
        }
        guard isNarrowed else { return }
        let asked = routes.filter(\.isAsked).map(\.routes)
        markStops(of: asked.flatMap(\.old), in: releases.old, numbers: stops.numbers.old)
        markStops(of: asked.flatMap(\.new), in: releases.new, numbers: stops.numbers.new)
    }

    /// Whether a rule names a trip, which may be of any route.
    var needsTrips: Bool { !namedTrips.old.isEmpty || !namedTrips.new.isEmpty }

    /// A trip that runs on no compared date gets no number, and so its rules are not compared.
    mutating func addTrips(of route: RouteComparison) {
        guard needsTrips else { return }
        let named: Both<[ComparedTrip]> = route.ledger.comparedTrips.map(with: namedTrips) { trips, ids in
            trips.filter { ids.contains($0.run.trip.id) }.uniqued { $0.run.trip.id }
        }
        let lineages = route.ledger.lineages
        let byLineage = named.map { Dictionary(grouping: $0) { lineages[$0.train] } }
        for lineage in Set(byLineage.old.keys).union(byLineage.new.keys).sorted() {
            let ids = byLineage.map { $0[lineage, default: []].map(\.run.trip.id) }
            add(
                .trip, named: "\((ids.new + ids.old)[0]) of route \(route.row.name)", ids: ids,
                isAsked: route.match.isAsked)
        }
    }

    /// Finds the same groups by the members that both releases know. Returns those of them that are asked for, by the
    /// number of each group that both releases have.
    mutating func addGroups(
        _ groups: Both<[FareGroup]>, as kind: SubjectKind, isInBoth: (_ member: Int) -> Bool,
        isAsked: (_ member: Int) -> Bool, cancellation: Cancellation
    ) throws -> [(subject: Int, members: Both<Set<Int>>)] {
        let candidates = groups.map { $0.map { (group: $0, known: $0.members.filter(isInBoth)) } }
        var matching = Matching(candidates, cancellation: cancellation)
        try matching.join { GroupKey(members: $0.known, id: $0.known.isEmpty ? $0.group.id : nil) }
        try matching.joinCheapest(at: { $0.known.sorted().map { SpotOnLine(key: $0, position: 0) } }, within: 0) {
            old, new in
            let shared = old.known.count(where: new.known.contains)
            let likeness = Double(shared) / Double(old.known.count + new.known.count - shared)
            return (old.group.id == new.group.id ? 0 : 1) + 1 - likeness
        }
        try matching.join { $0.group.id }
        var matched: [(subject: Int, members: Both<Set<Int>>)] = []
        for match in matching.all {
            let all = (match.new + match.old).map(\.group)
            if let old = match.old.first, let new = match.new.first {
                matched.append((subjects.count, Both(old: old.known.filter(isAsked), new: new.known.filter(isAsked))))
            }
            add(
                kind, named: all[0].name, ids: match.map { $0.map(\.group.id) },
                isAsked: all.contains { $0.members.contains(where: isAsked) })
        }
        return matched
    }

    func isAsked(subject: Int) -> Bool {
        !isNarrowed || subjects[subject].isAsked
    }

    /// A rule goes by the routes that it names, or else by both its groups of routes and its places. One that names none
    /// holds for all routes.
    func isAsked(_ conditions: [RuleCondition]) -> Bool {
        guard isNarrowed else { return true }
        let named = conditions.compactMap { $0.subject.map { subjects[$0] } }
        func isAnyAsked(of kinds: SubjectKind...) -> Bool? {
            let deciding = named.filter { kinds.contains($0.kind) }
            return deciding.isEmpty ? nil : deciding.contains(where: \.isAsked)
        }
        return isAnyAsked(of: .route, .trip)
            ?? (isAnyAsked(of: .agency, .network, .legGroup) != false && isAnyAsked(of: .stop, .zone, .area) != false)
    }

    func text(of conditions: [RuleCondition]) -> String {
        conditions.map { condition in
            condition.subject.map { "\(condition.wording) \(subjects[$0].name)" } ?? condition.wording
        }.joined(separator: ", ")
    }

    private mutating func add(_ kind: SubjectKind, named name: String, ids: Both<[String]>, isAsked: Bool = false) {
        for id in ids.old { vocabularies.old.numbers[kind, default: [:]][id] = subjects.count }
        for id in ids.new { vocabularies.new.numbers[kind, default: [:]][id] = subjects.count }
        subjects.append(
            RuleSubject(kind: kind, name: name, isInBoth: ids.isInBoth, isAsked: isAsked))
    }

    private mutating func markStops(of routes: [ServedRoute], in release: Release, numbers: [StopKey: Int]) {
        let called = Set(routes.flatMap(\.patterns).flatMap { $0.calls.map(\.stopKey) })
        for stop in release.stops where called.contains(stop.key) {
            for number in [stop.key, stop.stationKey].compactMap({ numbers[$0] }) { subjects[number].isAsked = true }
        }
    }
}

private struct GroupKey: Hashable {
    let members: Set<Int>
    let id: String?
}
