import TransitSystem

/// Finds what became of one route's trips on one day. Trips are given by their places in `trips`.
struct TripPairing {
    private struct TripCandidate {
        let place: Int
        let trip: ComparedTrip
        /// What is added to its times, so that those of both releases are on one clock.
        let lead: Int

        var start: Int { trip.signature.start + lead }

        func departure(atCall call: Int) -> Int { trip.seconds(atCall: call).departure + lead }
    }

    /// How many seconds a trip may move and still be the same trip, if it keeps its id and if it does not.
    private static let reachWithID: Int = 2 * 3600
    private static let reachWithoutID: Int = 30 * 60
    private static let widestClockShift: Int = 26 * 3600

    /// Each side is in order of signature.
    let trips: Both<[ComparedTrip]>
    let cancellation: Cancellation

    /// How many seconds apart the starts of a pair may be, as they are written.
    static func reach(acrossZones: Bool) -> Int {
        reachWithID + (acrossZones ? widestClockShift : 0)
    }

    /// Every trip that runs, with its counterpart if it has one.
    ///
    /// With a new time zone, a publisher has either rewritten the times to keep the instants, or kept the times and so
    /// moved every trip. The reading that explains more trips wins.
    func pairs(among running: Both<[Int]>, clockShift: Int) throws -> [Both<Int?>] {
        let byInstants = try pairs(among: running, lead: clockShift)
        guard clockShift != 0 else { return byInstants.pairs }
        let asWritten = try pairs(among: running, lead: 0)
        let isAsWritten =
            (asWritten.equalCount, -asWritten.pairs.count) > (byInstants.equalCount, -byInstants.pairs.count)
        return isAsWritten ? asWritten.pairs : byInstants.pairs
    }

    /// Equal trips come first, then those with the same id, then the same stops, then similar ones. Within each, the
    /// nearest in time.
    private func pairs(among running: Both<[Int]>, lead: Int) throws -> (pairs: [Both<Int?>], equalCount: Int) {
        var rest = running
        var equal = takeEqual(from: &rest, lead: lead) { ($0.path, $0.times, $0.headsigns, $0.shape) }
        equal += takeEqual(from: &rest, lead: lead) { ($0.path, $0.times, 0, 0) }
        let candidates = Both(
            old: rest.old.map { TripCandidate(place: $0, trip: trips.old[$0], lead: 0) },
            new: rest.new.map { TripCandidate(place: $0, trip: trips.new[$0], lead: lead) })
        var matching = Matching(candidates, cancellation: cancellation)
        try matching.joinCheapest(at: Self.spotByID, within: Double(Self.reachWithID)) { Self.gap(from: $0, to: $1) }
        let reach = Double(Self.reachWithoutID)
        try matching.joinCheapest(
            at: { [SpotOnLine(key: $0.trip.signature.path, position: Double($0.start))] }, within: reach,
            cost: Self.gap(from:to:))
        try matching.joinCheapest(at: Self.spotsAtStops, within: reach) { old, new in
            Self.gap(from: old, to: new).flatMap { $0 < reach + 1 ? $0 : nil }
        }
        return (equal + matching.all.map { $0.map { $0.first?.place } }, equal.count)
    }

    /// Pairs the trips that have the same start and key, by walking along both sides.
    private func takeEqual(
        from places: inout Both<[Int]>, lead: Int, key: (ComparedTrip.Signature) -> (Int, Int, Int, Int)
    ) -> [Both<Int?>] {
        var equal: [Both<Int?>] = []
        var passed = Both<[Int]>(old: [], new: [])
        var rest = places.map { $0[...] }
        while let old = rest.old.first, let new = rest.new.first {
            let (left, right) = (trips.old[old].signature, trips.new[new].signature)
            if left.start == right.start + lead, key(left) == key(right) {
                equal.append(Both(old: rest.old.removeFirst(), new: rest.new.removeFirst()))
            } else if left.start == right.start + lead ? key(left) < key(right) : left.start < right.start + lead {
                passed.old.append(rest.old.removeFirst())
            } else {
                passed.new.append(rest.new.removeFirst())
            }
        }
        places = passed.map(with: rest) { $0 + $1 }
        return equal
    }

    /// All runs of a frequency have one id, which says nothing of which is which.
    private static func spotByID(of candidate: TripCandidate) -> [SpotOnLine<String>] {
        let run = candidate.trip.run
        return run.stored?.kind == .listed ? [SpotOnLine(key: run.trip.id, position: Double(candidate.start))] : []
    }

    private static func spotsAtStops(of candidate: TripCandidate) -> [SpotOnLine<Int>] {
        candidate.trip.path.stops.enumerated().map { call, stop in
            SpotOnLine(key: stop, position: Double(candidate.departure(atCall: call)))
        }
    }

    /// The seconds between two trips at their first stop in common, and as a fraction how unlike their stops are.
    ///
    /// Nil unless they share half the stops of the shorter, and pass them in the same direction.
    private static func gap(from old: TripCandidate, to new: TripCandidate) -> Double? {
        guard old.trip.signature.path != new.trip.signature.path else { return Double(abs(new.start - old.start)) }
        let (counts, calls) = ([old.trip.path.stops.count, new.trip.path.stops.count].sorted(), new.trip.path.calls)
        let shared = old.trip.path.stops.enumerated().compactMap { call, stop in
            calls[stop].map { Both(old: call, new: $0) }
        }
        guard let first = shared.first, shared.count * 2 >= counts[0] else { return nil }
        let progress = zip(shared, shared.dropFirst()).reduce(0) { $0 + ($1.1.new - $1.0.new).signum() }
        // With one stop in common, a trip that ends there is not like one that starts there.
        guard progress > 0 || (shared.count == 1 && (first.old == 0) == (first.new == 0)) else { return nil }
        let seconds = abs(new.departure(atCall: first.new) - old.departure(atCall: first.old))
        return Double(seconds) + 1 - Double(shared.count) / Double(counts[1] + 1)
    }
}
