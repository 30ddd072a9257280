import TransitModel
import TransitSQLite

/// A row of pathways.txt whose ends are both known.
package struct Pathway: Sendable {
    package struct End: Sendable {
        package let stopKey: StopKey
        /// The platform that it is, or is a boarding area of.
        package let platformKey: StopKey
        package let position: Coordinate?
        /// By its own `wheelchair_boarding`, or else its station's.
        package let isInaccessibleEntrance: Bool
    }

    package let from: End
    package let to: End
    package let isBidirectional: Bool
    /// Stairs or an escalator.
    package let hasSteps: Bool
    package let isLift: Bool
    /// Each is nil unless the feed gives more than 0.
    package let seconds: Int?
    package let meters: Double?
    package let stairCount: Int?

    package var barsWheelchairs: Bool { hasSteps || from.isInaccessibleEntrance || to.isInaccessibleEntrance }
}

/// `_pathways`: a row for each row of pathways.txt, which names stops by their ids.
package struct PathwaysTable {
    private enum PathwayMode: Int {
        case stairs = 2
        case escalator = 4
        case lift = 5
    }

    /// No time, length or count is read as more, so that sums of them cannot overflow.
    private static let largestValue: Int = 1_000_000
    private static let ofFeedSQL: String = """
        SELECT p.pathway_mode, p.is_bidirectional, p.traversal_time, p.length, p.stair_count,
            \(endSQL(stop: "a")), \(endSQL(stop: "b"))
        FROM _pathways p
        CROSS JOIN _stops a ON a.stop_id = p.from_stop_id AND +a.stop_key BETWEEN ?1 AND ?2
        CROSS JOIN _stops b ON b.stop_id = p.to_stop_id AND +b.stop_key BETWEEN ?1 AND ?2
        WHERE p.row_key BETWEEN ?1 AND ?2
        """

    let database: Database

    /// The table has no index, so a feed's rows are read together.
    package func pathways(of feed: FeedKey) throws -> [Pathway] {
        try database.fetchAll(Self.ofFeedSQL, feed.rows.bounds) { row in
            let mode = PathwayMode(rawValue: row.int(at: 0))
            let (seconds, meters) = (row.int(at: 2), row.double(at: 3))
            // Stairs that lead down have a negative count.
            let stairCount = Int(min(row.int(at: 4).magnitude, UInt(Self.largestValue)))
            return Pathway(
                from: Self.end(in: row, from: 5), to: Self.end(in: row, from: 11), isBidirectional: row.bool(at: 1),
                hasSteps: mode == .stairs || mode == .escalator || (stairCount > 0 && mode != .lift),
                isLift: mode == .lift, seconds: seconds > 0 ? min(seconds, Self.largestValue) : nil,
                meters: meters > 0 ? min(meters, Double(Self.largestValue)) : nil,
                stairCount: stairCount > 0 ? stairCount : nil)
        }
    }

    private static func endSQL(stop: String) -> String {
        """
        \(stop).stop_key, CASE \(stop).location_type WHEN 4 THEN \(stop).parent_key END,
        \(stop).has_position, \(stop).stop_lat, \(stop).stop_lon,
        CASE \(stop).location_type WHEN 2 THEN coalesce(nullif(\(stop).wheelchair_boarding, 0),
            (SELECT wheelchair_boarding FROM _stops WHERE stop_key = \(stop).parent_key)) END IS 2
        """
    }

    private static func end(in row: ResultSet, from column: Int) -> Pathway.End {
        Pathway.End(
            stopKey: row.key(at: column), platformKey: row.optionalKey(at: column + 1) ?? row.key(at: column),
            position: row.position(from: column + 2), isInaccessibleEntrance: row.bool(at: column + 5))
    }
}
