import TransitModel

/// What validation found in a feed.
public struct ValidationReport: Sendable, Equatable {
    /// A file that the rules about more than one row could not use.
    public struct UnparsedFile: Sendable, Equatable {
        /// Such as `stops.txt`.
        public let name: String
        /// Why, in words that follow "because": `it is missing`.
        public let reason: String
    }

    /// What MobilityData's report says of the feed itself.
    public struct Summary: Sendable, Equatable {
        public let files: [String]
        public let feedInfo: [Fact]
        public let agencies: [[Fact]]
        public let counts: [Fact]
    }

    /// The path or URL that was judged, without any password or key.
    public let source: String
    /// The day from which expiry and coverage were judged.
    public let date: CivilDate
    /// One for each code. Errors about whole files come first, then other errors, then warnings, each in order of code.
    public let findings: [Finding]
    /// The files that are required and missing, or have an error in their header or in a value.
    public let unparsedFiles: [UnparsedFile]
    /// The codes that were passed over, wholly or in part, since they need one of `unparsedFiles`.
    public let skippedCodes: [String]
    /// Where the source has no feed at its top: the folders and zips inside it that may hold one.
    public let innerPaths: [String]
    /// Its files, agencies and counts.
    public let summary: Summary

    /// How often anything of this severity was found.
    public func count(of severity: Finding.Severity) -> Int {
        findings.reduce(0) { $0 + ($1.severity == severity ? $1.count : 0) }
    }
}

extension ValidationReport.Summary {
    init(of feed: WrittenFeed, files: [String], unparsed: Set<String>) {
        self.files = files
        let info = feed[.feedInfo].first
        let window = feed.services.window
        feedInfo = [Fact]([
            "publisherName": info?.string(.feedPublisherName) ?? "",
            "publisherUrl": info?.string(.feedPublisherUrl) ?? "",
            "feedLanguage": info?.string(.feedLang) ?? "", "feedEmail": info?.string(.feedContactEmail) ?? "",
            "feedStartDate": info?.date(.feedStartDate)?.description,
            "feedEndDate": info?.date(.feedEndDate)?.description,
            "feedServiceWindowStart": window?.lowerBound.description,
            "feedServiceWindowEnd": window?.upperBound.description,
        ])
        agencies = feed[.agency].map { agency in
            [Fact]([
                "name": agency.string(.agencyName), "url": agency.string(.agencyUrl),
                "phone": agency.string(.agencyPhone), "email": agency.string(.agencyEmail),
                "timezone": agency.string(.agencyTimezone),
            ])
        }
        func count(_ file: GTFSFile, _ field: FieldName? = nil) -> Int? {
            guard !unparsed.contains(file.fileName) else { return nil }
            return field.map { feed[file].index(by: $0).groupCount } ?? feed[file].count
        }
        counts = [Fact]([
            "Agencies": count(.agency), "Blocks": count(.trips, .blockId), "Routes": count(.routes, .routeId),
            "Shapes": count(.shapes, .shapeId), "Stops": count(.stops, .stopId), "Trips": count(.trips, .tripId),
        ])
    }
}
