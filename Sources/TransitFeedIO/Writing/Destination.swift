import TransitModel
import TransitSystem

/// A file or folder that the user asked to have written. What is already there is replaced only by force.
package struct Destination {
    package let path: String
    let isFolder: Bool
    private let force: Bool

    /// `database` is never replaced, even by force.
    package init(_ given: String, isFolder: Bool, force: Bool, sparing database: String) throws {
        var trimmed = given
        while trimmed.count > 1, trimmed.hasSuffix("/") { trimmed.removeLast() }
        guard !trimmed.isEmpty, trimmed != "-" else {
            throw TransitError(.invalidArgument, "\"\(given)\" is no place to write to", advice: "Give a path.")
        }
        path = FileSystem.resolved(trimmed)
        self.isFolder = isFolder
        self.force = force
        guard path != FileSystem.resolved(database) else {
            throw TransitError(.wouldOverwrite, "\(given) is the database itself", advice: "Give another path.")
        }
        guard let item = FileSystem.item(at: path) else { return }
        guard item != .special, (item == .folder) == isFolder else {
            throw TransitError(
                .wouldOverwrite, "\(given) exists, and is not a \(isFolder ? "folder" : "file")",
                advice: "Give another path.")
        }
        guard try force || (isFolder && FileSystem.names(in: path).allSatisfy(Workspace.isWorkspace)) else {
            throw alreadyExists
        }
    }

    /// Puts a finished file here. `beforeMoving` runs once nothing slow is left to do.
    package func receive(_ replacement: FileReplacement, beforeMoving: () -> Void = {}) throws {
        do {
            try replacement.commit(overwriting: force, beforeMoving: beforeMoving)
        } catch let error as SystemError where error.code == EEXIST {
            throw alreadyExists
        }
    }

    /// GTFS files of an earlier feed get `.old` after their names, so that two feeds do not mix. Returns those.
    func receive(_ replacement: FolderReplacement) throws -> [FolderReplacement.Renaming] {
        guard force || ((try? FileSystem.names(in: path)) ?? []).allSatisfy(Workspace.isWorkspace) else {
            throw alreadyExists
        }
        let feedFiles = Set(GTFSFile.all.map { "\($0.name).txt" } + [FeedContents.locationsName])
        do {
            return try replacement.commit(vitalName: "\(GTFSFile.trips.name).txt") {
                feedFiles.contains($0.lowercased())
            }
        } catch let error as SystemError where error.code == EISDIR {
            throw TransitError(.wouldOverwrite, error.description, advice: "Move that folder, or give another path.")
        }
    }

    private var alreadyExists: TransitError {
        TransitError(
            .wouldOverwrite, "\(path) exists", advice: "Give another path, or overwrite it with \(setting: .force).")
    }
}
