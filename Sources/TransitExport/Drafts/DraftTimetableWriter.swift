import TransitFeedIO
import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Stores a draft's trips as patterns, timings and runs: the same that an import would make of their stop times.
struct DraftTimetableWriter {
    private final class WrittenPattern {
        let key: PatternKey
        let calls: [NewCall]
        let interpolation: Interpolation
        var timings: [Timing: TimingKey] = [:]

        init(key: PatternKey, calls: [NewCall], interpolation: Interpolation) {
            self.key = key
            self.calls = calls
            self.interpolation = interpolation
        }
    }

    /// Enough for the branches of a line, which take turns.
    private static let mostRecentTrips: Int = 16

    private let editor: FeedEditor
    private let routes: [ExactText?: RouteKey]
    private let services: [ExactText: ServiceKey]
    private var patterns: [RouteKey: [[NewCall]: WrittenPattern]] = [:]
    /// Most trips share the very array of their calls with one of these, and so are matched without a look at them.
    private var recent: [(route: RouteKey, trip: DraftTrip, pattern: WrittenPattern)] = []
    private var writesTimepoints: Bool = false
    private var timeBounds: ClosedRange<Int>?

    init(editor: FeedEditor, routes: [ExactText?: RouteKey], services: [ExactText: ServiceKey]) {
        self.editor = editor
        self.routes = routes
        self.services = services
    }

    mutating func write(_ trips: [DraftTrip]) throws {
        // A feed that had only trips on demand may lack these.
        try editor.add(
            columns: ["trip_id", "arrival_time", "departure_time", "stop_id", "stop_sequence"], to: .stopTimes)
        let hasTimepoints = editor.columns(of: .stopTimes).contains { $0.name == "timepoint" }
        writesTimepoints = hasTimepoints || trips.contains(where: \.spellsOutBlanks)
        let keys = try editor.append(trips.map(\.row.byName), to: .trips, as: TripsTable.self)
        for (trip, key) in zip(trips, keys) { try writeRuns(of: trip, as: key) }
        let frequencies = trips.flatMap { trip in trip.frequencies.map { $0.row.setting("trip_id", to: trip.id) } }
        try editor.append(frequencies.map(\.byName), to: .frequencies)
        if writesTimepoints, !hasTimepoints { try editor.addTimepoints() }
        try timeBounds.map(editor.widenTimeBounds)
    }

    private mutating func writeRuns(of trip: DraftTrip, as key: TripKey) throws {
        let pattern = try pattern(of: trip)
        let (start, timing) = Self.times(of: trip, along: pattern)
        let timingKey = try pattern.timings[timing] ?? editor.addTiming(timing, along: pattern.key)
        pattern.timings[timing] = timingKey

        let service = services[trip.serviceID]
        var runs = [
            StoredRun(
                serviceKey: trip.frequencies.isEmpty ? service : nil, tripKey: key, kind: .listed, startSeconds: start)
        ]
        if let first = pattern.interpolation.isTimed.firstIndex(of: true) {
            // Where periods overlap, a run counts once, and as exact if one of them says so.
            let periods = trip.frequencies.filter(\.isExact) + trip.frequencies.filter { !$0.isExact }
            runs += periods.flatMap { period in
                period.departures.map {
                    StoredRun(
                        serviceKey: service, tripKey: key, kind: period.isExact ? .exactFrequency : .headway,
                        startSeconds: $0 - Int(timing.departures[first]))
                }
            }.uniqued(by: \.startSeconds)
            let duration = timing.duration
            for run in runs where run.serviceKey != nil {
                timeBounds = (run.startSeconds...run.startSeconds + duration).widened(toHold: timeBounds)
            }
        }
        try editor.addRuns(runs, on: timingKey, stopCount: trip.calls.count) { trip.calls[$0].row.byName }
    }

    /// Its earliest time, and the offsets from that. Blank times are interpolated anew.
    private static func times(of trip: DraftTrip, along pattern: WrittenPattern) -> (start: Int, timing: Timing) {
        // A run that leaves at midnight cannot have arrived before it.
        let given = pattern.calls.indices.map { position in
            CallTimes(
                arrival: pattern.calls[position].hasArrival
                    ? max(0, trip.start + Int(trip.timing.arrivals[position])) : nil,
                departure: pattern.calls[position].hasDeparture
                    ? max(0, trip.start + Int(trip.timing.departures[position])) : nil)
        }
        let start = CallTimes.earliest(among: given) { $0 } ?? 0
        var timing = Timing()
        (timing.arrivals, timing.departures) = pattern.interpolation.resolve(given.map { $0.shifted(by: -start) })
        return (Int(start), timing)
    }

    private mutating func pattern(of trip: DraftTrip) throws -> WrittenPattern {
        guard let route = routes[trip.routeID] else { throw TransitError.damaged("a route is missing") }
        let known = recent.last {
            $0.route == route && $0.trip.spellsOutTimes == trip.spellsOutTimes && $0.trip.calls == trip.calls
        }
        if let known { return known.pattern }
        let columns = editor.columns(of: .stopTimes).map(\.name) + (writesTimepoints ? ["timepoint"] : [])
        let rows = trip.calls.indices.map(trip.stopTimeForm(at:))
        let calls = try rows.map { row in try editor.call { columns.contains($0) ? row[$0] : .null } }
        let pattern = try patterns[route]?[calls] ?? addPattern(calls, of: trip, on: route)
        patterns[route, default: [:]][calls] = pattern
        recent = recent.suffix(Self.mostRecentTrips - 1) + [(route, trip, pattern)]
        return pattern
    }

    private func addPattern(_ given: [NewCall], of trip: DraftTrip, on route: RouteKey) throws -> WrittenPattern {
        // A call's position serves as the number of its stop, and of its other fields.
        let outline = given.enumerated().map { position, call in
            PatternCall(
                sequence: position, distance: trip.calls[position].distance, stop: call.stop.map { _ in position },
                details: position,
                times: CallTimes(arrival: call.hasArrival ? 0 : nil, departure: call.hasDeparture ? 0 : nil))
        }
        let interpolation = Interpolation(
            calls: outline, coordinate: { trip.calls[$0].stop?.position },
            isFlex: { $0.stopNumber == nil || trip.calls[$0.details].hasWindow })
        var calls = given
        for position in calls.indices { calls[position].isTimed = interpolation.isTimed[position] }
        return WrittenPattern(key: try editor.addPattern(calls, on: route), calls: calls, interpolation: interpolation)
    }
}
