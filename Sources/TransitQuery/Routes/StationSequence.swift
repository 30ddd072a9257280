import TransitModel

/// The stations at which a trip calls, in order. It tells a route's directions apart where the feed does not.
package struct StationSequence<Station: Equatable> {
    private let calls: [(station: Station, position: Coordinate?)]

    package init(_ calls: [(station: Station, position: Coordinate?)]) {
        self.calls = calls
    }

    /// Whether it mostly passes the other's stops, or those across the street, in the reverse order.
    package func opposes(_ main: StationSequence) -> Bool {
        // A hundred calls tell as much as thousands, each of which would be held against every main stop.
        let sample = stride(from: 0, to: calls.count, by: calls.count / 100 + 1).map { calls[$0] }
        let nearest = sample.compactMap { call -> Int? in
            if let same = main.calls.firstIndex(where: { $0.station == call.station }) { return same }
            guard let position = call.position else { return nil }
            let distances = main.calls.map { $0.position?.distance(to: position) ?? .infinity }
            return distances.indices.min { distances[$0] < distances[$1] }
        }
        return zip(nearest, nearest.dropFirst()).reduce(0) { $0 + ($1.1 - $1.0).signum() } < 0
    }
}
