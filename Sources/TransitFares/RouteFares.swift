import TransitModel
import TransitQuery
import TransitStore

extension Fares {
    /// Prices every ride on each route, from any of its stops to any later one.
    package func priced(_ answer: Answer<Route>, for options: FareOptions, in scope: FeedScope) throws -> Answer<
        PricedRoute
    > {
        try validate(options, in: scope)
        var hints: [String] = []
        let rows = try answer.rows.map { route in
            let feed = try schedule.feeds.one(named: route.feed)
            var survey = RouteSurvey(fares: self, tariff: try tariff(of: feed), options: options)
            for stored in survey.tariff.isEmpty ? [] : try schedule.routes.withID(route.id, among: feed.keys) {
                for pattern in try schedule.patterns.patterns(of: stored) { try survey.add(pattern) }
            }
            hints += survey.hints
            let tickets = survey.tickets.ordered {
                ($0.price.currency, $0.price.minorUnits, $0.id) < ($1.price.currency, $1.price.minorUnits, $1.id)
            }
            return PricedRoute(route: route, tickets: tickets, isComplete: survey.isComplete && !tickets.isEmpty)
        }
        if !rows.isEmpty, try !hasFares(in: scope) { hints = ["no stored feed has fares"] }
        return Answer(rows: rows, isTruncated: answer.isTruncated, hint: Fare.hint(answer.hint, adding: hints))
    }
}

/// Gathers the tickets of one route. Of the rides that no rule can tell apart, it prices one.
private struct RouteSurvey {
    private struct Visit {
        let call: PatternStop
        let stop: Stop
        let arrivesAt: Timestamp
        let departsAt: Timestamp
    }

    /// Where prices change with time, a week shows them all.
    private static let daysOfService: Int = 7

    let fares: Fares
    let tariff: FeedTariff
    let options: FareOptions
    private(set) var tickets: [Ticket] = []
    private(set) var hints: [String] = []
    private(set) var isComplete: Bool = true
    /// A number for each distinct zone, and for each distinct end of a ride.
    private var numbers: [[String]: Int] = [:]
    /// The two ends of each ride that has been priced, and the zones that it passes.
    private var pricedRides: Set<[Int]> = []

    init(fares: Fares, tariff: FeedTariff, options: FareOptions) {
        self.fares = fares
        self.tariff = tariff
        self.options = options
    }

    private var schedule: Schedule { fares.schedule }

    mutating func add(_ pattern: Pattern) throws {
        let calls = try schedule.patterns.calls(of: pattern).filter { $0.isTimed }.compactMap { call in
            try call.stopKey.map { (call: call, stop: try schedule.stops[$0]) }
        }
        guard let matcher = tariff.products?.matcher, matcher.hasTimeframes else {
            let anyTime = Timestamp(unixTime: 0, utcOffset: 0)
            return try add(calls.map { Visit(call: $0, stop: $1.row, arrivesAt: anyTime, departsAt: anyTime) })
        }
        guard let first = calls.first, let last = calls.last else { return }
        var steadyTimeframes: Set<[String]> = []
        for (timed, day) in try runs(of: pattern) {
            func visit(_ call: PatternStop, _ stop: StoredStop) throws -> Visit {
                let (seconds, zone) = (timed.seconds(at: call), try schedule.zones[stop.zoneKey])
                return Visit(
                    call: call, stop: stop.row, arrivesAt: Timestamp(unixTime: day.origin + seconds.arrival, in: zone),
                    departsAt: Timestamp(unixTime: day.origin + seconds.departure, in: zone))
            }
            let atStart = try matcher.timeframes(at: visit(first.call, first.stop).departsAt)
            let atEnd = try matcher.timeframes(at: visit(last.call, last.stop).arrivesAt)
            if atStart != atEnd || steadyTimeframes.insert(atStart).inserted { try add(calls.map(visit)) }
        }
    }

    /// Those of its next days of service, or of its first where it runs no more.
    private func runs(of pattern: Pattern) throws -> [(TimedRun, ServiceDay)] {
        var all: [TimedRun] = []
        try schedule.tables.runs.forEachRun(of: pattern, where: { $0.serviceKey != nil }) { all.append($0) }
        let calendars = try all.compactMap { $0.run.serviceKey }.uniqued().map { try schedule.calendars[$0] }
        func firstDay(from start: Int) -> Int? { calendars.compactMap { $0.firstRunningDay(from: start) }.min() }
        let zone = try schedule.zones[pattern.zoneKey]
        let start = firstDay(from: zone.date(at: schedule.now).dayNumber) ?? firstDay(from: 0)
        guard let start else { return [] }
        return try sequence(first: start) { firstDay(from: $0 + 1) }.prefix(Self.daysOfService).flatMap { number in
            let day = ServiceDay(CivilDate(dayNumber: number), in: zone)
            return try all.filter { try schedule.calendars.operates($0.run, on: day.date) }.map { ($0, day) }
        }
    }

    private mutating func add(_ visits: [Visit]) throws {
        let zones = try visits.map { number(of: [try tariff.classes?.zone(of: $0.stop) ?? ""]) }
        let starts = try visits.map { try number(ofEndAt: $0.stop, $0.departsAt) }
        let ends = try visits.map { try number(ofEndAt: $0.stop, $0.arrivesAt) }
        for from in visits.indices where visits[from].call.canBoard {
            try schedule.checkCancellation()
            var passed = [zones[from]]
            for to in from + 1..<visits.count {
                if !passed.contains(zones[to]) { passed.append(zones[to]) }
                guard visits[to].call.canAlight, pricedRides.insert([starts[from], ends[to]] + passed).inserted else {
                    continue
                }
                let ride = FareRide(
                    leg: 0, routeID: visits[from].call.pattern.route?.row.id, stops: visits[from...to].map { $0.stop },
                    departsAt: visits[from].departsAt, arrivesAt: visits[to].arrivesAt)
                add(try fares.fare(of: [ride], for: options))
            }
        }
    }

    private mutating func add(_ fare: Fare) {
        isComplete = isComplete && fare.isComplete
        if let hint = fare.hint, !hints.contains(hint) { hints.append(hint) }
        for var ticket in fare.tickets {
            ticket.legs = []
            if !tickets.contains(where: { $0.price == ticket.price && $0 == ticket }) { tickets.append(ticket) }
        }
    }

    private mutating func number(ofEndAt stop: Stop, _ time: Timestamp) throws -> Int {
        let matcher = tariff.products?.matcher
        let (areas, timeframes) = try (matcher?.areas(of: stop) ?? [], matcher?.timeframes(at: time) ?? [])
        // No id is empty, so that parts the lists.
        return number(of: [try tariff.classes?.zone(of: stop) ?? ""] + areas + [""] + timeframes)
    }

    private mutating func number(of ids: [String]) -> Int {
        if let known = numbers[ids] { return known }
        numbers[ids] = numbers.count
        return numbers.count - 1
    }
}
