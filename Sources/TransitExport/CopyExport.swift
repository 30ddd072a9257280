import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// Writes a copy of a database to ship inside an app. Nothing appears at the destination until it is whole.
package struct CopyExport {
    private let databasePath: String
    private let cancellation: Cancellation

    package init(from databasePath: String, cancellation: Cancellation) {
        self.databasePath = databasePath
        self.cancellation = cancellation
    }

    package func run(to path: String, force: Bool) throws -> CompactSummary {
        try TransitError.explaining(databaseAt: databasePath) {
            try Store.open(databasePath, cancellation: cancellation).close()
            let destination = try Destination(path, isFolder: false, force: force, sparing: databasePath)
            let copy = try FileReplacement(of: destination.path)
            try Maintenance(of: databasePath, cancellation: cancellation).buildCopyToShip(in: copy.file)
            try destination.receive(copy) { Store.removeJournals(of: destination.path) }
            return CompactSummary(
                path: path, bytesBefore: FileSystem.size(ofFile: databasePath),
                bytes: FileSystem.size(ofFile: destination.path))
        }
    }
}
