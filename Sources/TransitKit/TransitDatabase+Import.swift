import TransitHTTP
import TransitImport
import TransitSystem

extension TransitDatabase {
    /// Imports a GTFS feed, and creates the database if there is none.
    ///
    /// The stored feed of the same name is replaced in one step. After any failure or a cancellation, the database is
    /// as it was. Queries keep answering meanwhile.
    ///
    /// - Parameters:
    ///   - source: The path of a zip or a folder, an http or https URL, or `-` for a zip on standard input.
    ///   - options: The feed's name, and how to read it.
    ///   - download: How to fetch a URL. It is kept for `updateFeeds`, with its keys in the user's private file.
    ///   - progress: Called up to 20 times a second, on this thread.
    /// - Returns: What was stored, skipped and repaired.
    @discardableResult
    public func importFeed(
        from source: String, options: ImportOptions = ImportOptions(), download: DownloadOptions = DownloadOptions(),
        progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> ImportSummary {
        if HTTPRequest.isURL(source) {
            return try FeedDownload(
                url: source, databasePath: path, options: options, download: download, cancellation: cancellation
            ).run(progress: progress)
        }
        try Self.refuseOtherURL(source)
        return try FeedImport.cutting(into: path, options: options, cancellation: cancellation)
            .run(path: source, progress: progress)
    }

    /// Taken for a path, it would be reported as a missing file.
    static func refuseOtherURL(_ source: String, piping: Action = .importPipedDownload) throws {
        let scheme = source.prefix { $0.isLetter || $0.isNumber }
        guard FileSystem.item(at: source) == nil else { return }
        guard source[scheme.endIndex...].hasPrefix("://") else {
            guard let query = source.firstIndex(of: "?"), source[query...].contains("=") else { return }
            throw TransitError(
                .notFound, "there is no file \(source[..<query])?***", advice: "A URL starts with http:// or https://.")
        }
        throw TransitError(
            .invalidArgument, "only http and https URLs can be fetched, not \(scheme)",
            advice: "Give the file by its path, or pipe it in: \(action: piping)")
    }
}
