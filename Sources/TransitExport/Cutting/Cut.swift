import TransitModel
import TransitQuery
import TransitSQLite

/// What a filter keeps of one feed.
struct Cut {
    static let allDates: ClosedRange<CivilDate> = CivilDate(dayNumber: .min)...CivilDate(dayNumber: .max)

    /// The kept rows of each table, by their numbers. Stop times and shapes follow their ids instead.
    var rows: [String: Set<Int>] = [:]
    /// All that the kept rows name.
    var ids: IDSets = IDSets()
    /// The service dates that are kept.
    let dates: ClosedRange<CivilDate>
    /// The services that are cut to `dates`. One that only times a fare or a booking stays whole.
    var servicesOfTrips: Set<ExactText> = []
    var hasShapes: Bool = false

    /// Whether it keeps only some dates.
    var hasDates: Bool { dates != Self.allDates }

    func keepsRows(of table: String) -> Bool {
        switch table {
        case GTFSFile.stopTimes.name, GTFSFile.routes.name: true
        case GTFSFile.shapes.name: hasShapes
        default: rows[table]?.isEmpty == false
        }
    }

    /// The row with its range of dates cut down, if it is a calendar's.
    func withinDates(_ row: FeedRow, of table: String) -> FeedRow {
        guard table == GTFSFile.calendar.name, isCutToDates(row) else { return row }
        var row = row
        for column in ["start_date", "end_date"] {
            if let date = row.integer(column) { row[column] = .integer(date.clamped(to: gtfsDates)) }
        }
        return row
    }

    /// Whether a row of either calendar file says anything about the dates that its service keeps.
    func touchesDates(_ row: FeedRow) -> Bool {
        guard isCutToDates(row), let first = row.integer("start_date") ?? row.integer("date"),
            let last = row.integer("end_date") ?? row.integer("date")
        else { return true }
        return first <= gtfsDates.upperBound && last >= gtfsDates.lowerBound
    }

    private var gtfsDates: ClosedRange<Int> { dates.lowerBound.gtfs...dates.upperBound.gtfs }

    private func isCutToDates(_ row: FeedRow) -> Bool {
        row.text("service_id").map(servicesOfTrips.contains) ?? false
    }
}
