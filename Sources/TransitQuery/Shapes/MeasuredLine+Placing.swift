import TransitModel

/// Where some stops in a row lie along a line.
struct Placement {
    /// Metres from the line's start. Nil is a stop that is not on it.
    var places: [Double?]
    /// Grows with each stop that is placed, and by more the nearer the line passes it.
    let score: Double
}

extension MeasuredLine {
    /// A stop further than this many metres from a shape is not on it.
    private static let reach: Double = 500
    /// With more stops than this, trying each at every pass of the line would take the square of the trip's length.
    private static let mostStopsTriedEverywhere: Int = 300

    /// A stop's place on the line, after the places of some earlier stops.
    private struct Placing {
        let stop: Int
        let along: Double
        let score: Double
        let previous: Int?
    }

    /// Places stops in order, along the line or against it, whichever keeps closer to them.
    func place(_ stops: [Coordinate?], in schedule: Schedule) throws -> Placement {
        let forward = try placeForward(stops, in: schedule)
        // A line that runs out and back, or laps, fits about as well both ways. It is then taken as it is drawn.
        let perfect = Double(stops.count { $0 != nil }) * Self.reach
        let toBeat = forward.score + perfect / 10
        guard toBeat < perfect else { return forward }
        var backward = try placeForward(stops.reversed(), in: schedule)
        backward.places.reverse()
        return backward.score > toBeat ? backward : forward
    }

    /// The nearest point is not enough, since a loop or a spur passes a stop twice. Of all ways to take the stops in
    /// order, this finds the one that keeps closest to them.
    private func placeForward(_ stops: [Coordinate?], in schedule: Schedule) throws -> Placement {
        var placings: [Placing] = []
        // Those worth building on. Each lies further along and scores higher than the one before it.
        var best: [Int] = []
        let isLong = stops.count > Self.mostStopsTriedEverywhere
        // How much better a later pass has to be. A long trip cannot take back a leap to a lap that is a little nearer.
        let margin = isLong ? Self.reach / 4 : 0.001

        /// The first few passes between the placings that are still in the running and a little beyond the leader.
        func nearbyApproaches(to position: Coordinate) -> [Approach] {
            let leader = best.last.map { placings[$0] }
            let rear = best.partitionPoint { placings[$0].score + 2 * Self.reach > leader?.score ?? 0 }
            let (start, front) = (rear > 0 ? placings[best[rear]].along : 0, leader?.along ?? 0)
            let end = front + 10 * Self.reach + 5 * point(at: front).distance(to: position)
            return approaches(to: position, within: Self.reach, along: start...end, limit: 32)
        }

        for (stop, position) in stops.enumerated() {
            try schedule.checkCancellation()
            guard let position, hasLength else { continue }
            let passes = isLong ? nearbyApproaches(to: position) : approaches(to: position, within: Self.reach)
            var candidates: [Placing] = []
            for approach in passes {
                let previous = best[..<best.partitionPoint { placings[$0].along > approach.along }].last
                let base = previous.map { placings[$0] }
                // Standing still is allowed, but going round a loop is likelier.
                let gain = (Self.reach - approach.distance) / (base?.along == approach.along ? 2 : 1)
                let score = (base?.score ?? 0) + gain
                guard score > (candidates.last?.score ?? -.infinity) + margin else { continue }
                candidates.append(Placing(stop: stop, along: approach.along, score: score, previous: previous))
            }
            for candidate in candidates.reversed() {
                let slot = best.partitionPoint { placings[$0].along > candidate.along }
                let outdone = slot..<best[slot...].partitionPoint { placings[$0].score > candidate.score }
                best.replaceSubrange(outdone, with: CollectionOfOne(placings.count))
                placings.append(candidate)
            }
        }
        var places = [Double?](repeating: nil, count: stops.count)
        var next = best.last
        while let index = next {
            places[placings[index].stop] = placings[index].along
            next = placings[index].previous
        }
        return Placement(places: places, score: best.last.map { placings[$0].score } ?? 0)
    }
}
