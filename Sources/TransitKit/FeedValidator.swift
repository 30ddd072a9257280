import TransitHTTP
import TransitStore
import TransitSystem

/// Checks GTFS feeds by the rules of MobilityData's validator. It needs no database, and leaves no files behind.
public struct FeedValidator: Sendable {
    /// The date to judge by, and what to report.
    public var options: ValidationOptions
    /// How to fetch a URL.
    public var download: DownloadOptions

    /// Makes a validator, which any number of tasks may use at once.
    public init(options: ValidationOptions = ValidationOptions(), download: DownloadOptions = DownloadOptions()) {
        self.options = options
        self.download = download
    }

    /// Judges a feed as it was written. Faults in it are findings, and only a source that cannot be read is an error.
    ///
    /// - Parameters:
    ///   - source: The path of a zip or a folder, an http or https URL, or `-` for a zip on standard input.
    ///   - progress: Called up to 20 times a second, on a background thread.
    /// - Returns: What was found, and what could not be checked.
    public func validate(
        _ source: String, progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) async throws -> ValidationReport {
        try await Threads.offloading {
            try validate(source, cancellation: $0, progress: progress)
        }
    }

    /// Judges a feed, and blocks until it is done or cancelled. `progress` is called on this thread.
    public func validate(
        _ source: String, cancellation: Cancellation = Cancellation(),
        progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> ValidationReport {
        let validation = try FeedValidation(options: options, cancellation: cancellation)
        return try TransitError.explainingSystemErrors {
            guard HTTPRequest.isURL(source) else {
                try TransitDatabase.refuseOtherURL(source, piping: .validatePipedDownload)
                return try validation.run(
                    path: source, name: source == "-" ? "standard input" : source, progress: progress)
            }
            let file = try validation.workspace.createFile()
            _ = try FeedDownload.fetch(
                download.request(for: source), to: file, cancellation: cancellation, progress: progress)
            return try validation.run(path: file.path, name: SourceText.hidingSecrets(in: source)) {
                progress($0.within(FeedDownload.share...1))
            }
        }
    }
}
