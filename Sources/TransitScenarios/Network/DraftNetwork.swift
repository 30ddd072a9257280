import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// All feeds as the edits so far have left them. It finds routes and stops by name, the new ones too.
final class DraftNetwork {
    let schedule: Schedule
    /// Hears the end of a sentence about the running edit.
    var onNote: (String) -> Void = { _ in }
    private(set) var drafts: [FeedDraft] = []
    var addedRoutes: [DraftRoute] = []
    var addedStops: [AddedStop] = []

    init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    func draft(of feed: StoredFeed) throws -> FeedDraft {
        if let known = drafts.first(where: { $0.feed.key == feed.key }) { return known }
        drafts.append(try FeedDraft(feed, in: schedule))
        return drafts[drafts.count - 1]
    }

    func scope(ofFeed name: String?) throws -> FeedScope {
        try name.map { name in try TransitError.about(key: "feed") { try schedule.feeds.scope(named: name) } }
            ?? schedule.feeds.scope(named: nil)
    }

    // MARK: Routes

    func routes(in scope: FeedScope) throws -> [DraftRoute] {
        try schedule.routes.all(among: scope.keys).map(route) + addedRoutes.filter { scope.contains($0.feed.key) }
    }

    /// Never empty.
    func routes(named text: String, in scope: FeedScope) throws -> [DraftRoute] {
        if addedRoutes.contains(where: { scope.contains($0.feed.key) && $0.isNamed(text) }) {
            return try routes(in: scope).filter { $0.isNamed(text) }
        }
        return try RouteFinder(schedule).routes(named: text, in: scope).map(route)
    }

    func routes(ofAgency text: String, in scope: FeedScope) throws -> [DraftRoute] {
        let stored = try RouteFinder(schedule).routes(ofAgency: text, in: scope.feeds).map(route)
        return stored
            + addedRoutes.filter { added in
                stored.contains { $0.feed.key == added.feed.key && $0.row.agencyID == added.row.agencyID }
            }
    }

    func route(_ stored: StoredRoute) throws -> DraftRoute {
        DraftRoute(feed: try schedule.feeds.feed(of: stored.key), row: stored.row)
    }

    // MARK: Stops

    /// One that an edit made at a position, by its name or by that position.
    func addedStop(named text: String, in scope: FeedScope) -> AddedStop? {
        addedStops.first { added in
            scope.contains(added.feed) && added.origin == nil
                && (added.stop.name?.lowercased() == text.lowercased()
                    || added.stop.position == Notation.coordinate(text))
        }
    }

    /// All at which trips may call that a name stands for.
    func stops(named text: String, in scope: FeedScope, preferring filter: TripFilter) throws -> StopSet {
        if let added = addedStop(named: text, in: scope) { return StopSet([(added.feed, added.stop.id)]) }
        guard case .stops(let named) = try StopFinder(schedule).whereabouts(of: text, in: scope, preferring: filter)
        else {
            throw TransitError(
                .notFound, "\"\(text)\" is a place, not a stop",
                advice: "Find its stops with: \(action: .listStopsNear)")
        }
        note(taking: named.map(DraftStop.init), for: text)
        let stored = try schedule.stops.withPlatforms(named)
        let added = addedStops.filter { added in stored.contains { $0.key == added.origin } }
        return StopSet(stored.map { ($0.key.feed, ExactText($0.row.id)) } + added.map { ($0.feed, $0.stop.id) })
    }

    /// No answer shows which stops an edit took, so it says, unless their name or their id was typed.
    func note(taking stops: [DraftStop], for text: String) {
        guard !stops.allSatisfy({ $0.name?.lowercased() == text.lowercased() }),
            !stops.contains(where: { $0.id.string == text || $0.stationID.string == text })
        else { return }
        onNote("takes \(stops.map { $0.name ?? $0.id.string }.uniqued().shortList) for \"\(text)\"")
    }
}

/// A stop that an edit has made.
struct AddedStop {
    let feed: FeedKey
    let stop: DraftStop
    /// The station that it is a platform of, or the stop of another feed that it stands for. Nil for a position.
    let origin: StopKey?
}

/// Some stops of any feeds.
struct StopSet {
    private let ids: [FeedKey: Set<ExactText>]

    init(_ stops: [(feed: FeedKey, id: ExactText)]) {
        ids = Dictionary(grouping: stops, by: \.feed).mapValues { Set($0.map(\.id)) }
    }

    func has(_ call: DraftCall, in feed: FeedKey) -> Bool {
        call.stop.flatMap { ids[feed]?.contains($0.id) } ?? false
    }

    /// The stored routes that call at them.
    func routes(in schedule: Schedule) throws -> [StoredRoute] {
        let stops = try ids.flatMap { feed, ids in
            try ids.flatMap { try schedule.stops.withID($0.string, among: feed.rows) }
        }
        return try RouteFinder(schedule).routes(at: stops)
    }
}

/// A route that is stored, or that an edit has made.
struct DraftRoute {
    let feed: StoredFeed
    let row: Route

    var id: ExactText { ExactText(row.id) }
    var identity: [ExactText] { [ExactText(row.feed), id] }

    func isNamed(_ text: String) -> Bool {
        row.name.lowercased() == text.lowercased()
    }
}

extension FeedScope {
    func contains(_ feed: FeedKey) -> Bool {
        feeds.contains { $0.key == feed }
    }
}
