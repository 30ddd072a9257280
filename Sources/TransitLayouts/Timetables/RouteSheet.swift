import TransitBoards
import TransitModel
import TransitRendering

/// A route's printed timetable in one direction: a line for each main stop, and a column for each trip.
struct RouteSheet {
    private typealias Trip = WeekTimetable.DatedTrip

    /// A stop's departures, or its arrivals where vehicles wait there.
    private struct TimeLine {
        let stop: Int
        var isArrival: Bool = false
        var label: String = ""
    }

    private enum Slot {
        case trip(column: Int)
        /// Stands for the trips between two that are printed.
        case every(seconds: Int)

        var width: Int { if case .trip = self { 1 } else { 2 } }
    }

    /// As many as fit across A4 or Letter.
    private static let slotsPerBlock: Int = 15
    private static let fewestFolded: Int = 6
    private static let longWait: Int = 180

    private let week: WeekTimetable
    private let grid: TimetableGrid
    /// For each column of the grid.
    private let trips: [(table: Int, trip: Trip)]
    private let showsNumbers: Bool
    /// What holds between the ends of every trip, and so is said once.
    private let usualBooking: String?
    private var sheet: Sheet

    static func sheets(of week: WeekTimetable) -> [Sheet] {
        let all = week.tables.enumerated().flatMap { index, table in table.trips.map { (table: index, trip: $0) } }
        let names = week.routes.map(\.name)
        // Some feeds give one way both directions, on different days.
        let mixesDirections = all.map(\.trip.stops).grouped { rows in [rows[0].routeName] + rows.map(\.stopID) }
            .contains { $0.map { $0[0].directionID }.uniqued().count > 1 }
        let groups = all.grouped { entry -> [String?] in
            let first = entry.trip.stops[0]
            return [first.routeName, first.mode.rawValue, mixesDirections ? nil : first.directionID.map(String.init)]
        }.sorted(
            byKey: { group in
                let first = group[0].trip.stops[0]
                return (names.firstIndex { $0 == first.routeName } ?? .max, first.directionID ?? .max)
            }, using: <)
        return groups.flatMap { group in
            TimetableGrid.grids(ofRuns: group.map(\.trip.stops), starts: group.map(\.trip.startSeconds)).map { grid in
                var sheet = RouteSheet(grid, trips: grid.runIndexes.map { group[$0] }, in: week)
                return sheet.finished()
            }
        }
    }

    private init(_ grid: TimetableGrid, trips: [(table: Int, trip: Trip)], in week: WeekTimetable) {
        (self.week, self.grid, self.trips) = (week, grid, trips)
        let firsts = trips.map { $0.trip.stops[0] }
        showsNumbers = firsts.haveNumbers
        let between = trips.flatMap { $0.trip.stops.dropFirst().dropLast() }
        let isUniform = between.allSatisfy { $0.restriction == between[0].booking }
        usualBooking = isUniform ? between.first?.booking : nil
        let origin = firsts.map(\.shownName).commonest ?? ""
        let end = trips.compactMap { $0.trip.stops.last?.shownName }.commonest ?? ""
        let route = week.routes.first { $0.id == firsts[0].routeID }
        // Some feeds fill the name with a dash.
        let longName = route?.longName.flatMap { $0 != route?.name && $0.contains(where: \.isLetter) ? $0 : nil }
        sheet = Sheet(
            badge: firsts[0].routeName, title: origin == end ? "From \(origin) and back" : "\(origin) → \(end)",
            subtitle: longName ?? "", rows: firsts)
    }

    private mutating func finished() -> Sheet {
        let stops = mainStops()
        for (index, table) in week.tables.enumerated() {
            let columns = trips.indices.filter { trips[$0].table == index }
            let notes = columns.map { DayWording.note(for: trips[$0].trip.dates, among: table.dates) }
            let shared = notes.uniqued().count == 1 ? notes[0] : nil
            let notesByColumn = Dictionary(uniqueKeysWithValues: zip(columns, shared == nil ? notes : []))
                .compactMapValues { $0 }
            let slots = slots(for: columns, at: stops, notes: notesByColumn)
            // A few trips get wider columns.
            let width = slots.map(\.width).reduce(0, +).clamped(to: 8...Self.slotsPerBlock)
            let blocks = Self.blocks(of: slots).map { markup(of: $0, width: width, at: stops, notes: notesByColumn) }
            sheet.add(blocks, on: table, note: shared)
        }
        if stops.count < grid.lines.count {
            let names: [Markup] = grid.lines.indices.map { index in
                let name: Markup = "\(text: grid.lines[index].shownName)"
                return "\(index == 0 ? "" as Markup : " · ")\(stops.contains(index) ? "<b>\(name)</b>" : name)"
            }
            sheet.body += #"<p class="stops">All stops: \#(names)</p>\#n"#
        }
        if let usualBooking { sheet.remark("At every stop: \(usualBooking).") }
        sheet.noteNightTrips(among: trips.map(\.trip))
        return sheet
    }

    /// All stops of a short route. Otherwise those where trips begin or end, and the feed's timepoints. Where those are
    /// too many, or the feed marks none, some are picked.
    private func mainStops() -> [Int] {
        // Trains and boats skip stops, so a stop that is left out may be one that a trip does not make.
        let mode = grid.lines[0].mode
        let (most, picked) = [.rail, .ferry].contains(mode) ? (48, 40) : (mode == .subway ? 30 : 20, 12)
        let all = Array(grid.lines.indices)
        guard all.count > most else { return all }
        let ends = Set(
            grid.columns.flatMap { column in [column.firstIndex { $0 != nil }, column.lastIndex { $0 != nil }] }
                .compactMap { $0 })
        let timepoints = all.filter { line in
            let marks = trips.indices.compactMap { column in
                grid.columns[column][line].map { trips[column].trip.timepoints[$0.position] }
            }
            return marks.count { $0 } * 2 > marks.count
        }
        let marked = ends.union(timepoints)
        guard marked.count > most || marked.count == ends.count else { return marked.sorted() }
        return grid.lines.landmarks(picked, keeping: ends, among: marked.count > most ? timepoints : all, in: week)
    }

    private func row(at stop: Int, of column: Int) -> TripStop? {
        grid.columns[column][stop].map { trips[column].trip.stops[$0.position] }
    }

    private func timeLines(at stops: [Int], for columns: [Int]) -> [TimeLine] {
        stops.flatMap { stop -> [TimeLine] in
            let waits = columns.compactMap { column -> Int? in
                guard let cell = grid.columns[column][stop] else { return nil }
                let rows = trips[column].trip.stops
                guard cell.position > 0, cell.position < rows.count - 1 else { return 0 }
                return (rows[cell.position].departsAt?.unixTime ?? 0) - (rows[cell.position].arrivesAt?.unixTime ?? 0)
            }
            guard waits.count(where: { $0 >= Self.longWait }) * 4 > waits.count else {
                return waits.isEmpty ? [] : [TimeLine(stop: stop)]
            }
            return [TimeLine(stop: stop, isArrival: true, label: "arr"), TimeLine(stop: stop, label: "dep")]
        }
    }

    /// Trips that follow each other at one interval, and are alike in all else, are folded into their first and last.
    private func slots(for columns: [Int], at stops: [Int], notes: [Int: String]) -> [Slot] {
        func start(_ column: Int) -> Int { trips[column].trip.startSeconds }
        let shapes: [[Int?]] = columns.map { column in
            let first = trips[column].trip.stops.lazy.compactMap(\.departsAt).first?.unixTime ?? 0
            return stops.map { row(at: $0, of: column) }.flatMap { row in
                [row?.departsAt.map { $0.unixTime - first }, row?.pickupType, row?.dropOffType]
            }
        }
        var slots: [Slot] = []
        var first = 0
        while first < columns.count {
            let interval = first + 1 < columns.count ? start(columns[first + 1]) - start(columns[first]) : 0
            var last = first
            while !showsNumbers, interval > 0, last + 1 < columns.count, shapes[last + 1] == shapes[first],
                notes[columns[last + 1]] == notes[columns[first]],
                start(columns[last + 1]) - start(columns[last]) == interval
            {
                last += 1
            }
            slots.append(.trip(column: columns[first]))
            let folds = last - first + 1 >= Self.fewestFolded
            if folds { slots.append(.every(seconds: interval)) }
            first = folds ? last : first + 1
        }
        return slots
    }

    /// An interval stays in one block with the trips on both its sides.
    private static func blocks(of slots: [Slot]) -> [[Slot]] {
        var blocks: [[Slot]] = []
        var room = 0
        for (index, slot) in slots.enumerated() {
            let beginsFold = index + 1 < slots.count && slots[index + 1].width > 1
            let endsFold = index > 0 && slots[index - 1].width > 1
            if slot.width == 1, room < (beginsFold ? 4 : 1) {
                if endsFold { blocks[blocks.count - 1].append(slot) }
                blocks.append([])
                room = slotsPerBlock
            }
            blocks[blocks.count - 1].append(slot)
            room -= slot.width
        }
        return blocks
    }

    private mutating func markup(of block: [Slot], width: Int, at stops: [Int], notes: [Int: String]) -> Markup {
        let columns: [Int] = block.compactMap { if case .trip(let column) = $0 { column } else { nil } }
        let lines = timeLines(at: stops, for: columns)
        let padding: [Markup] = Array(repeating: "<td></td>", count: width - block.map(\.width).reduce(0, +))
        func heading(_ name: Markup, _ text: (Int) -> String?) -> Markup {
            let texts: [(width: Int, text: String?)] = block.map { slot in
                if case .trip(let column) = slot { (1, text(column)) } else { (2, nil) }
            }
            guard texts.contains(where: { $0.text != nil }) else { return "" }
            let cells: [Markup] = texts.map { #"<th colspan="\#($0.width)">\#(text: $0.text ?? "")</th>"# }
            return #"<tr><th scope="row">\#(name)</th>\#(cells)\#(padding)</tr>"#
        }
        let marks = columns.compactMap { column in notes[column].map { (column, sheet.marks(for: [$0])) } }
        let numbers = heading(grid.lines[0].mode == .rail ? "Train" : "Trip") { [trips, showsNumbers] in
            showsNumbers ? trips[$0].trip.stops[0].tripShortName?.shortened(to: 8) : nil
        }
        let days = heading("Notes") { column in marks.first { $0.0 == column }?.1 }
        var markup: Markup = #"<table class="grid"><thead>\#(numbers)\#(days)</thead><tbody>"#
        for (index, line) in lines.enumerated() {
            let label: Markup = line.label.isEmpty ? "" : "<small>\(text: line.label)</small>"
            let name = line.label == "dep" ? "" : grid.lines[line.stop].shownName
            markup += #"\#n<tr><th scope="row">\#(label)\#(text: name)</th>"#
            for slot in block {
                switch slot {
                case .trip(let column):
                    markup += cell(on: line, of: column)
                case .every(let seconds) where index == 0:
                    let text = "then every \(Wording.minutes(seconds))\u{A0}min until"
                    markup += #"<td class="every" colspan="2" rowspan="\#(lines.count)">\#(text: text)</td>"#
                case .every:
                    break
                }
            }
            markup += "\(padding)</tr>"
        }
        return "<tr><td>\(markup)</tbody></table></td></tr>\n"
    }

    private mutating func cell(on line: TimeLine, of column: Int) -> Markup {
        let (cells, rows) = (grid.columns[column], trips[column].trip.stops)
        guard let position = cells[line.stop]?.position else {
            let passes = cells[..<line.stop].contains { $0 != nil } && cells[line.stop...].contains { $0 != nil }
            return #"<td class="none">\#(passes ? "|" as Markup : "·")</td>"#
        }
        let (row, isFirst, isLast) = (rows[position], position == 0, position == rows.count - 1)
        if line.isArrival ? isFirst : isLast && line.label == "dep" { return #"<td class="none">·</td>"# }
        guard let time = line.isArrival || isLast ? row.arrivesAt : row.departsAt else {
            return "<td>\(sheet.time("•", timing: .scheduled, notes: ["served at no fixed time"]))</td>"
        }
        // Nobody gets off at the first stop, or on at the last.
        var shown = row
        if isFirst { shown.dropOffType = row.pickupType == 1 ? 1 : 0 }
        if isLast { shown.pickupType = row.dropOffType == 1 ? 1 : 0 }
        let isUsual = usualBooking != nil && shown.restriction == shown.booking
        var notes = line.isArrival || isUsual ? [] : [shown.restriction].compactMap { $0 }
        let dates = rows.compactMap { $0.departsAt }
        // An evening trip that ends in the small hours needs no such note.
        if let first = dates.first, let last = dates.last, last.unixTime - first.unixTime > 12 * 3600,
            time.date > first.date
        {
            notes.append("day \(time.date.dayNumber - first.date.dayNumber + 1) of the trip")
        }
        return "<td>\(sheet.time(time.clockText, timing: row.timing, notes: notes))</td>"
    }
}

extension TripStop {
    fileprivate var booking: String? { Wording.booking(pickupType: pickupType, dropOffType: dropOffType) }
}
