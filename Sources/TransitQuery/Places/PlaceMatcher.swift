import TransitModel
import TransitStore

/// Finds all that some text may mean: names, addresses and corners, with or without words that say where they are.
struct PlaceMatcher {
    struct Matches {
        /// Best first.
        var all: [PlaceMatch] = []
        /// False where so many names have the words that the longer ones were left out.
        var isComplete: Bool = true

        /// Those that are good enough to take.
        var convincing: [PlaceMatch] { all.filter(\.fit.isConvincing) }
    }

    private typealias Hit = PlaceNameSearch.Hit

    static let usualHits: Int = 100
    /// Streets that pass within this many metres meet, as they do at a roundabout.
    private static let widthOfAJunction: Double = 40
    /// A place belongs to a feed that has a stop within this many metres. None is stored that is further from all.
    private static let reachOfAFeed: Double = 4500

    private let search: PlaceNameSearch
    private let schedule: Schedule

    private var typed: TypedName { search.typed }

    /// The caller has made sure that places are stored.
    static func matches(
        for typed: TypedName, depth: PlaceNameSearch.Depth, mostHits: Int = usualHits, in scope: FeedScope,
        of schedule: Schedule
    ) throws -> Matches {
        var found = Matches()
        guard typed.words.count <= TypedName.mostWords else { return found }
        let forms = depth == .wholeWords ? [typed] : [typed, typed.withoutPostalWords].compactMap { $0 }
        for typed in forms where !found.all.contains(where: \.isSure) {
            let search = try PlaceNameSearch(typed, depth: depth, mostHits: mostHits, in: schedule)
            found.all +=
                try depth == .wholeWords
                ? search.hits(for: typed.words.indices, among: nil).map { PlaceMatch($0) }
                : PlaceMatcher(search: search, schedule: schedule).matches()
            found.isComplete = found.isComplete && search.isComplete
        }
        if schedule.settings.matchesNamesExactly {
            found.all.removeAll { !$0.fit.isLiteral || $0.missingNumber != nil }
        }
        if try scope.feeds.count < schedule.feeds.scope(named: nil).feeds.count {
            found.all = try found.all.filter { match in
                // A small box mostly settles it, and has few stops to read.
                let boxes = [QueryLimits.defaultRadius, reachOfAFeed].flatMap {
                    BoundingBox(around: match.place.coordinate, radius: $0).parts
                }
                return try boxes.contains {
                    try !schedule.tables.stopBoxes.keys(around: $0, among: scope.keys).isEmpty
                }
            }
        }
        found.all = found.all.sorted(byKey: \.rank, using: <).uniqued { [$0.place.name, $0.place.positionText] }
        return found
    }

    /// Ever more words from either end are taken for a town, a street or a kind, until the rest fit something.
    private func matches() throws -> [PlaceMatch] {
        let count = typed.words.count
        var matches = try matches(for: 0..<count, among: nil, context: 0..<0)
        for length in stride(from: 1, to: count, by: 1) {
            guard !matches.contains(where: { $0.fit.isConvincing && $0.fit.looseness < NameFit.Cost.description })
            else { break }
            let earlier = matches.count
            for (context, rest) in [(count - length..<count, 0..<count - length), (0..<length, length..<count)] {
                guard typed.words[rest].contains(where: \.role.tellsPlacesApart),
                    let names = try search.names(withContext: context)
                else { continue }
                matches += try self.matches(for: rest, among: names, context: context).map { match in
                    var match = match
                    match.fit.looseness += NameFit.Cost.description
                    return match
                }
            }
            let isSettled = matches[earlier...].contains {
                $0.fit.isConvincing && $0.fit.looseness == NameFit.Cost.description && $0.missingNumber == nil
            }
            if isSettled { break }
        }
        return matches
    }

    private func matches(for positions: Range<Int>, among names: PlaceNameSet?, context: Range<Int>) throws
        -> [PlaceMatch]
    {
        try schedule.checkCancellation()
        var matches = try search.hits(for: positions, among: names).map { PlaceMatch($0) }
        for reading in typed.addressReadings(of: positions) {
            for street in try search.hits(for: reading.street, among: names, onlyStreets: true) {
                matches += try addresses(on: street, for: reading, context: context)
            }
        }
        guard typed.namesACorner || !matches.contains(where: \.isSure) else { return matches }
        for (first, second) in typed.cornerReadings(of: positions) {
            let streets = try closestStreets(for: first, among: names)
            if !streets.isEmpty { matches += try corners(of: streets, with: closestStreets(for: second, among: nil)) }
        }
        return matches
    }

    private func addresses(on street: Hit, for reading: AddressReading, context: Range<Int>) throws -> [PlaceMatch] {
        // A street that goes by a number is not meant without it.
        guard !street.fit.missingWords.contains(where: \.hasDigits) else { return [] }
        let words = typed.folded[reading.number]
        let houses = houses(try schedule.tables.places.houses(of: street.key), in: context)
        let (found, isExact, gap) = HouseNumber(folded: words).nearest(among: houses)
        guard isExact || reading.isPlainNumber else { return [] }
        var match = PlaceMatch(street)
        let isByBlock = words.allSatisfy { $0.utf8.contains(where: \.isDigit) }
        match.missingNumber = isExact ? nil : words.joined(separator: isByBlock ? "-" : " ")
        match.numberGap = gap
        guard !found.isEmpty else { return [match] }
        return found.map { house in
            let parts = [street.place.name, house.number]
            let name = (reading.number.lowerBound < reading.street.lowerBound ? parts.reversed() : parts).joined(
                separator: " ")
            let place = Place(
                name: name, kind: .address, context: house.locality.context(), coordinate: house.point.coordinate)
            return PlaceMatch(
                place: place, fit: match.fit, town: house.locality.town, missingNumber: match.missingNumber,
                numberGap: gap)
        }
    }

    /// A long street runs through several towns, each of which may have the same numbers.
    private func houses(_ houses: [House], in context: Range<Int>) -> [House] {
        guard !context.isEmpty else { return houses }
        let wanted = typed.words[context].filter { $0.role != .link }
        let fitting = houses.map(\.locality).uniqued().filter { locality in
            let words = locality.texts.flatMap(NameFolding.words).map { Word($0) }
            return wanted.allSatisfy { word in words.contains { word.isSame(as: $0) || word.begins($0) } }
        }
        return fitting.isEmpty ? houses : houses.filter { fitting.contains($0.locality) }
    }

    /// Those whose names fit about as well as any.
    private func closestStreets(for positions: Range<Int>, among names: PlaceNameSet?) throws -> [Hit] {
        let hits = try search.hits(for: positions, among: names, onlyStreets: true).filter(\.fit.isConvincing)
        return hits.filter { $0.fit.looseness <= hits[0].fit.looseness + NameFit.Cost.partOfAWord }
    }

    private func corners(of streets: [Hit], with others: [Hit]) throws -> [PlaceMatch] {
        var pointsOfStreet: [PlaceKey: [StreetPoint]] = [:]
        func points(of street: Hit) throws -> [StreetPoint] {
            let points = try pointsOfStreet[street.key] ?? Array(schedule.tables.places.lines(of: street.key).joined())
            pointsOfStreet[street.key] = points
            return points
        }
        var corners: [PlaceMatch] = []
        for street in streets {
            for other in others where other.place.name != street.place.name && Self.mayMeet(street.place, other.place) {
                try schedule.checkCancellation()
                corners += try Self.meetings(of: points(of: street), points(of: other)).map { point in
                    // The district at the middle of a long street may not be that at its corner.
                    let nearer = [street.place, other.place].min {
                        $0.point.coordinate.distance(to: point) < $1.point.coordinate.distance(to: point)
                    }
                    let place = Place(
                        name: "\(street.place.name) & \(other.place.name)", kind: .corner,
                        context: nearer?.locality.context(), coordinate: point)
                    return PlaceMatch(
                        place: place, fit: street.fit.joined(with: other.fit),
                        prominence: min(street.place.prominence, other.place.prominence),
                        town: nearer?.locality.town ?? "")
                }
            }
        }
        return corners
    }

    private static func mayMeet(_ street: StoredPlace, _ other: StoredPlace) -> Bool {
        street.point.coordinate.distance(to: other.point.coordinate) <= Double(street.radius + other.radius)
            + widthOfAJunction
    }

    /// A point for each junction: a node that the streets share, or failing that, one that is close to the other's.
    private static func meetings(of points: [StreetPoint], _ others: [StreetPoint]) -> [Coordinate] {
        var meetings = points.filter(Set(others).contains).map(\.coordinate)
        if meetings.isEmpty {
            var grid = NeighbourGrid(others.indices, radius: widthOfAJunction) { others[$0].coordinate }
            meetings = points.lazy.map(\.coordinate).first { !grid.take(near: $0).isEmpty }.map { [$0] } ?? []
        }
        return meetings.reduce(into: []) { apart, point in
            if apart.allSatisfy({ $0.distance(to: point) > PlaceMatch.sameSpot }) { apart.append(point) }
        }
    }
}

extension NameFit {
    /// The fit of two names, each to its own words.
    fileprivate func joined(with other: NameFit) -> NameFit {
        var fit = self
        fit.looseness += other.looseness
        fit.untyped.formUnion(other.untyped)
        fit.missingWords += other.missingWords
        fit.rewordings += other.rewordings
        fit.isLiteral = isLiteral && other.isLiteral
        return fit
    }
}
