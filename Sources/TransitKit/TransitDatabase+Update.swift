import TransitHTTP
import TransitImport
import TransitStore

extension TransitDatabase {
    /// Imports feeds again from the URLs that they came from, with the options that they were imported with.
    ///
    /// Each feed is replaced in one step of its own. One that fails stays as it was, has its error in the result, and
    /// does not stop the others. Where the server supports it, an unchanged feed costs one request and no download.
    /// A new feed fails if it does not run where the stored one does, or newly skips over a tenth of its stop times.
    ///
    /// - Parameters:
    ///   - name: The feed to update. Nil means all that came from a URL.
    ///   - force: Downloads and replaces a feed even if it is unchanged, has not begun or seems broken.
    ///   - encoding: For one feed, takes the place of the stored one, in later updates too.
    ///   - download: How to fetch them. Headers are refused unless all the feeds are on one server.
    ///   - progress: Called up to 20 times a second, on this thread. Its fraction covers all the feeds.
    /// - Returns: An entry for each feed, in the order of their names.
    /// - Throws: `TransitError` where there is nothing to update, or `CancellationError`.
    public func updateFeeds(
        named name: String? = nil, force: Bool = false, encoding: String? = nil,
        download: DownloadOptions = DownloadOptions(), progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> [FeedUpdate] {
        try download.validate()
        let feeds = try downloadedFeeds(named: name)
        guard encoding == nil || feeds.count == 1 else {
            throw TransitError(
                .invalidArgument, "\(setting: .encoding) is for one feed, and there are \(feeds.count) to update",
                advice: "Name the feed that it is for.")
        }
        if !download.headers.isEmpty { try Self.requireOneServer(for: feeds.map(\.url)) }
        return try feeds.enumerated().map { index, feed in
            var options = feed.options
            options.force = force
            options.encoding = encoding ?? options.encoding
            // As in an import with no name, another agency's feed must not take its place unasked.
            if options.feedName == ImportOptions().feedName { options.name = nil }
            let part = Double(index) / Double(feeds.count)...Double(index + 1) / Double(feeds.count)
            var update = FeedUpdate(feed: options.feedName, source: SourceText.hidingSecrets(in: feed.url))
            do {
                let url = try StoredURL.whole(feed.url, ofFeed: options.feedName)
                update.summary = try importFeed(from: url, options: options, download: download) {
                    progress($0.within(part))
                }
            } catch let error as TransitError {
                update.error = error
            }
            return update
        }
    }

    private func downloadedFeeds(named name: String?) throws -> [(url: String, options: ImportOptions)] {
        let feeds = try StoredImport.all(at: path, named: name, cancellation: cancellation)
            .compactMap { feed in feed.record.source.flatMap { HTTPRequest.isURL($0) ? ($0, feed.updateOptions) : nil }
            }
        guard feeds.isEmpty else { return feeds }
        throw TransitError(
            .notFound, name.map { "the feed \"\($0)\" did not come from a URL" } ?? "no stored feed came from a URL",
            advice: "Import it from one first: \(action: .importURL(name: name))")
    }

    /// One agency's key must not reach another's server.
    private static func requireOneServer(for urls: [String]) throws {
        let addresses = urls.compactMap { try? HTTPAddress($0) }
        guard addresses.allSatisfy({ first in addresses.allSatisfy(first.sharesHeaders) }) else {
            throw TransitError(
                .invalidArgument, "the feeds are on different servers, and each would get the headers",
                advice: "Name the feed that they are for: \(action: .updateFeedWithHeaders)")
        }
    }
}
