import TransitModel
import TransitQuery
import TransitSQLite
import TransitSystem

/// Writes a draft as GTFS: a cut of the stored feed without the trips of the revised routes, and then the draft's rows.
///
/// The cut drops what names a trip or a route that is gone, by the rules of any export.
package struct DraftWriter {
    private let draft: FeedDraft
    private let trips: [DraftTrip]
    /// By the name of their file, but for stop times.
    private var addedRows: [String: [FeedRow]]
    private var feed: EditedFeed

    package init(_ draft: FeedDraft) throws {
        self.draft = draft
        trips = try draft.revisedRoutes.sorted().flatMap(draft.trips(ofRoute:))
        addedRows = draft.addedRows
        addedRows[GTFSFile.trips.name] = trips.map(\.row)
        addedRows[GTFSFile.frequencies.name] = trips.flatMap { trip in
            trip.frequencies.map { $0.row.setting("trip_id", to: trip.id) }
        }
        var needed = IDSets()
        let idColumns = IDKind.columns(among: draft.columns(of: .trips), of: GTFSFile.trips.name)
        for trip in trips { needed.insert(from: trip.row, columns: idColumns) }
        // A later edit may have removed what an earlier one added.
        for (file, kind) in [(GTFSFile.routes, IDKind.route), (.calendar, .service), (.calendarDates, .service)] {
            addedRows[file.name]?.removeAll { !needed.has($0.text(kind.rawValue), as: kind) }
        }
        needed[.agency] = Set(addedRows[GTFSFile.routes.name, default: []].compactMap { $0.text("agency_id") })
        var rest = draft.source
        rest.cut = try Cutter.cut(rest, withoutTripsOf: draft.revisedRoutes, sparing: needed)
        feed = try EditedFeed(keepingTheMeaningOf: rest)
        addColumns()
        try dropTransfersAtLostCalls()
        try translateTrips()
    }

    /// The folder has to be empty.
    package func write(into folder: String) throws {
        _ = try GTFSWriter.write(feed, followedBy: forEachAddedRow) { try File(creating: "\(folder)/\($0)").write }
    }

    private func forEachAddedRow(of table: SourceTable, _ body: (FeedRow) throws -> Void) throws {
        let columns = table.columnNames
        let blank = FeedRow(columns: columns)
        func write(_ row: FeedRow) throws { try body(blank.with(columns.map { row[$0] })) }
        guard table.name == GTFSFile.stopTimes.name else {
            return try addedRows[table.name, default: []].forEach(write)
        }
        for trip in trips {
            try feed.checkCancellation()
            for position in trip.calls.indices {
                let row = trip.stopTime(at: position)
                try write(feed.marksTimepoints && row["timepoint"] == .null ? EditedFeed.markingTimepoint(row) : row)
            }
        }
    }

    private mutating func addColumns() {
        for file in GTFSFile.all {
            let rows = addedRows[file.name, default: []]
            let filled = draft.columns(of: file).filter { column in rows.contains { $0[column] != .null } }
            if !filled.isEmpty { feed.add(columns: filled, to: file) }
        }
        // These are there even in a feed that has lost its last trip, or had only trips on demand.
        feed.add(columns: ["route_id", "service_id", "trip_id"], to: .trips)
        feed.add(columns: ["trip_id", "arrival_time", "departure_time", "stop_id", "stop_sequence"], to: .stopTimes)
        guard !feed.has(column: "timepoint", in: .stopTimes), trips.contains(where: \.spellsOutBlanks) else { return }
        feed.add(columns: ["timepoint"], to: .stopTimes)
        feed.marksTimepoints = true
    }

    /// A rule that names no stop is about the trip's ends.
    private mutating func dropTransfersAtLostCalls() throws {
        let shortened = Dictionary(trips.filter { !$0.lostCalls.isEmpty }.map { ($0.id, $0) }) { first, _ in first }
        guard !shortened.isEmpty else { return }
        func isLost(_ side: String, of rule: FeedRow) -> Bool {
            guard let trip = rule.text("\(side)_trip_id").flatMap({ shortened[$0] }) else { return false }
            guard let id = rule.text("\(side)_stop_id") else { return trip.hasLostAnEnd }
            func isThere(_ call: DraftCall) -> Bool { call.stop?.id == id || call.stop?.stationID == id }
            return trip.lostCalls.contains(where: isThere) && !trip.calls.contains(where: isThere)
        }
        feed.rewrite(
            .transfers, as: try feed.rows(of: .transfers).filter { !isLost("from", of: $0) && !isLost("to", of: $0) })
    }

    /// What translates a stored trip or its calls now translates all that were made from it.
    private mutating func translateTrips() throws {
        let made = Dictionary(grouping: trips.filter { $0.originID != nil }, by: \.originID)
        func isOfDraft(_ row: FeedRow) -> Bool { IDKind(recordOf: row) == .trip && made[row.text("record_id")] != nil }
        let stored = try EditedFeed(draft.source).rows(of: .translations).filter(isOfDraft)
        guard !stored.isEmpty else { return }
        let copies = stored.flatMap { row in
            made[row.text("record_id"), default: []].filter { trip in
                guard let sequence = row.text("record_sub_id").flatMap({ Int($0.string) }) else { return true }
                return trip.calls.contains { $0.row.integer("stop_sequence") == sequence }
            }.map { row.setting("record_id", to: $0.id) }
        }
        feed.rewrite(.translations, as: try feed.rows(of: .translations).filter { !isOfDraft($0) } + copies)
    }
}
