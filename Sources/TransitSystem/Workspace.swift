/// A temporary folder beside a path, for work that is moved there once it is whole.
///
/// Its owner holds a lock on it. The kernel releases that however the owner dies, so an unlocked one is a leftover.
package final class Workspace {
    private static let mark: String = ".transit-tmp-"
    private static let secondNames: String = "second-names"

    private let parent: String
    private let prefix: String
    /// Made on first use, since some work needs none.
    private var lockedFolder: File?
    private var fileCount: Int = 0

    /// Clears away the leftovers of all earlier work in that folder, since the work on one path may never be repeated.
    package init(beside path: String) {
        let (parent, name) = FileSystem.split(path)
        self.parent = parent
        prefix = "\(String(decoding: name.utf8.prefix(200), as: UTF8.self))\(Self.mark)"
        for name in (try? FileSystem.names(in: parent)) ?? [] where Self.isWorkspace(name) {
            guard let folder = try? File(path: "\(parent)/\(name)", flags: O_RDONLY | O_DIRECTORY | O_NOFOLLOW),
                folder.tryLock() == .taken
            else { continue }
            withExtendedLifetime(folder) { Self.clearAway(folder.path) }
        }
    }

    /// A second workspace beside the same path, for another thread.
    package init(like other: Workspace) {
        (parent, prefix) = (other.parent, other.prefix)
    }

    /// Whether a folder is some workspace's, whose owner alone knows of it.
    package static func isWorkspace(_ folder: String) -> Bool {
        String(FileSystem.split(folder).name.dropLast(6)).hasSuffix(mark)
    }

    deinit {
        remove()
    }

    package func remove() {
        if let lockedFolder { Self.clearAway(lockedFolder.path) }
        lockedFolder = nil
    }

    package func createFile() throws -> File {
        fileCount += 1
        return try File(creating: "\(folder())/\(fileCount)")
    }

    /// Makes a folder for the user's own files. Clearing it away never deletes the last name of one.
    func folderOfSecondNames() throws -> String {
        let path = "\(try folder())/\(Self.secondNames)"
        try FileSystem.createFolders(path)
        return path
    }

    package func folder() throws -> String {
        while true {
            if let lockedFolder { return lockedFolder.path }
            var template = Array("\(parent)/\(prefix)XXXXXX".utf8CString)
            guard
                let path = template.withUnsafeMutableBufferPointer({
                    $0.baseAddress.flatMap(mkdtemp).map { String(cString: $0) }
                })
            else { throw SystemError("write in \(parent)") }
            // Until it is locked, another process may take it for a leftover.
            do {
                let folder = try File(path: path, flags: O_RDONLY | O_DIRECTORY)
                if folder.tryLock() != .heldByAnother, FileSystem.item(at: path) == .folder { lockedFolder = folder }
            } catch let error as SystemError where error.code == ENOENT {
                continue
            }
        }
    }

    /// What cannot be removed stays.
    private static func clearAway(_ folder: String) {
        // These go first, since their other names may be in the workspace.
        let borrowed = "\(folder)/\(secondNames)"
        remove(borrowed, where: FileSystem.hasSecondName)
        for name in (try? FileSystem.names(in: folder)) ?? [] where name != secondNames {
            remove("\(folder)/\(name)") { _ in true }
        }
        rmdir(folder)
    }

    /// Removes a file if it is dispensable, or a folder with those of its files that are. It follows no link.
    private static func remove(_ path: String, where isDispensable: (String) -> Bool) {
        guard FileSystem.isRealFolder(path) else {
            if isDispensable(path) { unlink(path) }
            return
        }
        chmod(path, 0o700)
        for name in (try? FileSystem.names(in: path)) ?? [] { remove("\(path)/\(name)", where: isDispensable) }
        rmdir(path)
    }
}
