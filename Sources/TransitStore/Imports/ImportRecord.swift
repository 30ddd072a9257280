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
