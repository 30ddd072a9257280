import TransitModel

/// The quickest way on foot between two places.
struct Way {
    let seconds: Int
    /// The ends of the part that goes along streets or in a straight line. Nil where all of it follows pathways.
    let openPart: (start: Location, end: Location)?
}

/// Puts whole walks together: out of a station by a door, through the open, and in by another door.
///
/// Where two stops have a link indoors, that is the way. The longest walk limits only the part in the open.
struct WayFinder {
    let settings: WalkSettings
    let stops: StopLoader
    let outdoors: any Walking
    let indoors: IndoorWalks

    /// Stations may be quicker to leave than to enter.
    var isSameBothWays: Bool { !stops.stations.hasDoors }

    /// Where a walk from a place comes into the open, or going backward, where one to it leaves the open.
    func doors(of location: Location, going direction: Direction, avoidsSteps: Bool? = nil) throws
        -> [(door: Location, seconds: Int)]
    {
        guard case .stop(let stop) = location, stops[stop].isIndoors else { return [(location, 0)] }
        return try indoors.doors(of: stop, going: direction, avoidsSteps: avoidsSteps ?? settings.avoidsSteps)
            .map { (.stop($0.stop), $0.seconds) }
    }

    /// Whether a rider can get there from the street to begin a journey, or going backward, away at the end of one.
    func canSetOut(from location: Location, going direction: Direction, avoidsSteps: Bool? = nil) throws -> Bool {
        guard case .stop(let stop) = location else { return true }
        let avoidsSteps = avoidsSteps ?? settings.avoidsSteps
        guard stops[stop].isIndoors else { return !(avoidsSteps && stops[stop].isInaccessibleEntrance) }
        return try !indoors.doors(of: stop, going: direction.reversed, avoidsSteps: avoidsSteps).isEmpty
    }

    // MARK: Between two places

    /// Nil where it is too long, or has steps that the rider cannot take.
    func wayInReach(from start: Location, to end: Location) throws -> Way? {
        try way(from: start, to: end, avoidsSteps: settings.avoidsSteps, mustBeInReach: true)
    }

    /// However long it is, since transfers.txt may join any two stops.
    func way(from start: Location, to end: Location, avoidsSteps: Bool? = nil) throws -> Way? {
        let avoidsSteps = avoidsSteps ?? settings.avoidsSteps
        return try way(from: start, to: end, avoidsSteps: avoidsSteps, mustBeInReach: true)
            ?? way(from: start, to: end, avoidsSteps: avoidsSteps, mustBeInReach: false)
    }

    private func way(from start: Location, to end: Location, avoidsSteps: Bool, mustBeInReach: Bool) throws -> Way? {
        guard start != end else { return Way(seconds: 0, openPart: (start, end)) }
        if case .stop(let from) = start, case .stop(let to) = end {
            switch try indoors.link(from: from, to: to, going: .forward, avoidsSteps: avoidsSteps) {
            case .pathways(let seconds): return Way(seconds: seconds, openPart: nil)
            case .straight(let seconds): return Way(seconds: seconds, openPart: (start, end))
            case .barred: return nil
            case nil: break
            }
        }
        func way(leavingBy exit: Location, enteringBy entry: Location, secondsIndoors: Int) throws -> Way? {
            guard try !mustBeInReach || outdoors.isInReach(from: exit, to: entry) else { return nil }
            return Way(seconds: try secondsIndoors + outdoors.seconds(from: exit, to: entry), openPart: (exit, entry))
        }
        guard isIndoors(start) || isIndoors(end) else {
            return try way(leavingBy: start, enteringBy: end, secondsIndoors: 0)
        }
        let entries = try doors(of: end, going: .backward, avoidsSteps: avoidsSteps)
        return try doors(of: start, going: .forward, avoidsSteps: avoidsSteps).flatMap { exit in
            try entries.compactMap {
                try way(leavingBy: exit.door, enteringBy: $0.door, secondsIndoors: exit.seconds + $0.seconds)
            }
        }.min { $0.seconds < $1.seconds }
    }

    // MARK: To all stops

    /// The ways in reach from a place to each stop, or going backward, from each.
    ///
    /// `walksInOpen` gives those from a place outdoors to the stops outdoors, at least up to `meters`.
    func footpaths(
        from location: Location, going direction: Direction, upTo meters: Double,
        walksInOpen: (Location) throws -> Footpaths
    ) throws -> Footpaths {
        var footpaths: Footpaths
        if case .stop(let stop) = location, stops[stop].isIndoors {
            var walks = [Walk(stop: stop, seconds: 0)]
            for (door, seconds) in try doors(of: location, going: direction) {
                let onward =
                    try walksInOpen(door).all.filter { stops[$0.stop].isListed }
                    + walksIndoors(from: door, going: direction, upTo: meters)
                walks += onward.map { Walk(stop: $0.stop, seconds: seconds + $0.seconds) }
            }
            footpaths = Footpaths(listed: walks.shortest)
        } else {
            footpaths = try walksInOpen(location)
            let inward = try walksIndoors(from: location, going: direction, upTo: meters)
            if !inward.isEmpty { footpaths.listed += inward.shortest }
        }

        guard case .stop(let stop) = location else { return footpaths }
        let links = try indoors.links(from: stop, going: direction)
        guard !links.isEmpty else { return footpaths }
        let linked = Set(links.map { $0.stop })
        footpaths.listed.removeAll { linked.contains($0.stop) }
        footpaths.listed += links.compactMap { stop, link in link.seconds.map { Walk(stop: stop, seconds: $0) } }
        footpaths.surroundings = footpaths.surroundings?.excluding(linked)
        return footpaths
    }

    /// From a place in the open, through each door in reach, to the platforms behind it.
    private func walksIndoors(from start: Location, going direction: Direction, upTo meters: Double) throws -> [Walk] {
        guard stops.stations.hasDoors else { return [] }
        var keys = stops.position(of: start).map { stops.stations.doors(within: meters, of: $0) } ?? []
        // An entrance at which trips call is in reach of its station's platforms, however far away.
        if case .stop(let stop) = start, let station = stops[stop].stationKey {
            keys = (keys + stops.stations.doors(of: station)).uniqued()
        }
        return try keys.map(stops.index(of:)).flatMap { door -> [Walk] in
            let platforms = try indoors.platforms(behind: door, going: direction)
            // A search of the streets is kept only while it begins at the same place.
            guard !platforms.isEmpty, try outdoors.isInReach(from: start, to: .stop(door)) else { return [] }
            let seconds = try outdoors.seconds(from: start, to: .stop(door))
            return platforms.map { Walk(stop: $0.stop, seconds: seconds + $0.seconds) }
        }
    }

    func isIndoors(_ location: Location) -> Bool {
        if case .stop(let stop) = location { stops[stop].isIndoors } else { false }
    }
}

extension [Walk] {
    /// The shortest to each stop, in the order that the stops first come.
    var shortest: [Walk] {
        var kept: [Walk] = []
        var places: [StopIndex: Int] = [:]
        for walk in self {
            if let place = places[walk.stop] {
                if walk.seconds < kept[place].seconds { kept[place] = walk }
            } else {
                places[walk.stop] = kept.count
                kept.append(walk)
            }
        }
        return kept
    }
}
