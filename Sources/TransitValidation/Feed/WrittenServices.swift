import TransitModel

/// The days on which each service runs. No range is ever walked day by day, since feeds end in the year 9999.
struct WrittenServices {
    struct Service {
        let id: Text
        /// Its row in calendar.txt, or else its first in calendar_dates.txt.
        let row: WrittenRow
        let isInCalendar: Bool
        let calendar: ServiceCalendar
        /// From its first running day to its last. Nil if it has none.
        let span: ClosedRange<CivilDate>?
        let hasTrips: Bool
    }

    static let weekdayFields: [FieldName] = [.monday, .tuesday, .wednesday, .thursday, .friday, .saturday, .sunday]

    let all: [Service]
    /// From the first day on which a trip runs to the last.
    let window: ClosedRange<CivilDate>?
    private let places: [Text: Int]

    init(of feed: WrittenFeed) {
        let (weeks, dates) = (feed[.calendar].index(by: .serviceId), feed[.calendarDates].index(by: .serviceId))
        let trips = feed[.trips].index(by: .serviceId)
        let firstRows = weeks.groups.map { $0[0] } + dates.groups.map { $0[0] }
        all = firstRows.uniqued { $0.text(.serviceId) }.compactMap { row in
            guard let id = row.text(.serviceId) else { return nil }
            let calendar = Self.calendar(week: weeks.first(id), exceptions: dates[id])
            return Service(
                id: id, row: row, isInCalendar: weeks.contains(id), calendar: calendar, span: calendar.span,
                hasTrips: trips.contains(id))
        }
        places = Dictionary(uniqueKeysWithValues: zip(all.map(\.id), all.indices))
        let spans = all.filter(\.hasTrips).compactMap(\.span)
        window = spans.reduce(spans.first) { window, span in
            window.map { min($0.lowerBound, span.lowerBound)...max($0.upperBound, span.upperBound) }
        }
    }

    subscript(id: Text?) -> Service? {
        id.flatMap { places[$0] }.map { all[$0] }
    }

    /// A range that ends before it starts is its first day, and a day that is both added and removed is removed.
    private static func calendar(week: WrittenRow?, exceptions rows: [WrittenRow]) -> ServiceCalendar {
        let marks: [Int32] = rows.compactMap { row in
            row.date(.date).map { Int32($0.dayNumber) << 1 | (row.int(.exceptionType) == 1 ? 1 : 0) }
        }
        var exceptions: [Int32] = []
        for mark in marks.sorted() where exceptions.last.map({ $0 >> 1 }) != mark >> 1 { exceptions.append(mark) }
        let (first, last) = (week?.date(.startDate)?.dayNumber ?? 0, week?.date(.endDate)?.dayNumber ?? 0)
        let weekdays = weekdayFields.reversed().reduce(0) { $0 << 1 | (week?.int($1) == 1 ? 1 : 0) }
        return ServiceCalendar(firstDay: first, lastDay: max(first, last), weekdays: weekdays, exceptions: exceptions)
    }
}

extension ServiceCalendar {
    var span: ClosedRange<CivilDate>? {
        guard let firstRunningDay, let lastRunningDay else { return nil }
        return CivilDate(dayNumber: firstRunningDay)...CivilDate(dayNumber: lastRunningDay)
    }

    func firstDay(sharedWith other: ServiceCalendar) -> CivilDate? {
        func bothRun(on day: Int) -> Bool { runs(on: day) && other.runs(on: day) }
        var days = [self, other].compactMap { $0.exceptionDays.first(where: bothRun) }
        // With a weekday in common, only exceptions can prolong this search.
        if weekdays & other.weekdays != 0 {
            let common = stride(from: max(firstDay, other.firstDay), through: min(lastDay, other.lastDay), by: 1)
            if let day = common.first(where: bothRun) { days.append(day) }
        }
        return days.min().map(CivilDate.init(dayNumber:))
    }

    /// Each two running days with more than `days` idle ones between them, where `days` is a week or more.
    func gaps(longerThan days: Int) -> [(before: CivilDate, after: CivilDate)] {
        var gaps: [(before: CivilDate, after: CivilDate)] = []
        var current = firstRunningDay
        while var day = current {
            if runsRegularly(on: day) {
                // It runs on this weekday until the next exception or the end of its range.
                let exception = exceptionDays[exceptionDays.partitionPoint { $0 > day }...].first
                day += (min(lastDay, exception.map { $0 - 1 } ?? .max) - day) / 7 * 7
            }
            current = firstRunningDay(from: day + 1)
            if let current, current - day - 1 > days {
                gaps.append((CivilDate(dayNumber: day), CivilDate(dayNumber: current)))
            }
        }
        return gaps
    }
}
