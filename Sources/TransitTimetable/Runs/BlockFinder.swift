import TransitModel
import TransitStore

/// Finds the trip that comes after a run in its block, or the one before.
///
/// No index finds a block's trips, so it looks among the few that start or end at that station at about the time.
final class BlockFinder {
    typealias Side = SeatedLinks.Side
    typealias Halt = SeatedLinks.Halt

    /// The first or the last timed stop of a pattern.
    private final class Terminus {
        let pattern: Pattern
        let runs: PackedRuns
        /// Bounds on the seconds from a run's start to there.
        let offsets: Range<Int>
        /// Each date's runs in order of start, without those of frequencies, which many vehicles make.
        var runsOnDate: [Int: [StoredRun]] = [:]

        init(of pattern: Pattern, at position: Int, in table: PackedPatternsTable) throws {
            let stored = try table.storedRunsAndOffsets(of: pattern.key)
            self.pattern = pattern
            runs = try stored?.runs ?? table.runs(of: pattern.key)
            offsets = stored?.offsets.dropFirst(position).first ?? 0..<Int(Int32.max)
        }
    }

    /// The longest wait between two trips of a block through which riders stay seated.
    private static let longestWait: Int = 30 * 60

    private unowned let schedule: Schedule
    private var hasColumn: [FeedKey: Bool] = [:]
    private let blocks: KeyCache<TripsTable, String?> = KeyCache()
    private let endStops: KeyCache<PatternsTable, (first: TimedStop, last: TimedStop)?> = KeyCache()
    private let endSeconds: KeyCache<TripsTable, (first: Int, last: Int)> = KeyCache()
    /// By station.
    private let termini: KeyCache<StopsTable, (first: [Terminus], last: [Terminus])> = KeyCache()

    init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    func mayHaveBlocks(in feed: FeedKey) throws -> Bool {
        if let known = hasColumn[feed] { return known }
        hasColumn[feed] = try schedule.trips.mayHaveBlocks(in: feed)
        return hasColumn[feed] == true
    }

    func block(of trip: TripKey) throws -> String? {
        try blocks.value(for: trip) { try mayHaveBlocks(in: trip.feed) ? schedule.trips.blockID(of: trip) : nil }
    }

    /// Where a run ends, or on the `to` side starts. Nil for one that no block can link.
    func end(of id: RunID, as side: Side) throws -> Halt? {
        guard id.stored.kind == .listed, try block(of: id.tripKey) != nil, let stops = try ends(of: id.patternKey)
        else { return nil }
        let seconds = try endSeconds.value(for: id.tripKey) {
            let timed = try schedule.runs[id]
            return (timed.seconds(at: stops.first.position, as: .to), timed.seconds(at: stops.last.position, as: .from))
        }
        let (day, (stop, time)) = (
            try schedule.day(of: id), side == .from ? (stops.last, seconds.last) : (stops.first, seconds.first)
        )
        return Halt(id: id, day: day, position: stop.position, time: day.origin + time)
    }

    /// The runs of its block that are the first to start where and soon after a run ends, or the other way round.
    func neighbours(of own: Halt, as side: Side) throws -> [Halt] {
        guard let stops = try ends(of: own.id.patternKey) else { return [] }
        let all = try termini(at: schedule.stopOutlines.station(of: (side == .from ? stops.last : stops.first).stopKey))
        let (block, window) = (try block(of: own.id.tripKey), side.window(from: own.time, length: Self.longestWait))
        var days: [ZoneKey: [ServiceDay]] = [:]
        var found: [Halt] = []
        for terminus in side == .from ? all.first : all.last {
            let pattern = terminus.pattern
            if days[pattern.zoneKey] == nil { days[pattern.zoneKey] = try schedule.days(of: pattern, touching: window) }
            for day in days[pattern.zoneKey] ?? [] {
                for run in try runs(at: terminus, on: day, around: window)
                where try run.tripKey != own.id.tripKey && self.block(of: run.tripKey) == block {
                    let other = try end(of: RunID(run, along: pattern.key, on: day.date), as: side.other)
                    if let other, window.contains(other.time) { found.append(other) }
                }
            }
        }
        let shortestWait = found.map { abs($0.time - own.time) }.min()
        return found.filter { abs($0.time - own.time) == shortestWait }
    }

    /// All that are there within some Unix times, and maybe others.
    private func runs(at terminus: Terminus, on day: ServiceDay, around window: Range<Int>) throws -> ArraySlice<
        StoredRun
    > {
        let date = day.date
        if terminus.runsOnDate[date.dayNumber] == nil {
            let isRunning = try terminus.runs.serviceKeys.map { try schedule.calendars[$0].runs(on: date) }
            terminus.runsOnDate[date.dayNumber] = try terminus.runs.runs(ofServices: isRunning).map { $0.run }
                .filter { $0.kind == .listed }.sorted { $0.startSeconds < $1.startSeconds }
        }
        let runs = terminus.runsOnDate[date.dayNumber] ?? []
        let first = runs.partitionPoint {
            day.origin + $0.startSeconds + terminus.offsets.upperBound >= window.lowerBound
        }
        return runs[first...].prefix { day.origin + $0.startSeconds + terminus.offsets.lowerBound < window.upperBound }
    }

    /// Nil for a pattern that cannot be ridden.
    private func ends(of pattern: PatternKey) throws -> (first: TimedStop, last: TimedStop)? {
        try endStops.value(for: pattern) {
            let stops = try schedule.timedStops(of: pattern)
            return stops.count > 1 ? (stops[0], stops[stops.count - 1]) : nil
        }
    }

    private func termini(at station: StopKey) throws -> (first: [Terminus], last: [Terminus]) {
        try termini.value(for: station) {
            let platforms =
                try schedule.stopOutlines[station].hasChildren ? schedule.tables.stops.platformKeys(of: station) : []
            var found: (first: [Terminus], last: [Terminus]) = ([], [])
            for stop in ([station] + platforms).uniqued() {
                for key in try schedule.stopOutlines.patternKeys(at: stop) {
                    guard let (first, last) = try ends(of: key) else { continue }
                    func terminus(_ end: TimedStop) throws -> Terminus {
                        try Terminus(of: schedule.patterns[key], at: end.position, in: schedule.packedPatterns)
                    }
                    if first.stopKey == stop { found.first.append(try terminus(first)) }
                    if last.stopKey == stop { found.last.append(try terminus(last)) }
                }
            }
            return found
        }
    }
}
