import TransitFeedIO
import TransitModel
import TransitSystem

/// Reads all the files of a feed, each into the form that suits its size.
struct WrittenFeedReader {
    private(set) var unparsedFiles: [ValidationReport.UnparsedFile] = []
    /// The points of shapes.txt, which are no part of the `WrittenFeed`.
    var shapes: ShapeSpool?
    private let files: FeedFiles
    private let context: ReadingContext
    private var tables: [String: WrittenTable] = [:]

    init(files: FeedFiles, context: ReadingContext) {
        self.files = files
        self.context = context
    }

    mutating func read() throws -> WrittenFeed {
        for file in GTFSFile.all where file.name != GTFSFile.stopTimes.name && file.name != GTFSFile.shapes.name {
            try read(file) { _ in true }
        }
        let (timetable, zones) = (try readTimetable(), try readZones())
        var shapes = ShapeSpool(context.makeSpool())
        if try read(.shapes, keeping: { try shapes.add($0) }) { self.shapes = shapes }

        let zoneName = tables[GTFSFile.agency.name]?.first?.string(.agencyTimezone)
        return WrittenFeed(
            tables: tables, fileNames: Set(files.known.keys), timetable: timetable, zones: zones, texts: context.texts,
            date: try date(in: zoneName.flatMap(ZoneDatabase.zone(named:)) ?? .utc), cancellation: context.cancellation)
    }

    private func date(in zone: TimeZoneRules) throws -> CivilDate {
        try context.options.date.date(in: zone, now: time(nil)) { _ in
            throw TransitError(
                .invalidArgument, "a typical day cannot stand for today", advice: "Give a date, such as 2026-05-09.")
        }
    }

    private mutating func readTimetable() throws -> WrittenTimetable {
        var builder = TimetableBuilder(context.makeSpool())
        let isParsed = try read(.stopTimes) { row in
            try builder.add(row)
            return false
        }
        return try isParsed ? builder.finish() : WrittenTimetable()
    }

    private mutating func readZones() throws -> WrittenZones {
        guard let file = files.known[FeedContents.locationsName] else { return [:] }
        if let zones = try ZoneReader(context: context).read(file) { return zones }
        unparsedFiles.append(.init(name: FeedContents.locationsName, reason: "it has errors"))
        return [:]
    }

    /// False means that the file could not be parsed. An optional one that is missing counts as having no rows.
    @discardableResult
    private mutating func read(_ definition: GTFSFile, keeping isKept: (WrittenRow) throws -> Bool) throws -> Bool {
        var reader = FileReader(definition, context: context)
        var failure = FeedFiles.essential.contains { $0.name == definition.name } ? "it is missing" : nil
        if let file = files.known[definition.fileName] { failure = try reader.read(file, keeping: isKept) }
        tables[definition.name] = failure == nil ? reader.table : WrittenTable(definition, texts: context.texts)
        if let failure { unparsedFiles.append(.init(name: definition.fileName, reason: failure)) }
        return failure == nil
    }
}

/// What the readers of a feed's files share.
struct ReadingContext {
    let rules: [Rule]
    let options: ValidationOptions
    let log: FindingLog
    let meter: ProgressMeter
    let workspace: Workspace
    let cancellation: Cancellation
    let texts: Texts = Texts()

    /// Its memory is touched only as it fills.
    func makeSpool() -> GroupSpool {
        GroupSpool(memoryLimit: 48 << 20, workspace: workspace, cancellation: cancellation)
    }
}
