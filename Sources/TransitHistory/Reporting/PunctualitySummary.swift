import TransitModel
import TransitQuery
import TransitStore

/// Sums up the selected departures, a day at a time.
final class PunctualitySummary {
    /// A stop or a route through all editions of its feed.
    private enum Lineage: Hashable {
        case route(RouteKey)
        case stop(StopKey)
        /// One that the schedule no longer has.
        case ended(id: ExactText, name: String?)
    }

    private struct RowID: Hashable {
        let feedKey: Int
        var subject: Lineage?
        var nextStop: Lineage?
        var tripID: ExactText?
        /// An hour, a date or a start time.
        var number: Int = 0
    }

    private struct SeriesID: Hashable {
        let routeKey: Int
        let stopKey: Int?
        let direction: Int?
        /// Stands in for a direction that the feed does not give.
        let nextStopKey: Int?
    }

    /// A position of a pattern whose departures count.
    private struct CountedCall {
        let position: Int
        /// The next position that has a time to compare with.
        let end: Int
        let series: HeadwaySeries
        /// Nil where the row depends on the run.
        let tally: DepartureTally?
    }

    private let selection: CallSelection
    private let reader: HistoryReader
    private let grouping: PunctualityQuery.Grouping
    private let hasWindow: Bool
    private var tallies: [RowID: DepartureTally] = [:]
    private var series: [SeriesID: HeadwaySeries] = [:]
    private var countedCalls: [Int: [CountedCall]] = [:]

    init(of selection: CallSelection, in reader: HistoryReader) {
        self.reader = reader
        self.selection = selection
        grouping = selection.query.grouping
        hasWindow = selection.query.window != nil
    }

    func rows() throws -> [Punctuality] {
        for day in selection.days {
            try reader.forEachRun(on: day) { try count($0, on: day) }
            for series in series.values { series.settle() }
        }
        let rows = tallies.values.filter { $0.row.dateCount > 0 }.map { $0.finished(onTime: selection.query.onTime) }
        return rows.sorted(byKey: order, using: <)
    }

    private func order(of row: Punctuality) -> (ExactText, Int, NaturalText, NaturalText) {
        let number =
            grouping == .segment ? row.timeLostSeconds.map { -$0 } ?? .max : row.hour ?? row.serviceDate?.dayNumber
        let rest = [row.startTime, row.route?.id, row.tripID, row.stop?.id, row.nextStop?.id].compactMap { $0 }
        return (
            ExactText(row.feed), number ?? 0, NaturalText(row.route?.name ?? row.stop?.name ?? ""),
            NaturalText(rest.joined(separator: " "))
        )
    }

    private func count(_ observed: ObservedRun, on day: RecordedDay) throws {
        let run = observed.run
        let isAdded = run.kind == .added
        var tallyOfRun: DepartureTally?
        for call in try countedCalls(of: run.pattern, on: day) {
            let position = call.position
            let (scheduled, time) = (run.scheduledDeparture(at: position), observed.passage(at: position)?.time)
            let wasRecorded = time != nil || !isAdded && observed.periods.contains(scheduled)
            var tally: DepartureTally?
            if wasRecorded, !hasWindow || selection.isInWindow(scheduled, at: run.pattern.calls[position].stop, on: day)
            {
                let found = call.tally ?? tallyOfRun ?? self.tally(for: run, at: position, on: day)
                if found.begins(dayWithKey: day.key) { describe(&found.row, by: call, of: run, on: day) }
                found.count(departureAt: position, of: observed)
                if grouping == .segment, let before = observed.delay(at: position),
                    let after = observed.delay(at: call.end)
                {
                    found.timeLost.add(after - before)
                }
                tally = found
                if tallyOfRun == nil, grouping != .hour { tallyOfRun = found }
            }
            if !isAdded {
                let isDropped = position >= observed.cancelledFrom || run.observations[position].isSkipped
                call.series.slots.append(
                    HeadwaySeries.Slot(scheduled: scheduled, observed: time, isDropped: isDropped, tally: tally))
            } else if let time {
                call.series.addedTimes.append(time)
            }
        }
    }

    /// For each call. A pattern that marks none has those of its route's others, so that a route is judged at the same
    /// stops all day. Nil where that gives none either.
    private func timepoints(of pattern: RecordedPattern) throws -> [Bool]? {
        func ifAnyDeparts(_ marks: [Bool]) -> [Bool]? {
            zip(marks, pattern.calls).contains { $0 && $1.traits.contains(.departure) } ? marks : nil
        }
        if let own = ifAnyDeparts(pattern.calls.map { $0.traits.contains(.timepoint) }) { return own }
        let marked = try reader.patterns(of: pattern.route).flatMap(\.calls).filter { $0.traits.contains(.timepoint) }
        let stopKeys = Set(marked.compactMap { $0.stop?.key })
        return ifAnyDeparts(pattern.calls.map { $0.stop.map { stopKeys.contains($0.key) } ?? false })
    }

    private func countedCalls(of pattern: RecordedPattern, on day: RecordedDay) throws -> [CountedCall] {
        if let known = countedCalls[pattern.key] { return known }
        let (query, calls) = (selection.query, pattern.calls)
        let timepoints = query.countsEveryStop || !query.stops.isEmpty ? nil : try timepoints(of: pattern)
        func counts(_ position: Int) -> Bool {
            calls[position].stop != nil && timepoints?[position] != false
        }
        let counted = try selection.positions(in: pattern).filter(counts).map { position in
            let end = (position + 1..<calls.count).first(where: counts) ?? calls.count - 1
            let id = SeriesID(
                routeKey: pattern.route.key, stopKey: calls[position].stop?.key, direction: pattern.direction,
                nextStopKey: pattern.direction == nil ? calls.dropFirst(position + 1).first?.stop?.key : nil)
            let series = self.series[id] ?? HeadwaySeries()
            self.series[id] = series
            var row = RowID(feedKey: day.feedKey)
            switch grouping {
            case .route: row.subject = try lineage(of: pattern.route)
            case .stop: row.subject = try calls[position].stop.map(lineage)
            case .segment:
                (row.subject, row.nextStop) = try (calls[position].stop.map(lineage), calls[end].stop.map(lineage))
            case .network: break
            case .hour, .date, .trip: return CountedCall(position: position, end: end, series: series, tally: nil)
            }
            return CountedCall(position: position, end: end, series: series, tally: tally(row, on: day))
        }
        countedCalls[pattern.key] = counted
        return counted
    }

    private func tally(for run: RecordedRun, at position: Int, on day: RecordedDay) -> DepartureTally {
        var row = RowID(feedKey: day.feedKey)
        switch grouping {
        case .hour: row.number = hour(of: run, at: position, on: day)
        case .trip: (row.tripID, row.number) = (ExactText(run.tripID), run.startSeconds)
        default: row.number = day.date.dayNumber
        }
        return tally(row, on: day)
    }

    private func tally(_ id: RowID, on day: RecordedDay) -> DepartureTally {
        if let known = tallies[id] { return known }
        let tally = DepartureTally(feed: day.feed)
        tallies[id] = tally
        return tally
    }

    private func describe(_ row: inout Punctuality, by call: CountedCall, of run: RecordedRun, on day: RecordedDay) {
        let calls = run.pattern.calls
        switch grouping {
        case .route: row.route = run.pattern.route.row
        case .stop: row.stop = calls[call.position].stop?.row
        case .segment:
            (row.stop, row.nextStop) = (calls[call.position].stop?.row, calls[call.end].stop?.row)
            row.path = calls[call.position...call.end].compactMap { $0.stop?.row.coordinate }
        case .hour: row.hour = hour(of: run, at: call.position, on: day)
        case .date: row.serviceDate = day.date
        case .trip:
            (row.route, row.tripID, row.headsign) = (run.pattern.route.row, run.tripID, run.pattern.headsign)
            row.startTime = ServiceTime.text(seconds: run.startSeconds)
        case .network: break
        }
    }

    private func hour(of run: RecordedRun, at position: Int, on day: RecordedDay) -> Int {
        let zone = run.pattern.calls[position].stop?.zone ?? day.zone
        return Timestamp(unixTime: run.scheduledDeparture(at: position), in: zone).secondsOfDay / 3600
    }

    private func lineage(of route: RecordedRoute) throws -> Lineage {
        try selection.successors.route(after: route).map { .route($0.key) }
            ?? .ended(id: ExactText(route.row.id), name: route.row.name)
    }

    private func lineage(of stop: RecordedStop) throws -> Lineage {
        try selection.successors.stop(after: stop).map { .stop($0.key) }
            ?? .ended(id: ExactText(stop.row.id), name: stop.row.name)
    }
}
