import TransitModel
import TransitStore
import TransitSystem

/// A listed timetable, with the evidence that it is a main operator's. The list gives no count of trips or riders.
///
/// Evidence is in points, which add up. Distances are in kilometres.
struct Contender {
    /// The box around its stops.
    struct ServedBox {
        let box: BoundingBox
        let center: Coordinate
        /// From corner to corner.
        let span: Double
    }

    /// The spans of a city's own network. Less is a shuttle, and more a region's or a long-distance line.
    private static let citySpans: ClosedRange<Double> = 30...150
    /// Beyond this a box says little: it holds a whole country, or a stop with a wrong position.
    private static let regionSpan: Double = 400
    /// How far outside its box a feed is still of use.
    private static let reach: Double = 10

    private static let mainWords: Set<String> = [
        "authority", "commission", "metro", "metropole", "metropolitan", "metropolitana", "metropolitano", "municipal",
        "subway", "urbain", "urbains", "urban", "urbano", "verkehrsverbund",
    ]
    private static let sideWords: Set<String> = [
        "airport", "campus", "coach", "coaches", "college", "express", "extraurbano", "ferries", "ferry", "flex",
        "intercity", "interurbain", "interurbains", "navette", "navettes", "scolaire", "scolaires", "scolastico",
        "shuttle", "shuttles", "taxi", "tma", "trailways", "university", "water",
    ]
    private static let railWords: Set<String> = ["rail", "railroad", "railway", "railways", "trains"]
    /// `inactive` only says that the list's last copy has expired, which happens to main operators too.
    private static let statusPoints: [String: Double] = [
        "active": 0, "future": -0.25, "inactive": -1.25, "deprecated": -5,
    ]

    private(set) var entry: CatalogEntry
    let served: ServedBox?
    /// The words of its provider and its name.
    let title: [String]
    /// Those of the providers and towns of the feeds that it has replaced.
    let formerWords: [String]
    /// A publisher's URL often has the city that its name lacks.
    let urlWords: [String]
    private(set) var town: [String]
    private(set) var region: [String]
    private(set) var country: String
    /// Whether it is named for a country, and spans that.
    private(set) var isNational: Bool = false

    init(_ entry: CatalogEntry, atlas: Atlas) {
        let feed = entry.feed
        self.entry = entry
        title = NameFolding.words(in: "\(feed.provider) \(feed.name ?? "")")
        formerWords = entry.predecessors.flatMap { NameFolding.words(in: "\($0.provider) \($0.municipality ?? "")") }
        urlWords = NameFolding.words(in: feed.url ?? "")
        town = NameFolding.words(in: feed.municipality ?? "")
        region = NameFolding.words(in: feed.subdivision ?? "")
        country = feed.countryCode ?? ""
        served = feed.bounds.flatMap { box in
            // One stop with no position stretches a box to 0,0, over places that the feed never serves.
            if box.south == 0 || box.north == 0, box.west == 0 || box.east == 0 { return nil }
            let span = Coordinate(latitude: box.south, longitude: box.west)
                .kilometers(to: Coordinate(latitude: box.north, longitude: box.east))
            return ServedBox(box: box, center: box.center, span: max(1, span))
        }
        guard let served, served.span > Self.regionSpan else { return }
        let spanned = atlas.cities.filter { served.box.contains($0.position) }.map(\.country).uniqued()
        // A region may have a country's name in its own, as New Mexico does.
        let named = spanned.filter { code in
            atlas.names(ofCountry: code).contains { title.has(phrase: $0) && !region.has(phrase: $0) }
        }
        isNational = !named.isEmpty
        // The list files a feed under the place of one of its stops, which for a country's may be abroad.
        guard let own = named.first, !named.contains(country) else { return }
        (town, region, country) = ([], [], own)
        (self.entry.feed.municipality, self.entry.feed.subdivision, self.entry.feed.countryCode) = (nil, nil, own)
    }

    /// Whether its box is small enough to say where the names in its row are.
    var isLocal: Bool { served.map { $0.span < 1.5 * Self.regionSpan } ?? true }

    /// What speaks for it wherever one asks. Large operators publish live data, use more of GTFS, and absorb other feeds.
    var standing: Double {
        let feed = entry.feed
        var points = Self.statusPoints[feed.status] ?? -2.5
        if !entry.realtime.isEmpty { points += 1.25 }
        points += 0.1 * Double(entry.featureCount.clamped(to: 1...12))
        points += 0.4 * Double(min(2, entry.predecessors.count))
        if let isOfficial = entry.isOfficial { points += isOfficial ? 0.3 : -0.5 }
        // A long list of providers has a coach or a ferry somewhere, so only the first counts.
        let words = NameFolding.words(in: "\(feed.leadProvider) \(feed.name ?? "")")
        let (isMain, isSide) = (!Self.mainWords.isDisjoint(with: words), !Self.sideWords.isDisjoint(with: words))
        if isMain != isSide { points += isMain ? 1 : -2 }
        return Self.railWords.isDisjoint(with: words) ? points : points - 0.75
    }

    /// How well its box suits a site: 0 for one of a city's size with the site in the middle. Nil where it is too far.
    func fit(to site: Site) -> Double? {
        guard let served else { return nil }
        let outside = served.box.kilometers(to: site.position)
        guard outside <= Self.reach else { return nil }
        let tooSmall = max(0, log2(Self.citySpans.lowerBound / served.span))
        let tooLarge = log2(served.span / Self.citySpans.upperBound).clamped(to: 0...5)
        let offCenter = min(1, site.position.kilometers(to: served.center) / (served.span / 2))
        let points = -0.3 * outside - 1.5 * tooSmall - tooLarge - 3 * offCenter
        guard served.span > Self.regionSpan else { return points }
        guard country == site.country else { return points - 3 }
        return isNational ? max(points, -2.5) : points
    }
}

extension Coordinate {
    func kilometers(to other: Coordinate) -> Double { distance(to: other) / 1000 }
}

extension BoundingBox {
    /// Zero inside it.
    fileprivate func kilometers(to point: Coordinate) -> Double {
        let latitude = point.latitude.clamped(to: south...north)
        let level = Coordinate(latitude: latitude, longitude: point.longitude)
        if contains(level) { return point.kilometers(to: level) }
        let (toWest, toEast) = (
            Coordinate(latitude: latitude, longitude: west), Coordinate(latitude: latitude, longitude: east)
        )
        return min(point.kilometers(to: toWest), point.kilometers(to: toEast))
    }
}

extension [String] {
    /// Whether these words stand in it one after another.
    func has(phrase: [String]) -> Bool {
        guard let first = phrase.first, contains(first) else { return false }
        return indices.contains { self[$0...].starts(with: phrase) }
    }
}
