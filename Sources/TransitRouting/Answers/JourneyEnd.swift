/// One end of a journey: the stops or the point asked about, and the stops that are a walk from there.
struct JourneyEnd {
    /// Never empty.
    let locations: [Location]
    /// Those that the rider can get to from the street, or at the destination, away from.
    let usableLocations: [Location]
    /// The shortest to each stop. A stop that was asked about is 0 seconds from itself.
    private(set) var walks: [Walk] = []
    /// The walks that were left out of those, where crowds are not listed.
    private(set) var crowds: [Surroundings] = []
    private var shortest: [StopIndex: (walk: TypedIndex<Walk>, location: Location)] = [:]

    /// `direction` is that of a search that sets out from here: forward at the origin, backward at the destination.
    init(_ locations: [Location], going direction: Direction, footpaths: FootpathLoader, listsCrowds: Bool = true)
        throws
    {
        self.locations = locations
        usableLocations = try locations.filter { try footpaths.ways.canSetOut(from: $0, going: direction) }
        for case .stop(let stop) in usableLocations { add(Walk(stop: stop, seconds: 0), from: .stop(stop)) }
        var settled = SettledClusters()
        for location in usableLocations {
            var paths = try footpaths.footpaths(from: location, going: direction)
            if !listsCrowds, let crowd = paths.removeCrowd() { crowds.append(crowd) }
            let found = paths.walks(startingAt: 0, until: .max, settled: &settled) { seconds(to: $0) ?? .max }
            for walk in found { add(walk, from: location) }
        }
    }

    /// Nil for a stop that is out of reach.
    private func seconds(to stop: StopIndex) -> Int? {
        shortest[stop].map { walks[$0.walk].seconds }
    }

    /// The nearest of the locations to a stop. Nil where the rider need not walk, as the stop is one of them.
    func location(walkingTo stop: StopIndex) -> Location? {
        let nearest = shortest[stop]?.location
        return nearest == .stop(stop) ? nil : nearest
    }

    private mutating func add(_ walk: Walk, from location: Location) {
        if let known = shortest[walk.stop]?.walk {
            guard walk.seconds < walks[known].seconds else { return }
            walks[known] = walk
            shortest[walk.stop] = (known, location)
        } else {
            shortest[walk.stop] = (walks.add(walk), location)
        }
    }
}
