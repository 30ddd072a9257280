import TransitModel

/// Which feeds to look for in the Mobility Database's list.
public struct CatalogQuery: Sendable, Equatable {
    enum Sought: Equatable {
        case words(String)
        case position(Coordinate)
    }

    let sought: Sought
    /// The most rows to give, or 0 for all. Nil means 10.
    public var limit: Int?

    /// Looks for a town, a region, a country, an operator or an id.
    public init(_ words: String, limit: Int? = nil) {
        sought = .words(words)
        self.limit = limit
    }

    /// Looks for the feeds that serve a position.
    public init(near position: Coordinate, limit: Int? = nil) {
        sought = .position(position)
        self.limit = limit
    }
}

/// A GTFS feed, as the Mobility Database lists it.
public struct CatalogFeed: Sendable, Equatable, Identifiable, ResultRow {
    /// What to import it by, such as `mdb-782`.
    public var id: String
    /// Its operator or publisher. Several have commas between them.
    public var provider: String
    /// What tells it from the provider's other feeds.
    public var name: String?
    /// The town that the list files it under, which may be any that it serves.
    public var municipality: String?
    /// That town's state, province or region.
    public var subdivision: String?
    /// That town's country, by its two letters in ISO 3166.
    public var countryCode: String?
    /// Where its publisher has it.
    public var url: String?
    /// Where the Mobility Database has a copy.
    public var mirrorURL: String?
    /// Where its live data is.
    public var realtimeURLs: [String] = []
    /// Whether `url` asks for a key.
    public var needsKey: Bool = false
    /// Whether any of `realtimeURLs` does.
    public var realtimeNeedsKey: Bool = false
    /// Where its terms of use are.
    public var licenseURL: String?
    /// `active`, `future`, `inactive`, `development` or `deprecated`.
    public var status: String = "active"
    /// A box around its stops.
    public var bounds: BoundingBox?

    /// Makes one by hand, for a preview or a test.
    public init(id: String, provider: String) {
        self.id = id
        self.provider = provider
    }

    package static let fields: FieldList<CatalogFeed> = [
        .field("id") { $0.id },
        .field("provider") { $0.provider },
        .field("name") { $0.name },
        .field("municipality") { $0.municipality },
        .field("subdivision") { $0.subdivision },
        .field("country_code") { $0.countryCode },
        .field("url") { $0.url },
        .field("mirror_url") { $0.mirrorURL },
        .field("realtime_urls") { $0.realtimeURLs },
        .field("needs_key") { $0.needsKey },
        .field("realtime_needs_key") { $0.realtimeNeedsKey },
        .field("license_url") { $0.licenseURL },
        .field("status") { $0.status },
        .field("bounds") { $0.bounds },
    ]
}
