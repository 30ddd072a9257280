import TransitModel
import TransitStore

/// Says when a place is served on demand, and how to book.
package struct OnDemandService {
    /// How each description begins.
    static let opening: String = "service here is on demand"

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// For the first of the stops that is served so: by itself, in a group, or within a zone. Nil where none is.
    func description(at stops: [StoredStop], from date: CivilDate) throws -> String? {
        for stop in stops {
            guard let area = try OnDemandArea.of(schedule.feeds.feed(of: stop.key), in: schedule) else { continue }
            if let text = try description(of: area.calls(at: stop), from: date) { return text }
        }
        return nil
    }

    /// For a point within a zone, from today on.
    package func description(at point: Coordinate, in scope: FeedScope) throws -> String? {
        for feed in scope.feeds {
            guard let area = try OnDemandArea.of(feed, in: schedule) else { continue }
            let today = try schedule.zones.zone(of: feed).date(at: schedule.now)
            if let text = try description(of: area.calls(around: point), from: today) { return text }
        }
        return nil
    }

    /// The hours are those of the first week in which it runs, from a date on.
    private func description(of calls: [BookableCall], from date: CivilDate) throws -> String? {
        let pickups = calls.filter { $0.window != nil && $0.allowsPickup }
        let windows = try pickups.flatMap { try schedule.pickupWindows(at: $0) }
        guard !windows.isEmpty else { return nil }
        let calendars = windows.map(\.calendar)
        let routes = windows.compactMap(\.pattern.route).uniqued(by: \.key)
        let service = Self.opening + (routes.isEmpty ? "" : " (\(routes.nameList))")
        guard let firstDay = calendars.compactMap({ $0.firstRunningDay(from: date.dayNumber) }).min() else {
            return "\(service), but \(calendars.hint(forDateNearest: date))"
        }
        let start = firstDay < date.dayNumber + 7 ? date : CivilDate(dayNumber: firstDay)
        let week = (0..<7).map { start.adding(days: $0) }.ordered { $0.weekday < $1.weekday }
        let hours = Self.weekText(week.map(windows.hoursText))
        let ruled = windows.first { window in window.bookingRuleID != nil && week.contains(where: window.calendar.runs)
        }
        return "\(service): \(hours) in the week from \(start); \(try ruled.flatMap(schedule.bookingRule).advice())"
    }

    /// `Mon-Fri 05:30-19:00, Sat 08:00-18:00`, from the hours of each weekday.
    private static func weekText(_ hours: [String]) -> String {
        let starts = hours.indices.filter { $0 == 0 || hours[$0] != hours[$0 - 1] }
        return zip(starts, starts.dropFirst() + [hours.count]).filter { start, _ in !hours[start].isEmpty }.map {
            start, end in
            let days = [start, end - 1].uniqued().map { String(Gregorian.weekdayNames[$0].prefix(3)) }
            return "\(days.joined(separator: "-")) \(hours[start])"
        }.joined(separator: ", ")
    }
}
