import TransitModel
import TransitStore

/// Finds the one place that some text means, where no stop fits it as well.
struct PlaceFinder {
    typealias Matches = PlaceMatcher.Matches

    /// A stop within this many metres of a place, whose name has the same words, is that place's stop.
    private static let reachOfItsStop: Double = 500
    /// The middle of a street that reaches further than this many metres may be a long way from where one is going.
    private static let longStreet: Double = 1000
    /// The whole names of some words are among this many of the shortest that have them.
    private static let mostWholeNames: Int = 20
    /// The ranking is only a rough order, so one of this many at its top may be the one that beats all others.
    private static let mostFavourites: Int = 5

    private let text: String
    private let typed: TypedName
    private let scope: FeedScope
    private let schedule: Schedule

    /// Nil where no places are stored, and for text that can only be an id.
    init?(text: String, in scope: FeedScope, of schedule: Schedule) throws {
        guard try schedule.hasPlaces, !TypedName.looksLikeAnID(text) else { return nil }
        self.text = text
        typed = TypedName(address: text[...])
        self.scope = scope
        self.schedule = schedule
    }

    func matches(_ depth: PlaceNameSearch.Depth, mostHits: Int = PlaceMatcher.usualHits) throws -> Matches {
        var found = try PlaceMatcher.matches(for: typed, depth: depth, mostHits: mostHits, in: scope, of: schedule)
        guard found.all.isEmpty, depth == .typos else { return found }
        let parts = text.split(separator: ",").prefix(TypedName.mostWords).map(TypedName.init(address:))
        guard parts.count > 1 else { return found }
        // What follows a comma may be a district, a state or a town that the map does not name, or else another town.
        found = try PlaceMatcher.matches(for: parts[0], depth: .spellings, mostHits: mostHits, in: scope, of: schedule)
        let towns = try towns(of: found.convincing, namedIn: parts.dropFirst())
        for index in found.all.indices {
            let town = found.all[index].town
            found.all[index].fit.looseness += NameFit.Cost.doubtfulWord
            if towns.isEmpty ? !town.isEmpty : !towns.contains(town) { found.all[index].fit.isConvincing = false }
        }
        return found
    }

    /// Only the first part that names a town counts, since a state may be called after another of its towns.
    private func towns(of matches: [PlaceMatch], namedIn parts: ArraySlice<TypedName>) throws -> [String] {
        let towns = matches.map(\.town).uniqued()
        for part in parts where !part.folded.isEmpty {
            let named = towns.filter(part.names(town:))
            guard named.isEmpty else { return named }
            let others = try PlaceMatcher.matches(for: part, depth: .wholeWords, in: scope, of: schedule).all
            if others.contains(where: { $0.fit.isWhole && $0.place.kind.settlement?.isTown == true }) { break }
        }
        return []
    }

    /// The place at a position that a question offered.
    func place(chosenAs id: String) throws -> Place? {
        for depth in [PlaceNameSearch.Depth.spellings, .typos] {
            guard let match = try matches(depth).all.first(where: { $0.place.positionText == id }) else { continue }
            if let caveat = match.caveat { schedule.settings.onNote(caveat) }
            return match.place
        }
        return nil
    }

    /// The places whose whole name or address was typed, where the stops have only longer names. Nil if the stops win.
    func matches(beating stops: NameMatcher.Matches, decided decision: StopGroupChoice.Decision) throws -> Matches? {
        guard !stops.all.contains(where: { $0.fit.looseness == 0 && $0.fit.isWholeButForTown }) else { return nil }
        let stopFit = stops.all[0].fit
        let taken: StopGroup? = if case .taken(let group, _) = decision { group } else { nil }
        // This is every board by a part of a stop's name, which must not wait for a search through the places.
        let isQuick = taken != nil && !typed.mayBeAddress
        var found = try isQuick ? matches(.wholeWords, mostHits: Self.mostWholeNames) : matches(.spellings)
        found.all = found.convincing.filter { match in
            guard match.fit.looseness <= stopFit.looseness, match.missingNumber == nil else { return false }
            guard match.place.kind == .address else { return match.fit.isWhole && match.place.kind != .corner }
            return match.fit.rewordings == 0 && !match.fit.missingWords.contains(where: \.role.tellsPlacesApart)
        }
        if let taken {
            let positions = taken.stops.compactMap(\.row.coordinate)
            let isItsStop = found.all.contains { match in
                guard match.place.kind != .address else { return false }
                // Dams and roads far from a town are named for it, so its stop has to be within it.
                let townReach = match.place.kind.settlement.flatMap { $0.isTown ? $0.reach : nil }
                if !match.isSpot, townReach == nil, match.fit.looseness == stopFit.looseness { return true }
                let reach = Self.reachOfItsStop + max(match.radius, townReach ?? 0)
                return positions.contains { $0.distance(to: match.place.coordinate) <= reach }
            }
            if isItsStop { return nil }
        }
        // A bar may be called "Zoo" or "Central", and is still not what those words mean.
        let isOwnName = typed.words.count > 1 && typed.words.contains(where: \.isProper)
        found.all.removeAll { $0.prominence < .notable && $0.isSpot && $0.place.kind != .address && !isOwnName }
        return found.all.isEmpty ? nil : found
    }

    /// Throws a question where it is close, which offers some stops too. Some of the matches are convincing.
    func winner(among matches: Matches, beside groups: [StopGroup] = []) throws -> Place {
        guard let place = take(from: matches) else { throw try question(about: matches, beside: groups) }
        return place
    }

    /// The place that is clearly meant, which it reports. Nil where it is close.
    func take(from matches: Matches) -> Place? {
        let candidates = matches.convincing
        let winner = candidates.indices.prefix(Self.mostFavourites).first { index in
            candidates.indices.allSatisfy {
                $0 == index || candidates[index].clearlyBeats(candidates[$0], isKind: isKind)
            }
        }.map { candidates[$0] }
        guard let winner, matches.isComplete || standsOut(winner, among: candidates),
            !schedule.settings.matchesNamesExactly || winner.fit.isWhole || candidates.count == 1
        else { return nil }
        schedule.settings.onNote(winner.caveat ?? "using \(winner.description) for \"\(text)\"")
        if winner.place.kind == .street, winner.radius > Self.longStreet, winner.missingNumber == nil {
            schedule.settings.onNote("that is the middle of a long street; a house number or a corner says where on it")
        }
        return winner.place
    }

    /// Offers the stops, and then the places that fit about as well as the best. Some of the matches are convincing.
    func question(about matches: Matches, beside groups: [StopGroup]) throws -> TransitError {
        let candidates = matches.convincing
        let best = candidates[0]
        let close = candidates.filter { match in
            let lacksNumber = best.missingNumber == nil && match.missingNumber != nil
            return match.fit.looseness <= best.fit.looseness + NameFit.Cost.partOfAWord
                && !(lacksNumber && best.clearlyBeats(match, isKind: isKind))
        }
        return try Offer(text: text, groups: groups, places: close, schedule: schedule)
            .question(isComplete: matches.isComplete)
    }

    /// Whether the text is one word for a kind of place, such as "airport".
    private var isKind: Bool { typed.words.count == 1 && !typed.words[0].isProper }

    /// Whether the names that were left out cannot be as good. They are longer, but for those of a crowd of twins.
    private func standsOut(_ winner: PlaceMatch, among candidates: [PlaceMatch]) -> Bool {
        ((winner.isWhole && winner.missingNumber == nil) || winner.fit.isWhole || winner.prominence >= .notable)
            && candidates.count { $0.fit.untyped == winner.fit.untyped } < PlaceMatcher.usualHits
    }
}

extension Schedule {
    var hasPlaces: Bool {
        get throws { try tables.places.totals(in: format)?.placeCount ?? 0 > 0 }
    }

    /// Why a place may not be found. Nil where all streets have theirs, and where none are stored or were expected.
    func hintForMissingPlaces(areExpected: Bool) throws -> String? {
        guard let totals = try tables.places.totals(in: format) else {
            return areExpected ? "addresses and landmarks come with the streets: \(action: .importStreets)" : nil
        }
        guard !totals.coversAllStreets else { return nil }
        return "streets that an earlier release imported have no addresses or landmarks; "
            + "import them all again: \(action: .importStreets)"
    }
}
