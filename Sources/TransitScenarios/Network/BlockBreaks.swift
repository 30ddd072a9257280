import TransitExport
import TransitModel
import TransitQuery
import TransitStore

/// Cuts blocks where a vehicle no longer goes on to its next trip. What follows a cut is a block of its own.
///
/// Without that, the vehicle would seem to be in two places, or to wait for hours and so count twice.
struct BlockBreaks {
    private struct Break {
        let serviceID: ExactText
        let departure: Int
        /// Where it is set, the block is cut only if another of its trips starts before this.
        let end: Int?
    }

    private var breaks: [FeedKey: [ExactText: [Break]]] = [:]

    /// For a trip that other vehicles now make.
    mutating func add(replaced trip: DraftTrip, in feed: FeedKey) {
        add(after: trip, end: nil, in: feed)
    }

    /// For a trip that now ends later.
    mutating func add(slowed trip: DraftTrip, in feed: FeedKey) {
        add(after: trip, end: trip.arrival, in: feed)
    }

    func apply(to network: DraftNetwork) throws {
        for draft in network.drafts {
            if let blocks = breaks[draft.feed.key] { try Self.apply(blocks, to: draft) }
        }
    }

    private mutating func add(after trip: DraftTrip, end: Int?, in feed: FeedKey) {
        // The runs of a frequency are made by many vehicles, so its block links nothing.
        guard let block = trip.blockID, trip.frequencies.isEmpty else { return }
        breaks[feed, default: [:]][block, default: []].append(
            Break(serviceID: trip.serviceID, departure: trip.departure, end: end))
    }

    private static func apply(_ breaks: [ExactText: [Break]], to draft: FeedDraft) throws {
        var sharing: [[ExactText]: Bool] = [:]
        func follows(_ later: BlockTrip, _ earlier: Break) throws -> Bool {
            guard later.departure > earlier.departure else { return false }
            let services = [later.serviceID, earlier.serviceID]
            let shares =
                try sharing[services]
                ?? draft.calendar(ofService: services[0]).sharesADate(with: draft.calendar(ofService: services[1]))
            sharing[services] = shares
            return shares
        }
        let members = Dictionary(grouping: try draft.scheduledTrips(inBlocks: Set(breaks.keys)), by: \.blockID)
        for (block, trips) in members.ordered(by: { $0.key < $1.key }) {
            let cuts = try breaks[block, default: []].filter { cut in
                try cut.end.map { end in try trips.contains { try $0.departure < end && follows($0, cut) } } ?? true
            }.ordered { $0.departure < $1.departure }
            var newIDs: [Int: ExactText] = [:]
            for trip in trips {
                guard let last = try cuts.last(where: { try follows(trip, $0) })?.departure else { continue }
                let id =
                    try newIDs[last] ?? draft.newBlockID(like: "\(block.string):\(ServiceTime.text(seconds: last))")
                newIDs[last] = id
                draft.move(trip, toBlock: id)
            }
        }
    }
}
