// Shorthands for `perform`.
extension TransitDatabase {
    /// Compares the service of two releases of a feed, whatever their ids and the order of their rows.
    public func diff(_ query: DiffQuery) async throws -> FeedDiff {
        try await perform { try $0.diff(query) }
    }

    /// Draws all that can be reached within each of some times, shortest first. It needs the GEOS library.
    public func isochrones(_ query: IsochroneQuery) async throws -> Answer<Isochrone> {
        try await perform { try $0.isochrones(query) }
    }

    /// Draws isochrones by expected times, without cancelled trips and skipped stops.
    public func isochrones(_ query: IsochroneQuery, realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Isochrone>
    {
        try await perform { try $0.isochrones(query, realtime: messages) }
    }

    /// Imports a GTFS feed. Cancelling the task leaves the database as it was.
    ///
    /// `progress` is called on a background thread.
    @discardableResult
    public func importFeed(
        from source: String, options: ImportOptions = ImportOptions(), download: DownloadOptions = DownloadOptions(),
        progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) async throws -> ImportSummary {
        try await perform { try $0.importFeed(from: source, options: options, download: download, progress: progress) }
    }

    /// Imports feeds again from the URLs that they came from. `progress` is called on a background thread.
    public func updateFeeds(
        named name: String? = nil, force: Bool = false, encoding: String? = nil,
        download: DownloadOptions = DownloadOptions(), progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) async throws -> [FeedUpdate] {
        try await perform {
            try $0.updateFeeds(named: name, force: force, encoding: encoding, download: download, progress: progress)
        }
    }

    /// Takes a feed out of the database. Other feeds, saved stops and your own tables stay.
    public func removeFeed(named name: String) async throws {
        try await perform { try $0.removeFeed(named: name) }
    }

    /// Stores the streets near the stored stops. `progress` is called on a background thread.
    @discardableResult
    public func importStreets(from paths: [String], progress: @escaping @Sendable (ImportProgress) -> Void = { _ in })
        async throws -> Streets
    {
        try await perform { try $0.importStreets(from: paths, progress: progress) }
    }

    /// Takes the streets out of the database, so that walks are straight lines again.
    public func removeStreets() async throws {
        try await perform { try $0.removeStreets() }
    }

    /// Writes a stored feed: as a GeoPackage if `path` ends in `.gpkg`, as a zip if in `.zip`, else as a folder.
    @discardableResult
    public func export(feed: String? = nil, to path: String, force: Bool = false) async throws -> ExportSummary {
        try await perform { try $0.export(feed: feed, to: path, force: force) }
    }

    /// Writes a part of a feed, or several feeds as one.
    @discardableResult
    public func export(_ options: ExportOptions, to path: String) async throws -> ExportSummary {
        try await perform { try $0.export(options, to: path) }
    }

    /// Gives the database's unused space back, or with `output` writes a copy to ship.
    @discardableResult
    public func compact(output: String? = nil, force: Bool = false) async throws -> CompactSummary {
        try await perform { try $0.compact(output: output, force: force) }
    }

    /// Remembers where a feed's realtime data is, in place of what was remembered for it before.
    @discardableResult
    public func rememberRealtimeSources(_ sources: [String], headers: [String: String] = [:], feed: String? = nil)
        async throws -> [RealtimeSource]
    {
        try await perform { try $0.rememberRealtimeSources(sources, headers: headers, feed: feed) }
    }

    /// Forgets a feed's realtime sources, and returns what they were.
    @discardableResult
    public func forgetRealtimeSources(feed: String? = nil) async throws -> [RealtimeSource] {
        try await perform { try $0.forgetRealtimeSources(feed: feed) }
    }

    /// Lists the remembered realtime sources of one feed, or of all.
    public func realtimeSources(feed: String? = nil) async throws -> Answer<RealtimeSource> {
        try await perform { try $0.realtimeSources(feed: feed) }
    }

    /// Reads the remembered sources of one feed, or of all. One that fails does not throw.
    public func readRealtimeSources(feed: String? = nil, download: DownloadOptions = .forRememberedSources) async throws
        -> RealtimeReading
    {
        try await perform { try $0.readRealtimeSources(feed: feed, download: download) }
    }
}
