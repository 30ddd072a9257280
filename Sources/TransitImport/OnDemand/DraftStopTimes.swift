import TransitCSV
import TransitFeedIO
import TransitModel

/// Rewrites a draft's stop_times.txt: a zone or a group moves from `stop_id` to a column of its own.
///
/// One row may become several, and a draft's rows may share a `stop_sequence`. Later numbers are raised to make room.
struct DraftStopTimes {
    /// A row that names something other than a stop.
    private struct FlexRow {
        let sequence: Int
        let line: Int
        /// How many rows it becomes.
        var rowCount: Int
        /// The `stop_sequence` of the first of them.
        var newSequence: Int = 0
    }

    private struct FlexTrip {
        var rowCount: Int = 0
        var visits: [FlexRow] = []
    }

    /// Adopted names, and those that drafts had for them.
    private static let oldNames: KeyValuePairs<String, [String]> = [
        "start_pickup_drop_off_window": ["start_pickup_dropoff_window", "min_arrival_time"],
        "end_pickup_drop_off_window": ["end_pickup_dropoff_window", "max_departure_time"],
        "drop_off_booking_rule_id": ["dropoff_booking_rule_id"],
    ]

    private let file: SourceFile
    private let context: ImportContext
    /// With the adopted names.
    private var header: [String]
    private var hasOldSpelling: Bool = false
    private let columns: (trip: Int, stop: Int, sequence: Int, distance: Int, zone: Int, group: Int)
    private var tripIDs: Interner = Interner()
    private var trips: [FlexTrip] = []

    /// Nil for a file that cannot be in a draft's form.
    init?(_ file: SourceFile, context: ImportContext) throws {
        let table = try FeedTable(peekingAt: file, as: .stopTimes, context: context)
        var header = table.csv.header
        var hasWindows = table.column(of: "start_pickup_drop_off_window") != FeedTable.absent
        for (name, oldNames) in Self.oldNames where table.column(of: name) == FeedTable.absent {
            guard let column = oldNames.lazy.compactMap(table.column(headed:)).first else { continue }
            // The oldest names also have other uses, so they are no sign of a draft.
            if HeaderName.normal(header[column]) == oldNames[0] { hasOldSpelling = true }
            header[column] = name
            hasWindows = true
        }
        func column(adding name: String) -> Int {
            guard table.column(of: name) == FeedTable.absent else { return table.column(of: name) }
            header.append(name)
            return header.count - 1
        }
        columns = (
            table.column(of: "trip_id"), table.column(of: "stop_id"), table.column(of: "stop_sequence"),
            table.column(of: "shape_dist_traveled"), column(adding: "location_id"), column(adding: "location_group_id")
        )
        self.header = header
        self.file = file
        self.context = context
        guard hasWindows || context.contents.locations != nil,
            ![columns.trip, columns.stop, columns.sequence].contains(FeedTable.absent)
        else { return nil }
    }

    /// Finds the rows that name places, and works out their new numbers.
    mutating func survey(places: inout DraftPlaces) throws {
        let table = try FeedTable(peekingAt: file, as: .stopTimes, context: context)
        var addedRows = 0
        while let row = try table.next() {
            guard let sequence = table.keyInteger(row, columns.sequence) else { continue }
            let (trip, isNew) = tripIDs.insert(row[columns.trip])
            if isNew { trips.append(FlexTrip()) }
            trips[trip].rowCount += 1
            guard let count = places.resolve(row[columns.stop])?.count else { continue }
            trips[trip].visits.append(FlexRow(sequence: sequence, line: row.line, rowCount: count))
            addedRows += count - 1
            guard addedRows <= FeedLimits.stopTimesFromGroups else {
                throw TransitError.pastLimit(
                    "by \(file.name) line \(row.line), groups of zones stand for too many stop times",
                    limit: "\(FeedLimits.stopTimesFromGroups)", advice: "Join each group's zones into one.")
            }
        }
        for trip in trips.indices where !trips[trip].visits.isEmpty {
            trips[trip].visits = Self.renumbered(trips[trip])
        }
    }

    /// Leaves a file alone that has nothing of a draft.
    func rewrite(places: DraftPlaces) throws {
        guard hasOldSpelling || trips.contains(where: { !$0.visits.isEmpty }) else { return }
        let table = try FeedTable(file, as: .stopTimes, context: context)
        // The separator tells how to read a comma in a number.
        var output = try RewrittenFile(.stopTimes, separator: table.csv.separator, context: context)
        try output.append(header.map { CopiedCell($0.utf8) }, line: table.headerLine)
        while let row = try table.next() {
            try output.append(adoptedRows(for: row, in: table, places: places)[0], line: row.line)
        }
        // The further rows go last, where they move no other row from its line.
        let again = try FeedTable(peekingAt: file, as: .stopTimes, context: context)
        let hasFurtherRows = trips.contains { $0.visits.contains { $0.rowCount > 1 } }
        while hasFurtherRows, let row = try again.next() {
            for cells in adoptedRows(for: row, in: again, places: places).dropFirst() { try output.append(cells) }
        }
        try output.finish()
    }

    private static func renumbered(_ trip: FlexTrip) -> [FlexRow] {
        var visits = trip.visits.ordered { ($0.sequence, $0.line) < ($1.sequence, $1.line) }
        // In a draft one row is enough to travel within a place. Now it takes one to get on and one to get off.
        if trip.rowCount == 1 { visits[0].rowCount *= 2 }
        var shift = 0
        for index in visits.indices {
            if index > 0, visits[index].sequence == visits[index - 1].sequence { shift += 1 }
            visits[index].newSequence = visits[index].sequence &+ shift
            shift += visits[index].rowCount - 1
        }
        return visits
    }

    /// There is at least one.
    private func adoptedRows(for row: CSVRow, in table: FeedTable, places: DraftPlaces) -> [[CopiedCell]] {
        var cells = row.copiedCells + [CopiedCell](repeating: [], count: header.count - row.count)
        guard let sequence = table.keyInteger(row, columns.sequence), let trip = tripIDs.index(of: row[columns.trip])
        else { return [cells] }
        let visits = trips[trip].visits
        let passed = visits.partitionPoint { ($0.sequence, $0.line) > (sequence, row.line) }
        guard let visit = visits[..<passed].last else { return [cells] }
        guard visit.line == row.line, let named = places[cells[columns.stop]] else {
            let shift = visit.newSequence &- visit.sequence + visit.rowCount - 1
            cells[columns.sequence] = CopiedCell(String(sequence &+ shift).utf8)
            return [cells]
        }
        cells[columns.stop] = []
        // A place has no one point along a shape, so the adopted form forbids a distance.
        if columns.distance != FeedTable.absent { cells[columns.distance] = [] }
        return (0..<visit.rowCount).map { index in
            cells[columns.sequence] = CopiedCell(String(visit.newSequence &+ index).utf8)
            switch named[index % named.count] {
            case .zone(let id): (cells[columns.zone], cells[columns.group]) = (id, [])
            case .group(let id): (cells[columns.zone], cells[columns.group]) = ([], id)
            }
            return cells
        }
    }
}
