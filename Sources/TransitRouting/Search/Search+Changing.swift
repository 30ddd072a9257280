import TransitStore

// The second half of a round.
extension Search {
    /// Makes the changes after the last arrival in the queue.
    mutating func changeNext(in network: Network) throws {
        guard runTrials.isEmpty else { return try tryNextRun(in: network) }
        guard let index = changeQueue.last else { return }
        let arrival = arrivals[index]
        guard let changes = network.changes[direction][arrival.stop], changes.wholeUpTo >= latestTime - arrival.time
        else {
            throw Network.Gap.changes(
                changeQueue.map { (arrivals[$0].stop, latestTime - arrivals[$0].time) }, direction)
        }
        changeQueue.removeLast()
        for change in changes.fixed {
            improve(change.walk.stop, to: arrival.ready(index, by: change.walk).later(by: change.seconds))
        }
        if let surroundings = changes.surroundings {
            let least = surroundings.settings.transferSeconds
            let walks = surroundings.walks(
                startingAt: arrival.time, takingAtLeast: least, until: latestTime, settled: &settledClusters
            ) { [labels, leastLeft, latestTime] stop in
                // A stop that it is too late for is as good as reached.
                min(labels[stop].ready.time, latestTime - leastLeft[stop].seconds + 1)
            }
            for walk in walks {
                improve(walk.stop, to: arrival.ready(index, by: walk).later(by: max(least, walk.seconds)))
            }
        }
        for change in changes.byVehicle.reversed() {
            runTrials.append(RunTrial(change: change, arrival: index, rank: boardings[arrival.boarding].rank))
        }
    }

    /// Keeps a time if it is the best at its stop, and has the next round start there.
    mutating func improve(_ stop: StopIndex, to ready: ReadyTime) {
        let known = labels[stop].ready
        guard ready.time <= known.time, ready.time <= deadline(at: stop) else { return }
        if ready.time == known.time {
            guard let rival = known.arrival, isOfThisRound(rival), ready.walked < known.walked else { return }
        }
        labels[stop].ready = ready
        mark(stop)
    }

    /// A time before which no vehicle can be entered at a stop.
    func earliestReadyTime(at stop: StopIndex) -> Int {
        min(labels[stop].ready.time, openChanges[stop]?.soonest ?? .max)
    }

    mutating func mark(_ stop: StopIndex) {
        guard labels[stop].markedForRound <= round else { return }
        labels[stop].markedForRound = round + 1
        markedStops.append(stop)
    }
}

extension Arrival {
    /// When the rider would be ready after a walk from here, if it took no time. `index` is this arrival's.
    func ready(_ index: ArrivalIndex, by walk: Walk) -> ReadyTime {
        ReadyTime(time: time, walked: walked + walk.seconds, arrival: index)
    }
}
