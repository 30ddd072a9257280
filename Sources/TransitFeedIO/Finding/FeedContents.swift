import TransitModel
import TransitSystem

/// A feed's files, sorted by what GTFS makes of each.
package struct FeedContents {
    package static let locationsName: String = "locations.geojson"

    /// By the name of the `GTFSFile` that each stands for.
    package private(set) var known: [String: SourceFile] = [:]
    /// Text files that GTFS does not define, and second files for one that it does.
    package private(set) var unknown: [SourceFile] = []
    package private(set) var locations: SourceFile?
    /// Files that are no tables, or lie outside the feed's folder.
    package private(set) var passedOver: [SourceFile]
    /// Names to be skipped that are probably misspelt.
    package let unknownSkips: [String]

    /// Finds the feed in `source`: a zip, a folder, or `-` for standard input. `name` is what messages call it, and
    /// `innerPath` picks one of several feeds. The files can be read as long as `workspace` stands.
    package init(
        source: String, name: String, innerPath: String?, skipping skipped: Set<String>, workspace: Workspace,
        cancellation: Cancellation
    ) throws {
        var locator = FeedLocator(workspace: workspace, cancellation: cancellation)
        let found = try locator.locate(source: source, name: name, innerPath: innerPath)
        try FeedLimits.check(fileCount: found.feed.count, in: name)
        passedOver = found.others
        let skippable = found.feed.map(\.name) + GTFSFile.all.map(\.name) + [Self.locationsName]
        unknownSkips = skipped.subtracting(skippable.map(Self.skipName)).sorted()
        var names: Set<String> = []
        // Of several spellings the proper one wins: stops.txt, then Stops.TXT, then stops.csv.
        func rank(_ file: SourceFile) -> Int {
            let lowercased = file.name.lowercased()
            guard lowercased.hasSuffix(".txt") else { return 2 }
            return file.name == lowercased ? 0 : 1
        }
        for file in found.feed.ordered(by: { (rank($0), $0.name) < (rank($1), $1.name) }) {
            guard !skipped.contains(Self.skipName(file.name)) else { continue }
            guard names.insert(file.name).inserted else {
                throw TransitError(
                    .invalidInput, "\(name) holds \(file.name) twice",
                    advice: "Unzip it, keep the right one, and import the folder.")
            }
            if let table = file.tableName {
                if GTFSFile.named(table) != nil, known[table] == nil {
                    known[table] = file
                } else {
                    unknown.append(file)
                }
            } else if file.name.lowercased() == Self.locationsName, locations == nil {
                locations = file
            } else {
                passedOver.append(file)
            }
        }
    }

    /// Throws if a file is missing that every feed needs. `name` is what the message calls the feed.
    package func requireEssentialFiles(name: String) throws {
        // On-demand service may have zones in place of stops.
        let missing = GTFSFile.all.filter { $0.isRequired && known[$0.name] == nil }
            .filter { locations == nil || $0.name != GTFSFile.stops.name }.map { "\($0.name).txt" }
        guard missing.isEmpty else {
            throw TransitError(
                .invalidInput, "\(name) has no \(missing.joined(separator: ", no "))",
                advice:
                    "A feed needs stops.txt, routes.txt, trips.txt and stop_times.txt. Ask its publisher for all four.")
        }
    }

    /// Lets a file on disk stand in for one of the feed's own, under the same name.
    package mutating func substitute(fileAt path: String, for definition: GTFSFile) {
        guard case .file(let size) = FileSystem.item(at: path) else { return }
        let components = known[definition.name]?.components ?? ["\(definition.name).txt"]
        known[definition.name] = SourceFile(path: path, components: components, size: size)
    }

    /// What `ImportOptions.skippedFiles` compares: the name in lower case, without its ending.
    package static func skipName(_ name: String) -> String {
        let name = name.lowercased()
        return [".txt", ".csv", ".geojson"].first(where: name.hasSuffix).map { String(name.dropLast($0.count)) } ?? name
    }

    package var filesToRead: [SourceFile] {
        (known.values + unknown + [locations].compactMap(\.self)).ordered { $0.name < $1.name }
    }

    /// The same for the same files, however they are packed. A zip's directory has all that it needs.
    package func fingerprint(cancellation: Cancellation) throws -> String {
        try filesToRead.map { "\($0.name):\($0.size):\(String(try $0.crc32(cancellation: cancellation), radix: 16))" }
            .joined(separator: "/")
    }
}

/// A source's files where they lie. Unlike `FeedContents`, it does not go looking for the feed.
package struct FeedListing {
    /// In order of name.
    package let top: [SourceFile]
    package let inSubfolders: [SourceFile]

    /// The arguments are those of `FeedContents`. With an `innerPath`, that folder or zip counts as the top.
    package init(
        source: String, name: String, innerPath: String?, workspace: Workspace, cancellation: Cancellation
    ) throws {
        var locator = FeedLocator(workspace: workspace, piping: .validatePipedFeed, cancellation: cancellation)
        let found =
            try innerPath == nil
            ? locator.top(of: source, name: name) : locator.locate(source: source, name: name, innerPath: innerPath)
        try FeedLimits.check(fileCount: found.feed.count, in: name)
        top = found.feed.ordered { $0.name < $1.name }
        inSubfolders = found.others
    }
}
