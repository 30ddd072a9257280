import TransitBoards
import TransitModel
import TransitRendering

/// A stop's printed timetable: for each route and direction, the minutes in each hour. A railway station gets one
/// list in order of time, since each of its trains has a number and a way of its own.
enum StopSheet {
    private typealias Trip = WeekTimetable.DatedTrip
    private typealias Entry = (table: Int, trip: Trip)

    private struct PrintedMinute {
        let minute: Int
        let timing: TimingKind?
        let notes: [String]
    }

    private static let mostStopsAhead: Int = 20
    /// In minutes. Nobody looks up a departure where none is further than this from the next.
    private static let longestUnlistedGap: Int = 4

    static func sheets(of week: WeekTimetable) -> [Sheet] {
        let all: [Entry] = week.tables.enumerated().flatMap { index, table in table.trips.map { (index, $0) } }
        let groups = all.grouped { $0.trip.stops[0].heading }
        let (trains, others) = (
            groups.filter { $0[0].trip.stops[0].mode == .rail }, groups.filter { $0[0].trip.stops[0].mode != .rail }
        )
        let firsts = trains.joined().map { $0.trip.stops[0] }
        let listsTrains = firsts.haveNumbers || firsts.count < trains.count * week.tables.count * 6
        let names = week.routes.map(\.name)
        let hourly = (listsTrains ? others : groups).sorted(
            byKey: { group in
                let first = group[0].trip.stops[0]
                return (names.firstIndex { $0 == first.routeName } ?? .max, first.directionID ?? .max)
            }, using: <)
        return (listsTrains ? [list(of: all.filter { $0.trip.stops[0].mode == .rail }, in: week)] : [])
            + hourly.map { hours(of: $0, in: week) }
    }

    private static func hours(of entries: [Entry], in week: WeekTimetable) -> Sheet {
        let firsts = entries.map { $0.trip.stops[0] }
        let destination = firsts.map(\.destination).commonest ?? nil
        let platforms = firsts.compactMap(\.platformCode).uniqued()
        var sheet = Sheet(
            badge: firsts[0].routeName, title: destination.map { "To \($0)" } ?? "Departures",
            subtitle: "From \(firsts[0].shownName)" + (platforms.count == 1 ? ", platform \(platforms[0])" : ""),
            rows: firsts)
        let days = entries.map { DayWording.note(for: $0.trip.dates, among: week.tables[$0.table].dates) }
        let remarks = firsts.map { $0.remarks(besides: destination) }
        let common = remarks[0].filter { remark in remarks.allSatisfy { $0.contains(remark) } }
        for remark in common { sheet.remark(Wording.sentence(remark, ending: " (all departures).")) }
        var shared: [Int: String] = [:]
        var markup: Markup = #"<table class="hours"><thead><tr><td></td>"#
        let tables = week.tables.indices.filter { table in entries.contains { $0.table == table } }
        sheet.idleWeekdays = week.tables.indices.filter { !tables.contains($0) }.flatMap { week.tables[$0].weekdays }
        for table in tables {
            let notes = entries.indices.filter { entries[$0].table == table }.map { days[$0] }.uniqued()
            shared[table] = notes.count == 1 ? notes[0] : nil
            let heading = DayWording.heading(of: week.tables[table].weekdays)
            markup += "<th>\(text: heading) <small>\(text: shared[table] ?? "")</small></th>"
        }
        markup += "</tr></thead><tbody>"
        let byHour = Dictionary(grouping: entries.indices) { entries[$0].trip.startSeconds / 3600 }
        for hour in byHour.keys.sorted() {
            markup += #"\#n<tr><th scope="row">\#(text: twoDigits(hour % 24))</th>"#
            for table in tables {
                let departures = byHour[hour, default: []].filter { entries[$0].table == table }.map { index in
                    let day = shared[table] == nil ? days[index].map { [$0] } ?? [] : []
                    return PrintedMinute(
                        minute: entries[index].trip.startSeconds / 60 % 60, timing: firsts[index].timing,
                        notes: remarks[index].filter { !common.contains($0) } + day)
                }
                markup += "<td>\(cell(of: departures, on: &sheet))</td>"
            }
            markup += "</tr>"
        }
        sheet.noteNightTrips(among: entries.map(\.trip))
        let usual = entries.map(\.trip).filter { $0.stops[0].destination == destination }
        sheet.body = #"<div class="stop">\#(way(of: usual, in: week))\#(markup)</tbody></table></div>"#
        return sheet
    }

    /// The minutes of one hour, or their interval where they follow closely from its start to its end.
    private static func cell(of departures: [PrintedMinute], on sheet: inout Sheet) -> Markup {
        let minutes = departures.map(\.minute).uniqued()
        let gaps = zip(minutes, minutes.dropFirst()).map { $1 - $0 }
        if let least = gaps.min(), let most = gaps.max(), departures.allSatisfy(\.notes.isEmpty),
            max(most, minutes[0], 60 - minutes[minutes.count - 1]) <= longestUnlistedGap
        {
            return least == most ? "every \(most) min" : "every \(least)–\(most) min"
        }
        let times: [Markup] = departures.map {
            "<span>\(sheet.time(twoDigits($0.minute), timing: $0.timing, notes: $0.notes))</span> "
        }
        return "\(times)"
    }

    /// The stops ahead with the minutes to each, by the middle one of the trips that go the commonest way.
    private static func way(of trips: [Trip], in week: WeekTimetable) -> Markup {
        func seconds(to row: TripStop?, on trip: Trip) -> Int? {
            row?.arrivesAt.flatMap { end in trip.stops[0].departsAt.map { end.unixTime - $0.unixTime } }
        }
        let alike = (trips.grouped { $0.stops.map(\.shownName) }.max { $0.count < $1.count } ?? trips)
            .sorted(byKey: { seconds(to: $0.stops.last, on: $0) ?? 0 }, using: <)
        let trip = alike[alike.count / 2]
        let rows = trip.stops
        let shown = rows.landmarks(
            mostStopsAhead, keeping: [0, min(1, rows.count - 1), rows.count - 1], among: Array(rows.indices), in: week)
        let items: [Markup] = shown.map { index in
            let minutes = index == 0 ? "min" : seconds(to: rows[index], on: trip).map { String(($0 + 30) / 60) } ?? ""
            return "<li><small>\(text: minutes)</small>\(text: rows[index].shownName)</li>"
        }
        let remark: Markup = shown.count < rows.count ? "<p>\(shown.count) of \(rows.count) stops are shown.</p>" : ""
        return #"<div class="way"><ol>\#(items)</ol>\#(remark)</div>"#
    }

    private static func list(of entries: [Entry], in week: WeekTimetable) -> Sheet {
        let firsts = entries.map { $0.trip.stops[0] }
        var sheet = Sheet(
            title: firsts.map(\.shownName).commonest ?? "", subtitle: "Departures of trains", rows: firsts)
        let hasPlatforms = firsts.contains { ($0.track ?? $0.platformCode) != nil }
        for (index, table) in week.tables.enumerated() {
            let rows: [Markup] = entries.filter { $0.table == index }.map { _, trip in
                let row = trip.stops[0]
                let time = sheet.time(
                    row.departsAt?.clockText ?? "", timing: row.timing, notes: row.remarks(besides: row.destination))
                let name = [row.routeName?.shortened(to: 24), row.tripShortName].compactMap { $0 }.uniqued()
                let days = DayWording.note(for: trip.dates, among: table.dates) ?? ""
                return """
                    <tr><th scope="row">\(time)</th><td>\(text: name.joined(separator: " "))</td>\
                    <td>\(calls(of: trip.stops, in: week))</td><td>\(text: row.track ?? row.platformCode ?? "")</td>\
                    <td><i>\(text: days)</i></td></tr>

                    """
            }
            sheet.add(rows, on: table, columns: ["Time", "Train", "To", hasPlatforms ? "Platform" : "", ""])
        }
        sheet.noteNightTrips(among: entries.map(\.trip))
        return sheet
    }

    /// Where a train ends and when, and its main stops on the way.
    private static func calls(of rows: [TripStop], in week: WeekTimetable) -> Markup {
        let last = rows[rows.count - 1]
        let between = rows.landmarks(
            5, keeping: [0, rows.count - 1], among: rows.indices.filter { rows[$0].dropOffType != 1 }, in: week
        ).dropFirst().dropLast().map { rows[$0].shownName }
        let via = between.isEmpty ? "" : "via " + between.joined(separator: ", ")
        let days = (last.arrivesAt?.date.dayNumber ?? 0) - (rows[0].departsAt?.date.dayNumber ?? 0)
        let arrival = rows.count == 1 ? nil : last.arrivesAt.map { $0.clockText + (days > 0 ? " +\(days)" : "") }
        let name = rows.count == 1 ? last.destination ?? "" : last.shownName
        return "<b>\(text: name)</b> \(text: arrival ?? "") <small>\(text: via)</small>"
    }

    private static func twoDigits(_ number: Int) -> String {
        (number < 10 ? "0" : "") + String(number)
    }
}
