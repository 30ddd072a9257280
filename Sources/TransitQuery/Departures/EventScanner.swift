import TransitModel
import TransitSQLite
import TransitStore

/// Finds when vehicles make given calls: from the call's pattern to its timings, and from each to a range of runs.
struct EventScanner {
    private static let departuresSQL: String = sql(offset: Timing.departureSQL(timing: "g", stop: "p"))
    private static let arrivalsSQL: String = sql(offset: Timing.arrivalSQL(timing: "g", stop: "p"))
    /// Every time that a run can have.
    static let wholeDay: Range<Int> = Int(Int32.min)..<Int(Int32.max)

    let schedule: Schedule
    let direction: Int?
    let listsArrivals: Bool

    /// The time that the event is listed by.
    func time(of event: StopEvent) -> Int {
        listsArrivals ? event.arrivesAt : event.departsAt
    }

    /// Appends the events of one service date that fall within `seconds` of its origin.
    func appendEvents(at call: Call, on day: ServiceDay, seconds: Range<Int>, to events: inout [StopEvent]) throws {
        let rows = try runs(through: call, seconds: seconds)
        defer { rows.close() }
        while try rows.next() {
            guard try schedule.calendar(rows.int(at: 0)).runs(on: day.date) else { continue }
            events.append(try event(from: rows, at: call, on: day))
        }
    }

    /// The time of the first event at or after an instant, however far off. It reads each run once and no date twice.
    func firstTime(at call: Call, from start: Int) throws -> Int? {
        let zone = try schedule.zone(call.pattern.zoneKey)
        let rows = try runs(through: call, seconds: Self.wholeDay)
        defer { rows.close() }
        var first: Int?
        while try rows.next() {
            let calendar = try schedule.calendar(rows.int(at: 0))
            let seconds = try rows.smallInt(at: 3) + rows.smallInt(at: listsArrivals ? 4 : 5)
            var candidate = calendar.firstRunningDay(from: zone.date(at: start - seconds).dayNumber - 1)
            while let day = candidate, CivilDate.dayNumbers.contains(day) {
                let time = zone.origin(of: CivilDate(dayNumber: day)) + seconds
                if time >= start {
                    first = min(first ?? time, time)
                    break
                }
                candidate = calendar.firstRunningDay(from: day + 1)
            }
        }
        return first
    }

    private func runs(through call: Call, seconds: Range<Int>) throws -> ResultSet {
        try schedule.database.executeQuery(
            listsArrivals ? Self.arrivalsSQL : Self.departuresSQL,
            .positional([
                .integer(call.pattern.key), .integer(call.position), .integer(seconds.lowerBound),
                .integer(seconds.upperBound), direction.map(SQLiteValue.integer) ?? .null,
            ]))
    }

    private func event(from row: ResultSet, at call: Call, on day: ServiceDay) throws -> StopEvent {
        let run = try Run(row: row)
        return StopEvent(
            call: call, run: run, day: day, arrivalSeconds: try run.startSeconds + row.smallInt(at: 4),
            departureSeconds: try run.startSeconds + row.smallInt(at: 5))
    }

    // `CROSS JOIN` fixes the order of the loops, whatever statistics the file has.
    private static func sql(offset: String) -> String {
        """
        SELECT \(Run.columnsSQL), \(Timing.arrivalSQL(timing: "g", stop: "p")),
            \(Timing.departureSQL(timing: "g", stop: "p"))
        FROM _pattern_stops p CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
        CROSS JOIN _runs r ON r.timing_key = g.timing_key
            AND r.start_seconds >= ?3 - \(offset) AND r.start_seconds < ?4 - \(offset)
        WHERE p.pattern_key = ?1 AND p.position = ?2 AND r.service_key IS NOT NULL
            AND (?5 IS NULL OR ?5 = (SELECT direction_id FROM _trips WHERE trip_key = r.trip_key))
        """
    }
}
