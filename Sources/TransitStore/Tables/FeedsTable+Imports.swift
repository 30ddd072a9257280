import TransitSQLite

/// Where a feed came from and how it was read: all that it takes to repeat its import, or to see that there is no need.
package struct ImportRecord: Sendable, Equatable {
    /// The options that decide which rows the same files give.
    package struct Options: Sendable, Equatable {
        package let encoding: String?
        package let timeZone: String?
        /// Sorted, and joined by commas.
        package let skippedFiles: String?
        package let isStrict: Bool
        /// As `FeedFilter.storedText` gives it.
        package let filter: String?

        package init(encoding: String?, timeZone: String?, skippedFiles: String?, isStrict: Bool, filter: String?) {
            self.encoding = encoding
            self.timeZone = timeZone
            self.skippedFiles = skippedFiles
            self.isStrict = isStrict
            self.filter = filter
        }
    }

    /// What a server said to identify the download.
    package struct Validators: Sendable, Equatable {
        /// The URL that gave them, after redirects. Format 1 did not record it.
        package let url: String?
        package let etag: String?
        package let lastModified: String?

        package init(url: String? = nil, etag: String? = nil, lastModified: String? = nil) {
            self.url = url
            self.etag = etag
            self.lastModified = lastModified
        }
    }

    /// A path or a URL. A copy to ship has none.
    package var source: String?
    /// The folder or inner zip of the source that holds the feed.
    package var innerPath: String?
    package var validators: Validators = Validators()
    /// Stands for the content of the files. Nil where `options` are not those that the stored rows were read with.
    package var fingerprint: String?
    package var options: Options
    package let importerVersion: Int

    package init(options: Options, importerVersion: Int) {
        self.options = options
        self.importerVersion = importerVersion
    }
}

extension FeedsTable {
    package func importRecord(of feed: FeedKey, format: StoredFormat) throws -> ImportRecord {
        let sql = """
            SELECT option_encoding, option_timezone, option_skip, option_strict,
                \(format == .one ? "1" : "importer_version"), source, option_path, fingerprint,
                \(format == .one ? "NULL" : "validators_url"), etag, last_modified,
                \(format == .one ? "NULL" : "option_filter")
            FROM main._feeds WHERE feed_key = ?
            """
        return try database.fetchRow("feed", sql, key: feed) { row in
            let options = ImportRecord.Options(
                encoding: row.optionalString(at: 0), timeZone: row.optionalString(at: 1),
                skippedFiles: row.optionalString(at: 2), isStrict: row.bool(at: 3), filter: row.optionalString(at: 11))
            var record = ImportRecord(options: options, importerVersion: row.int(at: 4))
            record.source = row.optionalString(at: 5)
            record.innerPath = row.optionalString(at: 6)
            record.fingerprint = row.optionalString(at: 7)
            record.validators = ImportRecord.Validators(
                url: row.optionalString(at: 8), etag: row.optionalString(at: 9),
                lastModified: row.optionalString(at: 10))
            return record
        }
    }
}
