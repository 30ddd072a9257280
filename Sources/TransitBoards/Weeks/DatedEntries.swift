import TransitModel
import TransitQuery
import TransitStore

/// The entries of one feed's timetable on any date. Those that a reader could not tell apart share a number, whatever
/// their ids and services, so dates can be compared as sets.
final class DatedEntries {
    private struct Signature: Hashable {
        let names: [String?]
        let calls: [Int]
        let stations: [StopKey?]
    }

    /// What leaves after 04:00 is printed under that morning, whichever service date it has.
    private static let dayStart: Int = 4 * 3600

    let subject: TimetableSubject
    let feed: StoredFeed
    /// By number: the first that was found, and when it leaves on the day that it is printed under.
    private(set) var entries: [(entry: TimetableEntry, startSeconds: Int)] = []
    let calendars: [ServiceCalendar]
    private let source: (any ChangeSource)?
    private let zones: [TimeZoneRules]
    private var numbers: [Signature: Int] = [:]
    /// Dates with the same services have the same entries, so only one of each kind is read.
    private var kinds: [[Int]: [(number: Int, daysLater: Int)]] = [:]
    private var days: [CivilDate: Set<Int>] = [:]

    private var schedule: Schedule { subject.schedule }

    init(of subject: TimetableSubject, in feed: StoredFeed, changedBy source: (any ChangeSource)?) throws {
        (self.subject, self.feed, self.source) = (subject, feed, source)
        let schedule = subject.schedule
        var services: Set<ServiceKey?> = []
        for pattern in try subject.patterns(in: feed) {
            try schedule.tables.runs.forEachRun(of: pattern, where: { services.insert($0.serviceKey).inserted }) { _ in
            }
        }
        calendars = try services.compactMap { try $0.map { try schedule.calendars[$0] } }
        zones = try schedule.tables.zones.zones(among: feed.keys).map { try schedule.zones[$0.key] }
    }

    /// The numbers of the entries that are printed under a date.
    func numbers(on date: CivilDate) throws -> Set<Int> {
        if let known = days[date] { return known }
        var numbers: Set<Int> = []
        for daysLater in -1...min(feed.latestSeconds / Gregorian.secondsPerDay + 1, QueryLimits.longestWindowDays) {
            let found = try entries(ofServiceDate: date.adding(days: -daysLater))
            numbers.formUnion(found.lazy.filter { $0.daysLater == daysLater }.map { $0.number })
        }
        days[date] = numbers
        return numbers
    }

    private func entries(ofServiceDate date: CivilDate) throws -> [(number: Int, daysLater: Int)] {
        // Changes may differ by the day of the week, and zones need not put their clocks forward together.
        let origins = zones.map { $0.origin(of: date) - zones[0].origin(of: date) }
        let kind = calendars.map { $0.runs(on: date) ? 1 : 0 } + origins + [source == nil ? 0 : date.weekday]
        if let known = kinds[kind] { return known }
        let timetable = try Timetable(schedule, changedBy: source, at: schedule.now, on: .date(date), in: subject.scope)
        let found = try subject.entries(in: feed, on: date, of: timetable).compactMap(numbered)
        kinds[kind] = found
        return found
    }

    /// Nil for a trip that has no times.
    private func numbered(_ entry: TimetableEntry) throws -> (number: Int, daysLater: Int)? {
        guard let start = entry.start, let stop = try start.stopKey.map({ try schedule.stops[$0] }) else { return nil }
        let (run, trip, time) = (entry.run, entry.run.trip, start.departure.scheduled)
        let clock = try time - schedule.zones[stop.zoneKey].origin(of: run.day.date)
        let daysLater = clock < 0 ? -1 : max(0, clock - Self.dayStart) / Gregorian.secondsPerDay
        let startSeconds = clock - daysLater * Gregorian.secondsPerDay
        // A stop's timetable shows only when a trip leaves and where it ends.
        let shown = subject.stops.isEmpty ? run.calls : [start] + run.calls.suffix(1)
        let times = subject.stops.isEmpty ? run.calls.filter { $0.isTimed } : []
        let signature = Signature(
            names: [trip.route?.row.name, trip.route?.row.mode == .bus ? nil : trip.shortName],
            calls: [startSeconds / 60] + shown.flatMap { [$0.pickupType, $0.dropOffType] }
                + times.map { ($0.departure.scheduled - time + startSeconds) / 60 },
            stations: try shown.map { try $0.stopKey.map { try schedule.stops[$0].stationKey } })
        if numbers[signature] == nil {
            numbers[signature] = entries.count
            entries.append((entry, startSeconds))
        }
        return numbers[signature].map { ($0, daysLater) }
    }
}
