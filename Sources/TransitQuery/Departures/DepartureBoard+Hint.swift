import TransitModel
import TransitStore

extension DepartureBoard {
    /// Why the board is empty.
    package func hint() throws -> String {
        guard !stops.isEmpty else { return try hintForNoStops() }
        let noun = listsArrivals ? "arrival" : "departure"
        var hasCalls = false
        var next: Timestamp?
        var dates: [(feed: StoredFeed, date: CivilDate)] = []
        for (stop, period) in stops {
            try schedule.checkCancellation()
            let zone = try schedule.zone(stop.zoneKey)
            let (date, start) = period.beginning(in: zone)
            dates.append((try schedule.feed(of: stop.key), date))
            for call in try calls(atStop: stop.key) {
                hasCalls = true
                guard let time = try scanner.firstTime(at: call, from: start), time < next?.unixTime ?? .max else {
                    continue
                }
                next = Timestamp(unixTime: time, in: zone)
            }
        }
        guard hasCalls else { return try hintForNoCalls() }

        let lapses = dates.uniqued(by: \.feed.key).compactMap { $0.feed.lapse(on: $0.date) }
        if let next { return (lapses + ["the next \(noun) is at \(next.shortText)"]).joined(separator: "; ") }
        guard lapses.isEmpty else { return lapses.joined(separator: "; ") }
        return "the timetable has no later \(noun) here" + (filter.direction.map { " in direction \($0)" } ?? "")
    }

    private func hintForNoCalls() throws -> String {
        let calls = try stops.flatMap { try schedule.calls(atStop: $0.stop.key) }
        guard !calls.isEmpty else { return "no trip stops here" }
        let allowed = calls.filter { filter.allows($0.pattern.route) }
        guard !allowed.isEmpty else {
            let routes = calls.compactMap(\.pattern.route).uniqued(by: \.key)
            return "no route of those asked for stops here" + (routes.isEmpty ? "" : ", only \(routes.nameList)")
        }
        if listsArrivals, allowed.contains(where: \.canBoard) { return "trips only depart from here" }
        if allowed.contains(where: \.canAlight) { return "trips only arrive here; departures --arrivals lists them" }
        return "no trip has a time at which riders can \(listsArrivals ? "alight" : "board") here"
    }
}

extension DepartureBoard.Period {
    fileprivate func beginning(in zone: TimeZoneRules) -> (date: CivilDate, unixTime: Int) {
        switch self {
        case .window(let window): (zone.date(at: window.lowerBound), window.lowerBound)
        case .serviceDate(let date): (date, zone.origin(of: date.adding(days: 1)))
        }
    }
}

extension StoredFeed {
    /// Says that the feed has expired or not begun on a date. Nil where the date is within its service.
    package func lapse(on date: CivilDate) -> String? {
        guard let serviceDates else { return "feed \"\(name)\" has no date on which a trip runs" }
        let dates = "from \(serviceDates.lowerBound) to \(serviceDates.upperBound)"
        if date > serviceDates.upperBound { return "feed \"\(name)\" has expired: its service ran \(dates)" }
        if date < serviceDates.lowerBound { return "feed \"\(name)\" has not begun: its service runs \(dates)" }
        return nil
    }
}
