import TransitCSV
import TransitFeedIO
import TransitModel

/// Rewrites the files of on-demand service that follow a draft of GTFS-Flex, so that all else knows only the adopted form.
///
/// In the drafts, a stop time's `stop_id` may name a zone, a location group or an area. A group or an area may hold
/// zones as well as stops, and some columns have other names.
enum DraftOnDemand {
    /// Does nothing to a feed that has no sign of a draft.
    static func upgrade(stopIDs: Interner, zoneIDs: Interner, context: ImportContext) throws {
        let contents = context.contents
        let signs: [GTFSFile] = [.locationGroups, .bookingRules, .stopAreas]
        guard contents.locations != nil || signs.contains(where: { contents.known[$0.name] != nil }),
            let file = contents.known[GTFSFile.stopTimes.name],
            var stopTimes = try DraftStopTimes(file, context: context)
        else { return }
        var places = try DraftPlaces(stopIDs: stopIDs, zoneIDs: zoneIDs, context: context)
        try stopTimes.survey(places: &places)
        try stopTimes.rewrite(places: places)
        try places.rewrite()
    }
}

/// A cell's bytes. Unlike strings, two are equal only if they are spelled alike.
typealias CopiedCell = [UInt8]

extension CSVRow {
    var copiedCells: [CopiedCell] { (0..<count).map { CopiedCell(self[$0]) } }
}

/// A temporary file that takes the place of one of the feed's.
struct RewrittenFile {
    private let definition: GTFSFile
    private let context: ImportContext
    private let path: String
    private var writer: CSVWriter
    private var nextLine: Int = 1

    init(_ definition: GTFSFile, separator: UInt8 = UInt8(ascii: ","), context: ImportContext) throws {
        let file = try context.workspace.createFile()
        // The mark outranks any encoding that was named for the feed.
        try file.write(Array("\u{FEFF}".utf8))
        self.definition = definition
        self.context = context
        path = file.path
        writer = CSVWriter(to: file, separator: separator)
    }

    /// A row keeps the `line` that it had, so that notices point into the user's own file.
    mutating func append(_ cells: [CopiedCell], line: Int = 0) throws {
        while nextLine < line {
            try writer.endRow()
            nextLine += 1
        }
        for cell in cells {
            cell.withUnsafeBytes { writer.append($0) }
            nextLine += cell.count { $0 == UInt8(ascii: "\n") }
        }
        try writer.endRow()
        nextLine += 1
    }

    mutating func finish() throws {
        try writer.flush()
        context.contents.substitute(fileAt: path, for: definition)
        context.notices.record(.draftOnDemand, file: context.contents.known[definition.name]?.name ?? "")
    }
}
