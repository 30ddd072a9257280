import TransitImport
import TransitSystem

extension TransitDatabase {
    /// Imports a GTFS feed, and creates the database if there is none.
    ///
    /// The stored feed of the same name is replaced in one step. After any failure, or if the task is cancelled, the
    /// database is as it was. Queries keep answering meanwhile.
    ///
    /// - Parameters:
    ///   - source: The path of a zip or a folder, or `-` for a zip on standard input.
    ///   - options: The feed's name, and how to read it.
    ///   - progress: Called up to 20 times a second, on a background thread.
    /// - Returns: What was stored, skipped and repaired.
    @discardableResult
    public func importFeed(
        from source: String, options: ImportOptions = ImportOptions(),
        progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) async throws -> ImportSummary {
        try await inBackground { try $0.importFeed(from: source, options: options, progress: progress) }
    }

    /// Imports a GTFS feed, and blocks until it is done. `progress` is called on this thread.
    @discardableResult
    public func importFeed(
        from source: String, options: ImportOptions = ImportOptions(),
        progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> ImportSummary {
        try FeedImport(into: path, options: options, cancellation: cancellation ?? Cancellation())
            .run(path: source, progress: progress)
    }

    /// Runs long work on a twin of this object, so that queries do not wait behind it. Cancelling the task interrupts
    /// the twin's blocking calls.
    func inBackground<Value: Sendable>(
        _ work: @escaping @Sendable (TransitDatabase) throws -> Value
    ) async throws -> Value {
        try await TransitDatabase(path: path).offloaded { [path] in
            try work(TransitDatabase(path: path, cancellation: $0))
        }
    }
}
