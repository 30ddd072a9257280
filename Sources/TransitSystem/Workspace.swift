/// A temporary folder beside a path, for work that is moved there once it is whole.
///
/// Its owner holds a lock on it. The kernel releases that however the owner dies, so an unlocked one is a leftover.
package final class Workspace {
    private static let mark: String = ".transit-tmp-"

    private let parent: String
    private let prefix: String
    /// Made on first use, since some work needs none.
    private var lockedFolder: File?
    private var fileCount: Int = 0

    /// Clears away the leftovers of earlier work on `path`.
    package init(beside path: String) {
        let (parent, name) = FileSystem.split(path)
        self.parent = parent
        prefix = "\(String(decoding: name.utf8.prefix(200), as: UTF8.self))\(Self.mark)"
        for name in (try? FileSystem.names(in: parent)) ?? []
        where name.hasPrefix(prefix) && name.utf8.count == prefix.utf8.count + 6 {
            guard let folder = try? File(path: "\(parent)/\(name)", flags: O_RDONLY | O_DIRECTORY | O_NOFOLLOW),
                folder.tryLock() == .taken
            else { continue }
            withExtendedLifetime(folder) { FileSystem.removeFlatFolder(folder.path) }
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
        if let lockedFolder { FileSystem.removeFlatFolder(lockedFolder.path) }
        lockedFolder = nil
    }

    package func createFile() throws -> File {
        fileCount += 1
        return try File(creating: "\(folder())/\(fileCount)")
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
}
