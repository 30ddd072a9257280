import TransitStreetImport

extension TransitDatabase {
    /// Stores the streets near the stored stops, so that walks follow them, and the places there. They replace those
    /// of the area that the extracts cover, and join those around it.
    ///
    /// After any failure or a cancellation, the database is as it was. Queries keep answering meanwhile.
    ///
    /// - Parameters:
    ///   - paths: One or more OpenStreetMap extracts in PBF format.
    ///   - progress: Called on this thread.
    /// - Returns: All the streets that are now stored.
    @discardableResult
    public func importStreets(
        from paths: [String], progress: @escaping @Sendable (ImportProgress) -> Void = { _ in }
    ) throws -> Streets {
        try streetImport.run(paths: paths, progress: progress)
    }

    /// Takes the streets and places out of the database, so that walks are straight lines again.
    public func removeStreets() throws {
        try streetImport.remove()
    }

    private var streetImport: StreetImport { StreetImport(into: path, cancellation: cancellation) }
}
