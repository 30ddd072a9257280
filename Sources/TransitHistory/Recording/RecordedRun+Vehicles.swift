import TransitModel
import TransitQuery

// A vehicle reached and left each stop that lies between two of its places.
extension RecordedRun {
    /// Between places that are more than this many seconds apart, nothing is known.
    private static let longestSilence: Int = 300
    /// A vehicle that passes a stop this many seconds early is not yet making the run.
    private static let earliestPassage: Int = 1800

    private var duration: Int { max(1, timing.calls[timing.calls.count - 1].arrival) }

    mutating func follow(_ sighting: VehicleSighting, along track: Track) {
        guard sighting.time > news.lastPlace?.time ?? .min,
            case (var meters, let basis)? = track.place(
                of: sighting, near: expectedMeters(at: sighting.time, on: track))
        else { return }
        if let last = news.lastPlace {
            let place = VehiclePlace(time: sighting.time, meters: meters)
            if meters < last.meters {
                // Before it sets out, it may drive to its layover and back. Afterwards it may return under the same id.
                if basis == .stopStatus || last.meters - meters > Track.jitter, !hasSetOut {
                    forgetPassages(beyond: meters, on: track)
                } else {
                    meters = last.meters
                }
            } else if isLeap(from: last, to: place, on: track, basis: basis) {
                if basis == .position, hasSetOut { return }
            } else if place.time - last.time <= Self.longestSilence {
                notePassages(from: last, to: place, on: track, basis: basis)
            }
        }
        news.lastPlace = VehiclePlace(time: sighting.time, meters: meters)
    }

    /// Whether a vehicle that is at a position at a Unix time can be making this run, and not the one before it.
    private func isCredible(_ time: Int, at position: Int) -> Bool {
        time > scheduledDeparture(at: position) + shift - min(600, duration / 2)
    }

    /// Whether the vehicle has been seen at so many stops that it has surely begun the run.
    private var hasSetOut: Bool {
        let reached = observations.indices.dropFirst().filter { position in
            guard let arrival = observations[position].arrival else { return false }
            return arrival.basis != .prediction && isCredible(arrival.time, at: position)
        }
        return reached.count > observations.count / 3 || reached.last == observations.count - 1
    }

    /// Where the vehicle last was, or else where the timetable has it.
    private func expectedMeters(at time: Int, on track: Track) -> Double {
        if let last = news.lastPlace {
            let passed = max(0, track.zones.partitionPoint { $0.center > last.meters } - 1)
            if isCredible(last.time, at: passed) { return last.meters }
        }
        let due = observations.indices.last { scheduledDeparture(at: $0) + shift <= time - duration / 4 }
        return track.zones[due ?? 0].center
    }

    /// Whether no vehicle could have got so far so soon.
    private func isLeap(from start: VehiclePlace, to end: VehiclePlace, on track: Track, basis: Observation.Basis)
        -> Bool
    {
        let zones = track.zones
        var meters = end.meters - start.meters
        if basis == .stopStatus {
            // Only the stops are sure, and not the places between them.
            let passed = zones.filter { start.meters < $0.center && $0.center <= end.meters }
            meters = (passed.last?.center ?? 0) - (passed.first?.center ?? 0)
        }
        let topSpeed = max(35, 3 * zones[zones.count - 1].center / Double(duration))
        return meters > topSpeed * Double(end.time - start.time) + 300
    }

    private mutating func notePassages(
        from start: VehiclePlace, to end: VehiclePlace, on track: Track, basis: Observation.Basis
    ) {
        let zones = track.zones
        let crossed = zones.partitionPoint { $0.exit >= start.meters }..<zones.partitionPoint { $0.entry > end.meters }
        for position in crossed {
            let (zone, earliest) = (zones[position], scheduledArrival(at: position) + shift - Self.earliestPassage)
            func passage(at meters: Double, share least: Double = 0) -> Observation.Passage? {
                let share = max(least, (meters - start.meters) / (end.meters - start.meters))
                let time = start.time + Int((share * Double(end.time - start.time)).rounded())
                return time < earliest ? nil : Observation.Passage(time: time, basis: basis)
            }
            var call = observations[position]
            if start.meters < zone.entry { call.arrival = passage(at: zone.entry) ?? call.arrival }
            if zone.exit < end.meters {
                // One that stood at the stop, and has not reached the next, did not drive for the whole time.
                let stood = start.meters >= zone.entry && crossed.count == 1
                call.departure = passage(at: zone.exit, share: stood ? 0.5 : 0) ?? call.departure
                if let left = call.departure?.time, call.arrival?.time ?? left > left { call.arrival?.time = left }
            }
            news.observations[position] = call
        }
    }

    private mutating func forgetPassages(beyond meters: Double, on track: Track) {
        for (position, zone) in track.zones.enumerated() where zone.exit >= meters {
            let call = observations[position]
            if call.departure?.basis != .prediction { news.observations[position].departure = nil }
            if call.arrival?.basis != .prediction, zone.entry > meters { news.observations[position].arrival = nil }
        }
    }
}
