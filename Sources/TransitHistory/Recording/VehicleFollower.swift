import TransitModel
import TransitQuery

/// Finds the times of a run in the reports of its vehicle, which reached and left each stop between two of its places.
struct VehicleFollower {
    /// How far along its way a vehicle was at a Unix time.
    private struct VehiclePlace {
        let time: Int
        let meters: Double
    }

    /// Between places that are more than this many seconds apart, nothing is known.
    static let longestSilence: Int = 300
    /// A vehicle that passes a stop this many seconds early is not yet making the run.
    private static let earliestPassage: Int = 1800

    /// One for each position.
    private(set) var observations: [Observation]
    private(set) var vehicleID: String?
    private let run: RecordedRun
    private let track: Track
    private var lastPlace: VehiclePlace?

    private var duration: Int { max(1, run.timing.calls[run.timing.calls.count - 1].arrival) }

    /// The reports are in order.
    init(following reports: [VehicleReport], of run: RecordedRun, along track: Track) {
        (self.run, self.track) = (run, track)
        observations = track.zones.map { _ in Observation() }
        for (index, report) in reports.enumerated() where report.time > lastPlace?.time ?? .min {
            // Of several vehicles that claim one run, the one that has been making it keeps it.
            if let vehicleID, report.vehicleID != vehicleID {
                let soon = reports[index...].prefix { $0.time - report.time <= Self.longestSilence }
                if soon.contains(where: { $0.vehicleID == vehicleID }) { continue }
            }
            follow(report)
        }
    }

    private mutating func follow(_ report: VehicleReport) {
        guard case (var meters, let basis)? = track.place(of: report, near: expectedMeters(at: report.time)) else {
            return
        }
        if let last = lastPlace {
            let place = VehiclePlace(time: report.time, meters: meters)
            if meters < last.meters {
                // Before it sets out, it may drive to its layover and back. Afterwards it may return under the same id.
                if basis == .stopStatus || last.meters - meters > Track.jitter, !hasSetOut {
                    forgetPassages(beyond: meters)
                } else {
                    meters = last.meters
                }
            } else if isLeap(from: last, to: place, basis: basis) {
                if basis == .position, hasSetOut { return }
            } else if place.time - last.time <= Self.longestSilence {
                notePassages(from: last, to: place, basis: basis)
            }
        }
        (lastPlace, vehicleID) = (VehiclePlace(time: report.time, meters: meters), report.vehicleID ?? vehicleID)
    }

    /// Whether a vehicle that is at a position at a Unix time can be making this run, and not the one before it.
    private func isCredible(_ time: Int, at position: Int) -> Bool {
        time > run.scheduledDeparture(at: position) + run.shift - min(600, duration / 2)
    }

    /// Whether the vehicle has been seen at so many stops that it has surely begun the run.
    private var hasSetOut: Bool {
        let reached = observations.indices.dropFirst().filter { position in
            observations[position].arrival.map { isCredible($0.time, at: position) } ?? false
        }
        return reached.count > observations.count / 3 || reached.last == observations.count - 1
    }

    /// Where the vehicle last was, or else where the timetable has it.
    private func expectedMeters(at time: Int) -> Double {
        if let last = lastPlace {
            let passed = max(0, track.zones.partitionPoint { $0.center > last.meters } - 1)
            if isCredible(last.time, at: passed) { return last.meters }
        }
        let due = observations.indices.last { run.scheduledDeparture(at: $0) + run.shift <= time - duration / 4 }
        return track.zones[due ?? 0].center
    }

    /// Whether no vehicle could have got so far so soon.
    private func isLeap(from start: VehiclePlace, to end: VehiclePlace, basis: Observation.Basis) -> Bool {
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

    private mutating func notePassages(from start: VehiclePlace, to end: VehiclePlace, basis: Observation.Basis) {
        let zones = track.zones
        let crossed = zones.partitionPoint { $0.exit >= start.meters }..<zones.partitionPoint { $0.entry > end.meters }
        for position in crossed {
            let zone = zones[position]
            let earliest = run.scheduledArrival(at: position) + run.shift - Self.earliestPassage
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
            }
            observations[position] = call
        }
    }

    private mutating func forgetPassages(beyond meters: Double) {
        for (position, zone) in track.zones.enumerated() where zone.exit >= meters {
            observations[position].departure = nil
            if zone.entry > meters { observations[position].arrival = nil }
        }
    }
}
