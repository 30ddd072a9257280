import TransitModel
import TransitStore

/// Finds the routes that a user means, and those that serve a stop.
package struct RouteFinder {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The text is tried as a `route_id`, as a short or long name in any case, and only then as several of those with
    /// commas between them. A route's number will do for its name. Never empty.
    package func routes(named text: String, in scope: FeedScope) throws -> [StoredRoute] {
        let whole = try routes(withIDOrName: text, in: scope)
        guard whole.isEmpty else { return whole }
        let parts = Self.parts(of: text)
        let found = try parts.map { part in
            let named = try routes(withIDOrName: part, in: scope)
            return try named.isEmpty ? routes(numbered: part, in: scope) : named
        }
        guard found.contains(where: { !$0.isEmpty }) else { throw try notFound(text, in: scope) }
        if let unknown = found.firstIndex(where: \.isEmpty) { throw try notFound(parts[unknown], in: scope) }
        return found.joined().uniqued(by: \.key)
    }

    /// The names in a text that lists several.
    package static func parts(of text: String) -> [String] {
        text.split(separator: ",").map { $0.split(separator: " ").joined(separator: " ") }
    }

    package func withRoutes(_ stop: StoredStop) throws -> ServedStop {
        ServedStop(stop: stop.row, routes: try routes(at: [stop]).inListOrder.map(\.row))
    }

    private func routes(withIDOrName text: String, in scope: FeedScope) throws -> [StoredRoute] {
        let byID = try scope.find(typedID: text, with: schedule.routes.withID)
        let wanted = text.lowercased()
        guard !byID.contains(where: { $0.row.name.lowercased() == wanted }) else { return byID }
        let byName = try schedule.tables.routes.names(among: scope.keys)
            .filter { $0.names.contains { $0.lowercased() == wanted } }.map { try schedule.routes[$0.key] }
        if let route = byID.first {
            // Many feeds number their routes in order, whatever the vehicles show. A script's id has to hold.
            if let namesake = byName.first, !byName.contains(where: { $0.key == route.key }) {
                schedule.settings.onNote(
                    "\"\(text)\" is the id of route \(route.row.label); route \(text) has the id \"\(namesake.row.id)\""
                )
            }
            return byID
        }
        guard byName.isEmpty, schedule.translations != nil else { return byName }
        return try schedule.routes.all(among: scope.keys).filter { route in
            [route.row.shortName, route.row.longName].contains { $0?.lowercased() == wanted }
        }
    }

    /// Those whose number is the text, or ends in it: "24" for "Bus 24". None where there is a "Tram 24" too.
    private func routes(numbered text: String, in scope: FeedScope) throws -> [StoredRoute] {
        let typed = NameFolding.words(in: text)
        // A question that goes through the feeds one by one must not guess in one at what is a name in another.
        guard !schedule.settings.matchesNamesExactly, typed.count(where: \.hasDigit) == 1,
            try routes(withIDOrName: text, in: schedule.feeds.scope(named: nil)).isEmpty
        else { return [] }
        let wanted = typed.joined()
        let numbered = try schedule.routes.all(among: scope.keys)
            .map { (route: $0, words: NameFolding.words(in: $0.row.number ?? "")) }
            .filter { $0.words.count(where: \.hasDigit) == 1 }
        let whole = numbered.filter { $0.words.joined() == wanted }
        guard whole.isEmpty else { return whole.map(\.route) }
        let ending = numbered.filter { $0.words.last == wanted }
        guard let first = ending.first, ending.allSatisfy({ $0.words == first.words }) else { return [] }
        schedule.settings.onNote("using route \(first.route.row.label) for \"\(text)\"")
        return ending.map(\.route)
    }

    private func notFound(_ text: String, in scope: FeedScope) throws -> TransitError {
        let all = try schedule.tables.routes.names(among: scope.keys)
        let words = NameFolding.words(in: text)
        let similar = all.filter { !words.isEmpty && $0.names.contains { Self.name($0, hasWordsBeginning: words) } }
        let offers = try Candidates.lines(for: similar) { describe(try schedule.routes[$0.key]) }
        return TransitError(
            .notFound, "no route has the id or name \"\(text)\"",
            advice: similar.isEmpty
                ? ["List the routes: \(action: .listRoutes)"] : ["Did you mean one of these?"] + offers)
    }

    /// The routes that call at any of the stops or their platforms, each once.
    package func routes(at stops: [StoredStop]) throws -> [StoredRoute] {
        try schedule.stops.withPlatforms(stops).flatMap { try schedule.patterns.calls(atStop: $0.key) }
            .compactMap(\.pattern.route).uniqued(by: \.key)
    }

    private static func name(_ name: String, hasWordsBeginning beginnings: [String]) -> Bool {
        let words = NameFolding.words(in: name)
        return beginnings.allSatisfy { beginning in words.contains { $0.hasPrefix(beginning) } }
    }

    private func describe(_ route: StoredRoute) -> String {
        [schedule.feeds.qualified(route.row.id, feed: route.row.feed), route.row.shortName, route.row.longName]
            .compactMap { $0 }.joined(separator: "  ")
    }

    /// The text is tried as an `agency_id`, then as a name in any case and with any accents.
    package func routes(ofAgency text: String, in feeds: [StoredFeed]) throws -> [StoredRoute] {
        let all = try feeds.flatMap { feed in
            try schedule.tables.feeds.agencies(of: feed.key).map { (feed: feed, row: $0) }
        }
        let byID = all.filter { feed, row in row.id.map { [$0, "\(feed.name):\($0)"].contains(text) } ?? false }
        let words = NameFolding.words(in: text)
        let found = byID.isEmpty ? all.filter { $0.row.name.map { NameFolding.words(in: $0) } == words } : byID
        guard !found.isEmpty else {
            let offers = Candidates.lines(for: all) {
                [$0.row.id, $0.row.name].compactMap { $0 }.joined(separator: "  ")
            }
            throw TransitError(
                .notFound, "no agency has the id or name \"\(text)\"",
                advice: all.isEmpty ? ["The feed lists no agency."] : ["The agencies are:"] + offers)
        }
        return try found.flatMap { feed, agency in
            let ids = all.filter { $0.feed.key == feed.key }.map(\.row.id)
            // A route that names no agency, or an unknown one, is the first agency's.
            return try schedule.routes.all(among: feed.keys)
                .filter { (ids.contains($0.row.agencyID) ? $0.row.agencyID : ids[0]) == agency.id }
        }
    }
}

extension [StoredRoute] {
    /// By feed, then as the feed asks, then by name with 9 before 10.
    package var inListOrder: [StoredRoute] {
        sorted(
            byKey: { route in
                (
                    ExactText(route.row.feed), route.sortOrder ?? .max, NaturalText(route.row.name),
                    ExactText(route.row.id)
                )
            }, using: <)
    }

    /// Their names, for a message.
    package var nameList: String {
        inListOrder.map(\.row.label).uniqued().listWithinALine
    }
}

extension Route {
    /// What riders call it.
    package var label: String { number ?? name }

    /// Its short name, or else any number that leads its long one, as in "14: Harbour" and "Line 14 Harbour".
    fileprivate var number: String? {
        guard shortName == nil, let longName else { return shortName }
        let words = longName.split { $0.isWhitespace || ":：(（".contains($0) }.prefix(2)
        return words.first(where: \.hasDigit).map { String(longName[..<$0.endIndex]) }
    }
}

extension StringProtocol {
    fileprivate var hasDigit: Bool { unicodeScalars.contains { $0.properties.numericType == .decimal } }
}
