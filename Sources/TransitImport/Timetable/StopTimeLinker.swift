import TransitFeedIO
import TransitModel

/// Links stop times to their trips and stops, skips those that name an unknown one, and passes the rest on to the
/// assembler.
///
/// A trip's stops mostly come in the same order as in the trip before, so those are found at once, by prediction. The
/// trip itself and its first stop cannot be predicted, so rows wait for a lookup in bulk. In a large feed each
/// lookup would otherwise wait for memory on its own.
struct StopTimeLinker {
    enum StopLookup {
        case found(Int)
        /// The row names a zone in place of a stop.
        case flex
        /// A trip's first stop is looked up later.
        case pending
        /// The row has been reported, and is to be skipped.
        case unknown
    }

    /// Few enough to stay in the processor's cache.
    private static var mostWaitingRows: Int { 512 }

    private var assembler: TripAssembler
    private let tripIDs: Interner
    private let stopIDs: Interner
    private var stopPredictor: SequencePredictor
    private let notices: NoticeLog
    private let file: String
    private var keptCount: Int = 0

    private var waitingRows: [StopTimeRecord] = []
    // These have an element for each stretch of waiting rows that share a `trip_id`.
    private var stretchStarts: [Int] = []
    private var stretchTripIDs: ByteStrings = ByteStrings()
    private var firstStopIDs: ByteStrings = ByteStrings()

    init(trips: Trips, stops: Stops, fileName: String, context: ImportContext) {
        assembler = TripAssembler(spool: context.makeSpool(), routes: trips.routes, mendsTimes: true)
        tripIDs = trips.ids
        stopIDs = stops.ids
        stopPredictor = SequencePredictor(stops.ids)
        notices = context.notices
        file = fileName
    }

    /// Begins a row. Unless its stop is unknown, `endRow` must follow.
    @inline(__always)
    mutating func beginRow(tripID: Bytes, stopID: Bytes, isFlex: Bool, line: Int) throws -> StopLookup {
        if !stopID.isEmpty || isFlex {
            guard stretchTripIDs.ends(with: tripID), waitingRows.count < Self.mostWaitingRows else {
                try beginStretch(tripID: tripID, stopID: stopID)
                return .pending
            }
            if let stop = stopPredictor.index(of: stopID) { return .found(stop) }
            if isFlex { return .flex }
        }
        reportUnknownStop(stopID, line: line)
        return .unknown
    }

    @inline(__always)
    mutating func endRow(_ row: StopTimeRecord) {
        waitingRows.append(row)
    }

    mutating func finish() throws -> (pool: PatternPool, keptRows: Int) {
        try linkWaitingRows()
        var duplicateCount = 0
        let pool = try assembler.finish(file: file) { [tripIDs, file, notices] trip, rows in
            rows.sortBySequence { duplicate in
                duplicateCount += 1
                notices.record(
                    .duplicateKey, file: file, line: duplicate.line,
                    value: "\(tripIDs.string(at: trip)),\(duplicate.sequence)")
            }
            try Self.unwrapMidnights(in: &rows, file: file, notices: notices)
        }
        return (pool, keptCount - duplicateCount)
    }

    @inline(never)
    private mutating func beginStretch(tripID: Bytes, stopID: Bytes) throws {
        let idBytes = stretchTripIDs.byteCount + firstStopIDs.byteCount
        if waitingRows.count >= Self.mostWaitingRows || idBytes > 128 * Self.mostWaitingRows { try linkWaitingRows() }
        stretchStarts.append(waitingRows.count)
        stretchTripIDs.append(tripID)
        firstStopIDs.append(stopID)
    }

    private mutating func linkWaitingRows() throws {
        let (trips, firstStops) = (tripIDs.indices(of: stretchTripIDs), stopIDs.indices(of: firstStopIDs))
        stretchStarts.append(waitingRows.count)
        for stretch in trips.indices {
            var rows = stretchStarts[stretch]..<stretchStarts[stretch + 1]
            guard let trip = trips[stretch] else {
                for row in waitingRows[rows] {
                    notices.record(
                        .unknownTrip, file: file, line: row.line, field: "trip_id",
                        value: stretchTripIDs.withBytes(at: stretch) { $0.string })
                }
                continue
            }
            if let stop = firstStops[stretch] {
                waitingRows[rows.lowerBound].call.stop = Int32(truncatingIfNeeded: stop)
            } else {
                firstStopIDs.withBytes(at: stretch) {
                    if !$0.isEmpty { reportUnknownStop($0, line: waitingRows[rows.removeFirst()].line) }
                }
            }
            try waitingRows.withUnsafeBufferPointer {
                try assembler.add(UnsafeBufferPointer(rebasing: $0[rows]), trip: trip)
            }
            keptCount += rows.count
        }
        waitingRows.removeAll(keepingCapacity: true)
        stretchStarts.removeAll(keepingCapacity: true)
        stretchTripIDs.removeAll()
        firstStopIDs.removeAll()
    }

    @inline(never)
    private func reportUnknownStop(_ id: Bytes, line: Int) {
        notices.record(.unknownStop, file: file, line: line, field: "stop_id", value: id.string)
    }

    /// Some feeds write 00:10 for 24:10. So a time more than 12 hours before the previous one gets a day added.
    private static func unwrapMidnights(in rows: inout [StopTimeRecord], file: String, notices: NoticeLog) throws {
        let day: Int32 = 24 * 3600
        var (previous, added): (Int32, Int32) = (0, 0)
        func unwrap(_ time: inout Int32, field: String, line: Int) throws {
            guard time >= 0 else { return }
            if time + added < previous {
                let (written, hasWrapped) = (Int(time), time + added < previous - day / 2)
                notices.record(
                    hasWrapped ? .timeWrapped : .timeFalls, file: file, line: line, field: field,
                    value: ServiceTime.text(seconds: written))
            }
            while time + added < previous - day / 2 { added += day }
            time += added
            previous = time
            guard time <= FeedLimits.latestTime else { throw TransitError.tooManyHours(in: file, line: line) }
        }
        for index in rows.indices {
            let line = rows[index].line
            try unwrap(&rows[index].times.arrival, field: "arrival_time", line: line)
            try unwrap(&rows[index].times.departure, field: "departure_time", line: line)
        }
    }
}

/// Looks up ids that come in recurring sequences, as the stops of trips do.
///
/// It first tries the id that followed the last one the time before, which takes one comparison and no hash.
struct SequencePredictor {
    private let ids: Interner
    private var followers: [Int32]
    private var last: Int = 0

    init(_ ids: Interner) {
        self.ids = ids
        followers = Array(repeating: 0, count: ids.count)
    }

    @inline(__always)
    mutating func index(of id: Bytes) -> Int? {
        guard !followers.isEmpty, case let index = Int(followers[last]), ids.string(at: index, equals: id) else {
            return lookUp(id)
        }
        last = index
        return index
    }

    @inline(never)
    private mutating func lookUp(_ id: Bytes) -> Int? {
        guard let index = ids.index(of: id) else { return nil }
        followers[last] = Int32(truncatingIfNeeded: index)
        last = index
        return index
    }
}
