import TransitKit
import TransitSystem

extension Option {
    static let user: Option = Option("user", "Use your own database, under $XDG_DATA_HOME/transit").onlyOnCommandLine
}

extension Arguments {
    private static let localDatabase: String = "transit.db"

    /// The database that the command line or the environment names, else the one in this folder, else the user's own.
    ///
    /// An import never falls back on the user's own, where it could replace a feed that was not meant.
    func databasePath(isImport: Bool) throws -> String {
        if let named = options.last(where: { $0.name == Option.database.name || $0.name == Option.user.name }) {
            return named.name == Option.user.name ? try TransitDatabase.userPath(creatingFolder: isImport) : named.value
        }
        if let path = Environment.value(of: "TRANSIT_DB") { return path }
        guard !isImport, FileSystem.item(at: Self.localDatabase) == nil, let own = try? TransitDatabase.userPath(),
            FileSystem.item(at: own) != nil
        else { return Self.localDatabase }
        return own
    }
}
