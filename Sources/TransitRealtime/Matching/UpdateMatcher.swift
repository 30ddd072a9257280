import TransitModel
import TransitQuery
import TransitStore

/// An update with the scheduled run that it is about.
struct MatchedUpdate {
    let source: SourcedUpdate
    let match: RunMatch
    let state: Run.State
    let assignsStops: Bool

    /// What tells the vehicles of a headway trip apart where the message gives them no start time.
    var headwayVehicleID: String? {
        match.run.kind == .headway && source.update.trip.start.seconds == nil ? source.update.vehicle.id : nil
    }

    func isSameVehicle(as other: MatchedUpdate) -> Bool {
        guard let id = headwayVehicleID, let otherID = other.headwayVehicleID else {
            return match.shift == other.match.shift
        }
        return id.isSameID(as: otherID)
    }

    /// Of two updates for one run, one with its real id wins, then the newer, and then the one that comes later.
    func outranks(_ earlier: MatchedUpdate) -> Bool {
        guard match.isGuess == earlier.match.isGuess else { return earlier.match.isGuess }
        return !source.isOlder(than: earlier.source.timestamp)
    }
}

/// Decides what each trip update means: news of a scheduled run, an added trip, or nothing that we know.
struct UpdateMatcher {
    /// Tells added trips apart, so that one sent twice is listed once.
    private struct AddedID: Hashable {
        let feedKey: FeedKey
        let id: [UInt8]
        let date: CivilDate
        let start: Int?
        let vehicleID: String?
    }

    /// Bounds memory: a few bytes of a message can copy a long trip.
    static let mostAddedCalls: Int = 200_000

    let finder: RunFinder
    /// One for each run.
    private(set) var updates: [MatchedUpdate] = []
    /// Where each run is in `updates`.
    private var indexes: [RunID: Int] = [:]
    private(set) var addedTrips: [AddedTrip] = []
    /// The vehicles of headway trips that found their nominal run taken. Each is among the added trips too.
    private(set) var extraVehicles: [MatchedUpdate] = []
    private(set) var tally: UpdateTally = UpdateTally()

    private let lookup: FeedLookup
    private let askedTime: Int
    private var additions: [AddedID: (index: Int, timestamp: Int?)] = [:]
    private var addedCallCount: Int = 0
    /// Vehicles of headway trips, which take their places once all that name a nominal run exactly have theirs.
    private var headwayVehicles: [MatchedUpdate] = []
    private var superseding: SupersedingTrips = SupersedingTrips()

    init(_ messages: [FeedMessage], at time: Int, lookup: FeedLookup) throws {
        self.lookup = lookup
        askedTime = time
        finder = RunFinder(lookup: lookup)
        let sources = messages.flatMap { message in
            message.tripUpdates.indices.map { SourcedUpdate(message: message, index: $0) }
        }
        // ADDED trips come last, since one may repeat a NEW or DUPLICATED trip.
        for source in sources.filter({ $0.relationship != .added }) + sources.filter({ $0.relationship == .added }) {
            try lookup.schedule.checkCancellation()
            let outcome = try apply(source)
            tally.count(outcome, of: source)
        }
        try placeHeadwayVehicles()
    }

    private mutating func apply(_ source: SourcedUpdate) throws -> UpdateOutcome {
        let update = source.update
        let trip = update.trip
        if trip.isModified, trip.tripID == nil { return .detour }
        switch trip.relationship {
        case .scheduled: return try match(source, as: .running)
        case .cancelled: return try match(source, as: .cancelled)
        case .deleted: return try match(source, as: .withdrawn)
        case .unscheduled:
            let outcome = try match(source, as: .running)
            guard outcome == .unmatched else { return outcome }
            return add(try builder(for: source).listedTrips(), from: source, start: trip.start.seconds)
        case .replacement:
            return try update.hasTimes ? replace(source) : match(source, as: .running)
        case .duplicated:
            let start = update.properties.start
            let copies = try builder(for: source).copies(id: update.properties.tripID, start: start)
            let outcome = add(copies, from: source, start: start.seconds)
            if outcome == .used { superseding.insert(duplicate: update) }
            return outcome
        case .new:
            let outcome = try addExtraTrip(source)
            if outcome == .used { superseding.insert(new: trip) }
            return outcome
        case .added: return try superseding.hasTwin(ofAdded: trip) ? .used : addExtraTrip(source)
        case nil: return .unmatched
        }
    }

    private mutating func match(_ source: SourcedUpdate, as state: Run.State) throws -> UpdateOutcome {
        let update = source.update
        let matches = try runs(namedBy: source)
        guard matches.count == 1, let match = matches.first else { return UpdateOutcome(unusedAmong: matches) }
        let matched = MatchedUpdate(source: source, match: match, state: state, assignsStops: update.assignsStops)
        guard match.shift != 0 || matched.headwayVehicleID != nil else {
            record(matched)
            return .used
        }
        guard state == .running || abs(match.shift) <= NamedRun.longestShift else { return .unmatched }
        headwayVehicles.append(matched)
        return .used
    }

    /// An update that gives no times of its own can still name a scheduled trip to copy.
    private mutating func addExtraTrip(_ source: SourcedUpdate) throws -> UpdateOutcome {
        let start = source.update.trip.start
        var trips = try builder(for: source).listedTrips()
        if trips.isEmpty { trips = try builder(for: source).copies(id: nil, start: start) }
        return add(trips, from: source, start: start.seconds)
    }

    private mutating func replace(_ source: SourcedUpdate) throws -> UpdateOutcome {
        let matches = try runs(namedBy: source)
        guard matches.count == 1, let match = matches.first else { return UpdateOutcome(unusedAmong: matches) }
        guard var trip = try builder(for: source).replacement(for: lookup.schedule.runs[match.id], match) else {
            return try self.match(source, as: .running)
        }
        trip.makesScheduledTrip = true
        record(MatchedUpdate(source: source, match: match, state: .withdrawn, assignsStops: false))
        return add([trip], from: source, start: source.update.trip.start.seconds)
    }

    private mutating func record(_ matched: MatchedUpdate) {
        if let index = indexes[matched.match.id] {
            if matched.outranks(updates[index]) { updates[index] = matched }
        } else {
            indexes[matched.match.id] = updates.count
            updates.append(matched)
        }
    }

    private mutating func add(_ trips: [AddedTrip], from source: SourcedUpdate, start: Int?, vehicleID: String? = nil)
        -> UpdateOutcome
    {
        guard trips.count == 1, let trip = trips.first else { return UpdateOutcome(unusedAmong: trips) }
        addedCallCount += trip.run.calls.count
        guard addedCallCount <= Self.mostAddedCalls else {
            tally.hasTooManyAdditions = true
            return .unmatched
        }
        let id = AddedID(
            feedKey: trip.run.feed.key, id: Array(trip.run.trip.id.utf8), date: trip.run.day.date, start: start,
            vehicleID: vehicleID)
        if let known = additions[id] {
            guard !source.isOlder(than: known.timestamp) else { return .used }
            addedTrips[known.index] = trip
            additions[id] = (known.index, source.timestamp)
        } else {
            additions[id] = (addedTrips.count, source.timestamp)
            addedTrips.append(trip)
        }
        return .used
    }

    /// Each vehicle that started between two nominal runs takes the nearer one's place. If that is taken, it is extra.
    private mutating func placeHeadwayVehicles() throws {
        for matched in headwayVehicles.ordered(by: { abs($0.match.shift) < abs($1.match.shift) }) {
            let (source, match) = (matched.source, matched.match)
            let isFree = indexes[match.id].map { updates[$0].isSameVehicle(as: matched) } ?? true
            if abs(match.shift) <= NamedRun.longestShift, isFree {
                record(matched)
            } else if matched.state == .running {
                let timed = try lookup.schedule.runs[match.id]
                var trip = try builder(for: source).copy(of: timed, id: nil, on: match.date, shift: match.shift)
                trip?.makesScheduledTrip = true
                extraVehicles.append(matched)
                _ = add(
                    trip.map { [$0] } ?? [], from: source,
                    start: source.update.trip.start.seconds ?? match.run.startSeconds,
                    vehicleID: matched.headwayVehicleID)
            }
        }
    }

    private func runs(namedBy source: SourcedUpdate) throws -> [RunMatch] {
        try finder.matches(for: source.update.trip, in: source.message, near: snapshotTime(of: source), source: source)
    }

    private func snapshotTime(of source: SourcedUpdate) -> Int {
        source.message.timestamp ?? source.timestamp ?? askedTime
    }

    private func builder(for source: SourcedUpdate) -> AddedTripBuilder {
        AddedTripBuilder(source: source, lookup: lookup, snapshotTime: snapshotTime(of: source))
    }
}

/// The NEW and DUPLICATED trips in use. A producer may send each as ADDED too, for consumers that know only that.
struct SupersedingTrips {
    /// By the bytes of each id that an ADDED twin may have.
    private var starts: [[UInt8]: [TripStart]] = [:]

    /// Its twin has its id. Only another date makes that another trip.
    mutating func insert(new trip: TripDescriptor) {
        insert(id: trip.tripID, start: TripStart(dateText: trip.start.dateText))
    }

    /// Its twin has the id of the copy or of the model. One model may have many copies, so the start time counts too.
    mutating func insert(duplicate update: TripUpdate) {
        insert(id: update.properties.tripID, start: update.properties.start)
        insert(id: update.trip.tripID, start: update.properties.start)
    }

    func hasTwin(ofAdded trip: TripDescriptor) -> Bool {
        guard let id = trip.tripID, let known = starts[Array(id.utf8)] else { return false }
        let (date, seconds) = (trip.start.date, trip.start.seconds)
        return known.contains { agreeWhereGiven($0.seconds, seconds) && agreeWhereGiven($0.date, date) }
    }

    private mutating func insert(id: String?, start: TripStart) {
        if let id { starts[Array(id.utf8), default: []].append(start) }
    }
}

/// Whether two values are equal, or either is absent.
func agreeWhereGiven<Value: Equatable>(_ first: Value?, _ second: Value?) -> Bool {
    first == nil || second == nil || first == second
}
