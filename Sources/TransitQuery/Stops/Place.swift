import TransitModel

/// Stations and lone stops that a rider takes for one: the two sides of a street, say.
struct Place {
    /// The widest gap in metres between neighbours of the same name within one place.
    static let widestGap: Double = 500

    var stops: [StoredStop]
}

extension Schedule {
    /// Groups stops into places, in the order of each place's first stop.
    ///
    /// A platform counts as its station. Those whose names have the same words, in any order, are chained by short gaps.
    func places(of stops: [StoredStop]) throws -> [Place] {
        let members = try stops.uniqued { $0.stationKey }.map { stop in
            let station = try station(of: stop)
            return (station: station, position: station.row.coordinate ?? stop.row.coordinate)
        }
        let words = members.map { NameFolding.words(in: $0.station.row.name ?? "").sorted() }
        var unplaced = Dictionary(grouping: members.indices) { words[$0] }
        var places: [Place] = []
        for first in members.indices {
            guard var others = unplaced[words[first]], others.first == first else { continue }
            try checkCancellation()
            var chain = [others.removeFirst()]
            var next = 0
            while next < chain.count, let position = members[chain[next]].position {
                func isNear(_ other: Int) -> Bool {
                    members[other].position.map { position.distance(to: $0) <= Place.widestGap } ?? false
                }
                chain += others.filter(isNear)
                others.removeAll(where: isNear)
                next += 1
            }
            unplaced[words[first]] = others
            places.append(Place(stops: chain.sorted().map { members[$0].station }))
        }
        return places
    }
}
