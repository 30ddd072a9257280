import TransitCSV
import TransitSystem

/// Writes a feed as a zip or a folder. Nothing appears at the destination before `finish`.
package final class FeedWriter {
    private let destination: Destination
    /// For a zip too, the files are first written here.
    private let folder: FolderReplacement
    /// Nil for a folder.
    private let zip: ZipWriter?

    /// A path that ends in `.zip` gets a zip, and any other a folder. `database` is never replaced, even by force.
    package init(to path: String, force: Bool, sparing database: String, cancellation: Cancellation) throws {
        destination = try Destination(
            path, isFolder: !path.lowercased().hasSuffix(".zip"), force: force, sparing: database)
        folder = FolderReplacement(of: destination.path, cancellation: cancellation)
        zip = destination.isFolder ? nil : ZipWriter(cancellation: cancellation)
    }

    /// Adds a file, which the caller fills before it adds the next. Nil where the name is a path, or is taken.
    package func addFile(named name: String) throws -> ByteSink? {
        guard !name.utf8.contains(UInt8(ascii: "/")), !name.utf8.contains(0), !["", ".", ".."].contains(name),
            !folder.files.contains(where: { $0.name == name })
        else { return nil }
        let file = try folder.addFile(named: name)
        guard let zip else { return file.write }
        try zip.beginMember(named: name, in: file)
        return zip.write
    }

    /// Puts the feed at its destination. Returns an earlier feed's files there, which were kept under other names.
    package func finish() throws -> [FolderReplacement.Renaming] {
        guard let zip else { return try destination.receive(folder) }
        let replacement = try FileReplacement(of: destination.path)
        try zip.finish(at: replacement.file.path)
        try destination.receive(replacement)
        return []
    }
}
