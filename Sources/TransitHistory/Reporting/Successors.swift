import TransitModel
import TransitQuery
import TransitStore

/// Finds what the recorded stops and routes are in the schedule that is stored now, whatever became of their ids.
package final class Successors {
    private let schedule: Schedule
    private var routesByName: [FeedKey: [String: [StoredRoute]]] = [:]
    private var routes: [Int: StoredRoute?] = [:]
    private var stops: [Int: StoredStop?] = [:]

    package init(in schedule: Schedule) {
        self.schedule = schedule
    }

    /// The route that has its id and one of its names, or else the only one with its names.
    ///
    /// Agencies are renamed and hand routes over, so one of another agency will do if its long name is the same too.
    package func route(after recorded: RecordedRoute) throws -> StoredRoute? {
        if let known = routes[recorded.key] { return known }
        let found = try feed(named: recorded.row.feed).flatMap { try route(after: recorded.row, in: $0) }
        routes[recorded.key] = .some(found)
        return found
    }

    /// The nearest stop around it that has its id or its name.
    package func stop(after recorded: RecordedStop) throws -> StoredStop? {
        if let known = stops[recorded.key] { return known }
        let found = try feed(named: recorded.row.feed).flatMap { try stop(after: recorded.row, in: $0) }
        stops[recorded.key] = .some(found)
        return found
    }

    private func feed(named name: String) -> StoredFeed? {
        schedule.feeds.all.first { ExactText($0.name) == ExactText(name) }
    }

    private func route(after old: Route, in feed: StoredFeed) throws -> StoredRoute? {
        if let same = try schedule.routes.withID(old.id, among: feed.keys).first,
            same.row.name == old.name || old.longName != nil && same.row.longName == old.longName
        {
            return same
        }
        if routesByName[feed.key] == nil {
            routesByName[feed.key] = Dictionary(grouping: try schedule.routes.all(among: feed.keys)) { $0.row.name }
        }
        var namesakes = routesByName[feed.key]?[old.name] ?? []
        namesakes.removeAll { $0.row.mode != old.mode }
        let ofAgency = namesakes.filter { $0.row.agencyName == old.agencyName }
        if ofAgency.count == 1 { return ofAgency[0] }
        if !ofAgency.isEmpty || old.longName == nil { namesakes = ofAgency }
        namesakes.removeAll { $0.row.longName != old.longName }
        return namesakes.count == 1 ? namesakes[0] : nil
    }

    private func stop(after old: Stop, in feed: StoredFeed) throws -> StoredStop? {
        let same = try schedule.stops.withID(old.id, among: feed.keys).filter { old.isSamePlace(as: $0.row) }
        guard let center = old.coordinate, same.first?.row.coordinate != center else { return same.first }
        let namesakes = try AreaSearch(schedule)
            .stops(in: .circle(center: center, radius: Stop.longestMove), scope: FeedScope(feed))
            .filter { !$0.row.isStation && $0.row.name == old.name && $0.row.platformCode == old.platformCode }
        func distance(to stop: StoredStop) -> Double { stop.row.coordinate?.distance(to: center) ?? 0 }
        return (same + namesakes).min { distance(to: $0) < distance(to: $1) }
    }
}
