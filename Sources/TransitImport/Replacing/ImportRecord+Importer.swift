import TransitModel
import TransitStore

extension ImportRecord {
    /// Raise this whenever the same files would be stored differently, so that feeds that are stored are read again.
    static let currentImporterVersion: Int = 4

    init(of origin: FeedOrigin, options: ImportOptions, fingerprint: String) {
        self.init(options: Options(options), importerVersion: Self.currentImporterVersion)
        source = origin.source
        innerPath = options.path
        validators = origin.validators
        self.fingerprint = fingerprint
    }

    /// Whether both imports read the same files in the same way.
    func givesSameRows(as other: ImportRecord) -> Bool {
        fingerprint == other.fingerprint && options == other.options && importerVersion == other.importerVersion
    }

    /// Takes over the URL and the options of a download that left the stored feed in place, so that an update repeats it.
    mutating func adoptOrigin(of download: ImportRecord, after status: ImportSummary.Status) {
        let isStored = status == .unchanged
        // Another import may have replaced the feed meanwhile.
        if isStored, fingerprint != download.fingerprint { return }
        source = download.source
        innerPath = download.innerPath
        // A deferred feed is not stored yet. With its validators, the server would never send it again.
        validators = isStored ? download.validators : Validators()
        // Rows that were read with other options must never pass for unchanged.
        if options != download.options { fingerprint = nil }
        options = download.options
    }
}

extension ImportRecord.Options {
    init(_ options: ImportOptions) {
        self.init(
            encoding: options.encoding, timeZone: options.timeZone,
            skippedFiles: options.skipNames.isEmpty ? nil : options.skipNames.sorted().joined(separator: ","),
            isStrict: options.strict, filter: options.filter.storedText)
    }
}

extension StoredImport {
    /// The options with which an update repeats the import.
    package var updateOptions: ImportOptions {
        var options = ImportOptions(name: summary.feed)
        options.isUpdate = true
        options.encoding = record.options.encoding
        options.timeZone = record.options.timeZone
        options.path = record.innerPath
        options.skippedFiles = record.options.skippedFiles?.split(separator: ",").map(String.init) ?? []
        options.filter = FeedFilter(storedText: record.options.filter)
        options.strict = record.options.isStrict
        return options
    }

    /// What an import reports if it finds nothing new.
    package func unchangedSummary(options: ImportOptions) -> ImportSummary {
        var summary = summary
        summary.status = .unchanged
        summary.warning = expiryWarning(options: options)
        return summary
    }

    /// Whether importing `source` gives the stored rows again, provided that its content is still the same.
    package func isRepeated(by source: String, options: ImportOptions) -> Bool {
        record.source == source && record.innerPath == options.path && record.options == ImportRecord.Options(options)
            && record.importerVersion == ImportRecord.currentImporterVersion
    }
}
