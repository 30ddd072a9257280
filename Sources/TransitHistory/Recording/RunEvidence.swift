import TransitModel
import TransitQuery

/// Where a vehicle said that it was.
struct VehicleReport: Equatable {
    /// A step is about a metre.
    private static let stepsPerDegree: Double = 100_000

    let time: Int
    let vehicleID: String?
    /// Its latitude and longitude in steps, or nothing.
    let steps: [Int]
    /// The positions in the run of the stop that it is at or heading for. A loop may leave a choice.
    let stopPositions: [Int]
    let isStopped: Bool

    var coordinate: Coordinate? {
        guard steps.count == 2 else { return nil }
        return Coordinate(
            latitude: Double(steps[0]) / Self.stepsPerDegree, longitude: Double(steps[1]) / Self.stepsPerDegree)
    }

    /// By time. No two that differ tie.
    func precedes(_ other: VehicleReport) -> Bool {
        guard time == other.time else { return time < other.time }
        guard vehicleID == other.vehicleID else { return vehicleID ?? "" < other.vehicleID ?? "" }
        func rank(_ report: VehicleReport) -> [Int] {
            report.stopPositions + [.max, report.isStopped ? 1 : 0] + report.steps
        }
        return rank(self).lexicographicallyPrecedes(rank(other))
    }
}

extension VehicleReport {
    init(_ sighting: VehicleSighting) {
        let degrees = sighting.coordinate.map { [$0.latitude, $0.longitude] } ?? []
        self.init(
            time: sighting.time, vehicleID: sighting.subject.vehicleID,
            steps: degrees.map { Int(($0 * Self.stepsPerDegree).rounded()) }, stopPositions: sighting.stopPositions,
            isStopped: sighting.isStopped)
    }
}

/// As much of the messages about one run as its observations follow from.
///
/// Each part is the first or the last of its kind by the messages' own times. So it comes out the same in whatever
/// order they are taken, and however often.
struct RunEvidence: Equatable {
    /// One for each position.
    var calls: [CallEvidence]
    var reports: [VehicleReport] = []
    /// The id of the vehicle that a trip update named.
    var lastAssignment: Reported<String>?
    var lastRunningAt: Int?
    var firstCancelledAt: Int?
    var lastCancelledAt: Int?

    init(callCount: Int) {
        calls = Array(repeating: CallEvidence(), count: callCount)
    }

    /// One that was cancelled, restored and cancelled again counts as cancelled since it was last said to run.
    var cancelledAt: Int? {
        guard let firstCancelledAt, lastCancelledAt ?? .min > lastRunningAt ?? .min else { return nil }
        return max(firstCancelledAt, lastRunningAt ?? .min)
    }

    /// Notes what a trip update says of the whole run.
    mutating func take(_ named: NamedRun, reportedAt time: Int) {
        if let id = named.vehicleID { lastAssignment.raise(to: Reported(reportedAt: time, value: id)) }
        guard named.run.state != .running else { return lastRunningAt.raise(to: time) }
        firstCancelledAt.lower(to: time)
        lastCancelledAt.raise(to: time)
    }

    /// Puts the reports in order, and drops those that tell nothing: where a vehicle stays at one stop or between two,
    /// all but the first and the last of every few minutes.
    mutating func thinReports(along track: Track) {
        struct Stay: Hashable {
            let period: Int
            let vehicleID: String?
            let stopPositions: [Int]
            let isStopped: Bool
            let sections: [Int]
        }
        let stays = reports.ordered { $0.precedes($1) }.grouped {
            Stay(
                period: $0.time / VehicleFollower.longestSilence, vehicleID: $0.vehicleID,
                stopPositions: $0.stopPositions, isStopped: $0.isStopped, sections: track.sections(near: $0.coordinate))
        }
        reports = stays.flatMap { $0.first == $0.last ? [$0[0]] : [$0[0], $0[$0.count - 1]] }
            .ordered { $0.precedes($1) }
    }
}

extension RecordedRun {
    /// Works out what the evidence shows. What a vehicle was seen to do outranks any prediction.
    mutating func conclude(from evidence: RunEvidence, along track: Track?) {
        let follower = track.map { VehicleFollower(following: evidence.reports, of: self, along: $0) }
        news.cancelledAt = evidence.cancelledAt
        news.vehicleID = follower?.vehicleID ?? evidence.lastAssignment?.value
        news.observations = evidence.calls.map(\.observation)
        for (position, seen) in (follower?.observations ?? []).enumerated() {
            var call = observations[position]
            (call.arrival, call.departure) = (seen.arrival ?? call.arrival, seen.departure ?? call.departure)
            if let left = seen.departure?.time, call.arrival?.time ?? left > left { call.arrival?.time = left }
            news.observations[position] = call
        }
    }
}
