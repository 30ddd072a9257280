import TransitStore

// The first half of a round.
extension Search: TimesAtStops {
    /// Makes the changes after the arrivals that are due.
    mutating func change() throws {
        var due: [Int] = []
        for index in current.arrivals.drained() {
            let arrival = arrivals[index]
            let isOfUse = arrival.time <= latestArrival(at: arrival.stop, rideCount: round) && !isOutdated(arrival)
            if isOfUse, !isDue(arrival.time, at: arrival.stop) {
                current.arrivals.append(index)
                continue
            }
            arrivals[index].isWaiting = false
            // Sorting numbers is quicker than sorting by a key.
            if isOfUse { due.append(arrival.time << 32 | index.offset) }
        }
        due.sort()
        let all = try due.map { number in
            let arrival = arrivals[ArrivalIndex(number & 0xFFFF_FFFF)]
            return try footpaths.changes(from: arrival.stop, going: direction, within: latestTime - arrival.time)
        }
        coverNewStops()
        // The listed changes include each stop's own. Taking those first leaves few stops that a walk could better.
        for (number, changes) in zip(due, all) { takeListed(changes, after: ArrivalIndex(number & 0xFFFF_FFFF)) }
        for (number, changes) in zip(due, all) {
            let index = ArrivalIndex(number & 0xFFFF_FFFF)
            changingFrom = ReadyTime(time: arrivals[index].time, walked: arrivals[index].walked, arrival: index)
            changes.surroundings?.forEachWalk(startingAt: changingFrom.time, until: latestTime, bettering: &self)
        }
        for trial in current.trials.drained() { try tryRuns(trial) }
    }

    /// Keeps a time if it is the best at its stop, and has the round ride from there.
    @inline(__always)
    mutating func improve(_ stop: StopIndex, to ready: ReadyTime) {
        guard readyTimes.isBettered(at: stop, in: round, by: ready.time, walked: ready.walked),
            ready.time <= latestReadyTime(at: stop)
        else { return }
        if readyTimes.origin(at: stop, in: round)?.isWaiting != true { current.markedStops.append(stop) }
        let origin = RoundTimes.Origin(arrival: ready.arrival, walked: Int32(truncatingIfNeeded: ready.walked))
        readyTimes.lower(stop, in: round, to: ready.time, origin: origin)
    }

    /// Whether an earlier round has since come to its stop as soon.
    private func isOutdated(_ arrival: Arrival) -> Bool {
        round > 1 && arrivalTimes[arrival.stop, round - 2] <= arrival.time
            && !boardings[arrival.boarding].lane.line.stops[arrival.exit].tellsVehiclesApart[direction]
    }

    private mutating func takeListed(_ changes: ChangesAtStop, after index: ArrivalIndex) {
        let arrival = arrivals[index]
        for change in changes.fixed {
            let seconds = change.seconds + terms.pace.extraSeconds(walking: change.walk.seconds) + terms.pace.margin
            improve(change.walk.stop, to: arrival.ready(index, by: change.walk).later(by: seconds))
        }
        for change in changes.byVehicle {
            current.trials.append(RunTrial(change: change, arrival: index, rank: boardings[arrival.boarding].rank))
        }
    }

    // MARK: Walks that are not listed

    var settledClusters: SettledClusters {
        @inline(__always) _read { yield current.settledClusters }
        @inline(__always) _modify { yield &current.settledClusters }
    }

    @inline(__always)
    func timeToBeat(at stop: StopIndex) -> Int {
        // A stop that it is too late for is as good as reached.
        min(readyTimes[stop, round], latestReadyTime(at: stop) &+ 1)
    }

    @inline(__always)
    func longestWalk(within seconds: Int) -> Int {
        let spare = seconds &- terms.pace.margin
        return spare < transferSeconds ? -1 : terms.pace.longestWalk(within: spare)
    }

    @inline(__always)
    mutating func take(_ walk: Walk, startingAt start: Int) {
        let seconds = max(transferSeconds, walk.seconds) &+ terms.pace.extraSeconds(walking: walk.seconds)
        let time = start &+ seconds &+ terms.pace.margin
        improve(
            walk.stop,
            to: ReadyTime(time: time, walked: changingFrom.walked &+ walk.seconds, arrival: changingFrom.arrival))
    }

    // MARK: Changes that depend on the vehicles

    /// Makes a change from one run after another, for as long as a later one could be of use.
    private mutating func tryRuns(_ first: RunTrial) throws {
        var trial = first
        let (change, boarding) = (trial.change, boardings[arrivals[trial.arrival].boarding])
        let view = LaneView(boarding.lane, going: direction, since: terms.start)
        let end = change.namesNearTrips && !boarding.isOnlyRun ? view.runCount : boarding.rank + 1
        while trial.rank < end {
            var (index, arrival) = (trial.arrival, arrivals[trial.arrival])
            arrival.time = view.exitTime(rank: trial.rank, at: arrival.exit)
            // No run from this one on has the rider ready for anything sooner than this.
            let soonest = arrival.time + change.fastestSeconds
            guard mayGain(soonest, at: change.walk.stop, over: trial.tried) else { return }
            guard isDue(soonest, at: change.walk.stop) else { return current.trials.append(trial) }
            let vehicle = view.run(rank: trial.rank).vehicle
            let own = try footpaths.ownCases(of: vehicle, for: change, from: arrival.stop, going: direction)
            coverNewStops()
            // All trips that no rule names are alike, so only the first of them can be of use.
            if own != nil || !trial.hasTriedUnnamedTrip {
                if trial.rank != boarding.rank {
                    arrival.boarding = boardings.add(boarding)
                    boardings[arrival.boarding].rank = trial.rank
                    index = arrivals.add(arrival)
                }
                let opened = open(change, by: change.onward(from: vehicle, own: own), after: index)
                if trial.tried == nil { trial.tried = TriedRuns(first: opened) } else { trial.tried?.add(opened) }
            }
            if own == nil { trial.hasTriedUnnamedTrip = true }
            trial.rank += 1
        }
    }

    /// The first run may also win a tie, by a shorter walk.
    private func mayGain(_ time: Int, at stop: StopIndex, over tried: TriedRuns?) -> Bool {
        guard let tried else { return time <= min(latestReadyTime(at: stop), readyTimes[stop, round]) }
        return time < min(tried.readyForAll, timeToBeat(at: stop))
    }

    private mutating func open(
        _ change: ChangeByVehicle, by onward: [ChangeByVehicle.Onward], after index: ArrivalIndex
    )
        -> OpenChange
    {
        let stop = change.walk.stop
        let open = OpenChange(earliest: arrivals[index].ready(index, by: change.walk), onward: onward)
        improve(stop, to: open.readyForAll)
        let timeToBeat = timeToBeat(at: stop)
        var soonest = Int.max
        if open.soonestForUnnamedTrips < timeToBeat {
            soonest = open.soonestForUnnamedTrips
            current.openChanges[stop, default: OpenChanges()].general.append(open)
        }
        for cases in open.onward {
            for (trip, named) in cases.intoTrip where open.earliest.time + named.seconds < timeToBeat {
                soonest = min(soonest, open.earliest.time + named.seconds)
                current.openChanges[stop, default: OpenChanges()].byTrip[trip, default: []].append(open)
            }
        }
        if soonest < .max, current.openChanges[stop]?.wait(from: soonest) == true { current.markedStops.append(stop) }
        return open
    }
}

extension Array {
    /// All its elements, which it then no longer has.
    mutating func drained() -> [Element] {
        defer { self = [] }
        return self
    }
}
