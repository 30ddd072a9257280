import TestSupport
import TransitKit

extension TestStreets {
    /// A grid of unnamed streets, 200 m apart, from some metres east of stop `A` to others.
    static func grid(from west: Double = 0, to east: Double = 1000) -> TestStreets {
        var streets = TestStreets()
        for start in stride(from: west, to: east, by: 200) {
            for north in [0.0, 200] { streets.add(.line((start, north), (start + 200, north))) }
            streets.add(.line((start, 0), (start, 200)))
        }
        return streets
    }

    mutating func addStreet(_ name: String, _ line: [Coordinate]) {
        add(line, ["highway": "residential", "name": name])
    }

    mutating func addHouse(_ number: String, _ street: String, _ east: Double, _ north: Double, town: String? = nil) {
        var tags = ["addr:housenumber": number, "addr:street": street]
        tags["addr:city"] = town
        addNode(at: .meters(east: east, north: north), tags)
    }

    mutating func addPlace(_ name: String, _ tags: String, _ east: Double, _ north: Double) {
        addNode(at: .meters(east: east, north: north), Self.tags(tags).merging(["name": name]) { $1 })
    }
}

extension TestDatabase {
    /// Each as its name, and its metres east and north of stop `A` to the nearest ten.
    func places(_ text: String) throws -> [String] {
        try database.searchPlaces(SearchQuery(text)).rows.map { "\($0.name) \($0.coordinate.offsetText)" }
    }

    /// Where some text is taken to be.
    func offset(of text: String) throws -> String {
        try database.position(ofStop: text).offsetText
    }
}

extension Coordinate {
    fileprivate var offsetText: String {
        [(longitude - 13.4) * 67_691, (latitude - 52.5) * 111_195].map { "\(Int(($0 / 10).rounded()) * 10)" }
            .joined(separator: ",")
    }
}
