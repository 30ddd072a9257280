import TransitRealtime
import TransitSystem

/// The files of realtime messages at some paths, in the order of their timestamps. None stays in memory.
struct SavedMessages {
    private static let mostWarnings: Int = 5

    private(set) var files: [(path: String, time: Int)] = []
    private(set) var failureCount: Int = 0
    /// Why the first few other files are left out.
    private(set) var warnings: [TransitError] = []

    init(at paths: [String], cancellation: Cancellation) throws {
        if let missing = paths.first(where: { FileSystem.item(at: $0) == nil }) {
            throw TransitError(
                .notFound, "there is no file or folder \(missing)", advice: "A URL starts with http:// or https://.")
        }
        var (pending, folders): ([String], Set<String>) = (paths.reversed(), [])
        while let path = pending.popLast() {
            try cancellation.check()
            guard FileSystem.item(at: path) == .folder else {
                try add(path)
                continue
            }
            // A link may lead back to a folder above it.
            guard folders.insert(FileSystem.resolved(path)).inserted else { continue }
            let names = try TransitError.explainingSystemErrors { try FileSystem.names(in: path) }
            pending += names.reversed().filter { !$0.hasPrefix(".") }.map {
                path + (path.hasSuffix("/") ? "" : "/") + $0
            }
        }
        guard !files.isEmpty else {
            throw warnings.first ?? TransitError(.notFound, "there are no files in \(paths.shortList)")
        }
        files = files.ordered { $0.time < $1.time }
        if failureCount > warnings.count {
            warnings.append(TransitError(.invalidInput, "\(Wording.number(failureCount)) files in all were left out"))
        }
    }

    private mutating func add(_ path: String) throws {
        do {
            // A pipe could not be read a second time.
            guard FileSystem.item(at: path) != .special else {
                throw TransitError(.inputOutput, "\(path) is not a file")
            }
            guard let time = try RealtimeMessage(contentsOfFile: path).content.latestTime else {
                throw TransitError(.invalidInput, "\(path) has no timestamp, so it is not known when it was true")
            }
            files.append((path, time))
        } catch let error as TransitError {
            failureCount += 1
            if warnings.count < Self.mostWarnings { warnings.append(error) }
        }
    }
}
