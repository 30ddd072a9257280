import TransitModel
import TransitQuery

/// Just enough of a pattern to place stop updates on it, with no allocation for each stop.
struct PatternCalls {
    struct Call {
        let sequence: Int
        let isTimed: Bool
        let stopKey: Int?
        /// Its stop's station. A stop that has none is its own.
        let stationKey: Int?
        fileprivate let id: Range<Int>
    }

    private(set) var calls: [Call] = []
    private var ids: [UInt8] = []

    init(of pattern: Pattern, in schedule: Schedule) throws {
        let rows = try schedule.database.executeQuery(
            """
            SELECT p.stop_sequence, p.is_timed, coalesce(s.parent_key, s.stop_key), s.stop_id, p.stop_key
            FROM _pattern_stops p LEFT JOIN _stops s ON s.stop_key = p.stop_key
            WHERE p.pattern_key = ? ORDER BY p.position
            """, .positional([.integer(pattern.key)]))
        defer { rows.close() }
        while try rows.next() {
            let start = ids.count
            ids.append(contentsOf: rows.bytes(at: 3))
            calls.append(
                Call(
                    sequence: rows.int(at: 0), isTimed: rows.bool(at: 1), stopKey: rows.optionalInt(at: 4),
                    stationKey: rows.optionalInt(at: 2), id: start..<ids.count))
        }
        guard calls.count == pattern.stopCount else { throw TransitError.damaged("a trip's stops are out of place") }
    }

    func position(ofSequence sequence: Int) -> Int? {
        let position = calls.partitionPoint { $0.sequence >= sequence }
        return position < calls.count && calls[position].sequence == sequence ? position : nil
    }

    /// Whether the pattern comes back to the stop at a position.
    func isRevisited(at position: Int) -> Bool {
        let key = calls[position].stopKey
        return (position + 1..<calls.count).contains { calls[$0].stopKey == key }
    }

    /// Whether the stop at a position has the id that lies at `range` of a message's bytes.
    func hasID(at position: Int, _ range: Range<Int>, of bytes: [UInt8]) -> Bool {
        let id = calls[position].id
        return id.count == range.count
            && (0..<id.count).allSatisfy { ids[id.lowerBound + $0] == bytes[range.lowerBound + $0] }
    }
}
