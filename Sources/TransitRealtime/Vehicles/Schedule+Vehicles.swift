import TransitModel
import TransitQuery

extension Schedule {
    package func vehicles(_ query: VehicleQuery, realtime messages: [FeedMessage]) throws -> RealtimeAnswer<Vehicle> {
        if let center = query.center { try QueryLimits.validate(center: center, radius: query.radius) }
        let limit = try QueryLimits.rows(query.limit)
        let scope = try scope(feed: query.feed)
        let filter = try TripFilter(routes: query.routes, in: scope, of: self)
        let time = try query.at.unixTime(now: now) { try zone(near: query.center, in: scope) }
        let locator = VehicleLocator(scope: scope, in: self)
        let all = try messages.flatMap { try locator.vehicles(in: $0, passing: filter, at: time) }.uniqued { $0 }
            .inListOrder

        let measured = query.center.map(all.byDistance)
        let rows = measured?.prefix { $0.meters <= query.radius }.map(\.row) ?? all
        let answer = Answer(rows, limit: limit) {
            guard messages.contains(where: { !$0.vehicles.isEmpty }) else {
                return messages.hint(forNo: "vehicle positions")
            }
            guard !all.isEmpty else { return "no vehicle is on that route" }
            guard let nearest = measured?.first else { return "no vehicle has a position" }
            return "no vehicle is within \(Notation.text(meters: query.radius)); "
                + "the nearest is \(Notation.text(meters: nearest.meters)) away"
        }
        return RealtimeAnswer(answer, report: RealtimeReport(messages: messages, at: time))
    }
}

extension [Vehicle] {
    /// By feed, then by route and label with 9 before 10. Those on no route come last.
    fileprivate var inListOrder: [Vehicle] {
        func order(_ row: Vehicle) -> (ByteOrder, Int, NaturalOrder, NaturalOrder) {
            (
                ByteOrder(row.feed), row.routeName == nil ? 1 : 0, NaturalOrder(row.routeName ?? ""),
                NaturalOrder(row.label ?? row.id ?? "")
            )
        }
        return map { (row: $0, order: order($0)) }.sorted { $0.order < $1.order }.map(\.row)
    }

    /// Those with a position, nearest first.
    fileprivate func byDistance(from center: Coordinate) -> [(row: Vehicle, meters: Double)] {
        compactMap { row in
            guard let meters = row.coordinate?.distance(to: center) else { return nil }
            var row = row
            row.distance = (meters * 10).rounded() / 10
            return (row, meters)
        }.sorted { $0.meters < $1.meters }
    }
}
