import TransitModel
import TransitQuery
import TransitStore

/// The way that a trip takes, on which its stops and its vehicle are placed by their metres from the start.
final class Track {
    /// The stretch within which a vehicle is at a stop.
    struct StopZone {
        let entry: Double
        let center: Double
        let exit: Double
    }

    /// A vehicle that seems to have gone back less than this many metres is standing.
    static let jitter: Double = 50

    /// One for each position. They never touch.
    let zones: [StopZone]
    private let line: MeasuredLine
    /// A vehicle further than this many metres from the line is not on it.
    private let reach: Double

    init(of run: Run, in schedule: Schedule) throws {
        let stops = try run.calls.map { call in try call.stopKey.flatMap { try schedule.stops[$0].row.coordinate } }
        let shape = try run.trip.stored?.shapeID.map {
            try schedule.tables.shapes.points(ofShapeWithID: $0, in: run.feed.key)
        }
        let course = try Course(stops: stops, shape: MeasuredLine(shape ?? []), in: schedule)
        var points: [Coordinate] = []
        var (centers, meters): ([Double], Double) = ([], 0)
        for position in stops.indices {
            for point in position == 0 ? [] : course.points(position - 1..<position + 1) {
                meters += points.last?.distance(to: point) ?? 0
                points.append(point)
            }
            centers.append(max(meters, (centers.last ?? -1) + 1))
        }
        line = MeasuredLine(points)
        reach = course.followsShape(stops.indices) ? 150 : 1000
        zones = centers.indices.map { position in
            let center = centers[position]
            let before = position > 0 ? center - centers[position - 1] : 1000
            let after = position + 1 < centers.count ? centers[position + 1] - center : 1000
            // Vehicles lay over beyond their first stop.
            let exit = position == 0 ? min(150, after / 2) : Self.margin(onHopOf: after)
            return StopZone(entry: center - Self.margin(onHopOf: before), center: center, exit: center + exit)
        }
    }

    /// Where stops are far apart, vehicles and platforms are long.
    private static func margin(onHopOf meters: Double) -> Double {
        min((meters / 8).clamped(to: 30...150), meters / 3)
    }

    /// Where a vehicle is: by its stop if it names one, and else by its position. Nil where it is off the track.
    ///
    /// - Parameter expected: Decides between the places where the track passes the same spot.
    func place(of report: VehicleReport, near expected: Double) -> (meters: Double, basis: Observation.Basis)? {
        let visits = report.stopPositions
        guard let next = visits.first(where: { zones[$0].exit >= expected }) ?? visits.last else {
            return meters(at: report.coordinate, along: 0...Double.infinity, near: expected).map { ($0, .position) }
        }
        guard !report.isStopped, next > 0 else { return (zones[next].center, .stopStatus) }
        // Many a vehicle is said to be on its way to the second stop while it waits at the first.
        let (last, end) = (zones[next - 1], zones[next].center)
        let start = next == 1 ? last.center : last.exit.nextUp
        let hop = last.center - reach...end + reach
        let measured = meters(at: report.coordinate, along: hop, near: expected.clamped(to: start...end))
        return (measured?.clamped(to: start...end) ?? (last.exit + zones[next].entry) / 2, .stopStatus)
    }

    /// For each time that the track passes a spot, a number for the stop or the hop that it has there.
    func sections(near coordinate: Coordinate?) -> [Int] {
        (coordinate.map { line.approaches(to: $0, within: reach) } ?? []).map { pass in
            zones.partitionPoint { $0.entry > pass.along } + zones.partitionPoint { $0.exit >= pass.along }
        }
    }

    private func meters(at coordinate: Coordinate?, along part: ClosedRange<Double>, near expected: Double) -> Double? {
        guard let coordinate else { return nil }
        func cost(_ pass: MeasuredLine.Approach) -> Double {
            pass.distance + abs(pass.along - expected) / 10 + (pass.along < expected - Self.jitter ? 100 : 0)
        }
        return line.approaches(to: coordinate, within: reach, along: part).filter { part.contains($0.along) }
            .min { cost($0) < cost($1) }?.along
    }
}

/// The tracks that vehicles have been seen on, kept from one poll to the next.
final class TrackCatalog {
    private struct TrackID: Hashable {
        let pattern: PatternKey
        let shapeID: String?
    }

    private var tracks: [TrackID: Track] = [:]

    func track(of run: Run, along pattern: PatternKey, in schedule: Schedule) throws -> Track {
        let id = TrackID(pattern: pattern, shapeID: run.trip.stored?.shapeID)
        let track = try tracks[id] ?? Track(of: run, in: schedule)
        tracks[id] = track
        return track
    }
}
