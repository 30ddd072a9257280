import TransitKit
import TransitSystem

/// The secret in a server's URL. It is kept in a private file, so that bookmarks outlive a restart.
struct AccessToken: Sendable {
    private static let byteCount: Int = 16

    let text: String

    /// Reads the user's token, and makes one if there is none.
    init() throws {
        guard let folder = Environment.userFolder(named: "XDG_CONFIG_HOME", underHome: ".config") else {
            throw TransitError(
                .notFound, "the token has no place, since neither $XDG_CONFIG_HOME nor $HOME is set", advice: "Set one."
            )
        }
        let path = "\(folder)/transit/token"
        do {
            if FileSystem.item(at: path) == nil { try Self.create(at: path) }
            let bytes = try File(path: path).readAll(limit: 1024) ?? []
            text = String(decoding: bytes, as: UTF8.self).filter { !$0.isWhitespace }
        } catch let error as SystemError {
            throw TransitError(
                .inputOutput, error.description, advice: "Set XDG_CONFIG_HOME to a folder of your own, for the token.")
        }
        guard text.count >= Self.byteCount, text.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) }) else {
            throw TransitError(
                .invalidInput, "\(path) does not hold a token of \(Self.byteCount) or more letters and digits",
                advice: "Delete it to get a new one.")
        }
    }

    /// It takes as long wherever the first difference is, so that the time gives no part away.
    func matches(_ guess: Substring.UTF8View) -> Bool {
        guess.count == text.utf8.count && zip(guess, text.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }

    private static func create(at path: String) throws {
        try FileSystem.createFolders(FileSystem.split(path).folder, permissions: 0o700)
        let replacement = try FileReplacement(of: path)
        guard fchmod(replacement.file.descriptor, 0o600) == 0 else { throw SystemError("make \(path) private") }
        let secret: [UInt8] = (0..<byteCount).map { _ in .random(in: .min ... .max) }
        try replacement.file.write(Array("\(secret.hexText)\n".utf8))
        do {
            try replacement.commit(overwriting: false)
        } catch let error as SystemError where error.code == EEXIST {
            // Another server was quicker, and its token holds.
        }
    }
}
