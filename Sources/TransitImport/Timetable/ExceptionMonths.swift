import TransitModel
import TransitStore

/// The rows of calendar_dates.txt, as a bit for each day. National feeds list millions of them.
struct ExceptionMonths {
    /// Bit `n` of each is day `n` of the month.
    private struct Days {
        var listed: UInt32 = 0
        var added: UInt32 = 0
        var removed: UInt32 = 0
    }

    /// By `YYYYMM` in the upper half, and the service's key in the lower.
    private var months: [Int: Days] = [:]
    private var isStoredAsRows: Bool = false

    /// A row has to be stored as well if it has more to say than that a day is added or removed.
    mutating func insert(date: Int, service: Int, type: Int?, hasUnknownColumns: Bool) -> RowFate {
        isStoredAsRows = hasUnknownColumns
        let fate = Self.mark(1 << (date % 100), type: type, in: &months[(date / 100) << 32 | service, default: Days()])
        return fate == .packed && hasUnknownColumns ? .stored : fate
    }

    /// Writes `_exception_months`, and returns each service's exceptions as `ServiceCalendar` has them.
    func write(serviceCount: Int, to writer: BatchWriter) throws -> [[Int32]] {
        var table = TableWriter(.exceptionMonths, writer: writer)
        var exceptions = [[Int32]](repeating: [], count: serviceCount)
        for (key, days) in months.sorted(by: { $0.key < $1.key }) {
            let (month, service) = (key >> 32, key & 0xFFFF_FFFF)
            guard let first = CivilDate(gtfs: month * 100 + 1)?.dayNumber else { continue }
            for day in 1...31 where (days.added | days.removed) >> day & 1 == 1 {
                exceptions[service].append(Int32(first + day - 1) << 1 | Int32(days.added >> day & 1))
            }
            for value in [month, service, Int(days.added), Int(days.removed)] { table.batch.append(value) }
            table.batch.append(isStoredAsRows)
            try table.endRow()
        }
        try table.finish()
        return exceptions
    }

    private static func mark(_ day: UInt32, type: Int?, in days: inout Days) -> RowFate {
        guard days.listed & day == 0 else { return .repeated }
        days.listed |= day
        switch type {
        case 1: days.added |= day
        case 2: days.removed |= day
        default: return .stored
        }
        return .packed
    }
}
