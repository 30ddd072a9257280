import TransitModel

/// Just enough of a pattern to place realtime updates on it. Reading one allocates nothing for each stop.
package struct PatternOutline: Sendable {
    package struct OutlinedCall: Sendable {
        package let sequence: Int
        package let isTimed: Bool
        package let stopKey: StopKey?
        /// Its stop's station. A stop that has none is its own.
        package let stationKey: StopKey?
        /// Where its `stop_id` lies in `idBytes`.
        let id: Range<Int>
        /// Whether the pattern comes back to its stop.
        package internal(set) var isRevisited: Bool = false
    }

    /// One for each position.
    package internal(set) var stops: [OutlinedCall] = []
    var idBytes: [UInt8] = []

    package func position(ofSequence sequence: Int) -> Int? {
        let position = stops.partitionPoint { $0.sequence >= sequence }
        return position < stops.count && stops[position].sequence == sequence ? position : nil
    }

    /// Whether the stop at a position has the id that lies at `range` of some bytes.
    package func hasID(at position: Int, _ range: Range<Int>, of bytes: [UInt8]) -> Bool {
        let id = stops[position].id
        return id.count == range.count
            && (0..<id.count).allSatisfy { idBytes[id.lowerBound + $0] == bytes[range.lowerBound + $0] }
    }
}
