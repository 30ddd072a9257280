import TransitModel
import TransitQuery
import TransitStore

extension LiveData {
    package func vehicles(_ query: VehicleQuery) throws -> RealtimeAnswer<Vehicle> {
        if let center = query.center { try QueryLimits.validate(center: center, radius: query.radius) }
        let limit = try QueryLimits.rows(query.limit)
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(routes: query.routes, in: scope, of: schedule)
        let time = try schedule.unixTime(of: query.at, in: scope) {
            try AreaSearch(schedule).zone(near: query.center, in: scope)
        }
        let locator = try VehicleLocator(messages, at: time, scope: scope, in: schedule)
        let all = try messages.flatMap { try locator.vehicles(in: $0, passing: filter) }.uniqued()
            .inListOrder

        let measured = query.center.map(all.byDistance)
        let rows = measured?.prefix { $0.meters <= query.radius }.map(\.row) ?? all
        let answer = Answer(rows, limit: limit) {
            guard messages.contains(where: \.hasVehicles) else {
                return messages.hint(forNo: "vehicle positions")
            }
            guard !all.isEmpty else { return "no vehicle is on that route" }
            guard let nearest = measured?.first else { return "no vehicle has a position" }
            return "no vehicle is within \(Notation.text(meters: query.radius)); "
                + "the nearest is \(Notation.text(meters: nearest.meters)) away"
        }
        return RealtimeAnswer(answer, report: RealtimeReport(messages: messages, at: time, now: schedule.now))
    }
}

extension [Vehicle] {
    /// By feed, then by route and label with 9 before 10. Those on no route come last.
    fileprivate var inListOrder: [Vehicle] {
        func order(_ row: Vehicle) -> (ExactText, Int, NaturalText, NaturalText) {
            (
                ExactText(row.feed), row.routeName == nil ? 1 : 0, NaturalText(row.routeName ?? ""),
                NaturalText(row.label ?? row.id ?? "")
            )
        }
        return sorted(byKey: order, using: <)
    }

    /// Those with a position, nearest first.
    fileprivate func byDistance(from center: Coordinate) -> [(row: Vehicle, meters: Double)] {
        compactMap { row in
            guard let meters = row.coordinate?.distance(to: center) else { return nil }
            var row = row
            row.distance = (meters * 10).rounded() / 10
            return (row, meters)
        }.ordered { $0.meters < $1.meters }
    }
}
