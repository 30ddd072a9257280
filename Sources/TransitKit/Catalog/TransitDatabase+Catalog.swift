import TransitCatalog
import TransitHTTP
import TransitStore
import TransitSystem

extension TransitDatabase {
    /// Imports a feed of the Mobility Database's list, and remembers its realtime sources that need no key.
    ///
    /// It takes the publisher's URL, or else the list's mirror. An id that the list has replaced leads to the newer one.
    ///
    /// - Parameters:
    ///   - id: A `CatalogFeed`'s id.
    ///   - catalog: The list to look it up in.
    ///   - options: With no name, the feed keeps the one that it is stored under, or is named for its provider.
    ///   - download: How to fetch the feed. Its headers go only to the publisher.
    ///   - progress: Called up to 20 times a second, on this thread.
    /// - Returns: What was stored and remembered, and what needs a key.
    @discardableResult
    public func importFeed(
        id: String, catalog: MobilityCatalog = MobilityCatalog(), options: ImportOptions = ImportOptions(),
        download: DownloadOptions = DownloadOptions(), progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> CatalogImport {
        var (entries, notes) = try catalog.read(cancellation: cancellation)
        let entry = try entries.timetable(withID: id)
        let feed = entry.feed
        if feed.id.lowercased() != id.lowercased() { notes.append("the list leads from \(id) to \(feed.id)") }
        var options = options
        options.name = try options.name ?? name(for: entry, or: entries.shortName(of: feed), force: options.force)
        let summary = try importFromPublisherOrMirror(entry, download: download, notes: &notes) {
            try importFeed(from: $0, options: options, download: $1, progress: progress)
        }
        let (remembered, offers) = try rememberOpenSources(of: entry, feedName: summary.feed)
        return CatalogImport(
            feed: feed, summary: summary, rememberedSources: remembered, keyOffers: offers, notes: notes)
    }

    /// Imports a feed of the Mobility Database's list. `progress` is called on a background thread.
    @discardableResult
    public func importFeed(
        id: String, catalog: MobilityCatalog = MobilityCatalog(), options: ImportOptions = ImportOptions(),
        download: DownloadOptions = DownloadOptions(), progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) async throws -> CatalogImport {
        try await perform {
            try $0.importFeed(id: id, catalog: catalog, options: options, download: download, progress: progress)
        }
    }

    /// A feed that is stored already keeps its name, or every departure would show twice.
    private func name(for entry: CatalogEntry, or shortName: String, force: Bool) throws -> String {
        guard case .file(size: 1...)? = FileSystem.item(at: path) else { return shortName }
        let stored = try StoredImport.all(at: path, named: nil, cancellation: cancellation)
        let sources = ([entry.feed] + entry.predecessors).flatMap { [$0.url, $0.mirrorURL] }
            .compactMap { $0.map { StoredURL.form(of: $0).stored } }
        for source in sources {
            if let same = stored.first(where: { $0.record.source == source }) { return same.feed.name }
        }
        guard !force, stored.contains(where: { $0.feed.name == shortName }) else { return shortName }
        throw TransitError(
            .wouldOverwrite, "a feed from another source is stored as \"\(shortName)\"",
            advice: "Add this one beside it with \(setting: .name, placeholder: "NAME"), "
                + "or replace that with \(setting: .force).")
    }

    private func importFromPublisherOrMirror(
        _ entry: CatalogEntry, download: DownloadOptions, notes: inout [String],
        by importing: (_ url: String, DownloadOptions) throws -> ImportSummary
    ) throws -> ImportSummary {
        let failure: TransitError
        do {
            return try importing(entry.publisherURL(hasHeaders: !download.headers.isEmpty), download)
        } catch let error as TransitError where [.inputOutput, .invalidInput, .notFound].contains(error.code) {
            failure = error
        }
        guard let mirror = entry.feed.mirrorURL, HTTPRequest.isURL(mirror) else { throw failure }
        var withoutKeys = download
        withoutKeys.headers = [:]
        do {
            let summary = try importing(mirror, withoutKeys)
            notes += [failure.message, "took the list's mirror, which may be older; updates will fetch that too"]
            return summary
        } catch let error as TransitError {
            throw TransitError(
                error.code, failure.message,
                advice: (failure.advice + ["The list's mirror failed too: \(error.message)"] + error.advice).uniqued())
        }
    }

    /// The list is public, so a token in one of its URLs is no secret and is stored as it is.
    private func rememberOpenSources(of entry: CatalogEntry, feedName: String) throws -> ([String], [RealtimeKeyOffer])
    {
        // A list may be a stranger's, and must not name this user's files or variables.
        let sources = entry.realtime.compactMap { source in source.feed.url.map { (url: $0, key: source.key) } }
            .filter { HTTPRequest.isURL($0.url) && SourceTemplate($0.url).variableNames.isEmpty }
        guard !sources.isEmpty, try realtimeSources(feed: feedName).rows.isEmpty else { return ([], []) }
        let open = sources.filter { $0.key == nil }.map(\.url)
        if !open.isEmpty {
            let rows = open.map { RealtimeSource(feed: feedName, source: $0, headers: [:]) }
            try Store.write(to: path, cancellation: cancellation) {
                try Tables($0).realtimeSources.replace(ofFeed: feedName, with: rows)
            }
        }
        let offers = sources.compactMap(\.key).uniqued().map { terms in
            RealtimeKeyOffer(
                terms: terms, urls: sources.filter { $0.key == terms }.map(\.url), openURLs: open,
                feedID: entry.feed.id)
        }
        return (open, offers)
    }
}

extension CatalogEntry {
    /// It throws where asking the publisher is of no use. Anything but a URL would be read as a local path.
    fileprivate func publisherURL(hasHeaders: Bool) throws -> String {
        guard let url = feed.url, HTTPRequest.isURL(url) else {
            throw TransitError(
                .notFound, "the list has no http or https URL of the publisher of \(feed.id)",
                advice: "Look for the feed on the agency's own site, and then: \(action: .importURL(name: nil))")
        }
        guard let key, !(key.isHeader && hasHeaders) else { return url }
        throw TransitError(
            .notFound, "the publisher of \(feed.id) asks for a key" + (key.signUpURL.map { ", from \($0)" } ?? ""),
            advice: key.isHeader
                ? "Give it with \(setting: .headers, value: "\(key.name): KEY")."
                : "Add it to \(url) as the parameter \(key.name), and then: \(action: .importURL(name: nil))")
    }
}
