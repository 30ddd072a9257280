import TransitCSV
import TransitModel
import TransitSystem

/// Writes a feed as a zip or a folder. Nothing appears at the destination before `finish`.
package final class FeedWriter {
    private let destination: Destination
    /// For a zip too, the files are first written here.
    private let folder: FolderReplacement
    private let cancellation: Cancellation

    /// A path that ends in `.zip` gets a zip, and any other a folder. `database` is never replaced, even by force.
    package init(to path: String, force: Bool, sparing database: String, cancellation: Cancellation) throws {
        destination = try Destination(
            path, isFolder: !path.lowercased().hasSuffix(".zip"), force: force, sparing: database)
        folder = FolderReplacement(of: destination.path, cancellation: cancellation)
        self.cancellation = cancellation
    }

    /// Whether a file can be added under this name: it is no path, and is not taken.
    package func accepts(name: String) -> Bool {
        !name.utf8.contains(UInt8(ascii: "/")) && !name.utf8.contains(0) && !["", ".", ".."].contains(name)
            && !folder.files.contains { $0.name == name }
    }

    /// Adds an empty file, for the caller to fill.
    package func addFile(named name: String) throws -> File {
        guard accepts(name: name) else {
            throw TransitError(.invalidInput, "a feed's file cannot be named \"\(name)\"", advice: "Rename it.")
        }
        return try folder.addFile(named: name)
    }

    /// Puts the feed at its destination. Returns an earlier feed's files there, which were kept under other names.
    package func finish() throws -> [FolderReplacement.Renaming] {
        if destination.isFolder { return try destination.receive(folder) }
        let zip = try FileReplacement(of: destination.path)
        try ZipWriter.write(folder.files, to: zip.file.path, cancellation: cancellation)
        try destination.receive(zip)
        return []
    }
}
