import TransitBoards
import TransitModel
import TransitRendering

/// One part of a printed timetable, under a title of its own.
struct Sheet {
    var badge: String?
    var title: String
    var subtitle: String
    /// The first row of each of its trips.
    var rows: [TripStop]
    var body: Markup = ""
    var notes: Footnotes = Footnotes()
    var remarks: [String] = []
    var idleWeekdays: [Int] = []

    mutating func noteNightTrips(among trips: some Sequence<WeekTimetable.DatedTrip>) {
        guard trips.contains(where: { $0.startSeconds >= Gregorian.secondsPerDay }) else { return }
        remark("Trips after midnight are listed under the day before.")
    }

    /// The letters of some notes.
    mutating func marks(for texts: [String]) -> String {
        texts.map { notes.mark(for: $0) }.joined(separator: "\u{2009}")
    }

    /// A time or its minutes, in italics where it is only an estimate.
    mutating func time(_ text: some StringProtocol, timing: TimingKind?, notes texts: [String]) -> Markup {
        let marks: Markup = texts.isEmpty ? "" : "<sup>\(text: marks(for: texts))</sup>"
        guard timing != .scheduled else { return "\(text: String(text))\(marks)" }
        remark("Times in italics are estimates.")
        return "<i>\(text: String(text))</i>\(marks)"
    }

    /// Adds rows under a heading, which a browser repeats with any `columns` on each page that they run on to.
    mutating func add(_ rows: [Markup], on table: WeekTimetable.DayTable, note: String? = nil, columns: [String] = []) {
        guard !rows.isEmpty else { return idleWeekdays += table.weekdays }
        let names: [Markup] = columns.map { "<th>\(text: $0)</th>" }
        let subject = [badge, title].compactMap { $0 }.joined(separator: " · ").shortened(to: 70)
        body += """
            <table class="\(columns.isEmpty ? "day" as Markup : "trains")"><thead><tr><th colspan="\(max(1, columns.count))">\
            <h2>\(text: DayWording.heading(of: table.weekdays)) <small>\(text: note ?? "")</small>\
            <small>\(text: subject)</small></h2></th></tr>\(columns.isEmpty ? "" as Markup : "<tr>\(names)</tr>")</thead>
            <tbody>\(rows)</tbody></table>

            """
    }

    mutating func remark(_ text: String) {
        if !remarks.contains(text) { remarks.append(text) }
    }
}

extension [TripStop] {
    /// Whether these first rows of trips have names that tell them apart, as trains have. Some feeds repeat the
    /// route or the destination there.
    var haveNumbers: Bool {
        let numbers = compactMap(\.tripShortName).filter { $0.count <= 8 }
        return numbers.count * 2 > count && numbers.uniqued().count * 4 > numbers.count
            && contains { $0.tripShortName != $0.routeName }
    }

    /// The places of the stops that a reader needs most: `kept`, and then those of `candidates` that lie furthest from
    /// the others and have most routes, until there are `count`.
    func landmarks(_ count: Int, keeping kept: Set<Int>, among candidates: [Int], in week: WeekTimetable) -> [Int] {
        var chosen = kept
        func routes(_ index: Int) -> Int { week.routeCounts[self[index].stopID ?? ""] ?? 1 }
        func worth(_ index: Int) -> Double {
            let gap = chosen.map { abs($0 - index) }.min() ?? 1
            // Along a trunk every stop has many routes, and one with more than both its neighbours is an interchange.
            let isInterchange = [index - 1, index + 1].filter(indices.contains).allSatisfy {
                routes($0) < routes(index)
            }
            return Double(gap) * Double(routes(index)).squareRoot() * (isInterchange ? 2.5 : 1)
        }
        while chosen.count < count,
            let best = candidates.filter({ !chosen.contains($0) }).max(by: { worth($0) < worth($1) })
        {
            chosen.insert(best)
        }
        return chosen.sorted()
    }
}
