import TransitModel

extension Schedule {
    package func stops(_ query: StopQuery) throws -> Answer<Stop> {
        try query.area.validate()
        let limit = try QueryLimits.rows(query.limit)
        let length = try query.servedWithin.map { try QueryLimits.seconds(in: $0, option: "served-within") }
        let scope = try scope(feed: query.feed)
        let window = try length.map { length in
            let start = try query.at.unixTime(now: now) { try zone(near: query.area.center, in: scope) }
            return start..<start + length
        }

        var found =
            try window.map { try stops(in: query.area, servedIn: $0, scope: scope) }
            ?? stops(in: query.area, scope: scope)
        if case .circle(let center, _) = query.area {
            for index in found.indices {
                let meters = found[index].row.coordinate.map(center.distance)
                found[index].row.distance = meters.map { ($0 * 10).rounded() / 10 }
            }
        }
        if query.foldsPlatforms { found = try foldingPlatforms(found) }
        let rows = found.map(\.row)
        // Sorting the indexes saves moving the rows, which are large.
        let ordered = rows.indices.sorted { rows[$0].listOrder < rows[$1].listOrder }.map { rows[$0] }
        return try Answer(ordered, limit: limit) { try hint(forNothingIn: query.area, window: window, scope: scope) }
    }

    /// Replaces platforms by their station, which is as near and as soon served as the best of them.
    func foldingPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        var stations: [StoredStop] = []
        var places: [Int: Int] = [:]
        for stop in stops {
            let key = stop.stationKey
            let place = places[key] ?? stations.count
            if places.updateValue(place, forKey: key) == nil { stations.append(try station(of: stop)) }
            let best = stations[place].row
            stations[place].row.distance = [best.distance, stop.row.distance].compactMap { $0 }.min()
            stations[place].row.nextDepartsAt = [best.nextDepartsAt, stop.row.nextDepartsAt].compactMap { $0 }.min()
        }
        return stations
    }

    private func hint(forNothingIn area: StopQuery.Area, window: Range<Int>?, scope: FeedScope) throws -> String {
        if let window, case let unserved = try stops(in: area, scope: scope), !unserved.isEmpty {
            let board = DepartureBoard(
                schedule: self, stops: try withPlatforms(unserved).map { ($0, .window(window)) }, filter: TripFilter(),
                listsArrivals: false, limit: nil)
            return "no stop there has a departure in that time; \(try board.hint())"
        }
        return switch area {
        case .circle(let center, let radius): try hintForNoStops(within: radius, of: center, in: scope)
        case .box(let box):
            "no stop is in the box; from its centre, \(try describeNearestStop(to: box.center, in: scope))"
        case .everywhere: "there are no stops or stations"
        }
    }
}

extension Stop {
    fileprivate var listOrder: (Double, ByteOrder, ByteOrder) { (distance ?? 0, ByteOrder(feed), ByteOrder(id)) }
}

extension StopQuery.Area {
    fileprivate var center: Coordinate? {
        switch self {
        case .circle(let center, _): center
        case .box(let box): box.center
        case .everywhere: nil
        }
    }

    fileprivate func validate() throws {
        switch self {
        case .circle(let center, let radius): try QueryLimits.validate(center: center, radius: radius)
        case .box(let box): try box.validate()
        case .everywhere: break
        }
    }
}
