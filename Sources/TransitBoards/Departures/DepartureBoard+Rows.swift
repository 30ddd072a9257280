import TransitModel
import TransitQuery
import TransitStore

// Runs that are as scheduled are found by their times, and the others are taken from the changes. So a vehicle is found
// however late or early it is, with no margin around the window.
extension DepartureBoard {
    /// A row before its names are looked up, which only those within the limit need.
    private enum PendingRow {
        case scheduled(StopEvent)
        /// The call is as the board shows it, and the others lead on to the board's destination.
        indirect case changed(Run, Call, onward: [Call]?)
    }

    /// Hands over the rows in order of their expected times, making each only when its turn comes.
    func forEachRow(_ body: (Departure, Forecast) throws -> Void) throws -> AnswerSummary {
        let entries = try entries()
        let count = min(entries.count, limit ?? .max)
        var start = 0
        var fareHints: [String] = []
        while start < count {
            try schedule.checkCancellation()
            let first = time(of: entries[start])
            let tied = try entries[start...].prefix { time(of: $0) == first }.map(row(for:))
            for (row, forecast) in tied.sorted(by: { Departure.breaksTie($0.0, $1.0) }).prefix(count - start) {
                if let hint = row.fare?.hint { fareHints.append(hint) }
                try body(row, forecast)
            }
            start += tied.count
        }
        return AnswerSummary(
            rowCount: count, isTruncated: entries.count > count,
            hint: count == 0 ? try hintForNoRows() : Fare.hint(nil, adding: fareHints))
    }

    private func hintForNoRows() throws -> String {
        if timetable.hasChanges, try !events(atLeast: 1).isEmpty {
            return "all that is scheduled then is expected at another time, or withdrawn"
        }
        if stops.isEmpty, let (center, radius, scope) = circle {
            let hint = try AreaSearch(schedule).hintForNoStops(within: radius, of: center, in: scope)
            let onDemand = try OnDemandService(schedule).description(at: center, in: scope)
            return hint + (onDemand.map { "; \($0)" } ?? "")
        }
        let hint = try scanner.hint(
            at: stops, calls: stops.map { try calls(atStop: $0.stop.key) }, towards: destination?.stops.first?.row,
            offeringAnotherTime: true)
        return try hint + (hintForStopsNearby().map { "; \($0)" } ?? "")
    }

    /// A stop may be served only at night, while the one round the corner is busy.
    private func hintForStopsNearby() throws -> String? {
        guard let (text, scope) = typedStop, let center = stops.compactMap(\.stop.row.coordinate).first else {
            return nil
        }
        var nearby = self
        nearby.stops = try AreaSearch(schedule)
            .stops(in: .circle(center: center, radius: QueryLimits.defaultRadius), scope: scope)
            .map { ($0, stops[0].period) }
        guard let event = try nearby.events(atLeast: 1).first,
            let stop = nearby.stops.first(where: { $0.stop.key == event.call.stopKey })?.stop,
            let distance = stop.row.coordinate?.distance(to: center)
        else { return nil }
        let time = Timestamp(unixTime: event.time, in: try schedule.zones[stop.zoneKey])
        return "\(stop.row.name ?? stop.row.id), \(Notation.text(meters: distance)) away, has "
            + "\(listsArrivals ? "an arrival" : "a departure") at \(time.shortText): see \(action: .listDeparturesAround(stop: text))"
    }

    /// In order. One more than the limit shows whether any were cut off.
    private func entries() throws -> [PendingRow] {
        let count = limit.map { $0 + 1 }
        guard timetable.hasChanges else { return try events(atLeast: count).map(PendingRow.scheduled) }
        let periods = Dictionary(stops.map { ($0.stop.key, $0.period) }) { first, _ in first }
        func entries(of runs: [Run]) throws -> [PendingRow] {
            try runs.flatMap { try self.entries(of: $0, periods: periods) }
        }
        let edited = try entries(
            of: timetable.editedIDs(along: patternsAtStations()).map(timetable.run) + timetable.addedRuns)
        // Where those fill the board, the schedule need not be read beyond them.
        let end = limit.flatMap { edited.map(time(of:)).sorted().dropFirst($0).first }.map { $0 + 1 } ?? .max

        // A run that waits for its vehicle may have been due before the window opens, and may leave room for another.
        var held: Set<RunID> = []
        if windowStart != nil, let start = try timetable.earliestHeldDeparture() {
            let earlier = withWindows { (max(start, $0.lowerBound - Gregorian.secondsPerDay), $0.lowerBound) }
            held = try Set(earlier.events { !timetable.isEdited($0.runID) }.map(\.runID).filter(timetable.isChanged))
        }
        while true {
            let scheduled = try withWindows { ($0.lowerBound, min($0.upperBound, end)) }
                .events(atLeast: count) { !timetable.isEdited($0.runID) && !held.contains($0.runID) }
            let newlyHeld = try scheduled.map(\.runID).filter(timetable.isChanged)
            held.formUnion(newlyHeld)
            guard newlyHeld.isEmpty || limit == nil else { continue }
            let unchanged = scheduled.filter { !held.contains($0.runID) }.map(PendingRow.scheduled)
            let all = try unchanged + edited + entries(of: held.map(timetable.run))
            return all.sorted(byKey: time(of:), using: <)
        }
    }

    /// The board with other windows of Unix time, and without the stops where those are empty.
    private func withWindows(_ change: (Range<Int>) -> (start: Int, end: Int)) -> DepartureBoard {
        var board = self
        board.stops = stops.compactMap { stop, period in
            guard case .window(let window) = period else { return (stop, period) }
            let (start, end) = change(window)
            return start < end ? (stop, .window(start..<end)) : nil
        }
        return board
    }

    /// A change may move a run here from another platform, or let riders on where the schedule does not.
    private func patternsAtStations() throws -> Set<PatternKey> {
        let own = stops.map(\.stop)
        let all = try schedule.stops.withPlatforms((own + own.map(schedule.stops.station)).uniqued(by: \.key))
        let keys = try all.flatMap { try schedule.stopOutlines.patternKeys(at: $0.key) }
        return try Set(keys).filter { try filter.allows(schedule.patterns[$0].route) }
    }

    private func entries(of run: Run, periods: [StopKey: Period]) throws -> [PendingRow] {
        guard run.state != .withdrawn else { return [] }
        var found: [(call: Call, onward: [Call]?, period: Period)] = []
        for position in run.calls.indices {
            let (stopKey, listedKey) = (
                run.calls[position].stopKey, run.isAdded ? nil : run.calls[position].listed?.stopKey
            )
            let isHere = stopKey.map { periods[$0] != nil } ?? false
            guard let key = isHere ? stopKey : listedKey, let period = periods[key],
                filter.allows(run.trip.route, direction: run.trip.direction, at: key),
                try DepartureRule(schedule).lists(run, at: position, asArrival: listsArrivals)
            else { continue }
            var call = run.calls[position]
            // Whoever waits at the platform that it has left should see that it will not stop there.
            if !isHere {
                (call.stopKey, call.isSkipped, call.arrival.predicted, call.departure.predicted) = (key, true, nil, nil)
            }
            let onward = destination?.callsOnward(of: run, after: position)
            if destination == nil || onward != nil { found.append((call, onward, period)) }
        }
        if let walkingStart, let nearest = try nearest(of: found, to: walkingStart, stopKey: { $0.call.stopKey }) {
            found = [nearest]
        }
        return found.filter { call, _, period in
            switch period {
            case .window(let window): window.contains(call.time(isArrival: listsArrivals).expected)
            case .serviceDate(let date): date == run.day.date
            }
        }.map { .changed(run, $0.call, onward: $0.onward) }
    }

    private func time(of entry: PendingRow) -> Int {
        switch entry {
        case .scheduled(let event): event.time
        case .changed(_, let call, _): call.time(isArrival: listsArrivals).expected
        }
    }

    private func row(for entry: PendingRow) throws -> (Departure, Forecast) {
        let builder = RowBuilder(schedule: schedule)
        func row(at call: Call, of trip: TripDescription, on day: ServiceDay, onward: [Call]?) throws -> Departure {
            var row = try builder.departure(at: call, of: trip, on: day)
            if let onward { try destination?.add(rideThrough: [call] + onward, to: &row) }
            return row
        }
        switch entry {
        case .scheduled(let event):
            let stored = try schedule.trips.trip(event.timed.run.tripKey)
            let trip = TripDescription(id: stored.id, like: stored, route: event.call.pattern.route)
            let call = Call(event.call, by: event.timed, on: event.day)
            let onward = try destination?.callsOnward(from: event)
            return (try row(at: call, of: trip, on: event.day, onward: onward), Forecast())
        case .changed(let run, let call, let onward):
            return try (
                row(at: call, of: run.trip, on: run.day, onward: onward),
                builder.forecast(at: call, of: run, isArrival: listsArrivals)
            )
        }
    }
}
