import TransitSystem

/// The user's copy of a downloaded list of feeds.
struct CatalogCache {
    private static let lifetime: Int = 7 * Gregorian.secondsPerDay

    let path: String

    /// Nil for a user with no home.
    init?(of url: String) {
        guard let folder = Environment.userFolder(named: "XDG_CACHE_HOME", underHome: ".cache") else { return nil }
        // FNV-1a, since Swift's own hashes differ from one run to the next.
        let hash = url.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        path = "\(folder)/transit/catalog-\(hash.hexText(width: 16)).csv"
    }

    /// In seconds. Nil where there is no copy.
    var age: Int? { FileSystem.modificationTime(of: path).map { time(nil) - $0 } }

    /// A copy that is dated far ahead was written by a wrong clock, and must not last until then.
    var isFresh: Bool { age.map { abs($0) < Self.lifetime } ?? false }

    func keep(_ bytes: [UInt8]) throws {
        try FileSystem.createFolders(FileSystem.split(path).folder, permissions: 0o700)
        let replacement = try FileReplacement(of: path)
        try replacement.file.write(bytes)
        try replacement.commit()
    }
}
