/// One end of a journey: the stops or the point asked about, and the stops that are a walk from there.
struct JourneyEnd: TimesAtStops {
    /// Never empty.
    let locations: [Location]
    /// Those that the rider can get to from the street, or at the destination, away from.
    let usableLocations: [Location]
    /// The shortest to each stop. A stop that was asked about is 0 seconds from itself.
    private(set) var walks: [Walk] = []
    /// The walks that were left out of those, where crowds are not listed.
    private(set) var crowds: [Surroundings] = []
    private var shortest: [StopIndex: (walk: TypedIndex<Walk>, location: Location)] = [:]
    var settledClusters: SettledClusters = SettledClusters()
    /// Where the walks that are being taken begin.
    private var walker: Location

    /// `direction` is that of a search that sets out from here: forward at the origin, backward at the destination.
    init(_ locations: [Location], going direction: Direction, footpaths: FootpathLoader, listsCrowds: Bool = true)
        throws
    {
        self.locations = locations
        walker = locations[0]
        usableLocations = try locations.filter { try footpaths.ways.canSetOut(from: $0, going: direction) }
        for case .stop(let stop) in usableLocations {
            walker = .stop(stop)
            take(Walk(stop: stop, seconds: 0), startingAt: 0)
        }
        for location in usableLocations {
            var paths = try footpaths.footpaths(from: location, going: direction)
            if !listsCrowds, let crowd = paths.removeCrowd() { crowds.append(crowd) }
            walker = location
            paths.forEachWalk(startingAt: 0, until: .max, bettering: &self)
        }
    }

    /// Nil for a stop that is out of reach.
    func seconds(to stop: StopIndex) -> Int? {
        shortest[stop].map { walks[$0.walk].seconds }
    }

    /// The nearest of the locations to a stop. Nil where the rider need not walk, as the stop is one of them.
    func location(walkingTo stop: StopIndex) -> Location? {
        let nearest = shortest[stop]?.location
        return nearest == .stop(stop) ? nil : nearest
    }

    func timeToBeat(at stop: StopIndex) -> Int { seconds(to: stop) ?? .max }
    func longestWalk(within seconds: Int) -> Int { seconds }

    mutating func take(_ walk: Walk, startingAt start: Int) {
        if let known = shortest[walk.stop]?.walk {
            guard walk.seconds < walks[known].seconds else { return }
            walks[known] = walk
            shortest[walk.stop] = (known, walker)
        } else {
            shortest[walk.stop] = (walks.add(walk), walker)
        }
    }
}
