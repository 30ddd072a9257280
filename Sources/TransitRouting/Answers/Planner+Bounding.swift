// One search from end to end, kept from spreading over places that cannot lead to its target in time.
extension Planner {
    struct Searched {
        /// Those that no other beats on both time and rides. Fewest rides come first.
        var itineraries: [Itinerary] = []
        /// False where following blocks could find nothing more.
        var mayGainByBlocks: Bool = false
    }

    /// A search's slack is how many seconds longer it is than the lower bound. One with more than `narrowSlack` is
    /// first tried with these.
    private static let trialSlacks: [Int] = [30, 50, 75, 110, 160, 240, 360, 540].map { $0 * 60 }
    private static let narrowSlack: Int = 2 * 3600

    func search(going direction: Direction, from start: Int, length: Int, maxRides: Int, blockSeconds: Int?) throws
        -> Searched
    {
        guard length >= 0, !origin.walks.isEmpty, !destination.walks.isEmpty else { return Searched() }
        let (source, target) = direction == .forward ? (origin, destination) : (destination, origin)
        let guide = router.guide
        func newSearch(length: Int, maxRides: Int) -> Search {
            Search(
                going: direction, from: source.walks, to: target.walks, start: start, length: length,
                maxRides: maxRides, blockSeconds: blockSeconds)
        }

        // A vehicle with predictions may be faster than any in the timetable, so no bound holds for it.
        let allowance: Int? =
            try !router.timetable.hasChanges
            ? guide.allowance(from: origin.locations[0], to: destination.locations[0]) : Int.max
        if let allowance {
            var plain = newSearch(length: length, maxRides: maxRides)
            plain.mostStops = allowance
            try router.loader.complete(&plain, with: router.footpaths)
            guard plain.hasGivenUp else {
                return Searched(itineraries: plain.itineraries, mayGainByBlocks: plain.hasMetBlocks)
            }
            guide.isNeeded = true
        }

        let bounds = try guide.bounds(to: target.walks, settings: router.footpaths.settings)
        let least = bounds.seconds(after: source.walks)
        guard least <= length else { return Searched() }
        let mayMeetBlocks = try guide.mayMeetBlocks()
        let itineraries = try widening(from: least, to: length, maxRides: maxRides) { length, maxRides in
            var search = newSearch(length: length, maxRides: maxRides)
            search.heedsLeastRides = blockSeconds == nil || !mayMeetBlocks
            try router.loader.complete(&search, with: router.footpaths, bounds: bounds)
            return search
        }
        return Searched(itineraries: itineraries, mayGainByBlocks: mayMeetBlocks)
    }

    /// RAPTOR first comes to a far target in its last rounds, and until then only its length rules anything out.
    /// So it tries short lengths first.
    private func widening(
        from least: Int, to length: Int, maxRides: Int, search: (_ length: Int, _ maxRides: Int) throws -> Search
    ) throws -> [Itinerary] {
        for slack in Self.trialSlacks where length - least > max(slack, Self.narrowSlack) {
            let trial = try search(least + slack, maxRides)
            if let simplest = trial.itineraries.first {
                // Any other journey ends later than these, so it counts only if it has fewer rides than them all.
                guard simplest.rideCount > 1 else { return trial.itineraries }
                return try search(length, simplest.rideCount - 1).itineraries + trial.itineraries
            }
            // A trial that covers this much leaves little for the next to save.
            if try trial.stopCount > router.guide.stopCount() / 3 { break }
        }
        return try search(length, maxRides).itineraries
    }
}
