import TransitModel
import TransitSQLite
import TransitStore

extension Publisher {
    /// Records the URL and options of a download that left the stored feed in place, so that an update repeats it.
    func recordOrigin(after status: ImportSummary.Status) throws {
        let (origin, options) = (record.origin, record.options)
        // A deferred feed is not stored yet. With its validators, the server would never send it again.
        let isStored = status == .unchanged
        let arguments: Arguments = [
            "name": options.feedName, "fingerprint": isStored ? record.fingerprint : nil, "source": origin.source,
            "etag": isStored ? origin.etag : nil, "modified": isStored ? origin.lastModified : nil,
            "path": options.path, "encoding": options.encoding, "zone": options.timeZone,
            "skip": options.storedSkipNames, "strict": options.strict,
        ]
        let controller = try Store.connect(to: databasePath, mode: .readWrite)
        defer { controller.close() }
        try controller.inDatabase(cancellation: cancellation) { database in
            try database.inExclusiveTransaction(cancellation: cancellation) {
                _ = try database.executeUpdate(Self.originUpdate, arguments)
            }
        }
    }

    /// The fingerprint is matched because another import may have replaced the feed meanwhile. It is cleared where
    /// the options no longer describe the stored rows, which can then never pass for unchanged.
    private static let originUpdate: String = """
        UPDATE _feeds SET source = :source, etag = :etag, last_modified = :modified, option_path = :path,
            (option_encoding, option_timezone, option_skip, option_strict) = (:encoding, :zone, :skip, :strict),
            fingerprint = CASE
                WHEN (option_encoding, option_timezone, option_skip, option_strict) IS (:encoding, :zone, :skip, :strict)
                THEN fingerprint END
        WHERE name = :name AND (:fingerprint IS NULL OR fingerprint = :fingerprint)
        """
}
