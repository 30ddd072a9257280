import TransitModel
import TransitQuery
import TransitStore

/// Finds the call of a run that each stop update is about.
struct CallFinder {
    struct UpdatePlacement {
        /// For each position of the pattern, the index of its stop update.
        fileprivate(set) var indexes: [Int?]
        /// The positions whose update names their stop by another id, such as that of another platform.
        fileprivate(set) var renamed: Set<Int> = []
        /// How many stop updates found no call.
        fileprivate(set) var unplacedCount: Int = 0

        /// The positions that have a stop update, in order, each with the index of that update.
        var pairs: [(position: Int, index: Int)] {
            indexes.enumerated().compactMap { position, index in index.map { (position, $0) } }
        }
    }

    /// What the updates placed so far say of the next.
    private struct PlacingState {
        var nextPosition: Int = 0
        var delay: Int = 0
        /// Whether the last was placed by its station.
        var isRenamed: Bool = false
        /// `positionLimits()`, once a loop has needed it.
        var positionLimits: [Int]?
    }

    private let updates: [StopUpdate]
    private let source: SourcedUpdate
    private let timed: TimedRun
    private let pattern: PatternOutline
    private let start: Int?
    private let lookup: FeedLookup

    /// `start` is the Unix time that the offsets of the run's timing count from. Without it, times play no part.
    init(_ updates: [StopUpdate], of source: SourcedUpdate, on timed: TimedRun, start: Int? = nil, lookup: FeedLookup)
        throws
    {
        self.updates = updates
        self.source = source
        self.timed = timed
        pattern = try lookup.outline(of: timed.pattern)
        self.start = start
        self.lookup = lookup
    }

    func place() throws -> UpdatePlacement {
        var placement = UpdatePlacement(indexes: Array(repeating: nil, count: pattern.stops.count))
        var progress = PlacingState()
        for index in updates.indices {
            guard let position = try position(ofUpdate: index, &progress) else {
                placement.unplacedCount += 1
                continue
            }
            placement.indexes[position] = index
            if progress.isRenamed { placement.renamed.insert(position) }
            progress.nextPosition = position + 1
            if let time = updates[index].time, let scheduled = departure(at: position) {
                progress.delay = time - scheduled
            }
        }
        return placement
    }

    private func position(ofUpdate index: Int, _ progress: inout PlacingState) throws -> Int? {
        let update = updates[index]
        progress.isRenamed = false
        let bySequence = update.sequence.flatMap(pattern.position)
        guard !update.stopID.isEmpty else { return bySequence }
        // With an assigned stop, `stop_id` names that one and not the scheduled one.
        if let bySequence, hasStop(of: update, at: bySequence) || !update.assignedStopID.isEmpty { return bySequence }

        let ahead = progress.nextPosition..<pattern.stops.count
        if let first = ahead.first(where: { hasStop(of: update, at: $0) }) {
            guard pattern.stops[first].isRevisited else { return first }
            return visit(ofUpdate: index, among: ahead.filter { hasStop(of: update, at: $0) }, &progress)
        }
        // The scheduled station, or any platform of it, is still that call.
        guard let stop = try lookup.stop(at: update.stopID, of: source, on: timed.run) else { return nil }
        let station = stop.stationKey
        progress.isRenamed = true
        if let bySequence, pattern.stops[bySequence].stationKey == station { return bySequence }
        return visit(ofUpdate: index, among: ahead.filter { pattern.stops[$0].stationKey == station }, &progress)
    }

    /// Messages drop the stops already passed, so on a loop the first visit ahead may be one of those. A later visit
    /// is taken if it fits better and leaves room for the updates that follow.
    private func visit(ofUpdate index: Int, among visits: [Int], _ progress: inout PlacingState) -> Int? {
        guard var best = visits.first, visits.count > 1 else { return visits.first }
        let limits = progress.positionLimits ?? positionLimits()
        progress.positionLimits = limits
        for later in visits.dropFirst() where later < limits[index] {
            if fits(updates[index], later, betterThan: best, carriedDelay: progress.delay) { best = later }
        }
        return best
    }

    /// For each update, the position that it must come before if those after it are to find their stops.
    private func positionLimits() -> [Int] {
        var limits = Array(repeating: 0, count: updates.count)
        var limit = pattern.stops.count
        for index in updates.indices.reversed() {
            limits[index] = limit
            limit = (0..<limit).last { hasStop(of: updates[index], at: $0) } ?? limit
        }
        return limits
    }

    /// The update's time must be nearer to the later visit, and so must its sequence if it has one.
    private func fits(_ update: StopUpdate, _ later: Int, betterThan earlier: Int, carriedDelay: Int) -> Bool {
        guard update.time != nil, let laterTime = departure(at: later), let earlierTime = departure(at: earlier) else {
            return false
        }
        if let sequence = update.sequence {
            func gap(_ position: Int) -> UInt { (pattern.stops[position].sequence &- sequence).magnitude }
            guard gap(later) < gap(earlier) else { return false }
        }
        return update.mismatch(scheduled: laterTime, carriedDelay: carriedDelay)
            < update.mismatch(scheduled: earlierTime, carriedDelay: carriedDelay)
    }

    /// Whether the pattern has the update's `stop_id` at a position.
    private func hasStop(of update: StopUpdate, at position: Int) -> Bool {
        !update.stopID.isEmpty && pattern.hasID(at: position, update.stopID, of: source.message.bytes)
    }

    private func departure(at position: Int) -> Int? {
        guard let start, pattern.stops[position].isTimed else { return nil }
        return start + Int(timed.timing.departures[position])
    }
}
