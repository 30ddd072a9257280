import TransitModel
import TransitStore

/// One run of a trip on one date, with all its calls.
package struct DatedRun {
    package let trip: StoredTrip
    package let timed: TimedRun
    package let calls: [Call]
    /// Nil for a trip that never runs.
    package let day: ServiceDay?

    package init(trip: StoredTrip, timed: TimedRun, calls: [Call], day: ServiceDay?) {
        (self.trip, self.timed, self.calls, self.day) = (trip, timed, calls, day)
    }

    /// The first departure, in seconds from the day's origin. Nil where no call is timed.
    package var startSeconds: Int? { timed.departureSeconds(at: calls.first(where: \.isTimed)) }
}

extension TimedRun {
    fileprivate func departureSeconds(at call: Call?) -> Int? {
        call.map { seconds(at: $0).departure }
    }
}

extension Schedule {
    package func trip(_ query: TripQuery) throws -> Answer<TripStop> {
        let limit = try QueryLimits.rows(query.limit)
        return switch try run(for: query) {
        case .found(let run): Answer(try rows(of: run), limit: limit) { "the trip has no stops" }
        case .none(let hint): Answer(rows: [], hint: hint)
        }
    }

    /// The Unix time that a query is about.
    package func time(of query: TripQuery) throws -> Int {
        try query.at.unixTime(now: now) {
            let scope = try scope(feed: query.feed)
            return try tripKeys(withID: query.id, in: scope).first.map { try zone(of: feed(of: $0)) }
                ?? zone(near: nil, in: scope)
        }
    }

    /// The one trip that a user means.
    package func trip(withID id: String, in scope: FeedScope) throws -> StoredTrip {
        let keys = try tripKeys(withID: id, in: scope)
        guard let key = keys.first else {
            throw TransitError(
                .notFound, "no trip has the id \"\(id)\"",
                advice: "Rows of departures and timetable have it as trip_id, with --format json or csv.")
        }
        guard keys.count == 1 else {
            throw TransitError(
                .ambiguous, "\(keys.count) feeds have a trip with the id \"\(id)\"",
                advice: try ["Give one of these:"] + Candidates.lines(for: keys) { "\(try feed(of: $0).name):\(id)" })
        }
        return try trip(key)
    }

    package enum RunChoice {
        case found(DatedRun)
        case none(hint: String)
    }

    /// Picks the run and the date that a query is about.
    package func run(for query: TripQuery) throws -> RunChoice {
        let earliestStart = try query.startTime.map { text in
            guard let seconds = ServiceTime.seconds(in: text) else {
                throw TransitError(
                    .invalidArgument, "\"\(text)\" is not a time", advice: "Write it as 08:30 or 25:10:00.")
            }
            return seconds
        }
        let trip = try trip(withID: query.id, in: scope(feed: query.feed))
        let all = try runs(ofTrip: trip.key)
        guard let pattern = all.first?.pattern else { return .none(hint: "the trip has no stop times") }
        guard all.allSatisfy({ $0.pattern === pattern }) else { throw TransitError.damaged("a trip has two patterns") }
        let calls = try calls(of: pattern)
        let made = all.filter { $0.run.serviceKey != nil }
        let runs = (made.isEmpty ? all : made).filter {
            ($0.departureSeconds(at: calls.first(where: \.isTimed)) ?? .max) >= earliestStart ?? .min
        }
        guard let first = runs.first else { return .none(hint: "no run of the trip starts that late") }

        let zone = try zone(pattern.zoneKey)
        let calendar = try first.run.serviceKey.map(calendar)
        func choice(_ timed: TimedRun, on day: Int?) -> RunChoice {
            let day = day.map { ServiceDay(CivilDate(dayNumber: $0), in: zone) }
            return .found(DatedRun(trip: trip, timed: timed, calls: calls, day: day))
        }
        if let date = query.serviceDate?.date(in: zone, now: now) {
            guard calendar?.runs(on: date) != true else { return choice(first, on: date.dayNumber) }
            return .none(
                hint:
                    "the trip does not run on \(date); \(Self.nearestDate(in: [calendar].compactMap { $0 }, to: date))")
        }

        let time = try time(of: query)
        func end(_ timed: TimedRun) -> Int { timed.departureSeconds(at: calls.last(where: \.isTimed)) ?? 0 }
        var candidate = calendar?.firstRunningDay(from: zone.date(at: time - end(runs[runs.count - 1])).dayNumber - 1)
        while let day = candidate, CivilDate.dayNumbers.contains(day) {
            let origin = zone.origin(of: CivilDate(dayNumber: day))
            let choices = earliestStart == nil ? runs[...] : runs[...0]
            if let unfinished = choices.first(where: { origin + end($0) >= time }) {
                return choice(unfinished, on: day)
            }
            candidate = calendar?.firstRunningDay(from: day + 1)
        }
        return choice(first, on: calendar?.lastRunningDay)
    }

    /// Words the next date on which any of the services runs, or else the last.
    static func nearestDate(in calendars: [ServiceCalendar], to date: CivilDate) -> String {
        if let next = calendars.compactMap({ $0.firstRunningDay(from: date.dayNumber) }).min() {
            return "its next date is \(CivilDate(dayNumber: next))"
        }
        let last = calendars.compactMap(\.lastRunningDay).max()
        return last.map { "its last date was \(CivilDate(dayNumber: $0))" } ?? "it has no date at all"
    }

    /// One row for each call. `movedTo` gives the key of a stop that stands in for a call's own.
    package func rows(of run: DatedRun, movedTo: (Call) -> Int? = { _ in nil }) throws -> [TripStop] {
        let route = run.timed.pattern.route?.row
        let feed = try feed(of: run.trip.key).name
        let startTime = run.startSeconds.map(ServiceTime.text)
        return try run.calls.map { call in
            let stop = try (movedTo(call) ?? call.stopKey).map(stop)
            let zone = try zone(stop?.zoneKey ?? call.pattern.zoneKey)
            let seconds = call.isTimed ? run.timed.seconds(at: call) : nil
            func timestamp(_ seconds: Int?) -> Timestamp? {
                guard let seconds, let day = run.day else { return nil }
                return Timestamp(unixTime: day.origin + seconds, in: zone)
            }
            return TripStop(
                feed: feed, routeID: run.trip.routeID, routeName: route?.name ?? run.trip.routeID,
                routeColor: route?.color, mode: route?.mode ?? .other, tripID: run.trip.id,
                tripShortName: run.trip.shortName, headsign: try headsign(of: run.trip, at: call),
                directionID: run.trip.direction, serviceDate: run.day?.date, startTime: startTime,
                stopSequence: call.sequence, stopID: stop?.row.id, stopName: stop?.row.name,
                parentStation: stop?.row.parentStation, platformCode: stop?.row.platformCode,
                latitude: stop?.row.latitude, longitude: stop?.row.longitude, pickupType: call.pickupType,
                dropOffType: call.dropOffType, arrivalTime: seconds.map { ServiceTime.text(seconds: $0.arrival) },
                departureTime: seconds.map { ServiceTime.text(seconds: $0.departure) },
                arrivesAt: timestamp(seconds?.arrival), departsAt: timestamp(seconds?.departure),
                timing: call.isTimed ? run.timed.run.timing(at: call) : nil)
        }
    }
}
