import TransitCatalog
import TransitHTTP
import TransitSystem

/// The Mobility Database's list of the world's feeds. It needs no database.
///
/// ```swift
/// let feeds = try await MobilityCatalog().find(CatalogQuery("berlin")).rows
/// try await database.importFeed(id: feeds[0].id)
/// ```
public struct MobilityCatalog: Sendable {
    private static let publicList: String = "https://files.mobilitydatabase.org/feeds_v2.csv"
    /// The collections whose ids are a prefix and a number. Those of `jbda` have words in its place.
    private static let numberedCollections: [Substring] = ["mdb", "ntd", "tdg", "tfs", "tld"]

    /// The list's path or URL. A download is kept for a week, under `$XDG_CACHE_HOME`.
    public var source: String
    /// How to fetch the list.
    public var download: DownloadOptions

    /// A `source` of nil means `$TRANSIT_CATALOG`, or else the public list.
    public init(source: String? = nil, download: DownloadOptions = .forCatalog) {
        self.source = source ?? Environment.value(of: "TRANSIT_CATALOG") ?? Self.publicList
        self.download = download
    }

    /// Finds feeds, the main operator's first. The answer's hint also says if the list is an old copy.
    public func find(_ query: CatalogQuery) async throws -> Answer<CatalogFeed> {
        try await Threads.offloading { try find(query, cancellation: $0) }
    }

    /// Finds feeds, and blocks until it is done or cancelled.
    public func find(_ query: CatalogQuery, cancellation: Cancellation = Cancellation()) throws -> Answer<CatalogFeed> {
        let (entries, notes) = try read(cancellation: cancellation)
        var answer = try CatalogSearch(entries).answer(query)
        let hints = notes + [answer.hint].compactMap(\.self)
        answer.hint = hints.isEmpty ? nil : hints.joined(separator: "; ")
        return answer
    }

    /// Whether a text is meant as a feed's id: it names no file, and has an id's form or is in a list that is at hand.
    ///
    /// It downloads nothing, so a mistyped path costs no request.
    public func takesAsID(_ text: String) -> Bool {
        let parts = text.lowercased().split(separator: "-", maxSplits: 1)
        guard text.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }), !parts.isEmpty,
            FileSystem.item(at: text) == nil
        else { return false }
        let isNumbered = Self.numberedCollections.contains(parts[0]) && parts.last?.first?.isNumber == true
        if parts.count == 2, isNumbered || parts[0] == "jbda" { return true }
        let path = HTTPRequest.isURL(source) ? CatalogCache(of: source)?.path : source
        return path.flatMap { try? entries(inFile: $0) }?.timetables(withID: text).isEmpty == false
    }

    /// The list, and what its reader should know about it.
    func read(cancellation: Cancellation) throws -> (entries: CatalogEntries, notes: [String]) {
        var notes: [String] = []
        let entries =
            try HTTPRequest.isURL(source)
            ? cachedOrFetched(&notes, cancellation: cancellation) : entries(inFile: source)
        if let line = entries.faultyLines.first {
            let rows = Wording.count(entries.faultyLines.count, "row")
            notes.append("left out \(rows) of the list whose cells do not fit its columns, first on line \(line)")
        }
        return (entries, notes)
    }

    private func cachedOrFetched(_ notes: inout [String], cancellation: Cancellation) throws -> CatalogEntries {
        let cache = CatalogCache(of: source)
        // A copy that cannot be read is as good as none.
        let copy = cache.flatMap { try? entries(inFile: $0.path) }
        if let copy, cache?.isFresh == true { return copy }
        var download = download
        // With a copy to fall back on, nobody should sit through retries.
        if copy != nil { download.retries = 0 }
        do {
            let bytes = try download.fetch(source, shownAs: source, cancellation: cancellation)
            // It is read before it is kept, so that a hotel's login page cannot replace a good copy.
            let fetched = try CatalogEntries(bytes: bytes, name: source)
            do {
                try cache?.keep(bytes)
            } catch let error as SystemError {
                notes.append("the list is not kept for next time: \(error)")
            }
            return fetched
        } catch let error as TransitError where error.code != .invalidArgument {
            guard let copy, let age = cache?.age else { throw error }
            notes.append("using a copy of the list from \(Wording.duration(max(0, age))) ago: \(error.message)")
            return copy
        }
    }

    private func entries(inFile path: String) throws -> CatalogEntries {
        try TransitError.explainingSystemErrors {
            guard let bytes = try File(path: path).readAll(limit: download.maximumBytes) else {
                throw TransitError(
                    .limitExceeded, "\(path) is larger than the limit of \(download.maximumBytes) bytes",
                    advice: "If it is a list of feeds, raise \(setting: .maximumBytes).")
            }
            return try CatalogEntries(bytes: bytes, name: path)
        }
    }
}

extension DownloadOptions {
    /// For the list of feeds, which is held in memory and has a few megabytes.
    public static var forCatalog: DownloadOptions {
        var options = DownloadOptions()
        options.maximumBytes = 100_000_000
        return options
    }
}
