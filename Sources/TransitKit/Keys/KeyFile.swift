import TransitSystem

/// The user's private record of what no database may hold, since databases are passed around.
///
/// Each line is a kind, a name and a value. Lines are only ever appended, so that two programs cannot lose each other's.
struct KeyFile {
    enum Kind: String {
        /// The name is an environment variable, and the value a server that may be sent it.
        case variable
        /// The name is the tag by which a database refers to the value, a URL with keys in it.
        case url
    }

    struct Entry: Equatable {
        let kind: Kind
        let name: String
        let value: String
    }

    private static let mostBytes: Int = 100_000_000

    let path: String

    init() throws {
        guard let folder = Environment.userFolder(named: "XDG_CONFIG_HOME", underHome: ".config") else {
            throw TransitError(
                .notFound, "keys have no place, since neither $XDG_CONFIG_HOME nor $HOME is set", advice: "Set one.")
        }
        path = "\(folder)/transit/keys"
    }

    func entries() throws -> [Entry] {
        Self.entries(in: try text())
    }

    private static func entries(in text: String) -> [Entry] {
        text.split(whereSeparator: \.isNewline).compactMap { line in
            let words = line.split(separator: " ", maxSplits: 2).map(String.init)
            guard words.count == 3, let kind = Kind(rawValue: words[0]) else { return nil }
            return Entry(kind: kind, name: words[1], value: words[2])
        }
    }

    /// Returns once those that were missing are on the disk.
    func add(_ wanted: [Entry]) throws {
        let text = try text()
        let present = Self.entries(in: text)
        let lines = wanted.filter { !present.contains($0) }.map { "\($0.kind.rawValue) \($0.name) \($0.value)\n" }
        guard !lines.isEmpty else { return }
        // An editor may have left the last line open.
        let lineBreak = text.last?.isNewline == false ? "\n" : ""
        try explainingFailure {
            try FileSystem.createFolders(FileSystem.split(path).folder, permissions: 0o700)
            let file = try File(path: path, flags: O_WRONLY | O_CREAT | O_APPEND)
            guard fchmod(file.descriptor, 0o600) == 0 else { throw SystemError("make \(path) private") }
            try file.write(Array((lineBreak + lines.uniqued().joined()).utf8))
            try file.synchronize()
        }
    }

    private func text() throws -> String {
        guard FileSystem.item(at: path) != nil else { return "" }
        guard let bytes = try explainingFailure({ try File(path: path).readAll(limit: Self.mostBytes) }) else {
            throw TransitError(.limitExceeded, "\(path) is too large to be a file of keys", advice: "Move it aside.")
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    private func explainingFailure<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as SystemError {
            throw TransitError(
                .inputOutput, error.description, advice: "Set XDG_CONFIG_HOME to a folder of your own, for keys.")
        }
    }
}
