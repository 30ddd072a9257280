import TransitModel
import TransitQuery

/// An update with the scheduled run that it is about.
struct MatchedUpdate {
    let source: SourcedUpdate
    let match: RunMatch
    let state: LiveRun.State
    let assignsStops: Bool
}

/// What became of the trip updates.
struct UpdateTally {
    var total: Int = 0
    var matched: Int = 0
    var tied: Int = 0
    var hasTooManyAdditions: Bool = false
    /// The first `trip_id` that found nothing.
    var unmatchedExample: String?
}

/// Decides what each trip update means: news of a scheduled run, an added trip, or nothing that we know.
struct UpdateMatcher {
    /// Tells added trips apart, so that one sent twice is listed once.
    private struct AddedID: Hashable {
        let feedKey: Int
        let id: [UInt8]
        let date: CivilDate
        let start: Int?
    }

    /// A vehicle of a headway trip stands for a nominal run only if it set out within this many seconds of it.
    private static let longestShift: Int = 1800

    /// Bounds memory: a few bytes of a message can copy a long trip.
    static let mostAddedCalls: Int = 200_000

    let finder: RunFinder
    /// One for each run.
    private(set) var updates: [MatchedUpdate] = []
    private(set) var indexes: [RunID: Int] = [:]
    private(set) var addedTrips: [AddedTrip] = []
    private(set) var tally: UpdateTally = UpdateTally()

    private let lookup: FeedLookup
    private let askedTime: Int
    private var additions: [AddedID: (index: Int, timestamp: Int?)] = [:]
    private var addedCallCount: Int = 0
    private var offNominal: [MatchedUpdate] = []
    /// A producer may send one trip as both ADDED and DUPLICATED, linked by either of these ids.
    private var duplicatedIDs: Set<[UInt8]> = []

    init(_ messages: [FeedMessage], at time: Int, lookup: FeedLookup) throws {
        self.lookup = lookup
        askedTime = time
        finder = RunFinder(lookup: lookup)
        for update in messages.lazy.flatMap(\.tripUpdates) where update.trip.relationship == .duplicated {
            duplicatedIDs.formUnion(
                [update.trip.tripID, update.properties.tripID].compactMap { $0.map { Array($0.utf8) } })
        }
        for message in messages {
            for index in message.tripUpdates.indices {
                try lookup.schedule.checkCancellation()
                let fits = try take(SourcedUpdate(message: message, index: index))
                tally.total += 1
                if fits == 1 { tally.matched += 1 }
                if fits > 1 { tally.tied += 1 }
                if fits == 0 {
                    tally.unmatchedExample = tally.unmatchedExample ?? message.tripUpdates[index].trip.tripID
                }
            }
        }
        try placeOffNominalRuns()
    }

    /// Returns the number of trips that the update fits. It is used only if that is one.
    private mutating func take(_ source: SourcedUpdate) throws -> Int {
        let update = source.update
        let trip = update.trip
        switch trip.relationship {
        case .scheduled: return try match(source, as: .running)
        case .cancelled: return try match(source, as: .cancelled)
        case .deleted: return try match(source, as: .deleted)
        case .unscheduled:
            let fits = try match(source, as: .running)
            return fits > 0 ? fits : add(try builder(for: source).listedTrips(), from: source, start: trip.start)
        case .replacement:
            return try update.hasTimes ? replace(source) : match(source, as: .running)
        case .duplicated:
            let start = update.properties.start
            return add(
                try builder(for: source).copies(id: update.properties.tripID, start: start), from: source, start: start)
        case .added where trip.tripID.map { duplicatedIDs.contains(Array($0.utf8)) } == true:
            return 1
        case .added, .new:
            let builder = builder(for: source)
            let listed = try builder.listedTrips()
            return add(
                listed.isEmpty ? try builder.copies(id: nil, start: trip.start) : listed, from: source,
                start: trip.start)
        case nil: return 0
        }
    }

    private mutating func match(_ source: SourcedUpdate, as state: LiveRun.State) throws -> Int {
        let update = source.update
        let matches = try finder.matches(for: update.trip, near: snapshotTime(of: source))
        guard matches.count == 1, let match = matches.first else { return matches.count }
        let matched = MatchedUpdate(source: source, match: match, state: state, assignsStops: update.assignsStops)
        guard match.shift != 0 else {
            record(matched)
            return 1
        }
        guard state == .running || abs(match.shift) <= Self.longestShift else { return 0 }
        offNominal.append(matched)
        return 1
    }

    private mutating func replace(_ source: SourcedUpdate) throws -> Int {
        let matches = try finder.matches(for: source.update.trip, near: snapshotTime(of: source))
        guard matches.count == 1, let match = matches.first else { return matches.count }
        let feed = try lookup.schedule.feed(of: match.run.tripKey)
        guard let trip = try builder(for: source).listedTrip(in: feed, replacing: match) else {
            return try self.match(source, as: .running)
        }
        record(MatchedUpdate(source: source, match: match, state: .deleted, assignsStops: false))
        return add([trip], from: source, start: source.update.trip.start)
    }

    /// Of two updates for one run the newer wins, or else the later.
    private mutating func record(_ matched: MatchedUpdate) {
        if let index = indexes[matched.match.id] {
            if !Self.isOlder(matched.source, than: updates[index].source.timestamp) { updates[index] = matched }
        } else {
            indexes[matched.match.id] = updates.count
            updates.append(matched)
        }
    }

    private mutating func add(_ trips: [AddedTrip], from source: SourcedUpdate, start: TripStart) -> Int {
        guard trips.count == 1, let trip = trips.first else { return trips.count }
        addedCallCount += trip.calls.count
        guard addedCallCount <= Self.mostAddedCalls else {
            tally.hasTooManyAdditions = true
            return 0
        }
        let id = AddedID(feedKey: trip.feed.key, id: Array(trip.id.utf8), date: trip.day.date, start: start.seconds)
        if let known = additions[id] {
            guard !Self.isOlder(source, than: known.timestamp) else { return 1 }
            addedTrips[known.index] = trip
            additions[id] = (known.index, source.timestamp)
        } else {
            additions[id] = (addedTrips.count, source.timestamp)
            addedTrips.append(trip)
        }
        return 1
    }

    /// Each vehicle that started between two nominal runs takes the nearer one's place. If that is taken, it is extra.
    private mutating func placeOffNominalRuns() throws {
        for matched in offNominal.sorted(by: { abs($0.match.shift) < abs($1.match.shift) }) {
            let (source, match) = (matched.source, matched.match)
            let holder = indexes[match.id].map { updates[$0].match }
            if abs(match.shift) <= Self.longestShift, holder?.shift ?? match.shift == match.shift {
                record(matched)
            } else if matched.state == .running {
                let timed = try finder.timedRun(for: match)
                let trip = try builder(for: source).copy(of: timed, id: nil, on: match.date, shift: match.shift)
                _ = add(trip.map { [$0] } ?? [], from: source, start: source.update.trip.start)
            }
        }
    }

    private func snapshotTime(of source: SourcedUpdate) -> Int {
        source.message.timestamp ?? source.timestamp ?? askedTime
    }

    private func builder(for source: SourcedUpdate) -> AddedTripBuilder {
        AddedTripBuilder(source: source, lookup: lookup, time: snapshotTime(of: source))
    }

    private static func isOlder(_ source: SourcedUpdate, than timestamp: Int?) -> Bool {
        guard let own = source.timestamp, let timestamp else { return false }
        return own < timestamp
    }
}
