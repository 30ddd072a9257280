import TransitCSV
import TransitModel
import TransitSystem

/// Finds the feed in a source: at its top, in one sub-folder, or in one inner zip.
struct FeedLocator {
    /// The files of the feed's own folder, and all the others beside them.
    typealias Found = (feed: [SourceFile], others: [SourceFile])

    private static let deepestFolder: Int = 4

    private let workspace: Workspace
    private let cancellation: Cancellation
    private let piping: Action
    private var zipDepth: Int = 0
    private var bytesLeftToLookInto: Int = 64 << 20
    /// The size of the outermost zip.
    private var packedSize: Int?

    init(workspace: Workspace, piping: Action = .importPipedFeed, cancellation: Cancellation) {
        self.piping = piping
        self.workspace = workspace
        self.cancellation = cancellation
    }

    /// `source` is a path, or `-` for standard input. `name` is what messages call it.
    mutating func locate(source: String, name: String, innerPath: String?) throws -> Found {
        let wanted = innerPath.map(SourceFile.components(of:))
        return try search(list(source, name: name, isWhole: wanted != nil), in: name, for: wanted, prefix: "")
    }

    /// The files at the top of the source, whether or not they are a feed, and those below.
    mutating func top(of source: String, name: String) throws -> Found {
        let files = try list(source, name: name, isWhole: false).filter { !$0.isMacOSMetadata }
        let top = files.filter { $0.folder.isEmpty }
        try checkSize(of: top.filter { $0.tableName != nil }, in: name)
        return (top, files.filter { !$0.folder.isEmpty })
    }

    /// Unless `isWhole`, a folder with a feed at its top is not searched further.
    private mutating func list(_ source: String, name: String, isWhole: Bool) throws -> [SourceFile] {
        switch source == "-" ? .special : FileSystem.item(at: source) {
        case .folder:
            let top = try listFolder(source, under: [], depth: 0)
            let isEnough = !isWhole && Self.feedFolders(among: top).count == 1
            return isEnough ? top : try listFolder(source, under: [], depth: Self.deepestFolder)
        case .special:
            let pipe =
                try source == "-"
                ? File(duplicating: STDIN_FILENO, name: name) : File(path: source, flags: O_RDONLY | O_NONBLOCK)
            let bytes = try PipeSource(pipe, piping: piping, cancellation: cancellation)
            return try listZip(at: copy(bytes, named: name), name: name)
        case .file, nil:
            return try listZip(at: source, name: name)
        }
    }

    /// `prefix` is the path that leads into this zip, for the list of choices.
    private mutating func search(
        _ files: [SourceFile], in name: String, for wanted: [String]?, prefix: String
    ) throws -> Found {
        let files = files.filter { !$0.isMacOSMetadata }
        if let wanted, let inner = files.first(where: { $0.isZip && wanted.starts(with: $0.components) }) {
            let rest = Array(wanted.dropFirst(inner.components.count))
            return try search(inner, in: name, for: rest.isEmpty ? nil : rest, prefix: prefix)
        }
        var folders = Self.feedFolders(among: files)
        // A feed at the top is the one meant, whatever is packed beside it.
        var zips = folders.contains([]) && wanted == nil ? [] : files.filter(\.isZip)
        if folders.count + zips.count > 1 { zips = try zips.filter { try mayHoldFeed($0, in: name) } }
        let everyChoice = (folders.map { $0.isEmpty ? "." : $0.joined(separator: "/") } + zips.map(\.path))
        if let wanted {
            folders = folders.contains(wanted) ? [wanted] : folders.filter { $0.starts(with: wanted) }
            zips = folders.contains(wanted) ? [] : zips.filter { $0.components.starts(with: wanted) }
        }
        if folders.count == 1, zips.isEmpty {
            let feed = files.filter { $0.folder == folders[0] }
            try checkSize(of: feed.filter { $0.tableName != nil }, in: name)
            return (feed, wanted == nil ? files.filter { $0.folder != folders[0] } : [])
        }
        if zips.count == 1, folders.isEmpty {
            let found = try search(zips[0], in: name, for: nil, prefix: prefix)
            return (found.feed, found.others + (wanted == nil ? files.filter { $0.path != zips[0].path } : []))
        }
        guard !everyChoice.isEmpty else { throw Self.noFeed(in: name, files: files) }
        let isAmbiguous = folders.count + zips.count > 1
        throw TransitError(
            isAmbiguous ? .ambiguous : .notFound,
            isAmbiguous
                ? "\(name) holds several feeds" : "\(name) has no feed at \(wanted?.joined(separator: "/") ?? "")",
            advice: ["Pick one with \(setting: .path):"] + everyChoice.prefix(50).map { "  \(prefix)\($0)" })
    }

    private mutating func search(
        _ zip: SourceFile, in name: String, for wanted: [String]?, prefix: String
    ) throws -> Found {
        try checkSize(of: [zip], in: name)
        let innerName = "\(zip.path) in \(name)"
        // libzip has to seek, so an inner zip is copied out. Its own files still stream.
        let path = try zip.diskPath ?? copy(zip.open(), named: innerName)
        return try search(
            listZip(at: path, name: innerName), in: innerName, for: wanted, prefix: "\(prefix)\(zip.path)/")
    }

    /// False for a zip of other things, such as documents. One that cannot be read may be a damaged feed.
    private mutating func mayHoldFeed(_ zip: SourceFile, in name: String) throws -> Bool {
        // Each look copies the zip out, so there is a budget for them.
        guard zip.size <= bytesLeftToLookInto else { return true }
        bytesLeftToLookInto -= max(zip.size, 1 << 20)
        let path = try zip.diskPath ?? copy(zip.open(), named: name)
        guard let archive = try? ZipArchive(path: path, name: name), let entries = try? archive.entries() else {
            return true
        }
        let files = entries.map { SourceFile($0, in: archive) }
        return files.contains(where: \.isZip) || !Self.feedFolders(among: files).isEmpty
    }

    /// The folders with two or more of the required files. One is enough where nothing else could be the feed.
    private static func feedFolders(among files: [SourceFile]) -> [[String]] {
        let required = files.filter { $0.tableName.flatMap(GTFSFile.named)?.isRequired == true }
        let counts = Dictionary(grouping: required, by: \.folder).mapValues { Set($0.map(\.tableName)).count }
        let enough = counts.values.contains { $0 > 1 } || files.contains(where: \.isZip) ? 2 : 1
        return counts.filter { $0.value >= enough }.keys.ordered { $0.lexicographicallyPrecedes($1) }
    }

    private mutating func listZip(at path: String, name: String) throws -> [SourceFile] {
        zipDepth += 1
        guard zipDepth <= FeedLimits.nestedZips else {
            throw TransitError.pastLimit(
                "\(name) lies too deep inside other zips", limit: "\(FeedLimits.nestedZips) levels of zips",
                advice: "Unzip the outer ones first.")
        }
        let archive = try ZipArchive(path: path, name: name)
        if packedSize == nil, case .file(let size) = FileSystem.item(at: path) { packedSize = size }
        return try archive.entries().map { SourceFile($0, in: archive) }
    }

    private func listFolder(_ folder: String, under components: [String], depth: Int) throws -> [SourceFile] {
        try cancellation.check()
        return try FileSystem.names(in: folder).filter { !$0.hasPrefix(".") }.flatMap { name -> [SourceFile] in
            let path = "\(folder)/\(name)"
            switch FileSystem.item(at: path) {
            case .file(let size):
                return [SourceFile(path: path, components: components + [name], size: size)]
            case .folder where depth > 0 && access(path, R_OK) == 0:
                return try listFolder(path, under: components + [name], depth: depth - 1)
            default:
                return []
            }
        }
    }

    private func copy(_ source: any ByteSource, named name: String) throws -> String {
        let file = try workspace.createFile()
        var size = 0
        try source.forEachChunk(cancellation: cancellation) { chunk in
            size += chunk.count
            guard size <= FeedLimits.unpackedBytes else { throw Self.tooLarge(name) }
            try file.write(chunk)
        }
        return file.path
    }

    private func checkSize(of files: [SourceFile], in name: String) throws {
        let size = files.reduce(0) { $0 + min($1.size, FeedLimits.unpackedBytes + 1) }
        guard size <= FeedLimits.unpackedBytes else { throw Self.tooLarge(name) }
        guard let packedSize, size > FeedLimits.bytesExemptFromRatio, size / FeedLimits.packingRatio > packedSize
        else { return }
        throw TransitError.pastLimit(
            "\(name) unpacks to \(size / max(1, packedSize)) times its size",
            limit: "a ratio of \(FeedLimits.packingRatio)",
            advice: "If you trust it, unzip it and use the folder.")
    }

    private static func tooLarge(_ name: String) -> TransitError {
        .pastLimit(
            "\(name) is too large", limit: "\(FeedLimits.unpackedBytes >> 30) GiB unpacked",
            advice: "Split it into several feeds.")
    }

    private static func noFeed(in name: String, files: [SourceFile]) -> TransitError {
        let listing = files.prefix(5).map(\.path).joined(separator: ", ") + (files.count > 5 ? ", ..." : "")
        return TransitError(
            .invalidInput, "\(name) holds no GTFS feed: " + (files.isEmpty ? "it has no files" : "it has \(listing)"),
            advice: "A feed needs stops.txt, routes.txt, trips.txt and stop_times.txt.")
    }
}
