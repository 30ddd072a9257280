import TransitAnalysis
import TransitStore
import TransitSystem

extension TransitDatabase {
    /// Compares the service of two releases of a feed, whatever their ids and the order of their rows.
    ///
    /// Nothing is stored, and the database need not exist unless one of the two is in it.
    public func diff(_ query: DiffQuery) throws -> FeedDiff {
        try Comparison(before: self, after: self).diff(query)
    }

    /// A file is imported into a temporary database, so that it is read by exactly the rules of an import.
    fileprivate func release(at source: DiffQuery.Source, for query: DiffQuery) throws -> Release {
        guard var options = source.importOptions else {
            let name = copy?.editedFeeds.contains(source.text) == true ? "\(source.text) as edited" : source.text
            return try read { try Release(feed: source.text, as: name, for: query, in: $0) }
        }
        let name = SourceText.hidingSecrets(in: source.text)
        options.name = options.name ?? Self.feedName(for: name)
        // A cut does search the whole feed.
        options.isSearched = !options.filter.keepsAll
        let workspace = Workspace(beside: "\(SystemPath.temporaryFolder)/transit-diff")
        defer { workspace.remove() }
        let folder = try TransitError.explaining(databaseAt: SystemPath.temporaryFolder) { try workspace.folder() }
        let temporary = TransitDatabase(path: "\(folder)/feed.db", cancellation: cancellation)
        try temporary.importFeed(from: source.text, options: options)
        return try temporary.read { try Release(feed: nil, as: name, for: query, in: $0) }
    }

    /// The last part of a path, without what a feed's name cannot have.
    private static func feedName(for path: String) -> String? {
        let allowed = path.split(separator: "/").last?.unicodeScalars
            .filter { $0 != ":" && $0.properties.generalCategory != .control }
        return allowed.flatMap { $0.isEmpty ? nil : String(String.UnicodeScalarView($0.prefix(100))) }
    }
}

extension Comparison {
    /// Compares two releases as a database does. A stored old one is read from `before`, and a new one from `after`.
    /// Where that is one feed on both sides, its typical days are those of `before`.
    public func diff(_ query: DiffQuery) throws -> FeedDiff {
        let sides = [(database: before, source: query.old), (database: after, source: query.new)]
        var releases: [Release] = []
        try Parallel.map(
            sides.indices, makeWorker: { { try sides[$0].database.release(at: sides[$0].source, for: query) } },
            consume: { (release: Release) in releases.append(release) })
        if before.path != after.path, query.old == query.new { releases[1].becomeEdit(of: releases[0]) }
        return try FeedComparison(from: releases[0], to: releases[1], query: query).run(
            cancellation: after.cancellation)
    }
}
