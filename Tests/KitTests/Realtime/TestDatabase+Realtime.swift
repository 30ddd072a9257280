import TestSupport
import TransitKit

extension TestDatabase {
    /// An hour's board from `time`, with a snapshot of that time laid over it.
    func live(
        _ stop: String, at time: Int, _ entities: [Proto], configure: (inout DepartureQuery) -> Void = { _ in }
    ) throws -> RealtimeAnswer<Live<Departure>> {
        var query = DepartureQuery(stop: stop, at: .unixTime(time), within: .seconds(3600))
        configure(&query)
        return try database.departures(query, realtime: [Proto.snapshot(at: time, entities).decoded()])
    }

    /// Each row as `trip scheduled status expected delay`, without the parts that are nil.
    func board(
        _ stop: String, at time: Int, _ entities: Proto..., configure: (inout DepartureQuery) -> Void = { _ in }
    ) throws -> [String] {
        try live(stop, at: time, entities, configure: configure).rows.map {
            "\($0.tripID) \($0.departsAt.clockText) \($0.verdict)"
        }
    }

    /// Each stop of a trip on 2026-05-11 as `stop status expected delay`.
    func calls(of trip: String, _ entities: Proto...) throws -> [String] {
        try database.trip(
            TripQuery(id: trip, serviceDate: Day(parsing: "2026-05-11")),
            realtime: [Proto.snapshot(at: may11(8), entities).decoded()]
        ).rows.map { "\($0.stopID ?? "") \($0.verdict)" }
    }
}

extension Live {
    var verdict: String {
        [status.rawValue, expectedAt?.clockText, delaySeconds.map(String.init)].compactMap { $0 }.joined(separator: " ")
    }
}
