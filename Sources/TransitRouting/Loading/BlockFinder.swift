import TransitModel
import TransitQuery
import TransitStore

/// Finds the trip that comes next in a run's block, or going backward, the one before.
///
/// No index finds a block's trips, so it looks among the few that leave that station at the time.
final class BlockFinder {
    /// A run that has a block, and when it begins, in a search's time.
    private struct StartedRun {
        let run: LaneRun
        let time: Int
        let block: Int
    }

    private struct StationHour: NumberHashable {
        let station: StopKey
        let hour: Int

        var hashedNumber: Int { station.index << 32 ^ hour }
    }

    private static var secondsPerHour: Int { 3600 }

    private let lines: LineLoader
    private let stops: StopLoader
    private var blockNumbers: [String: Int] = [:]
    private var blockOfTrip: [TripKey: Int?] = [:]
    private var linesBeginning: Directed<[StopKey: [Line]]> = Directed { _ in [:] }
    private var starts: Directed<[StationHour: [StartedRun]]> = Directed { _ in [:] }

    init(lines: LineLoader, stops: StopLoader) {
        self.lines = lines
        self.stops = stops
    }

    /// The first trip of its block to begin where and soon after a run ends, in each lane that holds it.
    func neighbours(of run: LaneRun, going direction: Direction) throws -> [LaneRun] {
        let line = lines.lane(of: run).line
        let end = line.lastStop(going: direction)
        guard line.mayHaveBlocks, let block = try block(of: run),
            let time = lines.time(leaving: run, at: end, going: direction)
        else { return [] }
        let times = time...time + DepartureRule.longestWaitInBlock
        let (station, trip) = (stops[line.stops[end].stop].stationOrOwnKey, lines.trip(of: run))
        var found: [StartedRun] = []
        for hour in Self.hour(of: times.lowerBound)...Self.hour(of: times.upperBound) {
            for start in try starts(in: StationHour(station: station, hour: hour), going: direction)
            where start.block == block && times.contains(start.time) && lines.trip(of: start.run) != trip {
                found.append(start)
            }
        }
        guard found.count > 1 else { return found.map { $0.run } }
        let soonest = found.map { $0.time }.min()
        let firstTrips = found.filter { $0.time == soonest }.map { lines.trip(of: $0.run) }
        return found.map { $0.run }.filter { firstTrips.contains(lines.trip(of: $0)) }
    }

    private static func hour(of time: Int) -> Int {
        time.dividedDown(by: secondsPerHour)
    }

    private func starts(in period: StationHour, going direction: Direction) throws -> [StartedRun] {
        if let known = starts[direction][period] { return known }
        let times = period.hour * Self.secondsPerHour...(period.hour + 1) * Self.secondsPerHour - 1
        var days = SearchDays(times: times, going: direction)
        var found: [StartedRun] = []
        for line in try lines(beginningAt: period.station, going: direction) {
            let entry = line.firstStop(going: direction)
            for dated in try lines.lanes(of: line, enteredAt: entry, on: &days, going: direction) {
                let view = lines.view(of: dated, going: direction)
                let endRank = view.firstRank(at: entry, from: times.upperBound + 1, before: view.runCount)
                for rank in view.firstRank(at: entry, from: times.lowerBound, before: endRank)..<endRank {
                    let run = LaneRun(lane: dated, run: view.run(rank: rank))
                    guard let block = try block(of: run) else { continue }
                    found.append(StartedRun(run: run, time: view.entryTime(rank: rank, at: entry), block: block))
                }
            }
        }
        starts[direction][period] = found
        return found
    }

    /// A number for its `block_id`. Nil for a trip with frequencies too, since many vehicles make its runs.
    private func block(of run: LaneRun) throws -> Int? {
        guard let trip = lines.trip(of: run), lines.lane(of: run).runs[run.run].kind == .listed else { return nil }
        if let known = blockOfTrip[trip] { return known }
        let block = try lines.schedule.trips.blockID(of: trip).map { id in
            let number = blockNumbers[id] ?? blockNumbers.count
            blockNumbers[id] = number
            return number
        }
        blockOfTrip.updateValue(block, forKey: trip)
        return block
    }

    private func lines(beginningAt station: StopKey, going direction: Direction) throws -> [Line] {
        if let known = linesBeginning[direction][station] { return known }
        var found: [Line] = []
        for stop in try [stops.index(of: station)] + stops.platforms(of: station) {
            try lines.loadLines(at: stop)
            for visit in lines.loaded.timetable.linesAtStop[stop] ?? [] {
                let line = lines.loaded.timetable.lines[visit.line]
                if line.stops[line.firstStop(going: direction)].stop == stop { found.append(line) }
            }
        }
        linesBeginning[direction][station] = found
        return found
    }
}
