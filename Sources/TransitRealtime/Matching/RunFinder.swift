import TransitModel
import TransitQuery
import TransitStore

/// The scheduled run that a message names.
struct RunMatch {
    let run: StoredRun
    let patternKey: PatternKey
    let date: CivilDate
    /// How much later than `run` the vehicle set out. Only a trip that keeps a headway may start at any time.
    var shift: Int = 0
    /// Whether the message gave a `trip_id` that the schedule does not have, or only its time tells the date.
    var isGuess: Bool = false

    var id: RunID { RunID(run, along: patternKey, on: date) }
}

/// Finds the runs that trip descriptors name, for trip updates, alerts and vehicles alike.
final class RunFinder {
    private struct RouteOfFeeds: Hashable {
        let routeID: [UInt8]
        let keys: KeyRange
    }

    private let lookup: FeedLookup
    private let schedule: Schedule
    /// For each route, its trips' ids by the bytes that follow their first `_`.
    private var prefixedIDs: [RouteOfFeeds: [[UInt8]: [String]]] = [:]

    init(lookup: FeedLookup) {
        self.lookup = lookup
        schedule = lookup.schedule
    }

    /// One match for each trip that fits: several are a tie.
    ///
    /// - Parameters:
    ///   - time: The snapshot's time. With no date, the run nearest it is taken.
    ///   - source: The trip update that the descriptor is from, whose times can settle which run it is.
    ///   - isUnderWay: Whether the descriptor is that of a vehicle on the road.
    func matches(
        for trip: TripDescriptor, in message: FeedMessage, near time: Int, source: SourcedUpdate? = nil,
        isUnderWay: Bool = false
    )
        throws -> [RunMatch]
    {
        let chooser = RunChooser(
            start: trip.start, snapshotTime: time, source: source,
            isUnderWay: isUnderWay || source?.update.hasDelays == true, lookup: lookup)
        let ranges = lookup.keyRanges(of: message)
        guard let id = trip.tripID else { return try matchesByStart(of: trip, among: ranges, chooser: chooser) }
        let runs = try ranges.flatMap { try schedule.tables.runs.runs(ofTripWithID: id, among: $0) }
        guard runs.isEmpty else { return try preferringRoute(of: trip, among: chooser.matches(inTripsOf: runs)) }

        // A trip that the schedule has but never runs is not unknown, and an extra trip is not a scheduled one.
        guard trip.isInSchedule, try ranges.allSatisfy({ try schedule.trips.keys(withID: id, among: $0).isEmpty })
        else { return [] }
        var guesses = try chooser.matches(inTripsOf: ranges.flatMap { try runsWithPrefixedID(of: trip, among: $0) })
        if guesses.isEmpty { guesses = try matchesByStart(of: trip, among: ranges, chooser: chooser) }
        for index in guesses.indices { guesses[index].isGuess = true }
        return guesses
    }

    /// Where several feeds have a trip of one id, the route tells them apart.
    private func preferringRoute(of trip: TripDescriptor, among matches: [RunMatch]) throws -> [RunMatch] {
        guard matches.count > 1, let routeID = trip.routeID else { return matches }
        let onRoute = try matches.filter { routeID.isSameID(as: try schedule.patterns[$0.patternKey].route?.row.id) }
        return onRoute.isEmpty ? matches : onRoute
    }

    /// By route, direction and start time. Failing that, the time is read as one on the clock after midnight.
    private func matchesByStart(of trip: TripDescriptor, among ranges: [KeyRange], chooser: RunChooser) throws
        -> [RunMatch]
    {
        guard let routeID = trip.routeID, let start = trip.start.seconds else { return [] }
        for seconds in [start, start + Gregorian.secondsPerDay] {
            let runs = try ranges.flatMap {
                try schedule.tables.runs.runs(
                    onRouteWithID: routeID, leavingAt: seconds, headwayMargin: NamedRun.longestShift,
                    direction: trip.direction, among: $0)
            }
            let matches = try chooser.matches(inTripsOf: runs)
            if let leastShift = matches.map({ abs($0.shift) }).min() {
                return matches.filter { abs($0.shift) == leastShift }
            }
        }
        return []
    }

    /// Some schedules put a timetable's name and `_` before each `trip_id`, which their realtime feeds leave out.
    private func runsWithPrefixedID(of trip: TripDescriptor, among keys: KeyRange) throws -> [UntimedRun] {
        guard let id = trip.tripID, let routeID = trip.routeID else { return [] }
        let ids = try prefixedIDs(onRoute: routeID, among: keys)[Array(id.utf8)] ?? []
        let runs = try ids.flatMap { try schedule.tables.runs.runs(ofTripWithID: $0, among: keys) }
        // This is a guess, so a start time must not speak against it.
        guard let start = trip.start.seconds else { return runs }
        return runs.filter { candidate in
            let gapOnTheClock = abs(start - candidate.run.startSeconds) % Gregorian.secondsPerDay
            return min(gapOnTheClock, Gregorian.secondsPerDay - gapOnTheClock) <= NamedRun.longestShift
        }
    }

    private func prefixedIDs(onRoute routeID: String, among keys: KeyRange) throws -> [[UInt8]: [String]] {
        let route = RouteOfFeeds(routeID: Array(routeID.utf8), keys: keys)
        if let known = prefixedIDs[route] { return known }
        var idsByTail: [[UInt8]: [String]] = [:]
        for id in try schedule.trips.ids(onRouteWithID: routeID, among: keys) {
            guard let underscore = id.utf8.firstIndex(of: UInt8(ascii: "_")) else { continue }
            idsByTail[Array(id.utf8[underscore...].dropFirst()), default: []].append(id)
        }
        prefixedIDs[route] = idsByTail
        return idsByTail
    }
}
