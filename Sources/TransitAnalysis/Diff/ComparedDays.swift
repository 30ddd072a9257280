import TransitModel
import TransitQuery
import TransitSystem

/// A date in each release, and then the same day of the following weeks.
struct WeeklyDates {
    let first: Both<CivilDate>
    var weeks: Int = 1
    /// False for a date that only one release covers, where a lack of trips is no change of service.
    var isCompared: Bool = true
    /// Whether its dates are rows of a comparison by date.
    var isListed: Bool = true
}

/// Which services of one release run on a date, and on the days around it.
struct ServicesAround {
    /// By day, with the date in the middle, and then by the number of the service.
    fileprivate let days: [[Bool]]

    func runs(_ service: Int, daysLater: Int = 0) -> Bool {
        days[days.count / 2 + daysLater][service]
    }
}

struct DayKind {
    let calendar: Both<ServicesAround>
    /// For each change of time zone, how many seconds later a time of day now is.
    let clockShifts: [Both<NamedZone>: Int]
    let series: [WeeklyDates]
    let dates: AffectedDates

    var isCompared: Bool { series[0].isCompared }
}

/// The dates on which two releases are compared, sorted into the few kinds on which the same services run.
struct ComparedDays {
    private struct KindKey: Hashable {
        /// Numbers of a `RunningServices`.
        let services: Both<[Int]>
        let clockShifts: [Int]
        let isCompared: Bool
    }

    let kinds: [DayKind]
    /// How many days before or after a date a trip may be listed, and yet be like one of that date.
    let overhang: Int
    /// The dates that both releases cover, of those asked for. Nil where there are none, or one day was asked for.
    let sharedDates: ClosedRange<CivilDate>?
    /// Says what was compared.
    let notes: [String]

    /// It is an error to ask for dates that neither release covers.
    init(_ releases: Both<Release>, zoneChanges: [Both<NamedZone>], cancellation: Cancellation) throws {
        let starts = releases.values.flatMap(\.routes).compactMap(\.starts)
        let spread = (starts.map(\.upperBound).max() ?? 0) - (starts.map(\.lowerBound).min() ?? 0)
        let overhang = min(6, (spread + TripPairing.reach(acrossZones: !zoneChanges.isEmpty)) / Gregorian.secondsPerDay)
        let asked = releases.new.askedDates
        let all: [WeeklyDates]
        if let old = releases.old.askedDate, let new = releases.new.askedDate {
            let isCovered =
                releases.old.feed.serviceDates?.contains(old) == true
                || releases.new.feed.serviceDates?.contains(new) == true
            guard isCovered else { throw Self.notCovered("\(new)", by: releases) }
            all = [WeeklyDates(first: Both(old: old, new: new))]
            sharedDates = nil
            notes = Self.notes(on: all[0].first, of: releases)
        } else {
            let covered = releases.map(\.feed.serviceDates).map { $0?.overlap(with: asked) }
            guard asked == nil || covered.old != nil || covered.new != nil else {
                throw Self.notCovered("any of those dates", by: releases)
            }
            // A release that never runs is compared on all the other's dates.
            let areBothRunning = releases.values.allSatisfy { $0.feed.serviceDates != nil }
            let shared =
                areBothRunning ? covered.old.flatMap { covered.new?.overlap(with: $0) } : covered.old ?? covered.new
            sharedDates = shared
            let typical = asked == nil ? Self.typicalDays(of: releases, outside: shared) : []
            let breaks = try Self.breaks(in: releases, by: zoneChanges, within: shared, cancellation: cancellation)
            all =
                Self.everyDate(
                    covered: covered.values.compactMap { $0 }, shared: shared,
                    breaks: breaks.flatMap { $0 - overhang...$0 + overhang }) + typical
            notes = Self.notes(on: shared, typicalDays: typical, of: releases)
        }
        self.overhang = overhang
        kinds = try Self.kinds(
            of: all, in: releases, overhang: overhang, zoneChanges: zoneChanges, cancellation: cancellation)
    }

    private static func kinds(
        of all: [WeeklyDates], in releases: Both<Release>, overhang: Int, zoneChanges: [Both<NamedZone>],
        cancellation: Cancellation
    ) throws -> [DayKind] {
        var running = releases.map(RunningServices.init)
        let keyed: [(key: KindKey, series: WeeklyDates)] = try all.map { series in
            try cancellation.check()
            let services = Both(
                old: running.old.numbers(around: series.first.old, days: overhang),
                new: running.new.numbers(around: series.first.new, days: overhang))
            let shifts = zoneChanges.map { $0.clockShift(on: series.first.new) }
            return (KindKey(services: services, clockShifts: shifts, isCompared: series.isCompared), series)
        }
        return keyed.grouped { $0.key }.map { group in
            let series = group.map(\.series)
            return DayKind(
                calendar: group[0].key.services.map(with: running) { numbers, running in
                    ServicesAround(days: numbers.map { running.sets[$0] })
                },
                clockShifts: Dictionary(uniqueKeysWithValues: zip(zoneChanges, group[0].key.clockShifts)),
                series: series, dates: AffectedDates(series))
        }
    }

    private static func notCovered(_ dates: String, by releases: Both<Release>) -> TransitError {
        TransitError(
            .notFound, "neither release covers \(dates)", advice: releases.values.map { "\($0.name): \($0.coverage)." })
    }

    /// The days on which a release or a calendar starts, ends or has an exception, or two zones' clocks drift apart.
    private static func breaks(
        in releases: Both<Release>, by zoneChanges: [Both<NamedZone>], within shared: ClosedRange<CivilDate>?,
        cancellation: Cancellation
    ) throws -> Set<Int> {
        var breaks = Set(releases.values.compactMap(\.feed.serviceDates).flatMap(\.breaks))
        for calendar in releases.old.calendars + releases.new.calendars {
            try cancellation.check()
            breaks.formUnion(
                [calendar.firstDay, calendar.lastDay + 1] + calendar.exceptionDays.flatMap { [$0, $0 + 1] })
        }
        guard let shared else { return breaks }
        for zones in zoneChanges {
            var shift = zones.clockShift(on: shared.lowerBound)
            for day in shared.lowerBound.dayNumber...shared.upperBound.dayNumber {
                try cancellation.check()
                let next = zones.clockShift(on: CivilDate(dayNumber: day))
                if next != shift { breaks.insert(day) }
                shift = next
            }
        }
        return breaks
    }

    /// Between two breaks, every week is the same.
    private static func everyDate(covered: [ClosedRange<CivilDate>], shared: ClosedRange<CivilDate>?, breaks: [Int])
        -> [WeeklyDates]
    {
        let sorted = Set(breaks + covered.flatMap(\.breaks)).sorted()
        return zip(sorted, sorted.dropFirst()).flatMap { start, end in
            (start..<end).prefix(7).compactMap { day -> WeeklyDates? in
                let date = CivilDate(dayNumber: day)
                guard covered.contains(where: { $0.contains(date) }) else { return nil }
                return WeeklyDates(
                    first: Both(old: date, new: date), weeks: (end - 1 - day) / 7 + 1,
                    isCompared: shared?.contains(date) == true)
            }
        }
    }

    /// A new timetable often starts where the old release ends. Its typical week is then set against the old one's.
    private static func typicalDays(of releases: Both<Release>, outside shared: ClosedRange<CivilDate>?)
        -> [WeeklyDates]
    {
        guard let old = releases.old.typicalWeek, let new = releases.new.typicalWeek else { return [] }
        return zip(old.dates, new.dates)
            .filter { $0 != $1 && shared?.contains($1) != true && releases.new.feed.serviceDates?.contains($1) == true }
            .map { WeeklyDates(first: Both(old: $0, new: $1), isListed: false) }
    }

    private static func notes(on dates: Both<CivilDate>, of releases: Both<Release>) -> [String] {
        let outside = releases.map(with: dates) { release, date in
            release.feed.serviceDates?.contains(date) == true
                ? nil : "\(release.name) does not cover \(date): \(release.coverage)."
        }
        let compared =
            dates.old == dates.new
            ? dates.new.textWithWeekday
            : "\(dates.old.textWithWeekday) of \(releases.old.name) with \(dates.new.textWithWeekday) of \(releases.new.name)"
        return ["Compared \(compared)."] + outside.values.compactMap { $0 }.uniqued()
    }

    private static func notes(
        on shared: ClosedRange<CivilDate>?, typicalDays: [WeeklyDates], of releases: Both<Release>
    ) -> [String] {
        var notes =
            shared.map { ["Compared every date from \($0.lowerBound) to \($0.upperBound)."] } ?? [
                "There is no date that both cover."
            ]
        if let old = releases.old.feed.serviceDates, let new = releases.new.feed.serviceDates {
            let first = min(old.upperBound, new.upperBound).dayNumber + 1
            let last = max(old.lowerBound, new.lowerBound).dayNumber - 1
            if first <= last {
                let ends = [first, last].uniqued().map { "\(CivilDate(dayNumber: $0))" }.joined(separator: " to ")
                notes.append("Neither has service for \(Wording.count(last - first + 1, "day")) between them: \(ends).")
            }
        }
        if let first = typicalDays.first?.first {
            notes.append(
                "Compared typical weeks: that of \(first.old) in \(releases.old.name) with that of \(first.new) in "
                    + "\(releases.new.name).")
        }
        guard shared == nil || releases.old.feed.serviceDates != releases.new.feed.serviceDates else { return notes }
        return notes + releases.values.map { "\($0.name): \($0.coverage)." }
    }
}

/// Numbers the sets of services that run together in one release, so that each is worked out and kept once.
private struct RunningServices {
    private(set) var sets: [[Bool]] = []
    private let release: Release
    private var numbersBySet: [[Bool]: Int] = [:]
    private var numbersByDate: [CivilDate: Int] = [:]

    init(_ release: Release) {
        self.release = release
    }

    /// The first night of a release may belong to a date before it, and the last to one after it. So that this is no
    /// change, the days just outside a release are taken to be like those a week further in.
    mutating func numbers(around date: CivilDate, days: Int) -> [Int] {
        let covered = release.feed.serviceDates
        return (-days...days).map { distance in
            let other = date.adding(days: distance)
            let isOutside = covered?.contains(date) == true && covered?.contains(other) == false
            return number(on: isOutside ? other.adding(days: -7 * distance.signum()) : other)
        }
    }

    private mutating func number(on date: CivilDate) -> Int {
        if let known = numbersByDate[date] { return known }
        let set = release.calendars.map { $0.runs(on: date) }
        let number = numbersBySet.number(of: set)
        if number == sets.count { sets.append(set) }
        numbersByDate[date] = number
        return number
    }
}

extension Release {
    fileprivate var coverage: String {
        feed.serviceDates.map { "its service runs from \($0.lowerBound) to \($0.upperBound)" } ?? "no trip ever runs"
    }
}

extension ClosedRange<CivilDate> {
    fileprivate var breaks: [Int] { [lowerBound.dayNumber, upperBound.dayNumber + 1] }
}

extension AffectedDates {
    /// No two of the parts have a date in common.
    init(joining parts: [AffectedDates]) {
        self.init()
        for part in parts { add(part) }
    }

    fileprivate init(_ allSeries: [WeeklyDates]) {
        self.init()
        for series in allSeries {
            var more = AffectedDates()
            (more.count, more.first) = (series.weeks, series.first.new)
            let last = series.first.new.adding(days: 7 * (series.weeks - 1))
            more.last = last
            if series.isListed {
                more.sharedDates = series.first.new...last
            } else {
                more.typicalWeekdays = 1 << last.weekday
            }
            add(more)
        }
    }

    /// The two have no date in common.
    mutating func add(_ other: AffectedDates) {
        guard let otherFirst = other.first, let otherLast = other.last else { return }
        count += other.count
        first = min(first ?? otherFirst, otherFirst)
        last = max(last ?? otherLast, otherLast)
        typicalWeekdays |= other.typicalWeekdays
        guard let more = other.sharedDates else { return }
        let known = sharedDates ?? more
        sharedDates = min(known.lowerBound, more.lowerBound)...max(known.upperBound, more.upperBound)
    }

    /// Orders kinds of day for the one that stands for them all: the commonest, then the busiest, then the earliest.
    func rank(busyness: Int) -> (Int, Int, Int) {
        (count, busyness, -(first?.dayNumber ?? 0))
    }
}
