import TransitModel
import TransitSystem

/// Where a search is about. A name that several towns share has a site for each.
struct Site {
    /// One sign of where a name is, such as the middle of a feed that bears it.
    struct Clue {
        let position: Coordinate
        let weight: Double
        /// How many kilometres it may be off.
        let spread: Double

        func support(for point: Coordinate) -> Double {
            let deviations = point.kilometers(to: position) / (spread + 15)
            return weight * min(1, 30 / spread) * exp(-deviations * deviations / 2)
        }
    }

    private static let mostNamesakes: Int = 3
    /// Each is held against each other, and a state may have hundreds.
    private static let mostClues: Int = 150
    /// Clues within this many kilometres of a site are about that site.
    private static let neighbourhood: Double = 100

    let position: Coordinate
    let country: String?

    /// The positions on which most clues agree, the best supported first.
    static func positions(from clues: [Clue]) -> [(position: Coordinate, support: Double)] {
        var clues = Array(clues.ordered { $0.weight > $1.weight }.prefix(mostClues))
        var found: [(position: Coordinate, support: Double)] = []
        while found.count < mostNamesakes {
            let totals = clues.map { clue in (clue, clues.reduce(0) { $0 + $1.support(for: clue.position) }) }
            guard let (best, support) = totals.max(by: { $0.1 < $1.1 }) else { break }
            // The sharper a clue, the more it says about the exact spot.
            let shares = clues.map { $0.support(for: best.position) / ($0.spread * $0.spread) }
            func mean(_ degrees: (Coordinate) -> Double) -> Double {
                zip(clues, shares).reduce(0) { $0 + degrees($1.0.position) * $1.1 } / shares.reduce(0, +)
            }
            let position = Coordinate(latitude: mean(\.latitude), longitude: mean(\.longitude))
            found.append((position, support))
            clues.removeAll { $0.position.kilometers(to: position) <= neighbourhood + $0.spread }
        }
        return found
    }
}
