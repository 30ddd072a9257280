import TransitModel
import TransitStore

/// A place, and how well it fits what was typed.
struct PlaceMatch {
    /// What fits as well within this many metres is part of the same place: a hospital's pharmacy, say.
    static let sameSpot: Double = 150

    /// A house whose number is this close to a missing one shows that the street has such numbers.
    private static let closeNumbers: Int = 20

    var place: Place
    var fit: NameFit
    var prominence: StoredPlace.Prominence = .ordinary
    /// How many metres it reaches from its position.
    var radius: Double = 0
    /// The town that it is in, or is. Empty where the map does not say.
    var town: String = ""
    /// The typed house number, where the map lacks it. The place is then the nearest house, or just the street.
    var missingNumber: String?
    /// How far the nearest house's number is from that. A street with no numbers has the largest.
    var numberGap: Int = 0

    /// For sorting, best first.
    var rank: (Int, Int, Int, Int, Int, Int) {
        (
            fit.looseness, missingNumber == nil ? 0 : 1, min(1, fit.untypedCount), -prominence.rawValue,
            fit.untypedCount + fit.rewordings, numberGap
        )
    }

    /// Whether no other reading of the words could do better.
    var isSure: Bool { fit.looseness == 0 && fit.isConvincing && missingNumber == nil }

    /// Whether all that makes it was typed. A number or a second street makes up for part of a street's name.
    var isWhole: Bool { fit.isWhole || place.kind == .address || place.kind == .corner }

    /// Whether it is a spot, and no street or part of town.
    var isSpot: Bool { place.kind != .street && place.kind.settlement == nil }

    /// Its name, with its kind and context.
    var description: String {
        let kind = place.kind == .address ? nil : Wording.phrase(place.kind.rawValue)
        let details = [kind, place.context].compactMap { $0 }.joined(separator: ", ")
        return place.name + (details.isEmpty ? "" : " (\(details))")
    }

    /// What to tell whoever typed a number that the map lacks.
    var caveat: String? {
        missingNumber.map { number in
            place.kind == .address
                ? "the map has no number \(number) there; the nearest is \(description)"
                : "the map has no number \(number) there, nor any other; this is the middle of \(description)"
        }
    }

    /// Whether nobody who typed the words would mean the other and not this. `isKind` says that they are one word for
    /// a kind of place, such as "airport".
    func clearlyBeats(_ other: PlaceMatch, isKind: Bool) -> Bool {
        if place.coordinate.distance(to: other.place.coordinate) <= Self.sameSpot + (isSpot ? radius : 0) {
            return true
        }
        guard fit.looseness == other.fit.looseness else { return fit.clearlyBeats(other.fit) }
        guard (missingNumber == nil) == (other.missingNumber == nil) else {
            // A number that only "North Elm Street" has may or may not be what "Elm Street" was typed for.
            return missingNumber == nil
                ? !other.fit.untyped.isStrictSubset(of: fit.untyped)
                : fit.clearlyBeats(other.fit) && other.fit.missingWords.contains(where: \.isProper)
        }
        if fit.untyped == other.fit.untyped, min(numberGap, other.numberGap) <= Self.closeNumbers,
            abs(numberGap - other.numberGap) > Self.closeNumbers
        {
            return numberGap < other.numberGap
        }
        // Of two churches, the one that an encyclopedia has is not always the one meant.
        let isBetterKnown =
            prominence > other.prominence && (place.kind != other.place.kind || other.prominence == .minor)
        if isKind, prominence != other.prominence, max(prominence, other.prominence) >= .notable {
            return isBetterKnown
        }
        if other.fit.untyped.isStrictSubset(of: fit.untyped) { return false }
        if fit.untyped.isStrictSubset(of: other.fit.untyped) { return true }
        return isBetterKnown || (prominence >= other.prominence && fit.clearlyBeats(other.fit))
    }
}

extension PlaceMatch {
    init(_ hit: PlaceNameSearch.Hit) {
        let stored = hit.place
        let context = [hit.name == stored.name ? "" : "also \(hit.name)", stored.address].filter { $0 != stored.name }
        self.init(
            place: Place(
                name: stored.name, kind: stored.kind, context: stored.locality.context(after: context),
                coordinate: stored.point.coordinate),
            fit: hit.fit, prominence: stored.prominence, radius: Double(stored.radius),
            town: stored.kind.settlement?.isTown == true ? stored.name : stored.locality.town)
    }
}

extension Locality {
    /// Nil where nothing is known.
    func context(after details: [String] = []) -> String? {
        let parts = (details + [district, town]).filter { !$0.isEmpty }.uniqued()
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }
}
