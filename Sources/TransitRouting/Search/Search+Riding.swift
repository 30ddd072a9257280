import TransitQuery

// The first half of a round.
extension Search {
    /// Where a line is first entered in this round, and a time before which it cannot be.
    private struct Start {
        var step: Int = .max
        var time: Int = .max
    }

    mutating func rideLines() throws {
        var starts: [Start] = []
        var queue: [Int] = []
        for stop in marked {
            let time = (offers.isEmpty ? [] : offers[stop] ?? []).reduce(states[stop].ready.time) {
                min($0, $1.label.time)
            }
            guard time <= limit else { continue }
            for visit in try network.visits(at: stop) {
                guard let step = visit.firstStep[direction] else { continue }
                starts.grow(to: visit.line + 1, with: Start())
                let known = starts[visit.line]
                if known.step == .max { queue.append(visit.line) }
                starts[visit.line] = Start(step: min(known.step, step), time: min(known.time, time))
            }
        }
        makeRoom()
        for index in queue {
            try network.schedule.checkCancellation()
            try ride(network.lines[index], from: starts[index])
        }
        marked.removeAll(keepingCapacity: true)
        offers = [:]
    }

    private mutating func ride(_ line: Line, from start: Start) throws {
        for day in try days.days(of: line) where day.times.upperBound >= start.time {
            let earliest = day.times.lowerBound
            guard earliest <= limit, earliest <= start.time || canImprove(line, after: start.step, at: earliest) else {
                return
            }
            for lane in try line.lanes(on: day.day) {
                let times = days.times(of: lane.span, on: day.day)
                guard times.upperBound >= start.time, times.lowerBound <= limit else { continue }
                if let last = scan(lane, of: line, on: day.day, from: start.step, seatedAfter: nil) {
                    try staySeated(after: last)
                }
            }
        }
    }

    /// Whether a run at that time could still be the first somewhere. If not, later dates need not be read.
    private func canImprove(_ line: Line, after step: Int, at time: Int) -> Bool {
        let calls = line.calls
        return line.hasVehicleRules
            || (step + 1..<calls.count).contains {
                let call = calls[direction.index($0, of: calls.count)]
                return call.canEnter[direction.reversed] && states[call.stop].arrivalTime > time
            }
    }

    /// Goes along a lane on the first run that can be caught so far.
    ///
    /// - Returns: The index of the boarding, if the rider is aboard at the end and the vehicle goes on as another trip.
    mutating func scan(_ lane: Lane, of line: Line, on day: ServiceDay, from first: Int, seatedAfter: Int?)
        -> Int?
    {
        let (calls, view) = (line.calls, LaneView(lane, on: day, going: direction))
        var rank = seatedAfter == nil ? view.runCount : 0
        var entry = direction.index(first, of: calls.count)
        var label = seatedAfter.map { Label(walked: walked(before: $0)) } ?? Label()
        var isSeated = seatedAfter != nil
        // Most boardings lead nowhere new, so one is recorded only when it does.
        var recorded: Int?
        func record(in boardings: inout [Boarding]) -> Int {
            if let recorded { return recorded }
            let source = seatedAfter.flatMap { isSeated ? Boarding.Source.seated($0) : nil } ?? .label(label)
            boardings.append(Boarding(line: line, lane: lane, day: day, rank: rank, index: entry, source: source))
            recorded = boardings.count - 1
            return boardings.count - 1
        }

        for step in first..<calls.count {
            let index = direction.index(step, of: calls.count)
            let call = calls[index]
            if rank < view.runCount, call.canEnter[direction.reversed] {
                let time = view.exitTime(rank: rank, at: index)
                let isRuled = call.tellsVehiclesApart[direction]
                if time <= limit,
                    time <= (isRuled ? arrivalTime(of: lane.vehicle, at: call.stop) : states[call.stop].arrivalTime)
                {
                    let arrival = Arrival(
                        stop: call.stop, time: time, walked: label.walked, rides: round,
                        boarding: record(in: &boardings), index: index)
                    arrive(arrival, by: isRuled ? lane.vehicle : nil)
                }
            }
            guard call.canEnter[direction], states[call.stop].markedFor == round else { continue }
            let ready = offers.isEmpty ? states[call.stop].ready : ready(at: call.stop, for: lane.vehicle)
            let caught = view.firstRank(at: index, from: ready.time, before: rank)
            if caught < rank
                || (rank < view.runCount && ready.walked < label.walked
                    && ready.time <= view.entryTime(rank: rank, at: index))
            {
                (rank, entry, label, isSeated, recorded) = (caught, index, ready, false, nil)
            }
        }
        return rank < view.runCount && !lane.continuations[direction].isEmpty ? record(in: &boardings) : nil
    }

    private func arrivalTime(of vehicle: Vehicle, at stop: Int) -> Int {
        vehicleArrivals[VehicleAtStop(stop: stop, vehicle: vehicle)].map { arrivals[$0].time } ?? .max
    }

    /// Keeps an arrival if it is the best at its stop, or the best of its vehicle where that matters.
    private mutating func arrive(_ arrival: Arrival, by vehicle: Vehicle?) {
        let key = vehicle.map { VehicleAtStop(stop: arrival.stop, vehicle: $0) }
        let rival = key.map { vehicleArrivals[$0] ?? -1 } ?? states[arrival.stop].arrival
        if rival >= firstOfRound {
            guard (arrival.time, arrival.walked) < (arrivals[rival].time, arrivals[rival].walked) else { return }
            arrivals[rival] = arrival
        } else {
            guard rival < 0 || arrival.time < arrivals[rival].time else { return }
            if let key { vehicleArrivals[key] = arrivals.count } else { states[arrival.stop].arrival = arrivals.count }
            arrivals.append(arrival)
        }
        if key == nil { states[arrival.stop].arrivalTime = arrival.time }

        let walk = states[arrival.stop].toTarget
        guard walk >= 0, case let (time, walked) = (arrival.time + walk, arrival.walked + walk), time <= limit,
            finish.map({ (time, walked) < ($0.time, $0.walked) }) ?? true
        else { return }
        finish = (arrival, time, walked)
        limit = time
    }
}
