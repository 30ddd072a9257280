import TransitStore

/// What a round has yet to ride. Each list is taken from its end, and only once those above it are empty.
struct RideQueue {
    struct LineStart {
        let line: LineIndex
        /// The first stop at which the line can be entered, and a time before which it cannot.
        var entry: LineStopIndex
        var time: Int
        /// How many of the search's days have been dealt with.
        var daysDone: Int = 0
    }

    /// Runs that a rule or staying seated lets the rider enter, without those that follow them.
    var singleRuns: [Boarding] = []
    var lanes: [(lane: DatedLane, entry: LineStopIndex)] = []
    var lines: [LineStart] = []
    /// Rides whose vehicles may go on as other trips. They come last, when the target may have cut the search short.
    var continuing: [Boarding] = []

    var isEmpty: Bool { singleRuns.isEmpty && lanes.isEmpty && lines.isEmpty && continuing.isEmpty }
}

// Which lines a round rides, and on which dates.
extension Search {
    func linesFromMarkedStops(in lineTable: LineTable) throws -> [RideQueue.LineStart] {
        var starts: [RideQueue.LineStart] = []
        var places = IndexMap<Line, TypedIndex<RideQueue.LineStart>?>(default: nil)
        for stop in markedStops {
            let time = earliestReadyTime(at: stop)
            guard time <= deadline(at: stop) else { continue }
            guard let lines = lineTable.linesAtStop[stop] else {
                throw Network.Gap.linesAtStops(markedStops.filter { earliestReadyTime(at: $0) <= deadline(at: $0) })
            }
            for candidate in lines {
                guard let entry = candidate.entry[direction] else { continue }
                if let place = places[candidate.line] {
                    starts[place].entry = direction.first(of: starts[place].entry, entry)
                    starts[place].time = min(starts[place].time, time)
                } else {
                    places[candidate.line] = starts.add(.init(line: candidate.line, entry: entry, time: time))
                }
            }
        }
        return starts
    }

    mutating func rideNext(in lineTable: LineTable) throws {
        if let boarding = rideQueue.singleRuns.popLast() {
            ride(only: boarding, in: lineTable)
        } else if let (lane, entry) = rideQueue.lanes.popLast() {
            ride(lane, from: entry, in: lineTable)
        } else if !rideQueue.lines.isEmpty {
            try queueLanesOfNextDay(in: lineTable)
        } else {
            try staySeated(in: lineTable)
        }
    }

    /// Takes a line a day at a time, since one day's rides mostly show that the next need not even be loaded.
    private mutating func queueLanesOfNextDay(in lineTable: LineTable) throws {
        let last = rideQueue.lines.count - 1
        let start = rideQueue.lines[last]
        let line = lineTable.lines[start.line]
        let lineDays = days.days(of: line, in: lineTable)
        guard
            let next = (start.daysDone..<lineDays.count).first(where: { lineDays[$0].times.upperBound >= start.time }),
            canImprove(line, from: start, onDayBeginning: lineDays[next].times.lowerBound)
        else {
            rideQueue.lines.removeLast()
            return
        }
        let day = lineDays[next].day
        for lane in try lineTable.lanes(of: start.line, on: day.date).reversed() {
            let times = days.times(of: lineTable.lanes[lane].span, on: day)
            if times.upperBound >= start.time, times.lowerBound <= latestTime {
                rideQueue.lanes.append((DatedLane(lane: lane, day: day), start.entry))
            }
        }
        rideQueue.lines[last].daysDone = next + 1
    }

    /// Whether a run of a day that begins at that time could still be the first somewhere.
    private func canImprove(_ line: Line, from start: RideQueue.LineStart, onDayBeginning time: Int) -> Bool {
        // Whoever rides the line enters it somewhere from there on, and has at least that stop's time left.
        let ahead = line.stops(from: start.entry, going: direction)
        guard ahead.contains(where: { time + leastLeft[line.stops[$0].stop].seconds <= latestTime }) else {
            return false
        }
        if time <= start.time || line.hasVehicleRules || line.hasSeatedRules { return true }
        if line.mayHaveBlocks, time <= latestBlockTime { return true }
        return line.stops(from: start.entry.advanced(by: direction.sign), going: direction).contains {
            let here = line.stops[$0]
            return here.canEnter[direction.reversed] && time < labels[here.stop].arrivalTime
                && time <= deadline(at: here.stop)
        }
    }
}
