import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// Cuts blocks where a vehicle no longer goes on to its next trip. What follows a cut is a block of its own.
///
/// Without that, the vehicle would seem to be in two places, or to wait for hours and so count twice.
struct BlockBreaks {
    private struct Break {
        let trip: DraftTrip
        /// Where it is set, the block is cut only if another of its trips starts before this.
        let end: Int?
    }

    private var breaks: [FeedKey: [ExactText: [Break]]] = [:]

    /// For a trip that other vehicles now make.
    mutating func add(replaced trip: DraftTrip, in feed: FeedKey) {
        add(Break(trip: trip, end: nil), in: feed)
    }

    /// For a trip that now ends later.
    mutating func add(slowed trip: DraftTrip, in feed: FeedKey) {
        add(Break(trip: trip, end: trip.arrival), in: feed)
    }

    func apply(to network: DraftNetwork) throws {
        for draft in network.drafts {
            if let blocks = breaks[draft.feed.key] { try Self.apply(blocks, to: draft) }
        }
    }

    private mutating func add(_ cut: Break, in feed: FeedKey) {
        // The runs of a frequency are made by many vehicles, so its block links nothing.
        guard let block = cut.trip.blockID, cut.trip.frequencies.isEmpty else { return }
        breaks[feed, default: [:]][block, default: []].append(cut)
    }

    private static func apply(_ breaks: [ExactText: [Break]], to draft: FeedDraft) throws {
        var sharing: [[ExactText]: Bool] = [:]
        func follows(_ later: DraftTrip, _ earlier: DraftTrip) throws -> Bool {
            guard later.isScheduled, later.departure > earlier.departure else { return false }
            let services = [later.serviceID, earlier.serviceID]
            let shares =
                try sharing[services]
                ?? draft.calendar(ofService: services[0]).sharesADate(with: draft.calendar(ofService: services[1]))
            sharing[services] = shares
            return shares
        }
        let routes = try draft.routes(inBlocks: Set(breaks.keys))
        let members = Dictionary(grouping: try routes.flatMap(draft.trips(ofRoute:)), by: \.blockID)
        var cuts: [ExactText?: [DraftTrip]] = [:]
        for (block, candidates) in breaks {
            cuts[block] = try candidates.filter { cut in
                guard let end = cut.end else { return true }
                return try members[block, default: []].contains { try follows($0, cut.trip) && $0.departure < end }
            }.map(\.trip)
        }
        var newIDs: [String: ExactText] = [:]
        for route in routes {
            var (trips, isChanged) = (try draft.trips(ofRoute: route), false)
            for (index, trip) in trips.enumerated() {
                let passed = try cuts[trip.blockID, default: []].filter { try follows(trip, $0) }
                guard let block = trip.blockID, let last = passed.map(\.departure).max() else { continue }
                let wish = "\(block.string):\(ServiceTime.text(seconds: last))"
                newIDs[wish] = try newIDs[wish] ?? draft.newBlockID(like: wish)
                (trips[index].blockID, isChanged) = (newIDs[wish], true)
            }
            if isChanged { draft.setTrips(trips, ofRoute: route) }
        }
    }
}
