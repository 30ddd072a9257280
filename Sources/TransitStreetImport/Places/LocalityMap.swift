import TransitModel
import TransitStore

/// Tells the neighbourhood and the town of a point whose own tags do not.
///
/// Extracts seldom hold whole borders. So the town is the one that the addresses around it give, or else, like the
/// neighbourhood, the nearest for its size.
struct LocalityMap {
    private struct Settlement {
        let name: String
        let middle: Coordinate
        let reach: Double
        let isTown: Bool
    }

    /// In the units of a `StreetPoint`: about 400 m.
    private static let cellSize: Int = 4000

    private var settlements: [StreetTile.Key: [Settlement]] = [:]
    /// The town that leads among a cell's addresses, and by how many. One that most of them give ends up in the lead.
    private var votes: [GridCell: (town: String, lead: Int)] = [:]

    init(landmarks: [WholePlace], streets: [WholePlace]) {
        for place in landmarks.lazy.map(\.place) {
            guard let (usualReach, isTown) = place.kind.settlement else { continue }
            let reach = place.radius > 0 && !isTown ? min(usualReach, Double(place.radius)) : usualReach
            let settlement = Settlement(name: place.name, middle: place.point.coordinate, reach: reach, isTown: isTown)
            StreetTile.Key.forEach(within: reach, of: settlement.middle) {
                settlements[$0, default: []].append(settlement)
            }
        }
        for house in streets.lazy.flatMap(\.houses) where !house.locality.town.isEmpty {
            let (cell, town) = (GridCell(holding: house.point, size: Self.cellSize), house.locality.town)
            let vote: (town: String, lead: Int) = votes[cell].flatMap { $0.lead > 0 ? $0 : nil } ?? (town, 0)
            votes[cell] = (vote.town, vote.lead + (vote.town == town ? 1 : -1))
        }
    }

    /// A town lies in nothing, and a neighbourhood only in its town.
    func complete(_ place: inout StoredPlace) {
        guard place.kind.settlement?.isTown != true else { return }
        place.locality = completing(place.locality, at: place.point)
        if place.kind.settlement != nil { place.locality.district = "" }
    }

    func completing(_ tagged: Locality, at point: StreetPoint) -> Locality {
        var locality = tagged
        if locality.district.isEmpty { locality.district = nearest(to: point, isTown: false) }
        if locality.town.isEmpty {
            locality.town =
                votes[GridCell(holding: point, size: Self.cellSize)]?.town ?? nearest(to: point, isTown: true)
        }
        return locality
    }

    private func nearest(to point: StreetPoint, isTown: Bool) -> String {
        var best: (name: String, share: Double) = ("", 1)
        for settlement in settlements[StreetTile.Key(holding: point)] ?? [] where settlement.isTown == isTown {
            let share = settlement.middle.distance(to: point.coordinate) / settlement.reach
            if share < best.share { best = (settlement.name, share) }
        }
        return best.name
    }
}
