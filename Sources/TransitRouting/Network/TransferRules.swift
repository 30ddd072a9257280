import TransitQuery
import TransitSQLite
import TransitStore

/// Reads transfers.txt a stop or a pattern at a time.
final class TransferRules {
    /// For each trip that a rule names, the trips that riders can stay seated into.
    typealias NamedTrips = [Int: Directed<[Int]>]

    private static let atStopSQL: Directed<String> = Directed { direction in
        let (near, far) = sides(direction)
        let vehicles = [near, far].map {
            "x.\($0)_trip_id, \(keySQL("trip", side: $0)), x.\($0)_route_id, \(keySQL("route", side: $0))"
        }
        return """
            SELECT \(keySQL("stop", side: far)), x.transfer_type, x.min_transfer_time, \(vehicles[0]), \(vehicles[1])
            FROM _stops s CROSS JOIN _transfers x ON x.\(near)_stop_id = s.stop_id AND +x.row_key BETWEEN ?2 AND ?3
            WHERE s.stop_key = ?1 AND coalesce(x.transfer_type, 0) BETWEEN 0 AND 3
            """
    }

    private static let onPatternSQL: Directed<String> = Directed { direction in
        let (near, far) = sides(direction)
        return """
            SELECT t.trip_key, CASE x.transfer_type WHEN 4 THEN \(keySQL("trip", side: far)) END
            FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key AND +r.kind = \(RunKind.listed.rawValue)
            CROSS JOIN _trips t ON t.trip_key = r.trip_key
            CROSS JOIN _transfers x ON x.\(near)_trip_id = t.trip_id AND +x.row_key BETWEEN ?2 AND ?3
            WHERE g.pattern_key = ?1
            """
    }

    private unowned let schedule: Schedule
    /// Most feeds have no rules, and most rules name no trip. Knowing that saves a query for each stop or pattern.
    let hasRules: Bool
    let namesTrips: Bool
    private let stopCache: Directed<KeyCache<[TransferRule]>> = Directed { _ in KeyCache() }
    private let patternCache: KeyCache<NamedTrips> = KeyCache()

    init(schedule: Schedule) throws {
        func anyRow(with column: String) throws -> Bool {
            try schedule.database.fetchInt("SELECT 1 FROM _transfers WHERE \(column) >= '' LIMIT 1") != nil
        }
        self.schedule = schedule
        hasRules = try anyRow(with: "from_stop_id")
        namesTrips = try anyRow(with: "from_trip_id") || anyRow(with: "to_trip_id")
    }

    /// The rules whose near end is exactly this stop or station. One that names something unknown is left out.
    func rules(at key: Int?, going direction: Direction) throws -> [TransferRule] {
        guard hasRules, let key else { return [] }
        return try stopCache[direction].value(for: key) {
            try schedule.database.fetchAll(Self.atStopSQL[direction], Self.arguments(key)) { row -> TransferRule? in
                guard let farKey = row.optionalInt(at: 0), let near = Self.match(in: row, from: 3),
                    let far = Self.match(in: row, from: 7)
                else { return nil }
                let kind = TransferRule.Kind(type: row.int(at: 1), minimum: row.optionalInt(at: 2))
                return TransferRule(farKey: farKey, near: near, far: far, kind: kind)
            }.compactMap { $0 }
        }
    }

    /// Whether the changes from a stop depend on the vehicle that a search came by.
    func tellVehiclesApart(at node: Node, going direction: Direction) throws -> Bool {
        try rules(at: node.key, going: direction).contains { $0.near != .any }
            || rules(at: node.stationKey, going: direction).contains { $0.near != .any }
    }

    func namedTrips(on pattern: Pattern) throws -> NamedTrips {
        guard namesTrips else { return [:] }
        return try patternCache.value(for: pattern.key) {
            let rows = try Directed { direction in
                let pairs = try schedule.database.fetchAll(Self.onPatternSQL[direction], Self.arguments(pattern.key)) {
                    ($0.int(at: 0), $0.optionalInt(at: 1).map { [$0] } ?? [])
                }
                return Dictionary(pairs, uniquingKeysWith: +)
            }
            let trips = Set(rows.forward.keys).union(rows.backward.keys)
            return Dictionary(uniqueKeysWithValues: trips.map { trip in (trip, Directed { rows[$0][trip] ?? [] }) })
        }
    }

    /// Reads a trip's id and key, then a route's. A trip outranks a route.
    private static func match(in row: ResultSet, from column: Int) -> VehicleMatch? {
        if !row.isNull(at: column) { return row.optionalInt(at: column + 1).map(VehicleMatch.trip) }
        if !row.isNull(at: column + 2) { return row.optionalInt(at: column + 3).map(VehicleMatch.route) }
        return .any
    }

    /// A key, and the first and last key of its feed.
    private static func arguments(_ key: Int) -> Arguments {
        let keys = FeedKey.range(of: FeedKey.of(key))
        return [key, keys.lowerBound, keys.upperBound]
    }

    private static func sides(_ direction: Direction) -> (near: String, far: String) {
        direction == .forward ? ("from", "to") : ("to", "from")
    }

    /// The key of the stop, route or trip that one side of the rule `x` names.
    private static func keySQL(_ noun: String, side: String) -> String {
        "(SELECT \(noun)_key FROM _\(noun)s WHERE \(noun)_id = x.\(side)_\(noun)_id AND +\(noun)_key BETWEEN ?2 AND ?3)"
    }
}
