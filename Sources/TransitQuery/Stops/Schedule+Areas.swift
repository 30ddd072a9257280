import TransitModel
import TransitSQLite

/// The SQL that finds stops by position: the R*Tree's rounded boxes first, then the exact test.
enum AreaSQL {
    /// What follows `FROM`, with `_stops` under the alias `s`.
    static func source(for area: StopQuery.Area) -> String {
        let inBox = """
            _stop_boxes b CROSS JOIN _stops s ON s.stop_key = b.stop_key
            WHERE b.north >= :south AND b.south <= :north AND b.east >= :west AND b.west <= :east
                AND +b.stop_key BETWEEN :first AND :last
            """
        return switch area {
        case .circle: "\(inBox) AND distance_m(:lat, :lon, s.stop_lat, s.stop_lon) <= :radius"
        case .box: "\(inBox) AND s.stop_lat BETWEEN :south AND :north AND s.stop_lon BETWEEN :west AND :east"
        case .everywhere: "_stops s WHERE s.stop_key BETWEEN :first AND :last AND \(StoredStop.isListedSQL)"
        }
    }

    /// The values for each run of the statement. An area that crosses 180° takes two.
    static func arguments(for area: StopQuery.Area, in scope: FeedScope) -> [[(name: String, value: SQLiteValue)]] {
        var shared: [(name: String, value: SQLiteValue)] = [
            ("first", .integer(scope.keys.lowerBound)), ("last", .integer(scope.keys.upperBound)),
        ]
        let box: BoundingBox
        switch area {
        case .everywhere:
            return [shared]
        case .box(let given):
            box = given
        case .circle(let center, let radius):
            box = BoundingBox(around: center, radius: radius)
            shared += [("lat", .real(center.latitude)), ("lon", .real(center.longitude)), ("radius", .real(radius))]
        }
        return box.parts.map {
            [
                ("south", .real($0.south)), ("north", .real($0.north)), ("west", .real($0.west)),
                ("east", .real($0.east)),
            ]
                + shared
        }
    }
}

extension Schedule {
    /// The stops and stations within `radius` metres, in no order.
    package func stops(near center: Coordinate, radius: Double, in scope: FeedScope) throws -> [StoredStop] {
        try stops(in: .circle(center: center, radius: radius), scope: scope)
    }

    func stops(in area: StopQuery.Area, scope: FeedScope) throws -> [StoredStop] {
        try addFunctions()
        let sql = "SELECT \(StoredStop.columnsSQL) FROM \(AreaSQL.source(for: area))"
        return try AreaSQL.arguments(for: area, in: scope).flatMap {
            try database.fetchAll(sql, .named($0), as: stop(from:))
        }
    }

    /// Nil where no stop has a position.
    package func nearestStop(to point: Coordinate, in scope: FeedScope) throws -> (stop: StoredStop, meters: Double)? {
        try addFunctions()
        // The tenth circle covers the Earth.
        for radius in sequence(first: 100.0, next: { $0 * 4 }).prefix(10) {
            let area = StopQuery.Area.circle(center: point, radius: radius)
            let sql = """
                SELECT s.stop_key, distance_m(:lat, :lon, s.stop_lat, s.stop_lon) FROM \(AreaSQL.source(for: area))
                ORDER BY 2, s.stop_id LIMIT 1
                """
            let found = try AreaSQL.arguments(for: area, in: scope).compactMap { arguments in
                try database.fetchFirst(sql, .named(arguments)) { (key: $0.int(at: 0), meters: $0.double(at: 1)) }
            }
            if let best = found.min(by: { $0.meters < $1.meters }) { return (try stop(best.key), best.meters) }
        }
        return nil
    }

    /// The zone that a local time is read in at a point: that of the nearest stop, else of the first feed.
    package func zone(near point: Coordinate?, in scope: FeedScope) throws -> TimeZoneRules {
        let zones = try zones(in: scope)
        if let point, zones.contains(where: { $0.name != zones[0].name }),
            let nearest = try nearestStop(to: point, in: scope)
        {
            return try zone(nearest.stop.zoneKey)
        }
        return try scope.feeds.first.map(zone(of:)) ?? .utc
    }

    package func hintForNoStops(within radius: Double, of center: Coordinate, in scope: FeedScope) throws -> String {
        "no stop is within \(Notation.text(meters: radius)); \(try describeNearestStop(to: center, in: scope))"
    }

    func describeNearestStop(to point: Coordinate, in scope: FeedScope) throws -> String {
        guard let (stop, meters) = try nearestStop(to: point, in: scope) else { return "none has a position" }
        return "the nearest is \(stop.row.name ?? stop.row.id), \(Notation.text(meters: meters)) away"
    }
}
