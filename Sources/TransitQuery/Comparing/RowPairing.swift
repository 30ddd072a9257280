import TransitModel
import TransitSystem

/// Finds the rows of two answers that are about the same thing.
package enum RowPairing {
    /// The fields that tell a row of statistics from the others of its answer.
    private static let identifying: Set<String> = [
        "area", "area_number", "feed", "route_id", "stop_id", "from_stop_id", "to_stop_id", "hour", "opportunity",
    ]
    /// Those that tell rows apart which are of no route, since a route may pass to another agency.
    private static let grouping: Set<String> = ["agency_id", "agency_name", "mode"]

    /// In the order of `after`. A row that is gone follows the one that it followed before.
    package static func pairs<Row>(before: [Row], after: [Row]) -> [Compared<Row>] {
        let (oldKeys, newKeys) = (before.map(identity), after.map(identity))
        let (places, present) = (Dictionary(zip(oldKeys, 0...)) { first, _ in first }, Set(newKeys))
        func gone(from start: Int) -> [Compared<Row>] {
            (start..<before.count).prefix { !present.contains(oldKeys[$0]) }.map { Compared(onlyBefore: before[$0]) }
        }
        return gone(from: 0)
            + zip(newKeys, after).flatMap { key, row in
                [Compared(before: places[key].map { before[$0] }, after: row)]
                    + (places[key].map { gone(from: $0 + 1) } ?? [])
            }
    }

    private static func identity(of row: some Sendable) -> [ExactText] {
        let members = Datum.members(of: row)
        let isRoute = members.contains { $0.key == "route_id" }
        return members.filter { identifying.contains($0.key) || !isRoute && grouping.contains($0.key) }.map { member in
            if case .text(let text) = member.value { return ExactText(text) }
            return ExactText(member.value.number.map { "\($0)" })
        }
    }
}
