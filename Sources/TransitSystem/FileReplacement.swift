/// A file that is written out of sight, and takes its place once it is whole.
///
/// However the process ends, the path holds the old file or the new one.
package final class FileReplacement {
    /// Empty at first, for the caller to fill.
    package let file: File
    private let path: String
    private let workspace: Workspace

    /// A link at `path` stays, and its target is replaced.
    package init(of path: String) throws {
        self.path = FileSystem.resolved(path)
        workspace = Workspace(beside: self.path)
        file = try workspace.createFile()
    }

    /// Puts the file in its place, with the permissions of the one that was there.
    ///
    /// Unless `overwriting`, a file in the way is the error `EEXIST`. `beforeMoving` runs once the slow part is over.
    package func commit(overwriting: Bool = true, beforeMoving: () -> Void = {}) throws {
        defer { workspace.remove() }
        file.closeNow()
        // It is opened anew, since a library that was given its path may have put another file there.
        try File(path: file.path).synchronize()
        try FileSystem.copyPermissions(of: path, to: file.path)
        guard overwriting || FileSystem.item(at: path) == nil else { throw SystemError("create \(path)", code: EEXIST) }
        beforeMoving()
        if !overwriting {
            // Unlike a rename, a link never replaces a file that has appeared meanwhile. Not every disk has links.
            if FileSystem.link(file.path, to: path) { return }
            if errno == EEXIST { throw SystemError("create \(path)") }
        }
        guard rename(file.path, path) == 0 else { throw SystemError("write \(path)") }
    }
}
