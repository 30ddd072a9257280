import TransitModel
import TransitQuery
import TransitStore

/// Answers a `StopQuery`.
package struct StopList {
    private let schedule: Schedule
    private let areas: AreaSearch

    package init(_ schedule: Schedule) {
        self.schedule = schedule
        areas = AreaSearch(schedule)
    }

    package func answer(_ query: StopQuery) throws -> Answer<Stop> {
        try answer(query) { $0.row }
    }

    package func answerWithRoutes(_ query: StopQuery) throws -> Answer<ServedStop> {
        try answer(query) { try RouteFinder(schedule).withRoutes($0) }
    }

    /// Where a saved name, a stop or a place is, for a search around it.
    package func position(ofStop text: String, feed: String?) throws -> Coordinate {
        try StopFinder(schedule).spot(named: text, in: schedule.feeds.scope(named: feed)).position
    }

    private func answer<Row>(_ query: StopQuery, row: (StoredStop) throws -> Row) throws -> Answer<Row> {
        try query.area.validate()
        let limit = try QueryLimits.rows(query.limit)
        let length = try query.servedWithin.map { try QueryLimits.seconds(in: $0, setting: .servedWithin) }
        let scope = try schedule.feeds.scope(named: query.feed)
        let window = try length.map { length in
            let start = try schedule.unixTime(of: query.at, in: scope) {
                try areas.zone(near: query.area.center, in: scope)
            }
            return start..<start + length
        }

        var found =
            try window.map { try areas.stops(in: query.area, servedIn: $0, scope: scope) }
            ?? areas.stops(in: query.area, scope: scope)
        if case .circle(let center, _) = query.area {
            for index in found.indices {
                let meters = found[index].row.coordinate.map(center.distance)
                found[index].row.distance = meters.map { ($0 * 10).rounded() / 10 }
            }
        }
        if query.foldsPlatforms { found = try schedule.stops.foldingPlatforms(found) }
        let ordered = found.sorted(
            byKey: { ($0.row.distance ?? 0, ExactText($0.row.feed), ExactText($0.row.id)) }, using: <)
        return try Answer(
            rows: ordered.prefix(limit ?? .max).map(row), isTruncated: ordered.count > limit ?? .max,
            hint: ordered.isEmpty ? hint(forNothingIn: query.area, window: window, scope: scope) : nil)
    }

    private func hint(forNothingIn area: StopArea, window: Range<Int>?, scope: FeedScope) throws -> String {
        if let window {
            let unserved = try schedule.stops.withPlatforms(areas.stops(in: area, scope: scope))
            if !unserved.isEmpty {
                let reason = try EventScanner(schedule).hint(at: unserved, within: window, offeringAnotherTime: true)
                return "no stop there has a departure in that time; \(reason)"
            }
        }
        return switch area {
        case .circle(let center, let radius): try areas.hintForNoStops(within: radius, of: center, in: scope)
        case .box(let box):
            "no stop is in the box; from its centre, \(try areas.describeNearestStop(to: box.center, in: scope))"
        case .everywhere: "there are no stops or stations"
        }
    }
}

extension StopArea {
    fileprivate var center: Coordinate? {
        switch self {
        case .circle(let center, _): center
        case .box(let box): box.center
        case .everywhere: nil
        }
    }

    fileprivate func validate() throws {
        switch self {
        case .circle(let center, let radius): try QueryLimits.validate(center: center, radius: radius)
        case .box(let box): try box.validate()
        case .everywhere: break
        }
    }
}
