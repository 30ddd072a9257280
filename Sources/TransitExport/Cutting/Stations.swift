import TransitModel
import TransitQuery

/// The stops of a feed with their stations and pathways, and the rule for which of them a cut needs.
struct Stations {
    private typealias Links = [ExactText: [ExactText]]

    /// Where some pathways lead to, and where they come from.
    private struct Ways {
        var forward: Links = [:]
        var backward: Links = [:]

        mutating func add(from start: ExactText, to end: ExactText) {
            forward[start, default: []].append(end)
            backward[end, default: []].append(start)
        }
    }

    /// A station with more groups of platforms than this, each out of the others' reach, is kept whole unexamined.
    /// That holds the work to a fixed number of searches.
    private static let mostGroupsOfPlatforms: Int = 16
    /// Stairs and escalators.
    private static let modesWithSteps: [Int?] = [2, 4]

    private let schedule: Schedule
    private var types: [ExactText: LocationType] = [:]
    private var parents: [ExactText: ExactText] = [:]
    private var ways: Ways = Ways()
    private var stepFreeWays: Ways = Ways()
    /// The places that a pathway joins to each, in either direction.
    private var neighbours: Links = [:]

    init(in source: StoredSource) throws {
        schedule = source.schedule
        try source.forEachRow(of: GTFSFile.stops.name, columns: ["stop_id", "location_type", "parent_station"]) { row in
            guard let id = row.text("stop_id") else { return }
            types[id] = row.integer("location_type").flatMap(LocationType.init) ?? .stop
            parents[id] = row.text("parent_station")
        }
        let columns = ["from_stop_id", "to_stop_id", "is_bidirectional", "pathway_mode"]
        try source.forEachRow(of: GTFSFile.pathways.name, columns: columns) { row in
            guard let from = row.text("from_stop_id"), let to = row.text("to_stop_id") else { return }
            for (start, end) in row.integer("is_bidirectional") == 1 ? [(from, to), (to, from)] : [(from, to)] {
                ways.add(from: start, to: end)
                if !Self.modesWithSteps.contains(row.integer("pathway_mode")) { stepFreeWays.add(from: start, to: end) }
            }
        }
        neighbours = ways.forward.merging(ways.backward, uniquingKeysWith: +).mapValues { $0.uniqued() }
    }

    /// The served places, their stations, and the entrances, nodes and boarding areas that lead to them.
    ///
    /// A platform that no trip serves is left out, unless a way to a served one needs it.
    func places(around served: Set<ExactText>) throws -> Set<ExactText> {
        let core = withAncestors(served)
        let members = parents.filter { core.contains($0.value) && ![.stop, .station].contains(types[$0.key]) }
        let places = core.union(members.keys)
        var kept = try withoutDeadEnds(places)
        var examined: Set<ExactText> = []
        for place in places where neighbours[place] != nil && !examined.contains(place) {
            let part = try reached(from: [place], by: neighbours)
            examined.formUnion(part)
            guard !part.isSubset(of: places) else { continue }
            let platforms = part.filter { places.contains($0) && isForBoarding($0) }
            if try [ways, stepFreeWays].contains(where: { try losesAWay(of: platforms, by: $0, within: places) }) {
                kept.formUnion(part)
            }
        }
        return withAncestors(kept).union(core)
    }

    private func isForBoarding(_ place: ExactText) -> Bool {
        [.stop, .boardingArea].contains(types[place])
    }

    private func withAncestors(_ places: Set<ExactText>) -> Set<ExactText> {
        var all = places
        for var place in places {
            while let parent = parents[place], all.insert(parent).inserted { place = parent }
        }
        return all
    }

    /// Whether staying within `places` parts one of the platforms from another, or from an entrance.
    private func losesAWay(of platforms: Set<ExactText>, by ways: Ways, within places: Set<ExactText>) throws -> Bool {
        var pending = platforms.filter { ways.forward[$0] != nil || ways.backward[$0] != nil }
        for _ in 0..<Self.mostGroupsOfPlatforms {
            guard let platform = pending.first else { return false }
            var group = pending
            for links in [ways.forward, ways.backward] {
                let after = try reached(from: [platform], by: links, within: places)
                let lost = try reached(from: [platform], by: links).subtracting(after)
                if lost.contains(where: { types[$0] == .entrance || platforms.contains($0) }) { return true }
                group.formIntersection(after)
            }
            // Platforms that reach each other reach the same places, so one stands for them all.
            pending.subtract(group)
        }
        return !pending.isEmpty
    }

    /// Takes out the nodes that no longer lie on a way between platforms and entrances.
    private func withoutDeadEnds(_ places: Set<ExactText>) throws -> Set<ExactText> {
        let ends = places.filter { types[$0] != .genericNode }
        var kept = try reached(from: ends, by: ways.forward, within: places)
            .intersection(reached(from: ends, by: ways.backward, within: places))
        var neighbourCounts: [ExactText: Int] = [:]
        for node in kept where types[node] == .genericNode {
            neighbourCounts[node] = neighbours[node, default: []].count(where: kept.contains)
        }
        var deadEnds = neighbourCounts.filter { $0.value < 2 }.map(\.key)
        while let node = deadEnds.popLast() {
            try schedule.checkCancellation()
            kept.remove(node)
            for neighbour in neighbours[node, default: []] {
                neighbourCounts[neighbour]? -= 1
                if neighbourCounts[neighbour] == 1 { deadEnds.append(neighbour) }
            }
        }
        return kept
    }

    private func reached(from starts: Set<ExactText>, by links: Links, within places: Set<ExactText>? = nil) throws
        -> Set<ExactText>
    {
        var reached = starts
        var pending = Array(starts)
        while let place = pending.popLast() {
            try schedule.checkCancellation()
            pending += links[place, default: []].filter { places?.contains($0) != false && reached.insert($0).inserted }
        }
        return reached
    }
}
