import TransitModel

/// A place that has a name of its own. Addresses are kept with their street, and corners are found from its lines.
package struct StoredPlace: Sendable {
    /// How likely it is to be the one meant, among places whose names fit equally.
    package enum Prominence: Int, Comparable, Sendable {
        /// A car park, a signboard or a path, which is often called after something else.
        case minor
        case ordinary
        /// A hospital, a neighbourhood, or whatever an encyclopedia has.
        case notable
        /// A town or an airport.
        case major

        package static func < (left: Prominence, right: Prominence) -> Bool {
            left.rawValue < right.rawValue
        }
    }

    package var name: String
    package var kind: PlaceKind
    package var prominence: Prominence
    package var point: StreetPoint
    /// How many metres it reaches from its point.
    package var radius: Int = 0
    /// The street and number of a landmark, or the street beside it. Empty where there is none.
    package var address: String = ""
    package var locality: Locality = Locality()

    package init(name: String, kind: PlaceKind, prominence: Prominence, point: StreetPoint) {
        self.name = name
        self.kind = kind
        self.prominence = prominence
        self.point = point
    }
}

/// Where a place or a house lies. What is not known is empty.
package struct Locality: Hashable, Sendable {
    package var district: String
    package var town: String
    package var postcode: String

    package init(district: String = "", town: String = "", postcode: String = "") {
        self.district = district
        self.town = town
        self.postcode = postcode
    }

    package var texts: [String] { [district, town, postcode] }
}

/// One address of a street.
package struct House: Sendable {
    /// As the map writes it.
    package var number: String
    package var point: StreetPoint
    package var locality: Locality

    package init(number: String, point: StreetPoint, locality: Locality) {
        self.number = number
        self.point = point
        self.locality = locality
    }
}

/// A place with all that is stored of it. A query reads these parts only where it needs them.
package struct WholePlace: Sendable {
    package var place: StoredPlace
    /// Its translations, and its short, former and official names.
    package var otherNames: [String]
    /// The ways of a street.
    package var lines: [[StreetPoint]] = []
    package var houses: [House] = []

    package init(_ place: StoredPlace, otherNames: [String] = []) {
        self.place = place
        self.otherNames = otherNames
    }
}
