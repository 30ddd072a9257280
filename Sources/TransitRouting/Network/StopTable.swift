import TransitModel
import TransitQuery
import TransitSQLite

/// What a search needs to know of a stop.
struct Node {
    let key: Int
    /// The station that it is a platform of.
    let stationKey: Int?
    let position: Coordinate?
    /// False for an entrance, a node or a boarding area, which no walk leads to.
    let isListed: Bool
    /// False where the stop, or else its station, is marked as having no wheelchair boarding.
    let isAccessible: Bool
}

/// The stops that searches have met, numbered from 0 in that order.
final class StopTable {
    private static let columnsSQL: String = """
        s.stop_key, s.parent_key, s.has_position, s.stop_lat, s.stop_lon, \(StoredStop.isListedSQL),
        coalesce(nullif(s.wheelchair_boarding, 0), (SELECT wheelchair_boarding FROM _stops WHERE stop_key = s.parent_key))
        """
    private static let stopSQL: String = "SELECT \(columnsSQL) FROM _stops s WHERE stop_key = ?"
    private static let boxSQL: String = """
        SELECT \(columnsSQL) FROM _stop_boxes b CROSS JOIN _stops s ON s.stop_key = b.stop_key
        WHERE b.north >= ? AND b.south <= ? AND b.east >= ? AND b.west <= ? AND +b.stop_key BETWEEN ? AND ?
        """

    private unowned let schedule: Schedule
    private let keys: ClosedRange<Int>
    private var nodes: [Node] = []
    private var indexes: [Int: Int] = [:]
    private let platformCache: KeyCache<[Int]> = KeyCache()

    init(schedule: Schedule, keys: ClosedRange<Int>) {
        self.schedule = schedule
        self.keys = keys
    }

    var count: Int { nodes.count }

    subscript(stop: Int) -> Node { nodes[stop] }

    func index(of key: Int) throws -> Int {
        try indexes[key] ?? schedule.fetch("stop", key: key, sql: Self.stopSQL, as: add)
    }

    /// The stops in a box that does not cross 180°, and perhaps some just outside it.
    func stops(around box: BoundingBox) throws -> [Int] {
        try schedule.database.fetchAll(
            Self.boxSQL, [box.south, box.north, box.west, box.east, keys.lowerBound, keys.upperBound]
        ) { indexes[$0.int(at: 0)] ?? add($0) }
    }

    /// Empty for a stop that is no station.
    func platforms(of key: Int) throws -> [Int] {
        try platformCache.value(for: key) {
            try schedule.withPlatforms([schedule.stop(key)]).dropFirst().map { try index(of: $0.key) }
        }
    }

    private func add(_ row: ResultSet) -> Int {
        let position = Coordinate(latitude: row.double(at: 3), longitude: row.double(at: 4))
        let isListed = row.bool(at: 5)
        indexes[row.int(at: 0)] = nodes.count
        nodes.append(
            Node(
                key: row.int(at: 0), stationKey: isListed ? row.optionalInt(at: 1) : nil,
                position: row.bool(at: 2) && position.isValid ? position : nil, isListed: isListed,
                isAccessible: row.int(at: 6) != 2))
        return nodes.count - 1
    }
}
