import TransitModel
import TransitStore
import TransitSystem

/// Gathers the pieces of the map into places: a street from its ways and houses, and one landmark from all that
/// stands for it. Of two that are the same, the one that was added first is kept.
struct Gazetteer {
    /// All that has one name, however far apart.
    private struct Homonyms {
        var landmarks: [WholePlace] = []
        /// Each has some ways of a street.
        var ways: [WholePlace] = []
        var houses: [House] = []
        /// As its first house spells it.
        var street: String = ""
    }

    /// Pieces of one name are one street if they lie in the same cell of this size, about 400 m, or in the next.
    private static let streetGap: Int = 4000
    /// Twins are looked for in cells of this size, about 2 km, and in the next.
    private static let twinSearch: Int = 20_000
    /// A name or an address that comes again within this many metres is the same.
    private static let sameSpot: Double = 100

    private let cancellation: Cancellation
    private var homonyms: [Homonyms] = []
    /// Positions in `homonyms`, by each name as it is written and as it is folded.
    private var positions: [String: Int] = [:]

    init(cancellation: Cancellation) {
        self.cancellation = cancellation
    }

    mutating func add(_ features: MapFeatures) throws {
        var interpolated: [(house: House, street: String)] = []
        try features.forEach(cancellation: cancellation) { feature in
            if var whole = feature.tags.named {
                (whole.place.point, whole.place.radius, whole.lines) = (feature.point, feature.radius, feature.lines)
                add(whole)
            }
            guard let street = feature.tags.street else { return }
            for number in feature.tags.numbers {
                add(House(number: number, point: feature.point, locality: feature.tags.locality), on: street)
            }
        } addHouse: {
            interpolated.append(($0, $1))
        }
        for (house, street) in interpolated { add(house, on: street) }
    }

    /// Adds what the new extracts do not speak for.
    mutating func add(_ stored: [WholePlace], outside cover: ExtractCover) throws {
        for whole in stored {
            try cancellation.check()
            if whole.place.kind != .street, !cover.contains(whole.place.point) { add(whole) }
            for house in whole.houses where !cover.contains(house.point) { add(house, on: whole.place.name) }
            for line in whole.lines where !line.allSatisfy(cover.contains) {
                var way = WholePlace(whole.place, otherNames: whole.otherNames)
                way.lines = [line]
                add(way)
            }
        }
    }

    func places() throws -> [WholePlace] {
        var (streets, landmarks): ([WholePlace], [WholePlace]) = ([], [])
        for same in homonyms {
            try cancellation.check()
            streets += Self.streets(of: same)
            landmarks += Self.withoutTwins(same.landmarks)
        }
        let nearby = try NearbyStreets(streets, cancellation: cancellation)
        Self.joinAbbreviated(&streets, nearby: nearby)
        Self.moveAirportsToTerminals(&landmarks)
        let localities = LocalityMap(landmarks: landmarks, streets: streets)
        for index in landmarks.indices {
            try cancellation.check()
            var place = landmarks[index].place
            if place.address.isEmpty, place.kind.settlement == nil, let street = nearby.streets(at: place.point).first {
                place.address = streets[street].place.name
            }
            localities.complete(&place)
            landmarks[index].place = place
        }
        streets.removeAll { $0.lines.isEmpty && $0.houses.isEmpty }
        for index in streets.indices {
            try cancellation.check()
            Self.finish(&streets[index], localities: localities)
        }
        return streets + landmarks
    }

    private mutating func add(_ whole: WholePlace) {
        guard let position = position(of: whole.place.name) else { return }
        if whole.place.kind == .street {
            homonyms[position].ways.append(whole)
        } else {
            homonyms[position].landmarks.append(whole)
        }
    }

    private mutating func add(_ house: House, on street: String) {
        guard let position = position(of: street) else { return }
        if homonyms[position].houses.isEmpty { homonyms[position].street = street }
        homonyms[position].houses.append(house)
    }

    /// Nil for a name that cannot be typed, as it has no letter or digit.
    private mutating func position(of name: String) -> Int? {
        if let known = positions[name] { return known }
        let folded = NameFolding.words(in: name).joined(separator: " ")
        guard !folded.isEmpty else { return nil }
        let position = positions[folded] ?? homonyms.count
        if position == homonyms.count { homonyms.append(Homonyms()) }
        (positions[name], positions[folded]) = (position, position)
        return position
    }

    /// Houses whose street the map lacks make a minor one by themselves.
    private static func streets(of same: Homonyms) -> [WholePlace] {
        let count = same.ways.count + same.houses.count
        guard count > 0 else { return [] }
        var groups = Groups(count: count)
        var pieceInCell: [GridCell: Int32] = [:]
        func note(_ piece: Int, at point: StreetPoint) {
            let cell = GridCell(holding: point, size: streetGap)
            if let other = pieceInCell.updateValue(Int32(piece), forKey: cell) {
                return groups.join(Int32(piece), other)
            }
            for other in cell.neighbourhood.compactMap({ pieceInCell[$0] }) { groups.join(Int32(piece), other) }
        }
        for (piece, way) in same.ways.enumerated() {
            for line in way.lines {
                for (start, end) in zip(line, line.dropFirst()) where start.extent(to: end) > streetGap {
                    start.forEachStep(to: end, atMost: streetGap) { note(piece, at: $1) }
                }
                for point in line { note(piece, at: point) }
            }
        }
        for (piece, house) in zip(same.ways.count..., same.houses) { note(piece, at: house.point) }

        return (0..<count).grouped { groups.group(of: Int32($0)) }.map { pieces in
            let ways = pieces.prefix { $0 < same.ways.count }.map { same.ways[$0] }
            let houses = pieces.dropFirst(ways.count).map { same.houses[$0 - same.ways.count] }
            let place =
                ways.max { $0.place.prominence < $1.place.prominence }?.place
                ?? StoredPlace(name: same.street, kind: .street, prominence: .minor, point: houses[0].point)
            var street = WholePlace(place, otherNames: ways.flatMap(\.otherNames).uniqued())
            (street.lines, street.houses) = (ways.flatMap(\.lines).uniqued(), houses)
            return street
        }
    }

    /// Gives the houses of "N High St" to the "North High Street" that they stand on.
    private static func joinAbbreviated(_ streets: inout [WholePlace], nearby: NearbyStreets) {
        func isShort(_ word: String, for other: String) -> Bool {
            guard !word.utf8.contains(where: \.isDigit), word.utf8.first == other.utf8.first else {
                return word == other
            }
            var letters = other.utf8[...]
            return word.utf8.allSatisfy { letter in
                letters = letters.drop { $0 != letter }
                return letters.popFirst() != nil
            }
        }
        for index in streets.indices where streets[index].lines.isEmpty {
            let words = NameFolding.words(in: streets[index].place.name)
            let whole = nearby.streets(at: streets[index].place.point).first { other in
                ([streets[other].place.name] + streets[other].otherNames).contains {
                    words.elementsEqual(NameFolding.words(in: $0), by: isShort)
                }
            }
            guard let whole else { continue }
            streets[whole].houses += streets[index].houses
            streets[whole].otherNames.append(streets[index].place.name)
            streets[index].houses = []
        }
    }

    /// Drops a street's repeated houses, and puts its point where it passes nearest to its middle.
    private static func finish(_ street: inout WholePlace, localities: LocalityMap) {
        var spots: [String: [StreetPoint]] = [:]
        street.houses = street.houses.compactMap { house in
            guard spots[house.number]?.contains(where: { $0.meters(to: house.point) < sameSpot }) != true else {
                return nil
            }
            spots[house.number, default: []].append(house.point)
            return House(
                number: house.number, point: house.point,
                locality: localities.completing(house.locality, at: house.point))
        }
        var points = street.lines.isEmpty ? street.houses.map(\.point) : Array(street.lines.joined())
        for line in street.lines {
            for (start, end) in zip(line, line.dropFirst()) { points.append(StreetBox([start, end]).middle) }
        }
        let box = StreetBox(points)
        let point = points.min { $0.extent(to: box.middle) < $1.extent(to: box.middle) } ?? street.place.point
        street.place.point = point
        street.place.radius = Int(point.meters(to: box.middle) + box.middle.meters(to: box.high))
        (street.place.address, street.place.locality) = ("", localities.completing(Locality(), at: point))
    }

    /// A landmark is often mapped twice, as a node and as its grounds, and overlapping extracts both have it.
    private static func withoutTwins(_ landmarks: [WholePlace]) -> [WholePlace] {
        guard landmarks.count > 1 else { return landmarks }
        var kept: [WholePlace] = []
        var keptInCell: [GridCell: [Int]] = [:]
        for whole in landmarks {
            let (place, cell) = (whole.place, GridCell(holding: whole.place.point, size: twinSearch))
            let twin = cell.neighbourhood.lazy.flatMap { keptInCell[$0] ?? [] }.first { index in
                let other = kept[index].place
                let isSameSort =
                    place.kind == other.kind || (place.kind.settlement != nil && other.kind.settlement != nil)
                let reach = sameSpot + (isSameSort ? Double(max(place.radius, other.radius)) : 0)
                return place.point.meters(to: other.point) < reach
            }
            guard let twin else {
                keptInCell[cell, default: []].append(kept.count)
                kept.append(whole)
                continue
            }
            let radius = max(place.radius, kept[twin].place.radius)
            if place.prominence > kept[twin].place.prominence, kept[twin].place.kind.settlement == nil {
                kept[twin].place = place
            }
            kept[twin].place.radius = radius
            kept[twin].otherNames = (kept[twin].otherNames + whole.otherNames).uniqued()
        }
        return kept
    }

    /// The middle of an airport is a runway.
    private static func moveAirportsToTerminals(_ landmarks: inout [WholePlace]) {
        let terminals = landmarks.lazy.map(\.place).filter { $0.kind.rawValue == "terminal" }.ordered {
            $0.radius > $1.radius
        }
        for index in landmarks.indices where landmarks[index].place.kind.rawValue == "airport" {
            let airport = landmarks[index].place
            let largest = terminals.first { $0.point.meters(to: airport.point) < Double(airport.radius) }
            landmarks[index].place.point = largest?.point ?? airport.point
        }
    }
}
