import TransitFeedIO

/// Stop times whose ids have yet to be looked up. That is done for many at once, since in a large feed each lookup
/// would otherwise wait for memory on its own.
struct PendingStopTimes {
    /// Neighbouring rows with the same `trip_id`. Only the first has its stop still to be found.
    /// Rows of one trip that follow each other in the file.
    struct AdjacentRows {
        let rows: UnsafeMutableBufferPointer<StopTime>
        let trip: (id: Bytes, number: Int?)
        let firstStop: (id: Bytes, number: Int?)
    }

    /// Few enough to stay in the processor's cache.
    private static var capacity: Int { 512 }

    private var rows: [StopTime] = []
    private var firstRows: [Int] = []
    private var tripIDs: ByteStrings = ByteStrings()
    private var stopIDs: ByteStrings = ByteStrings()

    var isFull: Bool { rows.count >= Self.capacity || tripIDs.byteCount + stopIDs.byteCount > 128 * Self.capacity }

    /// Whether a row of this trip would continue the last stretch.
    @inline(__always)
    func isAtTrip(_ id: Bytes) -> Bool {
        !rows.isEmpty && tripIDs.withBytes(at: tripIDs.count &- 1) { $0.hasSameBytes(as: id) }
    }

    @inline(__always)
    mutating func beginStretch(tripID: Bytes, stopID: Bytes) {
        firstRows.append(rows.count)
        tripIDs.append(tripID)
        stopIDs.append(stopID)
    }

    @inline(__always)
    mutating func append(_ row: StopTime) {
        rows.append(row)
    }

    /// Hands over the stretches in order. Each is valid during its call of `body`.
    @inline(__always)
    mutating func drain(trips: Interner, stops: Interner, _ body: (AdjacentRows) throws -> Void) rethrows {
        let (tripNumbers, stopNumbers) = (trips.indices(of: tripIDs), stops.indices(of: stopIDs))
        firstRows.append(rows.count)
        try rows.withUnsafeMutableBufferPointer { [firstRows, tripIDs, stopIDs] rows in
            for index in tripNumbers.indices {
                let own = UnsafeMutableBufferPointer(rebasing: rows[firstRows[index]..<firstRows[index + 1]])
                try tripIDs.withBytes(at: index) { trip in
                    try stopIDs.withBytes(at: index) { stop in
                        try body(
                            AdjacentRows(
                                rows: own, trip: (trip, tripNumbers[index]), firstStop: (stop, stopNumbers[index])))
                    }
                }
            }
        }
        rows.removeAll(keepingCapacity: true)
        firstRows.removeAll(keepingCapacity: true)
        tripIDs.removeAll()
        stopIDs.removeAll()
    }
}
