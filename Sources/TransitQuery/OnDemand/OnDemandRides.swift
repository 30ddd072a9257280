import TransitModel
import TransitStore

/// Tells of the services on demand that go from one place to another. No journey rides them, since they have no times.
package struct OnDemandRides {
    /// Where a ride begins or ends.
    package enum End {
        case stops([StopKey])
        case point(Coordinate)
    }

    /// A call that serves one end.
    private struct Access {
        let call: BookableCall
        /// The stop that the rider walks to or from. Nil where the vehicle comes to the end itself.
        var stop: StoredStop?
        var meters: Double = 0
    }

    /// The rides of one route between the same two spots.
    private struct Service {
        let route: StoredRoute?
        let pickup: Access
        let dropOff: Access
        /// Never empty.
        let windows: [PickupWindow]
        /// The date on its clocks at the time asked about.
        let today: CivilDate
        /// Its first pickup from that time on.
        let next: (time: Timestamp, serviceDate: CivilDate, window: PickupWindow)?

        var rank: (Int, Double) { (next?.time.unixTime ?? .max, pickup.meters + dropOff.meters) }
    }

    /// How far from a point its stops may be, in a straight line.
    private static let longestWalk: Double = 400
    private static let mostServices: Int = 3

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// A plan's hint with an offer added. The offer replaces one which says that a single end is served on demand.
    package static func hint(_ hint: String?, adding offer: String?) -> String? {
        guard let offer else { return hint }
        // The standard search for a text would link the regex engine in, which slows every start.
        guard let hint,
            !hint.utf8.indices.contains(where: { hint.utf8[$0...].starts(with: OnDemandService.opening.utf8) })
        else { return offer }
        return "\(hint); \(offer)"
    }

    /// Each service's name, hours and how to book, soonest first. Nil where none runs on that date or later.
    package func offer(from origin: End, to destination: End, at unixTime: Int, in scope: FeedScope) throws -> String? {
        let areas = try scope.feeds.compactMap { try OnDemandArea.of($0, in: schedule) }
        guard !areas.isEmpty else { return nil }
        let services = try areas.flatMap { try self.services(from: origin, to: destination, at: unixTime, in: $0) }
        let best = services.filter { $0.next != nil || !$0.windows.spans(on: $0.today).isEmpty }
            .ordered { $0.rank < $1.rank }.uniqued { $0.route?.key }.prefix(Self.mostServices)
        return try best.isEmpty ? nil : best.map { try description(of: $0, at: unixTime) }.joined(separator: "; ")
    }

    private func services(from origin: End, to destination: End, at unixTime: Int, in area: OnDemandArea) throws
        -> [Service]
    {
        let pickups = try accesses(to: origin, in: area).filter(\.call.allowsPickup)
        guard !pickups.isEmpty else { return [] }
        let dropOffs = Dictionary(
            grouping: try accesses(to: destination, in: area).filter(\.call.allowsDropOff), by: \.call.patternKey)
        let distance = try meters(from: origin, to: destination)
        var rides: [(pickup: Access, dropOff: Access, window: PickupWindow)] = []
        for pickup in pickups {
            for dropOff in dropOffs[pickup.call.patternKey, default: []] {
                // From one set time to another is an ordinary ride, and a ride must save more walking than it needs.
                guard pickup.call.position < dropOff.call.position, (pickup.call.window ?? dropOff.call.window) != nil,
                    pickup.meters + dropOff.meters < distance
                else { continue }
                rides += try schedule.pickupWindows(at: pickup.call, for: dropOff.call).map { (pickup, dropOff, $0) }
            }
        }
        let keys = rides.map {
            [$0.window.pattern.route?.key.index, $0.pickup.stop?.key.index, $0.dropOff.stop?.key.index]
        }
        return try keys.uniqued().map { key in
            let alike = zip(rides, keys).filter { $1 == key }.map(\.0)
            let (first, windows) = (alike[0], alike.map(\.window))
            let zone = try schedule.zones[first.window.pattern.zoneKey]
            return Service(
                route: first.window.pattern.route, pickup: first.pickup, dropOff: first.dropOff, windows: windows,
                today: zone.date(at: unixTime),
                next: windows.compactMap { Self.firstPickup(in: $0, from: unixTime, in: zone) }.min {
                    $0.time < $1.time
                })
        }
    }

    /// Each call once, by the shortest walk.
    private func accesses(to end: End, in area: OnDemandArea) throws -> [Access] {
        let all: [Access]
        switch end {
        case .stops(let keys):
            all = try keys.flatMap { try area.calls(at: schedule.stops[$0]) }.map { Access(call: $0) }
        case .point(let point):
            let nearby = try AreaSearch(schedule).stops(
                in: .circle(center: point, radius: Self.longestWalk), scope: FeedScope(area.feed))
            let walked = try nearby.flatMap { stop in
                let meters = stop.row.coordinate?.distance(to: point) ?? 0
                return try area.callsNaming(stop).map { Access(call: $0, stop: stop, meters: meters) }
            }
            all = area.calls(around: point).map { Access(call: $0) } + walked.ordered { $0.meters < $1.meters }
        }
        return all.uniqued { [$0.call.patternKey.index, $0.call.position] }
    }

    /// Zero for ends that share a stop, and infinite where one has no position.
    private func meters(from origin: End, to destination: End) throws -> Double {
        if case .stops(let some) = origin, case .stops(let others) = destination, some.contains(where: others.contains)
        {
            return 0
        }
        let positions = try [origin, destination].compactMap { end -> Coordinate? in
            switch end {
            case .stops(let keys): try keys.compactMap { try schedule.stops[$0].row.coordinate }.first
            case .point(let point): point
            }
        }
        return positions.count == 2 ? positions[0].distance(to: positions[1]) : .infinity
    }

    private static func firstPickup(in window: PickupWindow, from unixTime: Int, in zone: TimeZoneRules)
        -> (time: Timestamp, serviceDate: CivilDate, window: PickupWindow)?
    {
        // The window of an earlier service date may still be open.
        var earliest = zone.date(at: unixTime - window.seconds.upperBound).dayNumber - 1
        while let day = window.calendar.firstRunningDay(from: earliest) {
            let date = CivilDate(dayNumber: day)
            let origin = zone.origin(of: date)
            if origin + window.seconds.upperBound >= unixTime {
                return (Timestamp(unixTime: max(unixTime, origin + window.seconds.lowerBound), in: zone), date, window)
            }
            earliest = day + 1
        }
        return nil
    }

    private func description(of service: Service, at unixTime: Int) throws -> String {
        let walks = [("from", service.pickup), ("to", service.dropOff)].compactMap { word, access in
            access.stop.map { " \(word) \($0.row.name ?? $0.row.id) (\(Notation.text(meters: access.meters)) away)" }
        }
        let name = service.route.map { " \"\($0.row.name)\"" } ?? ""
        let rule = try schedule.bookingRule(of: service.next?.window ?? service.windows[0])
        return "on-demand service\(name) covers both ends\(walks.isEmpty ? "" : "," + walks.joined()): "
            + "\(Self.timing(of: service, at: unixTime)); \(rule.advice(inFull: true))"
    }

    private static func timing(of service: Service, at unixTime: Int) -> String {
        func hours(on date: CivilDate) -> String {
            // Hours that all lie past midnight are on the next day's clocks.
            let daysLater = (service.windows.spans(on: date).first?.lowerBound ?? 0) / Gregorian.secondsPerDay
            return "\(service.windows.hoursText(on: date)) on \(date.adding(days: daysLater).textWithWeekday)"
        }
        guard let next = service.next else { return "it picks up \(hours(on: service.today)), and on no later date" }
        guard next.serviceDate > service.today else {
            return "it picks up \(hours(on: next.serviceDate))"
                + (next.time.unixTime > unixTime ? ", next at \(next.time.clockText)" : "")
        }
        return service.windows.spans(on: service.today).isEmpty
            ? "it does not run on \(service.today.textWithWeekday), and next picks up \(hours(on: next.serviceDate))"
            : "it picks up \(hours(on: service.today)), and next \(hours(on: next.serviceDate))"
    }
}
