import TransitBoards
import TransitModel
import TransitQuery
import TransitRendering

/// Timetables to print and pin up, as one HTML file. Each sheet has its own title, dates and notes, so that it can
/// hang by itself.
package struct PrintedTimetable {
    private let weeks: [WeekTimetable]
    private let window: TimeWindow?
    private let title: String?

    package init(_ weeks: [WeekTimetable], window: TimeWindow?, title: String?) {
        self.weeks = weeks
        self.window = window
        self.title = title
    }

    package func write(to output: Output) throws {
        var body: Markup = weeks.isEmpty ? "<h1>No trips</h1>\n" : ""
        for week in weeks {
            let sheets = week.stopNames.isEmpty ? RouteSheet.sheets(of: week) : StopSheet.sheets(of: week)
            for sheet in sheets { body += markup(of: sheet, in: week) }
        }
        let subject = weeks.flatMap { $0.stopNames.isEmpty ? $0.routes.map(\.name) : $0.stopNames }.uniqued()
        try output.append(pageToPrint: body, title: title ?? "Timetable \(subject.joined(separator: ", "))")
    }

    private func markup(of sheet: Sheet, in week: WeekTimetable) -> Markup {
        let routes = week.routes.filter { route in sheet.rows.contains { $0.routeID == route.id } }
        let color = routes.map(\.color).uniqued().count == 1 ? routes[0].color.flatMap(MapColor.init(hex:)) : nil
        let paint: Markup = color.map { #" style="--route:\#($0);--ink:\#($0.ink)""# } ?? ""
        let badge: Markup = sheet.badge.map { #"<b class="badge">\#(text: $0.shortened(to: 24))</b>"# } ?? ""
        let owner = title ?? routes.compactMap(\.agencyName).uniqued().prefix(3).joined(separator: ", ")
        let (first, last) = (DayWording.text(of: week.period.lowerBound), DayWording.text(of: week.period.upperBound))
        let notes: [Markup] = sheet.notes.all.map { "<li><b>\(text: $0.mark)</b> \(text: $0.text)</li>" }
        let remarks =
            sheet.remarks + (window.map { ["Only trips within \($0) are shown."] } ?? [])
            + exceptions(of: week, on: sheet)
        let idle: Markup =
            sheet.idleWeekdays.isEmpty
            ? "" : "<h3>No service on \(text: DayWording.heading(of: sheet.idleWeekdays.sorted()))</h3>"
        return """
            <section\(paint)>
            <header>\(badge)<div><h1>\(text: sheet.title)</h1><p>\(text: sheet.subtitle)</p></div>
            <p class="dates">\(text: owner)<br>Valid \(text: first) to \(text: week.goesOn ? "at least " : "")\(text: last)</p></header>
            \(sheet.body)
            <footer>\(idle)\(notes.isEmpty ? "" as Markup : "<ul>\(notes)</ul>")<p>\(text: remarks.joined(separator: " "))</p></footer>
            </section>

            """
    }

    private func exceptions(of week: WeekTimetable, on sheet: Sheet) -> [String] {
        let dates = week.period.lowerBound.dayNumber...week.period.upperBound.dayNumber
        let exceptions = week.exceptions.map { date, substitute in
            guard case .weekday(let day) = substitute, sheet.idleWeekdays.contains(day) else {
                return (date: date, substitute: substitute)
            }
            return (date: date, substitute: WeekTimetable.Substitute.nothing)
        }
        return exceptions.grouped(by: \.substitute).map { group in
            let service =
                switch group[0].substitute {
                case .nothing: "No service"
                case .weekday(let day): "\(day < 5 ? "Weekday" : Gregorian.weekdayNames[day]) times"
                case .otherTrips: "Other times"
                }
            let ranges = DayWording.ranges(of: Set(group.map(\.date)), among: dates.map(CivilDate.init(dayNumber:)))
            return "\(service) on \(ranges.joined(separator: ", "))."
        }
    }
}
