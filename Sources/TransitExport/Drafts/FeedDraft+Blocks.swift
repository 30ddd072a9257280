import TransitModel
import TransitQuery
import TransitStore

/// A trip as its block sees it. A block crosses routes, and this spares reading and writing all their stop times.
package struct BlockTrip {
    fileprivate enum Home {
        case stored(TripKey)
        case revised(route: ExactText, index: Int)
    }

    fileprivate let home: Home
    package let blockID: ExactText
    package let serviceID: ExactText
    /// From its first stop, as stop_times.txt lists it.
    package let departure: Int
}

extension FeedDraft {
    /// The trips that are now in some blocks, and have a stop and a time at every call.
    package func scheduledTrips(inBlocks blocks: Set<ExactText>) throws -> [BlockTrip] {
        var found: [BlockTrip] = []
        for (route, trips) in revisedTrips {
            for (index, trip) in trips.enumerated() {
                guard let block = trip.blockID, blocks.contains(block), trip.isScheduled else { continue }
                found.append(
                    BlockTrip(
                        home: .revised(route: route, index: index), blockID: block, serviceID: trip.serviceID,
                        departure: trip.departure))
            }
        }
        let stored = try storedBlocks()
        let unmoved = blocks.flatMap { block in
            stored[block, default: []].filter { movedTrips[$0] == nil }.map { (key: $0, value: block) }
        }
        let readTrip: (TripKey) throws -> [FeedRow] = source.reader(of: .trips, columns: ["route_id", "service_id"])
        var isScheduled: [PatternKey: Bool] = [:]
        for (key, block) in unmoved + movedTrips.filter({ blocks.contains($0.value) }).map({ $0 }) {
            guard let row = try readTrip(key).first, row.text("route_id").map(isRevised) != true,
                let listed = try schedule.runs.runs(ofTrip: key).first(where: { $0.run.kind == .listed })
            else { continue }
            let pattern = listed.pattern
            if isScheduled[pattern.key] == nil {
                isScheduled[pattern.key] = try schedule.timedStops(of: pattern.key).count == max(2, pattern.stopCount)
            }
            guard isScheduled[pattern.key] == true else { continue }
            found.append(
                BlockTrip(
                    home: .stored(key), blockID: block, serviceID: row.text("service_id") ?? ExactText(nil),
                    departure: listed.run.startSeconds + Int(listed.timing.departures[0])))
        }
        return found
    }

    /// For one that `scheduledTrips` has given since the last change of a route's trips.
    package func move(_ trip: BlockTrip, toBlock block: ExactText) {
        switch trip.home {
        case .stored(let key): movedTrips[key] = block
        case .revised(let route, let index): revisedTrips[route]?[index].blockID = block
        }
    }
}
