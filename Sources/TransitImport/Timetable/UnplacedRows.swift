/// Stop times whose trips have yet to be looked up. That is done for many at once, since in a large feed each lookup
/// would otherwise wait for memory on its own.
struct UnplacedRows {
    /// Neighbouring rows with the same `trip_id`. It and its id end where the next begin.
    private struct Stretch {
        let firstRow: Int
        let idStart: Int
    }

    /// Few enough to stay in the processor's cache.
    private static var capacity: Int { 512 }

    private var rows: [StopTime] = []
    private var stretches: [Stretch] = []
    private var ids: [UInt8] = []
    private var lastIDStart: Int = 0

    var isFull: Bool { rows.count >= Self.capacity || ids.count > 64 * Self.capacity }

    /// `tripID` is not empty.
    @inline(__always)
    mutating func append(_ row: StopTime, tripID: Bytes) {
        if !ids.withUnsafeBytes({ Bytes(rebasing: $0[lastIDStart...]).hasSameBytes(as: tripID) }) {
            lastIDStart = ids.count
            stretches.append(Stretch(firstRow: rows.count, idStart: lastIDStart))
            ids.append(contentsOf: tripID.assumingMemoryBound(to: UInt8.self))
        }
        rows.append(row)
    }

    /// Hands over the rows in order, a stretch at a time, with their trip's number if it has one.
    @inline(__always)
    mutating func drain(
        among trips: Interner, _ body: (_ rows: ArraySlice<StopTime>, _ trip: Int?, _ id: Bytes) throws -> Void
    ) rethrows {
        stretches.append(Stretch(firstRow: rows.count, idStart: ids.count))
        try ids.withUnsafeBytes { [rows, stretches] ids in
            func id(_ index: Int) -> Bytes {
                Bytes(rebasing: ids[stretches[index].idStart..<stretches[index + 1].idStart])
            }
            for (index, trip) in trips.indices(count: stretches.count - 1, key: id).enumerated() {
                try body(rows[stretches[index].firstRow..<stretches[index + 1].firstRow], trip, id(index))
            }
        }
        rows.removeAll(keepingCapacity: true)
        stretches.removeAll(keepingCapacity: true)
        ids.removeAll(keepingCapacity: true)
        lastIDStart = 0
    }
}
