import TransitSystem

/// The place of a private copy of a database among the temporary files, which goes with its last reference.
///
/// What a killed process has left there is cleared away when the next one is made.
package final class ThrowawayCopy: @unchecked Sendable {
    package let originalPath: String
    /// Nothing is there until its maker writes it.
    package let path: String
    /// The names of the feeds in which it differs.
    package let editedFeeds: [String]
    // Unchecked because the compiler cannot see that this is only held once its folder is made.
    private let workspace: Workspace = Workspace(beside: "\(SystemPath.temporaryFolder)/transit-copy")

    package init(of original: TransitDatabase, editing feeds: [String]) throws {
        path = try TransitError.explainingSystemErrors { [workspace] in "\(try workspace.folder())/transit.db" }
        editedFeeds = ((original.copy?.editedFeeds ?? []) + feeds).uniqued()
        originalPath = original.copy?.originalPath ?? original.path
    }
}
