import TransitModel
import TransitQuery
import TransitStore

/// A row of a trip on demand: where riders are served, and between which times.
struct OnDemandCall: Sendable {
    /// Its stop, or those of its location group.
    let stops: [StopKey]
    /// The corners of its zone.
    let corners: Set<Coordinate>
    let canBoard: Bool
    let canAlight: Bool
    /// Its start and its end, in seconds.
    let window: [Int]

    /// By pattern, for those that have any.
    static func calls(
        of patterns: [ServedPattern], among stops: [SharedStop], in feed: StoredFeed, from schedule: Schedule
    ) throws -> [PatternKey: [OnDemandCall]] {
        let partlyTimed = patterns.filter { $0.calls.count < $0.pattern?.stopCount ?? 0 }
        guard !partlyTimed.isEmpty else { return [:] }
        let stopKeys: [String?: [StopKey]] = Dictionary(stops.map { ($0.row.id, [$0.key]) }, uniquingKeysWith: +)
        let members = try RuleFiles.rows(of: .locationGroupStops, in: feed, from: schedule)
        let groups: [String?: [StopKey]] = Dictionary(
            members.map { ($0["location_group_id"], stopKeys[$0["stop_id"]] ?? []) }, uniquingKeysWith: +)
        let zones = try schedule.tables.onDemand.zones(of: feed.key).mapValues { Set($0.joined()) }
        let columns = [
            "stop_id", "location_group_id", "location_id", "pickup_type", "drop_off_type",
            "start_pickup_drop_off_window", "end_pickup_drop_off_window",
        ]
        let stopTimes = schedule.tables.files.rows(of: .stopTimes, in: feed, columns: columns)
        var calls: [PatternKey: [OnDemandCall]] = [:]
        for pattern in partlyTimed {
            try schedule.checkCancellation()
            guard let key = pattern.pattern?.key, let trip = pattern.runs[0].stored?.tripKey else { continue }
            try stopTimes.forEachRow(belongingTo: trip) { row in
                let window = [5, 6].compactMap { ServiceTime.seconds(in: row.string(at: $0)) }
                guard window.count == 2 else { return }
                let call = OnDemandCall(
                    stops: stopKeys[row.optionalString(at: 0)] ?? groups[row.optionalString(at: 1)] ?? [],
                    corners: zones[row.string(at: 2)] ?? [], canBoard: row.int(at: 3) != 1,
                    canAlight: row.int(at: 4) != 1, window: window)
                calls[key, default: []].append(call)
            }
        }
        return calls
    }
}
