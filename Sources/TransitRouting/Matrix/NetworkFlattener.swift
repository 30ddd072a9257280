import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Makes a `FlatNetwork`. It has no rules of its own: it asks the types that `Search` asks, and notes their answers.
struct NetworkFlattener {
    /// Where a lane of the network lies in the flat one.
    private struct PlacedLane {
        let dated: DatedLane
        let view: LaneView
        /// Those of its runs that are in the span.
        let ranks: Range<Int>
        let firstCall: Int

        var lane: Lane { dated.lane }
        var stops: ClosedRange<LineStopIndex> { lane.stretch.first...lane.stretch.last }

        func call(at stop: LineStopIndex) -> Int { firstCall + lane.stretch.first.distance(to: stop) }

        /// Nil for a run outside the span.
        func boarding(rank: Int, at stop: LineStopIndex, isOnlyRun: Bool) -> FlatNetwork.Boarding? {
            guard ranks.contains(rank) else { return nil }
            return FlatNetwork.Boarding(call: call(at: stop), rank: rank - ranks.lowerBound, isOnlyRun: isOnlyRun)
        }
    }

    private let router: Router
    /// Unix times.
    private let span: ClosedRange<Int>
    private var flat: FlatNetwork = FlatNetwork()
    private var placed: [PlacedLane] = []
    private var placeOfLane: [DatedLane: Int] = [:]
    private var placedLines: Set<LineIndex> = []
    private var boardingPlaces: IndexMap<RoutingStop, [(lane: Int, stop: LineStopIndex)]> = IndexMap(default: [])
    private var changes: IndexMap<RoutingStop, ChangesAtStop?> = IndexMap(default: nil)

    /// All that riders can use within a span of Unix time, who begin with one of `walks`.
    static func network(from walks: [Walk], during span: ClosedRange<Int>, router: Router) throws -> FlatNetwork {
        var flattener = NetworkFlattener(router: router, span: span)
        return try flattener.flatten(from: walks)
    }

    private init(router: Router, span: ClosedRange<Int>) {
        self.router = router
        self.span = span
    }

    private mutating func flatten(from walks: [Walk]) throws -> FlatNetwork {
        // Whoever sets out later, or with fewer of the walks, gets nowhere that this search does not.
        let widest = try router.search(from: walks, at: span.lowerBound, length: span.count - 1)
        let arrivalStops = widest.arrivals.map { $0.stop }.uniqued()
        for arrival in widest.arrivals {
            changes[arrival.stop] = try router.footpaths.changes(
                from: arrival.stop, going: .forward, within: span.count - 1 - arrival.time)
        }

        var steps: IndexMap<RoutingStop, [FlatNetwork.Step]> = IndexMap(default: [])
        var isMet = IndexMap<RoutingStop, Bool>(default: false)
        var metStops: [StopIndex] = []
        func meet(_ stop: StopIndex) {
            if !isMet[stop] { metStops.append(stop) }
            isMet[stop] = true
        }
        var crowds = WalkTable.Crowds(leastSeconds: router.footpaths.settings.transferSeconds)
        for walk in walks { meet(walk.stop) }
        for stop in arrivalStops {
            try router.schedule.checkCancellation()
            guard let changes = changes[stop] else { continue }
            steps[stop] = changes.fixed.map { FlatNetwork.Step(to: $0.walk.stop.offset, seconds: $0.seconds) }
            if changes.surroundings?.isCrowd == true {
                crowds.atStop[stop.offset] = changes.surroundings
            } else if let walks = changes.surroundings?.all {
                steps[stop] += walks.map {
                    FlatNetwork.Step(to: $0.stop.offset, seconds: max($0.seconds, crowds.leastSeconds))
                }
            }
            for step in steps[stop] { meet(StopIndex(Int(step.target))) }
            for change in changes.byVehicle { meet(change.walk.stop) }
        }
        let walkers = arrivalStops.compactMap { crowds.atStop[$0.offset] }.map { (from: $0, time: 0) }
        // Only where they lead matters here. If every walk takes as long, no walker betters the first.
        for walk in Surroundings.soonestArrivals(of: walkers, takingAtLeast: Int(Int32.max) / 2) {
            meet(walk.stop)
            crowds.targetsAtStop[walk.stop] = [walk.stop.offset]
        }

        for stop in metStops where router.maxRides > 0 {
            for visit in try router.lines.lines(at: stop) { try place(visit.line) }
        }
        try addLinks()

        let stopCount = (metStops.map { $0.offset } + flat.calls.map { Int($0.stop) }).max().map { $0 + 1 } ?? 0
        let stops = (0..<stopCount).map { StopIndex($0) }
        flat.boardableCalls = Lists(stops.map { boardingPlaces[$0].map { Int32(placed[$0.lane].call(at: $0.stop)) } })
        flat.changes = WalkTable(
            stops.map { steps[$0].filter { !flat.boardableCalls.indices(of: Int($0.target)).isEmpty } },
            crowds: crowds, to: stops.map { router.stops[$0].position })
        return flat
    }

    // MARK: Lanes

    private mutating func place(_ line: LineIndex) throws {
        guard placedLines.insert(line).inserted else { return }
        try router.schedule.checkCancellation()
        for day in router.lines.days(of: router.lines[line], touching: Range(span)) {
            for dated in try router.lines.lanes(of: line, on: day) { place(dated) }
        }
    }

    private mutating func place(_ dated: DatedLane) {
        let (view, stretch) = (LaneView(dated, going: .forward), dated.lane.stretch)
        let end = view.firstRank(at: stretch.first, from: span.upperBound + 1, before: view.runCount)
        let first = (0..<end).partitionPoint { view.exitTime(rank: $0, at: stretch.last) >= span.lowerBound }
        guard first < end else { return }
        let new = PlacedLane(dated: dated, view: view, ranks: first..<end, firstCall: flat.calls.count)
        let firstRun = flat.lanes.last?.runs.upperBound ?? 0
        flat.lanes.append(
            FlatNetwork.Lane(
                calls: new.firstCall..<new.firstCall + new.stops.count, runs: firstRun..<firstRun + new.ranks.count,
                firstTime: flat.times.count))
        for index in new.stops {
            let here = dated.line.stops[index]
            flat.calls.append(
                FlatNetwork.Call(
                    stop: Int32(here.stop.offset), lane: Int32(placed.count), canAlight: here.canEnter[.backward]))
            if here.canEnter[.forward], index != stretch.last {
                boardingPlaces[here.stop].append((placed.count, index))
            }
        }
        for rank in new.ranks {
            for index in new.stops {
                flat.times.append(
                    FlatNetwork.Times(
                        arrival: Int32(clamping: view.exitTime(rank: rank, at: index) - span.lowerBound),
                        departure: Int32(clamping: view.entryTime(rank: rank, at: index) - span.lowerBound)))
            }
        }
        placeOfLane[dated] = placed.count
        placed.append(new)
    }

    // MARK: Links

    /// Staying seated may lead to further lanes, which are then placed, and get their links in turn.
    private mutating func addLinks() throws {
        var next = 0
        while next < placed.count {
            try router.schedule.checkCancellation()
            let source = placed[next]
            let exits = source.stops.dropFirst().compactMap { exit -> (LineStopIndex, [ChangeByVehicle])? in
                let here = source.dated.line.stops[exit]
                guard here.canEnter[.backward], let found = changes[here.stop]?.byVehicle else { return nil }
                return found.isEmpty ? nil : (exit, found)
            }
            for rank in source.ranks {
                try router.schedule.checkCancellation()
                var links = try seatedLinks(of: source, rank: rank)
                for (exit, changes) in exits {
                    let time = source.view.exitTime(rank: rank, at: exit)
                    guard span.contains(time) else { continue }
                    let (vehicle, stop) = (source.view.run(rank: rank).vehicle, source.dated.line.stops[exit].stop)
                    for change in changes {
                        let own = try router.footpaths.ownCases(of: vehicle, for: change, from: stop, going: .forward)
                        let onward = change.onward(from: vehicle, own: own)
                        links += outcomes(of: change, by: onward, at: time).map {
                            FlatNetwork.Link(exit: source.call(at: exit), outcome: $0)
                        }
                    }
                }
                for link in links { flat.calls[link.exit].hasLinks = true }
                flat.links.append(links)
            }
            next += 1
        }
    }

    private mutating func seatedLinks(of source: PlacedLane, rank: Int) throws -> [FlatNetwork.Link] {
        guard source.dated.line.mayGoOnAsOtherTrips else { return [] }
        var links: [FlatNetwork.Link] = []
        for link in try router.lines.links(of: source.view.run(rank: rank), going: .forward) {
            guard span.contains(source.view.exitTime(rank: rank, at: link.exit)) else { continue }
            try place(link.next.dated.line.index)
            guard let next = placeOfLane[link.next.dated],
                let boarding = placed[next].boarding(rank: link.next.place, at: link.entry, isOnlyRun: true)
            else { continue }
            links.append(FlatNetwork.Link(exit: source.call(at: link.exit), outcome: .staysSeated(boarding)))
        }
        return links
    }

    /// When the rider is ready for every vehicle, and the lanes and single runs that can be caught before that.
    private func outcomes(
        of change: ChangeByVehicle, by onward: [ChangeByVehicle.Onward], at time: Int
    ) -> [FlatNetwork.Link.Outcome] {
        let open = OpenChange(earliest: ReadyTime(time: time), onward: onward)
        let readyForAll = open.readyForAll.time
        var outcomes: [FlatNetwork.Link.Outcome] = []
        if span.contains(readyForAll) {
            outcomes.append(.isReady(stop: change.walk.stop.offset, time: readyForAll - span.lowerBound))
        }
        for (lane, stop) in boardingPlaces[change.walk.stop] {
            let target = placed[lane]
            let end = target.view.firstRank(at: stop, from: readyForAll, before: target.ranks.upperBound)
            let first = target.view.firstRank(at: stop, from: time, before: end)
            guard first < end else { continue }
            let readyForLane = open.ready(forEveryRunOf: target.dated.line.routeKey).time
            let firstOfAll = target.view.firstRank(at: stop, from: readyForLane, before: end)
            let singleRuns = (first..<firstOfAll).filter {
                open.ready(for: target.view.run(rank: $0).vehicle).time <= target.view.entryTime(rank: $0, at: stop)
            }
            for rank in singleRuns + (firstOfAll < end ? [firstOfAll] : []) {
                guard let boarding = target.boarding(rank: rank, at: stop, isOnlyRun: rank < firstOfAll) else {
                    continue
                }
                outcomes.append(.changes(boarding))
            }
        }
        return outcomes
    }
}
