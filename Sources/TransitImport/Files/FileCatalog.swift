import TransitFeedIO
import TransitModel
import TransitStore

/// Records each file and its columns, from which the views and an export are made.
struct FileCatalog {
    var files: FilesWriter
    private var viewNames: SQLNames = SQLNames(reserved: GTFSFile.all.map(\.name) + Views.derivedNames)
    private var columnsByView: [String: [FileColumn]] = [:]
    private var unknownColumnCount: Int = 0

    init(writer: BatchWriter) {
        files = FilesWriter(writer: writer)
    }

    func extraIndex(of column: String, in file: GTFSFile) -> Int? {
        columnsByView[file.name]?.first { $0.name == column }?.extraIndex
    }

    mutating func viewName(forUnknown name: String) -> String {
        viewNames.makeUnique(name)
    }

    mutating func add(file: String, viewName: String, rowCount: Int, columns: [FileColumn]) throws {
        unknownColumnCount += columns.count { $0.extraIndex != nil }
        guard unknownColumnCount <= FeedLimits.unknownColumns else {
            throw TransitError.pastLimit(
                "with \(file), the feed has \(unknownColumnCount) columns that GTFS does not define",
                limit: "\(FeedLimits.unknownColumns)",
                advice: "Leave out the files that have them, with \(setting: .skippedFiles, placeholder: "FILES").")
        }
        columnsByView[viewName] = columns
        try files.append(file: file, viewName: viewName, rowCount: rowCount, columns: columns)
    }
}

/// Gives the names of unknown files or columns a form that SQL can use and that nothing else has.
struct SQLNames {
    private static let reservedPrefixes: [String] = ["_", "sqlite_", "pragma_", "json_"]

    private var taken: Set<String>

    init(reserved: some Sequence<String>) {
        taken = Set(reserved)
    }

    /// `name` is in lower case.
    mutating func makeUnique(_ name: String) -> String {
        let isAllowed = !name.isEmpty && !Self.reservedPrefixes.contains { name.utf8.starts(with: $0.utf8) }
        var candidate = isAllowed && !taken.contains(name) ? name : "x_\(name)"
        var attempt = 1
        while !taken.insert(candidate).inserted {
            attempt += 1
            candidate = "x_\(name)_\(attempt)"
        }
        return candidate
    }
}
