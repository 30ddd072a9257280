import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// Where a stored feed came from and how it was read: all that it takes to import it again.
package struct StoredOrigin: Sendable {
    /// A path or a URL. A copy made for shipping has none.
    package let source: String?
    package let etag: String?
    package let lastModified: String?
    package let options: ImportOptions
    /// What to report if the source has not changed.
    package let summary: ImportSummary

    /// Those of all feeds by name, or of the one named, which has to exist.
    package static func all(in path: String, named name: String?, cancellation: Cancellation) throws -> [StoredOrigin] {
        try TransitError.explaining(databaseAt: path) {
            try Store.open(path, cancellation: cancellation).read(at: path, cancellation: cancellation) { database in
                let keys =
                    try name.map { [try ImportRecords.feedKey(named: $0, in: database)] }
                    ?? database.fetchAll("SELECT feed_key FROM _feeds ORDER BY name") { $0.int(at: 0) }
                return try keys.compactMap { try read(feedKey: $0, in: database) }
            }
        }
    }

    /// That of the stored feed, if importing `source` with `options` would repeat its import.
    package static func repeated(
        by source: String, options: ImportOptions, in path: String, cancellation: Cancellation
    ) throws -> StoredOrigin? {
        do {
            return try all(in: path, named: options.feedName, cancellation: cancellation).first {
                $0.source == source && $0.options.readsLike(options)
            }
        } catch let error as TransitError where error.code == .notFound {
            return nil
        }
    }

    private static func read(feedKey: Int, in database: Database) throws -> StoredOrigin? {
        var summary = try ImportRecords.summary(ofFeed: feedKey, in: database)
        summary.status = .unchanged
        return try database.fetchFirst(
            """
            SELECT source, etag, last_modified, option_encoding, option_timezone, option_path, option_skip, option_strict
            FROM _feeds WHERE feed_key = ?
            """, [feedKey]
        ) { row in
            var options = ImportOptions(name: summary.feed)
            options.encoding = row.optionalString(at: 3)
            options.timeZone = row.optionalString(at: 4)
            options.path = row.optionalString(at: 5)
            options.skippedFiles = row.optionalString(at: 6)?.split(separator: ",").map(String.init) ?? []
            options.strict = row.int(at: 7) != 0
            return StoredOrigin(
                source: row.optionalString(at: 0), etag: row.optionalString(at: 1),
                lastModified: row.optionalString(at: 2), options: options, summary: summary)
        }
    }
}

extension ImportOptions {
    /// Unlike a comparison of content, this one has `path`: it is made before there is a zip to look into.
    fileprivate func readsLike(_ other: ImportOptions) -> Bool {
        (encoding, timeZone, path, storedSkipNames, strict)
            == (other.encoding, other.timeZone, other.path, other.storedSkipNames, other.strict)
    }
}
