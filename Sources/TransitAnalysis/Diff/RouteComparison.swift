import TransitModel
import TransitSystem

/// One route in both releases, compared once for each kind of day that the route itself tells apart.
struct RouteComparison {
    /// The kinds of day on which the same services of this route run.
    struct RouteDay {
        /// Places in `ComparedDays.kinds`.
        let kinds: [Int]
        let dates: AffectedDates
        let isCompared: Bool
        var trips: Both<Int> = Both(old: 0, new: 0)
        var seconds: Both<Int> = Both(old: 0, new: 0)
        /// Only its counts of changes are set.
        var changes: ServiceChange = ServiceChange()
        /// The old trips that come to this day or leave it, since the new release lists them under another date.
        var movedTrips: [ComparedTrip] = []

        var differs: Bool { changes != ServiceChange() }
        var isServed: Bool { trips.old + trips.new > 0 }
    }

    /// A service, on the date that is compared or on one beside it.
    private struct DatedService: Hashable {
        let service: Int
        let daysLater: Int
    }

    private struct DayKey: Hashable {
        /// The places of those that run, among the route's.
        let services: Both<[Int]>
        let clockShift: Int
        let isCompared: Bool
    }

    let match: MatchedRoute
    /// In order of signature.
    let trips: Both<[ComparedTrip]>
    /// Whether they are compared or not.
    private(set) var days: [RouteDay] = []
    private(set) var ledger: TrainLedger
    /// From the first to the last date on which it runs in each release, whether those are compared or not.
    private let serviceDates: Both<ClosedRange<CivilDate>?>

    init(
        _ match: MatchedRoute, in releases: Both<Release>, stops: MatchedStops, on compared: ComparedDays,
        cancellation: Cancellation
    ) throws {
        let starts = (match.routes.old + match.routes.new).compactMap(\.starts)
        let reach = TripPairing.reach(acrossZones: match.zoneChange != nil)
        let (first, last) = (starts.map(\.lowerBound).min() ?? 0, starts.map(\.upperBound).max() ?? 0)
        let (overhang, window) = (compared.overhang, first - reach...last + reach)
        let skipsShapes = releases.values.contains { $0.skippedFiles.contains(GTFSFile.shapes.name) }
        var signer = TripSigner(comparesShapes: !skipsShapes, cancellation: cancellation)
        let trips = try Both(
            old: signer.trips(
                of: match.routes.old, in: releases.old, stopNumbers: stops.numbers.old, overhang: overhang,
                window: window),
            new: signer.trips(
                of: match.routes.new, in: releases.new, stopNumbers: stops.numbers.new, overhang: overhang,
                window: window))
        self.match = match
        self.trips = trips
        ledger = TrainLedger(trips, trainCount: signer.trainCount)

        let services = trips.map { $0.map { DatedService(service: $0.service, daysLater: $0.daysLater) }.uniqued() }
        serviceDates = services.map(with: releases) { services, release -> ClosedRange<CivilDate>? in
            let calendars = services.map(\.service).uniqued().map { release.calendars[$0] }
            guard let first = calendars.compactMap(\.firstRunningDay).min(),
                let last = calendars.compactMap(\.lastRunningDay).max()
            else { return nil }
            return CivilDate(dayNumber: first)...CivilDate(dayNumber: last)
        }
        let keyed: [(kind: Int, key: DayKey)] = try compared.kinds.enumerated().map { number, kind in
            try cancellation.check()
            let running: Both<[Int]> = services.map(with: kind.calendar) { services, calendar in
                services.indices.filter { calendar.runs(services[$0].service, daysLater: services[$0].daysLater) }
            }
            let clockShift = match.zoneChange.flatMap { kind.clockShifts[$0] } ?? 0
            return (number, DayKey(services: running, clockShift: clockShift, isCompared: kind.isCompared))
        }
        let pairing = TripPairing(trips: trips, cancellation: cancellation)
        var judge = TripJudge(trips, shapes: signer.shapes, cancellation: cancellation)
        for group in keyed.grouped(by: { $0.key }) {
            try cancellation.check()
            let (kinds, key) = (group.map(\.kind), group[0].key)
            let running: Both<[Int]> = trips.map(with: compared.kinds[kinds[0]].calendar) { trips, calendar in
                trips.indices.filter { calendar.runs(trips[$0].service, daysLater: trips[$0].daysLater) }
            }
            guard !running.old.isEmpty || !running.new.isEmpty else { continue }
            let dates = AffectedDates(joining: kinds.map { compared.kinds[$0].dates })
            try add(
                RouteDay(kinds: kinds, dates: dates, isCompared: key.isCompared),
                pairs: pairing.pairs(among: running, clockShift: key.clockShift), clockShift: key.clockShift,
                judge: &judge)
        }
        ledger.close()
    }

    var row: Route { match.row }

    /// Nil where nothing differs. With `listsIdle`, a route that only one release has counts whenever it runs.
    func change(listsIdle: Bool) -> RouteChange? {
        func rank(_ day: RouteDay) -> (Int, Int, Int) { day.dates.rank(busyness: day.trips.old + day.trips.new) }
        let (routes, served) = (match.routes, days.filter(\.isServed))
        let comparedDays = served.filter(\.isCompared)
        let different = comparedDays.filter(\.differs)
        let isIdleInOne = comparedDays.isEmpty && listsIdle && (routes.old.isEmpty || routes.new.isEmpty)
        let shown = isIdleInOne ? served : different.isEmpty ? comparedDays : different
        guard let sample = shown.max(by: { rank($0) < rank($1) }) else { return nil }
        let all = isIdleInOne ? served : comparedDays
        var change = RouteChange(
            Change(isInOld: all.contains { $0.trips.old > 0 }, isInNew: all.contains { $0.trips.new > 0 }), route: row)
        change.oldRoute = routes.old.first?.row
        guard isIdleInOne || !different.isEmpty || change.isRenamed || change.oldRoute?.mode != row.mode else {
            return nil
        }
        change.serviceDate = sample.dates.first
        change.service.setTotals(trips: sample.trips, seconds: sample.seconds)
        for entry in ledger.entries { change.service.count(entry.difference) }
        change.dates = AffectedDates(joining: different.map(\.dates))
        (change.oldTimeZone, change.timeZone) = (match.zoneChange?.old.name, match.zoneChange?.new.name)
        if change.change != .changed {
            change.serviceDates = change.change == .added ? serviceDates.new : serviceDates.old
        }
        let endDates = serviceDates.map { $0?.upperBound }
        // A route that ends with its release has lost no compared date.
        if change.change == .changed, let old = endDates.old, let new = endDates.new, let last = change.dates.last,
            new < min(old, last)
        {
            (change.oldEndDate, change.endDate) = (old, new)
        }
        return change
    }

    /// A pair belongs to the service date of its new trip, or of its old one if that has been removed.
    private mutating func add(_ blank: RouteDay, pairs: [Both<Int?>], clockShift: Int, judge: inout TripJudge) throws {
        var day = blank
        var own: [Both<Int?>] = []
        for places in pairs {
            let (old, new) = (places.old.map { trips.old[$0] }, places.new.map { trips.new[$0] })
            if let old, let new, (old.daysLater == 0) != (new.daysLater == 0) { day.movedTrips.append(old) }
            guard (new ?? old)?.daysLater == 0 else { continue }
            own.append(places)
            if let old { (day.trips.old, day.seconds.old) = (day.trips.old + 1, day.seconds.old + old.run.seconds) }
            if let new { (day.trips.new, day.seconds.new) = (day.trips.new + 1, day.seconds.new + new.run.seconds) }
        }
        let differences = try own.map { try judge.difference(of: $0, clockShift: clockShift) }
        for difference in differences where !difference.isEmpty { day.changes.count(difference) }
        if day.isCompared {
            ledger.add(
                own, differences: differences, day: days.count, dateCount: day.dates.count, clockShift: clockShift)
        }
        days.append(day)
    }

    // MARK: Trips

    /// In order of start.
    func tripChanges(stops: MatchedStops, cancellation: Cancellation) throws -> [TripChange] {
        try ledger.entries.compactMap { entry in
            try cancellation.check()
            return change(of: entry, stops: stops)
        }
    }

    private func change(of entry: TrainLedger.TrainChange, stops: MatchedStops) -> TripChange? {
        let pair = entry.example.places.map(with: trips) { place, trips in place.map { trips[$0] } }
        let oldTrip = pair.old.map { Self.describe($0) { stops.names(of: $0).old } }
        guard let trip = pair.new.map({ Self.describe($0) { stops.names(of: $0).new } }) ?? oldTrip else { return nil }
        var change = TripChange(Change(isInOld: pair.old != nil, isInNew: pair.new != nil), route: row, trip: trip)
        change.oldTrip = oldTrip
        change.dates = AffectedDates(joining: entry.days.map { days[$0].dates })
        guard let old = pair.old, let new = pair.new else { return change }
        change.isRetimed = entry.difference.contains(.retimed)
        change.isRerouted = entry.difference.contains(.rerouted)
        change.isRedated = entry.difference.contains(.redated)
        change.hasNewHeadsign = entry.difference.contains(.headsign)
        change.hasNewShape = entry.difference.contains(.shape)
        if change.isRetimed {
            change.shiftSeconds = Self.largestShift(from: old, to: new, clockShift: entry.example.clockShift)
        }
        if change.isRerouted {
            change.stopsAdded = Self.stops(of: new, notIn: old).compactMap { stops.names(of: $0).new }
            change.stopsRemoved = Self.stops(of: old, notIn: new).compactMap { stops.names(of: $0).old }
        }
        return change
    }

    private static func describe(_ trip: ComparedTrip, stopName: (Int) -> String?) -> TripChange.Trip {
        var description = TripChange.Trip(id: trip.run.trip.id)
        description.departureTime = trip.run.span.map { ServiceTime.text(seconds: $0.lowerBound) }
        description.arrivalTime = trip.run.span.map { ServiceTime.text(seconds: $0.upperBound) }
        description.fromStopName = trip.path.stops.first.flatMap(stopName)
        description.toStopName = trip.path.stops.last.flatMap(stopName)
        let headsigns = trip.headsigns
        description.headsign = headsigns.isEmpty ? nil : headsigns.joined(separator: " / ")
        return description
    }

    /// The two have the same stops.
    private static func largestShift(from old: ComparedTrip, to new: ComparedTrip, clockShift: Int) -> Int {
        var shifts: [Int] = zip(old.path.windows, new.path.windows).map { $1 - $0 }
        for call in old.path.stops.indices {
            let (before, after) = (old.seconds(atCall: call), new.seconds(atCall: call))
            shifts += [after.arrival - before.arrival, after.departure - before.departure]
        }
        return shifts.map { $0 + clockShift }.max { abs($0) < abs($1) } ?? 0
    }

    private static func stops(of trip: ComparedTrip, notIn other: ComparedTrip) -> [Int] {
        let calls = other.path.calls
        return trip.path.stops.filter { calls[$0] == nil }.uniqued()
    }
}
