import TransitFeedIO
import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Writes stored feeds as GTFS or as a GeoPackage. Nothing appears at the destination until all has been written.
package struct FeedExport {
    private let databasePath: String
    private let sparedPath: String
    private let editedFeeds: [String]
    private let reader: ScheduleReader
    private let cancellation: Cancellation

    /// Where the database is a throwaway copy, `original` is the file that no export may replace, and
    /// `editedFeeds` are those in which the two differ.
    package init(
        from databasePath: String, copyOf original: String? = nil, editedFeeds: [String] = [], settings: QuerySettings,
        cancellation: Cancellation
    ) {
        self.databasePath = databasePath
        sparedPath = original ?? databasePath
        self.editedFeeds = editedFeeds
        reader = ScheduleReader(path: databasePath, settings: settings)
        self.cancellation = cancellation
    }

    /// A path that ends in `.gpkg` gets a GeoPackage, one in `.zip` a zip, and any other a folder.
    package func run(_ options: ExportOptions, to path: String) throws -> ExportSummary {
        try options.filter.validate()
        return try TransitError.explaining(databaseAt: databasePath) {
            try Store.open(databasePath, cancellation: cancellation).close()
            let isGeoPackage = path.lowercased().hasSuffix(".gpkg")
            return try isGeoPackage ? writeGeoPackage(options, to: path) : writeGTFS(options, to: path)
        }
    }

    /// Writes a cut of the only feed straight into an empty folder. Returns the filter with its dates fixed.
    package func writeCut(_ filter: FeedFilter, into folder: String) throws -> FeedFilter {
        try withPlan(ExportOptions(filter: filter)) { plan in
            _ = try GTFSWriter.write(plan.source) { try File(creating: "\(folder)/\($0)").write }
            return plan.filter
        }
    }

    private func writeGTFS(_ options: ExportOptions, to path: String) throws -> ExportSummary {
        let writer = try FeedWriter(to: path, force: options.force, sparing: sparedPath, cancellation: cancellation)
        let (plan, rows) = try withPlan(options) { plan in
            let rows = try GTFSWriter.write(plan.source) { name in
                // The database may have come from anywhere, and a name in it is never a path.
                guard let sink = try writer.addFile(named: name) else {
                    throw TransitError.damaged("a file is named \"\(name)\"", at: databasePath)
                }
                return sink
            }
            return (plan, rows)
        }
        let warnings = try writer.finish().map { "\($0.name) is not part of this feed, and is now \($0.newName)" }
        return plan.summary(path: path, rows: rows, warnings: warnings)
    }

    private func writeGeoPackage(_ options: ExportOptions, to path: String) throws -> ExportSummary {
        let destination = try Destination(path, isFolder: false, force: options.force, sparing: sparedPath)
        let replacement = try FileReplacement(of: destination.path)
        let summary = try withPlan(options) { plan in
            let package = try GeoPackage(in: replacement.file, shownAs: path, cancellation: cancellation)
            return plan.summary(path: path, rows: try FeedLayers(source: plan.source, package: package).write())
        }
        try destination.receive(replacement) { Store.removeJournals(of: destination.path) }
        return summary
    }

    private func withPlan<Value>(_ options: ExportOptions, _ body: (ExportPlan) throws -> Value) throws -> Value {
        try reader.read(cancellation: cancellation) {
            try body(ExportPlan(feeds: options.feeds, filter: options.filter, editedFeeds: editedFeeds, in: $0))
        }
    }
}
