import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// A trip that is open for editing. Trips of one pattern share their calls and times until one of them is changed.
package struct DraftTrip {
    /// Its row of trips.txt.
    var row: FeedRow
    /// The stored trip that it is, or is a copy of.
    let originID: ExactText?
    package internal(set) var calls: [DraftCall]
    /// What the offsets of `timing` count from, in seconds from the service date's origin.
    package var start: Int
    /// Has an offset for each call, interpolated where the feed leaves it blank.
    package var timing: Timing
    /// With any, the trip runs only at their departures.
    package var frequencies: [DraftFrequency] = []
    /// Has the interpolated times written too, where an edit would change what blanks are read as.
    package var spellsOutTimes: Bool = false
    private(set) var lostCalls: [DraftCall] = []
    private(set) var hasLostAnEnd: Bool = false

    init(row: FeedRow, originID: ExactText?, calls: [DraftCall], start: Int, timing: Timing) {
        self.row = row
        self.originID = originID
        self.calls = calls
        self.start = start
        self.timing = timing
    }

    package var id: ExactText {
        get { row.text("trip_id") ?? ExactText(nil) }
        set { row["trip_id"] = newValue.value }
    }

    package var serviceID: ExactText {
        get { row.text("service_id") ?? ExactText(nil) }
        set { row["service_id"] = newValue.value }
    }

    package var blockID: ExactText? {
        get { row.text("block_id") }
        set { row["block_id"] = newValue?.value ?? .null }
    }

    var routeID: ExactText? { row.text("route_id") }
    package var direction: Int? { row.integer("direction_id") }
    /// Whether it has a stop and a time at every call, as a trip on demand has not.
    package var isScheduled: Bool { calls.count > 1 && calls.allSatisfy(\.isTimed) }
    /// From its first stop, as stop_times.txt lists it.
    package var departure: Int { start + Int(timing.departures[0]) }
    /// At its last stop.
    package var arrival: Int { start + Int(timing.arrivals[calls.count - 1]) }
    /// When each of its runs leaves the first stop.
    package var departures: [Int] { frequencies.isEmpty ? [departure] : frequencies.flatMap(\.departures) }

    /// One run like it at another time. That is another vehicle, so it has no block and no train number.
    package func run(leavingAt seconds: Int) -> DraftTrip {
        var trip = self
        trip.start += seconds - departure
        (trip.frequencies, trip.blockID) = ([], nil)
        trip.row["trip_short_name"] = .null
        return trip
    }

    /// The other calls keep their times. A trip that now ends elsewhere is signed for that stop.
    package mutating func removeCalls(where isRemoved: (DraftCall) -> Bool) {
        let kept = calls.indices.filter { !isRemoved(calls[$0]) }
        if let last = kept.last, last < calls.count - 1, row["trip_headsign"] != .null {
            row["trip_headsign"] = calls[last].stop?.name.map(SQLiteValue.text) ?? .null
        }
        if kept.first != 0 || kept.last != calls.count - 1 { hasLostAnEnd = true }
        lostCalls += calls.filter(isRemoved)
        timing = Timing(arrivals: kept.map { timing.arrivals[$0] }, departures: kept.map { timing.departures[$0] })
        calls = kept.map { calls[$0] }
        spellsOutTimes = true
    }

    var spellsOutBlanks: Bool { spellsOutTimes && calls.contains { $0.isInterpolated || $0.isExact == false } }

    /// Its row of stop_times.txt at one position, whose times only show which of them are given.
    func stopTimeForm(at position: Int) -> FeedRow {
        let call = calls[position]
        var row = call.row
        guard call.isTimed else { return row }
        if spellsOutTimes, call.isInterpolated { row["timepoint"] = .integer(0) }
        if let isExact = call.isExact { row["timepoint"] = .integer(isExact ? 1 : 0) }
        if spellsOutTimes { (row["arrival_time"], row["departure_time"]) = (.text(""), .text("")) }
        return row
    }
}

/// One call of a `DraftTrip`.
package struct DraftCall: Equatable {
    /// A row of stop_times.txt, whose trip and times are not its own. They only show which cells are filled.
    var row: FeedRow
    /// Nil in a zone of service on demand.
    package internal(set) var stop: DraftStop?
    let isTimed: Bool
    /// Its `timepoint`, in place of the row's.
    var isExact: Bool?

    var isInterpolated: Bool { isTimed && row["arrival_time"] == .null && row["departure_time"] == .null }
    var hasWindow: Bool { row["start_pickup_drop_off_window"] != .null || row["end_pickup_drop_off_window"] != .null }
    var distance: Double? { if case .real(let distance) = row["shape_dist_traveled"] { distance } else { nil } }

    package static func == (left: DraftCall, right: DraftCall) -> Bool {
        left.stop?.id == right.stop?.id && left.isExact == right.isExact && left.row.cells == right.row.cells
    }
}

/// A stop that is stored, or that an edit has made.
package struct DraftStop {
    package let id: ExactText
    /// A stop that has no station is its own.
    package let stationID: ExactText
    package let name: String?
    package let position: Coordinate?
}

extension DraftStop {
    package init(_ stop: StoredStop) {
        self.init(
            id: ExactText(stop.row.id), stationID: ExactText(stop.row.parentStation ?? stop.row.id), name: stop.ownName,
            position: stop.row.coordinate)
    }
}

/// A row of frequencies.txt.
package struct DraftFrequency {
    var row: FeedRow

    var isExact: Bool { row.integer("exact_times") == 1 }

    package var departures: [Int] {
        guard let start = seconds(in: "start_time"), let end = seconds(in: "end_time"),
            let headway = row.integer("headway_secs"), headway > 0, start < end
        else { return [] }
        return Array(stride(from: start, to: end, by: min(headway, end - start)))
    }

    /// The rows that have just those of its departures that pass a test.
    package func parts(leaving passes: (Int) -> Bool) -> [DraftFrequency] {
        let times = departures
        return times.indices.split { !passes(times[$0]) }.map { run in
            var part = self
            part.row["start_time"] = .text(ServiceTime.text(seconds: times[run.startIndex]))
            if run.endIndex < times.count {
                part.row["end_time"] = .text(ServiceTime.text(seconds: times[run.endIndex]))
            }
            return part
        }
    }

    private func seconds(in column: String) -> Int? {
        row.text(column).flatMap { ServiceTime.seconds(in: $0.string) }
    }
}
