import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// Adds a line that runs straight from stop to stop. With the name of a route that is there, it adds trips to that.
struct AddEdit: Edit {
    static let name: String = "add"
    static let keys: [String] = [
        "name", "mode", "stops", "speed_kmh", "every", "between", "days", "direction", "agency", "feed",
    ]

    private let name: String
    private let mode: Mode?
    private let stops: [TypedStop]
    private let metersPerSecond: Double
    private let headway: Int
    private let window: TimeWindow
    private let weekdays: Int
    /// 0 is the order of the stops.
    private let directions: [Int]
    private let agency: String?
    private let feed: String?

    init(_ values: EditValues) throws {
        guard let name = try values.text("name") else { throw EditValues.missing("name", as: "\"T1\"") }
        stops = try values.list("stops", of: TypedStop.init)
        guard stops.count > 1 else {
            throw TransitError(
                .invalidInput, "\"stops\" needs two or more", advice: #"Write it as ["Main Street", "52.51,13.44"]."#)
        }
        guard let speed = try values.number("speed_kmh", in: 1...1000) else {
            throw EditValues.missing("speed_kmh", as: "20")
        }
        guard let window = try values.window() else { throw EditValues.missing("between", as: "\"06:00-22:00\"") }
        (self.name, self.window, metersPerSecond) = (name, window, speed / 3.6)
        mode = try values.value("mode", by: { try Mode(parsing: $0.filter { $0 != " " }) })
        headway = try values.headway()
        weekdays = try values.weekdays() ?? 0x7F
        directions = try values.direction().map { [$0] } ?? [0, 1]
        (agency, feed) = try (values.text("agency"), values.text("feed"))
    }

    func apply(to network: DraftNetwork) throws {
        let scope = try network.scope(ofFeed: feed)
        let run = try TransitError.about(key: "agency") {
            try agency.map { try network.routes(ofAgency: $0, in: scope) }
        }
        let sites = try TransitError.about(key: "stops") { try stops.map { try StopSite($0, in: network) } }
        let route = try route(among: run ?? network.routes(in: scope), serving: sites, in: network)
        let draft = try network.draft(of: route.feed)
        guard let dates = route.feed.serviceDates else {
            throw TransitError(
                .invalidInput, "the feed \"\(route.feed.name)\" never runs", advice: "Name another \"feed\".")
        }
        let days = dates.lowerBound.dayNumber...dates.upperBound.dayNumber
        let closed = try Self.closedDays(of: route.feed, in: network.schedule).filter(days.contains)
        let everyDay = ServiceCalendar(
            firstDay: days.lowerBound, lastDay: days.upperBound, weekdays: 0x7F,
            exceptions: closed.map { Int32($0 << 1) })
        let service = try draft.service(with: everyDay.keeping(weekdays: weekdays))
        var trips = try draft.trips(ofRoute: route.id)
        var taken: [[DraftStop]] = []
        for direction in directions {
            let calls = try TransitError.about(key: "stops") {
                try timed(StopSite.stops(at: sites, reversed: direction == 1, of: route, in: network))
            }
            taken.append(direction == 1 ? calls.reversed().map(\.stop) : calls.map(\.stop))
            let model = draft.newTrip(ofRoute: route.id, direction: direction, calls: calls)
            trips += try stride(from: window.seconds.lowerBound, to: window.seconds.upperBound, by: headway).map {
                try draft.run(like: model, of: route, on: service, leavingAt: $0)
            }
        }
        draft.setTrips(trips, ofRoute: route.id)
        for index in sites.indices where !sites[index].feeds.isEmpty {
            network.note(taking: taken.map { $0[index] }, for: stops[index].text)
        }
    }

    /// The days, in order, on which a whole network shuts, as for a holiday. Sundays on which it never runs are not those.
    private static func closedDays(of feed: StoredFeed, in schedule: Schedule) throws -> [Int] {
        let calendars = try schedule.tables.services.ids(in: feed.key).map { try schedule.calendars[$0.key] }
        func hasService(on day: Int) -> Bool { calendars.contains { $0.runs(on: day) } }
        // A feed that lists each date leaves a holiday out, so there only the weeks around it tell.
        let listed = Set(calendars.lazy.flatMap(\.exceptionDays))
        return Set(listed.flatMap { [$0 - 7, $0, $0 + 7] }).sorted().filter { day in
            guard !hasService(on: day) else { return false }
            return calendars.contains { $0.runsRegularly(on: day) }
                || [-14, -7, 7, 14].count { hasService(on: day + $0) } >= 3
        }
    }

    private func timed(_ stops: [DraftStop]) throws -> [(stop: DraftStop, offset: Int32)] {
        var seconds = 0.0
        return try zip([stops[0]] + stops, stops).enumerated().map { index, hop in
            guard index == 0 || hop.0.id != hop.1.id else {
                throw TransitError(.invalidInput, "\(hop.1.name ?? hop.1.id.string) follows itself")
            }
            if let from = hop.0.position, let to = hop.1.position { seconds += from.distance(to: to) / metersPerSecond }
            guard seconds < Double(2 * Gregorian.secondsPerDay) else {
                throw TransitError(
                    .invalidInput, "a trip would take over two days", advice: "Check the positions and the speed.")
            }
            return (hop.1, Int32(seconds.rounded()))
        }
    }

    /// A new route is of the agency that runs most of its mode, in the feed of its first stop that is in one.
    private func route(among all: [DraftRoute], serving sites: [StopSite], in network: DraftNetwork) throws
        -> DraftRoute
    {
        let home = sites.flatMap(\.feeds).first { feed in all.contains { $0.feed.key == feed } }
        let candidates = all.filter { home == nil || $0.feed.key == home }
        if let known = candidates.first(where: { $0.isNamed(name) && (self.mode == nil || $0.row.mode == self.mode) }) {
            network.onNote("adds its trips to the route \(known.row.name) that is there")
            return known
        }
        let mode = self.mode ?? .bus
        let agencies = candidates.grouped { [$0.row.feed, $0.row.agencyID] }
        func weight(_ routes: [DraftRoute]) -> (Int, Int) { (routes.count { $0.row.mode == mode }, routes.count) }
        guard let model = agencies.max(by: { weight($0) < weight($1) })?[0] else {
            throw TransitError(
                .notFound, "there is no route whose agency could run it", advice: "Name another \"agency\".")
        }
        var row = Route(feed: model.row.feed, id: name, name: name)
        (row.shortName, row.mode, row.agencyID, row.agencyName) = (name, mode, model.row.agencyID, model.row.agencyName)
        row.type = [0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 200, 1100, 1500, 1700].first { Mode(routeType: $0) == mode }
        row.id = try network.draft(of: model.feed).addRoute(row).string
        network.addedRoutes.append(DraftRoute(feed: model.feed, row: row))
        return DraftRoute(feed: model.feed, row: row)
    }
}
