import TransitStore

/// A line that a round has yet to ride.
struct LineStart {
    let line: LineIndex
    /// The first stop at which it can be entered, and a time before which it cannot.
    var entry: LineStopIndex
    var time: Int
    /// The first of the search's days that has yet to be dealt with, and when the line's runs on that day begin.
    var day: Int = 0
    var dayBegins: Int = 0
}

// The second half of a round.
extension Search {
    /// Rides the lines at the stops that are due, and then stays seated.
    mutating func ride() throws {
        for start in try dueLines() { try ride(start) }
        // These come last, when the target may have cut the search short.
        var waiting: [Boarding] = []
        while let boarding = current.continuing.popLast() {
            if let later = try staySeated(after: boarding) { waiting.append(later) }
        }
        current.continuing = waiting
    }

    // MARK: Choosing lanes

    private mutating func dueLines() throws -> [LineStart] {
        var starts: [LineStart] = []
        for start in current.lineStarts.drained() where start.dayBegins <= latestTime {
            if isDue(start.dayBegins, at: nil) { add(start, to: &starts) } else { current.lineStarts.append(start) }
        }
        for stop in current.markedStops.drained() {
            let isWaiting = readyTimes.origin(at: stop, in: round)?.isWaiting == true
            let openTime = current.openChanges.isEmpty ? nil : current.openChanges[stop]?.soonestWaiting
            let time = min(isWaiting ? readyTimes[stop, round] : .max, openTime ?? .max)
            let isOfUse = time <= latestReadyTime(at: stop)
            if isOfUse, !isDue(time, at: stop) {
                current.markedStops.append(stop)
                continue
            }
            if isWaiting { readyTimes.endWaiting(at: stop, in: round) }
            if openTime != nil { current.openChanges[stop]?.soonestWaiting = nil }
            guard isOfUse else { continue }
            let candidates = try lines.lines(at: stop)
            coverNewStops()
            let (ready, latest) = (readyTimes.readyTime(at: stop, in: round), latestTime - leastSeconds(from: stop))
            for candidate in candidates {
                guard let entry = candidate.entry[direction] else { continue }
                if let lone = candidate.loneRun, openTime == nil {
                    try ride(lone, of: candidate.line, from: entry, when: ready, until: latest)
                } else {
                    add(LineStart(line: candidate.line, entry: entry, time: time), to: &starts)
                }
            }
        }
        for start in starts { placeOfLine[start.line] = nil }
        return starts
    }

    @inline(__always)
    private mutating func add(_ start: LineStart, to starts: inout [LineStart]) {
        guard let place = placeOfLine[start.line] else {
            placeOfLine[start.line] = starts.add(start)
            return
        }
        let known = starts[place]
        starts[place.offset] = LineStart(
            line: start.line, entry: direction.first(of: known.entry, start.entry), time: min(known.time, start.time),
            day: min(known.day, start.day))
    }

    /// Takes a line a day at a time, since one day's rides mostly show that the next need not even be read.
    private mutating func ride(_ start: LineStart) throws {
        let line = lines[start.line]
        let days =
            switch line.dates {
            case .only(let day): day
            case .inZone(let zone): days(in: zone)
            }
        for place in start.day..<days.count {
            let day = days[direction == .forward ? place : days.count - 1 - place]
            let (begins, ends) = direction.times(of: line.span, on: day.serviceDay, since: terms.start)
            guard ends >= start.time else { continue }
            guard begins <= latestTime else { return }
            guard begins <= start.time || isDue(begins, at: nil) else {
                return current.lineStarts.append(
                    LineStart(line: start.line, entry: start.entry, time: start.time, day: place, dayBegins: begins))
            }
            guard begins <= start.time || mayGain(on: line, from: start.entry, after: begins) else { return }
            for dated in try lines.lanes(of: start.line, on: day) {
                let (first, last) = direction.times(of: dated.lane.span, on: dated.day, since: terms.start)
                if last >= start.time, first <= latestTime { ride(dated, from: start.entry) }
            }
        }
    }

    /// Earliest first.
    @inline(__always)
    mutating func days(in zone: TypedIndex<ServiceZone>) -> ArenaArray<LineTable.Day> {
        if let known = daysInZone[zone] { return known }
        let days = arena.array(
            lines.days(in: zone, touching: direction.window(from: terms.start, length: terms.length)))
        daysInZone[zone] = days
        return days
    }

    /// Whether a run that begins no sooner than a time could still be the first somewhere.
    private func mayGain(on line: Line, from entry: LineStopIndex, after time: Int) -> Bool {
        if line.hasVehicleRules || line.hasSeatedRules || (line.mayHaveBlocks && time <= latestBlockTime) {
            return true
        }
        return line.stops(after: entry, going: direction).contains {
            $0.canEnter[direction.reversed] && time < arrivalTimes[$0.stop, round]
                && time <= latestArrival(at: $0.stop, rideCount: round + 1)
        }
    }

    // MARK: Along a lane

    /// Goes along a lane on the first run that can be caught so far.
    private mutating func ride(_ dated: DatedLane, from first: LineStopIndex) {
        let (direction, round, readyTimes) = (direction, round, readyTimes)
        let (stops, view) = (dated.line.stops, LaneView(dated, going: direction, since: terms.start))
        let (last, hasOpenChanges) = (dated.lane.stretch.last(going: direction), !current.openChanges.isEmpty)
        var aboard = Boarding(dated, rank: view.runCount, entry: last, when: ReadyTime(), isOnlyRun: false)
        // Most boardings lead nowhere new, so one is recorded only when it does.
        var recorded: BoardingIndex?
        var singles: [Boarding] = []
        for index in dated.lane.stretch.stops(from: first, going: direction) {
            let here = stops[index]
            if aboard.rank < view.runCount {
                alight(from: aboard, recorded: &recorded, at: index, here, in: view)
            }
            guard here.canEnter[direction], index != last else { continue }
            var ready = readyTimes.readyTime(at: here.stop, in: round)
            if hasOpenChanges { ready = readyTime(forEveryRunOf: dated, at: here.stop, unlessSooner: ready) }
            if ready.time < .max, let rank = view.rank(toEnterAt: index, when: ready, insteadOf: aboard) {
                // A rule may link a run at a stop that comes before the new boarding.
                if dated.line.hasSeatedRules, aboard.rank < view.runCount { current.continuing.append(aboard) }
                aboard = Boarding(dated, rank: rank, entry: index, when: ready, isOnlyRun: false)
                recorded = nil
            }
            if hasOpenChanges { singles += runsAllowedByOpenChanges(of: dated, at: index, before: aboard.rank) }
        }
        if aboard.rank < view.runCount, dated.line.mayGoOnAsOtherTrips { current.continuing.append(aboard) }
        for boarding in singles { ride(only: boarding) }
    }

    /// Rides one run that only a rule or staying seated lets the rider enter.
    private mutating func ride(only aboard: Boarding) {
        let view = LaneView(aboard.lane, going: direction, since: terms.start)
        guard view.entryTime(rank: aboard.rank, at: aboard.entry) <= latestTime else { return }
        let run = view.run(rank: aboard.rank)
        if let known = singleRuns[run], known.round <= round, !direction.isAhead(known.entry, of: aboard.entry) {
            return
        }
        singleRuns[run] = (aboard.entry, round)
        rideOn(aboard, asFarAs: nil)
        if aboard.lane.line.mayGoOnAsOtherTrips { current.continuing.append(aboard) }
    }

    /// Stays on one run, to its end or to a stop.
    @inline(never)
    mutating func rideOn(_ aboard: Boarding, asFarAs end: LineStopIndex?) {
        let (stops, view) = (aboard.lane.line.stops, LaneView(aboard.lane, going: direction, since: terms.start))
        var recorded: BoardingIndex?
        for index in aboard.lane.lane.stretch.stops(from: aboard.entry.advanced(by: direction.sign), going: direction) {
            alight(from: aboard, recorded: &recorded, at: index, stops[index], in: view)
            if index == end { break }
        }
    }

    @inline(__always)
    private mutating func alight(
        from aboard: Boarding, recorded: inout BoardingIndex?, at exit: LineStopIndex, _ here: LineStop,
        in view: LaneView
    ) {
        let time = view.exitTime(rank: aboard.rank, at: exit)
        guard time <= latestTime, here.canEnter[direction.reversed],
            here.tellsVehiclesApart[direction]
                || arrivalTimes.isBettered(at: here.stop, in: round, by: time, walked: aboard.walked),
            time <= latestArrival(at: here.stop, rideCount: round &+ 1)
        else { return }
        keepArrival(from: aboard, recorded: &recorded, at: exit, here, time: time)
    }

    /// Keeps an arrival that is the best at its stop, or where rules tell vehicles apart, the best of its lane.
    @inline(never)
    private mutating func keepArrival(
        from aboard: Boarding, recorded: inout BoardingIndex?, at exit: LineStopIndex, _ here: LineStop, time: Int
    ) {
        let key = here.tellsVehiclesApart[direction] ? LaneExit(of: aboard, at: exit) : nil
        let rival = if let key { laneArrivals[key] } else { arrivalTimes.origin(at: here.stop, in: round)?.arrival }
        if key != nil, let known = rival.map({ arrivals[$0] }), known.rideCount <= round + 1 {
            let lead = boardings[known.boarding].rank - aboard.rank
            guard lead > 0 || (lead == 0 && known.rideCount == round + 1 && aboard.walked < known.walked) else {
                return
            }
        }
        let boarding = recorded ?? boardings.add(aboard)
        recorded = boarding
        let arrival = Arrival(
            stop: here.stop, exit: exit, boarding: boarding, time: time, walked: aboard.walked, rideCount: round + 1)
        let index: ArrivalIndex
        if let rival, arrivals[rival].isWaiting, arrivals[rival].rideCount == round + 1 {
            (arrivals[rival.offset], index) = (arrival, rival)
        } else {
            index = arrivals.add(arrival)
            newArrivals.append(index)
        }
        if let key { laneArrivals[key] = index }
        if time <= arrivalTimes[here.stop, round] {
            let origin = RoundTimes.Origin(arrival: index, walked: Int32(truncatingIfNeeded: aboard.walked))
            arrivalTimes.lower(here.stop, in: round, to: time, origin: origin)
        }
        if let seconds = secondsToTarget[here.stop] { finish(after: arrival, walking: seconds) }
    }

    // MARK: After changes that depend on the vehicles

    @inline(never)
    private func readyTime(forEveryRunOf dated: DatedLane, at stop: StopIndex, unlessSooner known: ReadyTime)
        -> ReadyTime
    {
        var ready = known
        for change in current.openChanges[stop]?.general ?? [] where change.earliest.time < ready.time {
            let other = change.ready(forEveryRunOf: dated.line.routeKey)
            if other.time < ready.time { ready = other }
        }
        return ready
    }

    /// Among those before the one that the rider can enter anyway.
    @inline(never)
    private func runsAllowedByOpenChanges(of dated: DatedLane, at entry: LineStopIndex, before aboardRank: Int)
        -> [Boarding]
    {
        let (line, stop) = (dated.line, dated.line.stops[entry].stop)
        guard let open = current.openChanges[stop] else { return [] }
        let general = open.general.filter { $0.ready(for: RuledVehicle(routeKey: line.routeKey)).time <= latestTime }
        guard !general.isEmpty || !open.byTrip.isEmpty else { return [] }
        let view = LaneView(dated, going: direction, since: terms.start)
        let end = view.firstRank(at: entry, from: latestTime - leastSeconds(from: stop) + 1, before: aboardRank)
        var found: [Boarding] = []
        for rank in view.firstRank(at: entry, from: open.soonest, before: end)..<end {
            let (vehicle, time) = (view.run(rank: rank).vehicle, view.entryTime(rank: rank, at: entry))
            func allowsRun(_ change: OpenChange) -> Bool {
                change.earliest.time <= time && change.ready(for: vehicle).time <= time
            }
            let naming = vehicle.tripKey.flatMap { open.byTrip[$0] }
            guard let change = naming?.first(where: allowsRun) ?? general.first(where: allowsRun) else { continue }
            found.append(Boarding(dated, rank: rank, entry: entry, when: change.earliest, isOnlyRun: true))
            // The runs of a lane keep their order, so a later one can gain only by a rule or by staying seated.
            guard
                line.mayGoOnAsOtherTrips
                    || line.stops(after: entry, going: direction).contains(where: { $0.tellsVehiclesApart[direction] })
            else { break }
        }
        return found
    }

    // MARK: Staying seated

    /// Follows the links of a boarding's run, and of its later runs: the rider could wait for any of them, and each
    /// goes on in its own way. Those rides belong to the same round. Returns the first that is not due yet.
    private mutating func staySeated(after first: Boarding) throws -> Boarding? {
        let (line, view) = (first.lane.line, LaneView(first.lane, going: direction, since: terms.start))
        let (rules, last) = (
            try lines.seatedRules(of: line, going: direction), first.lane.lane.stretch.last(going: direction)
        )
        let (entryStop, lastStop) = (line.stops[first.entry].stop, line.stops[last].stop)
        var boarding = first
        for rank in first.rank..<(first.isOnlyRun ? first.rank + 1 : view.runCount) {
            boarding.rank = rank
            let (entryTime, endTime) = (
                view.entryTime(rank: rank, at: first.entry), view.exitTime(rank: rank, at: last)
            )
            // Staying seated takes no ride, but no less time than the bounds allow.
            let mayFollowBlock =
                line.mayHaveBlocks && endTime <= min(latestBlockTime, latestTime - leastSeconds(from: lastStop))
            let mayFollowRule = !rules.isEmpty && entryTime <= latestTime - leastSeconds(from: entryStop)
            guard mayFollowBlock || mayFollowRule else { return nil }
            guard mayFollowRule ? isDue(entryTime, at: entryStop) : isDue(endTime, at: lastStop) else {
                return boarding
            }
            let run = view.run(rank: rank)
            guard mayFollowBlock || run.vehicle.tripKey.flatMap({ rules[$0] }) != nil,
                terms.corridor?.mayHaveStayedSeated(into: run) != false
            else { continue }
            let links = try lines.links(of: run, going: direction)
            coverNewStops()
            for link in links where direction.isAhead(link.exit, of: first.entry) {
                if link.isByBlock, view.exitTime(rank: rank, at: link.exit) > latestBlockTime { continue }
                ride(
                    only: Boarding(
                        lane: link.next.dated, rank: LaneView(link.next.dated, going: direction).rank(of: link.next),
                        entry: link.entry, walked: first.walked,
                        source: .seated(boardings.add(boarding), exit: link.exit), isOnlyRun: true))
            }
        }
        return nil
    }
}

extension LaneView {
    /// An earlier run than the one that the rider is aboard, or the same run where that saves walking. Else nil.
    @inline(__always)
    fileprivate func rank(toEnterAt stop: LineStopIndex, when ready: ReadyTime, insteadOf aboard: Boarding) -> Int? {
        let first = firstRank(at: stop, from: ready.time, before: aboard.rank)
        if first < aboard.rank { return first }
        guard ready.walked < aboard.walked else { return nil }
        return ready.time <= entryTime(rank: aboard.rank, at: stop) ? aboard.rank : nil
    }
}
