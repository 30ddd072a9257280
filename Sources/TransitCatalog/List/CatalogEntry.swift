import TransitModel
import TransitStore

/// One row of the list: a timetable, or a source of live data for some.
package struct CatalogEntry {
    /// How a server takes its key.
    package struct KeyTerms: Hashable {
        /// Otherwise it is a parameter of the URL.
        package let isHeader: Bool
        package let name: String
        package let signUpURL: String?
    }

    enum Heading: String, CaseIterable {
        case id, provider, name, status, features
        case dataType = "data_type"
        case isOfficial = "is_official"
        case country = "location.country_code"
        case subdivision = "location.subdivision_name"
        case municipality = "location.municipality"
        case south = "location.bounding_box.minimum_latitude"
        case north = "location.bounding_box.maximum_latitude"
        case west = "location.bounding_box.minimum_longitude"
        case east = "location.bounding_box.maximum_longitude"
        case url = "urls.direct_download"
        case mirror = "urls.latest"
        case license = "urls.license"
        case keyKind = "urls.authentication_type"
        case keyName = "urls.api_key_parameter_name"
        case signUp = "urls.authentication_info"
        case timetables = "static_reference"
        case redirects = "redirect.id"

        static let required: [Heading] = [.id, .dataType, .provider, .url]
    }

    package var feed: CatalogFeed
    package let key: KeyTerms?
    let isTimetable: Bool
    /// Nil where the list does not say.
    let isOfficial: Bool?
    /// How many of GTFS's optional features it uses.
    let featureCount: Int
    /// For live data, the ids of the timetables that it is about.
    let timetableIDs: [String]
    /// The ids that have taken its place.
    let redirectIDs: [String]
    let hasUnreadableBox: Bool
    /// For a timetable, its live data.
    package var realtime: [CatalogEntry] = []
    /// The timetables whose place it has taken.
    package var predecessors: [CatalogFeed] = []

    var isDeprecated: Bool { feed.status == "deprecated" }

    /// `cell` gives nil for a blank. A row with no id, or of a kind other than GTFS, is no entry.
    init?(cell: (Heading) -> String?) {
        func items(_ column: Heading) -> [String] {
            cell(column)?.utf8.split(separator: UInt8(ascii: "|")).map { String(decoding: $0, as: UTF8.self) } ?? []
        }
        let kind = cell(.dataType)?.lowercased()
        guard let id = cell(.id), kind == "gtfs" || kind == "gtfs_rt" else { return nil }
        isTimetable = kind == "gtfs"
        isOfficial = cell(.isOfficial).flatMap { Bool($0.lowercased()) }
        featureCount = items(.features).count
        (timetableIDs, redirectIDs) = (items(.timetables), items(.redirects))
        // The list writes 1 for a key in the URL, and 2 for one in a header.
        let keyKind = cell(.keyKind).flatMap { Double($0) } ?? 0
        key =
            keyKind == 0
            ? nil : KeyTerms(isHeader: keyKind == 2, name: cell(.keyName) ?? "key", signUpURL: cell(.signUp))

        feed = CatalogFeed(id: id, provider: cell(.provider) ?? "")
        (feed.name, feed.status) = (cell(.name), cell(.status)?.lowercased() ?? feed.status)
        (feed.municipality, feed.subdivision, feed.countryCode) = (
            cell(.municipality), cell(.subdivision), cell(.country)
        )
        (feed.url, feed.mirrorURL, feed.licenseURL) = (cell(.url), cell(.mirror), cell(.license))
        feed.needsKey = key != nil
        let cells = [Heading.south, .west, .north, .east].compactMap(cell)
        // No degree has thousands, so a comma is a spreadsheet's decimal mark.
        let edges = cells.compactMap { Notation.number(Substring($0.map { $0 == "," ? "." : $0 })) }
        hasUnreadableBox = edges.count < cells.count
        guard edges.count == 4 else { return }
        let box = BoundingBox(south: edges[0], west: edges[1], north: edges[2], east: edges[3])
        if (try? box.validate()) != nil { feed.bounds = box }
    }
}

extension CatalogFeed {
    /// The first of the providers.
    var leadProvider: Substring { provider.prefix { $0 != "," && $0 != "|" } }

    /// What to call it in a database: `vbb` for "Verkehrsverbund Berlin-Brandenburg (VBB)".
    func shortName(addingName: Bool) -> String {
        let bracketed = leadProvider.drop { $0 != "(" }.dropFirst().prefix { $0 != ")" }
        let isAbbreviation = bracketed.count(where: \.isUppercase) > 1 && !bracketed.contains(" ")
        let own = NameFolding.words(in: String(isAbbreviation ? bracketed : leadProvider)).prefix(5)
        let added = NameFolding.words(in: addingName ? name ?? "" : "").filter { !own.contains($0) }.prefix(4)
        return String((own.isEmpty ? NameFolding.words(in: id) : Array(own + added)).joined(separator: "-").prefix(60))
    }
}
