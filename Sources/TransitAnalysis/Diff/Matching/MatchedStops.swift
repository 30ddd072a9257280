import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// The stops of two releases, with one number for those that are the same stop.
struct MatchedStops {
    private struct Description: Hashable {
        let id: String?
        let name: String?
        let position: Coordinate?
        let locationType: Int

        init(_ stop: SharedStop, id: String? = nil) {
            self.id = id
            (name, position, locationType) = (stop.row.name, stop.row.coordinate, stop.row.locationType)
        }
    }

    /// A strip of longitude, among the stops of one name or among all.
    private enum Strip: Hashable {
        case named(String?, Int)
        case any(Int)
    }

    /// How many metres a stop with a new id may move if it keeps its name, and if it does not.
    private static let reachWithName: Double = 500
    private static let reachWithoutName: Double = 25

    /// By number.
    let matches: [Both<[SharedStop]>]
    let numbers: Both<[StopKey: Int]>

    init(_ releases: Both<Release>, cancellation: Cancellation) throws {
        var matching = Matching(releases.map { $0.stopsByID }, cancellation: cancellation)
        let keepsIDs = matching.keepsIDs({ $0.row.id }, name: { $0.row.name })
        if keepsIDs { try matching.join { Description($0, id: $0.row.id) } }
        try matching.join { Description($0) }
        if keepsIDs { try matching.join { $0.row.id } }

        // Platforms with one name and position move as one.
        var near = Matching(matching.unmatched.map { $0.grouped { Description($0) } }, cancellation: cancellation)
        try near.joinCheapest(at: { Self.spots(of: $0[0].row) }, within: 1) { Self.cost(of: $0[0].row, as: $1[0].row) }
        matches =
            matching.matches + near.matches.map { $0.map { $0[0] } }
            + Matching(near.unmatched.map { $0.flatMap { $0 } }, cancellation: cancellation).all

        var numbers = Both<[StopKey: Int]>(old: [:], new: [:])
        for (number, match) in matches.enumerated() {
            for stop in match.old { numbers.old[stop.key] = number }
            for stop in match.new { numbers.new[stop.key] = number }
        }
        self.numbers = numbers
    }

    /// The name that each release has for a stop.
    func names(of number: Int) -> Both<String?> {
        matches[number].map { $0.first.map { $0.row.name ?? $0.row.id } }
    }

    /// A position is a latitude, in units of the stop's reach. A stop is in two strips side by side, so that it shares
    /// one with every stop within reach, up to 80° from the equator.
    private static func spots(of stop: Stop) -> [SpotOnLine<Strip>] {
        guard let position = stop.coordinate, position.isValid else { return [] }
        func spots(reach: Double, strip: (Int) -> Strip) -> [SpotOnLine<Strip>] {
            let degrees = reach / Coordinate.earthRadius / Coordinate.radiansPerDegree
            let first = Int((position.longitude / (6 * degrees)).rounded(.down))
            return [first, first + 1].map { SpotOnLine(key: strip($0), position: position.latitude / degrees) }
        }
        return spots(reach: reachWithName) { .named(stop.name, $0) } + spots(reach: reachWithoutName) { .any($0) }
    }

    private static func cost(of old: Stop, as new: Stop) -> Double? {
        guard old.locationType == new.locationType, let start = old.coordinate, let end = new.coordinate else {
            return nil
        }
        let distance = start.distance(to: end)
        // Among stops in one spot, the one with the same name wins.
        if old.name == new.name { return distance <= reachWithName ? distance : nil }
        return distance <= reachWithoutName ? distance + reachWithoutName : nil
    }
}
