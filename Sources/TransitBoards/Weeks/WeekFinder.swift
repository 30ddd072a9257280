import TransitModel
import TransitQuery
import TransitStore

/// Finds the usual week of a timetable, how long it holds, and the dates that depart from it.
struct WeekFinder {
    /// How far it looks to each side.
    private static let mostDays: Int = 366
    /// A timetable has ended when it has not been kept for this many days. A shorter break is an exception.
    private static let longestBreak: Int = 21

    private let dated: DatedEntries
    /// The entries of each day from Monday to Sunday.
    private let usual: [Set<Int>]
    /// A date on which that week is in force.
    private let anchor: CivilDate
    private let today: CivilDate

    private var schedule: Schedule { dated.subject.schedule }

    /// A typical day stands for the feed's typical week. Nil where nothing runs in the week.
    init?(_ dated: DatedEntries, around day: Day) throws {
        let (schedule, scope) = (dated.subject.schedule, dated.subject.scope)
        let today = try schedule.zones.zone(of: dated.feed).date(at: schedule.now)
        func usualWeek(from first: CivilDate) throws -> [Set<Int>] {
            try (0..<7).map { weekday in
                let date = first.adding(days: (weekday - first.weekday + 7) % 7)
                let (before, after) = try (
                    dated.numbers(on: date.adding(days: -7)), dated.numbers(on: date.adding(days: 7))
                )
                // A day that differs from the weeks on both sides is a holiday.
                return try before == after && !after.isEmpty ? after : dated.numbers(on: date)
            }
        }
        var anchor: CivilDate
        var usual: [Set<Int>]
        if day.isTypical {
            guard let typical = try schedule.typicalWeek(of: dated.feed, among: scope) else { return nil }
            usual = try typical.dates.map(dated.numbers(on:))
            let coming = (0..<35).map(today.adding(days:))
            let current = try (coming + typical.dates).first { date in
                try !usual[date.weekday].isEmpty && dated.numbers(on: date) == usual[date.weekday]
            }
            // A seasonal route has no trip in the feed's typical week.
            let next = dated.calendars.compactMap { $0.firstRunningDay(from: today.dayNumber) }.min()
            let last = dated.calendars.compactMap(\.lastRunningDay).max().map { $0 - 6 }
            guard let found = current ?? (next ?? last).map(CivilDate.init(dayNumber:)) else { return nil }
            anchor = found
            if current == nil { usual = try usualWeek(from: anchor) }
        } else {
            anchor = try schedule.date(of: day, for: dated.feed, among: scope)
            usual = try usualWeek(from: anchor)
        }
        guard usual.contains(where: { !$0.isEmpty }) else { return nil }
        (self.dated, self.usual, self.anchor, self.today) = (dated, usual, anchor, today)
    }

    func week() throws -> WeekTimetable {
        var added: Set<Int> = []
        let last = try end(goingBy: 1, atMost: Self.mostDays, adding: &added)
        let back = anchor < today ? Self.mostDays : min(Self.mostDays, anchor.dayNumber - today.dayNumber)
        let first = try end(goingBy: -1, atMost: back, adding: &added)
        let dates = (first.dayNumber...last.dayNumber).map(CivilDate.init(dayNumber:))
        let exceptions = try dates.compactMap { date in try substitute(on: date).map { (date: date, substitute: $0) } }
        let regular = dates.filter { date in !exceptions.contains { $0.date == date } }

        var routeCounts: [String: Int] = [:]
        var routes: [StoredRoute] = []
        let tables = try groupedWeekdays().map { weekdays in
            let dates = regular.filter { weekdays.contains($0.weekday) }
            var datesByNumber: [Int: [CivilDate]] = [:]
            for date in dates {
                for number in try dated.numbers(on: date) { datesByNumber[number, default: []].append(date) }
            }
            let numbers = datesByNumber.keys.sorted(byKey: { (dated.entries[$0].startSeconds, $0) }, using: <)
            routes += numbers.compactMap { dated.entries[$0].entry.run.trip.route }
            let trips = try numbers.map { try trip($0, on: datesByNumber[$0] ?? [], counting: &routeCounts) }
            return WeekTimetable.DayTable(weekdays: weekdays, dates: dates, trips: trips)
        }
        let stops = dated.subject.stops.filter { $0.key.feed == dated.feed.key }
        return WeekTimetable(
            feed: dated.feed.name, routes: routes.uniqued(by: \.key).inListOrder.map(\.row),
            stopNames: try stops.map { try schedule.stops.station(of: $0).row }.map { $0.name ?? $0.id }.uniqued(),
            period: first...last, goesOn: try goesOn(after: last), tables: tables, exceptions: exceptions,
            routeCounts: routeCounts)
    }

    /// Whether the week is still kept beyond the dates that were looked at.
    private func goesOn(after last: CivilDate) throws -> Bool {
        guard last.dayNumber - anchor.dayNumber > Self.mostDays - 7 else { return false }
        return try (1...7).map(last.adding(days:)).allSatisfy { try substitute(on: $0) == nil }
    }

    /// Nil for a date that keeps to its day of the week, but for a few trips, which then get notes.
    private func substitute(on date: CivilDate) throws -> WeekTimetable.Substitute? {
        let (running, expected) = (try dated.numbers(on: date), usual[date.weekday])
        guard running != expected else { return nil }
        guard !running.isEmpty else { return .nothing }
        if !expected.isEmpty, Self.differ(running, expected, byAtMostPercent: 15, orTrips: 2) { return nil }
        let like = [6, 5, 2].first { running == usual[$0] }
        return like.map { .weekday($0) } ?? .otherTrips
    }

    /// The furthest date in one direction that keeps to the week. Trips that the usual week lacks are `added`, and may
    /// not crowd it.
    private func end(goingBy step: Int, atMost days: Int, adding added: inout Set<Int>) throws -> CivilDate {
        let known = Set(usual.joined())
        let mainDays = usual[..<5].allSatisfy(\.isEmpty) ? 5..<7 : 0..<5
        var (end, lastBusy) = (0, 0)
        for distance in 0...days where distance - lastBusy <= Self.longestBreak {
            let date = anchor.adding(days: distance * step)
            guard try substitute(on: date) == nil else { continue }
            let running = try dated.numbers(on: date)
            let more = added.union(running.subtracting(known))
            guard more.count <= 4 + known.count / 8 else { break }
            added = more
            // Weekends often stay as they are when the other days change, and do not prolong a timetable by themselves.
            if mainDays.contains(date.weekday), !running.isEmpty { lastBusy = distance }
            if lastBusy == distance || end == distance - 1 && dated.feed.serviceDates?.contains(date) == true {
                end = distance
            }
        }
        return anchor.adding(days: end * step)
    }

    /// Weekdays share a table unless they differ much. Saturday and Sunday join another only if it is the same.
    private func groupedWeekdays() -> [[Int]] {
        var groups: [[Int]] = []
        for weekday in 0..<7 {
            let home = groups.firstIndex { group in
                guard weekday < 5 else { return group.allSatisfy { usual[$0] == usual[weekday] } }
                return Self.differ(usual[group[0]], usual[weekday], byAtMostPercent: 30, orTrips: 8)
            }
            if let home { groups[home].append(weekday) } else { groups.append([weekday]) }
        }
        return groups
    }

    private static func differ(_ one: Set<Int>, _ other: Set<Int>, byAtMostPercent percent: Int, orTrips trips: Int)
        -> Bool
    {
        one.symmetricDifference(other).count <= max(trips, one.union(other).count * percent / 100)
    }

    private func trip(_ number: Int, on dates: [CivilDate], counting routeCounts: inout [String: Int]) throws
        -> WeekTimetable.DatedTrip
    {
        let (entry, startSeconds) = dated.entries[number]
        let calls = entry.run.calls[entry.position...]
        for stop in try calls.compactMap({ try $0.stopKey.map { try schedule.stops[$0] } })
        where routeCounts[stop.row.id] == nil {
            routeCounts[stop.row.id] = try RouteFinder(schedule).routes(at: [schedule.stops.station(of: stop)]).count
        }
        let marks = try calls.first?.listed.map { try schedule.tables.patternStops.timepoints(of: $0.pattern) }
        return WeekTimetable.DatedTrip(
            stops: try RowBuilder(schedule: schedule).tripStops(of: entry.run, at: calls.indices),
            timepoints: calls.map { call in
                guard let listed = call.listed, let marks, marks.indices.contains(listed.position) else { return true }
                return listed.isTimed && !listed.isInterpolated && marks[listed.position] != 0
            }, startSeconds: startSeconds, dates: dates)
    }
}
