import TransitModel
import TransitStore

/// The routes, modes and direction that a query asks for.
package struct TripFilter: Sendable {
    /// Nil means any route.
    var routeKeys: Set<RouteKey>?
    private var modes: [Mode] = []
    package internal(set) var direction: Int?
    /// What saved names ask for at their stops. A trip there has to fit one of the choices as well.
    var choicesByStop: [StopKey: [StopChoice]] = [:]

    /// Allows every trip.
    package init() {}

    package init(routeKeys: Set<RouteKey>) {
        self.routeKeys = routeKeys
    }

    package init(
        agencies: [String] = [], routes: [String] = [], modes: [Mode] = [], direction: Int? = nil, in scope: FeedScope,
        of schedule: Schedule
    ) throws {
        try QueryLimits.validate(direction: direction)
        self.modes = try modes.map { try Mode(parsing: $0.rawValue) }
        self.direction = direction
        let finder = RouteFinder(schedule)
        if !routes.isEmpty {
            routeKeys = Set(try routes.flatMap { try finder.routes(named: $0, in: scope) }.map(\.key))
        }
        guard !agencies.isEmpty else { return }
        let run = Set(try agencies.flatMap { try finder.routes(ofAgency: $0, in: scope.feeds) }.map(\.key))
        routeKeys = routeKeys?.intersection(run) ?? run
    }

    package var narrowsRoutes: Bool { routeKeys != nil || !modes.isEmpty }

    /// Nil is a route that the feed does not define.
    package func allows(_ route: StoredRoute?) -> Bool {
        if let routeKeys, route.map({ routeKeys.contains($0.key) }) != true { return false }
        return modes.isEmpty || modes.contains(route?.row.mode ?? .other)
    }

    package func allows(direction tripDirection: Int?) -> Bool {
        direction == nil || direction == tripDirection
    }

    /// The routes and the direction that one typed stop asks for. Nil means any.
    struct StopChoice: Sendable {
        var routeKeys: Set<RouteKey>?
        var direction: Int?

        func allows(_ route: StoredRoute?) -> Bool {
            guard let routeKeys else { return true }
            return route.map { routeKeys.contains($0.key) } ?? false
        }
    }

    /// Adds the routes and the direction that were saved with any `@name` among the stops of a query.
    ///
    /// Each name's hold only at its own stops. Routes or a direction that the query gives take their place.
    package func narrowed(bySavedAmong texts: [String], in scope: FeedScope, of schedule: Schedule) throws -> TripFilter
    {
        let saved = try texts.map(SavedStops(schedule).row(typed:))
        guard saved.contains(where: { $0?.routes != nil || $0?.directionID != nil }) else { return self }

        var narrowed = self
        var choices: [StopChoice] = []
        for (text, row) in zip(texts, saved) {
            let stops = try StopFinder(schedule).stops(named: text, in: scope, servedBy: self)
            let choice = StopChoice(
                routeKeys: try routeKeys ?? row.flatMap { try Self.routeKeys(savedWith: $0, at: stops, in: schedule) },
                direction: direction ?? row?.directionID)
            choices.append(choice)
            for stop in try schedule.stops.withPlatforms(stops) {
                narrowed.choicesByStop[stop.key, default: []].append(choice)
            }
        }
        // This much holds at every stop.
        if choices.allSatisfy({ $0.routeKeys != nil }) {
            narrowed.routeKeys = Set(choices.compactMap(\.routeKeys).joined())
        }
        narrowed.direction = Self.sharedDirection(of: choices)
        return narrowed
    }

    package func allows(_ route: StoredRoute?, at stop: StopKey?) -> Bool {
        allows(route) && (choices(at: stop)?.contains { $0.allows(route) } ?? true)
    }

    package func allows(_ route: StoredRoute?, direction tripDirection: Int?, at stop: StopKey?) -> Bool {
        let wanted = direction(on: route, at: stop)
        return allows(route, at: stop) && (wanted == nil || wanted == tripDirection)
    }

    /// The direction asked for on one route at one stop. Nil means both.
    func direction(on route: StoredRoute?, at stop: StopKey?) -> Int? {
        guard let choices = choices(at: stop) else { return direction }
        return Self.sharedDirection(of: choices.filter { $0.allows(route) })
    }

    private func choices(at stop: StopKey?) -> [StopChoice]? {
        stop.flatMap { choicesByStop[$0] }
    }

    private static func sharedDirection(of choices: [StopChoice]) -> Int? {
        let first = choices.first?.direction
        return choices.allSatisfy { $0.direction == first } ? first : nil
    }

    private static func routeKeys(savedWith saved: SavedStop, at stops: [StoredStop], in schedule: Schedule) throws
        -> Set<RouteKey>?
    {
        guard let names = saved.routes else { return nil }
        let routes = try SavedStops(schedule).routes(named: names, inFeedsOf: stops)
        guard !routes.isEmpty else {
            throw TransitError(
                .notFound, "@\(saved.name) was saved with route \(names.shortList), which its feed no longer has",
                advice: "Save it again: \(action: .saveStop(name: saved.name, stop: nil))")
        }
        return Set(routes.map(\.key))
    }
}
