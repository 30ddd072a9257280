/// Paths and folders.
package enum FileSystem {
    package enum Item: Equatable {
        case file(size: Int)
        case folder
        /// A pipe, socket or device.
        case special
    }

    /// What is at `path`, following links. Nil means nothing that can be reached.
    package static func item(at path: String) -> Item? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        switch status.st_mode & S_IFMT {
        case S_IFREG: return .file(size: Int(status.st_size))
        case S_IFDIR: return .folder
        default: return .special
        }
    }

    /// The room on the disk that holds `folder`, and a number that tells that disk from others.
    package static func disk(of folder: String) -> (id: Int, freeBytes: Double)? {
        var (status, disk) = (stat(), statvfs())
        guard stat(folder, &status) == 0, statvfs(folder, &disk) == 0 else { return nil }
        return (Int(truncatingIfNeeded: status.st_dev), Double(disk.f_bavail) * Double(disk.f_frsize))
    }

    /// The names in a folder, sorted.
    package static func names(in folder: String) throws -> [String] {
        guard let stream = opendir(folder) else { throw SystemError("list \(folder)") }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            // An entry may be shorter than `dirent`, so its name is read in place and not copied as a tuple.
            guard let field = entry.pointer(to: \.d_name) else { continue }
            let name = String(cString: UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self))
            if name != "." && name != ".." { names.append(name) }
        }
        return names.sorted()
    }

    /// Creates a folder, and those that lead to it.
    package static func createFolders(_ path: String, permissions: mode_t = 0o777) throws {
        guard item(at: path) != .folder else { return }
        let parent = split(path).folder
        if item(at: parent) == nil, parent != path { try createFolders(parent, permissions: permissions) }
        guard mkdir(path, permissions) == 0 || errno == EEXIST else { throw SystemError("create \(path)") }
    }

    /// Whether `path` is a folder, and not a link to one.
    static func isRealFolder(_ path: String) -> Bool {
        var status = stat()
        return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
    }

    /// Whether a file would still be somewhere without this name.
    static func hasSecondName(_ path: String) -> Bool {
        var status = stat()
        return lstat(path, &status) == 0 && status.st_nlink > 1
    }

    /// Gives `path` the mode of `model` if that exists, and its owner and group as far as this user may.
    static func copyPermissions(of model: String, to path: String) throws {
        var status = stat()
        guard stat(model, &status) == 0 else { return }
        let keepsGroup = chown(path, status.st_uid, status.st_gid) == 0 || chown(path, .max, status.st_gid) == 0
        var mode = status.st_mode & ~S_IFMT
        // Another group gets no more than everybody had.
        if !keepsGroup { mode = mode & ~S_IRWXG | (mode & S_IRWXO) << 3 }
        guard chmod(path, mode) == 0 else { throw SystemError("keep the permissions of \(model)") }
    }

    /// When a file was last written, as Unix time. Nil where there is none.
    package static func modificationTime(of path: String) -> Int? {
        var status = stat()
        return stat(path, &status) == 0 ? Platform.modificationTime(in: status).tv_sec : nil
    }

    /// Gives a file a second name. False if that name is taken, or the file system has no hard links.
    package static func link(_ path: String, to newPath: String) -> Bool {
        linkat(AT_FDCWD, path, AT_FDCWD, newPath, 0) == 0
    }

    /// The absolute path with links resolved, or `path` itself where nothing is there.
    package static func resolved(_ path: String) -> String {
        guard let absolute = realpath(path, nil) else { return path }
        defer { free(absolute) }
        return String(cString: absolute)
    }

    /// Splits a path at its last slash.
    package static func split(_ path: String) -> (folder: String, name: String) {
        guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return (".", path) }
        let name = String(Substring(path.utf8[path.utf8.index(after: slash)...]))
        return (slash == path.startIndex ? "/" : String(Substring(path.utf8[..<slash])), name)
    }
}

/// Differs once a file has been written or replaced.
package struct FileVersion: Hashable, Sendable {
    private let numbers: [Int]

    /// Nil where nothing is there.
    package init?(of path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        let changed = Platform.modificationTime(in: status)
        numbers = [Int(truncatingIfNeeded: status.st_ino), Int(status.st_size), changed.tv_sec, changed.tv_nsec]
    }
}
