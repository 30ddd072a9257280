import TransitHTTP
import TransitImport
import TransitStore
import TransitSystem

/// The import of a feed from a URL.
struct FeedDownload {
    /// The part of the progress that stands for the download. The rest is the import.
    static let share: Double = 0.5
    /// A download of unknown size counts as half done at this many bytes.
    private static let typicalBytes: Int = 20_000_000

    let url: String
    let databasePath: String
    let options: ImportOptions
    let download: DownloadOptions
    let cancellation: Cancellation

    func run(progress: @escaping (ImportProgress) -> Void) throws -> ImportSummary {
        let started = ContinuousClock.now
        let feedImport = try FeedImport.cutting(into: databasePath, options: options, cancellation: cancellation)
        let (source, keys) = StoredURL.form(of: url)
        let current = try storedFeed(ifRepeatedBy: source)
        // The zip goes beside the database and not to /tmp, which may be small or held in memory.
        let (file, response) = try TransitError.explaining(databaseAt: databasePath) {
            let file = try feedImport.workspace.createFile()
            return (file, try fetch(to: file, unlessStill: current, progress: progress))
        }
        guard case .fetched(let validators) = response else {
            guard var summary = current?.unchangedSummary(options: options) else {
                throw TransitError.damaged("a feed's record is missing")
            }
            summary.seconds = (.now - started) / .seconds(1)
            progress(Self.progress(fraction: 1, received: 0, expected: 0))
            return summary
        }
        let keyWarning = keys.flatMap(keep)
        let origin = FeedOrigin(url: source, validators: storable(validators, ofSource: source))
        var summary = try feedImport.run(path: file.path, origin: origin) { progress($0.within(Self.share...1)) }
        if let keyWarning { summary.warning = summary.warning.map { "\($0); \(keyWarning)" } ?? keyWarning }
        return summary
    }

    /// Only updates need the keys, so a failure gives a warning and the import goes on.
    private func keep(_ keys: KeyFile.Entry) -> String? {
        // A temporary database is never updated.
        guard !Workspace.isWorkspace(FileSystem.split(databasePath).folder) else { return nil }
        do {
            try KeyFile().add([keys])
            return nil
        } catch {
            return
                "the URL's keys are not kept, so it cannot be updated: \((error as? TransitError)?.message ?? "\(error)")"
        }
    }

    /// Validators name the URL that gave them. Where a redirect led to another with keys in it, they are left out.
    private func storable(_ validators: HTTPValidators, ofSource source: String) -> ImportRecord.Validators {
        guard let giver = validators.url else { return ImportRecord.Validators() }
        let hasKeys = SourceText.hidingSecrets(in: giver) != giver
        guard !hasKeys || giver == (try? HTTPAddress(url).url) else { return ImportRecord.Validators() }
        return ImportRecord.Validators(
            url: hasKeys ? source : giver, etag: validators.etag, lastModified: validators.lastModified)
    }

    /// The stored feed, if it can stay as long as the server has nothing newer.
    private func storedFeed(ifRepeatedBy source: String) throws -> StoredImport? {
        let stored = try TransitError.explaining(databaseAt: databasePath) {
            try Publisher(databasePath: databasePath, feedName: options.feedName, cancellation: cancellation)
                .storedFeed()
        }
        return !options.force && stored?.isRepeated(by: source, options: options) == true ? stored : nil
    }

    private func fetch(
        to file: File, unlessStill stored: StoredImport?, progress: (ImportProgress) -> Void
    ) throws -> HTTPResponse {
        var request = try download.request(for: url)
        if let record = stored?.record {
            let held = record.validators
            let giver = held.url == record.source ? try? HTTPAddress(url).url : held.url
            request.validators = HTTPValidators(url: giver, etag: held.etag, lastModified: held.lastModified)
        }
        return try Self.fetch(request, to: file, cancellation: cancellation, progress: progress)
    }

    /// Its progress goes as far as `share`.
    static func fetch(
        _ request: HTTPRequest, to file: File, cancellation: Cancellation, progress: (ImportProgress) -> Void
    ) throws -> HTTPResponse {
        // A retry counts its bytes from zero, but the fraction never falls.
        var furthest = 0.0
        return try TransitError.explaining(downloadOf: request.url) {
            try HTTPClient(request, cancellation: cancellation).download(to: file) { received, expected in
                let total = max(1, received, expected ?? received + Self.typicalBytes)
                furthest = max(furthest, Self.share * Double(received) / Double(total))
                progress(Self.progress(fraction: furthest, received: received, expected: expected ?? 0))
            }
        }
    }

    private static func progress(fraction: Double, received: Int, expected: Int) -> ImportProgress {
        ImportProgress(file: "download", fraction: fraction, completedBytes: received, totalBytes: expected)
    }
}

extension ImportProgress {
    /// The same progress, as one part of longer work.
    func within(_ part: ClosedRange<Double>) -> ImportProgress {
        let scaled = min(part.upperBound, part.lowerBound + fraction * (part.upperBound - part.lowerBound))
        return ImportProgress(
            file: file, fraction: fraction < 1 ? scaled : part.upperBound, completedBytes: completedBytes,
            totalBytes: totalBytes)
    }
}
