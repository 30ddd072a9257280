import TransitModel
import TransitQuery

/// The stops of a feed with their stations and pathways, and the rule for which of them a cut needs.
struct Stations {
    private typealias Links = [ExactText: [ExactText]]

    private var types: [ExactText: LocationType] = [:]
    private var parents: [ExactText: ExactText] = [:]
    /// Where the pathways lead to, where they come from, and both.
    private var forward: Links = [:]
    private var backward: Links = [:]
    private var neighbours: Links = [:]

    init(in source: some FeedSource) throws {
        try source.forEachRow(of: GTFSFile.stops.name, columns: ["stop_id", "location_type", "parent_station"]) { row in
            guard let id = row.text("stop_id") else { return }
            types[id] = row.integer("location_type").flatMap(LocationType.init) ?? .stop
            parents[id] = row.text("parent_station")
        }
        let columns = ["from_stop_id", "to_stop_id", "is_bidirectional"]
        try source.forEachRow(of: GTFSFile.pathways.name, columns: columns) { row in
            guard let from = row.text("from_stop_id"), let to = row.text("to_stop_id") else { return }
            for (start, end) in row.integer("is_bidirectional") == 1 ? [(from, to), (to, from)] : [(from, to)] {
                forward[start, default: []].append(end)
                backward[end, default: []].append(start)
            }
        }
        neighbours = forward.merging(backward) { ($0 + $1).uniqued() }.mapValues { $0.uniqued() }
    }

    /// The served places, their stations, and the entrances, nodes and boarding areas that lead to them.
    ///
    /// A platform that no trip serves is left out, unless the way to a served one leads across it.
    func places(around served: Set<ExactText>) -> Set<ExactText> {
        let core = withAncestors(served)
        let members = parents.filter { core.contains($0.value) && ![.stop, .station].contains(types[$0.key]) }
        let places = core.union(members.keys)
        var wholeParts: Set<ExactText> = []
        for place in places
        where isForBoarding(place) && !wholeParts.contains(place) && losesAWay(place, within: places) {
            wholeParts.formUnion(reached(from: [place], by: neighbours))
        }
        return withAncestors(withoutDeadEnds(places).union(wholeParts)).union(core)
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

    /// Whether staying within `places` parts a platform from another of them, or from every entrance.
    private func losesAWay(_ platform: ExactText, within places: Set<ExactText>) -> Bool {
        neighbours[platform] != nil
            && [forward, backward].contains { links in
                let (before, after) = (
                    reached(from: [platform], by: links), reached(from: [platform], by: links, within: places)
                )
                let hasEntrance: (Set<ExactText>) -> Bool = { $0.contains { types[$0] == .entrance } }
                return hasEntrance(before) != hasEntrance(after)
                    || before.subtracting(after).contains { places.contains($0) && isForBoarding($0) }
            }
    }

    /// Takes out the nodes that no longer lie on a way between platforms and entrances.
    private func withoutDeadEnds(_ places: Set<ExactText>) -> Set<ExactText> {
        let ends = places.filter { types[$0] != .genericNode }
        var kept = reached(from: ends, by: forward, within: places)
            .intersection(reached(from: ends, by: backward, within: places))
        var suspects = Array(kept)
        while let place = suspects.popLast() {
            let around = neighbours[place, default: []].filter(kept.contains)
            if types[place] == .genericNode, around.count < 2, kept.remove(place) != nil { suspects += around }
        }
        return kept
    }

    private func reached(from starts: Set<ExactText>, by links: Links, within places: Set<ExactText>? = nil)
        -> Set<ExactText>
    {
        var reached = starts
        var pending = Array(starts)
        while let place = pending.popLast() {
            pending += links[place, default: []].filter { places?.contains($0) != false && reached.insert($0).inserted }
        }
        return reached
    }
}
