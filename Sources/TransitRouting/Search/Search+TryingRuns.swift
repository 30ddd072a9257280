import TransitStore

/// A change by vehicle, on its way through the runs of the lane that an arrival came by.
struct RunTrial {
    let change: ChangeByVehicle
    let arrival: ArrivalIndex
    /// Of the run to try next.
    var rank: Int
    /// Nil before the first.
    var tried: TriedRuns?
    var hasTriedUnnamedTrip: Bool = false
}

// Changes that depend on the vehicles.
extension Search {
    /// Makes the last trial's change from one run. Where rules name trips, it leaves the lane's later runs to be tried,
    /// for as long as one could be of use.
    mutating func tryNextRun(in network: Network) throws {
        guard let last = runTrials.indices.last else { return }
        let (change, rank) = (runTrials[last].change, runTrials[last].rank)
        var index = runTrials[last].arrival
        var arrival = arrivals[index]
        var boarding = boardings[arrival.boarding]
        let lane = network.lineTable.lanes[boarding.lane.lane]
        let view = LaneView(lane, on: boarding.lane.day, going: direction)
        arrival.time = view.exitTime(rank: rank, at: arrival.exit)
        // No run from this one on has the rider ready for anything sooner than this.
        guard mayGain(arrival.time + change.fastestSeconds, at: change.walk.stop, over: runTrials[last].tried) else {
            runTrials.removeLast()
            return
        }
        let vehicle = lane.vehicle(run: view.run(rank: rank))
        let own = try network.ownCases(of: vehicle, for: change, from: arrival.stop, going: direction)

        var trial = runTrials.removeLast()
        // All trips that no rule names are alike, so only the first of them can be of use.
        if own != nil || !trial.hasTriedUnnamedTrip {
            if rank != boarding.rank {
                boarding.rank = rank
                arrival.boarding = boardings.add(boarding)
                index = arrivals.add(arrival)
            }
            let opened = open(change, by: change.onward(from: vehicle, own: own), after: index)
            if trial.tried == nil { trial.tried = TriedRuns(first: opened) } else { trial.tried?.add(opened) }
        }
        if own == nil { trial.hasTriedUnnamedTrip = true }
        trial.rank += 1
        if change.namesNearTrips, !boarding.isOnlyRun, trial.rank < view.runCount { runTrials.append(trial) }
    }

    /// The first run may also win a tie, by a shorter walk.
    private func mayGain(_ time: Int, at stop: StopIndex, over tried: TriedRuns?) -> Bool {
        guard let tried else { return time <= min(deadline(at: stop), labels[stop].ready.time) }
        return time < tried.readyForAll && isOfUse(time, at: stop)
    }

    private mutating func open(
        _ change: ChangeByVehicle, by onward: [ChangeByVehicle.Onward], after index: ArrivalIndex
    ) -> OpenChange {
        let stop = change.walk.stop
        let open = OpenChange(
            earliest: arrivals[index].ready(index, by: change.walk), onward: onward)
        improve(stop, to: open.readyForAll)

        var soonest = Int.max
        if isOfUse(open.soonestForUnnamedTrips, at: stop) {
            soonest = open.soonestForUnnamedTrips
            openChanges[stop, default: OpenChanges()].general.append(open)
        }
        for cases in open.onward {
            for (trip, named) in cases.intoTrip where isOfUse(open.earliest.time + named.seconds, at: stop) {
                soonest = min(soonest, open.earliest.time + named.seconds)
                openChanges[stop, default: OpenChanges()].byTrip[trip, default: []].append(open)
            }
        }
        guard let known = openChanges[stop]?.soonest, soonest < known else { return open }
        openChanges[stop]?.soonest = soonest
        mark(stop)
        return open
    }

    /// Whether it would help to be ready for some vehicle at that time.
    private func isOfUse(_ time: Int, at stop: StopIndex) -> Bool {
        time <= deadline(at: stop) && time < labels[stop].ready.time
    }
}
