import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// Makes vehicles faster or slower between stops. Trips start when they did, and wait as long at each stop.
struct SpeedEdit: Edit {
    /// From one station straight to the next.
    private struct Hop: Hashable {
        let feed: FeedKey
        let stations: [ExactText?]

        init(of trip: DraftTrip, from position: Int, in feed: FeedKey) {
            self.feed = feed
            stations = trip.calls[position...position + 1].map { $0.stop?.stationID }
        }
    }

    static let name: String = "speed"
    static let keys: [String] = TripSelection.keys + ["factor", "from", "to"]
    /// No trip is made longer, so that edits upon edits cannot overflow its times.
    private static let longestTrip: Double = 30 * 86_400
    /// In metres. The stop for the way back often has another name.
    private static let acrossTheStreet: Double = 100

    private let selection: TripSelection
    private let factor: Double
    private let ends: (from: String, to: String)?

    init(_ values: EditValues) throws {
        selection = try TripSelection(values)
        guard let factor = try values.number("factor", in: 0.1...10) else {
            throw EditValues.missing("factor", as: "1.25")
        }
        self.factor = factor
        switch try (values.text("from"), values.text("to")) {
        case (let from?, let to?): ends = (from, to)
        case (nil, nil): ends = nil
        case (let from, _): throw EditValues.missing(from == nil ? "from" : "to", as: "\"Main Street\"")
        }
        if ends == nil { try selection.requireRoutes() }
    }

    func apply(to network: DraftNetwork) throws {
        let routes = try selection.routes(in: network)
        let section = try ends.map { try hops(from: $0.from, to: $0.to, on: routes, in: network) }
        func holds(on trip: DraftTrip, from position: Int, in feed: FeedKey) -> Bool {
            section?.contains(Hop(of: trip, from: position, in: feed)) ?? true
        }
        var breaks = BlockBreaks()
        try selection.replace(
            on: routes, in: network, that: ends.map { "runs between \"\($0.from)\" and \"\($0.to)\"" }
        ) {
            trip, feed in
            trip.isScheduled && trip.calls.indices.dropLast().contains { holds(on: trip, from: $0, in: feed) }
        } by: { trips, route, _ in
            try trips.map { old in
                let trip = try retimed(old) { holds(on: old, from: $0, in: route.feed.key) }
                if factor < 1 { breaks.add(slowed: trip, in: route.feed.key) }
                return trip
            }
        }
        try breaks.apply(to: network)
    }

    /// The saving adds up unrounded, so that short hops lose nothing.
    private func retimed(_ old: DraftTrip, onHopsFrom holds: (Int) -> Bool) throws -> DraftTrip {
        var (trip, saved) = (old, 0.0)
        guard Double(old.arrival - old.start) / min(factor, 1) < Self.longestTrip else {
            throw TransitError(.invalidInput, "\"factor\": trip \(old.id.string) would take more than 30 days")
        }
        for position in old.calls.indices.dropFirst() {
            let seconds = Double(max(0, old.timing.arrivals[position] - old.timing.departures[position - 1]))
            if holds(position - 1) { saved += seconds - seconds / factor }
            trip.timing.arrivals[position] -= Int32(saved.rounded())
            trip.timing.departures[position] -= Int32(saved.rounded())
        }
        if ends != nil { trip.spellsOutTimes = true }
        return trip
    }

    /// The ways between two stops in both directions, which trips that go only a part of the way share.
    private func hops(from: String, to: String, on routes: [DraftRoute], in network: DraftNetwork) throws -> Set<Hop> {
        let ends = try [("from", from), ("to", to)].map { key, name in
            try TransitError.about(key: key) { try selection.stops(named: name, on: routes, in: network) }
        }
        let ways = try routes.map { route in
            let trips = try network.draft(of: route.feed).trips(ofRoute: route.id)
            return (feed: route.feed.key, trips: trips.uniqued { $0.calls.map { $0.stop?.id } })
        }
        let positions = ends.map { end in
            ways.flatMap { feed, trips in
                trips.flatMap(\.calls).compactMap { end.has($0, in: feed) ? $0.stop?.position : nil }
            }.uniqued()
        }
        var hops: Set<Hop> = []
        for (feed, trips) in ways {
            for trip in trips {
                let named = trip.calls.map { call in ends.firstIndex { $0.has(call, in: feed) } }
                let visits = Self.visits(of: trip, named: named, toEndsAt: positions)
                let spans = zip(visits, visits.dropFirst()).filter { $0.end != $1.end }.map {
                    $0.position..<$1.position
                }
                // A circle joins the two the long way round as well.
                let shortest = spans.map(\.count).min() ?? 0
                hops.formUnion(
                    spans.filter { $0.count <= 2 * shortest }.joined().map { Hop(of: trip, from: $0, in: feed) })
            }
        }
        return hops
    }

    /// Where a trip calls at an end of the section, or across the street from one.
    ///
    /// - Parameter named: For each call, the end whose name means its stop.
    private static func visits(of trip: DraftTrip, named: [Int?], toEndsAt ends: [[Coordinate]])
        -> [(position: Int, end: Int)]
    {
        trip.calls.indices.compactMap { position in
            if let end = named[position] { return (position, end) }
            guard let place = trip.calls[position].stop?.position,
                let end = ends.firstIndex(where: { $0.contains { $0.distance(to: place) <= acrossTheStreet } })
            else { return nil }
            // The next stop along the same side is not the one across the street.
            return named[max(0, position - 1)...].prefix(3).contains(end) ? nil : (position, end)
        }
    }
}
