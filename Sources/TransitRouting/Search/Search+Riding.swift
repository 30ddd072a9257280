// The first half of a round.
extension Search {
    /// Goes along a lane on the first run that can be caught so far.
    mutating func ride(_ dated: DatedLane, from first: LineStopIndex, in lineTable: LineTable) {
        let lane = lineTable.lanes[dated.lane]
        let (stops, view) = (lane.line.stops, LaneView(lane, on: dated.day, going: direction))
        let last = lane.stretch.last(going: direction)
        var aboard: Boarding?
        // Most boardings lead nowhere new, so one is recorded only when it does.
        var recorded: BoardingIndex?

        for index in lane.stretch.stops(from: first, going: direction) {
            let here = stops[index]
            if let aboard { alight(from: aboard, recorded: &recorded, at: index, here, in: view) }
            guard here.canEnter[direction], labels[here.stop].markedForRound == round, index != last else { continue }

            let open = openChanges.isEmpty ? nil : openChanges[here.stop]
            var ready = labels[here.stop].ready
            for change in open?.general ?? [] where change.earliest.time < ready.time {
                let other = change.ready(forEveryRunOf: lane.line.routeKey)
                if other.time < ready.time { ready = other }
            }
            if let rank = view.rank(toEnterAt: index, when: ready, insteadOf: aboard) {
                // A rule may link a run at a stop that comes before the new boarding.
                if let aboard, lane.line.hasSeatedRules { rideQueue.continuing.append(aboard) }
                aboard = Boarding(dated, rank: rank, entry: index, when: ready, isOnlyRun: false)
                recorded = nil
            }
            if let open { queueSingleRuns(of: dated, at: index, before: aboard?.rank, after: open, in: lineTable) }
        }
        if let aboard { queueStayingSeated(after: aboard, on: lane.line) }
    }

    /// Rides one run that only a rule or staying seated lets the rider enter.
    mutating func ride(only aboard: Boarding, in lineTable: LineTable) {
        let lane = lineTable.lanes[aboard.lane.lane]
        let view = LaneView(lane, on: aboard.lane.day, going: direction)
        guard view.entryTime(rank: aboard.rank, at: aboard.entry) <= latestTime else { return }
        let run = LaneRun(lane: aboard.lane, run: view.run(rank: aboard.rank))
        if let known = singleRunEntries[run], !direction.isAhead(known, of: aboard.entry) { return }
        singleRunEntries[run] = aboard.entry

        var recorded: BoardingIndex?
        for index in lane.stretch.stops(from: aboard.entry.advanced(by: direction.sign), going: direction) {
            alight(from: aboard, recorded: &recorded, at: index, lane.line.stops[index], in: view)
        }
        queueStayingSeated(after: aboard, on: lane.line)
    }

    /// Queues the runs that open changes allow, among those before the one that the rider can enter anyway.
    private mutating func queueSingleRuns(
        of dated: DatedLane, at entry: LineStopIndex, before aboardRank: Int?, after open: OpenChanges,
        in lineTable: LineTable
    ) {
        let lane = lineTable.lanes[dated.lane]
        let view = LaneView(lane, on: dated.day, going: direction)
        let general = open.general.filter { $0.ready(for: Vehicle(routeKey: lane.line.routeKey)).time <= latestTime }
        guard !general.isEmpty || !open.byTrip.isEmpty else { return }
        let latest = latestTime - leastLeft[lane.line.stops[entry].stop].seconds
        let end = view.firstRank(at: entry, from: latest + 1, before: aboardRank ?? view.runCount)
        let queuedBefore = rideQueue.singleRuns.count
        for rank in view.firstRank(at: entry, from: open.soonest, before: end)..<end {
            let (vehicle, time) = (lane.vehicle(run: view.run(rank: rank)), view.entryTime(rank: rank, at: entry))
            func allowsRun(_ change: OpenChange) -> Bool {
                change.earliest.time <= time && change.ready(for: vehicle).time <= time
            }
            let naming = vehicle.tripKey.flatMap { open.byTrip[$0] }
            guard let change = naming?.first(where: allowsRun) ?? general.first(where: allowsRun) else { continue }
            rideQueue.singleRuns.append(
                Boarding(dated, rank: rank, entry: entry, when: change.earliest, isOnlyRun: true))
            guard mayGainByLaterRun(of: lane.line, from: entry) else { break }
        }
        rideQueue.singleRuns[queuedBefore...].reverse()
    }

    /// The runs of a lane keep their order, so a later one can gain only by a rule about it, or by staying seated.
    private func mayGainByLaterRun(of line: Line, from entry: LineStopIndex) -> Bool {
        line.hasSeatedRules || (line.mayHaveBlocks && latestBlockTime > .min)
            || line.stops(from: entry.advanced(by: direction.sign), going: direction).contains {
                line.stops[$0].tellsVehiclesApart[direction]
            }
    }

    /// Keeps an arrival if it is the best at its stop, or the best of its lane where rules tell vehicles apart.
    @inline(__always)
    private mutating func alight(
        from aboard: Boarding, recorded: inout BoardingIndex?, at exit: LineStopIndex, _ here: LineStop,
        in view: LaneView
    ) {
        guard here.canEnter[direction.reversed] else { return }
        let time = view.exitTime(rank: aboard.rank, at: exit)
        guard time <= deadline(at: here.stop) else { return }
        let key = here.tellsVehiclesApart[direction] ? LaneExit(of: aboard, at: exit) : nil
        guard key != nil || time <= labels[here.stop].arrivalTime else { return }

        let rival = if let key { laneArrivals[key] } else { labels[here.stop].arrival }
        if let rival {
            let known = arrivals[rival]
            let lead = key == nil ? known.time - time : boardings[known.boarding].rank - aboard.rank
            guard lead > 0 || (lead == 0 && isOfThisRound(rival) && aboard.walked < known.walked) else { return }
        }
        let boarding = recorded ?? boardings.add(aboard)
        recorded = boarding
        let arrival = Arrival(
            stop: here.stop, time: time, walked: aboard.walked, rideCount: round, boarding: boarding, exit: exit)
        keep(arrival, insteadOf: rival, as: key)
        walkToTarget(after: arrival)
    }

    private mutating func keep(_ arrival: Arrival, insteadOf rival: ArrivalIndex?, as key: LaneExit?) {
        let index: ArrivalIndex
        if let rival, isOfThisRound(rival) {
            arrivals[rival] = arrival
            index = rival
        } else {
            index = arrivals.add(arrival)
            if rival == nil { stopCount += 1 }
        }
        if let key {
            laneArrivals[key] = index
        } else {
            labels[arrival.stop].arrival = index
            labels[arrival.stop].arrivalTime = arrival.time
        }
    }

    private mutating func walkToTarget(after arrival: Arrival) {
        guard let seconds = secondsToTarget[arrival.stop] else { return }
        let (time, walked) = (arrival.time + seconds, arrival.walked + seconds)
        guard time <= latestTime else { return }
        if let finish, (finish.time, finish.walked) <= (time, walked) { return }
        finish = (arrival, time, walked)
        latestTime = time
    }
}

extension LaneView {
    /// An earlier run than the one that the rider is aboard, or the same run where that saves walking. Else nil.
    fileprivate func rank(toEnterAt stop: LineStopIndex, when ready: ReadyTime, insteadOf aboard: Boarding?) -> Int? {
        let end = aboard?.rank ?? runCount
        let first = firstRank(at: stop, from: ready.time, before: end)
        if first < end { return first }
        guard let aboard, ready.walked < aboard.walked else { return nil }
        return ready.time <= entryTime(rank: aboard.rank, at: stop) ? aboard.rank : nil
    }
}
