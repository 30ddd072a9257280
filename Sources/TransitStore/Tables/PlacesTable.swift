import TransitModel
import TransitSQLite
import TransitSystem

package typealias PlaceKey = Key<PlacesTable>

/// `_places`, with a street's lines and houses packed into its row, and `_place_totals`, whose one row sums them up.
///
/// Like streets, they belong to no feed. `PlaceNamesTable` finds them.
package struct PlacesTable {
    package struct Totals: Sendable {
        /// Houses count too.
        package let placeCount: Int
        /// False where some streets are from a release that kept no places.
        package let coversAllStreets: Bool
    }

    static let tableNames: [String] = ["_place_totals", "_places", "_place_names", "_place_words"]
    private static let columnsSQL: String =
        "name, kind, prominence, north, east, radius, address, district, town, postcode"

    let database: Database

    /// Nil where no streets are stored.
    package func totals(in format: StoredFormat) throws -> Totals? {
        guard try StreetsTable(database: database).record(in: format) != nil else { return nil }
        let none = Totals(placeCount: 0, coversAllStreets: false)
        guard format >= .four else { return none }
        return try database.fetchFirst("SELECT place_count, covers_all_streets FROM _place_totals") {
            Totals(placeCount: $0.int(at: 0), coversAllStreets: $0.bool(at: 1))
        } ?? none
    }

    package func place(_ key: PlaceKey) throws -> StoredPlace {
        try database.fetchRow(
            "place", "SELECT \(Self.columnsSQL) FROM _places WHERE place_key = ?", key: key, as: Self.place(in:))
    }

    package func lines(of key: PlaceKey) throws -> [[StreetPoint]] {
        try database.fetchRow("place", "SELECT lines FROM _places WHERE place_key = ?", key: key) {
            try Self.lines(in: $0.bytes(at: 0))
        }
    }

    package func houses(of key: PlaceKey) throws -> [House] {
        try database.fetchRow("place", "SELECT houses FROM _places WHERE place_key = ?", key: key) {
            try Self.houses(in: $0.bytes(at: 0))
        }
    }

    package func all(in format: StoredFormat) throws -> [WholePlace] {
        guard format >= .four else { return [] }
        let otherNames = try PlaceNamesTable(database: database).otherNames()
        return try database.fetchAll("SELECT \(Self.columnsSQL), place_key, lines, houses FROM _places") { row in
            var whole = WholePlace(try Self.place(in: row), otherNames: otherNames[row.key(at: 10)] ?? [])
            (whole.lines, whole.houses) = try (Self.lines(in: row.bytes(at: 11)), Self.houses(in: row.bytes(at: 12)))
            return whole
        }
    }

    /// A place's key is its position in the list, which `index` was made from.
    package func replace(with places: [WholePlace], index: PlaceIndex, coversAllStreets: Bool) throws -> Totals {
        try delete()
        for (key, whole) in places.enumerated() {
            let (place, locality) = (whole.place, whole.place.locality)
            try database.executeUpdate(
                "INSERT INTO _places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    key, place.name, place.kind.rawValue, place.prominence.rawValue, Int(place.point.north),
                    Int(place.point.east), place.radius, place.address, locality.district, locality.town,
                    locality.postcode, Self.packed(whole.houses), Self.packed(whole.lines),
                ])
        }
        try PlaceNamesTable(database: database).insert(index)
        let count = places.reduce(places.count) { $0 + $1.houses.count }
        try database.executeUpdate("INSERT INTO _place_totals VALUES (?, ?)", [count, coversAllStreets])
        return Totals(placeCount: count, coversAllStreets: coversAllStreets)
    }

    package func delete() throws {
        for table in Self.tableNames { try database.executeStatements("DELETE FROM \(table)") }
    }

    private static func place(in row: ResultSet) throws -> StoredPlace {
        var place = StoredPlace(
            name: row.string(at: 0), kind: PlaceKind(rawValue: row.string(at: 1)),
            prominence: StoredPlace.Prominence(rawValue: row.int(at: 2)) ?? .ordinary,
            point: try StreetPoint(storedNorth: row.int(at: 3), east: row.int(at: 4)))
        (place.radius, place.address) = (try row.smallInt(at: 5), row.string(at: 6))
        place.locality = Locality(district: row.string(at: 7), town: row.string(at: 8), postcode: row.string(at: 9))
        return place
    }

    /// Each line is a count, and then so many points.
    static func packed(_ lines: [[StreetPoint]]) -> [UInt8] {
        var (packer, last) = (NumberPacker(), StreetPoint.zero)
        for line in lines {
            packer.append(line.count)
            for point in line { packer.append(point, after: &last) }
        }
        return packer.bytes
    }

    static func lines(in bytes: UnsafeRawBufferPointer) throws -> [[StreetPoint]] {
        var (unpacker, last) = (NumberUnpacker(bytes), StreetPoint.zero)
        var lines: [[StreetPoint]] = []
        while !unpacker.isAtEnd {
            var line: [StreetPoint] = []
            for _ in 0..<(try unpacker.nextIndex()) { line.append(try unpacker.nextPoint(after: &last)) }
            lines.append(line)
        }
        return lines
    }

    /// Each house is its number, its point, and which of the street's localities it has. A new one is then spelt out.
    private static func packed(_ houses: [House]) -> [UInt8] {
        var (packer, last) = (NumberPacker(), StreetPoint.zero)
        var localities: [Locality] = []
        for house in houses {
            packer.append(text: house.number)
            packer.append(house.point, after: &last)
            let known = localities.lastIndex(of: house.locality)
            packer.append(known ?? localities.count)
            guard known == nil else { continue }
            localities.append(house.locality)
            for text in house.locality.texts { packer.append(text: text) }
        }
        return packer.bytes
    }

    private static func houses(in bytes: UnsafeRawBufferPointer) throws -> [House] {
        var (unpacker, last) = (NumberUnpacker(bytes), StreetPoint.zero)
        var (houses, localities): ([House], [Locality]) = ([], [])
        while !unpacker.isAtEnd {
            let (number, point) = try (unpacker.nextText(), unpacker.nextPoint(after: &last))
            let index = min(try unpacker.nextIndex(), localities.count)
            if index == localities.count {
                localities.append(
                    try Locality(
                        district: unpacker.nextText(), town: unpacker.nextText(), postcode: unpacker.nextText()))
            }
            houses.append(House(number: number, point: point, locality: localities[index]))
        }
        return houses
    }
}

extension StreetPoint {
    fileprivate static var zero: StreetPoint { StreetPoint(north: 0, east: 0) }
}

extension NumberPacker {
    fileprivate mutating func append(_ point: StreetPoint, after last: inout StreetPoint) {
        append(Int(point.north) - Int(last.north))
        append(Int(point.east) - Int(last.east))
        last = point
    }
}

extension NumberUnpacker {
    fileprivate mutating func nextPoint(after last: inout StreetPoint) throws -> StreetPoint {
        last = try StreetPoint(storedNorth: next(after: Int(last.north)), east: next(after: Int(last.east)))
        return last
    }
}
