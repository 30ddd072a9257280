/// A set of files that is written out of sight, and enters a folder in one step. The folder's other files stay.
///
/// Files can be moved only one at a time. So while they are, a *stand-in* has the folder's place: a second folder, of
/// hard links, that already looks like the result. The folder itself then comes back, since a shell may be inside it.
package final class FolderReplacement {
    /// A file that is kept under another name.
    package typealias Renaming = (name: String, newName: String)

    package private(set) var files: [(name: String, path: String)] = []
    /// A test puts a system that cannot swap folders here.
    package var exchange: (String, String) -> Bool = Platform.exchange
    private let path: String
    private let workspace: Workspace
    /// False for a mount point, and in a folder that may not be written to. There the work is done inside the folder.
    private let canBeSwapped: Bool
    private let cancellation: Cancellation

    /// The folder need not exist.
    package init(of path: String, cancellation: Cancellation) {
        self.path = FileSystem.resolved(path)
        let parent = FileSystem.split(self.path).folder
        canBeSwapped =
            FileSystem.item(at: self.path) == nil
            || (access(parent, W_OK) == 0 && FileSystem.disk(of: parent)?.id == FileSystem.disk(of: self.path)?.id)
        workspace = Workspace(beside: canBeSwapped ? self.path : "\(self.path)/new")
        self.cancellation = cancellation
    }

    /// Adds an empty file, for the caller to fill. `name` must be no path.
    package func addFile(named name: String) throws -> File {
        let file = try workspace.createFile()
        files.append((name, file.path))
        return file
    }

    /// Puts the files in the folder, each with the permissions of the one that it replaces. Those others that
    /// `isOutdated` picks get `.old` after their names, and are returned.
    ///
    /// Not every disk can have a stand-in. So `vitalName`, without which no reader accepts the folder, is the first
    /// file to leave and the last to arrive.
    package func commit(vitalName: String, isOutdated: (String) -> Bool) throws -> [Renaming] {
        defer { workspace.remove() }
        for file in files {
            try cancellation.check()
            guard !FileSystem.isRealFolder("\(path)/\(file.name)") else {
                throw SystemError("write \(path)/\(file.name)", code: EISDIR)
            }
            try File(path: file.path).synchronize()
            try FileSystem.copyPermissions(of: "\(path)/\(file.name)", to: file.path)
        }
        guard FileSystem.item(at: path) != nil else {
            try createFolder()
            return []
        }
        files = files.filter { $0.name == vitalName } + files.filter { $0.name != vitalName }
        let lock = try waitForTurn(in: path)
        defer { lock.closeNow() }
        let names = try FileSystem.names(in: path)
        let renamings = renamings(among: names, isOutdated: isOutdated)
        let standIn = try workspace.folderOfSecondNames()
        let standInLock = try waitForTurn(in: standIn)
        defer { standInLock.closeNow() }
        let isFilled = try canBeSwapped && fill(standIn, from: names, renaming: renamings)
        let ownItems = Set(Self.items(in: standIn).map(\.inode))
        let isStandingIn = isFilled && exchange(standIn, path)
        let outcome = Result { try update(isStandingIn ? standIn : path, holding: names, renaming: renamings) }
        guard !isStandingIn || exchange(standIn, path) else { throw SystemError("write \(path)") }
        // Another program may have saved a file in the stand-in, while that had the folder's place.
        for item in Self.items(in: standIn) where !ownItems.contains(item.inode) {
            rename("\(standIn)/\(item.path)", "\(path)/\(item.path)")
        }
        try outcome.get()
        return renamings
    }

    /// All that is in a folder, by its path from there. A folder comes before what it holds.
    private static func items(in folder: String) -> [(path: String, inode: ino_t)] {
        ((try? FileSystem.names(in: folder)) ?? []).flatMap { name -> [(path: String, inode: ino_t)] in
            var status = stat()
            guard lstat("\(folder)/\(name)", &status) == 0 else { return [] }
            let inner = status.st_mode & S_IFMT == S_IFDIR ? items(in: "\(folder)/\(name)") : []
            return [(name, status.st_ino)] + inner.map { ("\(name)/\($0.path)", $0.inode) }
        }
    }

    private func createFolder() throws {
        let whole = "\(try workspace.folder())/whole"
        guard mkdir(whole, 0o777) == 0, files.allSatisfy({ rename($0.path, "\(whole)/\($0.name)") == 0 }),
            rename(whole, path) == 0
        else { throw SystemError("create \(path)") }
    }

    /// Two writers take turns. A script may hold this lock for reasons of its own, so the wait has an end.
    private func waitForTurn(in folder: String) throws -> File {
        let lock = try File(path: folder, flags: O_RDONLY | O_DIRECTORY)
        let deadline = ContinuousClock.now + .seconds(5)
        while lock.tryLock() == .heldByAnother, .now < deadline {
            try cancellation.check()
            usleep(10_000)
        }
        return lock
    }

    /// Where `.old` is taken, a number follows it.
    private func renamings(among names: [String], isOutdated: (String) -> Bool) -> [Renaming] {
        let arriving = Set(files.map(\.name))
        let taken = arriving.union(names)
        let outdated = names.filter { isOutdated($0) && !arriving.contains($0) }
        return outdated.filter { !FileSystem.isRealFolder("\(path)/\($0)") }.map { name in
            var (newName, number) = ("\(name).old", 1)
            while taken.contains(newName) {
                number += 1
                newName = "\(name).old.\(number)"
            }
            return (name, newName)
        }
    }

    /// False where the disk refuses a link.
    private func fill(_ standIn: String, from names: [String], renaming renamings: [Renaming]) throws -> Bool {
        let (arriving, spares) = (Set(files.map(\.name)), try workspace.folder())
        for (number, name) in names.enumerated() {
            let newName = renamings.first { $0.name == name }?.newName ?? name
            // A file that is to be replaced gets a second name too, so that it can be cleared away after a crash.
            let link = arriving.contains(name) ? "\(spares)/spare-\(number)" : "\(standIn)/\(newName)"
            guard try mirror("\(path)/\(name)", at: link) else { return false }
        }
        return files.allSatisfy { FileSystem.link($0.path, to: "\(standIn)/\($0.name)") }
            && (try? FileSystem.copyPermissions(of: path, to: standIn)) != nil
    }

    private func mirror(_ original: String, at copy: String) throws -> Bool {
        try cancellation.check()
        guard FileSystem.isRealFolder(original) else { return FileSystem.link(original, to: copy) }
        guard let names = try? FileSystem.names(in: original), mkdir(copy, 0o700) == 0 else { return false }
        return try names.allSatisfy { try mirror("\(original)/\($0)", at: "\(copy)/\($0)") }
            && (try? FileSystem.copyPermissions(of: original, to: copy)) != nil
    }

    /// All old files leave before a new one arrives. If a move fails, those before it are undone.
    private func update(_ folder: String, holding names: [String], renaming renamings: [Renaming]) throws {
        let replaced = files.filter { names.contains($0.name) }
        var moves: [(name: String, from: String, to: String)] = replaced.map {
            ($0.name, "\(folder)/\($0.name)", "\($0.path)-replaced")
        }
        moves += renamings.map { ($0.name, "\(folder)/\($0.name)", "\(folder)/\($0.newName)") }
        moves += files.reversed().map { ($0.name, $0.path, "\(folder)/\($0.name)") }
        for (index, move) in moves.enumerated() where rename(move.from, move.to) != 0 {
            let error = SystemError("write \(path)/\(move.name)")
            for done in moves[..<index].reversed() { rename(done.to, done.from) }
            throw error
        }
    }
}
