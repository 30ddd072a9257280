import TransitStore
import TransitSystem

extension TransitDatabase {
    /// The path of the user's own database: `transit/transit.db` under `$XDG_DATA_HOME`, or else `~/.local/share`.
    ///
    /// - Parameter creatingFolder: Makes the folders that a first import needs, for the user alone to read.
    public static func userPath(creatingFolder: Bool = false) throws -> String {
        guard let base = Environment.userFolder(named: "XDG_DATA_HOME", underHome: ".local/share") else {
            throw TransitError(
                .notFound, "the user's database has no place, since neither $XDG_DATA_HOME nor $HOME is set",
                advice: "Set one, or name a file with \(setting: .databasePath, placeholder: "PATH").")
        }
        if creatingFolder {
            try TransitError.explainingSystemErrors {
                try FileSystem.createFolders("\(base)/transit", permissions: 0o700)
            }
        }
        return "\(base)/transit/transit.db"
    }
}
