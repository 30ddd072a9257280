/// A feed's URL as a database holds it. One with keys is masked, and its fragment is the tag of a line in the `KeyFile`.
enum StoredURL {
    private static let tagMark: String = "#key-"

    /// What to store for `url`, and the line that the key file then needs. Nothing is written yet.
    static func form(of url: String) -> (stored: String, entry: KeyFile.Entry?) {
        let masked = SourceText.hidingSecrets(in: url)
        guard masked != url else { return (url, nil) }
        // The tag is random, since a hash would let a weak password be guessed from the database.
        let known = (try? KeyFile().entries())?.first { $0.kind == .url && $0.value == url }
        let entry =
            known ?? KeyFile.Entry(kind: .url, name: UInt64.random(in: 0 ... .max).hexText(width: 16), value: url)
        return (masked + tagMark + entry.name, entry)
    }

    /// The URL to fetch, with its keys.
    static func whole(_ stored: String, ofFeed feed: String) throws -> String {
        guard let fragment = stored.lastIndex(of: "#"), stored[fragment...].hasPrefix(tagMark) else { return stored }
        let tag = stored[fragment...].dropFirst(tagMark.count)
        let file = try KeyFile()
        guard let entry = try file.entries().first(where: { $0.kind == .url && $0.name == tag }) else {
            throw TransitError(
                .notFound, "the keys of \(stored[..<fragment]) are not in \(file.path)",
                advice: "Only the user who imported a feed has them. Give them once: \(action: .importURL(name: feed))")
        }
        return entry.value
    }
}
