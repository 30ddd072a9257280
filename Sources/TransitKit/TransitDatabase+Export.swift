import TransitExport
import TransitImport
import TransitSystem

extension TransitDatabase {
    /// Writes a stored feed: as a GeoPackage if `path` ends in `.gpkg`, as a zip if in `.zip`, else as a folder.
    ///
    /// `feed` may be nil where only one is stored. Without `force`, nothing is overwritten.
    @discardableResult
    public func export(feed: String? = nil, to path: String, force: Bool = false) throws -> ExportSummary {
        var options = ExportOptions(feeds: feed.map { [$0] } ?? [])
        options.force = force
        return try export(options, to: path)
    }

    /// Writes a part of a feed, or several feeds as one. The ending of `path` picks the form, as for a whole feed.
    ///
    /// It fails, and writes nothing, where no trip passes the filter or the feeds have different time zones.
    @discardableResult
    public func export(_ options: ExportOptions, to path: String) throws -> ExportSummary {
        try refuseEmptiedFeeds(named: options.feeds)
        return try FeedExport(
            from: self.path, copyOf: copy?.originalPath, editedFeeds: copy?.editedFeeds ?? [], settings: settings,
            cancellation: cancellation
        )
        .run(options, to: path)
    }
}

extension FeedImport {
    /// An import that applies its filter by the rules of an export.
    static func cutting(into databasePath: String, options: ImportOptions, cancellation: Cancellation) throws
        -> FeedImport
    {
        try FeedImport(into: databasePath, options: options, cancellation: cancellation) { whole, folder in
            try FeedExport(from: whole, settings: QuerySettings(), cancellation: cancellation).writeCut(
                options.filter, into: folder)
        }
    }
}
