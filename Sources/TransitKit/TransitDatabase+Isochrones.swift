import TransitIsochrones
import TransitRouting

extension TransitDatabase {
    /// Draws all that can be reached within each of some times, shortest first. It needs the GEOS library.
    public func isochrones(_ query: IsochroneQuery) throws -> Answer<Isochrone> {
        try drawn(readReplaying(lasting: query.length) { try JourneyQueries($0, changedBy: $1).areas(query) })
    }

    /// Draws isochrones by expected times, without cancelled trips and skipped stops.
    public func isochrones(_ query: IsochroneQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<
        Isochrone
    > {
        let (found, report) = try read(changedBy: messages, lasting: query.length) {
            (try $0.journeys.areas(query), $0.report)
        }
        return RealtimeAnswer(try drawn(found), report: report)
    }

    /// Drawing is slow, and needs no lock on the file.
    private func drawn(_ found: FoundAreas) throws -> Answer<Isochrone> {
        Answer(rows: try IsochroneDrawer.isochrones(of: found.areas, cancellation: cancellation), hint: found.hint)
    }
}

extension IsochroneQuery {
    /// From its time to the last arrival.
    fileprivate var length: Duration { (bands.max() ?? .zero) + (window ?? .zero) }
}
