// Vehicles that go on as other trips. Those rides belong to the same round.
extension Search {
    mutating func queueStayingSeated(after boarding: Boarding, on line: Line) {
        if line.mayHaveBlocks { hasMetBlocks = true }
        if line.mayHaveBlocks || line.hasSeatedRules { rideQueue.continuing.append(boarding) }
    }

    /// Follows the links of one run of the last boarding in the queue, and leaves its later runs there. The rider
    /// could wait for any of them, and each goes on in its own way.
    mutating func staySeated(in lineTable: LineTable) throws {
        guard var boarding = rideQueue.continuing.last else { return }
        let lane = lineTable.lanes[boarding.lane.lane]
        let view = LaneView(lane, on: boarding.lane.day, going: direction)
        guard let rank = nextRankWithLinks(from: boarding, in: lane, view) else {
            rideQueue.continuing.removeLast()
            return
        }
        let run = LaneRun(lane: boarding.lane, run: view.run(rank: rank))
        guard let links = lineTable.links[direction][run] else { throw Network.Gap.links(run, direction) }
        rideQueue.continuing.removeLast()

        boarding.rank = rank
        for link in links where direction.isAhead(link.exit, of: boarding.entry) {
            if link.isByBlock, view.exitTime(rank: rank, at: link.exit) > latestBlockTime { continue }
            let next = LaneView(lineTable.lanes[link.next.lane.lane], on: link.next.lane.day, going: direction)
            rideQueue.singleRuns.append(
                Boarding(
                    lane: link.next.lane, rank: next.rank(run: link.next.run), entry: link.entry,
                    walked: boarding.walked, source: .seated(boardings.add(boarding), exit: link.exit), isOnlyRun: true)
            )
        }
        boarding.rank += 1
        if !boarding.isOnlyRun { rideQueue.continuing.append(boarding) }
    }

    /// The first run from a boarding's on that a rule names, or that may go on in its block soon enough.
    private func nextRankWithLinks(from boarding: Boarding, in lane: Lane, _ view: LaneView) -> Int? {
        let rules = lane.line.seatedRules[direction]
        let last = lane.stretch.last(going: direction)
        // Staying seated takes no ride, but no less time than the bounds allow.
        let latestEntry = latestTime - leastLeft[lane.line.stops[boarding.entry].stop].seconds
        let latestEnd = min(latestBlockTime, latestTime - leastLeft[lane.line.stops[last].stop].seconds)
        for rank in boarding.rank..<(boarding.isOnlyRun ? boarding.rank + 1 : view.runCount) {
            if lane.line.mayHaveBlocks, view.exitTime(rank: rank, at: last) <= latestEnd { return rank }
            guard !rules.isEmpty, view.entryTime(rank: rank, at: boarding.entry) <= latestEntry else { return nil }
            if let trip = lane.vehicle(run: view.run(rank: rank)).tripKey, rules[trip] != nil { return rank }
        }
        return nil
    }
}
