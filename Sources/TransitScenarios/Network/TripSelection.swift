import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// The trips that an edit is about: those that pass every test that it gives.
struct TripSelection: Sendable {
    /// What takes the place of one route's selected trips.
    typealias Replacement = (_ selected: [DraftTrip], _ route: DraftRoute, FeedDraft) throws -> [DraftTrip]

    static let keys: [String] = ["route", "mode", "agency", "feed", "direction", "days", "between"]

    let window: TimeWindow?
    private let routes: [String]
    private let modes: [Mode]
    private let agencies: [String]
    private let feed: String?
    private let direction: Int?
    private let weekdays: Int?

    init(_ values: EditValues) throws {
        routes = try values.texts("route")
        modes = try values.list("mode") { node in
            try node.typedText().split { $0 == "," || $0 == " " }.map { try Mode(parsing: String($0)) }
        }.flatMap { $0 }
        agencies = try values.texts("agency")
        feed = try values.text("feed")
        direction = try values.direction()
        weekdays = try values.weekdays()
        window = try values.window()
    }

    /// Without any of these, an edit would be about every route.
    var namesRoutes: Bool { !(routes.isEmpty && modes.isEmpty && agencies.isEmpty && feed == nil) }

    func requireRoutes() throws {
        guard namesRoutes else { throw EditValues.missing("route", as: #""M5", or give a "mode" or an "agency""#) }
    }

    /// Never empty.
    func routes(in network: DraftNetwork) throws -> [DraftRoute] {
        let scope = try network.scope(ofFeed: feed)
        let named = try TransitError.about(key: "route") { try routes.map { try network.routes(named: $0, in: scope) } }
        let run = try TransitError.about(key: "agency") {
            Set(try agencies.flatMap { try network.routes(ofAgency: $0, in: scope) }.map(\.identity))
        }
        let candidates = try routes.isEmpty ? network.routes(in: scope) : named.joined().uniqued(by: \.identity)
        func passes(_ route: DraftRoute) -> Bool {
            (agencies.isEmpty || run.contains(route.identity)) && (modes.isEmpty || modes.contains(route.row.mode))
        }
        guard candidates.contains(where: passes) else {
            let modes = candidates.filter { agencies.isEmpty || run.contains($0.identity) }.map(\.row.mode.rawValue)
            throw TransitError(
                .notFound, "no route fits \(keysOfRoutes.joined(separator: " and "))",
                advice: modes.isEmpty
                    ? "List the routes: \(action: .listRoutes)" : "The modes there are \(modes.uniqued().shortList).")
        }
        // The variants of a line are often routes of one name, but a tram and a bus of one name are seldom both meant.
        for namesakes in named.joined().filter(passes).uniqued(by: \.identity).grouped(by: \.row.name) {
            let kinds = namesakes.map { "\($0.row.mode.rawValue) of \($0.row.agencyName ?? $0.row.feed)" }.uniqued()
            guard kinds.count > 1 else { continue }
            network.onNote("takes every route \(namesakes[0].row.name): \(kinds.shortList)")
        }
        return candidates.filter(passes)
    }

    /// The stops that a name means to these routes.
    func stops(named text: String, on selected: [DraftRoute], in network: DraftNetwork) throws -> StopSet {
        let scope = try network.scope(ofFeed: feed)
        let keys = try selected.flatMap { try network.schedule.routes.withID($0.row.id, among: $0.feed.keys) }.map(
            \.key)
        return try network.stops(
            named: text, in: scope, preferring: namesRoutes ? TripFilter(routeKeys: Set(keys)) : TripFilter())
    }

    /// Replaces the selected trips of some routes, and throws where there are none.
    ///
    /// - Parameters:
    ///   - condition: What `isWanted` asks of a trip, for the error.
    ///   - isWanted: A further test.
    func replace(
        on selected: [DraftRoute], in network: DraftNetwork, that condition: String? = nil,
        where isWanted: (DraftTrip, FeedKey) -> Bool, by replacement: Replacement
    ) throws {
        var hasMatched = false
        for route in selected {
            let draft = try network.draft(of: route.feed)
            var (chosen, others): ([DraftTrip], [DraftTrip]) = ([], [])
            let trips = try draft.trips(ofRoute: route.id)
            for trip in trips {
                try network.schedule.checkCancellation()
                let passes = (direction == nil || trip.direction == direction) && isWanted(trip, route.feed.key)
                let parts: (selected: DraftTrip?, others: [DraftTrip]) =
                    passes ? try split(trip, in: draft) : (nil, [trip])
                chosen += parts.selected.map { [$0] } ?? []
                others += parts.others
            }
            guard !chosen.isEmpty else { continue }
            hasMatched = true
            draft.setTrips(others + (try replacement(chosen, route, draft)), ofRoute: route.id)
        }
        guard hasMatched else { throw noMatch(on: selected, condition: condition) }
    }

    /// A trip may be selected on only some of its days, or for only some runs of its frequencies.
    private func split(_ whole: DraftTrip, in draft: FeedDraft) throws -> (selected: DraftTrip?, others: [DraftTrip]) {
        var (trip, others): (DraftTrip, [DraftTrip]) = (whole, [])
        if let window, !trip.isScheduled || !trip.departures.contains(where: window.holds) { return (nil, [whole]) }
        if let weekdays {
            let calendar = try draft.calendar(ofService: trip.serviceID)
            let (inside, outside) = (calendar.keeping(weekdays: weekdays), calendar.keeping(weekdays: ~weekdays))
            guard inside.firstRunningDay != nil else { return (nil, [whole]) }
            if outside.firstRunningDay != nil {
                others.append(trip)
                others[0].serviceID = try draft.service(with: outside)
                trip.serviceID = try draft.service(with: inside)
            }
        }
        if let window, !trip.departures.allSatisfy(window.holds) {
            var rest = trip
            rest.frequencies = trip.frequencies.flatMap { $0.parts { !window.holds($0) } }
            trip.frequencies = trip.frequencies.flatMap { $0.parts(leaving: window.holds) }
            if !others.isEmpty { rest.id = try draft.newTripID(like: "\(whole.id.string):rest") }
            others.append(rest)
            // The two parts list the same times, which one block cannot have.
            trip.blockID = nil
        }
        // The part that stays as it was keeps the id, and so the rules that name it.
        if !others.isEmpty { trip.id = try draft.newTripID(like: "\(whole.id.string):edited") }
        return (trip, others)
    }

    private var keysOfRoutes: [String] {
        let given = [
            ("route", routes), ("mode", modes.map(\.rawValue)), ("agency", agencies), ("feed", feed.map { [$0] } ?? []),
        ]
        return given.filter { !$1.isEmpty }.map { "\"\($0)\": \"\($1.joined(separator: ","))\"" }
    }

    private func noMatch(on selected: [DraftRoute], condition: String?) -> TransitError {
        let tests: [String?] = [
            direction.map { "has \"direction\": \($0)" }, weekdays.map { _ in "runs on those \"days\"" },
            window.map { "starts \"between\" \($0)" }, condition,
        ]
        let names = selected.map(\.row.name).uniqued().shortList
        let failed = tests.compactMap { $0 }.joined(separator: " and ")
        return TransitError(
            .notFound, "no trip\(namesRoutes ? " of \(names)" : "") \(failed.isEmpty ? "is there to edit" : failed)",
            advice: "Each edit works on the trips that the edits before it have left.")
    }
}

extension TimeWindow {
    /// How many days a time of a service date lies after this window: 1 for 24:30 and a window around 00:30. Nil where
    /// no day has it in the window.
    func daysBefore(_ time: Int) -> Int? {
        let days = (time - seconds.lowerBound).dividedDown(by: Gregorian.secondsPerDay)
        return seconds.contains(time - days * Gregorian.secondsPerDay) ? days : nil
    }

    /// By the clock, on whichever day.
    fileprivate func holds(_ time: Int) -> Bool {
        daysBefore(time) != nil
    }
}
