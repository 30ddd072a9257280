import TransitQuery

// Rules of transfers.txt by which one trip goes on as another.
extension Search {
    /// The longest that a rider stays seated between two trips. It tells the run that follows from the next day's.
    private static let longestLayover: Int = 12 * 3600

    /// Rides on through the trips that a vehicle continues as. They belong to the same round.
    mutating func staySeated(after first: Int) throws {
        var pending = [first]
        while let index = pending.popLast() {
            let boarding = boardings[index]
            let end = LaneView(boarding.lane, on: boarding.day, going: direction)
                .exitTime(rank: boarding.rank, at: direction.reversed.index(0, of: boarding.line.calls.count))
            guard end <= limit else { continue }
            let layover = end...min(limit, end + Self.longestLayover)
            for (line, lane, day) in try runs(of: boarding.lane.continuations[direction], startingIn: layover)
            where continued.insert(LaneOnDay(lane: ObjectIdentifier(lane), day: day)).inserted {
                makeRoom()
                if let last = scan(lane, of: line, on: day, from: 0, seatedAfter: index) { pending.append(last) }
            }
        }
    }

    private func runs(of trips: [Int], startingIn times: ClosedRange<Int>) throws -> [(Line, Lane, ServiceDay)] {
        var found: [(Line, Lane, ServiceDay)] = []
        for trip in trips {
            for line in try network.lines(ofTrip: trip) {
                let first = direction.index(0, of: line.calls.count)
                for day in try days.days(of: line) where day.times.overlaps(times) {
                    for lane in try line.lanes(on: day.day)
                    where lane.vehicle.tripKey == trip && !lane.continuations[direction.reversed].isEmpty {
                        let start = LaneView(lane, on: day.day, going: direction).entryTime(rank: 0, at: first)
                        if times.contains(start) { found.append((line, lane, day.day)) }
                    }
                }
            }
        }
        return found
    }

    /// Seconds on foot before the first of the runs that led to a boarding.
    func walked(before boarding: Int) -> Int {
        var index = boarding
        while true {
            switch boardings[index].source {
            case .label(let label): return label.walked
            case .seated(let earlier): index = earlier
            }
        }
    }
}
