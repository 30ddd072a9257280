import Synchronization
import TransitModel
import TransitStore
import TransitSystem

/// A pattern, with the number of the stop at each of its calls.
final class ComparedPath: Sendable {
    let pattern: ServedPattern
    let stops: [Int]
    let boardingStops: [Int]
    /// The starts and ends of its windows on demand.
    let windows: [Int]
    /// By stop: the first call there.
    var calls: [Int: Int] {
        knownCalls.withLock { known in
            if known.isEmpty { known = Dictionary(zip(stops, 0...)) { first, _ in first } }
            return known
        }
    }
    /// Only a path that has changed is asked for them.
    private let knownCalls: Mutex<[Int: Int]> = Mutex([:])

    init(pattern: ServedPattern, stops: [Int], windows: [Int]) {
        self.pattern = pattern
        self.stops = stops
        self.windows = windows
        boardingStops = zip(stops, pattern.calls).filter { $1.canBoard }.map { $0.0 }
    }

    /// What riders read at each stop where they may board.
    func headsigns(ofTripFor destination: String?) -> [String?] {
        pattern.calls.compactMap { $0.listed }.filter { $0.canBoard && $0.hasLaterExit }.map {
            $0.headsign ?? destination
        }
    }
}

/// A run as it is compared: by where it stops and when, and by none of its ids.
struct ComparedTrip {
    /// Equal for the same trip, in either release. The numbers mean something within one route.
    struct Signature: Equatable {
        /// In seconds from the origin of the date that is compared.
        var start: Int
        let path: Int
        let times: Int
        let headsigns: Int
        /// -1 where it has none.
        let shape: Int
    }

    fileprivate(set) var signature: Signature
    /// Its service date, in days after the date that is compared. Friday's 24:30 is also met on Saturday, as 00:30.
    fileprivate(set) var daysLater: Int = 0
    /// One number for all runs that make the same stops at the same times of day, whatever their dates.
    let train: Int
    let service: Int
    let path: ComparedPath
    /// Its place among the pattern's runs.
    fileprivate let index: Int

    var run: TripRun { path.pattern.runs[index] }

    /// Each once, in order.
    var headsigns: [String] { path.headsigns(ofTripFor: run.trip.headsign).compactMap { $0 }.uniqued() }

    /// From the origin of the date that is compared.
    func seconds(atCall call: Int) -> CallSeconds {
        let (seconds, days) = (run.seconds(at: path.pattern.calls[call]), daysLater * Gregorian.secondsPerDay)
        return CallSeconds(arrival: seconds.arrival + days, departure: seconds.departure + days)
    }

    /// The same run, as it is met from a date some days before its own.
    fileprivate func listed(daysLater: Int) -> ComparedTrip {
        var trip = self
        trip.daysLater = daysLater
        trip.signature.start += daysLater * Gregorian.secondsPerDay
        return trip
    }
}

/// Gives the runs of one route their signatures. Stops and times are hashed once for each pattern and timing.
struct TripSigner {
    private struct Train: Hashable {
        let secondOfDay: Int
        let path: Int
        let times: Int
    }

    /// By number.
    private(set) var shapes: [ComparedShape] = []
    private let comparesShapes: Bool
    private let cancellation: Cancellation
    private var paths: [[Int]: Int] = [:]
    private var areas: [Set<Coordinate>: Int] = [:]
    private var timings: [GivenTimes: Int] = [:]
    private var headsigns: [[String?]: Int] = [:]
    private var shapeNumbers: [ComparedShape: Int] = [:]
    private var trains: [Train: Int] = [:]

    init(comparesShapes: Bool, cancellation: Cancellation) {
        self.comparesShapes = comparesShapes
        self.cancellation = cancellation
    }

    var trainCount: Int { trains.count }

    /// In order of signature. A run is there again for each of the dates `overhang` days around its own, if it then starts
    /// within `window`.
    mutating func trips(
        of routes: [ServedRoute], in release: Release, stopNumbers: [StopKey: Int], overhang: Int,
        window: ClosedRange<Int>
    ) throws -> [ComparedTrip] {
        var trips: [ComparedTrip] = []
        for pattern in routes.flatMap(\.patterns) {
            try cancellation.check()
            trips += self.trips(of: pattern, in: release, stopNumbers: stopNumbers)
        }
        let ownCount = trips.count
        for days in -overhang...overhang where days != 0 {
            for index in 0..<ownCount
            where window.contains(trips[index].signature.start + days * Gregorian.secondsPerDay)
                && trips[index].run.span != nil
            {
                trips.append(trips[index].listed(daysLater: days))
            }
        }
        // The keys hold no references, which a sort would count at each step.
        let keys: [(signature: ComparedTrip.Signature, daysLater: Int)] = trips.map { ($0.signature, $0.daysLater) }
        let order = try sortedIndexes(count: keys.count) { [cancellation] first, second in
            try cancellation.check()
            let (left, right) = (keys[first].signature, keys[second].signature)
            return (left.start, left.path, left.times, left.headsigns, left.shape, keys[first].daysLater)
                < (right.start, right.path, right.times, right.headsigns, right.shape, keys[second].daysLater)
        }
        return order.map { trips[$0] }
    }

    private mutating func trips(of pattern: ServedPattern, in release: Release, stopNumbers: [StopKey: Int])
        -> [ComparedTrip]
    {
        let onDemand = pattern.pattern.flatMap { release.onDemandCalls[$0.key] } ?? []
        let path = ComparedPath(
            pattern: pattern, stops: pattern.calls.compactMap { stopNumbers[$0.stopKey] },
            windows: onDemand.flatMap(\.window))
        let pathNumber = number(of: path, onDemand: onDemand, stopNumbers: stopNumbers)
        var trips: [ComparedTrip] = []
        trips.reserveCapacity(pattern.runs.count)
        let positions = pattern.calls.filter { $0.listed?.isInterpolated != true }.map(\.position)
        let blanks = pattern.calls.indices.filter { pattern.calls[$0].listed?.isInterpolated == true }
        let fixed = (path.windows + blanks.map { -1 - $0 }).map { Int32(clamping: $0) }
        var (times, signs, shape) = (0, 0, 0)
        for (index, run) in pattern.runs.enumerated() {
            let last: TripRun? = index == 0 ? nil : pattern.runs[index - 1]
            if run.timing != last?.timing {
                times = timings.number(of: GivenTimes(of: run.timing, at: positions, after: fixed))
            }
            if last == nil || run.trip.headsign != last?.trip.headsign {
                signs = headsigns.number(of: path.headsigns(ofTripFor: run.trip.headsign))
            }
            if last == nil || run.trip.shapeID != last?.trip.shapeID {
                shape = number(of: run.trip.shapeID.flatMap { release.shapes[$0] })
            }
            let start = run.span?.lowerBound ?? 0
            let train = Train(secondOfDay: start % Gregorian.secondsPerDay, path: pathNumber, times: times)
            trips.append(
                ComparedTrip(
                    signature: .init(start: start, path: pathNumber, times: times, headsigns: signs, shape: shape),
                    train: trains.number(of: train), service: release.serviceNumber(of: run), path: path, index: index))
        }
        return trips
    }

    private mutating func number(of path: ComparedPath, onDemand: [OnDemandCall], stopNumbers: [StopKey: Int])
        -> Int
    {
        // These are negative, so that no rule passes for a stop.
        func rule(_ canBoard: Bool, _ canAlight: Bool) -> Int { (canBoard ? -2 : -1) - (canAlight ? 2 : 0) }
        var description = path.stops + path.pattern.calls.map { rule($0.canBoard, $0.canAlight) }
        for call in onDemand {
            description += [areas.number(of: call.corners)] + Set(call.stops.compactMap { stopNumbers[$0] }).sorted()
            description.append(rule(call.canBoard, call.canAlight))
        }
        return paths.number(of: description)
    }

    private mutating func number(of shape: ComparedShape?) -> Int {
        guard comparesShapes, let shape else { return -1 }
        let number = shapeNumbers.number(of: shape)
        if number == shapes.count { shapes.append(shape) }
        return number
    }
}

/// A run's times from its first departure. Interpolated ones are left out, since moving a stop would change them.
private struct GivenTimes: Hashable {
    private var seconds: [Int32]

    /// `positions` are those of the given times. `fixed` has the path's windows, and says which of its calls are blank.
    init(of timing: Timing, at positions: [Int], after fixed: [Int32]) {
        let start = positions.first.map { timing.departures[$0] } ?? 0
        seconds = fixed
        seconds.reserveCapacity(fixed.count + 2 * positions.count)
        for position in positions {
            seconds.append(timing.arrivals[position] - start)
            seconds.append(timing.departures[position] - start)
        }
    }

    /// An array would hash one number at a time.
    func hash(into hasher: inout Hasher) {
        seconds.withUnsafeBytes { hasher.combine(bytes: $0) }
    }
}
