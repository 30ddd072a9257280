import TransitModel
import TransitQuery
import TransitStore

/// A route with some of its runs.
struct ServedRoute: Sendable {
    /// Where trips name a route that the feed does not define, it has only that id.
    let row: Route
    let stored: StoredRoute?
    let patterns: [ServedPattern]
    /// From its earliest start to its latest, in seconds. Nil where no run has times.
    let starts: ClosedRange<Int>?

    private init(row: Route, stored: StoredRoute?, patterns: [ServedPattern]) {
        self.row = row
        self.stored = stored
        self.patterns = patterns
        let seconds = patterns.flatMap { $0.runs.compactMap { $0.span?.lowerBound } }
        starts = seconds.min().map { $0...(seconds.max() ?? $0) }
    }

    /// Sorts one feed's patterns into routes, in the order in which routes are listed.
    static func routes(of patterns: [ServedPattern], feed: String) -> [ServedRoute] {
        let byKey = Dictionary(grouping: patterns) { $0.route?.key }
        let defined = byKey.values.compactMap { $0[0].route }.inListOrder.map {
            ServedRoute(row: $0.row, stored: $0, patterns: byKey[$0.key, default: []])
        }
        let undefined = byKey[nil, default: []].flatMap { $0.split { $0.trip.routeID } }
            .grouped { $0.runs[0].trip.routeID }
            .map { patterns in
                let id = patterns[0].runs[0].trip.routeID ?? ""
                return ServedRoute(row: Route(feed: feed, id: id, name: id), stored: nil, patterns: patterns)
            }
        return defined + undefined.ordered { ExactText($0.row.id) < ExactText($1.row.id) }
    }

    /// Hands over its runs by the course that they take. Each shape is read once, and kept no longer than this call.
    func forEachCourse(
        in schedule: Schedule, position: (StopKey) throws -> Coordinate?, _ body: (Course, ServedPattern) throws -> Void
    ) throws {
        let parts = patterns.flatMap { $0.split { $0.trip.shapeID } }
        for group in parts.grouped(by: { $0.runs[0].trip.shapeID }) {
            let feed = group[0].pattern?.key.feed ?? group[0].calls[0].stopKey.feed
            let points = try group[0].runs[0].trip.shapeID.map {
                try schedule.tables.shapes.points(ofShapeWithID: $0, in: feed)
            }
            let shape = MeasuredLine(points ?? [])
            // Each run that has changed is a pattern of its own, and most of those make the same stops.
            for alike in group.grouped(by: { $0.calls.map(\.stopKey) }) {
                let course = try Course(
                    stops: alike[0].calls.map { try position($0.stopKey) }, shape: shape, in: schedule)
                for part in alike { try body(course, part) }
            }
        }
    }
}

/// A stop that is passed by reference. Its row has many texts, and analysis handles it once for each call.
final class SharedStop: Sendable {
    let key: StopKey
    let stationKey: StopKey
    let zoneKey: ZoneKey
    let row: Stop

    init(_ stop: StoredStop) {
        (key, stationKey, zoneKey, row) = (stop.key, stop.stationKey, stop.zoneKey, stop.row)
    }
}
