import TransitFeedIO
import TransitModel
import TransitStore

/// The services of calendar.txt and calendar_dates.txt. A service's number is its key.
struct Services {
    private struct Rules {
        var days: (first: Int, last: Int) = (0, -1)
        var weekdays: Int = 0
        var exceptions: [Int32] = []
    }

    private static let weekdayNames: [String] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]

    private(set) var ids: Interner = Interner()
    private var rules: [Rules] = []

    init(context: ImportContext) throws {
        try readCalendar(context: context)
        try readCalendarDates(context: context)
        var table = TableWriter<ServicesTable>(.services, writer: context.writer)
        for (index, service) in rules.enumerated() {
            try table.append(
                id: ids.string(at: index), days: service.days, weekdays: service.weekdays,
                exceptions: service.exceptions)
        }
        try table.finish()
    }

    /// The first and last dates on which any of these services runs.
    func span(of keys: some Sequence<Int>) -> (first: CivilDate, last: CivilDate)? {
        let calendars = keys.map { rules[$0] }.map {
            ServiceCalendar(
                firstDay: $0.days.first, lastDay: $0.days.last, weekdays: $0.weekdays, exceptions: $0.exceptions)
        }
        guard let first = calendars.compactMap(\.firstRunningDay).min(),
            let last = calendars.compactMap(\.lastRunningDay).max()
        else { return nil }
        return (CivilDate(dayNumber: first), CivilDate(dayNumber: last))
    }

    private mutating func readCalendar(context: ImportContext) throws {
        let file = GTFSFile.calendar
        let (id, start, end) = (file.index(of: "service_id"), file.index(of: "start_date"), file.index(of: "end_date"))
        let weekdays = Self.weekdayNames.map(file.index(of:))
        try RowFileReader.read(file, context: context) { row, _ in
            guard let key = key(for: row[id]), let first = Self.day(row[start]), let last = Self.day(row[end]) else {
                return
            }
            rules[key].days = (first, last)
            rules[key].weekdays = 0
            for (bit, field) in weekdays.enumerated() where row[field].int == 1 { rules[key].weekdays |= 1 << bit }
        }
    }

    private mutating func readCalendarDates(context: ImportContext) throws {
        let file = GTFSFile.calendarDates
        let (id, date, type) = (file.index(of: "service_id"), file.index(of: "date"), file.index(of: "exception_type"))
        var months = ExceptionMonths()
        try RowFileReader.read(
            file, context: context,
            pack: { row in
                guard let key = key(for: row[id]), let date = row[date].int else { return nil }
                return months.insert(
                    date: date, service: key, type: row[type].int, hasUnknownColumns: row.hasUnknownColumns)
            })
        for (key, exceptions) in try months.write(serviceCount: rules.count, to: context.writer).enumerated() {
            rules[key].exceptions = exceptions
        }
    }

    private mutating func key(for id: FieldValue) -> Int? {
        guard !id.isNull else { return nil }
        let (key, isNew) = ids.insert(id.bytes)
        if isNew { rules.append(Rules()) }
        return key
    }

    private static func day(_ date: FieldValue) -> Int? {
        date.int.flatMap(CivilDate.init(gtfs:))?.dayNumber
    }
}

/// The rows of calendar_dates.txt, as a bit for each day. National feeds list millions of them.
struct ExceptionMonths {
    /// Bit `n` of each is day `n` of the month.
    private struct Days {
        var listed: UInt32 = 0
        var added: UInt32 = 0
        var removed: UInt32 = 0
    }

    private struct ServiceMonth: Hashable {
        /// `YYYYMM`.
        let month: Int32
        let service: Int32

        /// One word hashes in less time than two fields, and this is done for every row.
        func hash(into hasher: inout Hasher) {
            hasher.combine(Int(month) << 32 | Int(service))
        }
    }

    private var months: [ServiceMonth: Days] = [:]
    private var isStoredAsRows: Bool = false

    /// A row has to be stored as well if it has more to say than that a day is added or removed.
    mutating func insert(date: Int, service: Int, type: Int?, hasUnknownColumns: Bool) -> RowStorage {
        isStoredAsRows = hasUnknownColumns
        let key = ServiceMonth(month: Int32(date / 100), service: Int32(service))
        let storage = Self.mark(1 << (date % 100), type: type, in: &months[key, default: Days()])
        return storage == .packed && hasUnknownColumns ? .asRow : storage
    }

    /// Writes the months, and returns each service's exceptions as `ServiceCalendar` has them.
    func write(serviceCount: Int, to writer: BatchWriter) throws -> [[Int32]] {
        var table = TableWriter<ExceptionMonthsTable>(.exceptionMonths, writer: writer)
        var exceptions = [[Int32]](repeating: [], count: serviceCount)
        for (key, days) in months.sorted(by: { ($0.key.month, $0.key.service) < ($1.key.month, $1.key.service) }) {
            let (month, service) = (Int(key.month), Int(key.service))
            guard let first = CivilDate(gtfs: month * 100 + 1)?.dayNumber else { continue }
            for day in 1...31 where (days.added | days.removed) >> day & 1 == 1 {
                exceptions[service].append(Int32(first + day - 1) << 1 | Int32(days.added >> day & 1))
            }
            try table.append(
                month: month, service: ServiceKey(staged: service), added: days.added, removed: days.removed,
                isStoredAsRows: isStoredAsRows)
        }
        try table.finish()
        return exceptions
    }

    private static func mark(_ day: UInt32, type: Int?, in days: inout Days) -> RowStorage {
        guard days.listed & day == 0 else { return .duplicate }
        days.listed |= day
        switch type {
        case 1: days.added |= day
        case 2: days.removed |= day
        default: return .asRow
        }
        return .packed
    }
}
