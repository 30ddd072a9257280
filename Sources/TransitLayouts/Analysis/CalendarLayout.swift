import TransitAnalysis
import TransitLists
import TransitModel
import TransitRendering

extension Layout where Row == CalendarDay {
    package static func calendar(of feeds: [Feed]) -> Layout {
        var layout = Layout(fields: CalendarDay.fields)
        layout.view = { days, terminal in
            let byFeed = Dictionary(grouping: days) { $0.feed }
            let charts = feeds.compactMap { feed in
                byFeed[feed.name].map { CalendarChart(days: $0, feed: feed).lines(width: terminal.width) }
            }
            return Array(charts.joined(separator: [TextLine()]))
        }
        let columns: [Column<CalendarDay>] = [
            Column("Feed", .ifVaried) { $0.feed },
            Column("Date") { $0.serviceDate.textWithWeekday },
            .figure("Trips") { Wording.number($0.trips) },
            .figure("Hours") { Wording.decimal($0.revenueHours) },
            Column("Note", .ifFilled) { $0.isTypical ? nil : "not typical" },
        ]
        layout.markdown = { [.table(columns, rows: $0)] }
        layout.summary = { "\($0.serviceDate.textWithWeekday): \(Wording.count($0.trips, "trip"))" }
        return layout
    }
}

/// One feed's trips by date: a line for each week, with a bar for the week's total. Repeated weeks are counted.
struct CalendarChart {
    /// Equal weeks in a row, by the first of them.
    private struct Weeks {
        let monday: CivilDate
        /// From Monday on. Nil is a date that is not listed.
        let days: [CalendarDay?]
        var repeats: Int = 0

        var trips: Int { days.reduce(0) { $0 + ($1?.trips ?? 0) } }
    }

    private static let dateWidth: Int = 10
    private static let longestBar: Int = 30

    /// In order, with none missing.
    let days: [CalendarDay]
    let feed: Feed

    func lines(width: Int?) -> [TextLine] {
        let weeks = weeks
        // A cell has a space before its number, and room for a mark after it.
        let cellWidth = max(3, Wording.number(days.reduce(0) { max($0, $1.trips) }).count) + 2
        let barWidth = min(Self.longestBar, (width ?? .max) - Self.dateWidth - 7 * cellWidth - 1)
        let most = weeks.reduce(1) { max($0, $1.trips) }
        let header = Gregorian.weekdayNames.reduce(TextLine("Week of", .bold).padded(to: Self.dateWidth)) {
            $0 + (TextLine(String($1.prefix(3)), .bold) + TextLine(" ")).padded(to: cellWidth, .right)
        }
        var lines = [TextLine("Trips by date in \(feed.name)", .bold), header]
        for week in weeks {
            let cells = week.days.reduce(TextLine(week.monday.description)) {
                $0 + Self.cell($1).padded(to: cellWidth, .right)
            }
            lines.append(cells + TextLine(" ") + Self.bar(Double(week.trips) / Double(most), width: barWidth))
            if week.repeats > 0 {
                lines.append(TextLine("  the same for \(Wording.count(week.repeats, "more week"))", .dim))
            }
        }
        return lines.map { $0.truncated(to: width) } + [TextLine()]
            + notes.flatMap { TextLine.wrapping($0, to: width ?? .max) }
    }

    private var weeks: [Weeks] {
        guard let first = days.first?.serviceDate else { return [] }
        var weeks: [Weeks] = []
        for start in stride(from: -first.weekday, to: days.count, by: 7) {
            let week = (start..<start + 7).map { days.indices.contains($0) ? days[$0] : nil }
            if weeks.last?.days.elementsEqual(week, by: { $0?.trips == $1?.trips }) == true {
                weeks[weeks.count - 1].repeats += 1
            } else {
                weeks.append(Weeks(monday: first.adding(days: start), days: week))
            }
        }
        return weeks
    }

    private var notes: [String] {
        var notes: [String] = []
        let unusual = days.filter { !$0.isTypical }
        if !unusual.isEmpty {
            let gaps = unusual.count { $0.trips == 0 }
            let detail = gaps > 0 ? ", \(Wording.number(gaps)) with no service" : ""
            notes.append("* is not typical of its day of the week: \(Wording.count(unusual.count, "date"))\(detail).")
        }
        let picked = TypicalDay.allCases.compactMap { kind in
            days.first { $0.pickedAs == kind.rawValue }.map { "\(kind.name) \($0.serviceDate)" }
        }
        if !picked.isEmpty { notes.append("Typical days: \(picked.joined(separator: ", ")).") }
        if let last = feed.lastServiceDate {
            notes.append("The feed \(feed.isExpired ? "ended" : "ends") on \(last.textWithWeekday).")
        }
        return notes
    }

    private static func cell(_ day: CalendarDay?) -> TextLine {
        guard let day else { return TextLine() }
        let number = day.trips == 0 ? "-" : Wording.number(day.trips)
        return day.isTypical
            ? TextLine(number) + TextLine(" ") : TextLine(number + "*", day.trips == 0 ? .red : .yellow)
    }

    /// In eighths of a cell. Any service at all shows.
    private static func bar(_ share: Double, width: Int) -> TextLine {
        guard width > 0 else { return TextLine() }
        let eighths = Int((share * Double(width * 8)).rounded(.up))
        let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
        return TextLine(String(repeating: "█", count: eighths / 8) + end, .green)
    }
}
