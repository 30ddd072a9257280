import TransitModel
import TransitStore

/// Judges whether typed words that a stop's name lacks are true of that stop all the same.
final class WordEvidence {
    /// From the weakest to the strongest.
    enum Support: Comparable {
        /// It makes another place's name: a number, "north", or a town far away.
        case contradicted
        /// The feed says nothing of it.
        case unknown
        /// A kind of place, such as "market", that the stop may be at.
        case landmark
        /// A word that feeds often leave out, such as "square".
        case usual
        /// A stop next to it has the word in its name.
        case nearby
        /// It names an agency, a route or a mode that calls there.
        case proven
    }

    /// An agency, with the words that people may know it and its town by.
    private struct Operator {
        let feed: FeedKey
        let name: String?
        let nameWords: [String]
        let urlWords: [String]

        /// A town's name often begins an adjective in the agency's, or is run into its web address.
        func isKnown(by word: String) -> Bool {
            guard word.utf8.count >= 5 else {
                return nameWords.contains(word) || (word.utf8.count > 2 && urlWords.contains(word))
            }
            return nameWords.contains { $0.utf8.starts(with: word.utf8) }
                || urlWords.contains { $0.utf8.contains(run: word.utf8) }
        }
    }

    /// In metres.
    static let widthOfATown: Double = 30_000
    /// How many stops that have a word in their names show where it is used.
    private static let mostUses: Int = 300

    private let typed: TypedName
    private let scope: FeedScope
    private let schedule: Schedule
    private let operators: [Operator]
    private var usesByPosition: [Int: StopGroup] = [:]

    init(typed: TypedName, scope: FeedScope, schedule: Schedule) throws {
        self.typed = typed
        self.scope = scope
        self.schedule = schedule
        operators = try scope.feeds.flatMap { feed in
            try schedule.tables.feeds.agencies(of: feed.key).map { agency in
                // A path may be about anything.
                let host = (agency.url ?? "").split(separator: "/").first { $0.contains(".") } ?? ""
                return Operator(
                    feed: feed.key, name: agency.name, nameWords: NameFolding.words(in: agency.name ?? ""),
                    urlWords: NameFolding.words(in: String(host)))
            }
        }
    }

    /// Whether all of a name was typed, but for words such as "station" and the name of the only agency.
    func isWhole(_ fit: NameFit) -> Bool {
        fit.missingWords.allSatisfy { word in
            word.role == .station || (operators.count == 1 && word.isProper && operators[0].nameWords == [word.text])
        }
    }

    /// One for each position.
    func supports(ofWordsAt positions: [Int], for stop: StoredStop, isWholeName: Bool) throws -> [Support] {
        let routes = try RouteFinder(schedule).routes(at: [schedule.stops.station(of: stop)])
        let extraWords = positions.map { typed.folded[$0] }
        // Beside a part of a name, a bare number is more likely a street's than a route's.
        let mayNameRoute = isWholeName || typed.words.contains { $0.role == .station }
        let names = routes.map(\.row.mode.rawValue).uniqued() + (mayNameRoute ? routes.map(\.row.name).uniqued() : [])
        let routeWords = names.map { NameFolding.words(in: $0).filter { Word($0).role != .station } }
            .filter { $0.allSatisfy(extraWords.contains) }.joined()

        return try positions.map { position in
            let word = typed.words[position]
            let known = operators.filter { $0.feed == stop.key.feed && $0.isKnown(by: typed.folded[position]) }
            // The "new" of an agency's name counts only with the "york".
            let namesAgency = known.contains { agency in
                (word.isProper || extraWords.count(where: agency.nameWords.contains) > 1)
                    && routes.contains { $0.row.agencyName == agency.name }
            }
            // A route may be called "Airport", but that is where it goes.
            let namesRoute =
                routeWords.contains(typed.folded[position])
                && (word.meanings.isEmpty || word.hasDigits || word.isLoneLetter)
            if namesAgency || namesRoute { return .proven }
            return try support(ofWordAt: position, for: stop, isInAgencyName: !known.isEmpty)
        }
    }

    private func support(ofWordAt position: Int, for stop: StoredStop, isInAgencyName: Bool) throws -> Support {
        let word = typed.words[position]
        guard !word.hasDigits, !word.isLoneLetter else { return .contradicted }
        switch word.role {
        case .link, .side, .berth, .square: return .usual
        // "Central Elm" may be another town than Elm.
        case .hub: return position > 0 ? .usual : .landmark
        case .landmark: return .landmark
        case .qualifier: return isInAgencyName && position == 0 ? .unknown : .contradicted
        case .station, .street: return .contradicted
        case .name: break
        }
        let uses = try uses(ofWordAt: position)
        if uses.isWithin(StopGroup.widestGap, of: stop) { return .nearby }
        let isOfAnotherTown = !uses.stops.isEmpty && !uses.isWithin(Self.widthOfATown, of: stop)
        if isOfAnotherTown { return .contradicted }
        if isInAgencyName { return .usual }
        let isAnotherStreet = typed.namesACorner || typed.words.dropFirst(position + 1).first?.role == .street
        return isAnotherStreet ? .contradicted : .unknown
    }

    /// The stops that have the word in their names.
    private func uses(ofWordAt position: Int) throws -> StopGroup {
        if let uses = usesByPosition[position] { return uses }
        let names = try NameIndex(schedule: schedule)
            .names(having: [typed.folded[position]], asWholeWords: true, in: scope, limit: Self.mostUses)
        let uses = StopGroup(stops: try names.map { try schedule.stops[$0.stopKey] })
        usesByPosition[position] = uses
        return uses
    }
}
