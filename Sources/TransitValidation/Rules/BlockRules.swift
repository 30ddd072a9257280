import TransitModel

/// Blocks: the trips that one vehicle makes in a day.
enum BlockRules {
    static let all: [Rule] = [
        Code.error(
            "block_trips_with_overlapping_stop_times",
            "Two trips of one block run at the same time. Correct their times, or part their blocks."
        ).onFeed(needs: [.trips, .stopTimes, .calendar, .calendarDates], check: checkOverlaps),
        Code.warning(
            "inconsistent_route_type_for_block_id",
            "A block has trips of different route types. Give each vehicle its own block_id."
        ).onFeed(needs: [.trips, .routes]) { feed, found in
            for trips in feed[.trips].index(by: .blockId).groups {
                let routes = trips.compactMap { feed.routes.first($0.text(.routeId)) }
                guard routes.contains(where: { $0.routeType != routes[0].routeType }) else { continue }
                let ids = routes.map { $0.string(.routeId) }.uniqued().joined(separator: ", ")
                let types = routes.map { RouteType.name($0.routeType) }.uniqued().joined(separator: ", ")
                found.add(
                    at: trips[0].spot(.blockId),
                    ["blockId": trips[0].string(.blockId), "routeIds": ids, "routeTypes": types])
            }
        },
    ]

    /// A trip, from its arrival at its first stop to its departure from its last.
    private struct Duty {
        let row: WrittenRow
        let service: Text?
        let first: (arrival: Int, departure: Int)
        let last: (arrival: Int, departure: Int)

        init?(_ row: WrittenRow, in feed: WrittenFeed) {
            guard let trip = feed.timetable[row.text(.tripId)] else { return nil }
            let (start, end) = (trip[0], trip[trip.count - 1])
            guard let arrival = start.arrival, let departure = start.departure, let lastArrival = end.arrival,
                let lastDeparture = end.departure
            else { return nil }
            self.row = row
            service = row.text(.serviceId)
            (first, last) = ((arrival, departure), (lastArrival, lastDeparture))
        }
    }

    private struct ServicePair: Hashable {
        let first: Text?
        let second: Text?
    }

    private static func checkOverlaps(in feed: WrittenFeed, _ found: Tally) throws {
        var sharedDays: [ServicePair: CivilDate?] = [:]
        func sharedDay(_ pair: ServicePair) -> CivilDate? {
            if let known = sharedDays[pair] { return known }
            guard let first = feed.services[pair.first], let second = feed.services[pair.second] else { return nil }
            let day = first.calendar.firstDay(sharedWith: second.calendar)
            sharedDays[pair] = .some(day)
            return day
        }
        for trips in feed[.trips].index(by: .blockId).groups {
            let duties = trips.compactMap { Duty($0, in: feed) }
                .ordered { ($0.first.arrival, $0.last.departure) < ($1.first.arrival, $1.last.departure) }
            for (index, duty) in duties.enumerated() {
                try feed.cancellation.check()
                // One trip may hand over to the next by repeating its last stop time.
                for next in duties[(index + 1)...].prefix(while: { $0.first.arrival < duty.last.departure })
                where next.first != duty.last {
                    guard let day = sharedDay(ServicePair(first: duty.service, second: next.service)) else { continue }
                    found.add(
                        at: next.row.spot(.blockId),
                        [
                            "csvRowNumberA": duty.row.line, "tripIdA": duty.row.string(.tripId),
                            "serviceIdA": feed.texts[duty.service],
                            "csvRowNumberB": next.row.line, "tripIdB": next.row.string(.tripId),
                            "serviceIdB": feed.texts[next.service],
                            "blockId": duty.row.string(.blockId), "intersection": day.gtfsText,
                        ])
                }
            }
        }
    }
}
