import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Copies the schedule's runs into a history file. What is there already, from any date or edition, is shared.
final class TimetableCopier {
    private let schedule: Schedule
    private let reader: HistoryReader
    private var feedKeys: [FeedKey: Int] = [:]
    private let stops: KeyCache<StopsTable, RecordedStop> = KeyCache()
    private let routeKeys: KeyCache<RoutesTable, Int> = KeyCache()
    private let timepoints: KeyCache<PatternsTable, [Bool]> = KeyCache()

    private var database: Database { reader.file.database }

    init(from schedule: Schedule, to reader: HistoryReader) {
        self.schedule = schedule
        self.reader = reader
    }

    func key(of feed: StoredFeed) throws -> Int {
        let key = try feedKeys[feed.key] ?? key(in: "recorded_feeds", of: ["name": feed.name])
        feedKeys[feed.key] = key
        return key
    }

    /// A run as scheduled, which is not yet a row. Nil for one that has no times.
    func copy(of run: Run) throws -> RecordedRun? {
        guard let startSeconds = run.startSeconds else { return nil }
        let startsAt = run.day.origin + startSeconds
        let (calls, times) = try stopTimes(of: run, from: startsAt)
        let kind: RecordedRun.Kind =
            switch run.id?.stored.kind {
            case .listed: .listed
            case .exactFrequency: .exactFrequency
            case .headway: .headway
            case nil: .added
            }
        let headsign = try schedule.headsign(of: run.trip, endingAt: run.calls.last?.stopKey)
        let timing = try timing(of: calls, times, route: routeKey(of: run), run.trip.direction, headsign)
        return RecordedRun(
            tripID: run.trip.id, tripShortName: run.trip.shortName, kind: kind, startsAt: startsAt,
            startSeconds: startSeconds, timing: timing)
    }

    /// The position in an added run of each call that a message lists. Those that are new are put in, and each is
    /// timed as the earliest message had it.
    ///
    /// Messages drop the stops that are passed, and may then number the others anew.
    func place(
        callsOf run: Run, reportedAt: Int, in recorded: inout RecordedRun, evidence: inout [CallEvidence]
    ) throws -> [Int] {
        let isEarliest = evidence.allSatisfy { $0.firstListedAt ?? .max > reportedAt }
        let pattern = try (isEarliest ? copy(of: run)?.pattern : nil) ?? recorded.pattern
        let (listed, listedTimes) = try stopTimes(of: run, from: recorded.startsAt)
        var (calls, times) = (recorded.pattern.calls, recorded.timing.calls)
        var positions: [Int] = []
        for (call, time) in zip(listed, listedTimes) {
            func isListedLater(_ position: Int) -> Bool { evidence[position].firstListedAt ?? .min > reportedAt }
            func isAfter(_ position: Int) -> Bool { times[position].departure > time.departure }
            func gap(_ position: Int) -> Int { abs(times[position].departure - time.departure) }
            let next = positions.last.map { $0 + 1 } ?? 0
            // A loop's second visit cannot be meant while a stop before it is yet to come.
            let end = (next..<calls.count).first { isListedLater($0) && isAfter($0) }.map { $0 + 1 } ?? calls.count
            let known = (next..<end).filter { calls[$0].stop === call.stop }.min { gap($0) < gap($1) }
            let position = known ?? (next > 0 ? next : times.indices.first(where: isAfter) ?? calls.count)
            if known == nil {
                calls.insert(call, at: position)
                times.insert(time, at: position)
                evidence.insert(CallEvidence(), at: position)
            }
            if isListedLater(position) { (times[position], calls[position].sequence) = (time, call.sequence) }
            // The last stop of a message that lists only a few turns out to be a departure.
            calls[position].traits.formUnion(call.traits)
            evidence[position].firstListedAt.lower(to: reportedAt)
            positions.append(position)
        }
        for position in calls.indices.dropFirst() {
            calls[position].sequence = max(calls[position - 1].sequence + 1, calls[position].sequence)
        }
        let start = times[0].departure
        (recorded.startsAt, recorded.startSeconds) = (recorded.startsAt + start, recorded.startSeconds + start)
        times = times.map { CallSeconds(arrival: $0.arrival - start, departure: $0.departure - start) }
        recorded.timing = try timing(of: calls, times, route: pattern.route.key, pattern.direction, pattern.headsign)
        return positions
    }

    func stop(_ key: StopKey) throws -> RecordedStop {
        try stops.value(for: key) {
            let (stop, feed) = try (schedule.stops[key], schedule.feeds.feed(of: key))
            let (row, zone) = (stop.row, try schedule.tables.zones.name(of: stop.zoneKey))
            let position = row.coordinate.flatMap { $0.isMappable ? $0 : nil }
            return try reader.stop(
                self.key(
                    in: "recorded_stops",
                    of: [
                        "feed_key": self.key(of: feed), "stop_id": row.id, "stop_name": row.name,
                        "stop_lat": position?.latitude, "stop_lon": position?.longitude,
                        "parent_station": row.parentStation, "platform_code": row.platformCode,
                        "timezone": zone == feed.zoneName ? nil : zone,
                    ]))
        }
    }

    private func stopTimes(of run: Run, from start: Int) throws -> (calls: [RecordedStopTime], times: [CallSeconds]) {
        let rule = DepartureRule(schedule)
        let marks = try run.id.map { try timepoints(along: $0.patternKey, of: run) }
        var (calls, times): ([RecordedStopTime], [CallSeconds]) = ([], [])
        for (position, call) in run.calls.enumerated() {
            guard call.isTimed, let key = call.stopKey else {
                let previous = times.last?.departure ?? 0
                calls.append(RecordedStopTime(stop: nil, sequence: call.sequence, traits: []))
                times.append(CallSeconds(arrival: previous, departure: previous))
                continue
            }
            var traits: RecordedStopTime.Traits = call.hasTimetable ? [] : .noTimetable
            if try rule.lists(run, at: position, asArrival: false) { traits.insert(.departure) }
            if call.canAlight { traits.insert(.arrival) }
            if marks?[position] == true { traits.insert(.timepoint) }
            calls.append(RecordedStopTime(stop: try stop(key), sequence: call.sequence, traits: traits))
            times.append(
                CallSeconds(arrival: call.arrival.scheduled - start, departure: call.departure.scheduled - start))
        }
        return (calls, times)
    }

    /// Where a trip marks no timepoint, each time that it gives is exact unless it says otherwise.
    private func timepoints(along pattern: PatternKey, of run: Run) throws -> [Bool] {
        try timepoints.value(for: pattern) {
            let marks = try schedule.tables.patternStops.timepoints(of: schedule.patterns[pattern])
            let marksAny = marks.contains(1)
            return zip(marks, run.calls).map { $0 == 1 || $0 == nil && !marksAny && $1.listed?.isInterpolated != true }
        }
    }

    private func routeKey(of run: Run) throws -> Int {
        func key(of row: Route) throws -> Int {
            try self.key(
                in: "recorded_routes",
                of: [
                    "feed_key": self.key(of: run.feed), "route_id": row.id, "route_short_name": row.shortName,
                    "route_long_name": row.longName, "route_color": row.color, "route_type": row.type,
                    "agency_id": row.agencyID, "agency_name": row.agencyName,
                ])
        }
        guard let route = run.trip.route else {
            return try key(of: Route(feed: "", id: run.trip.routeID ?? "", name: ""))
        }
        return try routeKeys.value(for: route.key) { try key(of: route.row) }
    }

    private func timing(
        of calls: [RecordedStopTime], _ times: [CallSeconds], route: Int, _ direction: Int?, _ headsign: String?
    ) throws -> RecordedTiming {
        var (packedCalls, packedTimes) = (NumberPacker(), NumberPacker())
        var previous = (stopKey: 0, sequence: 0, departure: 0)
        for (call, time) in zip(calls, times) {
            let stopKey = call.stop?.key ?? 0
            packedCalls.append(stopKey - previous.stopKey)
            packedCalls.append(call.sequence &- previous.sequence)
            packedCalls.append(call.traits.rawValue)
            packedTimes.append(time.arrival - previous.departure)
            packedTimes.append(time.departure - time.arrival)
            previous = (stopKey, call.sequence, time.departure)
        }
        let pattern = try key(
            in: "recorded_patterns",
            of: ["route_key": route, "direction_id": direction, "headsign": headsign, "calls": packedCalls.bytes])
        return try reader.timing(key(in: "recorded_timings", of: ["pattern_key": pattern, "times": packedTimes.bytes]))
    }

    /// The key of the row that has these values, which is added if there is none.
    private func key(in table: String, of row: KeyValuePairs<String, (any SQLiteBindable)?>) throws -> Int {
        let values = Arguments.positional(row.map { $0.value?.sqliteValue ?? .null })
        let conditions = row.map { "\($0.key) IS ?" }.joined(separator: " AND ")
        if let known = try database.fetchInt("SELECT rowid FROM \(table) WHERE \(conditions)", values) { return known }
        let (columns, marks) = (row.map { $0.key }, row.map { _ in "?" })
        return try database.insert(
            "INSERT INTO \(table)(\(columns.joined(separator: ", "))) VALUES (\(marks.joined(separator: ", ")))", values
        )
    }
}

extension Database {
    /// Returns the key of the new row.
    func insert(_ sql: String, _ arguments: Arguments) throws -> Int {
        try executeUpdate(sql, arguments)
        return try fetchInt("SELECT last_insert_rowid()") ?? 0
    }
}
