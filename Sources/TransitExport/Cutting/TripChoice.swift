import TransitModel
import TransitQuery
import TransitStore

/// A filter with its names and dates looked up in some feeds.
struct TripChoice {
    /// What the filter names, in words, with the routes that it stands for.
    typealias Named = (subject: String, routes: [StoredRoute])

    /// With fixed dates.
    let filter: FeedFilter
    /// Nil means any route.
    let routes: Set<RouteKey>?
    /// A trip has to call in each.
    let regions: [any CutRegion]
    let namedAgencies: [Named]
    let namedRoutes: [Named]

    /// Each name has to be known in one of the feeds. A date such as today is read in the first.
    init(_ given: FeedFilter, in feeds: [StoredFeed], of schedule: Schedule) throws {
        var filter = given
        func fixed(_ day: Day) throws -> Day { .date(try schedule.date(of: day, for: feeds[0])) }
        filter.firstDate = try given.firstDate.map(fixed)
        filter.lastDate = try given.lastDate.map(fixed)
        try filter.validate()
        self.filter = filter
        let regions: [(any CutRegion)?] = [filter.box, filter.areas.isEmpty ? nil : AreaRegion(filter.areas)]
        self.regions = regions.compactMap { $0 }
        let ofAgencies = try filter.agencies.map { try RouteFinder(schedule).routes(ofAgency: $0, in: feeds) }
        let ofNames = try filter.routes.flatMap { try Self.routes(named: $0, in: feeds, of: schedule) }
        routes = try Self.routes(
            passing: filter, ofAgencies: ofAgencies.flatMap { $0 }, ofNames: ofNames, in: feeds, of: schedule)
        namedAgencies = zip(filter.agencies, ofAgencies).map { ("agency \"\($0)\"", $1) }
        namedRoutes = ofNames.grouped { $0.row.name }.map { ("route \"\($0[0].row.name)\"", $0) }
    }

    var hasDates: Bool { filter.firstDate != nil || filter.lastDate != nil }

    var dates: ClosedRange<CivilDate> {
        let first = filter.firstDate?.fixedDate ?? CivilDate(dayNumber: .min)
        return first...(filter.lastDate?.fixedDate ?? CivilDate(dayNumber: .max))
    }

    /// The error for when no trip is left, which names the test that is most likely at fault.
    func nothingLeft(in feeds: [StoredFeed], of schedule: Schedule, isAnyTripInRegions: Bool) throws -> TransitError {
        let subject = routes == nil ? "no trip" : "no trip of those routes"
        let place = regions.map { " in the \($0.noun)" }.joined(separator: " and")
        if !regions.isEmpty, !isAnyTripInRegions {
            let extents = try feeds.compactMap { feed in
                try schedule.tables.feeds.details(of: feed.key).bounds.map {
                    "The stops of \"\(feed.name)\" lie in \($0.south),\($0.west),\($0.north),\($0.east)."
                }
            }
            return TransitError(.notFound, "\(subject) calls\(place)", advice: extents + regions.map { $0.advice })
        }
        guard hasDates else {
            return TransitError(
                .notFound, "\(subject) has stop times", advice: "List the routes: \(action: .listRoutes)")
        }
        let span = [
            filter.firstDate.map { _ in "from \(dates.lowerBound)" },
            filter.lastDate.map { _ in "until \(dates.upperBound)" },
        ]
        let spans = feeds.map { feed in
            feed.serviceDates.map { "The feed \"\(feed.name)\" runs from \($0.lowerBound) to \($0.upperBound)." }
                ?? "The feed \"\(feed.name)\" never runs."
        }
        return TransitError(
            .notFound, "\(subject) runs\(place) \(span.compactMap { $0 }.joined(separator: " "))", advice: spans)
    }

    private static func routes(
        passing filter: FeedFilter, ofAgencies: [StoredRoute], ofNames: [StoredRoute], in feeds: [StoredFeed],
        of schedule: Schedule
    ) throws -> Set<RouteKey>? {
        guard !(filter.agencies.isEmpty && filter.routes.isEmpty && filter.modes.isEmpty) else { return nil }
        let (run, named) = (Set(ofAgencies.map(\.key)), Set(ofNames.map(\.key)))
        let routes = try feeds.flatMap { try schedule.routes.all(among: $0.keys) }.filter {
            (filter.agencies.isEmpty || run.contains($0.key)) && (filter.routes.isEmpty || named.contains($0.key))
        }
        let modes = try filter.modes.map { try Mode(parsing: $0.rawValue) }
        let chosen = routes.filter { modes.isEmpty || modes.contains($0.row.mode) }
        guard chosen.isEmpty else { return Set(chosen.map(\.key)) }
        guard !routes.isEmpty else {
            throw TransitError(
                .notFound, filter.routes.isEmpty ? "there is no route to keep" : "no such route is of those agencies",
                advice: "List the routes: \(action: .listRoutes)")
        }
        throw TransitError(
            .notFound, "no route to keep has the mode \(modes.map(\.rawValue).joined(separator: " or "))",
            advice: "The modes to choose from are \(routes.map(\.row.mode.rawValue).uniqued().shortList).")
    }

    private static func routes(named name: String, in feeds: [StoredFeed], of schedule: Schedule) throws
        -> [StoredRoute]
    {
        var failures: [TransitError] = []
        var found: [StoredRoute] = []
        for feed in feeds {
            do {
                found += try RouteFinder(schedule).routes(named: name, in: FeedScope(feed))
            } catch let error as TransitError where error.code == .notFound {
                failures.append(error)
            }
        }
        if found.isEmpty, let failure = failures.first { throw failure }
        return found
    }
}
