import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

/// All of stop_times.txt, in memory, with each pattern and timing once.
struct StopTimes {
    let pool: PatternPool
    let details: StopTimeDetails
    /// By trip, the first page of its unknown cells.
    let extrasKeys: [Int: ExtraCellsKey]
}

/// Reads stop_times.txt. This is the hot loop of an import: a clean row makes no string and no allocation.
///
/// A row goes one way: this reads its values, `StopTimeLinker` finds its trip and stop, `TripAssembler` joins it to its
/// trip, `PatternPool` keeps the trip, and `TimetableWriter` writes it.
struct StopTimesReader {
    private let table: FeedTable
    private var details: StopTimeDetails
    private var linker: StopTimeLinker
    private var extras: ExtraCellSpool?
    private let tripIDs: Interner
    private let stopIDs: Interner
    private let columns: (trip: Int, stop: Int, sequence: Int, arrival: Int, departure: Int, distance: Int)
    private let notices: NoticeLog

    static func read(_ file: SourceFile, trips: Trips, stops: Stops, context: ImportContext) throws -> StopTimes {
        var reader = try StopTimesReader(file, trips: trips, stops: stops, context: context)
        while let row = try reader.table.next() { try reader.add(row) }
        let (pool, keptRows) = try reader.linker.finish()
        reader.reportUntimedTrips(in: pool)
        try reader.table.finish(keptRows: keptRows, viewName: GTFSFile.stopTimes.name)
        reader.details.registerReferences(in: &context.references, file: file.name)
        reader.details.dropBlankFields()
        var extrasKeys: [Int: ExtraCellsKey] = [:]
        if reader.table.extraCells.wasAnyFilled, var extras = reader.extras.take() {
            extrasKeys = try context.extraCells.write(&extras)
        }
        return StopTimes(pool: pool, details: reader.details, extrasKeys: extrasKeys)
    }

    private init(_ file: SourceFile, trips: Trips, stops: Stops, context: ImportContext) throws {
        let table = try FeedTable(file, as: .stopTimes, context: context)
        try table.checkKeyColumns()
        let places = ["stop_id", "location_id", "location_group_id"]
        guard places.contains(where: { table.column(of: $0) != FeedTable.absent }) else {
            throw table.lacking(["stop_id"])
        }
        columns = (
            table.column(of: "trip_id"), table.column(of: "stop_id"), table.column(of: "stop_sequence"),
            table.column(of: "arrival_time"), table.column(of: "departure_time"),
            table.column(of: "shape_dist_traveled")
        )
        details = StopTimeDetails(table: table)
        linker = StopTimeLinker(trips: trips, stops: stops, fileName: file.name, context: context)
        extras = table.extraCells.hasColumns ? ExtraCellSpool(context: context) : nil
        (tripIDs, stopIDs) = (trips.ids, stops.ids)
        notices = context.notices
        self.table = table
    }

    @inline(__always)
    private mutating func add(_ row: CSVRow) throws {
        guard !row[columns.trip].isEmpty else { return table.report(.missingKey, row, column: columns.trip) }
        guard let sequence = table.keyInteger(row, columns.sequence) else {
            return table.report(.missingKey, row, column: columns.sequence)
        }
        let detailsNumber = try details.number(of: row, in: table)
        let isFlex = row[columns.stop].isEmpty && details.combinations[detailsNumber].hasLocation
        let stop: Int?
        switch try linker.beginRow(tripID: row[columns.trip], stopID: row[columns.stop], isFlex: isFlex, line: row.line)
        {
        case .found(let number): stop = number
        case .flex, .pending: stop = nil
        case .unknown: return
        }
        let times = CallTimes(
            arrival: try table.time(row, columns.arrival), departure: try table.time(row, columns.departure))
        let distance = table.real(row, columns.distance)
        let call = PatternCall(sequence: sequence, distance: distance, stop: stop, details: detailsNumber, times: times)
        linker.endRow(StopTimeRecord(call, times: times, line: row.line))
        if extras != nil, let trip = keptTrip(of: row) {
            try table.withExtraCells(of: row) { try extras?.add($0, sequence: sequence, group: trip) }
        }
    }

    /// Nil for a row that the linker will skip. It looks ids up later, in bulk, but unknown cells need their trip now.
    private func keptTrip(of row: CSVRow) -> Int? {
        guard row[columns.stop].isEmpty || stopIDs.index(of: row[columns.stop]) != nil else { return nil }
        return tripIDs.index(of: row[columns.trip])
    }

    private func reportUntimedTrips(in pool: PatternPool) {
        let isUntimed = (0..<pool.patternCount).map { pattern in
            !pool.pattern(at: pattern).calls.contains {
                $0.hasArrival || $0.hasDeparture || details.combinations[$0.details].hasWindow
            }
        }
        guard isUntimed.contains(true) else { return }
        for case (let number, let trip?) in pool.trips.enumerated()
        where isUntimed[Int(trip.pattern)] {
            notices.record(
                .noTimes, file: table.fileName, line: trip.firstLine, field: "trip_id",
                value: tripIDs.string(at: number))
        }
    }
}
