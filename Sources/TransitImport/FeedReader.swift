import TransitFeedIO
import TransitModel
import TransitStore

/// Reads all files of a feed into the staged database.
///
/// The order lets each file find the ids that it refers to, and gives the database's queue its slow work (trips, indexes)
/// while this thread is busy with stop times. Shapes are read on another thread meanwhile.
struct FeedReader {
    /// The files that have a reader of their own.
    private static let timetableFiles: [GTFSFile] = [
        .agency, .stops, .routes, .trips, .stopTimes, .calendar, .calendarDates, .frequencies, .shapes,
    ]

    let context: ImportContext
    /// For a cut, what reading the whole feed found. Its notices are kept, since they point to lines of the user's files.
    var whole: ImportSummary?

    func read(record: ImportRecord) throws {
        var zones = try Zones(context: context)
        let services = try Services(context: context)
        var stops = try Stops(zones: &zones, context: context)
        try zones.write()
        let zoneIDs = try OtherFileReader.readLocations(context: context)
        try DraftOnDemand.upgrade(stopIDs: stops.ids, zoneIDs: zoneIDs, context: context)
        for file in GTFSFile.all where !Self.timetableFiles.contains(where: { $0.name == file.name }) {
            if file.name == GTFSFile.transfers.name {
                try stops.readTransfers(context: context)
            } else {
                try RowFileReader.read(file, context: context)
            }
        }
        let trips = try Trips(zones: zones, services: services, context: context)
        let frequencies = try Frequencies(trips: trips, context: context)
        let oldStyleCell = context.catalog.extraIndex(of: "trans_id", in: .translations)
        // The writer is idle while stop times are read, but only they say whether an orphan is a stop.
        if !stops.hasOrphans { try context.writer.indexStops(oldStyleCell: oldStyleCell) }

        let shapes = context.contents.known[GTFSFile.shapes.name].map { ShapesReader($0, context: context) }
        defer { shapes?.end() }
        let timeBounds = try context.contents.known[GTFSFile.stopTimes.name].flatMap {
            shapes?.start(nearEndOf: $0)
            return try readTimetable($0, trips: trips, stops: stops, frequencies: frequencies)
        }
        if stops.hasOrphans { try context.writer.indexStops(oldStyleCell: oldStyleCell) }
        try readRemainingFiles(shapes: shapes)

        context.references.reportDangling(to: context.notices, skippedFiles: context.options.skipNames)
        try context.checkStrictness()
        try context.writer.write(whole?.notices ?? context.notices.all(feed: context.options.feedName))
        try context.catalog.files.finish()
        try context.extraCells.finish()
        try context.writer.writeFeed(
            named: context.options.feedName, timeZone: zones.names[0],
            serviceDates: services.span(of: Set(trips.services).compactMap { $0.map(Int.init) }),
            timeBounds: timeBounds, skippedRows: whole?.skippedRows ?? context.notices.skippedRowCount(), record: record
        )
    }

    /// Returns the earliest and latest times of any run.
    private func readTimetable(_ file: SourceFile, trips: Trips, stops: Stops, frequencies: Frequencies) throws
        -> ClosedRange<Int>?
    {
        let stopTimes = try StopTimesReader.read(file, trips: trips, stops: stops, context: context)
        stops.reportCallsAtEntrances(in: stopTimes.pool, context: context)
        var timetable = TimetableWriter(
            stopTimes, trips: trips, stops: stops, frequencies: frequencies, context: context)
        try timetable.write()
        return timetable.timeBounds
    }

    private func readRemainingFiles(shapes: ShapesReader?) throws {
        var others = OtherFileReader(context: context)
        try shapes?.finish(others: &others)
        for file in context.contents.unknown { try others.read(FeedTable(file, as: nil, context: context)) }
        try others.finish()
        for file in context.contents.passedOver.prefix(FeedLimits.files) {
            context.notices.record(.filePassedOver, file: file.path)
        }
        for name in context.contents.unknownSkips { context.notices.record(.nothingToSkip, file: name) }
    }
}
