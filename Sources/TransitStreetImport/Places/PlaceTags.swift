import TransitModel
import TransitStore

/// What OpenStreetMap's tags say about a place or an address.
struct PlaceTags: Sendable {
    /// Unlike an optional, it takes no room for a name in the many houses that have none.
    private enum Naming {
        case unnamed
        indirect case named(WholePlace)
    }

    /// The keys that say what something is, the most telling first. For some, only these values are places.
    private static let kindKeys: [(key: StaticString, values: Set<String>?)] = [
        ("aeroway", ["aerodrome", "terminal"]), ("railway", ["station", "halt"]), ("amenity", nil), ("shop", nil),
        ("tourism", nil), ("leisure", nil), ("historic", nil), ("healthcare", nil), ("craft", nil),
        (
            "place",
            [
                "city", "town", "village", "hamlet", "borough", "suburb", "quarter", "neighbourhood", "city_block",
                "square", "locality", "island", "islet", "farm", "isolated_dwelling",
            ]
        ),
        ("office", nil), ("club", nil), ("natural", nil), ("man_made", nil), ("landuse", nil), ("building", nil),
    ]
    /// Their values, such as `office=company`, would say less than the key.
    private static let plainKeys: Set<String> = ["office", "club", "building"]
    private static let plainerKinds: [String: String] = ["aerodrome": "airport", "halt": "station"]
    private static let majorKinds: Set<String> = ["city", "town", "airport"]
    private static let notableKinds: Set<String> = [
        "village", "borough", "suburb", "quarter", "neighbourhood", "square", "station", "bus_station",
        "ferry_terminal", "hospital", "university", "stadium", "mall", "museum", "zoo", "theme_park", "townhall",
    ]
    private static let minorKinds: Set<String> = [
        "parking", "parking_entrance", "bicycle_parking", "bicycle_rental", "car_sharing", "charging_station", "taxi",
        "atm", "information", "shelter", "toilets", "vending_machine", "post_box", "recycling", "locality",
    ]
    private static let paths: Set<String> = ["footway", "path", "cycleway", "bridleway", "track", "steps", "corridor"]
    /// Ways with a name that nobody gives as where they are going.
    private static let notStreets: Set<String> =
        Passage.absentHighways.union(["motorway", "motorway_link", "platform", "bus_stop", "elevator"])
    private static let nameKeys: [[UInt8]] = [
        "name", "alt_name", "short_name", "official_name", "loc_name", "reg_name", "nat_name", "int_name", "old_name",
        "brand", "iata",
    ].map { Array($0.utf8) }
    /// In English and French the number comes before a street that ends or begins with one of these.
    private static let wordsAfterNumber: (last: Set<String>, first: Set<String>) = (
        ["Street", "St", "Avenue", "Ave", "Road", "Rd", "Drive", "Boulevard", "Lane", "Way", "Place", "Court"],
        ["Rue", "Avenue", "Boulevard", "Place", "Chemin", "Quai"]
    )

    private var naming: Naming = .unnamed
    /// Some buildings have several.
    let numbers: [String]
    /// Where houses are numbered by village or by estate, it is that.
    var street: String?
    let locality: Locality

    /// Nil for what has only an address. Its point is not set.
    var named: WholePlace? { if case .named(let whole) = naming { whole } else { nil } }

    /// Nil for what has neither a name that people go to nor a house number. Only a line can be a street.
    init?(_ tags: OSMTags, isLine: Bool) {
        let (name, numbers) = (tags["name"], tags["addr:housenumber"])
        guard name != nil || numbers != nil || tags["addr:housename"] != nil else { return nil }
        self.numbers = numbers?.items { $0 == ";" || $0 == "," } ?? []
        street = (tags["addr:street"] ?? tags["addr:place"])?.items { $0 == " " }.joined(separator: " ")
        locality = Locality(
            district: tags["addr:suburb"] ?? "", town: tags["addr:city"] ?? "", postcode: tags["addr:postcode"] ?? "")
        if let name = name ?? tags["addr:housename"], let kind = Self.kind(tags, isLine: isLine) {
            var place = StoredPlace(
                name: name, kind: PlaceKind(rawValue: kind), prominence: Self.prominence(of: kind, tags),
                point: StreetPoint(north: 0, east: 0))
            place.locality = locality
            place.address = street.map { Self.address(on: $0, number: numbers) } ?? ""
            let names = tags.values(where: Self.isKeyOfName).flatMap { $0.items { $0 == ";" } }
            naming = .named(
                WholePlace(place, otherNames: (names + Self.spokenForms(of: name, kind: kind)).filter { $0 != name }))
        }
        if named == nil, self.numbers.isEmpty { return nil }
    }

    private static func kind(_ tags: OSMTags, isLine: Bool) -> String? {
        if isLine, let highway = tags["highway"] { return notStreets.contains(highway) ? nil : "street" }
        // The feeds have the stops.
        guard tags["highway"] != "bus_stop", !["platform", "stop_position"].contains(tags["public_transport"]) else {
            return nil
        }
        for (key, values) in kindKeys {
            guard let value = tags[key]?.items(partedBy: { $0 == ";" }).first, value != "no",
                values?.contains(value) != false
            else { continue }
            return value == "yes" || plainKeys.contains("\(key)") ? "\(key)" : plainerKinds[value] ?? value
        }
        if tags["highway"] == "pedestrian" { return "square" }
        if tags["junction"] != nil { return "junction" }
        if tags["boundary"] == "administrative", let level = tags["admin_level"].flatMap({ Int($0) }), level > 8 {
            return "neighbourhood"
        }
        return tags["addr:housenumber"] != nil || tags["addr:housename"] != nil ? "building" : nil
    }

    private static func prominence(of kind: String, _ tags: OSMTags) -> StoredPlace.Prominence {
        if kind == "street" { return paths.contains(tags["highway"] ?? "") ? .minor : .ordinary }
        if minorKinds.contains(kind) { return .minor }
        if majorKinds.contains(kind) { return .major }
        return notableKinds.contains(kind) || tags["wikidata"] != nil || tags["wikipedia"] != nil ? .notable : .ordinary
    }

    /// A university goes by its initials, and "Via XXIV Maggio" is typed with a 24.
    private static func spokenForms(of name: String, kind: String) -> [String] {
        guard ["university", "college", "street"].contains(kind) else { return [] }
        let words = name.items { $0 == " " }
        guard kind != "street" else {
            return [words.map { romanNumber($0).map(String.init) ?? $0 }.joined(separator: " ")]
        }
        let initials = words.compactMap(\.first).filter(\.isUppercase)
        return initials.count >= 3 ? [String(initials)] : []
    }

    /// Nil for any other word, and for one letter, which is as often an initial.
    private static func romanNumber(_ word: String) -> Int? {
        let values: [Int] = word.utf8.map { $0 == UInt8(ascii: "X") ? 10 : $0 == UInt8(ascii: "V") ? 5 : 1 }
        guard values.count > 1, word.utf8.allSatisfy("IVX".utf8.contains) else { return nil }
        return zip(values, values.dropFirst() + [0]).reduce(0) { $0 + ($1.0 < $1.1 ? -$1.0 : $1.0) }
    }

    /// Such as `alt_name`, `name:fr` or `name:zh-Hant`, but not `name:etymology`.
    private static func isKeyOfName(_ key: Slice<UnsafeRawBufferPointer>) -> Bool {
        let base = key.prefix { $0 != UInt8(ascii: ":") }
        let language = key.dropFirst(base.count + 1).prefix { $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: "_") }
        return language.count <= 3 && nameKeys.contains { $0.elementsEqual(base) }
    }

    private static func address(on street: String, number: String?) -> String {
        guard let number else { return street }
        let words = street.items { $0 == " " }
        let isNumberFirst =
            wordsAfterNumber.last.contains(words.last ?? "") || wordsAfterNumber.first.contains(words.first ?? "")
        return isNumberFirst ? "\(number) \(street)" : "\(street) \(number)"
    }
}

extension String {
    /// The items of a list, without any spaces in front of them.
    fileprivate func items(partedBy isSeparator: (Unicode.Scalar) -> Bool) -> [String] {
        unicodeScalars.split(whereSeparator: isSeparator).map { String($0.drop { $0 == " " }) }.filter { !$0.isEmpty }
    }
}
