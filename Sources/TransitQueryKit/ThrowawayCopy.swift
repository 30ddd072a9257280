import TransitSQLite
import TransitStore
import TransitSystem

/// A private copy of a database among the temporary files, which goes with its last reference.
///
/// What a killed process has left there is cleared away when the next one is made.
package final class ThrowawayCopy: @unchecked Sendable {
    package let originalPath: String
    package let path: String
    /// The names of the feeds in which it differs.
    package let editedFeeds: [String]
    // Unchecked because the compiler cannot see that this is only held once the copy is made.
    private let workspace: Workspace = Workspace(beside: "\(SystemPath.temporaryFolder)/transit-copy")

    package init(of original: TransitDatabase, editing feeds: [String]) throws {
        let (workspace, cancellation) = (workspace, original.cancellation)
        let path = try TransitError.explainingSystemErrors { "\(try workspace.folder())/transit.db" }
        try TransitError.explaining(databaseAt: path) {
            _ = try Store.open(original.path, cancellation: cancellation).inDatabase(cancellation: cancellation) {
                try $0.executeUpdate("VACUUM INTO ?", [Database.literalFileName(path)])
            }
        }
        self.path = path
        editedFeeds = ((original.copy?.editedFeeds ?? []) + feeds).uniqued()
        originalPath = original.copy?.originalPath ?? original.path
    }
}
