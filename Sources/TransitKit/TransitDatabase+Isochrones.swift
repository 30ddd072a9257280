import TransitIsochrones
import TransitRouting
import TransitSystem

extension TransitDatabase {
    /// Draws all that can be reached within each of some times, shortest first. It needs the GEOS library.
    public func isochrones(_ query: IsochroneQuery) throws -> Answer<Isochrone> {
        let found = try read { try journeys(in: $0).areas(query) }
        return Answer(rows: try drawn(found.areas), hint: found.hint)
    }

    /// Draws all that can be reached within each of some times, without blocking.
    public func isochrones(_ query: IsochroneQuery) async throws -> Answer<Isochrone> {
        try await inBackground { try $0.isochrones(query) }
    }

    /// Draws isochrones by expected times, without cancelled trips and skipped stops.
    public func isochrones(_ query: IsochroneQuery, realtime messages: [RealtimeMessage]) throws
        -> RealtimeAnswer<Isochrone>
    {
        let (found, report) = try withJourneys(realtime: messages) { try $0.areas(query) }
        return RealtimeAnswer(Answer(rows: try drawn(found.areas), hint: found.hint), report: report)
    }

    /// Draws isochrones by expected times, without blocking.
    public func isochrones(_ query: IsochroneQuery, realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Isochrone>
    {
        try await inBackground { try $0.isochrones(query, realtime: messages) }
    }

    private func drawn(_ areas: [WalkableArea]) throws -> [Isochrone] {
        try IsochroneDrawer.isochrones(of: areas, cancellation: cancellation)
    }
}
