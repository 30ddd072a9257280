import TransitBoards
import TransitModel
import TransitRendering

/// The departures of one route in one direction from a stop, as a terminal shows them: the minutes in each hour.
struct HourlyDepartures {
    /// In order of time.
    private let rows: [TripStop]
    private let destination: String?
    private var notes: Footnotes = Footnotes()
    private var hours: [(hour: String, minutes: [String])] = []

    static func groups(from rows: [TripStop]) -> [HourlyDepartures] {
        rows.grouped(by: \.heading).map(HourlyDepartures.init)
    }

    private init(_ unordered: [TripStop]) {
        rows = unordered.ordered { $0.departsAt?.unixTime ?? 0 < $1.departsAt?.unixTime ?? 0 }
        destination = rows.map(\.destination).commonest ?? nil
        for group in rows.consecutiveGroups(by: {
            $0.departsAt?.shortText.dropLast(2) == $1.departsAt?.shortText.dropLast(2)
        }) {
            let minutes = group.map { row in
                let marks = row.remarks(besides: destination).map { notes.mark(for: $0) }.joined()
                return (row.timing == .scheduled ? "" : "~") + (row.departsAt?.clockText.suffix(2) ?? "") + marks
            }
            hours.append((String(group[0].departsAt?.clockText.prefix(2) ?? ""), minutes))
        }
    }

    func lines(on terminal: Terminal) -> [TextLine] {
        let body = hours.flatMap { hour, minutes in
            TextLine.wrapping(minutes.joined(separator: " "), to: max(8, (terminal.width ?? .max) - 4)).enumerated()
                .map { TextLine($0 == 0 ? hour : "  ", .bold) + TextLine("  ") + $1 }
        }
        return [title(on: terminal)] + body + notes.all.map { TextLine("\($0.mark)   \($0.text)", .dim) }
    }

    var markdown: [MarkdownBlock] {
        let columns: [Column<Int>] = [
            Column("Hour") { TextLine(hours[$0].hour) },
            Column("Minutes") { TextLine(hours[$0].minutes.joined(separator: " ")) },
        ]
        return [.paragraph(title(on: .plain)), .table(columns, rows: Array(hours.indices))]
            + notes.all.map { .paragraph(TextLine("\($0.mark): \($0.text)")) }
    }

    private func title(on terminal: Terminal) -> TextLine {
        (rows[0].title(to: destination, on: terminal) + TextLine(", from \(rows[0].shownName)", .dim))
            .truncated(to: terminal.width)
    }
}

extension TripStop {
    /// What departures share that are listed together. Feeds split a line into several routes, leave out
    /// `direction_id`, and give one to a loop that calls on both sides of a street.
    var heading: [String?] {
        [feed, routeName, mode.rawValue, directionID.map(String.init) ?? destination, parentStation ?? stopID]
    }

    /// What a footnote says of a departure among others to `usual`.
    func remarks(besides usual: String?) -> [String] {
        [destination == usual ? nil : destination.map { "to \($0)" }, Wording.booking(pickupType: pickupType)]
            .compactMap { $0 }
    }
}

extension Array where Element: Hashable {
    /// Of those that tie, the first.
    var commonest: Element? {
        grouped { $0 }.max { $0.count < $1.count }?.first
    }
}
