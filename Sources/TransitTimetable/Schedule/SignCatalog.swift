import TransitModel
import TransitStore

/// What feeds put on signs beyond what GTFS means them to: next stops as headsigns, and tracks.
package final class SignCatalog {
    private let tables: Tables
    private let nextStopSigns: KeyCache<PatternsTable, Set<Int>> = KeyCache()
    private var trackColumns: [FeedKey: Int?] = [:]

    init(tables: Tables) {
        self.tables = tables
    }

    /// Whether a call's `stop_headsign` is for the display inside the vehicle, and so does not say where that goes.
    package func merelyNamesNextStop(_ call: PatternStop) throws -> Bool {
        guard call.headsign != nil else { return false }
        return try nextStopSigns.value(for: call.pattern.key) { try positionsOfNextStopSigns(in: call.pattern) }
            .contains(call.position)
    }

    /// The cell in the column `track`, which some railways add to stop_times.txt.
    package func track(at call: PatternStop, ofTrip trip: TripKey) throws -> String? {
        if trackColumns[trip.feed] == nil {
            trackColumns[trip.feed] = .some(try tables.extraCells.index(ofStopTimeColumn: "track", in: trip.feed))
        }
        guard case let column?? = trackColumns[trip.feed] else { return nil }
        return try tables.extraCells.cell(column, ofTrip: trip, at: call.position)
    }

    private func positionsOfNextStopSigns(in pattern: Pattern) throws -> Set<Int> {
        let signs = try tables.patternStops.signs(of: pattern)
        let signed = signs.indices.dropLast().filter { signs[$0].headsign != nil }
        let naming = signed.filter { position in
            // A destination stays up from stop to stop, and is the next stop only in the end.
            let sign = signs[position].headsign ?? ""
            guard position == 0 || signs[position - 1].headsign != sign else { return false }
            let (words, next) = (NameFolding.words(in: sign), signs[position + 1])
            return [next.stopName, next.stationName].contains { $0.map(NameFolding.words) == words }
        }
        // Where most signs name the next stop, the rest do too, in another spelling.
        return Set(
            naming.count * 2 > signed.count
                ? Array(signs.indices) : naming.filter { signs[$0 + 1].headsign != signs[$0].headsign })
    }
}

extension Schedule {
    /// What a vehicle shows at a call, where that says it goes, and its track there.
    package func display(at call: Call, of trip: TripDescription) throws -> (
        headsign: String?, destination: String?, track: String?
    ) {
        guard let listed = call.listed, let stored = trip.stored else { return (call.headsign, call.headsign, nil) }
        let isAsListed = call.stopKey == listed.stopKey && trip.id == stored.id
        let track = isAsListed ? try signs.track(at: listed, ofTrip: stored.key) : nil
        if let changed = call.headsign { return (changed, changed, track) }
        let own = try translations?.headsign(at: listed, of: stored) ?? listed.headsign
        if own != nil, try own == trip.headsign || !signs.merelyNamesNextStop(listed) {
            return (own, own, track)
        }
        let destination = try headsign(of: trip, endingAt: listed.pattern.lastStopKey)
        return (own ?? destination, destination, track)
    }

    /// What a vehicle shows where a call has no headsign of its own: the trip's, else the name of its last stop.
    package func headsign(of trip: TripDescription, endingAt lastStop: StopKey?) throws -> String? {
        try trip.headsign ?? lastStop.flatMap { try stops[$0].row.name }
    }
}
